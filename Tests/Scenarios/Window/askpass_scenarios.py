"""ssh's prompts as dialogs. With no arguments it lists the scenarios; FOB NAME runs one."""

import subprocess
from pathlib import Path

from rig import PASSPHRASE, Script, eventually
from samples import steady
from scenarios import code

script = Script()


def ask(d, prompt, **variables):
    """Starts the askpass program as an ssh without a terminal would."""
    program = str(Path(d.program).with_name("fob-askpass"))
    return d.start("setsid", program, prompt, stdout=subprocess.PIPE, **variables)


def answer_of(process):
    return process.communicate(timeout=60)[0], process.returncode


@script.scenario
def prompts_without_a_terminal(d):
    d.vault(steady("A"))
    d.fob("edit", "A", "--site", "example.org")
    d.fob("lock")

    asking = ask(d, "(me@example.org) Verification code: ")
    d.find("Unlock Fob to give a code to example.org.")
    d.await_focus()
    d.type(f"{PASSPHRASE}\n")
    assert answer_of(asking) == (f"{code(d, 'A')}\n", 0)

    asking = ask(d, "(me@example.org) <b>Password</b>: ")
    d.find("(me@example.org) <b>Password</b>:")
    d.await_focus()
    d.type("open sesame \n")
    assert answer_of(asking) == ("open sesame \n", 0)

    asking = ask(d, "The host is unknown.\nAre you sure you want to continue connecting (yes/no/[fingerprint])? ")
    d.press("Cancel")
    assert answer_of(asking) == ("no\n", 0)

    asking = ask(d, "Allow use of key?", SSH_ASKPASS_PROMPT="confirm")
    d.press("Allow")
    assert answer_of(asking) == ("", 0)

    asking = ask(d, "Confirm user presence", SSH_ASKPASS_PROMPT="none")
    d.find("Confirm user presence")
    asking.terminate()
    eventually(lambda: not d.has_window("SSH"), "the notice to close")


if __name__ == "__main__":
    script.main()
