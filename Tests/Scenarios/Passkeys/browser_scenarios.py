"""Real pages in `fob browse`. With no arguments it lists the scenarios; FOB NAME runs one."""

import json
import sys
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ["Window", "SecurityKeys"]]

from chromium import Chromium  # noqa: E402
from command_scenarios import PIN, listed, with_passphrase  # noqa: E402
from key import Key  # noqa: E402
from party import Party, outputs, prf  # noqa: E402
from ports import Contactless  # noqa: E402
from readers import Readers, isolate  # noqa: E402
from rig import PASSPHRASE, Script, eventually  # noqa: E402
from samples import https_server  # noqa: E402
from scenarios import check_names  # noqa: E402
from web import Site  # noqa: E402

script = Script()
NOT_ALLOWED = {"error": "NotAllowedError", "message": "The operation either timed out or was not allowed."}
CONFORMANCE = "await import('/conformance.js'); return conformance()"
DIALOGS = ".*Passkey.*"


def browse(d, **variables):
    d.vault()
    site = Site(d)
    url, tab = site.page("first")
    d.launch("browse", url, **https_server(d, {"unused.example/": b""})[0], **variables)
    tab.run("return")
    return site, tab, Party(site.origin(), "example.localhost")


def go(d, url):
    d.run("xdotool", "windowactivate", "--sync", d.window("Fob Browser"))
    d.keys("ctrl+l", "ctrl+a")
    d.type(url + "\n")


def await_no_dialog(d):
    eventually(lambda: not d.has_window(DIALOGS), "the dialog to go")


def verify(d, button):
    """Approves a dialog that asks for the passphrase, and waits for it to close."""
    window = d.window(DIALOGS)
    d.fill("Passphrase", PASSPHRASE)
    d.press(button)
    eventually(lambda: window not in d.windows(DIALOGS))


def answer_conformance(d):
    for button in ["Create", "Sign In", "Sign In", "Create"]:
        verify(d, button)


@script.scenario
def signing_in_with_the_vault(d):
    site, tab, party = browse(d)
    extensions = {"prf": {"eval": prf(bytes(range(256)))}}
    tab.ask("create", party.creation(user="<b>me", extensions=extensions))
    d.find("Create a Passkey?")
    assert {site.origin(), "example.localhost", "<b>me"} <= set(d.names("label"))
    check_names(d)
    verify(d, "Create")
    made = tab.value()
    assert party.register(made).user_verified
    tab.ask("create", party.creation(user="you", verification="discouraged"))
    d.press("Create")
    assert not party.register(tab.value()).user_verified

    d.fob("lock")
    tab.ask("get", party.request(extensions=extensions))
    d.find("Fob is locked")
    d.fill("Passphrase", PASSPHRASE)
    d.press("Sign In")
    d.press("<b>me")
    d.press("Sign In")
    used = tab.value()
    assert party.sign_in(used).user_verified
    assert outputs(used) == outputs(made)

    # The page cannot tell a missing passkey from a cancellation, and cannot ask again without a gesture.
    tab.ask("get", party.request("AAAA"))
    d.find("No Passkey for This Site")
    assert tab.results.empty()
    d.press("Cancel")
    assert tab.outcome() == NOT_ALLOWED
    tab.ask("get", party.request())
    assert tab.outcome() == NOT_ALLOWED

    d.launch("app")
    d.run("xdotool", "windowactivate", "--sync", d.window())
    eventually(lambda: d.keys("alt+2") or d.seen("Search Passkeys"))
    d.fill("Search Passkeys", "you")
    d.gone("example.localhost (<b>me)", "list item")
    d.press("More for example.localhost (you)")
    d.find("Move to Trash", "menu item")
    assert not d.seen("The Site Rejects"), "Fob knows the flags of a passkey that it made"
    d.press("Move to Trash", "menu item")
    d.find("No Results")
    d.keys("alt+5")
    d.press("Restore the passkey for example.localhost (you)")
    eventually(lambda: len(listed(d)) == 2)


@script.scenario
def signing_in_with_a_key(d):
    readers = Readers()
    pad = readers.plug(None, is_pad=True)
    _, tab, party = browse(d)
    card = Contactless(Key(PIN))

    def type_pin():
        d.fill("PIN of the Security Key", PIN)
        d.press("Continue")

    for user in ["me", "you"]:
        tab.ask("create", party.creation(user=user, attestation="direct"))
        d.press("Use a Security Key")
        if user == "me":
            d.find("Plug In or Tap")
            readers.tap(pad, card)
            # The user lifts the key to type the PIN, and does not have to type it twice.
            d.find("PIN of the Security Key")
            readers.tap(pad, None)
            type_pin()
            d.find("Plug In or Tap")
            readers.tap(pad, card)
        else:
            type_pin()
        assert party.register(made := tab.value()).fmt == "packed"
    tab.ask("get", party.request())
    d.press("Use a Security Key")
    type_pin()
    d.find("Sign In to example.localhost As")
    d.await_focus("me")
    d.keys("Down", "Return")
    assert party.sign_in(used := tab.value()).user_verified
    assert used["id"] == made["id"]
    assert listed(d) == []


@script.scenario
def the_same_as_chromium(d):
    site, tab, _ = browse(d, **with_passphrase(d))
    url, theirs = site.page("chromium")
    Chromium(d).open(url)
    expected = theirs.run(CONFORMANCE)
    tab.send(CONFORMANCE)
    answer_conformance(d)
    d.find("No Passkey for This Site")
    d.press("Cancel")
    ours = tab.value()
    assert ours == expected, {name: (ours[name], value) for name, value in expected.items() if ours[name] != value}
    assert expected["signingIn"][1] is True
    assert len(expected) > 30


@script.scenario
def aborted_forged_and_cross_origin_requests(d):
    site, tab, party = browse(d, **with_passphrase(d))
    tab.ask("create", party.creation())
    d.press("Create")
    party.register(tab.value())

    # Aborting or leaving the page closes the dialog. A load that never commits does not.
    tab.ask("get", party.request(), "signal: (self.stopper = new AbortController()).signal")
    d.find("Sign In with a Passkey?")
    tab.ask("get", party.request())
    assert tab.outcome() == NOT_ALLOWED
    tab.send("stopper.abort()")
    assert [tab.outcome().get("error") for _ in range(2)].count("AbortError") == 1
    await_no_dialog(d)
    tab.ask("get", party.request())
    d.find("Sign In with a Passkey?")
    tab.send("location = '/nothing'; await new Promise(() => {})")
    eventually(site.gave_nothing.is_set)
    d.press("Sign In")
    party.sign_in(tab.value())
    url, impostor = site.page("impostor", "evil")
    tab.ask("get", party.request())
    d.find("Sign In with a Passkey?")
    tab.send(f"location = '{url}'")
    assert impostor.run("self.origin = '" + party.origin + "'; return typeof self.webkit") == "undefined"
    await_no_dialog(d)
    d.find(site.origin("evil"), "label")

    impostor.ask("get", party.request())
    assert impostor.outcome()["error"] == "SecurityError"
    forged = json.dumps({"verb": "get", "origin": party.origin, "options": party.request(origin=party.origin)})
    event = f"new CustomEvent('fob-request', {{detail: '99 ' + JSON.stringify({forged})}})"
    reply = impostor.run(
        f"return new Promise(done => {{ addEventListener('fob-reply', e => done(e.detail)); dispatchEvent({event}) }})"
    )
    assert "SecurityError" in reply

    def framed(parent, name, host, attributes):
        url, frame = site.page(name, host)
        parent.run(f"document.body.insertAdjacentHTML('beforeend', '<iframe {attributes} src={url}></iframe>')")
        return frame

    foreign = framed(impostor, "foreign", "login.example", "")
    foreign.ask("get", party.request())
    assert foreign.outcome() == NOT_ALLOWED
    d.find("A Passkey Request Was Blocked")
    d.press("Close")
    await_no_dialog(d)

    # A request that a page makes as it unloads must not count as the next page's, even on the same site.
    unload_request = "navigator.credentials.get({publicKey: {challenge: new Uint8Array(9), rpId: 'example.localhost'}})"
    for leaving, name in [(impostor, "second"), (site.tabs["second"], "third")]:
        url, tab = site.page(name)
        leaving.send(f"addEventListener('pagehide', () => {unload_request}); location = '{url}'")
        tab.ask("create", party.creation(user=name))
        d.find(name, "label")
        d.press("Create")
        party.register(made := tab.value())

    own = framed(tab, "own", "login.example", "")
    own.run("document.open(); document.write('<p>again'); document.close()")
    own.ask("get", party.request(made["id"]))
    d.press("Sign In")
    party.sign_in(own.value())
    tab.ask("get", party.request(timeout=1))
    d.find("Sign In with a Passkey?")
    assert tab.outcome() == NOT_ALLOWED
    await_no_dialog(d)
    url, sandboxed = site.page("sandboxed", more="&policy=sandbox%20allow-scripts")
    go(d, url)
    sandboxed.send(f"return {unload_request}")
    assert sandboxed.outcome()["error"] in ["NotAllowedError", "TypeError"]
    assert not d.has_window(DIALOGS)
    d.press("Back")
    d.press("Forward")
    d.press("Reload")


@script.scenario
def no_way_past_a_certificate_error(d):
    d.vault()
    variables, asked = https_server(d, {"secure.example/": b"<button>Inside</button>"})
    d.launch("browse", "secure.example", https_proxy=variables["https_proxy"])
    d.find("The certificate of secure.example cannot be trusted")
    assert asked == []
    assert set(d.names("push button")) <= {"Back", "Forward", "Reload", "Minimize", "Maximize", "Close"}
    d.fob("browse", "file:///etc/passwd", status=2)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        isolate()
    script.main()
