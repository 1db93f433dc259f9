"""Builds the extension's packages twice, and checks them against the rules of Google's and Mozilla's stores."""

import base64
import hashlib
import json
import re
import struct
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[3]
SHARED_KEYS = {
    *"manifest_version name version description icons permissions host_permissions optional_permissions".split(),
    *"content_security_policy background action options_ui commands content_scripts web_accessible_resources".split(),
}
# A permission that is not here may be unknown to one of the browsers, which would then warn about it.
SHARED_PERMISSIONS = {*"activeTab contextMenus nativeMessaging scripting storage tabs webNavigation webRequest".split()}


def build(folder, umask):
    subprocess.run([sys.executable, "-B", REPOSITORY / "scripts/build_extension.py", folder], check=True, umask=umask)
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        assert archive.testzip() is None
        assert {entry.date_time for entry in archive.infolist()} == {(2020, 1, 1, 0, 0, 0)}
        return {name: archive.read(name) for name in archive.namelist()}


def check_shared_rules(files):
    manifest = json.loads(files["manifest.json"])
    assert manifest["manifest_version"] == 3
    assert len(manifest["name"]) <= 45 and len(manifest["description"]) <= 132
    assert re.fullmatch(r"(0|[1-9]\d{0,3})(\.(0|[1-9]\d{0,3})){0,3}", manifest["version"])
    assert set(manifest["permissions"]) <= SHARED_PERMISSIONS, manifest["permissions"]
    assert sum("suggested_key" in command for command in manifest["commands"].values()) <= 4
    assert {"16", "32", "48", "96", "128"} <= set(manifest["icons"])
    for size, name in manifest["icons"].items():
        assert files[name][1:4] == b"PNG" and struct.unpack(">II", files[name][16:24]) == (int(size), int(size))

    texts = {name: content.decode() for name, content in files.items() if not name.endswith(".png")}
    named = {name for text in texts.values() for name in re.findall(r'"(?:\./|/)?([\w-]+\.(?:js|html|css|png))"', text)}
    assert named == set(files) - {"manifest.json"}, f"Missing or unused: {named ^ set(files) - {'manifest.json'}}"
    for name, text in texts.items():
        assert not name.startswith(("_", ".")), f"{name} is reserved or hidden"
        assert not re.search(r"\beval\(|new Function\(|(src=|from |import\()[\"']http", text), f"{name} runs other code"

    reasons = (REPOSITORY / "docs/publishing.md").read_text()
    matches = [pattern for script in manifest["content_scripts"] for pattern in script["matches"]]
    for permission in manifest["permissions"] + manifest.get("host_permissions", []) + matches:
        assert f"`{permission}`" in reasons, f"docs/publishing.md gives no reason for {permission}"
    return manifest


def check_chrome(files, other_keys):
    manifest = check_shared_rules(files)
    assert set(manifest) - SHARED_KEYS == {"minimum_chrome_version", *other_keys}, set(manifest) - SHARED_KEYS
    assert set(manifest["background"]) == {"service_worker", "type"}
    return manifest


def check_firefox(files):
    manifest = check_shared_rules(files)
    assert set(manifest) - SHARED_KEYS == {"browser_specific_settings"}, set(manifest) - SHARED_KEYS
    assert set(manifest["background"]) == {"scripts", "type"}
    gecko = manifest["browser_specific_settings"]["gecko"]
    assert re.fullmatch(r"[\w.-]*@[\w.-]+", gecko["id"]) and len(gecko["id"]) <= 80 and "update_url" not in gecko
    # Mozilla counts what goes to a native-messaging host as transmitted.
    assert "authenticationInfo" in gecko["data_collection_permissions"]["required"]
    return gecko


def chromium_id(key):
    digits = hashlib.sha256(base64.b64decode(key)).hexdigest()[:32]
    return "".join(chr(ord("a") + int(digit, 16)) for digit in digits)


with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
    built = build(first, 0o022)
    assert built == build(second, 0o077), "The build is not reproducible"
    identity = (REPOSITORY / "Sources/Features/Passkeys/FobExtension/ExtensionIdentity.swift").read_text()
    unpacked = check_chrome({path.name: path.read_bytes() for path in Path(first, "extension").iterdir()}, ["key"])
    assert f"chrome-extension://{chromium_id(unpacked['key'])}/" in identity
    version = unpacked["version"]
    check_chrome(unzipped(f"{first}/store/fob-chrome-{version}.zip"), [])
    assert f'"{check_firefox(unzipped(f"{first}/fob.xpi"))["id"]}"' in identity
    assert float(check_firefox(unzipped(f"{first}/store/fob-firefox-{version}.zip"))["strict_min_version"]) >= 140
    print(f"Fob {version} is ready for the stores.")
