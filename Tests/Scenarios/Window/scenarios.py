"""Drives the real window by AT-SPI and the keyboard. With no arguments it lists the scenarios; FOB NAME runs one."""

import base64
import json
import re
import subprocess
import sys
import time
from pathlib import Path

import samples
from accessibility import role_of, roles_above
from rig import PASSPHRASE, Script, eventually
from samples import link, secret, steady
from setup_steps import show_tab, shown_recovery_code, write_down_recovery_code

script = Script()
CONTROLS = {
    "push button",
    "check box",
    "text",
    "entry",
    "password text",
    "list item",
    "menu item",
    "combo box",
}


def code(d, issuer):
    return d.run("oathtool", "--totp", "--base32", "--time-step-size=999999999", secret(issuer))


def issuers(d, command="list"):
    return [account["issuer"] for account in json.loads(d.fob(command, "--json"))]


def expect(value, wanted):
    eventually(lambda: value() == wanted, lambda: f"{wanted}, not {value()}")


def open_list(d, *links, **variables):
    d.vault(*links)
    app = d.launch("app", **variables)
    d.find("Accounts", "list")
    d.await_focus()
    return app


def check_names(d):
    """Checks that every control has an accessible name. GTK 4.8 reports an unnamed one by its class.

    It skips the list of a drop-down, which Fob cannot name, and the contents of web pages.
    """

    def is_unnamed(node):
        if role_of(node) not in CONTROLS or not re.fullmatch(r"\s*|(Gtk|Adw)\w+", node.name):
            return False
        # WebKit has a text field with zero width, for its own use.
        return role_of(node) != "text" or node.queryComponent().getExtents(1).width > 0

    eventually(d.nodes)
    unnamed = d.read_nodes(lambda node: is_unnamed(node) and [role_of(node), *roles_above(node)])
    unnamed = [roles for roles in unnamed if roles and not {"combo box", "document web"} & set(roles[1:])]
    assert not unnamed, f"{unnamed} in {d.names()}"


def choose_file(d, title, path):
    d.run("xdotool", "windowactivate", "--sync", d.window(title))
    d.keys("ctrl+l", "ctrl+a")
    d.type(str(path))
    # The chooser's own completion can leave letters after fast typing.
    d.keys("shift+End", "Delete")
    eventually(lambda: d.keys("Return") or time.sleep(1) or not d.has_window(title), "the file chooser to close")


@script.scenario
def first_run(d):
    d.launch("app")
    d.press("Other Ways to Start")
    d.find("Join a Synced Vault")
    d.press("Back")
    d.press("Create a Vault")
    d.fill("Passphrase", "Password123!")
    d.find("Weak")
    d.fill("Confirm Passphrase", "Password123!")
    check_names(d)
    d.press("Create")
    d.find("Use a Weak Passphrase?")
    d.keys("Escape")
    d.gone("Use a Weak Passphrase?")
    d.fill("Passphrase", PASSPHRASE)
    d.fill("Confirm Passphrase", "something else")
    assert d.find("Confirm Passphrase", "password text")
    d.press("Create")
    d.find("The passphrases do not match")
    d.fill("Confirm Passphrase", PASSPHRASE)
    d.press("Create")
    recovery = shown_recovery_code(d)
    assert not d.is_enabled(d.find("Continue", "push button"))
    other = d.start("xterm")
    d.gone(recovery)
    other.terminate()
    d.find(recovery)
    write_down_recovery_code(d)

    d.press("Enter Setup Key")
    d.fill("Site or Service", "<b>A&B</b>")
    d.fill("Setup Key", "not base32!")
    d.find("The secret")
    d.fill("Setup Key", secret("A").lower())
    d.press("Advanced")
    d.fill("Period in Seconds", "999999999")
    d.find("The code appears after you add the account")
    check_names(d)
    d.press("Add")
    d.find("<b>A&B</b>", "label")
    assert d.fob("code", "A&B") == code(d, "A")

    d.keys("ctrl+l")
    d.press("Use the Recovery Code")
    d.fill("Recovery Code", recovery)
    d.press("Use")
    d.find("Strong")
    d.fill("Confirm Passphrase", d.find("Suggestion: ").name.removeprefix("Suggestion: "))
    d.press("Recover")
    d.find("<b>A&B</b>", "label")


@script.scenario
def copying_and_searching(d):
    app = open_list(
        d,
        *[steady(f"Site{n}") for n in range(60)],
        steady("GitHub Enterprise"),
        steady("GitHub"),
        link("VPN", kind="hotp"),
    )
    d.fob("config", "clipboard-timeout", "0")
    check_names(d)
    d.type("github\n")
    expect(d.clipboard, code(d, "GitHub"))
    assert d.clipboard("x-kde-passwordManagerHint") == "secret"
    d.gone("Site0")
    d.type("site41\n")
    expect(d.clipboard, code(d, "Site41"))
    d.keys("Escape")
    d.click("Site2 (me)", "list item")
    expect(d.clipboard, code(d, "Site2"))
    d.run("xdotool", "click", "--repeat", 20, "--delay", 30, 5)
    d.await_focus("Search")
    d.keys("Down")
    d.await_focus("Site3 (me)")
    d.keys("End", "Up", "Up", "Up", "Return")
    expect(d.clipboard, code(d, "Site59"))

    d.type("vpn")
    d.find("VPN (me), press Enter")
    for counter in range(2):
        d.keys("Return")
        expect(d.clipboard, d.run("oathtool", "--base32", f"--counter={counter}", secret("VPN")))
    d.keys("Escape", "ctrl+h")
    d.find("Site0 (me), hidden")
    assert not [name for name in d.names() if re.search(r"\d{3} \d{3}", name)]

    # The copied code stays on the clipboard after the window closes, until its timeout.
    d.fob("config", "clipboard-timeout", "10")
    d.fob("edit", "site0", "--name", "renamed")
    d.find("Site0 (renamed)")
    d.keys("Home", "Return", "ctrl+q")
    expect(d.clipboard, code(d, "Site0"))
    expect(d.clipboard, "")
    assert app.poll() in (None, 0)


@script.scenario
def organizing(d):
    open_list(d, steady("A"), steady("B"), steady("C"))
    d.keys("Down", "Delete")
    expect(lambda: issuers(d, "trash"), ["B"])
    d.press("Undo")
    d.await_focus("B (me), ")
    d.keys("Delete")
    d.find("Moved B (me) to the trash")
    d.await_focus("C (me), ")
    d.keys("ctrl+z")
    d.await_focus("B (me), ")
    d.keys("alt+Down")
    expect(lambda: issuers(d), ["A", "C", "B"])
    expect(lambda: [name[0] for name in d.names("list item") if "(me)" in name], ["A", "C", "B"])

    d.point_at(d.find("B (me), ", "list item"))
    d.run(
        "xdotool",
        "mousedown",
        1,
        *"sleep 0.3 mousemove_relative -- 0 -15 sleep 0.3 mousemove_relative -- 0 -15 sleep 0.5".split(),
    )
    d.point_at(d.find("A (me), ", "list item"))
    d.run("xdotool", *"sleep 0.5 mousemove_relative 2 2 sleep 0.5 mouseup 1".split())
    expect(lambda: issuers(d), ["B", "A", "C"])

    d.press("More for C")
    d.press("Edit", "menu item")
    d.fill("Add a Tag", "work, money")
    d.press("Favorite", "check box")
    d.press("Save")
    expect(lambda: issuers(d), ["C", "B", "A"])
    d.click("money, 1", "list item")
    d.gone("A (me)")

    d.fob("rm", "A (me)")
    d.keys("alt+5")
    d.press("Erase A")
    d.find("Erase A (me)?")
    d.press("Erase")
    d.find("Trash Is Empty")
    for keys, expected_text in [
        ("alt+3", "No Upcoming Lucky Codes"),
        ("alt+4", "Automatic"),
        ("ctrl+comma", "Appearance"),
    ]:
        d.keys(keys)
        d.find(expected_text)
        check_names(d)


@script.scenario
def locking(d):
    app = open_list(d, steady("A"))
    d.fob("lock")
    d.find("Fob Is Locked")
    assert not d.seen("A (me)")
    check_names(d)
    d.type("wrong\n")
    d.find("Wrong passphrase")
    d.type(f"{PASSPHRASE}\n")
    d.find("A (me), ")
    d.run(d.program, "status")

    d.press("Lock")
    eventually(lambda: d.start(d.program, "status").wait() == 4, "the agent to lock")
    d.fob("unlock")
    d.find("A (me), ")
    d.fob("passwd", stdin="another passphrase")
    d.fob("add", steady("B"), passphrase="another passphrase")
    d.find("B (me), ")
    d.fob("config", "idle-timeout", "1", passphrase="another passphrase")
    d.find("Fob Is Locked")

    # A second launch passes on to the first, and the window remembers its size.
    assert d.launch("app").wait() == 0
    d.run("xdotool", "windowsize", "--sync", d.window(), 500, 400)
    expect(lambda: d.find("Fob", "frame").queryComponent().getExtents(1).width <= 500, True)
    d.keys("ctrl+q")
    assert app.wait() == 0
    d.launch("app")
    assert "500x400" in d.run("xdotool", "getwindowgeometry", d.window())

    # The window is now too narrow for the sidebar, so F9 shows it.
    d.fob("config", "idle-timeout", "900", passphrase="another passphrase")
    d.fob("unlock", passphrase="another passphrase")
    d.await_focus("A (me)")
    for keys, focus in [("F9", "Codes"), ("Escape", "Show Sidebar"), ("F9", "Codes"), ("End", "Lucky")]:
        d.keys(keys)
        d.await_focus(focus)
    d.keys("Return")
    d.find("No Upcoming Lucky Codes")


@script.scenario
def an_imports_advice_can_be_read(d):
    def box(name, role=None):
        return d.find(name, role).queryComponent().getExtents(1)

    open_list(d, steady("A"))
    d.copy(d.file("notes", f"B: {secret('B')}\nC {secret('C')} (on the old phone)\n"), "text/plain")
    d.keys("ctrl+v")
    # The reason takes two lines, and the list needs rows of one height.
    eventually(lambda: box("Skipped. ", "label").height > box("Line 2", "label").height > 0, "a second line")
    assert abs(box("Line 2, ").height - box("B, New").height) <= 1
    d.press("Import")
    eventually(
        lambda: 0 < (undo := box("Undo", "push button")).y + undo.height <= box("1 entry could not be used").y,
        "the toast above the warning",
    )


@script.scenario
def importing_and_exporting(d):
    d.vault(steady("A"), steady("B"))
    d.fob(
        "export", "--format=aegis", "--password-file", d.file("password", "sesame"), "--output", d.folder / "aegis.json"
    )
    d.environment["FOB_HOME"] = str(d.folder / "second")
    open_list(d, steady("A"))
    d.keys("ctrl+o")
    d.find("Settings, Import & Export, Export")
    d.press("Open…")
    choose_file(d, "Import", d.folder / "aegis.json")
    for password in ["wrong", "sesame"]:
        d.fill("Password of aegis.json", password)
        d.press("Continue")
        d.find("Wrong password" if password == "wrong" else "1 new, 1 already in the vault, 0 skipped")
    assert issuers(d) == ["A"]
    d.find("Format: Aegis")
    d.fill("Tags for the Selected Accounts", "moved")
    check_names(d)
    d.press("Import")
    d.find("More for B")
    assert "#moved" in d.fob("list", "B")
    d.press("Undo")
    expect(lambda: issuers(d), ["A"])
    d.fob("restore", "B")

    d.await_focus()
    d.copy(samples.qr_picture(d, steady("Pasted")), "image/png")
    d.keys("ctrl+v")
    d.find("New Account")
    d.press("Done")
    d.find("Pasted (me), ")

    d.keys("ctrl+e")
    d.click("List of Links", "list item")
    d.fill("Passphrase", PASSPHRASE)
    d.press("Continue")
    choose_file(d, "Export", d.folder / "links.txt")
    d.find("This export is not encrypted")
    d.press("Close")
    assert re.findall("secret=(\\w+)", (d.folder / "links.txt").read_text()) == [
        secret(name) for name in ["A", "B", "Pasted"]
    ]

    d.press("More for B")
    d.press("Show QR Code", "menu item")
    d.fill("Passphrase", PASSPHRASE)
    d.press("Continue")
    d.find("QR code")
    eventually(lambda: secret("B") in d.qr_texts(), "the QR code")
    d.start("xterm", "-geometry", "10x2-0-0")
    d.find("Hidden while")
    expect(d.qr_texts, "")


@script.scenario
def dropping_and_scanning_the_screen(d):
    open_list(d, steady("A"))
    d.run("xdotool", "windowmove", "--sync", d.window(), 0, 0)
    source = d.start(
        sys.executable, str(Path(__file__).with_name("drag_source.py")), str(samples.qr_picture(d, steady("Dropped")))
    )
    handle = d.window("Source")
    d.run("xdotool", "windowmove", "--sync", handle, 900, 100)
    d.run("xdotool", "mousemove", "--window", handle, 80, 80, "sleep", 0.5, "mousedown", 1)
    for x in range(960, 500, -60):
        d.run("xdotool", "mousemove", x, 500, "sleep", 0.2)
    d.run("xdotool", "mouseup", 1)
    d.find("New Account")
    d.press("Done")
    d.find("Dropped (me), ")
    source.terminate()

    d.start("display", "-geometry", "-0-0", str(samples.qr_picture(d, steady("Shown"))))
    eventually(d.qr_texts, "the picture")
    d.press("Add Account")
    d.prepare_for_hidden_window()
    d.press("Scan the Screen", "menu item")
    d.find("New Account")
    d.press("Done")
    expect(lambda: issuers(d), ["A", "Dropped", "Shown"])


@script.scenario
def camera(d):
    d.vault(*[link(f"S{n}") for n in range(21)])
    parts = d.fob("export", "--format=google").split()
    assert len(parts) == 3
    d.environment["FOB_HOME"] = str(d.folder / "second")
    d.vault()
    app = d.launch("app", "--camera", FOB_CAMERA=samples.video(d, *parts[:2]))
    d.find("Scanned 2 of 3")
    d.press("Import Scanned Parts")
    d.find("Part 3 of 3")
    d.keys("ctrl+q")
    app.wait()

    d.launch("app", "--camera", FOB_CAMERA=samples.video(d, "https://example.com", *parts))
    d.find("21 new")
    d.press("Import")
    expect(lambda: issuers(d), [f"S{n}" for n in range(21)])
    eventually(lambda: not d.children("fob-camera"), "the camera to turn off")
    assert d.fob("add", "--camera", FOB_CAMERA=samples.video(d, link("One"))).startswith("Added One")


@script.scenario
def preferences(d):
    open_list(d, steady("A"))
    d.keys("ctrl+comma")
    d.find("Style: Follow System")
    d.fob("config", "color-scheme", "dark")
    d.find("Style: Dark")
    eventually(
        lambda: float(d.run("convert", f"x:{d.window()}", "-format", "%[fx:mean]", "info:")) < 0.4, "a dark window"
    )
    for tab, expected_text in [
        ("Sync", "Set Up Sync"),
        ("Desktop", "Start at Login"),
        ("Browser", "Browser Extension"),
        ("Security", "Lock When Idle"),
    ]:
        show_tab(d, tab)
        d.find(expected_text)
        check_names(d)
    d.press("Passphrase: Change")
    d.await_focus("Current Passphrase")
    d.type(f"{PASSPHRASE}\n{PASSPHRASE} again\n{PASSPHRASE} again\n")
    d.find("Passphrase changed")
    d.fob("lock")
    d.fob("unlock", passphrase=f"{PASSPHRASE} again")


@script.scenario
def the_pages_lead_somewhere(d):
    systemctl = d.file("bin/systemctl", f'#!/bin/sh\necho "$@" >{d.folder}/asked\nexit 1')
    systemctl.chmod(0o700)
    open_list(d, steady("A"), PATH=f"{systemctl.parent}:/usr/bin")
    d.keys("alt+6")
    d.press("Start the Service")
    d.find("Could Not Start the Service")
    assert (d.folder / "asked").read_text() == "start pcscd.socket\n"
    d.keys("Escape")
    d.gone("Could Not Start the Service")

    eventually(lambda: d.keys("alt+2") or d.seen("No Passkeys"))
    d.find("Set Up Virtual Security Key", "push button")
    d.press("Set Up Browser Extension")
    d.find("Passkeys Through the Extension")
    d.find("Browser Extension", "label")
    d.press("Back")
    d.fob("import", samples.passkey_file(d, "example.com"))
    d.press("More for example.com")
    d.press("The Site Rejects This Passkey", "menu item")
    d.press("Turn Off")
    expect(lambda: [item["backup_eligible"] for item in json.loads(d.fob("passkey", "list", "--json"))], [False])


@script.scenario
def site_icons(d):
    logo = d.folder / "logo.png"
    d.run(
        "convert",
        "-size",
        "64x64",
        "xc:white",
        "-fill",
        "#ff00ff",
        "-draw",
        "circle 32,32 32,8",
        "-fill",
        "white",
        "-draw",
        "circle 32,32 32,24",
        logo,
    )
    d.run("convert", logo, d.folder / "logo.ico")
    files = {
        "pink.com/apple-touch-icon.png": logo.read_bytes(),
        "named.example/favicon.ico": (d.folder / "logo.ico").read_bytes(),
        "huge.com/apple-touch-icon.png": logo.read_bytes() + bytes(600_000),
    }
    variables, requests = samples.https_server(d, files)
    open_list(d, steady("Pink"), steady("named.example"), steady("Huge"), steady("10.0.0.1"), **variables)
    d.keys("ctrl+comma")
    d.press("Download Website Icons", "check box")
    d.find("The app asks each site")
    assert not requests
    d.press("Turn On")
    d.press("Back")

    def icons():
        return {
            account["issuer"]: account["icon"]
            for account in json.loads(d.fob("export", "--format=json"))
            if "icon" in account
        }

    expect(lambda: list(icons()), ["Pink", "named.example"])
    logo.write_bytes(base64.b64decode(icons()["Pink"]))
    assert d.run("convert", logo, "-format", "%[fx:p{1,1}.a] %[fx:p{48,48}.a] %[fx:p{48,48}.g]", "info:") == "0 1 1"
    eventually(
        lambda: "#FF00FF" in d.run("convert", "x:root", "-depth", 8, "-unique-colors", "txt:-"), "the icon to show"
    )
    d.fob("add", steady("pink.com"))
    eventually(lambda: "pink.com" in icons(), "a new account's icon")
    assert requests.count("huge.com/favicon.ico") == 1, requests
    assert not [name for name in requests if "10.0" in name], requests


@script.scenario
def dialogs_for_launchers(d):
    d.vault(steady("A", "home"), steady("AB", "work").replace("AB:", "A:"))
    d.fob("lock")
    command = d.launch("code", "a", "--gui", stdout=subprocess.PIPE)
    d.fill("Passphrase", PASSPHRASE)
    d.press("Continue")
    d.find("2 accounts match")
    d.await_focus()
    d.keys("Down", "Return")
    assert command.communicate(timeout=90)[0].strip() == code(d, "AB")

    d.fob("lock")
    command = d.launch("code", "a", "--gui")
    d.press("Cancel")
    assert command.wait() == 4
    # The canceled command reported that the vault is locked, which is expected.
    d.log.write_text("")


if __name__ == "__main__":
    script.main()
