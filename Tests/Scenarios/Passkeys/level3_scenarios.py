"""WebAuthn's extensions and signals. With no arguments it lists the scenarios; FOB NAME runs one."""

import hashlib
import json
import os
import sys
import zlib
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ["Window", "SecurityKeys"]]

from browser_scenarios import await_no_dialog  # noqa: E402
from chromium import Chromium  # noqa: E402
from command_scenarios import PIN, attach_ports, listed, pin_file  # noqa: E402
from cryptography.hazmat.primitives.ciphers.aead import AESGCM  # noqa: E402
from extension_scenarios import PACKAGES, firefox, open_page, prepare  # noqa: E402
from fido2 import cbor  # noqa: E402
from fido2.webauthn import AuthenticatorData  # noqa: E402
from key import AAGUID, CtapError, Key, Status, require, sha256  # noqa: E402
from party import Caller, Party, decode, descriptors, encode  # noqa: E402
from ports import USB  # noqa: E402
from readers import isolate  # noqa: E402
from rig import Script, eventually  # noqa: E402

script = Script()
PROTOTYPE = Path("/usr/share/javascript/prototype/prototype.js")
BLOB = b"a certificate " * 100
PROTECTED = {"credentialProtectionPolicy": "userVerificationRequired", "enforceCredentialProtectionPolicy": True}
UNVERIFIED = {"verification": "discouraged"}
# Another extension, or a page that fills a new frame, can change built-ins before Fob's script runs.
EARLY_SCRIPT = """
  self.ranFirst = !(Symbol.for("fob.passkeys") in Navigator.prototype);
  Array.from = (items) => [...items];
  Object.entries = Object.fromEntries = Object.assign = () => [];
  self.Promise = class extends Promise {};
"""
# Prototype.js 1.6 also gave arrays a toJSON. The rest is what a test double or a careless polyfill might leave.
BREAK_BUILT_INS = """
  const broken = () => { throw new Error("A replaced built-in was called") };
  const saved = [];
  const replace = (owner, names) => names.split(" ").forEach((name) => saved.push([owner, name, owner[name]]));
  replace(Array, "from isArray");
  replace(Array.prototype, "map forEach filter join sort slice toJSON");
  replace(Object, "assign create defineProperty entries fromEntries keys getOwnPropertyDescriptor");
  replace(String.prototype, "replace startsWith slice charCodeAt");
  replace(WeakMap.prototype, "get set");
  replace(Function.prototype, "call apply bind");
  replace(self, "atob btoa Promise CustomEvent DOMException Boolean");
  const restore = () => { for (const [owner, name, value] of saved) owner[name] = value; };
  for (const [owner, name] of saved) owner[name] = broken;
"""


class RecentKey(Key):
    """A key with the extensions of CTAP 2.1."""

    def __init__(self):
        super().__init__(PIN)
        self.asked = {}
        self.blobs = b"\x80" + sha256(b"\x80")[:16]

    def ctap(self, message):
        if message[0] != 0x0C:
            return super().ctap(message)
        request = cbor.decode(message[1:])
        offset = request[3]
        if 1 in request:
            return b"\0" + cbor.encode({1: self.blobs[offset : offset + request[1]]})
        try:
            signed = b"\xff" * 32 + b"\x0c\0" + offset.to_bytes(4, "little") + sha256(request[2])
            require(self.is_verified(request.get(5), signed), Status.PIN_REQUIRED)
        except CtapError as error:
            return bytes(error.args)
        self.blobs = self.blobs[:offset] + request[2]
        return b"\0"

    def info(self, request):
        info = super().info(request)
        info[2] += ["credBlob", "credProtect", "largeBlobKey", "minPinLength"]
        info[4]["largeBlobs"] = True
        return info | {5: 1200, 15: 32}

    def data(self, site, flags, rest=b"", extensions=None):
        return super().data(site, flags, rest, (extensions or {}) | self.outputs_to_add)

    def make(self, request):
        asked = request.get(6, {})
        outputs = {"credBlob": True, "credProtect": asked.get("credProtect"), "minPinLength": 4}
        self.outputs_to_add = {name: value for name, value in outputs.items() if name in asked}
        answer = super().make(request)
        self.asked = asked | {"largeBlobKey": os.urandom(32) if asked.get("largeBlobKey") else None}
        return answer | ({5: self.asked["largeBlobKey"]} if self.asked["largeBlobKey"] else {})

    def get(self, request):
        asked = request.get(4, {})
        require(6 in request or self.asked.get("credProtect") != 3, Status.NO_CREDENTIALS)
        self.outputs_to_add = {"credBlob": self.asked["credBlob"]} if asked.get("credBlob") else {}
        return super().get(request) | ({7: self.asked["largeBlobKey"]} if asked.get("largeBlobKey") else {})

    def large_blob(self):
        """Decrypts the only blob, as CTAP lays it down."""
        (entry,) = cbor.decode(self.blobs[:-16])
        associated = b"blob" + entry[3].to_bytes(8, "little")
        return zlib.decompress(AESGCM(self.asked["largeBlobKey"]).decrypt(entry[2], entry[1], associated), -15)


def results(answer):
    return answer[0]["clientExtensionResults"]


def authenticator_data(credential):
    return AuthenticatorData(decode(credential["response"]["authenticatorData"]))


@script.scenario
def extensions_on_a_key(d):
    bed = attach_ports(d).bed
    caller = Caller(d, Party(), "--yes", "--key", *pin_file(d))
    port = USB(bed, key := RecentKey())
    extensions = PROTECTED | {"credBlob": "AQID", "largeBlob": {"support": "required"}, "minPinLength": True}
    made = caller.create(extensions=extensions)[0]
    assert made["clientExtensionResults"] == {"credBlob": True, "largeBlob": {"supported": True}}
    assert authenticator_data(made).extensions == {"credBlob": True, "credProtect": 3, "minPinLength": 4}
    read = {"largeBlob": {"read": True}}
    assert results(caller.get(extensions=read | {"getCredBlob": True})) == {"getCredBlob": "AQID", "largeBlob": {}}
    write = {"largeBlob": {"write": encode(BLOB)}}
    assert results(caller.get(made["id"], verification="discouraged", extensions=write))["largeBlob"]["written"]
    assert key.large_blob() == BLOB
    used = caller.get(made["id"], verification="discouraged", extensions=read)
    assert used[1].user_verified
    assert decode(results(used)["largeBlob"]["blob"]) == BLOB

    # The site learns the key's model only if it asks for attestation, of which the dialog warns.
    assert authenticator_data(made).credential_data.aaguid == bytes(16)
    assert authenticator_data(caller.create(attestation="direct")[0]).credential_data.aaguid == AAGUID
    port.unplug()

    app_id = "https://www.example.org/u2f.json"
    for ctap2 in [True, False]:
        port = USB(bed, key := Key(ctap2=ctap2))
        for required in [PROTECTED, {"largeBlob": {"support": "required"}}]:
            assert "this key cannot" in caller.create(resident="preferred", extensions=required, status=1)
        assert not key.credentials
        optional = {"credentialProtectionPolicy": "userVerificationRequired", "credBlob": "AQ", "largeBlob": {}}
        old = caller.create(resident="discouraged", extensions=optional)[0]
        assert old["clientExtensionResults"] == {"credBlob": False, "largeBlob": {"supported": False}}
        assert results(caller.get(old["id"], extensions=write)) == {"largeBlob": {"written": False}}

        key.credentials[0].site = hashlib.sha256(app_id.encode()).digest()
        options = {"resident": "discouraged", "extensions": {"appidExclude": app_id}}
        touches = key.touches
        assert "InvalidStateError" in caller.create(excludeCredentials=descriptors(old["id"]), **options, status=1)
        assert key.touches == touches + ctap2
        assert results(caller.create(excludeCredentials=descriptors("AAAA"), **options)) == {"appidExclude": True}
        port.unplug()


@script.scenario
def blobs_in_an_export(d):
    d.vault()
    caller = Caller(d, Party(), "--yes")
    made = caller.create(extensions={"credBlob": "AQID"})[0]
    caller.get(made["id"], extensions={"largeBlob": {"write": encode(BLOB)}})
    exported = json.loads(d.fob("export", "--format", "cxf"))
    extensions = exported["accounts"][0]["items"][0]["credentials"][0]["fido2Extensions"]
    assert zlib.decompress(decode(extensions["largeBlob"]["data"]), -15) == BLOB
    assert (extensions["largeBlob"]["uncompressedSize"], extensions["credBlob"]) == (len(BLOB), "AQID")

    extensions["largeBlob"] = {"uncompressedSize": 5, "data": encode(zlib.compress(b"other", wbits=-15))}
    d.environment["FOB_HOME"] = str(d.folder / "other")
    d.vault()
    d.fob("import", "-", stdin=json.dumps(exported))
    used = caller.get(extensions={"largeBlob": {"read": True}, "getCredBlob": True})
    assert results(used) == {"getCredBlob": "AQID", "largeBlob": {"blob": encode(b"other")}}


def check_page(d, tab, party, user):
    """Uses a passkey on a page that has replaced built-ins, and then has the page signal about it."""

    def ask(verb, options, button):
        parse = {"create": "parseCreationOptionsFromJSON", "get": "parseRequestOptionsFromJSON"}[verb]
        tab.send(
            f"const publicKey = PublicKeyCredential.{parse}({json.dumps(options)}); {BREAK_BUILT_INS}"
            f"try {{ return (await navigator.credentials.{verb}({{publicKey}})).toJSON() }} finally {{ restore() }}"
        )
        d.press(button)
        outcome = tab.outcome()
        await_no_dialog(d)
        return outcome

    def signal(kind, **options):
        tab.run(f"await PublicKeyCredential.signal{kind}({json.dumps(options | {'rpId': party.rp_id})})")

    def trashed():
        return [(item["credential_id"], item["trashed_by_site"]) for item in listed(d, "trash")]

    tab.run(f"document.querySelector('img').remove(); (0, eval)({json.dumps(PROTOTYPE.read_text())})")
    party.register(made := ask("create", party.creation(user, **UNVERIFIED), "Create")["value"])
    party.sign_in(ask("get", party.request("AAAA", made["id"], **UNVERIFIED), "Sign In")["value"])
    excluding = party.creation(user, excludeCredentials=descriptors(made["id"]), **UNVERIFIED)
    assert ask("create", excluding, "Create")["error"] == "InvalidStateError"

    user_id = encode(user.encode())
    signal("CurrentUserDetails", userId=user_id, name=f"new {user}", displayName="")
    signal("UnknownCredential", credentialId=made["id"])
    eventually(lambda: trashed() == [(made["id"], True)], "the passkey to go to the trash")
    assert f"new {user}  passkey, removed by the site" in d.fob("trash")
    signal("AllAcceptedCredentials", userId=user_id, allAcceptedCredentialIds=[made["id"]])
    eventually(lambda: not trashed(), "the passkey to come back")
    signal("AllAcceptedCredentials", userId=user_id, allAcceptedCredentialIds=[])
    eventually(trashed, "the passkey to go to the trash again")
    assert not d.has_window(".*Passkey.*")
    d.fob("restore", f"new {user}")


def chromium(d, url):
    browser = Chromium(d, f"--load-extension={PACKAGES}/extension", "--no-first-run", is_headless=False)
    session = browser.open("about:blank")
    browser.call("Page.enable", session)
    browser.call("Page.addScriptToEvaluateOnNewDocument", session, source=EARLY_SCRIPT)
    browser.call("Page.navigate", session, url=url)
    return browser.process


@script.scenario
def signals_and_replaced_built_ins(d):
    site = prepare(d)
    party = Party(site.origin(), "example.localhost")
    for browser in [chromium, firefox]:
        process, tab = open_page(d, browser, site, browser.__name__)
        assert browser is firefox or tab.run("return ranFirst")
        check_page(d, tab, party, browser.__name__)
        process.terminate()
    url, tab = site.page("own")
    d.launch("browse", url)
    check_page(d, tab, party, "own")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        isolate()
    script.main()
