"""The sign-in dialog, by keyboard. With no arguments it lists the scenarios; FOB NAME runs one."""

import json
import sys
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ["Window", "SecurityKeys"]]

from browser_scenarios import DIALOGS, NOT_ALLOWED, await_no_dialog  # noqa: E402
from command_scenarios import with_passphrase  # noqa: E402
from extension_scenarios import chromium, go, open_page, prepare  # noqa: E402
from party import Caller, Party  # noqa: E402
from quick_unlock_scenarios import PIN, Terminal, lock_screen, set_up  # noqa: E402
from readers import isolate  # noqa: E402
from rig import PASSPHRASE, Script, eventually  # noqa: E402
from scenarios import check_names  # noqa: E402
from setup_steps import show_tab  # noqa: E402

script = Script()


def await_ready(d, button="Sign In"):
    """Waits until the dialog takes an answer."""
    eventually(lambda: any(node.name == button and d.is_enabled(node) for node in d.seen(button, "push button")))


def type_secret(d, text, field="Passphrase"):
    await_ready(d)
    d.await_focus(field)
    d.type(text + "\n")


@script.scenario
def one_dialog_in_chromium(d):
    site = prepare(d)
    party = Party(site.origin(), "example.localhost")
    script_user = Caller(d, party, "--yes", **with_passphrase(d))
    me, you = [script_user.create(user=user)[0]["id"] for user in ["me", "you"]]
    tab = open_page(d, chromium, site, "first")[1]

    # Unlocking, a wrong try and the choice of an account all happen in one window.
    d.fob("lock")
    tab.ask("get", party.request())
    window = d.window(DIALOGS)
    type_secret(d, "wrong")
    d.find("Wrong passphrase")
    assert {"Fob", site.origin()} <= set(d.names("label"))
    check_names(d)
    type_secret(d, PASSPHRASE)
    d.find("Choose an account")
    assert d.windows(DIALOGS) == [window]
    d.keys("Down", "Down")
    d.await_focus("you")
    d.keys("Return")
    assert party.sign_in(used := tab.value()).user_verified
    assert used["id"] == you
    await_no_dialog(d)

    tab.ask("get", party.request(me))
    d.press("Sign In Without Verifying")
    assert not party.sign_in(tab.value()).user_verified
    await_no_dialog(d)

    # Text that was meant for another window approves nothing, although it ends in Enter.
    tab.ask("get", party.request(me, verification="discouraged"))
    await_ready(d)
    d.type("see you soon\n")
    await_ready(d)
    assert tab.results.empty()
    d.keys("Return")
    assert not party.sign_in(tab.value()).user_verified
    await_no_dialog(d)

    # A fall-through would be answered by Chromium's virtual authenticator, without the user.
    tab.ask("get", party.request("AAAA"))
    d.find("No Passkey for This Site")
    await_ready(d, "Use the Browser Instead")
    assert tab.results.empty()
    d.press("Use the Browser Instead")
    assert tab.outcome()["error"] == NOT_ALLOWED["error"]
    await_no_dialog(d)

    d.fob("lock")
    tab.ask("create", party.creation(user="theirs"))
    d.press("Don't Ask on This Site")
    assert party.register(tab.value()).aaguid.startswith("01020304")
    tab = go(site, tab, "second", "www.example")
    party.origin = site.origin("www.example")
    tab.ask("get", party.request())
    party.sign_in(tab.value())
    assert "example" not in (d.home / "device.json").read_text()
    assert json.loads(d.run(d.program, "passkey", "on", "www.example.localhost", "--json"))["on"]
    d.run(d.program, "passkey", "on", "example.localhost", status=3)
    tab.ask("get", party.request(me))
    type_secret(d, PASSPHRASE)
    assert party.sign_in(tab.value()).user_verified


@script.scenario
def a_pin_or_a_finger_signs_in(d):
    bus = set_up(d)
    d.fob("fingerprint", "on")
    d.fob("pin", "set", "--new-pin-file", d.file("pin", PIN))
    d.fob("pin", "reopen", "1h")
    party = Party()
    Caller(d, party, "--yes").create()
    caller = Caller(d, party, "--gui")

    lock_screen(d, bus)
    process = caller.start("get", party.request())
    window = d.window(DIALOGS)
    d.find("Or touch the fingerprint reader")
    bus.touch("another")
    d.find("The fingerprint did not match. 4 tries")
    type_secret(d, "000000", "PIN or passphrase")
    d.find("Wrong PIN. 3 tries")
    assert d.windows(DIALOGS) == [window]
    bus.touch()
    assert party.sign_in(caller.result(process)).user_verified
    await_no_dialog(d)

    lock_screen(d, bus)
    process = caller.start("get", party.request(verification="required"))
    type_secret(d, PIN, "PIN or passphrase")
    assert party.sign_in(caller.result(process)).user_verified
    eventually(lambda: not bus.is_waiting(), "the reader to be released")

    terminal = Terminal(d)
    options = d.file("request", json.dumps(party.request()))
    result = d.folder / "result"
    terminal.enter(f"{d.program} passkey get --origin {party.origin} <{options} >{result}; echo status=$?.")
    terminal.expect("  Type 1 to: Sign In Without Verifying", "Sign In? [y/N]")
    terminal.enter("1")
    eventually(lambda: "status=0." in terminal.screen())
    assert not party.sign_in(json.loads(result.read_text())).user_verified


@script.scenario
def turning_sites_back_on_in_the_app(d):
    d.vault()
    for site in ["one.example", "https://two.example/login", "three.example"]:
        d.fob("passkey", "off", site)
    d.launch("app")
    d.await_focus()
    eventually(lambda: d.keys("ctrl+comma") or d.seen("Appearance"))
    show_tab(d, "Browser")
    d.find("Turned Off on 3 Sites")
    d.fill("Site to turn back on", "two.example")
    d.press("Turn On")
    d.press("Turned Off on 2 Sites: Turn All On")
    d.gone("Turned Off on")
    assert json.loads(d.fob("passkey", "on", "--json"))["excluded_sites"] == 0


if __name__ == "__main__":
    if len(sys.argv) > 1:
        isolate()
    script.main()
