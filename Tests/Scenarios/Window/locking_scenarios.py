"""How the app follows the screen lock. With no arguments it lists the scenarios; FOB NAME runs one."""

import os

from rig import BUS_CONFIG, PASSPHRASE, Script, eventually
from samples import steady

script = Script()
LOGIND = "org.freedesktop.login1"


@script.scenario
def locks_with_the_screen_without_an_agent(d):
    config = d.file("system/bus.conf", BUS_CONFIG.format(d.folder / "system"))
    bus = d.serve("dbus-daemon", "--nofork", "--print-address", f"--config-file={config}")
    d.environment["DBUS_SYSTEM_BUS_ADDRESS"] = bus
    d.start("/usr/bin/python3", "-m", "dbusmock", "--system", "--template", "logind")
    d.run("gdbus", "wait", "--system", LOGIND)

    def call(path, method, *arguments):
        target = ["--dest", LOGIND, "--object-path", f"/org/freedesktop/login1{path}"]
        return d.run("gdbus", "call", "--system", *target, "--method", method, *arguments, status=None)

    session = ["mine", "seat0", os.getuid(), "me", "true"]
    eventually(lambda: call("", "org.freedesktop.DBus.Mock.AddSession", *session), "logind")
    d.vault(steady("A"))
    d.fob("config", "agent", "off")
    d.launch("app")
    d.find("Fob Is Locked")
    d.await_focus()
    d.type(f"{PASSPHRASE}\n")
    eventually(lambda: "Fob" in call("", f"{LOGIND}.Manager.ListInhibitors"), "the app to delay sleep")
    eventually(lambda: not d.seen("Fob Is Locked"), "the app to unlock")
    call("/session/mine", f"{LOGIND}.Session.Lock")
    d.find("Fob Is Locked")
    eventually(lambda: "Fob" not in call("", f"{LOGIND}.Manager.ListInhibitors"), "the app to allow sleep")


if __name__ == "__main__":
    script.main()
