"""Builds each library's DocC catalog, and fails on a warning: build_docs.py BUILD_FOLDER DESTINATION [LIBRARY...]"""

import subprocess
import sys
import tempfile
from pathlib import Path

from symbol_graphs import REPOSITORY, extract, libraries


def build_catalog(build: Path, library: str, destination: Path) -> None:
    catalogs = list(REPOSITORY.glob(f"Sources/**/{library}.docc"))
    if not catalogs:
        sys.exit(f"{library} has no {library}.docc.")
    archive = destination / f"{library}.doccarchive"
    with tempfile.TemporaryDirectory() as graphs:
        extract(build, library, Path(graphs))
        options = ["--additional-symbol-graph-dir", graphs, "--output-path", str(archive), "--warnings-as-errors"]
        if subprocess.run(["docc", "convert", str(catalogs[0]), *options]).returncode != 0:
            sys.exit(f"The catalog of {library} has warnings.")
    print(archive)


def main() -> None:
    destination = Path(sys.argv[2])
    destination.mkdir(parents=True, exist_ok=True)
    for library in sys.argv[3:] or libraries():
        build_catalog(Path(sys.argv[1]).resolve(), library, destination)


if __name__ == "__main__":
    main()
