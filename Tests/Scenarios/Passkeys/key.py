"""A simulated security key that speaks CTAP 2 and U2F, and does what a test tells it to."""

import datetime
import hashlib
import hmac
import os
import threading
import time
from dataclasses import dataclass, field

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519
from fido2 import cbor
from fido2.cose import ES256, EdDSA
from fido2.ctap2.pin import PinProtocolV1, PinProtocolV2

PROTOCOLS = {1: PinProtocolV1(), 2: PinProtocolV2()}
AAGUID = b"a simulated key."


class Refusal(Exception):
    pass


def require(condition, status):
    if not condition:
        raise Refusal(status)


def sha256(data):
    return hashlib.sha256(data).digest()


def sign(key, data):
    return key.sign(data) if isinstance(key, ed25519.Ed25519PrivateKey) else key.sign(data, ec.ECDSA(hashes.SHA256()))


def certificate(key):
    parts = {"C": "AA", "O": "Simulation", "OU": "Authenticator Attestation", "CN": "Key"}
    name = x509.Name.from_rfc4514_string(",".join(f"{kind}={value}" for kind, value in parts.items()))
    start = datetime.datetime(2020, 1, 1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, start, start.replace(year=2099))
    builder = builder.add_extension(x509.BasicConstraints(False, None), True)
    return builder.sign(key, hashes.SHA256()).public_bytes(serialization.Encoding.DER)


@dataclass
class Credential:
    site: bytes
    key: object
    user: dict | None = None
    id: bytes = field(default_factory=lambda: os.urandom(48))
    # Without verification, and with it.
    secrets: list = field(default_factory=lambda: [os.urandom(32), os.urandom(32)])


class Key:
    def __init__(self, pin=None, protocol=2, algorithms=(-7, -8), room=25, hmac_secret=True, ctap2=True, sensor=None):
        """A sensor is a list of whether each finger is recognized."""
        self.pin, self.protocol, self.algorithms, self.room = pin, protocol, algorithms, room
        self.hmac_secret, self.ctap2, self.sensor = hmac_secret, ctap2, sensor
        self.credentials, self.tries, self.counter, self.touches = [], 8, 0, 0
        self.touches_itself, self.touch_patience, self.needs_new_pin = True, 90, False
        self.waiting, self.touched, self.cancelled = threading.Event(), threading.Event(), threading.Event()
        self.maker = ec.generate_private_key(ec.SECP256R1())
        self.power_on()

    def power_on(self):
        self.misses, self.token, self.rest = 0, os.urandom(32), []
        self.agreement = ec.generate_private_key(ec.SECP256R1())

    def touch(self):
        assert self.waiting.wait(90)
        self.touched.set()

    def wait_for_touch(self):
        deadline = time.monotonic() + self.touch_patience
        self.waiting.set()
        try:
            while not (self.touches_itself or self.touched.wait(0.01)):
                require(not self.cancelled.is_set(), 0x2D)
                require(time.monotonic() < deadline, 0x2F)
            self.touches += 1
        finally:
            self.waiting.clear()
            self.touched.clear()

    def ctap(self, message):
        operations = {1: self.make, 2: self.get, 4: self.info, 6: self.client_pin, 8: lambda _: self.rest.pop(0)}
        try:
            require(self.ctap2 and message[0] in operations, 0x01)
            answer = operations[message[0]](cbor.decode(message[1:]) if message[1:] else {})
            return b"\0" + (cbor.encode(answer) if answer else b"")
        except Refusal as refusal:
            return bytes(refusal.args)

    def info(self, _):
        options = {"rk": self.room > 0, "clientPin": bool(self.pin), "pinUvAuthToken": self.protocol == 2}
        options |= {"makeCredUvNotRqd": self.protocol == 2} | ({"uv": True} if self.sensor is not None else {})
        extensions = ["hmac-secret"] if self.hmac_secret else ["credBlob"]
        facts = {1: ["U2F_V2", "FIDO_2_0"], 2: extensions, 3: AAGUID, 4: options, 6: [self.protocol], 7: 4, 8: 128}
        return facts | ({12: True} if self.needs_new_pin else {})

    def shared(self, theirs):
        point = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), b"\4" + theirs[-2] + theirs[-3])
        return PROTOCOLS[self.protocol].kdf(self.agreement.exchange(ec.ECDH(), point))

    def client_pin(self, request):
        protocol, command = PROTOCOLS[self.protocol], request[2]
        if command == 1:
            return {3: self.tries}
        if command == 2:
            return {1: dict(ES256.from_cryptography_key(self.agreement.public_key())) | {3: -25}}
        secret = self.shared(request[3])
        if command == 6:
            require(self.sensor, 0x3C)
            require(self.sensor.pop(0), 0x3F)
        elif command == 3:
            require(not self.pin, 0x33)
        else:
            self.check_pin(protocol.decrypt(secret, request[6]))
        if command in (3, 4):
            new = protocol.decrypt(secret, request[5]).rstrip(b"\0").decode()
            require(len(set(new)) > 1, 0x37)
            self.pin, self.needs_new_pin = new, False
            return None
        require(command == 6 or not self.needs_new_pin, 0x31 if command == 5 else 0x37)
        self.token = os.urandom(32)
        return {2: protocol.encrypt(secret, self.token)}

    def check_pin(self, digest):
        require(self.pin, 0x35)
        require(self.tries, 0x32)
        require(self.misses < 3, 0x34)
        if digest == sha256(self.pin.encode())[:16]:
            self.tries, self.misses = 8, 0
        else:
            self.tries, self.misses = self.tries - 1, self.misses + 1
            raise Refusal(0x32 if not self.tries else 0x34 if self.misses == 3 else 0x31)

    def is_verified(self, proof, message):
        if proof == b"":  # How a client asks which of several keys is meant.
            self.wait_for_touch()
            raise Refusal(0x31 if self.pin else 0x35)
        require(proof in (None, PROTOCOLS[self.protocol].authenticate(self.token, message)), 0x33)
        return proof is not None

    def known(self, site, descriptors):
        require(len(descriptors) <= 4 and all(len(item["id"]) <= 128 for item in descriptors), 0x15)
        return [item for item in self.credentials if item.site == site and item.id in [d["id"] for d in descriptors]]

    def data(self, site, flags, rest=b"", extensions=None):
        self.counter += 1
        start = site + bytes([flags | (0x80 if extensions else 0)]) + self.counter.to_bytes(4, "big")
        return start + rest + (cbor.encode(extensions) if extensions else b"")

    def make(self, request):
        verified, resident = self.is_verified(request.get(8), request[1]), request.get(7, {}).get("rk")
        site, algorithm = sha256(request[2]["id"].encode()), request[4][0]["alg"]
        require(algorithm in self.algorithms, 0x26)
        require(verified or not self.pin or self.protocol == 2 and not resident, 0x36)
        require(not resident or sum(bool(item.user) for item in self.credentials) < self.room, 0x28)
        self.wait_for_touch()
        require(not self.known(site, request.get(5, [])), 0x19)
        key = ec.generate_private_key(ec.SECP256R1()) if algorithm == -7 else ed25519.Ed25519PrivateKey.generate()
        self.credentials.append(made := Credential(site, key, request[3] if resident else None))
        public = cbor.encode(dict((ES256 if algorithm == -7 else EdDSA).from_cryptography_key(key.public_key())))
        extensions = {"hmac-secret": True} if request.get(6, {}).get("hmac-secret") else None
        data = self.data(site, 0x41 | 4 * verified, AAGUID + b"\0\x30" + made.id + public, extensions)
        statement = {"alg": -7, "sig": sign(self.maker, data + request[1]), "x5c": [certificate(self.maker)]}
        return {1: "packed", 2: data, 3: statement}

    def get(self, request):
        verified, present = self.is_verified(request.get(6), request[2]), request.get(5, {}).get("up", True)
        site = sha256(request[1].encode())
        resident = [item for item in self.credentials if item.site == site and item.user]
        found = self.known(site, request[3])[:1] if 3 in request else resident
        require(found, 0x2E)
        if present:
            self.wait_for_touch()
        self.rest = []
        for credential in found:
            salts = request.get(4, {}).get("hmac-secret")
            outputs = salts and {"hmac-secret": self.outputs(salts, credential.secrets[verified])}
            data = self.data(site, present | 4 * verified, extensions=outputs)
            answer = {
                1: {"id": credential.id, "type": "public-key"},
                2: data,
                3: sign(credential.key, data + request[2]),
            }
            user = credential.user and (credential.user if verified else {"id": credential.user["id"]})
            self.rest.append(answer | ({4: user} if user else {}))
        return self.rest.pop(0) | ({5: len(found)} if len(found) > 1 else {})

    def outputs(self, request, secret):
        protocol, shared = PROTOCOLS[self.protocol], self.shared(request[1])
        require(protocol.authenticate(shared, request[2]) == request[3], 0x33)
        salts = protocol.decrypt(shared, request[2])
        parts = [hmac.digest(secret, salts[start : start + 32], "sha256") for start in range(0, len(salts), 32)]
        return protocol.encrypt(shared, b"".join(parts))

    def u2f(self, instruction, control, body):
        challenge, site = body[:32], body[32:64]
        found = self.known(site, [{"id": body[65:]}])
        if instruction == 2 and (not found or control == 7):
            return b"\x69\x85" if found else b"\x6a\x80"
        # U2F never waits. It says "not yet", and is asked again.
        if not (self.touches_itself or self.touched.is_set()):
            self.waiting.set()
            return b"\x69\x85"
        self.waiting.clear()
        self.touched.clear()
        if instruction == 1:
            self.credentials.append(made := Credential(site, ec.generate_private_key(ec.SECP256R1())))
            point = made.key.public_key().public_bytes(
                serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
            )
            signature = sign(self.maker, b"\0" + site + challenge + made.id + point)
            return b"\5" + point + b"\x30" + made.id + certificate(self.maker) + signature + b"\x90\0"
        data = self.data(site, 1)
        return data[32:] + sign(found[0].key, data + challenge) + b"\x90\0"


class SoftFido2:
    """An independent key, which knows ES256 and a PIN. These are its internals, hence the pinned version."""

    ctap2 = True

    def __init__(self, folder, pin):
        os.environ.update(FIDO_HOME=str(folder), SOFT_FIDO2_SKIP_UP="1")
        from soft_fido2.key_pair import KeyUtils
        from soft_fido2.platform.message_queues import MessageQueue, PlatformKeyResponse

        platform_key = KeyUtils.create_platform_key().get_private()

        def lend_platform_key():
            while request := MessageQueue.platform_key_requests.get():
                MessageQueue.platform_key_responses.put(PlatformKeyResponse(request.request_id, platform_key))

        threading.Thread(target=lend_platform_key, daemon=True).start()
        passkey = KeyUtils.generate_passkey()
        KeyUtils._save_passkey(passkey["key"], passkey["x5c"], [], KeyUtils.get_pin_hash(pin), "test.passkey")
        self.cancelled = threading.Event()

    def power_on(self):
        pass

    def ctap(self, message):
        from soft_fido2.ctap.cborcmd import CBORCommand

        return bytes(CBORCommand(b"\0\0\0\1", len(message).to_bytes(2, "big") + message + b"\0").response)
