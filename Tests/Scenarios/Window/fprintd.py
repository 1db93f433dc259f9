"""The real fprintd with libfprint's virtual reader, on a private system bus with a mock polkit and logind."""

import contextlib
import os
import socket

from rig import BUS_CONFIG, eventually

LOGIND = "org.freedesktop.login1"
POLKIT = "org.freedesktop.PolicyKit1"
FPRINT = "net.reactivated.Fprint"


class SystemBus:
    """Make this before the agent starts, because the agent keeps the bus that it was started with."""

    def __init__(self, d):
        self.d = d
        self.reader = d.folder / "system/reader"
        self.fprintd = None
        config = d.file("system/bus.conf", BUS_CONFIG.format(d.folder / "system"))
        d.environment["DBUS_SYSTEM_BUS_ADDRESS"] = d.serve(
            "dbus-daemon", "--nofork", "--print-address", f"--config-file={config}"
        )
        for template in ["logind", "polkitd"]:
            d.start("/usr/bin/python3", "-m", "dbusmock", "--system", "--template", template)
        session = ["mine", "seat0", os.getuid(), "me", "true"]
        eventually(lambda: self.logind("", "org.freedesktop.DBus.Mock.AddSession", *session), "logind")
        eventually(lambda: self.allow(True), "polkit")

    def call(self, service, path, method, *arguments):
        target = ["--dest", service, "--object-path", path]
        return self.d.run("gdbus", "call", "--system", *target, "--method", method, *arguments, status=None)

    def logind(self, path, method, *arguments):
        return self.call(LOGIND, f"/org/freedesktop/login1{path}", method, *arguments)

    def allow(self, is_allowed):
        path = "/org/freedesktop/PolicyKit1/Authority"
        return self.call(POLKIT, path, "org.freedesktop.DBus.Mock.AllowUnknown", str(is_allowed).lower())

    def lock_screen(self):
        self.logind("/session/mine", f"{LOGIND}.Session.Lock")

    def start_fprintd(self, has_reader=True):
        self.stop_fprintd()
        state = self.d.folder / "system/prints"
        state.mkdir(exist_ok=True)
        reader = {"FP_VIRTUAL_DEVICE": str(self.reader)} if has_reader else {}
        # Only the virtual driver is loaded, so no real reader is ever in reach.
        drivers = {"FP_DRIVERS_WHITELIST": "virtual_device", "FP_DRIVERS_ALLOWLIST": "virtual_device"}
        self.fprintd = self.d.start(
            "/usr/libexec/fprintd", "--no-timeout", STATE_DIRECTORY=str(state), **drivers, **reader
        )
        self.d.run("gdbus", "wait", "--system", FPRINT)

    def stop_fprintd(self):
        if self.fprintd:
            self.fprintd.terminate()
            self.fprintd.wait()

    def enroll(self):
        enrolling = self.d.start("fprintd-enroll")
        for _ in range(5):
            self.touch("mine")
        assert enrolling.wait(90) == 0

    def is_waiting(self):
        """Whether a program is waiting for a finger."""
        device = "/net/reactivated/Fprint/Device/0"
        return "true" in self.call(
            FPRINT, device, "org.freedesktop.DBus.Properties.Get", f"{FPRINT}.Device", "finger-needed"
        )

    def touch(self, finger="mine"):
        self.command(f"SCAN {finger}")

    def command(self, text):
        eventually(self.is_waiting, "a program to wait for a finger")

        def send():
            with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
                connection.connect(str(self.reader))
                connection.sendall(text.encode())
                # The reader closes the connection once it has taken the command.
                connection.recv(1)
                return True

        eventually(send, "the reader")
