"""Listing and deleting the passkeys on a simulated key. With no arguments it lists the scenarios; FOB NAME runs one."""

import json
import subprocess
import sys
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ["Window", "SecurityKeys"]]

from command_scenarios import PIN, attach_ports, pin_file  # noqa: E402
from key import Key, SoftFido2  # noqa: E402
from managed_key import ManagedKey  # noqa: E402
from party import Caller, Party, encode  # noqa: E402
from ports import USB, Contactless  # noqa: E402
from readers import isolate  # noqa: E402
from rig import Script, eventually  # noqa: E402
from samples import steady  # noqa: E402

script = Script()


def start(d, *arguments, pin=PIN):
    command = [d.program, "passkey", *arguments, "--key", *(pin_file(d, pin) if pin else [])]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = subprocess.Popen(command, env=d.environment, text=True, start_new_session=True, **pipes)
    d.callback(process.kill)
    return process


def run(d, *arguments, status=0, **options):
    """Returns the output and the errors of `fob passkey … --key`, without a terminal."""
    process = start(d, *arguments, **options)
    texts = process.communicate(timeout=180)
    assert process.returncode == status, (process.returncode, texts)
    return texts


def names(d):
    return [item["name"] for item in json.loads(run(d, "list", "--json")[0])]


@script.scenario
def from_the_command_line(d):
    readers = attach_ports(d)
    assert "No security key" in run(d, "list", status=1)[1]
    for key, words in [
        (Key(PIN), "cannot list or delete"),
        (Key(ctap2=False), "cannot list or delete"),
        (SoftFido2(d.folder, "12345678"), "cannot list or delete"),
        (ManagedKey(), "the key has none. Run 'fob passkey pin'"),
    ]:
        port = USB(readers.bed, key)
        assert words in run(d, "list", status=1)[1]
        port.unplug()

    port = USB(readers.bed, key := ManagedKey(PIN, sensor=[]))
    assert "has no passkeys" in run(d, "list")[1]
    caller = Caller(d, Party(), "--yes", "--key", *pin_file(d))
    made = caller.create(user="ann")[0]
    key.store("example.org", "joann")
    key.store("bank.example", "evil\x1b[2J")
    key.store("a-very-long-name-for-a-sign-in-page.example.org", "long")
    output, errors = run(d, "list")
    assert "\x1b" not in output and len(output.splitlines()) == 3
    assert "1 more passkey cannot be listed" in errors and "room for about 21 more" in errors
    ann = json.loads(run(d, "list", "--json")[0])[1]
    assert (ann["rp_id"], ann["credential_id"], ann["user_handle"]) == ("example.org", made["id"], encode(b"ann"))
    assert "needs its PIN" in run(d, "list", pin=None, status=4)[1]
    assert "7 more tries" in run(d, "rm", "ann", "--yes", pin="wrong", status=4)[1]
    assert "cannot be undone" in run(d, "rm", "ann", status=1)[1]
    assert "2 passkeys match" in run(d, "rm", "example.org", "--yes", status=3)[1]
    assert "No passkey on the key" in run(d, "rm", "nothing", "--yes", status=3)[1]
    assert len(key.credentials) == 4
    assert json.loads(run(d, "rm", "ann", "--yes", "--json")[0]) == ann
    assert names(d) == ["evil\x1b[2J", "joann"]
    caller.get(made["id"], status=3)

    # Of several keys, only the one that is touched gets the PIN.
    other_port = USB(readers.bed, other := ManagedKey("another PIN"))
    other.store("example.org", "joann")
    key.touches_itself = other.touches_itself = False
    process = start(d, "rm", "joann", "--yes")
    key.touch()
    assert "Deleted from the key" in process.communicate(timeout=180)[0]
    assert (len(key.credentials), len(other.credentials), other.tries) == (2, 1, 8)
    other_port.unplug()
    key.touches_itself = True

    d.vault(steady("A"))
    key.stores_everything = True
    d.fob("slots", "add", "key", *pin_file(d))
    d.fob("lock")
    assert "unlocks a Fob vault" in run(d, "list")[0]
    assert "unlocks your vault" in run(d, "rm", "fob:vault", "--yes", status=1)[1]
    d.fob("slots", "rm", "key", "--yes")
    assert "old backup" in run(d, "rm", "fob:vault", status=1)[1]
    run(d, "rm", "fob:vault", "--yes")
    d.fob("passkey", "list", *pin_file(d), status=2)
    port.unplug()
    readers.plug(Contactless(tapped := ManagedKey(PIN, protocol=1)), is_pad=True)
    tapped.store("example.org", "tap")
    assert names(d) == ["tap"]
    run(d, "rm", "tap", "--yes")
    assert not tapped.credentials


@script.scenario
def in_the_app(d):
    bed = attach_ports(d).bed
    d.vault(steady("A"))
    key = ManagedKey(PIN)
    port = USB(bed, key)
    key.stores_everything = True
    d.fob("slots", "add", "key", *pin_file(d))
    for site in ["github.com", "example.org"]:
        key.store(site, "<b>ann</b>")

    def give_pin(pin=PIN):
        d.fill("PIN of the Security Key", pin)
        d.press("Continue")

    d.launch("app")
    d.find("Accounts", "list")
    d.keys("alt+2")
    d.press("Passkeys on a Security Key")
    give_pin()
    d.find("fob:vault (vault), unlocks your vault")
    assert not d.seen("Delete fob:vault")
    d.press("Delete github.com (<b>ann</b>)")
    assert "cannot be undone" in d.find("github.com (<b>ann</b>) will be erased").name
    d.press("Cancel")
    d.gone("Delete Passkey from")

    # Another key with the same PIN and the same account keeps its passkey.
    port.unplug()
    port = USB(bed, twin := ManagedKey(PIN))
    twin.store("github.com", "<b>ann</b>")
    for outcome in ["That passkey is not on this key", None]:
        d.press("Delete github.com")
        d.find("Delete Passkey from")
        d.press("Delete")
        give_pin()
        if outcome:
            d.find(outcome)
            d.keys("Escape")
            d.gone(outcome)
            port.unplug()
            USB(bed, key)
    eventually(lambda: len(key.credentials) == 2)
    d.gone("Delete github.com")
    assert d.seen("Delete example.org") and len(twin.credentials) == 1


if __name__ == "__main__":
    if len(sys.argv) > 1:
        isolate()
    script.main()
