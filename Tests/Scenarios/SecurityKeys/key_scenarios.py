"""Fob, ykman and a real pcscd, with simulated keys. With no arguments it lists the scenarios; FOB NAME runs one."""

import base64
import json
import subprocess
import sys
import threading
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "Window"))

from card import Card, Credential  # noqa: E402
from readers import Readers, isolate  # noqa: E402
from rig import PASSPHRASE, Desktop, eventually  # noqa: E402
from samples import link, qr_picture, secret, steady  # noqa: E402
from scenarios import check_names, code, expect, issuers, open_list  # noqa: E402

SCENARIOS = {}
TIME = "1700000000"


def scenario(function):
    SCENARIOS[function.__name__] = function


def stored(name, kind=0x21, **options):
    return Credential(kind, 6, base64.b32decode(secret(name)), **options)


def card_with(*names, **options):
    card = Card(**options)
    card.credentials = {f"999999999/{name}:me".encode(): stored(name) for name in names}
    return card


def listed(d, *command):
    return {account["issuer"]: account for account in json.loads(d.fob(*command, "--json"))}


def errors_of(d, *arguments, status=1, stdin=""):
    """Runs fob with no terminal, checks its exit status, and returns its standard error."""
    done = subprocess.run(
        [d.program, *map(str, arguments)],
        env=d.environment,
        input=stdin,
        capture_output=True,
        text=True,
        start_new_session=True,
    )
    assert done.returncode == status, done
    return done.stderr


def touch(card):
    threading.Thread(target=lambda: card.waiting.wait(90) and card.touched.set(), daemon=True).start()


def expect_same_codes_as_ykman(d, *ykman_options):
    """Asks both again if a time step ends between their answers."""

    def ours():
        accounts = json.loads(
            d.fob("key", "code", "--json", *(["--password-file", d.folder / "password"] if ykman_options else []))
        )
        return sorted(account["code"] for account in accounts if account["code"])

    def theirs():
        lines = d.run("ykman", "oath", "accounts", "code", *ykman_options).splitlines()
        return sorted(line.split()[-1] for line in lines if "[" not in line)

    eventually(lambda: ours() == theirs() != [], lambda: f"{ours()} to be {theirs()}")


@scenario
def giving_an_app_codes_from_a_key(d, readers):
    d.vault(steady("A"))
    card = card_with("VPN")
    reader = readers.plug(card)
    request = "fob://x-callback-url/fetch-code?client_app=A&x-success=a:ok&x-error=a:no&client_id=0f8fad5b-d9cb-469f-a165-70867728950e"

    def ask(*options, more="", status=0):
        return json.loads(d.fob("open", request + more, "--print", "--json", *options, status=status))

    proof = "&client_secret=" + ask("--approve", "vpn")["client_secret"]
    assert ask(more=proof)["code"] == code(d, "VPN")
    readers.unplug(reader)
    impostor = readers.plug(card_with("VPN"))
    assert ask(more=proof, status=1)["errorCode"] == 3
    readers.unplug(impostor)
    readers.plug(card)
    assert ask(more=proof)["code"] == code(d, "VPN")
    d.fob("key", "rm", "vpn", "--yes")
    d.fob("key", "add", steady("VPN"))
    assert ask(more=proof, status=1)["errorCode"] == 1


@scenario
def choosing_between_the_vault_and_a_key(d, readers):
    d.vault(steady("aws"), steady("preprod"))
    readers.plug(card_with("aws-prod"))
    added = json.loads(d.fob("key", "add", steady("prod"), "--json"))["accounts"]
    assert [account["id"] for account in added] == [listed(d, "key", "list")["prod"]["id"]]
    assert d.fob("code", "prod", "--device", "12345678") == code(d, "prod")
    assert "No key has" in errors_of(d, "code", "prod", "--device", "1")
    assert "fob help key" in errors_of(d, "rm", "aws-prod", status=3)
    d.fob("rm", "aws")
    assert "in the trash. aws-prod" in errors_of(d, "code", "aws", status=3)


@scenario
def verifying_a_code_of_a_key(d, readers):
    card = Card(version=(0, 0, 1))
    card.beta_version = (5, 8, 0)
    card.credentials = {
        b"Site:me": stored("Site"),
        b"Touchy:me": stored("Touchy", touch=True),
        b"VPN:me": stored("VPN", 0x11),
        b"9000000000000000000/Huge:me": stored("Huge"),
    }
    readers.plug(card)
    (info,) = json.loads(d.fob("key", "info", "--json"))
    assert (info["firmware"], info["model"]) == ("5.8.0", "YubiKey 5 NFC")

    def verify(name, seconds):
        return [
            "verify",
            name,
            d.run("oathtool", "--totp", "-b", f"--now=@{int(TIME) + seconds}", secret(name)),
            "--at",
            TIME,
        ]

    assert json.loads(d.fob(*verify("Site", 600), "--json"))["drift_seconds"] == 600
    d.vault(steady("Other"))
    assert "5 min fast" in d.fob(*verify("Site", -300))
    assert "no such code within 1 h" in errors_of(d, *verify("Site", 7200))
    assert "no such code" in errors_of(d, *verify("Huge", 0))
    touch(card)
    assert "your clock is right" in d.fob(*verify("Touchy", 0))
    assert "without using up" in errors_of(d, *verify("VPN", 0))
    assert card.credentials[b"VPN:me"].counter == 0


@scenario
def agreeing_with_ykman(d, readers):
    card = Card()
    readers.plug(card)
    d.run(
        "ykman",
        "oath",
        "accounts",
        "add",
        "--issuer=Theirs",
        "--period=60",
        "--digits=8",
        "--algorithm=SHA256",
        "me",
        secret("T"),
    )
    d.run("ykman", "oath", "accounts", "add", "--issuer=Counted", "--oath-type=HOTP", "--counter=5", "me", secret("C"))
    d.run("ykman", "oath", "accounts", "add", "--issuer=Touchy", "--touch", "me", secret("Touchy"))
    d.fob("key", "add", link("Ours", more="&algorithm=SHA512&period=45"))
    d.fob("key", "add", qr_picture(d, link("Steam")))
    d.fob("key", "add", "--issuer=Short", "--name=me", stdin="AE")
    d.fob("key", "add", "--issuer=Long", "--name=me", stdin="AE" * 80)
    expect_same_codes_as_ykman(d)
    for query, options in [
        ("theirs", ["--totp=sha256", "-d8", "-s60", secret("T")]),
        ("short", ["--totp", "AE"]),
        ("long", ["--totp", "AE" * 80]),
    ]:
        assert d.fob("code", query, "--at", TIME) == d.run("oathtool", "-b", f"--now=@{TIME}", *options)

    assert listed(d, "list")["Counted"]["code"] is None
    assert listed(d, "list")["Touchy"]["touch"]
    assert d.fob("code", "counted") == d.run("oathtool", "-b", "-c5", secret("C"))
    assert d.run("ykman", "oath", "accounts", "code", "-s", "Counted") == d.run("oathtool", "-b", "-c6", secret("C"))
    touch(card)
    assert "Touch YubiKey 5 NFC 12345678" in errors_of(d, "key", "code", "touchy", status=0)

    d.fob("key", "rename", "theirs", "--name=you")
    assert "--yes" in errors_of(d, "key", "rm", "short")
    assert "--yes" in errors_of(d, "key", "add", link("Long"))
    d.fob("key", "rm", "short", "--yes")
    assert b"60/Theirs:you" in card.credentials
    assert "Short" not in d.run("ykman", "oath", "accounts", "list")
    (info,) = json.loads(d.fob("key", "--device", 12345678, "info", "--json"))
    assert [info[name] for name in ["model", "firmware", "connection", "free_slots"]] == [
        "YubiKey 5 NFC",
        "5.7.1",
        "usb",
        58,
    ]
    assert not d.home.exists()


@scenario
def passwords(d, readers):
    card = card_with("A")
    readers.plug(card)
    password = d.file("password", "Hallå")
    d.fob("key", "password", "set", "--new-password-file", password)
    expect_same_codes_as_ykman(d, "--password=Hallå")
    d.fob("key", "list", "--password-file", password)
    assert not card.is_unlocked
    assert "needs its password" in errors_of(d, "key", "list", status=4)

    d.vault(steady("InVault"))
    assert list(listed(d, "list")) == ["InVault"]
    d.fob("key", "password", "remember", "--password-file", password)
    assert d.fob("key", "code", "a") == code(d, "A")
    assert list(listed(d, "list")) == ["InVault", "A"]
    d.fob("key", "password", "change", "--new-password-file", d.file("new", "second"))
    assert d.run(d.program, "key", "code", "a") == code(d, "A")

    d.run("ykman", "oath", "access", "change", "--password=second", "--new-password=theirs")
    assert "has changed" in errors_of(d, "key", "list", status=4)
    assert "Wrong password" in errors_of(d, "key", "list", "--password-file", password, status=4)
    d.fob("key", "password", "remember", "--password-file", d.file("password", "theirs"))
    d.fob("key", "password", "forget")
    errors_of(d, "key", "list", status=4)
    d.fob("key", "password", "clear", "--password-file", password)
    expect_same_codes_as_ykman(d)
    errors_of(d, "key", "reset")
    assert card.credentials
    d.fob("key", "reset", "--yes")
    assert not card.credentials


@scenario
def backup_codes_follow_an_account_to_a_key(d, readers):
    readers.plug(Card())
    d.vault(steady("A"))
    d.fob("edit", "A (me)", "--site", "a.example")
    d.fob("backup-codes", "add", "A (me)", stdin="aaaa-1111\nbbbb-2222")
    d.fob("key", "move", "A (me)")
    d.fob("purge", "--yes")
    assert d.fob("backup-codes", "use", "A (me)") == "aaaa-1111"
    d.fob("key", "rename", "A (me)", "--issuer", "Renamed")
    assert d.fob("backup-codes", "use", "renamed") == "bbbb-2222"
    assert "a.example" in d.fob("extension")
    d.fob("key", "add", steady("Direct"))
    d.fob("backup-codes", "add", "direct", stdin="cccc-3333")
    d.fob("key", "rm", "direct", "--yes")
    assert d.fob("backup-codes", "use", "direct") == "cccc-3333"


@scenario
def answering_ssh_from_a_key(d, readers):
    d.vault(steady("Moved"))
    key = readers.plug(card_with("Bastion", "Other"))
    question = "(me@{}) Verification code: ".format
    d.fob("edit", "bastion", "--site", "bastion.example")
    assert listed(d, "list")["Bastion"]["sites"] == ["bastion.example"]
    assert json.loads(d.fob("code", "bastion", "--json"))["sites"] == ["bastion.example"]
    assert d.fob("askpass", question("bastion.example")) == code(d, "Bastion")

    d.fob("edit", "moved", "--site", "moved.example")
    d.fob("key", "move", "moved")
    assert d.fob("askpass", question("moved.example")) == code(d, "Moved")

    d.fob("edit", "bastion", "--no-site", "bastion.example")
    del d.environment["DISPLAY"]
    assert "No account has" in errors_of(d, "askpass", question("bastion.example"), status=3)
    readers.unplug(key)
    assert "on a security key" in errors_of(d, "askpass", question("moved.example"), status=3)


@scenario
def moving_and_several_keys(d, readers):
    first = Card()
    second = Card(version=(5, 4, 3), serial=None, is_nfc=True)
    usb = readers.plug(first)
    pad = readers.plug(second, is_pad=True)
    d.vault(steady("A"), steady("B"), link("VPN", kind="hotp", more="&counter=7"), steady("L", "x" * 64))
    assert "2 keys match" in errors_of(d, "key", "add", steady("New"), status=3)
    d.fob("key", "add", steady("New"), "--all-keys", "--vault")
    d.fob("key", "move", "A (me)", "--all-keys")
    assert issuers(d, "trash") == ["A"]
    assert d.fob("code", "A (me)") == code(d, "A")
    assert [key["connection"] for key in listed(d, "key", "list")["A"]["keys"]] == ["usb", "nfc"]

    d.fob("key", "move", "vpn", "--all-keys", status=1)
    d.fob("key", "add", link("H", kind="hotp"), "--vault", "--reader=yubico", status=1)
    d.fob("key", "move", "vpn", "--reader=pad")
    assert d.fob("code", "vpn") == d.run("oathtool", "-b", "-c8", secret("VPN"))
    d.fob("key", "move", "xxxx", "--device=12345678", status=1)
    d.fob("key", "move", "xxxx", "--device=12345678", "--name=short")

    same_names = "\n".join(steady(name).replace(f"{name}:", "Twin:") for name in "XY")
    assert "erase the other" in errors_of(d, "key", "add", "-", "--yes", "--reader=pad", stdin=same_names)
    d.fob("add", "-", stdin=same_names)
    d.fob("key", "move", "twin", "--every", "--yes", "--reader=pad", status=1)
    assert issuers(d).count("Twin") == 2
    assert not [name for name in second.credentials if b"Twin" in name]
    for card, name in [(first, "X"), (second, "Y")]:
        card.credentials |= {b"Bank:me": stored(name, touch=card is first), b"Counted:me": stored(name, kind=0x11)}
    for query in ["bank", "counted"]:
        assert "2 accounts match" in errors_of(d, "code", query, status=3)
    second.wants_secure_channel = True
    assert "is in the vault and on YubiKey" in errors_of(
        d, "key", "add", steady("Half"), "--all-keys", "--vault", status=5
    )

    # This key stores a different secret from the one that it was given.
    first.put = lambda data, _: first.credentials.update({b"999999999/B:me": stored("wrong")})
    d.fob("key", "move", "B (me)", "--device=12345678", status=1)
    assert "B" not in issuers(d, "trash")
    readers.unplug(usb)
    readers.tap(pad, None)
    assert list(listed(d, "list")) == ["B", "New", "Twin", "Half"]
    assert "No key was found" in errors_of(d, "key", "list")


@scenario
def damaged_busy_and_removed_keys(d, readers):
    from smartcard import scard

    card = card_with("Good", version=(5, 4, 3))
    card.credentials |= {
        b"0/zero": stored("0"),
        b"\xff\x1b[2J": stored("1"),
        b"Bad:me": stored("2", damaged=True),
        b"T:me": stored("3", touch=True),
    }
    card.touch_timeout = 0.2
    reader = readers.plug(card)
    d.vault(steady("InVault"))
    assert "\x1b" not in d.fob("key", "list")
    assert len(json.loads(d.fob("key", "list", "--json"))) == 5
    assert d.fob("code", "good") == code(d, "Good")
    assert "damaged" in errors_of(d, "key", "code", "bad")
    assert "not touched in time" in errors_of(d, "key", "code", "T (me)")
    d.fob("key", "rm", "bad", "--yes")
    card.credentials |= {b"%d" % n: stored("x") for n in range(28)}
    assert "full" in errors_of(d, "key", "add", link("More"))
    card.wants_secure_channel = True
    assert "FIPS" in errors_of(d, "key", "add", link("More"))

    context = scard.SCardEstablishContext(scard.SCARD_SCOPE_SYSTEM)[1]
    scard.SCardConnect(
        context, scard.SCardListReaders(context, [])[1][0], scard.SCARD_SHARE_EXCLUSIVE, scard.SCARD_PROTOCOL_T1
    )
    assert "GnuPG" in errors_of(d, "key", "list")
    assert list(listed(d, "list")) == ["InVault"]
    assert "No account matches" in errors_of(d, "code", "nothing", status=3)
    scard.SCardReleaseContext(context)

    card.touch_timeout = 90
    waiting = d.start(d.program, "key", "code", "T (me)", stderr=subprocess.PIPE)
    assert card.waiting.wait(90)
    assert d.fob("code", "invault") == code(d, "InVault")
    assert "busy" in errors_of(d, "list", status=0)
    reader.disconnect()
    assert "was removed" in waiting.communicate()[1]

    readers.stop()
    assert "pcscd" in errors_of(d, "key", "info")
    assert errors_of(d, "list", status=0) == ""


@scenario
def the_live_view(d, readers):
    def screen():
        return d.run("tmux", "capture-pane", "-p").replace(" ", "")

    d.vault(steady("InVault"), steady("Monkey"))
    d.run("tmux", "new-session", "-d", "-x", 120, d.program)
    eventually(lambda: "InVault" in screen())
    card = card_with("OnKey")
    card.credentials[b"999999999/Touchy:me"] = stored("Touchy", touch=True)
    reader = readers.plug(card)
    eventually(lambda: code(d, "OnKey") in screen() and "onYubiKey" in screen(), screen)
    d.run("tmux", "send-keys", "touchy", "Enter")
    eventually(lambda: "TouchYubiKey" in screen(), screen)
    card.touched.set()
    expect(d.clipboard, code(d, "Touchy"))
    # The start of an issuer on a key beats the middle of one in the vault.
    d.run("tmux", "send-keys", "C-u", "onk", "Enter")
    expect(d.clipboard, code(d, "OnKey"))
    d.run("tmux", "send-keys", "C-u")
    readers.unplug(reader)
    eventually(lambda: "InVault" in screen() and "OnKey" not in screen(), screen)


@scenario
def the_picker(d, readers):
    d.vault(steady("InVault"))
    card = card_with("OnKey")
    card.credentials[b"999999999/Touchy:me"] = stored("Touchy", touch=True)
    readers.plug(card)
    picker = d.launch("pick", "touchy")
    d.await_focus("Search accounts")
    d.keys("Return")
    d.find("Touch YubiKey")
    card.touched.set()
    assert picker.wait(90) == 0
    assert d.clipboard() == code(d, "Touchy")

    d.fob("key", "password", "set", "--new-password-file", d.file("password", "sesame"))
    picker = d.launch("pick", "onkey")
    d.await_focus("Search accounts: Unlock YubiKey")
    d.type("\nwrong\n")
    d.find("Wrong password")
    d.type("sesame\n\n")
    assert picker.wait(90) == 0
    assert d.clipboard() == code(d, "OnKey")


@scenario
def the_window(d, readers):
    open_list(d, steady("InVault"))
    card = card_with("OnKey")
    card.credentials[b"999999999/Touchy:me"] = stored("Touchy", touch=True)
    reader = readers.plug(card)
    d.find("Firmware 5.7.1 · USB")
    check_names(d)
    d.type("touchy\n")
    d.find("Touch your key")
    card.touched.set()
    expect(d.clipboard, code(d, "Touchy"))
    d.keys("Escape")
    d.await_focus("InVault")
    d.click("OnKey (me), ", "list item")
    expect(d.clipboard, code(d, "OnKey"))
    d.copy(d.file("other", "other"), "text/plain")
    d.keys("Return")
    expect(d.clipboard, code(d, "OnKey"))

    d.press("More for OnKey")
    d.press("The Site Rejects My Code", "menu item")
    d.fill("Code from the Other Device", code(d, "OnKey"))
    d.press("Compare")
    d.find("That is the current code")
    d.press("Add Backup Codes")
    d.fill("Backup Codes", "1111 2222\n3333 4444")
    d.press("Save")
    d.find("2 of 2 left")
    d.press("Back")

    for menu, item in [("More for YubiKey", "Add Account"), ("More for New", "Rename")]:
        d.press(menu)
        d.press(item, "menu item")
        d.fill("Site or Service", "New" if item != "Rename" else "Newer")
        if item != "Rename":
            d.fill("Username", "me")
            d.fill("Setup Key", secret("New"))
        d.press("Save" if item == "Rename" else "Add")
        d.gone("Site or Service")
    assert b"Newer:me" in card.credentials
    assert "Newer" not in d.fob("export", "--format=uris")
    d.press("More for Newer")
    d.press("Erase", "menu item")
    d.find("Erase Newer (me)?")
    d.press("Erase")
    d.gone("Newer")

    d.fob("key", "password", "--new-password-file", d.file("password", "sesame"))
    readers.unplug(reader)
    d.gone("YubiKey")
    readers.stop()
    readers.start()
    reader = readers.plug(card)
    d.press("Password Required")
    d.fill("Password of YubiKey", "sesame")
    d.press("Continue")
    d.find("OnKey (me), " + " ".join(code(d, "OnKey")))
    readers.unplug(reader)

    pad = readers.plug(None, is_pad=True)
    d.keys("alt+6")
    d.press("Scan")
    d.press("Cancel")
    d.gone("Hold your key")
    readers.tap(pad, card_with("Passing", is_nfc=True))
    d.find("Passing (me)")
    readers.tap(pad, None)
    d.find("No Security Key")
    d.press("Scan")
    d.find("Hold your key")
    readers.tap(pad, card_with("Tapped", is_nfc=True))
    d.find("Firmware 5.7.1 · NFC")
    readers.tap(pad, None)
    d.find("Firmware 5.7.1 · Scanned")
    d.click("Tapped (me), ", "list item")
    expect(d.clipboard, code(d, "Tapped"))

    # A password, and then a code that needs the key, each take another tap.
    card.is_nfc = True
    card.salt = b"new salt"
    readers.tap(pad, card)
    d.fob("key", "reset", "--yes")
    card.credentials[b"Counted:me"] = stored("C", kind=0x11)
    d.fob("key", "password", "--new-password-file", d.folder / "password")
    readers.tap(pad, None)
    d.press("Scan")
    for awaited, act in [("Password Required", d.press), ("Counted (me), ", d.click), ("Counted (me), ", None)]:
        d.find("Hold your key")
        readers.tap(pad, card)
        d.find(awaited)
        if not act:
            return expect(d.clipboard, d.run("oathtool", "-b", secret("C")))
        readers.tap(pad, None)
        d.find("Firmware 5.7.1 · Scanned")
        act(awaited)
        if act == d.press:
            d.fill("Password of YubiKey", "sesame")
            d.press("Continue")


@scenario
def checking_up_on_keys_in_turn(d, readers):
    open_list(d, steady("InVault"), steady("Moving"))
    first = card_with("InVault", "Both", "Alone", "Twin")
    second = card_with("Both", serial=87654321)
    second.credentials[b"999999999/Twin:me"] = stored("another secret")
    reader = readers.plug(first)
    assert "has Alone (me), Both (me) and Twin (me)." in d.fob("doctor")
    d.keys("alt+8")
    d.find("Both (me), Only on")
    assert not d.seen("InVault (me), Only on")
    # The doctor's checks open the keys too, so they finish before the keys are swapped.
    d.find("Screen Lock")
    readers.unplug(reader)
    readers.plug(second)
    d.gone("Both (me)")
    expect(lambda: sorted(name[:4] for name in d.names("list item") if "Only on" in name), ["Alon", "Twin", "Twin"])

    d.keys("alt+1")
    d.press("More for Moving")
    d.press("Details", "menu item")
    d.press("Move to Security Key")
    d.find("Move Moving (me) to YubiKey")
    d.press("Move")
    d.fill("Passphrase", PASSPHRASE)
    d.press("Continue")
    expect(lambda: issuers(d, "trash"), ["Moving"])
    assert b"999999999/Moving:me" in second.credentials


@scenario
def the_window_with_no_vault(d, readers):
    readers.plug(card_with("OnKey"))
    d.launch("app")
    d.press("Other Ways to Start")
    d.find("Use Only a Security Key")
    d.await_focus("Join a Synced Vault")
    d.click("Use Only a Security Key", "list item")
    d.find("OnKey (me), ")
    time.sleep(0.5)
    d.click("OnKey (me), ", "list item")
    expect(d.clipboard, code(d, "OnKey"))
    assert not (d.home / "vault.fob").exists()


def main():
    if len(sys.argv) == 1:
        return print("\n".join(SCENARIOS))
    isolate()
    readers = Readers()
    with Desktop(Path(sys.argv[1]).resolve()) as desktop, desktop.checking_log():
        SCENARIOS[sys.argv[2]](desktop, readers)


if __name__ == "__main__":
    main()
