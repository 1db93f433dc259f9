"""Scenarios for a real desktop. check.sh runs them inside a root: scenarios.py gnome|plasma [NAME...]"""

import json
import os
import re
import sys
import time
import traceback
from pathlib import Path

from session import GNOME, PASSPHRASE, RESULTS, Plasma, eventually

# isort: split
from samples import link, lucky, qr_picture, steady
from setup_steps import show_tab

SCENARIOS = {}
# The secret of RFC 4226, whose first codes are 755224, 287082 and 359152.
VPN = "otpauth://hotp/VPN:me?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"


def scenario(function):
    SCENARIOS[function.__name__] = function


def open_app(d, *arguments, **variables):
    app = d.start("/usr/bin/fob", "app", *arguments, **variables)
    d.await_front("Fob")
    d.cleanup.callback(lambda: assert_no_warnings(app))
    return app


def assert_no_warnings(app):
    assert not re.search("CRITICAL|Unrecognized|AccessDenied", app.output.read_text()), app.output.read_text()


def open_other(d, *picture):
    other = d.start(sys.executable, Path(__file__).with_name("other_app.py"), *picture, GSK_RENDERER="cairo")
    d.await_front("Other")
    return other


def entered(d, other):
    """Presses Enter in the other app, and returns the text that its field held."""
    count = other.output.read_text().count("entered")
    time.sleep(0.7)
    d.keys("Return")
    eventually(lambda: other.output.read_text().count("entered") > count, "the other app")
    return re.findall("entered <(.*)>", other.output.read_text())[-1]


def pasted(d, other):
    d.keys("Control_L", "v")
    return entered(d, other)


def issuers(d):
    return [account["issuer"] for account in json.loads(d.fob("list", "--json"))]


def brightness(picture):
    """The brightness of the middle of a screenshot, from 0 to 255."""
    import gi

    gi.require_version("GdkPixbuf", "2.0")
    from gi.repository import GdkPixbuf

    middle = GdkPixbuf.Pixbuf.new_from_file(str(picture)).new_subpixbuf(540, 350, 200, 150)
    return middle.scale_simple(1, 1, GdkPixbuf.InterpType.TILES).get_pixels()[1]


def set_browser(d):
    """Installs a default browser that only records the URL that it is given."""
    entry = "[Desktop Entry]\nType=Application\nName=Browser\nMimeType=x-scheme-handler/https;x-scheme-handler/http;\n"
    program = d.file("browser", f'#!/bin/sh\necho "$1 $GDK_DEBUG$GDK_DISABLE$GSK_RENDERER" >{d.folder}/opened\n')
    program.chmod(0o700)
    d.file(".local/share/applications/browser.desktop", entry + f"Exec={program} %u\n")
    for scheme in ["http", "https"]:
        d.run("gio", "mime", f"x-scheme-handler/{scheme}", "browser.desktop")


def add_camera(d, name, picture, encoding="video/x-raw,format=YUY2"):
    frames = f"filesrc location={picture} ! pngdec ! imagefreeze is-live=true ! videoconvert ! videoscale"
    size = "video/x-raw,width=640,height=480,framerate=5/1,pixel-aspect-ratio=1/1"
    properties = f"p,media.class=Video/Source,media.role=Camera,node.name={name},node.description={name}"
    sink = f"identity drop-allocation=true ! pipewiresink mode=provide stream-properties={properties}"
    d.start("gst-launch-1.0", *f"{frames} ! {size} ! videoconvert ! {encoding} ! {sink}".split())
    eventually(lambda: name in d.run("/usr/libexec/fob/fob-camera", "list"), f"the camera {name}")


def await_clipboard_release(d):
    """Waits until Fob's clipboard process has exited, after which Fob cannot change the clipboard."""
    eventually(lambda: not d.run("pgrep", "fob-clipboard", status=None), "fob-clipboard to exit")


def assert_not_in_history(d, secret):
    if isinstance(d, Plasma):
        assert secret not in d.clipboard_history()
        files = [file for file in (d.folder / ".local/share/klipper").rglob("*") if file.is_file()]
        assert files and not any(secret.encode() in file.read_bytes() for file in files)


@scenario
def doctor(d):
    d.vault(steady("Site"))
    set_browser(d)
    add_camera(d, "Webcam", qr_picture(d, "nothing"))
    (RESULTS / "doctor.txt").write_text(d.fob("doctor"))
    statuses = {result["check"]: result["status"] for result in json.loads(d.fob("doctor", "--json"))}
    checks = ["clipboard", "file dialogs", "dark style", "screenshots", "links", "camera", "browser", "notifications"]
    for check in [*checks, "shortcut", "search", "screen lock", "key codes", "key passkeys"]:
        assert statuses[check] == "ok", check
    assert statuses["typing"] == ("ok" if remembers_typing(d) else "warning")


@scenario
def every_icon_exists(d):
    """Themes drop icons between releases, and GTK on Plasma uses Breeze with no fallback to Adwaita."""
    names = set(re.findall(rb"([\w.-]+)-symbolic\0", Path("/usr/libexec/fob/fob-app").read_bytes()))
    assert b"user-trash" in names
    for theme in ["Adwaita", *["breeze"] * isinstance(d, Plasma)]:
        files = [file for folder in [theme, "hicolor"] for file in Path("/usr/share/icons", folder).rglob("*.*")]
        # GTK uses the colored icon if the symbolic one is missing, and libadwaita brings its own.
        present = {file.stem.removesuffix("-symbolic").encode() for file in files}
        missing = {name for name in names - present if not name.startswith(b"adw-")}
        assert not missing, f"{theme} lacks {missing}"


@scenario
def file_dialog_and_dark_style(d):
    d.vault(steady("Site"))
    d.set_dark(True)
    d.cleanup.callback(d.set_dark, False)
    app = open_app(d)
    d.find("Site (me)")
    assert Path(f"/proc/{app.pid}/mem").stat().st_uid == 0, "the app must be undumpable"
    assert brightness(d.screenshot("dark")) < 80
    d.set_dark(False)
    eventually(lambda: brightness(d.screenshot("light")) > 180, "the light style")

    export = d.file("export.txt", steady("First") + "\n" + steady("Second") + "\n")
    d.keys("Control_L", "o")
    d.press("Open…")
    d.await_front("Import.*")
    d.screenshot("file-dialog")
    d.choose_file(export)
    d.find("2 new")
    d.press("Import")
    eventually(lambda: issuers(d) == ["Site", "First", "Second"], "the import")


@scenario
def links(d):
    d.vault(steady("Site"))
    set_browser(d)
    sandbox = d.start("fob", "auth0", "sandbox", "--port=0", "--json")
    domain = json.loads(eventually(sandbox.output.read_text, "the sandbox"))["domain"]
    open_app(d)
    d.keys("Alt_L", "9")
    d.fill("Domain", domain)
    d.fill("Client ID", "fob-sandbox")
    d.press("Log In")
    eventually((d.folder / "opened").exists, "the browser")
    eventually(lambda: (d.folder / "opened").read_text().startswith(f"http://{domain}/authorize"), "the login page")
    assert len((d.folder / "opened").read_text().split()) == 1, "the browser must not inherit Fob's settings for GTK"

    handler = d.start("gio", "open", steady("Linked"))
    eventually(lambda: "Add" in d.names("push button"), "the question")
    d.screenshot("link")
    d.press("Add")
    eventually(lambda: "Added Linked" in handler.output.read_text(), "the account from the link")
    # The handler then starts the app, which passes the launch on to the running instance.
    eventually(lambda: len(d.run("pgrep", "^fob(-app|-transfer)?$").split()) == 1, "only the app")


@scenario
def copying_by_command(d):
    d.vault(VPN)
    d.fob("config", "clipboard-timeout", "8")
    other = open_other(d)
    d.run("sh", "-c", "wl-copy earlier >/dev/null 2>&1")
    d.await_front("Other")
    focus_changes = other.output.read_text().count("focus")
    assert "clears in 8 s" in d.wait_for_exit(d.start("fob", "code", "vpn", "--copy"))
    assert pasted(d, other) == "755224"
    eventually(lambda: pasted(d, other) != "755224", "the clipboard to clear")
    # A clipboard manager restores a copy when its owner exits, and can restore only what is in its history.
    await_clipboard_release(d)
    assert_not_in_history(d, "755224")
    assert pasted(d, other) in ["", "earlier"], "the code must not come back"
    assert other.output.read_text().count("focus") == focus_changes

    if isinstance(d, GNOME):
        d.fob("code", "vpn", "--copy")
        d.show_overview(True)
        await_clipboard_release(d)
        d.show_overview(False)
        d.await_front("Other")
        assert pasted(d, other) == ""

    d.fob("config", "clipboard-timeout", "1h")
    d.fob("code", "vpn", "--copy")
    d.type("mine")
    d.keys("Control_L", "a")
    d.keys("Control_L", "x")
    assert pasted(d, other) == "mine"
    d.fob("lock")
    await_clipboard_release(d)
    assert pasted(d, other) == "mine"


@scenario
def copying_in_the_app(d):
    d.vault(VPN)
    d.fob("config", "clipboard-timeout", "10")
    other, app = open_other(d), open_app(d)
    for code in ["755224", "287082"]:
        d.bring_forward("Fob")
        d.find("VPN (me)")
        d.type("vp")
        d.keys("Return")
        d.find("Copied VPN (me). Clipboard clears in")
        d.screenshot("copied")
        d.bring_forward("Other")
        assert pasted(d, other) == code
        if code == "287082":
            d.fob("lock")
        eventually(lambda code=code: pasted(d, other) != code, "the clipboard to clear")
        assert_not_in_history(d, code)
        d.fob("config", "clipboard-timeout", "1h", status=None)
    app.terminate()
    app.wait()
    await_clipboard_release(d)
    assert pasted(d, other) not in ["755224", "287082"]


def create_vault(d):
    d.press("Create a Vault")
    d.fill("Passphrase", PASSPHRASE)
    d.fill("Confirm Passphrase", PASSPHRASE)
    d.press("Create")
    d.find("Print…", "push button")


@scenario
def without_xwayland_or_the_proxy(d):
    """Plasma's clipboard needs no Xwayland, so only GNOME is left without a safe one."""
    is_safe = isinstance(d, Plasma)
    open_app(d, DISPLAY="", PATH="/nonexistent")
    create_vault(d)
    d.find("Copy", "push button")
    d.screenshot("recovery-code-without-xwayland")
    buttons = [name for name in d.names("push button") if name.startswith(("Copy", "Save", "Print"))]
    assert buttons == (["Copy", "Save…", "Print…"] if is_safe else ["Save…", "Print…", "Copy Anyway"])
    d.press("Save…")
    d.await_front("Save the Recovery Code.*")
    d.screenshot("gtks-own-dialog")
    d.keys("Escape")
    d.fob("add", VPN)
    assert ("cannot promise" in d.wait_for_exit(d.start("fob", "code", "vpn", "--copy", DISPLAY=""))) != is_safe


@scenario
def the_recovery_code(d):
    other = open_other(d)
    open_app(d)
    create_vault(d)
    code = eventually(
        lambda: next((name for name in d.names() if re.fullmatch("([0-9A-Z]{4,5}[- ]){5,}.*", name)), None)
    )
    d.screenshot("recovery-code")
    d.press("Copy")
    d.find("Copied the recovery code. Clipboard clears in 30 s")
    d.bring_forward("Other")
    assert pasted(d, other) == code
    assert_not_in_history(d, code)

    d.bring_forward("Fob")
    d.press("Save…")
    d.await_front("Save the Recovery Code.*")
    time.sleep(2)
    d.screenshot("save-dialog")
    d.keys("Return")
    saved = eventually(lambda: list(d.folder.rglob("fob-recovery-code.txt")), "the saved code")[0]
    assert code in saved.read_text().splitlines()

    d.await_front("Fob")
    d.press("Print…")
    d.await_front("Print.*")
    d.fob("lock")
    d.find("Fob Is Locked")
    d.print_to_file()
    d.await_front("Fob")

    d.fill("Passphrase", PASSPHRASE)
    d.press("Unlock")
    d.press("Print…")
    d.await_front("Print.*")
    d.screenshot("print-dialog")
    # The second dialog shows that the first print job has finished.
    for page in d.folder.rglob("*.pdf"):
        assert code not in d.run("pdftotext", page, "-", status=None), "a lock must stop the printing"
        page.unlink()
    d.print_to_file()
    printed = eventually(lambda: list(d.folder.rglob("*.pdf")), "the printed page")[0]
    eventually(lambda: code in d.run("pdftotext", printed, "-", status=None), "the code on the page")
    assert not list(Path("/tmp").rglob("gtkprint*"))
    eventually(
        lambda: not list(Path(os.environ["XDG_RUNTIME_DIR"]).glob("gtkprint*")), "GTK's copy of the page to be deleted"
    )


def remembers_typing(d):
    """Whether the portal can remember the permission to type. GNOME 43's cannot."""
    return not d.version.startswith("GNOME Shell 43")


@scenario
def typing(d):
    d.vault(VPN, link("Steam", more="&encoder=steam"))
    other = open_other(d)
    refused = d.start("fob", "code", "vpn", "--type")
    d.answer_typing(False)
    assert "not allowed, so no code was used" in d.wait_for_exit(refused, status=1)

    for query, asks in [("vpn", True), ("steam", not remembers_typing(d))]:
        d.await_front("Other")
        command = d.start("fob", "code", query, "--type")
        if asks:
            d.answer_typing(True)
        code = re.search("(?m)^[0-9A-Z]{5,6}$", d.wait_for_exit(command))[0]
        assert entered(d, other) == code
        assert (code == "755224") == (query == "vpn")


@scenario
def the_picker(d):
    d.vault(steady("Amazon", "me@example-prod"), steady("Proton"), VPN)
    d.fob("lock")
    other = open_other(d)
    picker = d.start("fob", "pick")
    d.await_front("Pick a Code")
    d.screenshot("picker-locked")
    for text in [PASSPHRASE, "pro"]:
        d.type(text)
        d.keys("Return")
    d.wait_for_exit(picker)
    assert_no_warnings(picker)
    d.await_front("Other")
    assert pasted(d, other) == d.fob("code", "proton")

    picker = d.start("fob", "pick")
    d.await_front("Pick a Code")
    d.screenshot("picker")
    d.bring_forward("Other")
    d.wait_for_exit(d.start("fob", "pick"))
    d.await_front("Pick a Code")
    d.type("vpn")
    d.prepare_for_hidden_window()
    d.keys("Control_L", "Return")
    d.answer_typing(True)
    d.wait_for_exit(picker)
    assert entered(d, other) == "755224"

    picker = d.start("fob", "pick", "--type", "vpn")
    d.await_front("Pick a Code")
    d.prepare_for_hidden_window()
    d.keys("Return")
    if not remembers_typing(d):
        d.answer_typing(True)
    d.wait_for_exit(picker)
    assert entered(d, other) == "287082"


@scenario
def the_shortcut(d):
    def status():
        return json.loads(d.fob("shortcut", "--json"))

    def pick_with_the_shortcut():
        d.bring_forward("Other")
        d.keys("Control_L", "Alt_L", "o")
        d.await_front("Pick a Code")
        if d.seen("Fob is locked"):
            d.type(PASSPHRASE)
            d.keys("Return")
        d.keys("Return")
        d.await_front("Other")
        return pasted(d, other)

    d.vault(VPN)
    d.cleanup.callback(d.fob, "shortcut", "off")
    other, app = open_other(d), open_app(d)
    d.find("VPN (me)")
    d.keys("Control_L", "comma")
    show_tab(d, "Desktop")
    if d.version.startswith("GNOME Shell 43"):
        d.find("In Settings › Keyboard › View and Customize Shortcuts")
        d.screenshot("shortcut-by-hand")
        return
    eventually(lambda: d.seen("Copy or type a code from any app"), "the shortcut's row")
    d.press("Keyboard Shortcut", "check box")
    d.answer_shortcut()
    d.find("Press Ctrl+Alt+O in any app")
    d.screenshot("shortcut-on")
    app.terminate()
    app.wait()
    assert pick_with_the_shortcut() == "755224"

    # The listener ends at logout, and the next login starts it with the vault locked. The desktop asks nothing then.
    d.run("/usr/libexec/fob/fob-portal", "stop-shortcut")
    d.fob("lock")
    assert not status()["on"]
    d.start("gio", "launch", d.folder / ".config/autostart/app.fob.Fob.Shortcut.desktop")
    eventually(lambda: status() == {"on": True, "keys": "Ctrl+Alt+O"}, status)
    assert pick_with_the_shortcut() == "287082"
    assert "Ctrl+Alt+O opens the picker" in d.fob("doctor")


@scenario
def searching(d):
    d.vault(steady("Amazon", "me@example-prod"), steady("Proton"))
    d.fob("config", "desktop-search", "on")
    assert "finds accounts while the vault is unlocked" in d.fob("doctor")
    other = open_other(d)
    d.search("proton")
    eventually(lambda: d.has_search_result("Proton (me)"), "the result")
    d.screenshot("search")
    d.keys("Return")
    eventually(lambda: d.has_notification("Copied"), "the notification")
    d.screenshot("search-copied")
    d.bring_forward("Other")
    code = d.fob("code", "proton")
    assert pasted(d, other) == code
    assert_not_in_history(d, code)

    d.fob("lock")
    d.search("proton")
    d.screenshot("search-locked")
    assert not d.has_search_result("Proton (me)")
    d.keys("Escape")


@scenario
def cameras(d):
    d.vault(steady("Site"))
    blank = qr_picture(d, "https://example.com", "blank.png")
    add_camera(d, "Infrared", blank, "video/x-raw,format=GRAY8")
    add_camera(d, "Laptop", blank)
    # A virtual camera of PipeWire 1.4 sends its JPEG frames as zeros, to any reader.
    sends_jpeg = "libpipewire 1.4." not in d.run("pipewire", "--version")
    add_camera(d, "Webcam", qr_picture(d, steady("Seen")), "jpegenc" if sends_jpeg else "video/x-raw,format=YUY2")
    open_app(d, "--camera")
    d.find("Camera: Laptop")
    eventually(lambda: not d.seen("Hold the QR code"), "the first camera's picture to be read")
    d.screenshot("camera-chooser")
    for keys in ["Tab", "Return", "End", "Return"]:
        d.keys(keys)
        time.sleep(1)
    d.press("Done")
    eventually(lambda: "Seen" in issuers(d), "the account from the second camera")
    assert json.loads((d.folder / ".local/share/fob/device.json").read_text())["camera"] == "Webcam"


@scenario
def scanning_the_screen(d):
    d.vault(steady("Site"))
    other = open_other(d, qr_picture(d, steady("First")))
    if isinstance(d, Plasma):
        # Without a GPU, KWin takes no screenshots at all. So this tests only Fob's error message.
        assert "Fob a screenshot" in d.wait_for_exit(d.start("fob", "add", "--screen"), status=1)
        return
    refused = d.start("fob", "add", "--screen")
    d.answer_screenshot(False)
    assert "scan the screen again" in d.wait_for_exit(refused, status=1)
    assert "were denied" in d.fob("doctor")
    assert "Have it ask again? Add --yes" in d.wait_for_exit(d.start("fob", "add", "--screen"), status=1)
    allowed = d.start("fob", "add", "--screen", "--yes")
    d.answer_screenshot(True)
    assert "Added First" in d.wait_for_exit(allowed)
    other.terminate()
    d.wait_for_exit(other, status=-15)

    open_other(d, qr_picture(d, steady("Behind")))
    open_app(d)
    d.find("First (me)")
    d.maximize()
    d.screenshot("covering-the-code")
    assert "Behind" not in d.wait_for_exit(d.start("fob", "add", "--screen"), status=1)
    fob = d.fob_application()
    d.prepare_for_hidden_window()
    d.keys("Control_L", "Shift_L", "s")
    # A screen reader may ask for a window just after it was hidden, and that must not crash the app.
    for _ in range(30):
        d.ask_for_first_window(fob)
        time.sleep(0.05)
    d.find("New Account")
    d.await_front("Fob")
    d.screenshot("scanned")
    d.press("Done")
    eventually(lambda: "Behind" in issuers(d), "the account behind the window")
    assert not list(d.folder.rglob("Screenshot*.png"))


@scenario
def notifications(d):
    d.vault(VPN)
    other = open_other(d)
    d.fob("notify", "test")
    # The notification must still be there after a few seconds.
    time.sleep(3)
    assert d.has_notification("only a test")
    eventually(lambda: not d.has_notification("only a test"), "the test notification to expire")
    if isinstance(d, GNOME):
        banners = ["gsettings", "set", "org.gnome.desktop.notifications", "show-banners"]
        d.run(*banners, "false")
        eventually(lambda: not d.shell("Main.messageTray.visible"), "the first banner to close")
        d.fob("notify", "test")
        eventually(lambda: d.has_notification("only a test"), "the test notification")

        def has_expired_without_a_banner():
            assert not d.shell("Main.messageTray.visible"), "Do Not Disturb must suppress the banner"
            return not d.has_notification("only a test")

        eventually(has_expired_without_a_banner, "the test notification to expire")
        d.run(*banners, "true")

    account, code = lucky(
        "Lucky", lambda code: len(set(code[:5])) == 1 and len(set(code)) == 2, period=int(time.time()) - 1
    )
    d.fob("notify", "on")
    d.fob("add", "-", stdin=account)
    eventually(lambda: d.has_shell_button("Copy and collect"), "the notification")
    # GNOME hides a banner only while the user is active.
    for _ in range(12):
        d.keys("Shift_L")
        time.sleep(1)
    d.screenshot("notification")
    assert d.has_shell_button("Copy and collect")
    d.press_shell_button("Copy and collect")
    eventually(lambda: code in d.fob("collection", "--json"), "the click to be collected")
    d.bring_forward("Other")
    assert pasted(d, other) == code
    assert_not_in_history(d, code)


@scenario
def the_browser(d):
    d.file("site/index.html", "<h1>A page</h1>")
    server = d.start(sys.executable, "-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", "site", 8000)
    eventually(lambda: "Serving" in server.output.read_text(), "the server")
    browser = d.start("fob", "browse", "localhost:8000")
    eventually(lambda: "GET / " in server.output.read_text(), lambda: f"the page: {browser.output.read_text()}")
    d.await_front("Fob Browser")
    d.screenshot("browser")
    assert_no_warnings(browser)
    without_user_namespaces = ["bwrap", "--dev-bind", "/", "/", "--unshare-user", "--disable-userns"]
    assert "needs user namespaces" in d.wait_for_exit(d.start(*without_user_namespaces, "fob", "browse"), status=1)


def main():
    d = {"gnome": GNOME, "plasma": Plasma}[sys.argv[1]]()
    print(d.version, flush=True)
    names, failed = sys.argv[2:] or list(SCENARIOS), 0
    for name in names:
        start = time.monotonic()
        try:
            with d.cleanup:
                try:
                    SCENARIOS[name](d)
                except Exception:
                    d.screenshot(f"failed-{name}")
                    raise
            print(f"ok      {name} ({time.monotonic() - start:.0f} s)", flush=True)
        except Exception:
            failed += 1
            print(f"FAILED  {name}\n{traceback.format_exc()}", flush=True)
        d.reset()
    print(f"{len(names) - failed} passed, {failed} failed")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
