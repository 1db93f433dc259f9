"""Runs the commands with --json, and prints each field of their results with its type: json_fields.py FOB"""

import json
import re
import subprocess
import sys
from pathlib import Path

sys.path += [
    str(Path(__file__).resolve().parents[1] / "Scenarios" / folder) for folder in ["Window", "SecurityKeys", "Passkeys"]
]

import httpx  # noqa: E402
from card import Card  # noqa: E402
from managed_key import ManagedKey  # noqa: E402
from party import Party  # noqa: E402
from ports import Contactless  # noqa: E402
from readers import Readers, isolate  # noqa: E402
from rig import PASSPHRASE, REPOSITORY, Desktop  # noqa: E402
from samples import link, lucky, steady  # noqa: E402

FIELDS = set()
LOAN = "fob://x-callback-url/fetch-code?client_app=A&x-success=a:ok&client_id=0f8fad5b-d9cb-469f-a165-70867728950e"


def note(path, value):
    if isinstance(value, dict):
        for name, member in value.items():
            note(f"{path}.{name}", member)
    elif isinstance(value, list):
        for item in value:
            note(f"{path}[]", item)
    FIELDS.add(f"{path} {'null' if value is None else type(value).__name__}")
    return value


def fob(command, *arguments, **options):
    return note(f"fob {command}: ", json.loads(d.fob(*command.split(), *arguments, "--json", **options)))


def accounts():
    recovery_code = fob("init")["recovery_code"]
    fob("unlock")
    fob("status")
    fob("add", steady("Site"), "--tag", "work", "--note", "a note")
    fob("import", d.file("links", "\n".join([link("VPN", kind="hotp"), steady("Site"), "otpauth://totp/x"])), status=5)
    for account in ["site", "vpn"]:
        fob("verify", account, fob("code", account)["code"])
        fob("show", account, "--secret")
        fob("show", account, "--uri")
    fob("edit", "site", "--favorite")
    fob("reorder", "vpn", "--last")
    fob("list")
    fob("export", "--format", "json")
    fob("export", "--format", "uris", "--output", d.folder / "export")
    fob("qr", "site", "--output", d.folder / "site.png")
    fob("rm", "vpn")
    fob("restore", "vpn")
    fob("rm", "vpn")
    fob("trash")
    fob("purge", "vpn", "--yes")
    fob("recover --check", stdin=recovery_code)
    fob("recover", "--new-passphrase-file", d.folder / "passphrase", stdin=recovery_code)


def sites_tags_and_backup_codes():
    fob("add", steady("Shop"), "--site", "shop.example", "--tag", "home")
    fob("askpass", "(me@shop.example) Verification code: ")
    fob("backup-codes add", "shop", stdin="Your codes\naaaa-1111\nbbbb-2222")
    for verb in ["use", "list", "undo"]:
        fob(f"backup-codes {verb}", "shop")
    for command in ["backup-codes", "list", "tags", "extension"]:
        fob(command)
    fob("show", "shop")
    fob("export", "--format", "json")
    fob("backup-codes rm", "shop", "--yes")
    fob("tags rename", "home", "house")
    fob("tags rm", "house")
    fob("edit --all", "shop", "--favorite", "--yes")
    for verb in ["rm", "restore"]:
        fob(f"{verb} --all", "shop", "--yes")
    fob("extension forget", "shop.example")


def this_computer():
    fob("pin set", "--new-pin-file", d.file("pin", "482915"))
    fob("pin reopen", "1h")
    for command in ["pin", "fingerprint", "status", "pin off", "shortcut", "shortcut off"]:
        fob(command)
    for command in ["virtual-key", "virtual-key status", "virtual-key start", "virtual-key off"]:
        fob(command)
    for verb in ["off", "on"]:
        fob(f"passkey {verb}", "example.com")


def the_phone():
    backup = d.folder / "phone/aegis-backup-20300101-120000.json"
    backup.parent.mkdir()
    d.run(REPOSITORY / "Tests/Support/Peers/write_phone_backup.py", backup, "", steady("Phone"))
    d.fob("add", link("Token", kind="hotp"))
    fob("mirror setup", d.folder / "Fob.kdbx", "--password-file", d.file("password", "the phone's own password"))
    fob("mirror watch", backup.parent)
    fob("mirror")
    fob("mirror status")
    fob("mirror passwd", "--password-file", d.file("password", "another password for the phone"))
    fob("mirror stop", d.folder / "Fob.kdbx")
    fob("mirror stop")


def the_vault():
    fob("config")
    fob("config", "sort")
    fob("doctor")
    fob("passwd", "--new-passphrase-file", d.folder / "passphrase")
    fob("slots")
    fob("slots rm", "recovery", "--yes")
    fob("slots add")
    # The list of backups then has every kind of change.
    d.fob("add", steady("Passing"))
    d.fob("edit", "passing", "--name", "you")
    d.fob("rm", "passing")
    fob("backups save", d.folder / "copy.fob")
    fob("backups restore", fob("backups")[0]["name"], "--yes")
    fob("sync setup", d.folder / "sync")
    fob("sync join", d.folder / "sync", FOB_HOME=str(d.folder / "second"))
    for command in ["sync", "sync status", "sync stop"]:
        fob(command)


def lucky_codes():
    d.fob("add", lucky("Lucky", lambda code: len(set(code[:5])) == 1, period=999999999)[0])
    d.fob("add", link("Brief"))
    d.fob("code", "lucky")
    fob("lucky", "--kind", "all", "--steps", 10000)
    fob("lucky", "--kind", "quints", "--count")
    fob("collection")
    fob("kinds")
    for verb in ["off", "on", "reset"]:
        fob(f"kinds {verb}", "quints")
    fob("notify mute", "site")
    for command in ["notify on", "notify", "notify off"]:
        fob(command)
    fob("notify unmute", "site")


def other_programs():
    fob("open", LOAN, "--print", "--approve", "site")
    fob("clients revoke", fob("clients")[0]["id"], "--yes")
    fob("extension install")
    fob("extension status")
    fob("extension uninstall")
    party = Party()
    fob("passkey create", "--origin", party.origin, "--yes", stdin=json.dumps(party.creation()))
    fob("passkey get", "--origin", party.origin, "--yes", stdin=json.dumps(party.request()))
    fob("passkey list")
    fob("passkey edit", "example", "--backup-flags", "off")
    fob("passkey rm", "example")
    fob("trash")


def security_keys():
    readers = Readers()
    reader = readers.plug(Card())
    fob("key add", steady("OnKey"))
    fob("key move", "site", "--yes")
    fob("key rename", "onkey", "--name", "you")
    for command in ["key info", "key list", "key code", "list"]:
        fob(command)
    fob("code", "onkey")
    fob("key rm", "onkey", "--yes")
    password = d.file("password", "a password")
    fob("key password set", "--new-password-file", password)
    for verb in ["remember", "clear"]:
        fob(f"key password {verb}", "--password-file", password)
    fob("key reset", "--yes")
    readers.unplug(reader)
    readers.plug(Contactless(key := ManagedKey("482915")), is_pad=True)
    key.store("example.org", "me")
    fob("passkey list --key", "--pin-file", d.file("pin", "482915"))
    fob("passkey rm --key", "example", "--pin-file", d.folder / "pin", "--yes")


def auth0():
    sandbox = note("fob auth0 sandbox: ", json.loads(d.serve(d.program, "auth0", "sandbox", "--port=0", "--json")))
    login = d.start(
        *[d.program, "auth0", "login", "--json", "--device-flow"],
        *["--domain", sandbox["domain"], "--client-id", sandbox["client_id"]],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        FOB_PASSPHRASE_FILE=str(d.file("passphrase", PASSPHRASE)),
    )
    url = next(found[0] for line in login.stderr if (found := re.search(r"http://\S+", line)))
    httpx.post(url, trust_env=False).raise_for_status()
    note("fob auth0 login: ", json.loads(login.stdout.read()))
    fob("auth0")
    fob("auth0 enroll", "totp")
    fob("auth0 enroll", "recovery-code", "--keep", "--yes")
    fob("auth0 rename", "totp", "Mine")
    fob("auth0 methods")
    fob("auth0 rm", "totp", "--yes")
    fob("auth0 recovery-codes rm", fob("auth0 recovery-codes")[0]["id"], "--yes")
    fob("auth0 logout")


if __name__ == "__main__":
    isolate()
    with Desktop(Path(sys.argv[1]).resolve()) as d:
        accounts()
        sites_tags_and_backup_codes()
        this_computer()
        the_phone()
        the_vault()
        lucky_codes()
        other_programs()
        security_keys()
        auth0()
        fob("lock")
    print("\n".join(sorted(FIELDS)))
