"""Reopening with a PIN or a finger. With no arguments it lists the scenarios; FOB NAME runs one."""

import json
import subprocess

from fprintd import SystemBus
from picker_scenarios import open_picker
from rig import PASSPHRASE, Script, eventually
from samples import steady
from scenarios import check_names, code, expect
from setup_steps import show_tab

script = Script()
PIN = "482916"


def status(d):
    return json.loads(d.run(d.program, "status", "--json", status=None))


def lock_screen(d, bus):
    bus.lock_screen()
    eventually(lambda: not status(d)["unlocked"], "the lock")


def set_up(d):
    bus = SystemBus(d)
    d.vault(steady("Site"))
    bus.start_fprintd()
    bus.enroll()
    return bus


class Terminal:
    """A tmux window in which `fob code` runs once for each call of `ask`."""

    def __init__(self, d):
        self.d = d
        self.tmux("new-session", "-d", "-x", 120, "bash --norc --noprofile")
        d.callback(self.tmux, "kill-server")

    def tmux(self, *arguments):
        return self.d.run("tmux", "-f", "/dev/null", *arguments)

    def enter(self, line):
        self.tmux("send-keys", "-l", line, ";", "send-keys", "Enter")

    def ask(self):
        self.enter(f"clear; {self.d.program} code site; echo status=$?.")

    def screen(self):
        return self.tmux("capture-pane", "-p", "-J")

    def expect(self, *lines):
        """Waits until these are the last lines on the screen."""
        ending = "\n".join(lines)
        eventually(
            lambda: "\n".join(line.rstrip() for line in self.screen().splitlines()).endswith(ending),
            lambda: f"{ending!r} in {self.screen()}",
        )


@script.scenario
def a_fingerprint_in_a_terminal(d):
    def refusal():
        passphrase = d.file("passphrase", PASSPHRASE)
        command = [d.program, "fingerprint", "on"]
        environment = d.environment | {"FOB_PASSPHRASE_FILE": str(passphrase)}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == 1, done
        return done.stderr

    bus = SystemBus(d)
    d.vault(steady("Site"))
    assert "Install fprintd" in refusal()
    bus.start_fprintd(has_reader=False)
    assert "No fingerprint reader was found" in refusal()
    bus.start_fprintd()
    assert "No finger is enrolled" in refusal()
    bus.enroll()
    bus.allow(False)
    assert "does not let this session" in refusal()
    bus.allow(True)
    d.fob("fingerprint", "on")
    d.fob("pin", "reopen", "1h")
    success = [code(d, "Site"), "status=0."]
    prompt = ["Touch the fingerprint reader, or type.", "Passphrase:"]
    terminal = Terminal(d)

    # A miss counts, a poor scan and a canceled wait do not, and a match gives the tries back.
    lock_screen(d, bus)
    terminal.ask()
    terminal.expect(*prompt)
    bus.command("RETRY 0")
    bus.touch("another")
    terminal.expect("The fingerprint did not match. 4 tries are left.", *prompt)
    terminal.tmux("send-keys", "C-c")
    eventually(lambda: not bus.is_waiting(), "the reader to be released")
    assert status(d)["tries_left"] == 4
    terminal.ask()
    terminal.expect(*prompt)
    terminal.tmux("send-keys", "-l", "half-typed")
    bus.touch()
    eventually(lambda: "\n".join(success) in terminal.screen(), terminal.screen)
    assert "half-typed" not in terminal.screen()
    assert status(d)["tries_left"] == 5

    # Another program has the reader, and its match opens nothing here.
    lock_screen(d, bus)
    other = d.start("fprintd-verify")
    eventually(bus.is_waiting, "the other program")
    terminal.ask()
    terminal.expect("Another program is using the fingerprint reader.", "Passphrase:")
    bus.touch()
    assert other.wait(90) == 0
    assert not status(d)["unlocked"]
    terminal.enter(PASSPHRASE)
    eventually(lambda: status(d)["unlocked"], "the passphrase to unlock")

    # The screen's lock takes the reader away, and so does the end of fprintd. The passphrase still works.
    for interrupt in [bus.lock_screen, bus.start_fprintd]:
        lock_screen(d, bus)
        terminal.ask()
        terminal.expect(*prompt)
        interrupt()
        eventually(lambda: not bus.is_waiting(), "the reader to be released")
        assert status(d)["tries_left"] == 5
        terminal.enter(PASSPHRASE)
        eventually(lambda: status(d)["unlocked"], "the passphrase to unlock")

    lock_screen(d, bus)
    terminal.ask()
    terminal.expect(*prompt)
    for outlook in ["4 tries are left.", "3 tries are left.", "2 tries are left.", "1 try is left."]:
        bus.touch("another")
        terminal.expect(outlook, *prompt)
    bus.touch("another")
    terminal.expect("The passphrase is needed now.", "Passphrase:")
    assert not status(d)["fingerprint"] and not bus.is_waiting()
    terminal.enter(PASSPHRASE)
    expect(lambda: status(d)["fingerprint"], True)

    bus.start_fprintd(has_reader=False)
    assert "No fingerprint reader was found" in d.fob("doctor", status=None)


@script.scenario
def setting_up_and_reopening_in_windows(d):
    def answer(label, text):
        d.find(label)
        d.await_focus(label)
        d.type(f"{text}\n")

    bus = set_up(d)
    expected = code(d, "Site")
    app = d.launch("app")
    d.find("Site")
    d.await_focus()
    d.keys("ctrl+comma")
    show_tab(d, "Security")
    d.press("PIN: Set…")
    answer("Passphrase", PASSPHRASE)
    answer("New PIN", PIN)
    answer("Confirm PIN", PIN)
    d.find("PIN: Change…")
    check_names(d)
    assert status(d)["pin"]
    d.click("Fingerprint", "list item")
    d.press("Cancel")
    d.gone("Continue")
    assert not status(d)["fingerprint"]
    d.click("Fingerprint", "list item")
    answer("Passphrase", PASSPHRASE)
    expect(lambda: status(d)["fingerprint"], True)
    d.fob("pin", "reopen", "2h")
    d.find("Reopen After Automatic Lock For: 2 h")

    # A window that locks with the screen leaves the reader to the desktop.
    lock_screen(d, bus)
    d.find("Use Fingerprint")
    assert not bus.is_waiting()
    check_names(d)
    answer("PIN or passphrase", "000000")
    d.find("Wrong PIN. 4 tries are left.")
    d.type(f"{PIN}\n")
    d.gone("Fob Is Locked")

    lock_screen(d, bus)
    d.press("Use Fingerprint")
    d.find("Or touch the fingerprint reader")
    bus.touch("another")
    d.find("The fingerprint did not match. 4 tries are left.")
    bus.touch()
    d.gone("Fob Is Locked")

    d.press("Lock")
    d.find("Fob Is Locked")
    expect(lambda: status(d)["pin"], False)
    answer("Passphrase", PIN)
    d.find("Wrong passphrase. A PIN does not work here.")
    d.type(f"{PASSPHRASE}\n")
    d.gone("Fob Is Locked")
    app.terminate()
    app.wait()

    for reopen in [lambda: answer("PIN or passphrase", PIN), bus.touch]:
        lock_screen(d, bus)
        picker = open_picker(d)
        d.find("Or touch the fingerprint reader")
        reopen()
        d.find("Search accounts: Site")
        d.await_focus("Search accounts")
        d.keys("Return")
        assert picker.wait(90) == 0
        assert d.clipboard() == expected

        lock_screen(d, bus)
        command = d.launch("code", "site", "--gui", stdout=subprocess.PIPE)
        d.find("Touch the fingerprint reader")
        reopen()
        assert command.communicate(timeout=90)[0].strip() == expected


if __name__ == "__main__":
    script.main()
