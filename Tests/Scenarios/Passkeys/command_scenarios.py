"""`fob passkey` with the vault and with simulated keys. With no arguments it lists the scenarios; FOB NAME runs one."""

import hashlib
import hmac
import json
import os
import subprocess
import sys
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ["Window", "SecurityKeys"]]

from key import Key, SoftFido2  # noqa: E402
from party import Caller, Party, decode, descriptors, encode, outputs, prf  # noqa: E402
from ports import USB, Contactless  # noqa: E402
from readers import Readers, isolate  # noqa: E402
from rig import PASSPHRASE, Script, eventually  # noqa: E402
from samples import https_server, steady  # noqa: E402

script = Script()
PIN = "pïn-1234"


def with_passphrase(d):
    return {"FOB_PASSPHRASE_FILE": str(d.file("passphrase", PASSPHRASE))}


def attach_ports(d):
    """Gives Fob simulated USB ports and NFC pads."""
    readers = Readers()
    d.environment |= {"LD_PRELOAD": os.environ["LD_PRELOAD"], "UMOCKDEV_DIR": readers.bed.get_root_dir()}
    return readers


def pin_file(d, pin=PIN):
    return ["--pin-file", str(d.file(f"pin-{pin}", pin))]


def listed(d, *command):
    return json.loads(d.fob(*(command or ["passkey", "list"]), "--json"))


@script.scenario
def the_vault(d):
    d.vault()
    party = Party()
    present = Caller(d, party, "--yes")
    verified = Caller(d, party, "--yes", **with_passphrase(d))
    for algorithm in [-7, -8, -257]:
        extensions = {"credProps": True, "prf": {"eval": prf(b"a", b"")}}
        made, checked = verified.create(
            user=f"u{algorithm}", algorithms=[-36, algorithm, -7], attestation="direct", extensions=extensions
        )
        assert (checked.fmt, checked.user_verified, checked.credential_backed_up) == ("packed", True, True)
        assert made["response"]["publicKeyAlgorithm"] == algorithm
        assert made["clientExtensionResults"]["credProps"]["rk"]
        by_credential = {"prf": {"eval": prf(b"a"), "evalByCredential": {made["id"]: prf(b"", b"a")}}}
        used, checked = verified.get("AAAA", made["id"], verification="discouraged", extensions=by_credential)
        assert checked.user_verified
        assert outputs(used) == outputs(made)[::-1]
        assert len(set(outputs(used))) == 2

    # Neither an unlocked agent nor --yes verifies the user.
    assert not present.get(made["id"])[1].user_verified
    assert "passphrase is needed" in present.get(made["id"], verification="required", status=4)
    assert "passphrase is needed" in present.get(made["id"], extensions={"prf": {"eval": prf(b"a")}}, status=4)
    assert "Add --yes" in Caller(d, party, **with_passphrase(d)).get(made["id"], status=1)
    assert "3 passkeys match" in present.get(status=3)
    assert present.get(flags=["--account", "u-8"])[0]["response"]["userHandle"] == encode(b"u-8")
    assert "no passkey" in Caller(d, Party(rp_id="login.example.org"), "--yes").get(made["id"], status=3)
    assert "InvalidStateError" in present.create(excludeCredentials=descriptors(made["id"]), status=1)
    assert "NotAllowedError" in Caller(d, party).create(excludeCredentials=descriptors(made["id"]), status=1)

    hidden, checked = present.create(user="u-257", resident="discouraged")
    assert checked.fmt == "none"
    assert not checked.user_verified
    assert present.get(hidden["id"])
    newer = present.create(user="u-257")[0]
    assert present.get(flags=["--account", "u-257"])[0]["id"] == newer["id"]
    assert [item["credential_id"] for item in listed(d, "trash")] == [made["id"]]
    present.get(made["id"], status=3)
    d.fob("restore", "u-257")
    assert present.get(made["id"])
    d.fob("passkey", "rm", "u-8")
    assert len(listed(d, "purge", "--yes")) == 1
    assert len(listed(d)) == 4


@script.scenario
def related_origins(d):
    d.vault()
    document = json.dumps({"origins": ["nonsense", "https://example.de"]}).encode()
    path = ".well-known/webauthn"
    files = {f"example.com/{path}": ("application/json; charset=utf-8", document), f"example.net/{path}": document}
    network = https_server(d, files)[0]
    assert Caller(d, Party("https://example.de", "example.com"), "--yes", **network).create()
    for origin, rp_id in [("https://example.fr", "example.com"), ("https://example.de", "example.net")]:
        assert "SecurityError" in Caller(d, Party(origin, rp_id), "--yes", **network).create(status=1)
    untrusted = {"https_proxy": network["https_proxy"]}
    assert "SecurityError" in Caller(d, Party("https://example.de", "example.com"), "--yes", **untrusted).get(status=1)


@script.scenario
def moving_passkeys(d):
    d.vault(steady("Long"), steady("A").replace("999999999", "30"))
    party = Party()
    caller = Caller(d, party, "--yes", **with_passphrase(d))
    extensions = {"prf": {"eval": prf(b"a")}}
    made = [caller.create(user=str(n), algorithms=[n], extensions=extensions)[0] for n in [-7, -8, -257]]
    exported = d.fob("export", "--format", "cxf", status=5)
    secret = json.loads(exported)["accounts"][0]["items"][1]["credentials"][0]["fido2Extensions"]["hmacCredentials"]
    salt = hashlib.sha256(b"WebAuthn PRF\0a").digest()
    assert hmac.digest(decode(secret["credWithUV"]), salt, "sha256") == outputs(made[2])[0]
    before = listed(d)
    d.environment["FOB_HOME"] = str(d.folder / "other")
    d.fob("init")
    assert [json.loads(d.fob("import", "-", "--json", stdin=exported))["added"] for _ in range(2)] == [4, 0]
    assert listed(d) == before
    for credential in made:
        assert outputs(caller.get(credential["id"], extensions=extensions)[0]) == outputs(credential)


@script.scenario
def keys_by_usb_and_nfc(d):
    readers = attach_ports(d)
    party = Party()
    assert "No security key" in Caller(d, party, "--yes", "--key").create(status=1)
    for protocol, is_nfc in [(2, False), (1, True)]:
        key = Key(PIN, protocol, room=2)
        port = readers.plug(Contactless(key), is_pad=True) if is_nfc else USB(readers.bed, key)
        bare = Caller(d, party, "--yes", "--key")
        caller = Caller(d, party, "--yes", "--key", *pin_file(d, "pi\u0308n-1234"))
        extensions = {"credProps": True, "prf": {"eval": prf(b"a", b"b")}}
        first, checked = caller.create(algorithms=[-257, -8], attestation="direct", extensions=extensions)
        assert (checked.fmt, checked.user_verified, first["authenticatorAttachment"]) == (
            "packed",
            True,
            "cross-platform",
        )
        assert first["response"]["transports"] == ["nfc" if is_nfc else "usb"]
        salts = [hashlib.sha256(b"WebAuthn PRF\0" + text).digest() for text in [b"a", b"b"]]
        assert outputs(first) == [hmac.digest(key.credentials[0].secrets[1], salt, "sha256") for salt in salts]
        second, checked = caller.create(user="you")
        assert checked.fmt == "none"

        many = [encode(os.urandom(size)) for size in [48] * 9 + [500]]
        by_credential = {"prf": {"evalByCredential": {many[0]: prf(b"x"), first["id"]: prf(b"b")}}}
        touches = key.touches
        assert (
            outputs(caller.get(*many, first["id"], verification="discouraged", extensions=by_credential)[0])
            == outputs(first)[1:]
        )
        assert key.touches == touches + 1
        assert not bare.get(second["id"], verification="discouraged")[1].user_verified
        assert "2 passkeys match" in caller.get(status=3)
        assert caller.get(flags=["--account", "you"])[0]["id"] == second["id"]
        assert "no passkey" in caller.get(*many, status=3)
        assert "InvalidStateError" in caller.create(
            resident="discouraged", excludeCredentials=descriptors(*many, second["id"]), status=1
        )
        assert "NotSupportedError" in caller.create(algorithms=[-257], status=1)
        assert "is full" in caller.create(user="third", status=1)
        third = caller.create(user="third", resident="preferred", extensions={"credProps": True})[0]
        assert third["clientExtensionResults"] == {"credProps": {"rk": False}}

        assert "--pin-file" in bare.get(second["id"], status=4)
        assert "at least 4" in bare.get(second["id"], flags=pin_file(d, "123"), status=1)
        assert key.tries == 8
        for message in ["7 more tries", "6 more tries", "Unplug the key"]:
            assert message in bare.get(second["id"], flags=pin_file(d, "wrong"), status=4)
        key.tries = 0
        assert "Only a reset" in caller.get(second["id"], status=4)
        readers.unplug(port) if is_nfc else port.unplug()


@script.scenario
def other_kinds_of_key(d):
    readers = attach_ports(d)
    party = Party()
    caller = Caller(d, party, "--yes", "--key")
    port = USB(readers.bed, key := Key())
    made, checked = caller.create(extensions={"prf": {}})
    assert not checked.user_verified
    assert made["clientExtensionResults"] == {"prf": {"enabled": True}}
    assert caller.get()
    assert "ConstraintError" in caller.create(verification="required", status=1)
    assert "fob passkey pin" in caller.get(extensions={"prf": {"eval": prf(b"a")}}, status=1)
    d.fob("passkey", "pin", "--new-pin-file", pin_file(d, "first")[1])
    d.fob("passkey", "pin", *pin_file(d, "first"), "--new-pin-file", pin_file(d)[1])
    assert key.pin == PIN
    key.sensor = [False, True]
    assert caller.get(verification="required")[1].user_verified
    assert key.sensor == []

    # With two keys plugged in, Fob uses the one that is touched.
    other = USB(readers.bed, idle := Key())
    idle.touches_itself = False
    key.sensor = None
    assert caller.get(flags=pin_file(d))
    port.unplug()
    idle.touch_timeout = 0
    assert "not touched" in caller.create(status=1)
    other.unplug()

    for is_nfc in [False, True]:
        old = Key(ctap2=False)
        port = readers.plug(Contactless(old), is_pad=True) if is_nfc else USB(readers.bed, old)
        assert "ConstraintError" in caller.create(status=1)
        made, checked = caller.create(algorithms=[-8, -7], resident="preferred", attestation="direct")
        assert checked.fmt == "fido-u2f"
        assert caller.get("AAAA", made["id"])
        readers.unplug(port) if is_nfc else port.unplug()


@script.scenario
def a_u2f_key_obeys_timeout_and_cancel(d):
    party = Party()
    key = Key(ctap2=False)
    USB(attach_ports(d).bed, key)
    caller = Caller(d, party, "--yes", "--key")
    key.touches_itself = False
    process = caller.start("create", party.creation(resident="discouraged"))
    key.touch()
    made = caller.result(process)
    party.register(made)
    assert "NotAllowedError" in caller.get(made["id"], timeout=10000, status=1)

    key.waiting.clear()
    process = caller.start("create", party.creation(resident="discouraged"), "--gui")
    assert key.waiting.wait(90)
    d.press("Cancel")
    assert "NotAllowedError" in caller.result(process, status=1)


@script.scenario
def a_registration_from_before_webauthn(d):
    bed = attach_ports(d).bed
    app_id = "https://www.example.org/u2f.json"
    for ctap2 in [False, True]:
        party = Party()
        caller = Caller(d, party, "--yes", "--key")
        port = USB(bed, key := Key(ctap2=ctap2))
        old, new = (caller.create(resident="discouraged")[0]["id"] for _ in range(2))
        key.credentials[0].site = hashlib.sha256(app_id.encode()).digest()
        assert "no passkey" in caller.get(old, status=3)
        assert caller.get(old, new, extensions={"appid": app_id})[0]["clientExtensionResults"] == {"appid": False}
        for foreign in ["https://example.com/u2f.json", "http://example.org/u2f.json", "example.org"]:
            assert "SecurityError" in caller.get(old, extensions={"appid": foreign}, status=1)

        used = caller.result(caller.start("get", party.request("AAAA", old, extensions={"appid": app_id})))
        party.rp_id = app_id
        assert used["clientExtensionResults"] == {"appid": True}
        assert party.sign_in(used)
        port.unplug()


@script.scenario
def a_key_that_demands_a_new_pin(d):
    USB(attach_ports(d).bed, key := Key(pin="first"))
    key.needs_new_pin = True
    party = Party()
    caller = Caller(d, party, "--yes", "--key")
    assert "demands a new PIN" in caller.create(*pin_file(d, "first"), status=4)
    assert key.tries == 8
    process = caller.start("create", party.creation(), "--gui")
    d.find("The key demands a new PIN")
    d.press("Yes")
    for title, text in [
        ("PIN of the Security Key", "first"),
        ("New PIN for the key", "second"),
        ("Confirm PIN", "second"),
    ]:
        d.window(title)
        d.type(text + "\n")
    assert party.register(caller.result(process)).user_verified
    assert key.pin == "second"


@script.scenario
def an_independent_key(d):
    USB(attach_ports(d).bed, SoftFido2(d.folder, "12345678"))
    caller = Caller(d, Party(), "--yes", "--key", *pin_file(d, "12345678"))
    made = caller.create(resident="discouraged")[0]
    assert caller.get(made["id"])[1].user_verified
    assert "Wrong PIN" in Caller(d, Party(), "--yes", "--key", *pin_file(d)).get(made["id"], status=4)


@script.scenario
def dialogs_for_a_key(d):
    bed = attach_ports(d).bed
    party = Party()
    caller = Caller(d, party, "--key", "--gui")
    key = Key()
    key.touches_itself = False
    process = caller.start("create", party.creation(verification="required"))
    d.find("https://login.example.org")
    d.press("Create")
    d.find("Plug In or Tap")
    port = USB(bed, key)
    d.press("Yes")
    for pin in ["1111", PIN]:
        for field in ["New PIN for the key", "Confirm PIN"]:
            d.fill(field, pin)
            d.press("Continue")
    d.find("Touch Your Security Key")
    key.touch()
    assert party.register(caller.result(process)).user_verified
    assert key.pin == PIN

    def type_pin(pin, after=""):
        eventually(lambda: any(after in name for name in d.names()))
        d.fill("PIN of the Security Key", pin)
        d.press("Continue")

    process = caller.start("get", party.request())
    d.press("Sign In")
    for after in ["", "7 more tries", "6 more tries"]:
        type_pin("wrong", after)
    eventually(lambda: any("Unplug the key" in name for name in d.names()))
    port.unplug()
    USB(bed, key)
    type_pin(PIN)
    d.find("Touch Your Security Key")
    assert key.waiting.wait(90)
    d.press("Cancel")
    assert "canceled" in caller.result(process, status=1)
    assert key.canceled.is_set()
    assert key.touches == 1


@script.scenario
def a_key_that_unlocks_the_vault(d):
    bed = attach_ports(d).bed
    d.vault(steady("A"))
    port = USB(bed, Key(PIN, hmac_secret=False))
    d.fob("slots", "add", "key", *pin_file(d), status=1)
    port.unplug()
    port = USB(bed, key := Key(PIN))
    d.fob("slots", "add", "key", *pin_file(d))
    d.fob("slots", "add", "key", *pin_file(d), status=1)
    assert [slot["type"] for slot in listed(d, "slots")].count("key") == 1
    assert key.credentials[0].site == hashlib.sha256(b"fob:vault").digest()
    assert "SecurityError" in Caller(d, Party(rp_id="fob:vault"), "--yes", "--key", *pin_file(d)).get(status=1)

    def unlock(*flags, status=0):
        d.fob("lock")
        for command in [["unlock", "--key", *flags], ["code", "a"]]:
            done = subprocess.run([d.program, *command], env=d.environment, capture_output=True, start_new_session=True)
            assert done.returncode == status, done

    d.fob("slots", "add", "recovery")  # This replaces the vault's data key without using the security key.
    unlock(*pin_file(d), "--for", "1h")
    unlock(*pin_file(d, "wrong"), status=4)
    port.unplug()
    port = USB(bed, Key(PIN))
    unlock(*pin_file(d), status=4)
    port.unplug()
    USB(bed, key)

    d.launch("app")
    d.press("Use a Security Key")
    d.fill("PIN of the Security Key", PIN)
    d.press("Continue")
    d.find("Accounts", "list")
    d.fob("slots", "rm", "key", "--yes")
    unlock(*pin_file(d), status=4)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        isolate()
    script.main()
