"""Makes the browser extension's packages from extension/: build_extension.py OUTPUT

    extension/                       the folder that Chromium loads unpacked
    fob.xpi                          the file that Firefox loads
    store/fob-chrome-VERSION.zip     the upload for the Chrome Web Store
    store/fob-firefox-VERSION.zip    the upload for addons.mozilla.org

extension/manifest.json has the keys of both browsers. Each package gets only those that its browser knows.
"""

import copy
import json
import shutil
import sys
import zipfile
from pathlib import Path
from typing import Any

Manifest = dict[str, Any]
Files = dict[str, bytes]

REPOSITORY = Path(__file__).resolve().parents[1]
SOURCES = [
    *(REPOSITORY / "extension").glob("[!.]*[!~]"),
    *(REPOSITORY / "Sources/Features/Passkeys/FobPasskeys/Page").glob("*.js"),
]
# Older versions of Firefox do not ask for the consent to data_collection_permissions that Mozilla's store demands.
FIREFOX_WITH_CONSENT = "140.0"


def without(manifest: Manifest, *paths: str) -> Manifest:
    """A copy without the keys at these dotted paths. A key that is not there is an error."""
    result = copy.deepcopy(manifest)
    for path in paths:
        *parents, key = path.split(".")
        holder = result
        for parent in parents:
            holder = holder[parent]
        del holder[key]
    return result


def files_with(manifest: Manifest) -> Files:
    files = {source.name: source.read_bytes() for source in SOURCES}
    return files | {"manifest.json": f"{json.dumps(manifest, indent=2)}\n".encode()}


def with_standalone_filler(files: Files) -> Files:
    """Until it restarts, Chromium runs 0.1.0's background script on the upgraded folder. That injects only fill.js."""
    names = ["code-words.js", "form-reader.js", "code-field.js", "fill.js"]
    return files | {"fill.js": b"\n".join(files[name] for name in names)}


def write_folder(folder: Path, files: Files) -> None:
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


def write_zip(path: Path, files: Files) -> None:
    """The same files always give the same bytes: the order, times and modes are fixed, and no compressor is used."""
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name, date_time=(2020, 1, 1, 0, 0, 0))
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, files[name])


def main(output: Path) -> None:
    source: Manifest = json.loads((REPOSITORY / "extension/manifest.json").read_bytes())
    chromium = without(source, "browser_specific_settings", "background.scripts")
    # Only Firefox needs this, because it does not tell a script the page's Permissions Policy.
    chromium["permissions"].remove("webRequest")
    firefox = without(source, "key", "minimum_chrome_version", "background.service_worker")
    # The key fixes the ID of the unpacked folder. Google's store refuses it, and signs with a key of its own.
    chrome_store = without(chromium, "key")
    firefox_store = copy.deepcopy(firefox)
    firefox_store["browser_specific_settings"]["gecko"]["strict_min_version"] = FIREFOX_WITH_CONSENT

    for folder in ["extension", "store"]:
        shutil.rmtree(output / folder, ignore_errors=True)
    write_folder(output / "extension", with_standalone_filler(files_with(chromium)))
    write_zip(output / "fob.xpi", files_with(firefox))
    write_zip(output / f"store/fob-chrome-{source['version']}.zip", files_with(chrome_store))
    write_zip(output / f"store/fob-firefox-{source['version']}.zip", files_with(firefox_store))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
