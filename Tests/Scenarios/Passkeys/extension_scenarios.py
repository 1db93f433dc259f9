"""The extension in Debian's Chromium and Firefox. With no arguments it lists the scenarios; FOB NAME runs one."""

import json
import shutil
import struct
import subprocess
import sys
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ["Window", "SecurityKeys"]]

from browser_scenarios import CONFORMANCE, NOT_ALLOWED, answer_conformance, await_no_dialog, verify  # noqa: E402
from chromium import Chromium  # noqa: E402
from command_scenarios import with_passphrase  # noqa: E402
from party import Party, outputs, prf  # noqa: E402
from readers import isolate  # noqa: E402
from rig import REPOSITORY, Script, eventually  # noqa: E402
from samples import https_server, steady  # noqa: E402
from scenarios import code  # noqa: E402
from web import Site  # noqa: E402

script = Script()
PACKAGES = REPOSITORY / ".build/browser"
FIREFOX_ID = "fob@fob.invalid"
FIREFOX_SETTINGS = {
    "xpinstall.signatures.required": False,
    "extensions.autoDisableScopes": 0,
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "security.webauth.webauthn_enable_softtoken": False,
    "security.webauth.webauthn_enable_usbtoken": False,
}
# Debian's own builds of the two frameworks.
REACT = ["react/umd/react.production.min.js", "react-dom/umd/react-dom.production.min.js"]
VUE = ["vue/dist/vue.min.js"]


def prepare(d, *links):
    d.vault(*links)
    proxy = https_server(d, {"unused.example/": b""})[0]["https_proxy"]
    d.environment |= {"https_proxy": proxy, "http_proxy": proxy, "no_proxy": ".localhost", "NO_AT_BRIDGE": "1"}
    assert "not in any store" in d.fob("extension", "install")
    return Site(d)


def chromium(d, url, **variables):
    browser = Chromium(d, f"--load-extension={PACKAGES}/extension", "--no-first-run", is_headless=False, **variables)
    # Without Fob, the extension opens its help, which must not come in front of the page.
    awaited = "background.js" if any(d.folder.glob(".config/chromium/NativeMessagingHosts/*")) else "setup.html"
    eventually(
        lambda: any(target["url"].endswith(awaited) for target in browser.call("Target.getTargets")["targetInfos"])
    )
    browser.open(url)
    return browser.process


def firefox(d, url, **variables):
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in FIREFOX_SETTINGS.items()]
    profile = d.file("firefox/user.js", "\n".join(lines)).parent
    (profile / "extensions").mkdir()
    shutil.copy(PACKAGES / "fob.xpi", profile / f"extensions/{FIREFOX_ID}.xpi")
    return d.start("firefox-esr", "--no-remote", "--profile", str(profile), url, **variables)


def open_page(d, browser, site, name, **variables):
    """Opens a page that has the extension's script. Firefox may load its first page before the extension."""
    for number in range(20):
        # Firefox hides its first response from the extension, which then asks again without cookies.
        url, tab = site.page(f"{name}{number}", more="&session=needed")
        if number == 0:
            process = browser(d, url, **variables)
        else:
            site.tabs[f"{name}{number - 1}"].send(f"setTimeout(() => location = '{url}', 500)")
        if tab.run("return Symbol.for('fob.passkeys') in Navigator.prototype"):
            return process, tab
    raise AssertionError("The extension did not load")


def go(site, tab, name, host="login.example"):
    url, following = site.page(name, host)
    tab.send(f"location = '{url}'")
    following.run("return")
    return following


@script.scenario
def one_passkey_in_three_browsers(d):
    site = prepare(d)
    party = Party(site.origin(), "example.localhost")
    extensions = {"prf": {"eval": prf(b"a", b"b")}}
    made = []

    def sign_in_with_all(tab):
        for credential in made:
            tab.ask("get", party.request(credential["id"], extensions=extensions))
            verify(d, "Sign In")
            assert party.sign_in(used := tab.value()).user_verified
            assert outputs(used) == outputs(credential)

    for browser in [chromium, firefox]:
        process, tab = open_page(d, browser, site, browser.__name__)
        # The extension greets Fob once when it is loaded.
        eventually(lambda: made or not d.children("fob-extension"), "the host to exit", seconds=10)
        tab.ask("create", party.creation(user=browser.__name__, extensions=extensions))
        d.find(site.origin(), "label")
        verify(d, "Create")
        party.register(credential := tab.value())
        made.append(credential)
        sign_in_with_all(tab)
        process.terminate()
    url, tab = site.page("own")
    d.launch("browse", url)
    sign_in_with_all(tab)


@script.scenario
def conformance_and_falling_through(d):
    site = prepare(d)
    party = Party(site.origin(), "example.localhost")
    url, bare = site.page("bare")
    plain = Chromium(d, f"--user-data-dir={d.folder}/plain")
    plain.open(url)
    expected = bare.run(CONFORMANCE)
    plain.process.terminate()

    process, tab = open_page(d, chromium, site, "chromium", **with_passphrase(d))
    tab.send(CONFORMANCE)
    answer_conformance(d)
    d.find("No Passkey for This Site")
    d.press("Use the Browser Instead")
    assert tab.value() == expected

    # These go to Chromium's own virtual authenticator, which has the model 01020304….
    def is_the_browsers(credential):
        return party.register(credential).aaguid.startswith("01020304")

    tab.ask("create", party.creation(user="theirs"))
    d.press("Use the Browser Instead")
    assert is_the_browsers(theirs := tab.value())
    tab.ask("get", party.request(theirs["id"]))
    d.find("No Passkey for This Site")
    d.press("Use the Browser Instead")
    party.sign_in(tab.value())
    tab.ask("create", party.creation(user="ours"))
    d.press("Create")
    assert not is_the_browsers(ours := tab.value())
    tab.ask("get", party.request(), "mediation: 'conditional'")
    assert tab.value()["id"] == theirs["id"]

    tab.ask("get", party.request(ours["id"]))
    d.find("Sign In with a Passkey?")
    tab = go(site, tab, "alike", "login.examp1e")
    await_no_dialog(d)
    tab.ask("get", party.request(ours["id"]))
    assert tab.outcome()["error"] == "SecurityError"
    url, frame = site.page("frame")
    tab.run(f"document.body.insertAdjacentHTML('beforeend', '<iframe src={url}></iframe>')")
    frame.ask("get", party.request(ours["id"]))
    assert frame.outcome()["error"] == "NotAllowedError"
    assert not d.has_window(".*Passkey.*")
    tab = go(site, tab, "back")
    tab.ask("get", party.request(ours["id"]))
    d.press("Cancel")
    assert tab.outcome() == NOT_ALLOWED
    process.terminate()
    process.wait()

    d.fob("extension", "uninstall")
    tab = open_page(d, chromium, site, "alone")[1]
    tab.ask("create", party.creation())
    assert is_the_browsers(tab.value())

    d.fob("extension", "install")
    tab = open_page(d, firefox, site, "firefox", **with_passphrase(d))[1]
    d.fob("passkey", "rm", "zoe")
    tab.send(f"self.isInFirefox = true; {CONFORMANCE}")
    answer_conformance(d)
    theirs = tab.value()
    for name in ["creating", "signingIn", "emptyPRF", "excluded", "classes", "noChallenge", "abortedWithReason"]:
        assert json.dumps(theirs[name]) == json.dumps(expected[name]), (theirs[name], expected[name])


def show(tab, form, libraries=REACT):
    loading = "".join(f"(0, eval)({json.dumps(Path('/usr/share/nodejs', name).read_text())});" for name in libraries)
    tab.run(f"{loading}; {Path(__file__).with_name('forms.js').read_text()}; showForm.{form}()")


def press(d, keys="alt+shift+o"):
    d.run("xdotool", "windowactivate", "--sync", d.window("Test.*"))
    d.keys(keys)


def expect_typed(tab, wanted):
    eventually(lambda: tab.run("return typed()") == wanted, lambda: f"{wanted}, not {tab.run('return typed()')}")


def fill_first_code(d, browser, form, libraries):
    site = prepare(d, steady("Bank"), steady("Shop"))
    tab = open_page(d, browser, site, "first")[1]
    show(tab, form, libraries)
    press(d)
    d.press("Bank (me)")
    d.press("Fill")
    expect_typed(tab, code(d, "Bank"))
    return site, tab


def fill_vue_forms(d, browser):
    tab = fill_first_code(d, browser, "vueSingle", VUE)[1]
    show(tab, "vueSplit", VUE)
    press(d)
    expect_typed(tab, code(d, "Bank"))


def fill_codes(d, browser):
    site, tab = fill_first_code(d, browser, "reactSingle", REACT)
    tab = go(site, tab, "sibling", "other.example")
    for form in ["reactSplit", "inOwnFrame", "amongTraps", "clicked", "slowBoxes"]:
        show(tab, form)
        press(d)
        expect_typed(tab, code(d, "Bank"))
    show(tab, "reactSingle")
    press(d)
    expect_typed(tab, code(d, "Bank"))
    press(d, "alt+shift+u")
    d.press("Shop (me)")
    d.press("Fill")
    expect_typed(tab, code(d, "Shop"))

    # A look-alike, with the real site in a frame, gets nothing.
    tab = go(site, tab, "alike", "login.examp1e")
    url, frame = site.page("frame")
    show(tab, "reactSingle")
    tab.run(f"document.body.insertAdjacentHTML('beforeend', '<iframe src={url}></iframe>')")
    show(frame, "reactSingle")
    for answer, wanted in [("Cancel", ""), ("Fill Once Anyway", code(d, "Bank"))]:
        press(d)
        d.press("Bank (me, linked to example.localhost)")
        d.press("Fill")
        d.find("This Is Not the Account's Site")
        d.press(answer)
        eventually(lambda: not d.has_window("This Is Not.*"))
        expect_typed(tab, wanted)
    assert frame.run("return typed()") == ""
    press(d)
    d.find("Bank (me, linked to example.localhost)")
    go(site, tab, "gone")
    eventually(lambda: not d.has_window("Fill a Code.*"))
    assert [link["site"] for link in json.loads(d.fob("extension", "--json"))] == ["example.localhost"] * 2
    d.fob("extension", "forget", "example.localhost")
    assert d.fob("extension") == ""


@script.scenario
def codes_in_chromium(d):
    fill_codes(d, chromium)


@script.scenario
def codes_in_firefox(d):
    fill_codes(d, firefox)


@script.scenario
def vue_in_chromium(d):
    fill_vue_forms(d, chromium)


@script.scenario
def vue_in_firefox(d):
    fill_vue_forms(d, firefox)


@script.scenario
def a_late_permission_gets_one_code(d):
    url, tab = Site(d).page("simulated")
    Chromium(d).open(url)
    tab.run(Path(__file__).with_name("gestures.js").read_text())
    sources = json.dumps({name: (PACKAGES / f"extension/{name}.js").read_text() for name in ["host", "tab", "codes"]})
    for gestures, refusals, asked, badge in [(1, 2, 1, ""), (2, 1, 1, ""), (1, 99, 0, "!")]:
        outcome = tab.run(f"return gestureOutcome({sources}, {{gestures: {gestures}, refusals: {refusals}}})")
        assert outcome == {"asked": asked, "badge": badge}, (gestures, refusals, outcome)


@script.scenario
def the_host_and_its_setup(d):
    prepare(d)
    manifest = d.folder / ".config/chromium/NativeMessagingHosts/app.fob.fob.json"
    registration = json.loads(manifest.read_text())
    d.run(registration["path"], "chrome-extension://another/", status=2)
    bodies = [b"", b"{", b"[1]", b" " * 3_000_000, b'{"verb": "page", "request": 1}', b"[" * 9999]
    bodies += [json.dumps({"id": "last", "verb": "page", "request": '{"verb": "capabilities"}'}).encode()]
    stream = b"".join(struct.pack("=I", len(body)) + body for body in bodies) + b"\xff\xff\xff\xff{"
    done = subprocess.run(
        [registration["path"], *registration["allowed_origins"]],
        input=stream,
        env=d.environment,
        capture_output=True,
        check=True,
    )
    assert done.stdout.count(b'"reply"') == len(bodies)
    assert done.stdout.endswith(b'"{\\"hasVault\\": true}"}')

    assert "Chromium: Connected" in d.fob("doctor", status=None)
    manifest.write_text("{}")
    assert "fob extension install" in d.fob("doctor", status=None)
    d.fob("extension", "uninstall")
    assert not list(d.folder.rglob("app.fob.fob.json"))
    package = json.loads((PACKAGES / "extension/manifest.json").read_text())
    assert list(package["background"]) == ["service_worker", "type"], "Chromium warns about any other key"
    assert d.fob("--version") == f"fob {package['version']}"


if __name__ == "__main__":
    if len(sys.argv) > 1:
        isolate()
    script.main()
