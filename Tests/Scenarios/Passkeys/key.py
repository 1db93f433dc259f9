"""A simulated security key that speaks CTAP 2 and U2F, and does what a test tells it to."""

import datetime
import enum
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


class Status(enum.IntEnum):
    """CTAP's error codes."""

    INVALID_COMMAND = 0x01
    LIMIT_EXCEEDED = 0x15
    CREDENTIAL_EXCLUDED = 0x19
    UNSUPPORTED_ALGORITHM = 0x26
    KEY_STORE_FULL = 0x28
    KEEPALIVE_CANCEL = 0x2D
    NO_CREDENTIALS = 0x2E
    USER_ACTION_TIMEOUT = 0x2F
    PIN_INVALID = 0x31
    PIN_BLOCKED = 0x32
    PIN_AUTH_INVALID = 0x33
    PIN_AUTH_BLOCKED = 0x34
    PIN_NOT_SET = 0x35
    PIN_REQUIRED = 0x36
    PIN_POLICY_VIOLATION = 0x37
    UV_BLOCKED = 0x3C
    UV_INVALID = 0x3F


class CtapError(Exception):
    pass


def require(condition, status):
    if not condition:
        raise CtapError(status)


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
    # The hmac-secret keys for an unverified user and for a verified one.
    secrets: list = field(default_factory=lambda: [os.urandom(32), os.urandom(32)])


class Key:
    def __init__(self, pin=None, protocol=2, algorithms=(-7, -8), room=25, hmac_secret=True, ctap2=True, sensor=None):
        """`sensor` lists, for each reading of a fingerprint, whether it is recognized."""
        self.pin = pin
        self.protocol = protocol
        self.algorithms = algorithms
        self.room = room
        self.hmac_secret = hmac_secret
        self.ctap2 = ctap2
        self.sensor = sensor
        self.credentials = []
        self.tries = 8
        self.counter = 0
        self.touches = 0
        self.touches_itself = True
        self.touch_timeout = 90
        self.needs_new_pin = False
        self.waiting = threading.Event()
        self.touched = threading.Event()
        self.canceled = threading.Event()
        self.attestation_key = ec.generate_private_key(ec.SECP256R1())
        self.power_on()

    def power_on(self):
        self.wrong_pins_in_a_row = 0
        self.token = os.urandom(32)
        self.rest = []
        self.agreement = ec.generate_private_key(ec.SECP256R1())

    def touch(self):
        assert self.waiting.wait(90)
        self.touched.set()

    def wait_for_touch(self):
        deadline = time.monotonic() + self.touch_timeout
        self.waiting.set()
        try:
            while not (self.touches_itself or self.touched.wait(0.01)):
                require(not self.canceled.is_set(), Status.KEEPALIVE_CANCEL)
                require(time.monotonic() < deadline, Status.USER_ACTION_TIMEOUT)
            self.touches += 1
        finally:
            self.waiting.clear()
            self.touched.clear()

    def ctap(self, message):
        operations = {1: self.make, 2: self.get, 4: self.info, 6: self.client_pin, 8: lambda _: self.rest.pop(0)}
        try:
            require(self.ctap2 and message[0] in operations, Status.INVALID_COMMAND)
            answer = operations[message[0]](cbor.decode(message[1:]) if message[1:] else {})
            return b"\0" + (cbor.encode(answer) if answer else b"")
        except CtapError as error:
            return bytes(error.args)

    def info(self, _):
        options = {"rk": self.room > 0, "clientPin": bool(self.pin), "pinUvAuthToken": self.protocol == 2}
        options |= {"makeCredUvNotRqd": self.protocol == 2} | ({"uv": True} if self.sensor is not None else {})
        extensions = ["hmac-secret"] if self.hmac_secret else ["credBlob"]
        info = {1: ["U2F_V2", "FIDO_2_0"], 2: extensions, 3: AAGUID, 4: options, 6: [self.protocol], 7: 4, 8: 128}
        return info | ({12: True} if self.needs_new_pin else {})

    def shared(self, theirs):
        point = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), b"\4" + theirs[-2] + theirs[-3])
        return PROTOCOLS[self.protocol].kdf(self.agreement.exchange(ec.ECDH(), point))

    def client_pin(self, request):
        protocol = PROTOCOLS[self.protocol]
        command = request[2]
        if command == 1:
            return {3: self.tries}
        if command == 2:
            return {1: dict(ES256.from_cryptography_key(self.agreement.public_key())) | {3: -25}}
        secret = self.shared(request[3])
        if command == 6:
            require(self.sensor, Status.UV_BLOCKED)
            require(self.sensor.pop(0), Status.UV_INVALID)
        elif command == 3:
            require(not self.pin, Status.PIN_AUTH_INVALID)
        else:
            self.check_pin(protocol.decrypt(secret, request[6]))
        if command in (3, 4):
            new = protocol.decrypt(secret, request[5]).rstrip(b"\0").decode()
            require(len(set(new)) > 1, Status.PIN_POLICY_VIOLATION)
            self.pin = new
            self.needs_new_pin = False
            return None
        require(
            command == 6 or not self.needs_new_pin, Status.PIN_INVALID if command == 5 else Status.PIN_POLICY_VIOLATION
        )
        self.token = os.urandom(32)
        return {2: protocol.encrypt(secret, self.token)}

    def check_pin(self, digest):
        require(self.pin, Status.PIN_NOT_SET)
        require(self.tries, Status.PIN_BLOCKED)
        require(self.wrong_pins_in_a_row < 3, Status.PIN_AUTH_BLOCKED)
        if digest == sha256(self.pin.encode())[:16]:
            self.tries = 8
            self.wrong_pins_in_a_row = 0
        else:
            self.tries -= 1
            self.wrong_pins_in_a_row += 1
            require(self.tries, Status.PIN_BLOCKED)
            require(self.wrong_pins_in_a_row < 3, Status.PIN_AUTH_BLOCKED)
            raise CtapError(Status.PIN_INVALID)

    def is_verified(self, pin_auth, message):
        if pin_auth == b"":  # A client sends this to learn which of several keys the user touches.
            self.wait_for_touch()
            raise CtapError(Status.PIN_INVALID if self.pin else Status.PIN_NOT_SET)
        require(pin_auth in (None, PROTOCOLS[self.protocol].authenticate(self.token, message)), Status.PIN_AUTH_INVALID)
        return pin_auth is not None

    def known(self, site, descriptors):
        require(len(descriptors) <= 4 and all(len(item["id"]) <= 128 for item in descriptors), Status.LIMIT_EXCEEDED)
        return [item for item in self.credentials if item.site == site and item.id in [d["id"] for d in descriptors]]

    def data(self, site, flags, rest=b"", extensions=None):
        self.counter += 1
        start = site + bytes([flags | (0x80 if extensions else 0)]) + self.counter.to_bytes(4, "big")
        return start + rest + (cbor.encode(extensions) if extensions else b"")

    def make(self, request):
        verified = self.is_verified(request.get(8), request[1])
        resident = request.get(7, {}).get("rk")
        site = sha256(request[2]["id"].encode())
        algorithm = request[4][0]["alg"]
        require(algorithm in self.algorithms, Status.UNSUPPORTED_ALGORITHM)
        require(verified or not self.pin or self.protocol == 2 and not resident, Status.PIN_REQUIRED)
        require(not resident or sum(bool(item.user) for item in self.credentials) < self.room, Status.KEY_STORE_FULL)
        self.wait_for_touch()
        require(not self.known(site, request.get(5, [])), Status.CREDENTIAL_EXCLUDED)
        key = ec.generate_private_key(ec.SECP256R1()) if algorithm == -7 else ed25519.Ed25519PrivateKey.generate()
        self.credentials.append(made := Credential(site, key, request[3] if resident else None))
        public = cbor.encode(dict((ES256 if algorithm == -7 else EdDSA).from_cryptography_key(key.public_key())))
        extensions = {"hmac-secret": True} if request.get(6, {}).get("hmac-secret") else None
        data = self.data(site, 0x41 | 4 * verified, AAGUID + b"\0\x30" + made.id + public, extensions)
        statement = {
            "alg": -7,
            "sig": sign(self.attestation_key, data + request[1]),
            "x5c": [certificate(self.attestation_key)],
        }
        return {1: "packed", 2: data, 3: statement}

    def get(self, request):
        verified = self.is_verified(request.get(6), request[2])
        present = request.get(5, {}).get("up", True)
        site = sha256(request[1].encode())
        resident = [item for item in self.credentials if item.site == site and item.user]
        found = self.known(site, request[3])[:1] if 3 in request else resident
        require(found, Status.NO_CREDENTIALS)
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
        protocol = PROTOCOLS[self.protocol]
        shared = self.shared(request[1])
        require(protocol.authenticate(shared, request[2]) == request[3], Status.PIN_AUTH_INVALID)
        salts = protocol.decrypt(shared, request[2])
        parts = [hmac.digest(secret, salts[start : start + 32], "sha256") for start in range(0, len(salts), 32)]
        return protocol.encrypt(shared, b"".join(parts))

    def u2f(self, instruction, control, body):
        challenge = body[:32]
        site = body[32:64]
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
            signature = sign(self.attestation_key, b"\0" + site + challenge + made.id + point)
            return b"\5" + point + b"\x30" + made.id + certificate(self.attestation_key) + signature + b"\x90\0"
        data = self.data(site, 1)
        return data[32:] + sign(found[0].key, data + challenge) + b"\x90\0"


class SoftFido2:
    """A third-party key that supports ES256 and a PIN. Its version is pinned because this uses its internals."""

    ctap2 = True

    def __init__(self, folder, pin):
        os.environ.update(FIDO_HOME=str(folder), SOFT_FIDO2_SKIP_UP="1")
        from soft_fido2.key_pair import KeyUtils
        from soft_fido2.platform.message_queues import MessageQueue, PlatformKeyResponse

        platform_key = KeyUtils.create_platform_key().get_private()

        def serve_platform_key():
            while request := MessageQueue.platform_key_requests.get():
                MessageQueue.platform_key_responses.put(PlatformKeyResponse(request.request_id, platform_key))

        threading.Thread(target=serve_platform_key, daemon=True).start()
        passkey = KeyUtils.generate_passkey()
        KeyUtils._save_passkey(passkey["key"], passkey["x5c"], [], KeyUtils.get_pin_hash(pin), "test.passkey")
        self.canceled = threading.Event()

    def power_on(self):
        pass

    def ctap(self, message):
        from soft_fido2.ctap.cborcmd import CBORCommand

        return bytes(CBORCommand(b"\0\0\0\1", len(message).to_bytes(2, "big") + message + b"\0").response)
