"""The virtual key in Chromium and Firefox, and in Fob itself. With no arguments it lists the scenarios."""

import json
import sys
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ["Window", "SecurityKeys"]]

import extension_scenarios  # noqa: E402
from browser_scenarios import DIALOGS, await_no_dialog, verify  # noqa: E402
from chromium import Chromium  # noqa: E402
from command_scenarios import PIN, attach_ports, listed, pin_file, with_passphrase  # noqa: E402
from key import CtapError, Key  # noqa: E402
from party import Caller, Party, descriptors, encode, outputs, prf  # noqa: E402
from ports import USB, Relay  # noqa: E402
from readers import isolate  # noqa: E402
from rig import PASSPHRASE, Script, eventually  # noqa: E402
from scenarios import check_names  # noqa: E402
from setup_steps import show_tab  # noqa: E402
from web import Site  # noqa: E402

script = Script()
PRF = {"prf": {"eval": prf(b"a", b"b")}}
# More than fit in one request.
UNKNOWN_IDS = [encode(bytes([number]) * 32) for number in range(16)]
# Chromium 150 gives a page the PRF's outputs, but leaves them out of the credential's JSON.
OUTPUTS_IN_JSON = """const { toJSON } = PublicKeyCredential.prototype;
PublicKeyCredential.prototype.toJSON = function () {
  const json = toJSON.call(this);
  for (const [name, output] of Object.entries(this.getClientExtensionResults().prf?.results ?? {})) {
    const text = new Uint8Array(output).toBase64({ alphabet: "base64url", omitPadding: true });
    (json.clientExtensionResults.prf.results ??= {})[name] = text;
  }
  return json;
};"""


class PatientKey(Key):
    """Like a real key, it waits for a touch even before it says that it has no passkey."""

    def get(self, request):
        try:
            return super().get(request)
        except CtapError:
            if request.get(5, {}).get("up", True) and not self.canceled.is_set():
                self.wait_for_touch()
            raise


def status(d):
    return listed(d, "virtual-key", "status")["status"]


def plug_in(d):
    """Makes a vault and turns the virtual key on. Returns its relay."""
    bed = attach_ports(d).bed
    d.vault()
    relay = Relay(bed, d.environment["FOB_VIRTUAL_KEY_SOCKET"])
    d.fob("virtual-key", "on")
    eventually(lambda: status(d) == "ready", "the device")
    return relay


def chromium(d, url):
    Chromium(d, "--no-first-run", url, is_headless=False)


def firefox(d, url):
    settings = extension_scenarios.FIREFOX_SETTINGS | {"security.webauth.webauthn_enable_usbtoken": True}
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in settings.items()]
    profile = d.file("firefox/user.js", "\n".join(lines)).parent
    # umockdev 0.19.9 ends a tab whose sandbox keeps it from its socket. No tab opens a security key itself.
    d.start("firefox-esr", "--no-remote", "--profile", str(profile), url, MOZ_DISABLE_CONTENT_SANDBOX="1")


class Page:
    """A site's page in a browser that has no extension."""

    def __init__(self, d, browser):
        self.desktop = d
        site = Site(d)
        self.party = Party(site.origin(), "example.localhost")
        url, self.tab = site.page("first")
        browser(d, url)
        assert not self.tab.run("return Symbol.for('fob.passkeys') in Navigator.prototype")
        if browser is chromium:
            self.tab.run(OUTPUTS_IN_JSON)

    def ask(self, verb, options):
        # Browsers take requests only from the window that has the focus.
        self.desktop.run("xdotool", "windowactivate", "--sync", self.desktop.window("Test.*"))
        eventually(lambda: self.tab.run("return document.hasFocus()"))
        self.tab.ask(verb, options)

    def create(self, **options):
        self.ask("create", self.party.creation(**options))

    def get(self, *ids, **options):
        self.ask("get", self.party.request(*ids, **options))


def flags(checked):
    return checked.user_verified, checked.credential_device_type.value, checked.credential_backed_up


def use_passkeys(d, browser):
    relay = plug_in(d)
    page = Page(d, browser)
    party, tab = page.party, page.tab

    page.create(user="ann", extensions=PRF)
    verify(d, "Create")
    ann = tab.value()
    registered = party.register(ann)
    assert flags(registered) == (True, "multi_device", True)
    assert ann["clientExtensionResults"]["prf"]["enabled"]

    # The command is the extension's route too. Each side signs in with the other's passkey.
    direct = Caller(d, party, "--yes", **with_passphrase(d))
    bob = direct.create(user="bob", extensions=PRF)[0]
    for made in [ann, bob]:
        theirs, expected = direct.get(made["id"], extensions=PRF)
        named = {"type": "public-key", "id": made["id"], "transports": made["response"]["transports"]}
        page.get(allowCredentials=[*descriptors("AAAA"), named], extensions=PRF)
        verify(d, "Sign In")
        assert flags(party.sign_in(used := tab.value())) == flags(expected)
        assert outputs(used) == outputs(theirs) and len(set(outputs(used))) == 2, (made, used, theirs)

    page.get()
    window = d.window(DIALOGS)
    d.fill("Passphrase", PASSPHRASE)
    d.press("Sign In")
    d.press("bob")
    assert d.windows(DIALOGS) == [window]
    d.press("Sign In")
    assert party.sign_in(used := tab.value()).user_verified
    assert (used["id"], used["response"]["userHandle"]) == (bob["id"], encode(b"bob"))

    page.get(bob["id"], verification="discouraged")
    d.press("Sign In")
    assert not party.sign_in(tab.value()).user_verified

    # Chromium has marked its passkey as always needing verification, and probes for it silently.
    if browser is chromium:
        page.get(*UNKNOWN_IDS, ann["id"], verification="discouraged")
        verify(d, "Sign In")
        assert party.sign_in(tab.value()).user_verified

    # A real key answers for its own passkey, and Fob for the vault's, even while that is locked.
    USB(relay.bed, key := PatientKey())
    page.create(user="cy", resident="discouraged", verification="discouraged")
    party.register(cy := tab.value())
    assert len(key.credentials) == 1
    # When the other key answers at once, Chromium may close Fob's device without canceling.
    if browser is chromium:
        relay.report_closed()
    d.fob("lock")
    page.get(cy["id"])
    party.sign_in(tab.value())
    if browser is chromium:
        relay.report_closed()
    await_no_dialog(d)
    key.touches_itself = False
    page.get(ann["id"])
    if browser is firefox:
        d.press("Use Fob")
    eventually(lambda: any("Fob is locked" in name for name in d.names("label")), "the dialog")
    verify(d, "Sign In")
    assert party.sign_in(tab.value()).user_verified
    assert [passkey["name"] for passkey in listed(d)] == ["ann", "bob"]


@script.scenario
def in_chromium(d):
    use_passkeys(d, chromium)


@script.scenario
def in_firefox(d):
    use_passkeys(d, firefox)


@script.scenario
def turning_it_on_and_off(d):
    def doctor():
        return {result["check"]: result for result in json.loads(d.fob("doctor", "--json", status=None))}

    assert listed(d, "virtual-key", "off")["status"] == "off"
    bed = attach_ports(d).bed
    d.vault()
    assert doctor()["virtual key"]["status"] == "ok"
    d.launch("app")
    d.await_focus()
    d.keys("ctrl+comma")
    show_tab(d, "Browser")
    d.press("Virtual Security Key", "check box")
    d.find("Any program on this computer")
    assert status(d) == "off"
    d.press("Turn On")
    d.find("The virtual key is on, but")
    check_names(d)
    assert status(d) in ["no-uhid", "no-relay"]
    assert doctor()["virtual key"]["status"] == "warning"
    relay = Relay(bed, d.environment["FOB_VIRTUAL_KEY_SOCKET"])
    eventually(lambda: status(d) == "ready", "the device")
    assert listed(d, "virtual-key")["device"] == relay.device.node
    # The warning goes without the user leaving the window.
    d.find("Ready. ")
    d.gone("The virtual key is on, but")

    # Fob leaves the device out of its own keys, and sends it nothing.
    assert doctor()["key passkeys"]["message"] == "No FIDO key is plugged in."
    d.fob("slots", "add", "key", *pin_file(d), status=1)
    USB(bed, key := Key(PIN))
    d.fob("slots", "add", "key", *pin_file(d))
    assert len(key.credentials) == 1
    assert relay.report_count == 0

    files = [d.folder / ".config/autostart/app.fob.Fob.VirtualKey.desktop", d.home / "passkey-ids"]
    assert all(file.exists() for file in files)
    d.press("Virtual Security Key", "check box")
    eventually(lambda: relay.device is None and not any(file.exists() for file in files), "the key to go")
    assert status(d) == "off"

    assert listed(d, "virtual-key", "on")["on"]
    d.fob("lock")
    for socket in d.home.glob("run/agent-*"):
        socket.unlink()
    eventually(lambda: relay.device is None, "the device to go with the agent")
    assert status(d) == "agent-stopped"


if __name__ == "__main__":
    if len(sys.argv) > 1:
        isolate()
    script.main()
