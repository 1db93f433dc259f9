"""Setting up the extension in real browsers. With no arguments it lists the scenarios; FOB NAME runs one."""

import json
import socket
import sys
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ["Window", "SecurityKeys"]]

from chromium import Chromium  # noqa: E402
from extension_scenarios import FIREFOX_ID, FIREFOX_SETTINGS, PACKAGES  # noqa: E402
from readers import isolate  # noqa: E402
from rig import Script, eventually  # noqa: E402
from samples import https_server, steady  # noqa: E402
from setup_steps import show_tab  # noqa: E402

script = Script()


class Marionette:
    """Firefox's own remote protocol, which can load a temporary add-on as about:debugging does."""

    def __init__(self, d, **variables):
        settings = FIREFOX_SETTINGS | {"marionette.port": 0}
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in settings.items()]
        profile = d.file("firefox/user.js", "\n".join(lines)).parent
        flags = ["--headless", "--no-remote", "--marionette", "--profile", str(profile)]
        self.process = d.start("firefox-esr", *flags, MOZ_REMOTE_ALLOW_SYSTEM_ACCESS="1", **variables)
        port_file = profile / "MarionetteActivePort"
        port = eventually(lambda: port_file.exists() and port_file.read_text())
        self.stream = d.enter_context(socket.create_connection(("127.0.0.1", int(port)))).makefile("rwb")
        self.read()
        self.call("WebDriver:NewSession")

    def read(self):
        length = b"".join(iter(lambda: self.stream.read(1) or sys.exit("Firefox has ended"), b":"))
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **parameters):
        message = json.dumps([0, 1, command, parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.read()
        assert not error, error
        return result


def evaluate(browser, session, expression):
    reply = browser.call("Runtime.evaluate", session, expression=expression, awaitPromise=True, returnByValue=True)
    return reply["result"].get("value")


def states(d):
    return {item["name"]: item["state"] for item in json.loads(d.fob("extension", "status", "--json"))["browsers"]}


@script.scenario
def from_nothing_to_working(d):
    d.vault(steady("A"))
    proxy = https_server(d, {"unused.example/": b""})[0]["https_proxy"]
    offline = {"https_proxy": proxy, "http_proxy": proxy, "NO_AT_BRIDGE": "1"}
    d.launch("app")
    d.find("Accounts", "list")
    d.keys("ctrl+comma")
    show_tab(d, "Browser")
    d.find("Chromium, Not connected.")
    assert "Chromium" not in d.fob("doctor", status=None)

    # An extension that is loaded first says what to do.
    browser = Chromium(d, f"--load-extension={PACKAGES}/extension", "--no-first-run", **offline)
    page = eventually(
        lambda: [t for t in browser.call("Target.getTargets")["targetInfos"] if t["url"].endswith("/setup.html")]
    )
    page = browser.attach(page[0]["targetId"])

    def await_text(text):
        eventually(lambda: text in (evaluate(browser, page, "document.body?.innerText") or ""), text)

    await_text("fob extension install")
    d.press("Connect Chromium")
    d.find("Chromium, Connected, but the extension has not reached Fob yet.")
    d.press("Copy chrome://extensions")
    eventually(lambda: d.clipboard() == "chrome://extensions")
    assert "Chromium: Connected, but" in d.fob("doctor", status=None)
    evaluate(browser, page, "document.getElementById('again').click()")
    await_text("Fob Is Connected")
    d.find("Chromium, Works.")
    assert states(d) == {"Firefox": "not connected", "Chromium": "working"}
    assert "Chromium: Works." in d.fob("doctor", status=None)
    eventually(lambda: not d.children("fob-extension"), "the host to exit", seconds=10)

    # Chromium reports warnings and errors only in developer mode.
    manager = browser.attach(browser.call("Target.createTarget", url="chrome://extensions")["targetId"])
    eventually(lambda: evaluate(browser, manager, "!!globalThis.chrome?.developerPrivate"))
    evaluate(browser, manager, "chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true})")
    [info] = [
        i for i in evaluate(browser, manager, "chrome.developerPrivate.getExtensionsInfo()") if i["name"] == "Fob"
    ]
    evaluate(browser, manager, f"chrome.developerPrivate.reload('{info['id']}')")
    info = eventually(lambda: evaluate(browser, manager, f"chrome.developerPrivate.getExtensionInfo('{info['id']}')"))
    complaints = [info[kind] for kind in ["installWarnings", "manifestErrors", "runtimeErrors", "runtimeWarnings"]]
    assert (info["state"], complaints) == ("ENABLED", [[]] * 4), info
    browser.process.terminate()

    d.press("Connect Firefox")
    d.find("Firefox, Connected, but")
    firefox = Marionette(d, **offline)
    firefox.call("Addon:Install", path=str(PACKAGES / "fob.xpi"), temporary=True)
    assert "until Firefox quits" in d.find("Firefox, Works.").name
    firefox.call("Marionette:SetContext", value="chrome")
    reading = f"return WebExtensionPolicy.getByID('{FIREFOX_ID}').extension.warnings"
    assert firefox.call("WebDriver:ExecuteScript", script=reading, args=[])["value"] == []
    firefox.process.terminate()
    firefox.process.wait()
    eventually(lambda: "Firefox: It dropped the temporary add-on" in d.fob("extension", "status"))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        isolate()
    script.main()
