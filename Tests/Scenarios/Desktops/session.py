"""A real GNOME or Plasma session with its portal, driven as an ordinary user. check.sh runs it inside a root."""

import contextlib
import json
import os
import pwd
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "Window"))

from accessibility import Accessibility, eventually  # noqa: E402

RESULTS = Path("/opt/results")
PASSPHRASE = "velvet horse battery quilt"
SYSTEM_BUS = """<busconfig><type>system</type><listen>unix:path=/run/dbus/system_bus_socket</listen>
<policy context="default"><allow user="*"/><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
</policy></busconfig>"""


def become_user():
    """Starts the system services that exist before login, and then drops root permanently."""
    user = pwd.getpwnam("user")
    runtime = Path(f"/run/user/{user.pw_uid}")
    # WirePlumber 0.4 exits if logind has no folder of users.
    for folder in [runtime, Path("/run/dbus"), Path("/run/systemd/users"), Path("/tmp/.X11-unix")]:
        folder.mkdir(parents=True)
    Path("/tmp/.X11-unix").chmod(0o1777)
    for folder in [runtime, Path(user.pw_dir)]:
        shutil.chown(folder, user.pw_uid, user.pw_gid)
        folder.chmod(0o700)
    Path("/run/system.conf").write_text(SYSTEM_BUS)
    subprocess.run(["dbus-daemon", "--config-file=/run/system.conf", "--fork"], check=True)
    # GNOME's portal requires logind, so it gets a mock. guest.sh tests the real one.
    subprocess.Popen([sys.executable, "-m", "dbusmock", "--template", "logind"], stdout=subprocess.DEVNULL)
    subprocess.run(["gdbus", "wait", "--system", "org.freedesktop.login1"], check=True)
    os.setgroups([])
    os.setgid(user.pw_gid)
    os.setuid(user.pw_uid)
    os.chdir(user.pw_dir)
    os.environ.update(
        HOME=user.pw_dir,
        USER="user",
        LANG="C.UTF-8",
        XDG_RUNTIME_DIR=str(runtime),
        XDG_SESSION_TYPE="wayland",
        DBUS_SESSION_BUS_ADDRESS=f"unix:path={runtime}/bus",
        LIBGL_ALWAYS_SOFTWARE="1",
        LP_NUM_THREADS="1",
    )


class Session(Accessibility):
    def __init__(self, name):
        become_user()
        os.environ["XDG_CURRENT_DESKTOP"] = name
        self.folder = Path.home()
        self.cleanup = contextlib.ExitStack()
        self.log = (RESULTS / "session.log").open("a")
        self.serve("dbus-daemon", "--session", "--nofork", f"--address={os.environ['DBUS_SESSION_BUS_ADDRESS']}")
        eventually(Path(os.environ["XDG_RUNTIME_DIR"], "bus").exists, "the session bus")
        self.export(WAYLAND_DISPLAY="wayland-0", QT_LINUX_ACCESSIBILITY_ALWAYS_ON="1")
        self.serve("pipewire")
        eventually(Path(os.environ["XDG_RUNTIME_DIR"], "pipewire-0").exists, "PipeWire")
        self.serve("wireplumber")

    def export(self, **variables):
        os.environ.update(variables)
        self.run("dbus-update-activation-environment", *variables)

    def serve(self, *command):
        return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=self.log, stderr=self.log)

    def start(self, *command, **variables):
        """Starts a process that runs until the scenario ends. Its `output` is a file of all that it has printed."""
        output = Path(f"/tmp/output-{time.monotonic_ns()}")
        with output.open("w") as file:
            process = subprocess.Popen(
                [str(word) for word in command],
                env=os.environ | variables,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
            )
        process.output = output
        self.cleanup.callback(lambda: print(command, output.read_text(), file=self.log, flush=True))
        self.cleanup.callback(process.wait)
        self.cleanup.callback(process.terminate)
        return process

    def wait_for_exit(self, process, status=0):
        """Checks the exit status of a process, and returns its output."""
        eventually(lambda: process.poll() is not None, lambda: f"{process.args} to exit: {process.output.read_text()}")
        assert process.returncode == status, (process.returncode, process.output.read_text())
        return process.output.read_text()

    def run(self, *command, stdin="", status=0):
        done = subprocess.run([str(word) for word in command], input=stdin, capture_output=True, text=True, timeout=180)
        assert status in (None, done.returncode), f"{command} gave {done.returncode}: {done.stderr}"
        return done.stdout.strip()

    def call(self, service, path, method, *arguments):
        return self.run("gdbus", "call", "--session", "-d", service, "-o", path, "-m", method, *arguments, status=None)

    def file(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def fob(self, *arguments, **options):
        return self.run("fob", *arguments, **options)

    def vault(self, *links):
        for arguments in [["init"], ["add", "-"], ["unlock"]]:
            self.run(
                "env",
                f"FOB_PASSPHRASE_FILE={self.file('passphrase', PASSPHRASE)}",
                "fob",
                *arguments,
                stdin="\n".join(links),
            )

    def reset(self):
        self.fob("notify", "off", status=None)
        self.fob("lock", status=None)
        shutil.rmtree(self.folder / ".local/share/fob", ignore_errors=True)
        self.keys("Escape")

    def screenshot(self, name):
        time.sleep(1)
        self.capture(RESULTS / f"{name}.png")
        return RESULTS / f"{name}.png"

    def await_front(self, title):
        eventually(lambda: re.fullmatch(title, self.front()), lambda: f"{title!r} in front, not {self.front()!r}")
        time.sleep(0.5)


class GNOME(Session):
    """A headless GNOME Shell, driven through its own JavaScript."""

    INPUT = """
        const {Clutter, GLib} = imports.gi, now = GLib.get_monotonic_time;
        const seat = (global.stage.context?.get_backend() ?? Clutter.get_default_backend()).get_default_seat();
        const keyboard = seat.create_virtual_device(Clutter.InputDeviceType.KEYBOARD_DEVICE);
        const pointer = seat.create_virtual_device(Clutter.InputDeviceType.POINTER_DEVICE);
        const press = keys => {
            keys.forEach(key => keyboard.notify_keyval(now(), key, 1));
            keys.reverse().forEach(key => keyboard.notify_keyval(now(), key, 0));
        };
        globalThis.keys = names => press(names.map(name => Clutter[`KEY_${name}`]));
        globalThis.type = text => [...text].forEach(character => press([character.charCodeAt(0)]));
        globalThis.click = (x, y) => {
            pointer.notify_absolute_motion(now(), x, y);
            GLib.timeout_add(0, 300, () => [1, 0].forEach(state => pointer.notify_button(now(), 1, state)));
        };
        const within = actor => [actor, ...actor.get_children().flatMap(within)];
        globalThis.button = label => within(global.stage).find(actor => actor.label === label && actor.mapped);
        globalThis.shows = text => within(global.stage).some(actor => actor.text === text && actor.mapped);
        pointer.notify_absolute_motion(now(), 1270, 790);
        [GLib.getenv("DISPLAY"), GLib.getenv("XAUTHORITY")]"""

    def __init__(self):
        super().__init__("GNOME")
        self.run("gsettings", "set", "org.gnome.shell", "welcome-dialog-last-shown-version", "999")
        self.run("gsettings", "set", "org.gnome.desktop.session", "idle-delay", "0")
        shell = ["gnome-shell", "--headless", "--wayland", "--virtual-monitor", "1280x800", "--unsafe-mode"]
        self.serve("env", "-u", "WAYLAND_DISPLAY", *shell)
        self.run("gdbus", "wait", "--session", "--timeout=120", "org.gnome.Shell")
        eventually(lambda: self.shell("Main.layoutManager._startingUp", may_fail=True) is False, "the Shell to start")
        display, authority = self.shell(self.INPUT)
        self.export(DISPLAY=display, XAUTHORITY=authority)
        self.keys("Shift_L")
        self.show_overview(False)
        self.version = self.run("gnome-shell", "--version")

    def shell(self, script, may_fail=False):
        from gi.repository import Gio, GLib

        try:
            reply = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
                "org.gnome.Shell",
                "/org/gnome/Shell",
                "org.gnome.Shell",
                "Eval",
                GLib.Variant("(s)", (script,)),
                None,
                0,
                -1,
            )
        except GLib.Error as error:
            reply = False, error.message
        assert reply[0] or may_fail, reply[1]
        return json.loads(reply[1] or "null") if reply[0] else None

    def show_overview(self, is_shown):
        self.shell(f"Main.overview.{'show' if is_shown else 'hide'}()")
        eventually(lambda: self.shell("Main.overview.visible") == is_shown, "the overview")

    def keys(self, *names):
        self.shell(f"keys({json.dumps(names)})")

    def type(self, text):
        self.shell(f"type({json.dumps(text)})")

    def front(self):
        return self.shell("global.display.focus_window?.title ?? ''")

    def bring_forward(self, title):
        self.shell(f"Main.activateWindow(global.display.list_all_windows().find(window => window.title == '{title}'))")
        self.await_front(title)

    def capture(self, path):
        self.call(
            "org.gnome.Shell",
            "/org/gnome/Shell/Screenshot",
            "org.gnome.Shell.Screenshot.Screenshot",
            "false",
            "false",
            path,
        )

    def set_dark(self, is_dark):
        self.run(
            "gsettings", "set", "org.gnome.desktop.interface", "color-scheme", "prefer-dark" if is_dark else "default"
        )

    def has_shell_button(self, label):
        return self.shell(f"button({json.dumps(label)}) !== undefined")

    def press_shell_button(self, label):
        eventually(lambda: self.has_shell_button(label), f"the Shell's button {label}")
        time.sleep(1.5)
        self.shell(
            f"{{ const {{x, y}} = button({json.dumps(label)}).get_transformed_extents().get_center(); click(x, y) }}"
        )

    def has_notification(self, text):
        bodies = (
            "Main.messageTray.getSources().flatMap(source => source.notifications.map(n => n.body ?? n.bannerBodyText))"
        )
        return any(text in body for body in self.shell(bodies))

    def maximize(self):
        self.shell("global.display.focus_window.maximize(3)")

    def print_to_file(self):
        box = self.find("Print to File").queryComponent().getExtents(1)
        x, y = self.shell("{ const {x, y} = global.display.focus_window.get_frame_rect(); [x, y] }")
        self.shell(f"click({x + box.x + 20}, {y + box.y + 8})")
        time.sleep(2)
        self.press_in_dialog("Print")

    def press_in_dialog(self, label):
        """GTK 4.8 puts a button's mnemonic before its name."""
        self.press(f"_{label}" if self.seen(f"_{label}", "push button") else label)

    def answer_screenshot(self, is_allowed):
        self.press_shell_button("Allow" if is_allowed else "Deny")

    def answer_typing(self, is_allowed):
        self.await_front("Remote [Dd]esktop")
        self.screenshot("typing-permission")
        if not is_allowed:
            return self.press_in_dialog("Cancel")
        self.act("", "check box", lambda node: "Remember" not in node.name and node.queryAction().doAction(0))
        self.press_in_dialog("Share")

    def answer_shortcut(self):
        self.await_front("Add Keyboard Shortcuts")
        self.screenshot("shortcut-permission")
        self.press("Add")

    def search(self, text):
        self.show_overview(True)
        self.type(text)
        eventually(lambda: self.shell(f"shows({json.dumps(text)})"), "the search")

    def has_search_result(self, title):
        return self.shell(f"shows({json.dumps(title)})")

    def choose_file(self, path):
        self.keys("Control_L", "l")
        time.sleep(1)
        self.type(str(path))
        time.sleep(1)
        self.keys("Return")
        time.sleep(2)
        # In Nautilus, Enter only selects the file.
        if self.front() != "Fob":
            self.press("Open")


class Plasma(Session):
    """KWin runs in a window on Xvfb, so that xdotool can send it key presses."""

    def __init__(self):
        super().__init__("KDE")
        self.export(
            KDE_SESSION_VERSION="6", KDE_FULL_SESSION="true", XDG_MENU_PREFIX="plasma-", QT_QUICK_BACKEND="software"
        )
        self.serve("Xvfb", ":1", "-screen", "0", "1280x800x24", "-nolisten", "tcp")
        eventually(Path("/tmp/.X11-unix/X1").exists, "Xvfb")
        self.run("kbuildsycoca6", status=None)
        kwin = ["kwin_wayland", "--x11-display", ":1", "--width", "1280", "--height", "800", "--socket", "wayland-0"]
        self.serve("env", "-u", "WAYLAND_DISPLAY", *kwin, "--no-lockscreen")
        eventually(Path(os.environ["XDG_RUNTIME_DIR"], "wayland-0").exists, "KWin")
        self.serve("plasmashell")
        for name in ["org.kde.klipper", "org.freedesktop.Notifications"]:
            self.run("gdbus", "wait", "--session", "--timeout=120", name)
        self.xdotool("mousemove", 640, 5)
        self.version = self.run("plasmashell", "--version")

    def xdotool(self, *arguments):
        self.run("env", "DISPLAY=:1", "xdotool", *arguments)

    def keys(self, *names):
        self.xdotool("key", "+".join(names))

    def type(self, text):
        self.xdotool("type", "--delay", 40, "--", text)

    def front(self):
        import pyatspi
        from gi.repository import GLib

        # An app may exit during the walk.
        with contextlib.suppress(GLib.Error):
            windows = [window for app in self.applications() for window in app if window is not None]
            return next((window.name for window in windows if window.getState().contains(pyatspi.STATE_ACTIVE)), "")
        return ""

    def bring_forward(self, title):
        script = f"workspace.activeWindow = workspace.windowList().find(window => window.caption == '{title}')"
        name = f"activate{time.monotonic_ns()}"
        self.call("org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting.loadScript", self.file(f"{name}.js", script))
        self.call("org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting.start")
        self.await_front(title)

    def capture(self, path):
        pipeline = f"ximagesrc display-name=:1 num-buffers=1 ! videoconvert ! pngenc ! filesink location={path}"
        self.run("gst-launch-1.0", *pipeline.split())

    def set_dark(self, is_dark):
        self.run("plasma-apply-colorscheme", "BreezeDark" if is_dark else "BreezeLight")

    def clipboard_history(self):
        return self.call("org.kde.klipper", "/klipper", "org.kde.klipper.klipper.getClipboardHistoryMenu")

    def has_shell_button(self, label):
        return bool(self.seen(label, "push button"))

    def press_shell_button(self, label):
        self.press(label)

    def has_notification(self, text):
        return any(text in node.name + node.description for node in self.nodes())

    def print_to_file(self):
        self.fill("Output file", str(self.folder / "page.pdf"))
        self.press("Print")

    def answer_typing(self, is_allowed):
        self.find("Share", "push button")
        self.screenshot("typing-permission")
        self.press("Share" if is_allowed else "Cancel")

    def answer_shortcut(self):
        """Plasma 6.3 binds the suggested keys without asking. It opens System Settings, which the root lacks."""

    def search(self, text):
        self.call("org.kde.krunner", "/App", "org.kde.krunner.App.query", text)
        self.await_front("KRunner")

    def has_search_result(self, title):
        return bool(self.seen(title))

    def choose_file(self, path):
        self.type(str(path))
        self.keys("Return")
