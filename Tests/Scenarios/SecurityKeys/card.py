"""A strict YubiKey, in software: its OATH and Management applets."""

import hmac
import os
import threading
from dataclasses import dataclass

OATH = bytes.fromhex("a0000005272101")
MANAGEMENT = bytes.fromhex("a000000527471117")
HASHES = {1: "sha1", 2: "sha256", 3: "sha512"}


class CardError(Exception):
    """Its argument is the status word that the card answers with."""


def require(condition, status=0x6A80):
    if not condition:
        raise CardError(status)


def tlv(tag, value):
    return bytes([tag, len(value)]) + value


def fields(data, *tags):
    """The values of exactly these tags, in this order. A negative tag may be absent."""
    values = []
    for tag in tags:
        if tag < 0 and data[:1] != bytes([-tag]):
            values.append(None)
            continue
        require(len(data) >= 2 and data[0] == abs(tag))
        start, end = (1, 2) if data[0] == 0x78 else (2, 2 + data[1])
        require(len(data) >= end)
        values.append(data[start:end])
        data = data[end:]
    require(not data)
    return values


@dataclass
class Credential:
    kind: int
    digits: int
    secret: bytes
    touch: bool = False
    counter: int = 0
    damaged: bool = False

    @property
    def is_hotp(self):
        return self.kind >> 4 == 1

    def result(self, challenge, truncated):
        require(not self.damaged, 0x6581)
        if self.is_hotp:
            challenge = self.counter.to_bytes(8, "big")
            self.counter = self.counter + 1
        digest = hmac.digest(self.secret, challenge, HASHES[self.kind & 15])
        value = int.from_bytes(digest[digest[-1] & 15 :][:4], "big") % 2**31 % 10**self.digits
        return (
            tlv(0x76, bytes([self.digits]) + value.to_bytes(4, "big"))
            if truncated
            else tlv(0x75, bytes([self.digits]) + digest)
        )


class Card:
    def __init__(self, version=(5, 7, 1), serial=12345678, is_nfc=False):
        """A card with no serial number has no Management applet."""
        self.version = version
        self.serial = serial
        self.is_nfc = is_nfc
        self.credentials = {}
        self.salt = os.urandom(8)
        self.password = None
        self.random = os.urandom
        self.beta_version = None
        self.wants_secure_channel = False
        self.waiting = threading.Event()
        self.touched = threading.Event()
        self.touch_timeout = 60
        self.power_off()

    @property
    def atr(self):
        return bytes.fromhex(
            "3B8D80018073C021C057597562694B6579F9" if self.is_nfc else "3BFD1300008131FE158073C021C057597562694B657940"
        )

    def power_off(self):
        self.applet = None
        self.is_unlocked = False
        self.rest = b""

    def transmit(self, apdu):
        try:
            require(len(apdu) >= 4 and apdu[0] == 0, 0x6E00)
            body = apdu[4:]
            size, data = (
                (int.from_bytes(body[1:3], "big"), body[3:])
                if len(body) >= 3 and body[0] == 0
                else (sum(body[:1]), body[1:])
            )
            require(len(data) == size or not data, 0x6700)
            reply = self.rest if apdu[1] == 0xA5 and self.applet == OATH else self.answer(*apdu[1:4], data)
        except CardError as error:
            return error.args[0].to_bytes(2, "big")
        self.rest = reply[255:]
        return reply[:255] + (bytes([0x61, min(255, len(self.rest))]) if self.rest else b"\x90\x00")

    def answer(self, instruction, p1, p2, data):
        if (instruction, p1) == (0xA4, 4):
            return self.select(data)
        if self.applet == MANAGEMENT and instruction == 0x1D:
            info = (
                bytes.fromhex("0102023F 0302023F 040101 0D02023F 0E02023F")
                + tlv(2, self.serial.to_bytes(4, "big"))
                + tlv(5, bytes(self.version))
            )
            if self.beta_version:
                info += tlv(0x19, tlv(1, bytes(self.beta_version)) + tlv(2, b"\1") + tlv(3, bytes(4)))
            return bytes([len(info)]) + info
        commands = {1: self.put, 2: self.delete, 3: self.set_code, 4: self.reset, 5: self.rename}
        commands |= {0xA1: self.list, 0xA2: self.calculate, 0xA3: self.validate, 0xA4: self.calculate_all}
        require(self.applet == OATH and instruction in commands, 0x6D00)
        require(self.is_unlocked or instruction in (4, 0xA3), 0x6982)
        require(not (self.wants_secure_channel and instruction in (1, 3)), 0x6985)
        require(
            (p1, p2) in {4: [(0xDE, 0xAD)], 0xA2: [(0, 0), (0, 1)], 0xA4: [(0, 0), (0, 1)]}.get(instruction, [(0, 0)]),
            0x6B00,
        )
        return commands[instruction](data, p2) or b""

    def select(self, name):
        self.power_off()
        if name == MANAGEMENT and self.serial:
            self.applet = MANAGEMENT
            return b"Virtual mgr - FW version %d.%d.%d" % self.version
        require(name == OATH, 0x6A82)
        self.applet = OATH
        self.is_unlocked = not self.password
        reply = tlv(0x79, bytes(self.version)) + tlv(0x71, self.salt)
        if self.password:
            self.challenge = self.random(8)
            reply += tlv(0x74, self.challenge) + tlv(0x7B, bytes([self.password[0]]))
        return reply

    def put(self, data, _):
        name, key, properties, counter = fields(data, 0x71, 0x73, -0x78, -0x7A)
        require(
            1 <= len(name) <= 64
            and 16 <= len(key) <= 66
            and key[0] >> 4 in (1, 2)
            and key[0] & 15 in HASHES
            and 6 <= key[1] <= 8
        )
        require(properties in (None, b"\x02") and (counter is None or len(counter) == 4 and key[0] >> 4 == 1))
        require(name in self.credentials or len(self.credentials) < (64 if self.version >= (5, 7) else 32), 0x6A84)
        self.credentials[name] = Credential(
            key[0], key[1], key[2:], bool(properties), int.from_bytes(counter or b"", "big")
        )

    def delete(self, data, _):
        require(self.credentials.pop(*fields(data, 0x71), None), 0x6984)

    def rename(self, data, _):
        require(self.version >= (5, 3), 0x6D00)
        old, new = fields(data, 0x71, 0x71)
        require(1 <= len(new) <= 64)
        require(old in self.credentials and new not in self.credentials, 0x6984)
        self.credentials = {new if name == old else name: value for name, value in self.credentials.items()}

    def reset(self, data, _):
        self.credentials = {}
        self.salt = self.random(8)
        self.password = None
        self.is_unlocked = True

    def set_code(self, data, _):
        if data == b"\x73\x00":
            self.password = None
            return
        key, challenge, proof = fields(data, 0x73, 0x74, 0x75)
        require(len(key) == 17 and key[0] & 15 in HASHES and len(challenge) == 8)
        require(hmac.digest(key[1:], challenge, HASHES[key[0] & 15]) == proof, 0x6984)
        self.password = (key[0] & 15, key[1:])

    def validate(self, data, _):
        require(self.password, 0x6984)
        proof, challenge = fields(data, 0x75, 0x74)
        algorithm, key = self.password
        require(hmac.digest(key, self.challenge, HASHES[algorithm]) == proof)
        self.is_unlocked = True
        return tlv(0x75, hmac.digest(key, challenge, HASHES[algorithm]))

    def list(self, data, _):
        return b"".join(tlv(0x72, bytes([value.kind]) + name) for name, value in self.credentials.items())

    def calculate(self, data, truncated):
        name, challenge = fields(data, 0x71, 0x74)
        require(len(challenge) <= 64)
        require(name in self.credentials, 0x6984)
        if self.credentials[name].touch and not self.is_nfc:
            self.waiting.set()
            was_touched = self.touched.wait(self.touch_timeout)
            self.waiting.clear()
            self.touched.clear()
            require(was_touched, 0x6982)
        return self.credentials[name].result(challenge, truncated)

    def calculate_all(self, data, truncated):
        (challenge,) = fields(data, 0x74)

        def part(value):
            if value.is_hotp or value.touch:
                return tlv(0x77 if value.is_hotp else 0x7C, bytes([value.digits]))
            return value.result(challenge, truncated)

        return b"".join(tlv(0x71, name) + part(value) for name, value in self.credentials.items())
