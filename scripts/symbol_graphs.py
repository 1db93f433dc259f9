"""The public libraries, and the compiler's description of their API."""

import json
import re
import subprocess
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]


def libraries() -> list[str]:
    manifest = (REPOSITORY / "Package.swift").read_text()
    return re.findall(r"Fob\w+", manifest.split("let libraries = [")[1].split("]")[0])


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def extract(build: Path, module: str, destination: Path, with_reexports: bool = False) -> None:
    """Writes the symbol graphs of a module that has been built.

    With `with_reexports`, they include the symbols of each public library that the module really re-exports.
    """
    reexports = [f"-experimental-allowed-reexported-modules={','.join(libraries())}"] if with_reexports else []
    module_maps = [*REPOSITORY.glob("Sources/**/module.modulemap"), *build.glob("C*.build/module.modulemap")]
    c_flags = [f"-fmodule-map-file={path}" for path in module_maps]
    c_flags += output("pkg-config", "--cflags-only-I", "libadwaita-1", "webkitgtk-6.0", "libpcsclite").split()
    target = json.loads(output("swiftc", "-print-target-info"))["target"]["triple"]
    output(
        *["swift", "symbolgraph-extract", "-module-name", module, "-target", target, "-output-dir", str(destination)],
        *["-I", f"{build}/Modules", "-module-cache-path", f"{build}/ModuleCache", "-skip-synthesized-members"],
        *reexports,
        *[word for flag in c_flags for word in ["-Xcc", flag]],
    )
