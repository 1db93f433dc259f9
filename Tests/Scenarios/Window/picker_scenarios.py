"""The picker, its shortcut and the desktop's search. With no arguments it lists the scenarios; FOB NAME runs one."""

import json
import sys
from pathlib import Path

from rig import PASSPHRASE, Script, eventually
from samples import steady
from scenarios import check_names, code, expect
from setup_steps import show_tab

script = Script()
TITLE = "Pick a Code"
# The secret of RFC 4226, whose first code is 755224.
VPN = "otpauth://hotp/VPN:me?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
SEARCH = ["-d", "app.fob.Fob.Search", "-o", "/app/fob/Fob/Search"]


def await_front(d, title):
    expect(lambda: d.run("xdotool", "getactivewindow", "getwindowname", status=None), title)


def open_picker(d, *arguments):
    picker = d.launch("pick", *arguments)
    await_front(d, TITLE)
    return picker


def start_and_wait_for_name(d, name, *command):
    with d.log.open("a") as log:
        process = d.start(*command, stderr=log)
    d.run("gdbus", "wait", "--session", name)
    return process


@script.scenario
def unlocking_and_copying_without_a_pause(d):
    d.vault(steady("Amazon", "me@example-prod"), steady("Proton"))
    d.fob("lock")
    picker = open_picker(d)
    d.find("Fob is locked")
    check_names(d)
    d.type(f"{PASSPHRASE}\npro\n")
    assert picker.wait(90) == 0
    assert d.clipboard() == code(d, "Proton")

    picker = d.launch("code", "--gui", "--copy")
    await_front(d, TITLE)
    d.find("Search accounts: Proton (me)")
    assert d.launch("pick", "amazon").wait(90) == 0
    d.find("Search accounts: Amazon")
    assert len(d.windows(TITLE)) == 1
    check_names(d)
    d.keys("Escape")
    assert picker.wait(90) == 1
    assert d.clipboard() == code(d, "Proton")


@script.scenario
def typing_into_the_window_that_had_the_focus(d):
    d.vault(steady("Site"), VPN)
    output = d.folder / "entered"
    with output.open("w") as file:
        d.start(sys.executable, Path(__file__).parents[1] / "Desktops/other_app.py", stdout=file, GSK_RENDERER="cairo")
    for arguments, keys, typed in [
        (["--type"], ["Down", "Return"], "755224"),
        (["site"], ["ctrl+Return"], code(d, "Site")),
    ]:
        await_front(d, "Other")
        picker = open_picker(d, *arguments)
        d.find("Site (me)")
        d.keys(*keys)
        assert picker.wait(90) == 0
        d.keys("Return")
        eventually(lambda typed=typed: f"entered <{typed}>" in output.read_text(), output.read_text)
    assert d.clipboard() == ""


@script.scenario
def searching_from_the_desktop(d):
    def gnome(method, *arguments):
        return d.run(
            "gdbus", "call", "--session", *SEARCH, "-m", f"org.gnome.Shell.SearchProvider2.{method}", *arguments
        )

    def krunner(method, *arguments):
        return d.run("gdbus", "call", "--session", *SEARCH, "-m", f"org.kde.krunner1.{method}", *arguments)

    def expect_nothing():
        assert gnome("GetInitialResultSet", "['pro']") == "(@as [],)"
        assert "Proton" not in gnome("GetResultMetas", f"['{proton}']") + krunner("Match", "pro")
        gnome("ActivateResult", f"'{proton}'", "['pro']", "uint32 0")
        assert d.clipboard() == ""

    d.vault(steady("Amazon", "me@example-prod"), steady("Proton"), VPN)
    amazon, proton, vpn = (account["id"] for account in json.loads(d.fob("list", "--json")))
    start_and_wait_for_name(d, "app.fob.Fob.Search", Path(d.program).with_name("fob-search"))
    start_and_wait_for_name(d, "org.freedesktop.Notifications", "dunst")
    expect_nothing()
    d.fob("config", "desktop-search", "on")
    d.fob("lock")
    expect_nothing()

    d.fob("unlock")
    assert gnome("GetInitialResultSet", "['pro']") == f"(['{proton}', '{amazon}'],)"
    assert gnome("GetSubsearchResultSet", f"['{amazon}']", "['protn']") == f"(['{proton}'],)"
    for answer in [gnome("GetResultMetas", f"['{proton}']"), krunner("Match", "proton")]:
        assert "Proton (me)" in answer
        assert code(d, "Proton") not in answer.replace(" ", "")
    d.run("dunstctl", "close-all")
    gnome("ActivateResult", f"'{proton}'", "['pro']", "uint32 0")
    assert d.clipboard() == code(d, "Proton")
    expect(lambda: d.run("dunstctl", "count", "displayed"), "1")
    krunner("Run", f"'{vpn}'", "''")
    assert d.clipboard() == "755224"

    # If searching postponed the lock, this would search for ever.
    d.fob("config", "idle-timeout", "2")
    d.fob("unlock")
    eventually(lambda: "Proton" not in krunner("Match", "proton"), "the vault to lock")


@script.scenario
def the_shortcut(d):
    def status():
        return json.loads(d.fob("shortcut", "--json"))

    def press():
        d.run("gdbus", "call", "--session", "-d", portal[0], "-o", "/test", "-m", "org.example.Test.Press")
        await_front(d, TITLE)
        d.find("Site (me)")
        d.keys("Escape")
        eventually(lambda: not d.has_window(TITLE), "the picker to close")

    d.vault(steady("Site"))
    assert f"bindsym Control+Mod1+o exec env FOB_HOME={d.home} " in d.fob("shortcut", XDG_CURRENT_DESKTOP="sway")
    assert "Custom Shortcuts" in d.fob("shortcut", XDG_CURRENT_DESKTOP="ubuntu:GNOME")
    d.fob("shortcut", "on", status=1)

    portal = ["org.freedesktop.portal.Desktop", sys.executable, Path(__file__).with_name("shortcuts_portal.py")]
    declining = start_and_wait_for_name(d, *portal, "decline")
    d.fob("shortcut", "on", status=1)
    autostart = d.folder / ".config/autostart/app.fob.Fob.Shortcut.desktop"
    assert not autostart.exists()
    declining.terminate()
    declining.wait()

    first = start_and_wait_for_name(d, *portal)
    d.launch("app")
    d.find("Site (me)")
    d.keys("ctrl+comma")
    show_tab(d, "Desktop")
    d.press("Keyboard Shortcut", "check box")
    d.find("Press Ctrl+Alt+O in any app")
    assert status() == {"on": True, "keys": "Ctrl+Alt+O"}
    first.terminate()
    first.wait()
    expect(status, {"on": False, "keys": None})
    start_and_wait_for_name(d, *portal)
    expect(status, {"on": True, "keys": "Ctrl+Alt+O"})
    press()

    d.fob("shortcut", "off")
    expect(status, {"on": False, "keys": None})
    assert not autostart.exists()
    d.fob("shortcut", "on")
    # This is what logging out and in again does.
    d.run(Path(d.program).with_name("fob-portal"), "stop-shortcut")
    assert "not listening" in d.fob("shortcut")
    d.start("gio", "launch", autostart)
    expect(status, {"on": True, "keys": "Ctrl+Alt+O"})
    press()


if __name__ == "__main__":
    script.main()
