"""A simulated security key that also has CTAP 2.1's credential management."""

from cryptography.hazmat.primitives.asymmetric import ec
from fido2 import cbor
from fido2.cose import ES256
from key import PROTOCOLS, Credential, CtapError, Key, Status, require, sha256

# The command's number in CTAP 2.1, and in its preview, which libfido2 still uses.
COMMANDS = [0x0A, 0x41]
METADATA, FIRST_SITE, NEXT_SITE, FIRST_CREDENTIAL, NEXT_CREDENTIAL, DELETE = range(1, 7)


class ManagedKey(Key):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.site_names = {}
        # Some keys make every credential discoverable.
        self.stores_everything = False

    def store(self, site, name):
        self.site_names[sha256(site.encode())] = site
        user = {"id": name.encode(), "name": name}
        self.credentials.append(Credential(sha256(site.encode()), ec.generate_private_key(ec.SECP256R1()), user))

    def info(self, request):
        info = super().info(request)
        return info | {4: info[4] | {"credMgmt": True, "credentialMgmtPreview": True}}

    def make(self, request):
        self.site_names[sha256(request[2]["id"].encode())] = request[2]["id"]
        return super().make(request | ({7: {"rk": True}} if self.stores_everything else {}))

    def ctap(self, message):
        if message[0] not in COMMANDS:
            return super().ctap(message)
        try:
            answer = self.manage(cbor.decode(message[1:]))
            return b"\0" + (cbor.encode(answer) if answer else b"")
        except CtapError as error:
            return bytes(error.args)

    def manage(self, request):
        command = request[1]
        if command in (NEXT_SITE, NEXT_CREDENTIAL):
            return self.rest.pop(0)
        signed = bytes([command]) + (cbor.encode(request[2]) if 2 in request else b"")
        require(request.get(4) == PROTOCOLS[self.protocol].authenticate(self.token, signed), Status.PIN_AUTH_INVALID)
        stored = [item for item in self.credentials if item.user]
        if command == METADATA:
            return {1: len(stored), 2: self.room - len(stored)}
        if command == DELETE:
            found = [item for item in stored if item.id == request[2][2]["id"]]
            require(found, Status.NO_CREDENTIALS)
            return self.credentials.remove(found[0])
        if command == FIRST_SITE:
            self.rest = [self.site_entry(site) for site in dict.fromkeys(item.site for item in stored)]
        else:
            self.rest = [self.credential_entry(item) for item in stored if item.site == request[2][1]]
        require(self.rest, Status.NO_CREDENTIALS)
        total = {5 if command == FIRST_SITE else 9: len(self.rest)}
        return self.rest.pop(0) | total

    def site_entry(self, site):
        """CTAP lets a key keep only the end of a name that has more than 32 bytes."""
        name = self.site_names[site]
        return {3: {"id": name if len(name) <= 32 else "…" + name[-29:]}, 4: site}

    def credential_entry(self, item):
        public = dict(ES256.from_cryptography_key(item.key.public_key()))
        return {6: item.user, 7: {"id": item.id, "type": "public-key"}, 8: public}
