#!/usr/bin/python3
"""Prints the accounts of a Fob vault as JSON, without Fob: read_vault.py FILE [--recovery-code]

It asks for the passphrase or recovery code, or reads it from standard input. It needs only PyNaCl
(Debian: python3-nacl), and follows docs/vault-format.md. Accounts in the trash are printed too, and so are
the backup codes of accounts on security keys.
"""

import base64
import getpass
import hashlib
import io
import json
import re
import sys
import unicodedata
from collections import defaultdict
from typing import Any

from nacl.bindings import crypto_aead_xchacha20poly1305_ietf_decrypt as decrypt
from nacl.exceptions import CryptoError
from nacl.public import PrivateKey, SealedBox
from nacl.pwhash import argon2id

Fields = dict[str, tuple[int, bytes]]
Records = dict[bytes, Fields]
Account = dict[str, Any]
Slot = tuple[str, bytes, bytes]


class Reader(io.BytesIO):
    def take(self, count: int) -> bytes:
        data = self.read(count)
        if len(data) < count:
            sys.exit("The file is cut short or damaged.")
        return data

    def number(self, size: int) -> int:
        return int.from_bytes(self.take(size), "big")

    def sized(self) -> bytes:
        return self.take(self.number(4))

    def text(self) -> str:
        return self.sized().decode()


def blake2b(message: bytes, key: bytes = b"", size: int = 32) -> bytes:
    return hashlib.blake2b(message, key=key, digest_size=size).digest()


def decode_passphrase_file(data: bytes) -> str:
    """Decodes by the table under "Passphrase files" in docs/vault-format.md."""
    if data.startswith(b"\xef\xbb\xbf"):
        # Invalid bytes become lone surrogates, which cannot be encoded, so a passphrase that has any is refused.
        return data.decode("utf-8-sig", "surrogateescape")
    whole_units = data[: len(data) // 2 * 2]
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return whole_units.decode("utf-16", "replace")
    zeros = [byte == 0 for byte in data[:4]]
    if zeros == [False, True, False, True]:
        return whole_units.decode("utf-16-le", "replace")
    if zeros == [True, False, True, False]:
        return whole_units.decode("utf-16-be", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in data)


def first_line(data: bytes) -> str:
    return re.split("[\r\n]", decode_passphrase_file(data))[0]


def key_from_passphrase(slots: list[Slot], passphrase: str) -> bytes:
    _, parameters, wrapped = slots[0]
    reader = Reader(parameters)
    kibibytes = reader.number(4)
    passes = reader.number(4)
    salt = reader.take(16)
    nonce = reader.take(24)
    if kibibytes > 1 << 20 or passes > 16:
        sys.exit("The file demands too costly a key derivation.")
    password = unicodedata.normalize("NFKC", passphrase).encode()
    return decrypt(wrapped, b"", nonce, argon2id.kdf(32, password, salt, passes, kibibytes * 1024))


def key_from_recovery_code(slots: list[Slot], code: str) -> bytes:
    to_base32 = str.maketrans("0123456789ABCDEFGHJKMNPQRSTVWXYZOIL", "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567ABB", "- ")
    entropy = base64.b32decode(code.upper().translate(to_base32))[:18]
    box = SealedBox(PrivateKey.from_seed(blake2b(b"fob recovery key", key=entropy)))
    for kind, _, wrapped in slots:
        try:
            if kind == "recovery":
                return box.decrypt(wrapped)
        except CryptoError:
            continue
    raise CryptoError


def open_accounts_section(data: bytes, secret: str, is_recovery_code: bool) -> Reader:
    file = Reader(data)
    if file.read(10) != b"FOBVAULT\0\1":
        sys.exit("This is not a Fob vault of format 1.")
    body = Reader(file.sized())
    if blake2b(data[: file.tell()], size=16) != file.take(16):
        sys.exit("The file's header is damaged.")
    header = data[: file.tell()]
    body.take(16 + 16)  # The vault's id and the key's id.
    nonce = body.take(24)
    size = body.number(4)
    body.take(24 + 4)  # The same for the extras section.
    slots = [(body.text(), body.sized(), body.sized()) for _ in range(body.number(4))]
    try:
        key = key_from_recovery_code(slots, secret) if is_recovery_code else key_from_passphrase(slots, secret)
    except (CryptoError, ValueError):
        sys.exit("Wrong passphrase or recovery code.")
    try:
        return Reader(decrypt(file.take(size), header, nonce, blake2b(b"fob accounts", key=key)))
    except CryptoError:
        sys.exit("The file's accounts section is damaged.")


def records_by_kind(section: Reader) -> defaultdict[str, Records]:
    records: defaultdict[str, Records] = defaultdict(dict)
    for _ in range(section.number(4)):
        record_id = section.take(16)
        section.sized()  # Its search key.
        body = Reader(section.sized())
        kind = body.text()
        body.take(1)  # Its flags.
        records[kind][record_id] = {body.text(): (body.number(8), body.sized()) for _ in range(body.number(4))}
    return records


def texts(fields: Fields, prefix: str) -> list[str]:
    """The values of the set fields whose names start with the prefix, in order of their names."""
    return [value.decode() for name, (_, value) in sorted(fields.items()) if value and name.startswith(prefix)]


def flags(fields: Fields, prefix: str) -> list[str]:
    """The names of the set fields that start with the prefix, without it."""
    return [name[len(prefix) :] for name, (_, value) in sorted(fields.items()) if value and name.startswith(prefix)]


def backup_codes(fields: Fields) -> list[dict[str, Any]]:
    def identity(code: str) -> str:
        return re.sub("[ -]", "", code)

    used = {identity(code) for code in texts(fields, "backup use:")}
    codes = {identity(code): code for code in "".join(texts(fields, "backup codes:")).splitlines()}
    return [{"code": code, "used": key in used} for key, code in codes.items()]


def describe(fields: Fields, sites: Fields) -> Account:
    values = {name: value for name, (_, value) in sorted(fields.items()) if value}
    otp = Reader(values["otp"])
    kind = otp.text()
    algorithm = otp.text()
    digits = otp.number(1)
    period = otp.number(8)
    account: Account = {
        "type": kind,
        "issuer": values.get("issuer", b"").decode(),
        "name": values.get("name", b"").decode(),
        "secret": base64.b32encode(otp.sized()).decode().rstrip("="),
        "algorithm": algorithm,
        "digits": digits,
        **({"counter": fields.get("counter", (0, b""))[0]} if kind == "hotp" else {"period": period}),
        "note": "\n\n".join(texts(fields, "note:")),
        "tags": flags(fields, "tag:"),
        "favorite": "favorite" in values,
        "sites": sorted(flags(sites, "site:") + flags(sites, "address:") + texts(sites, "website")),
    }
    if codes := backup_codes(fields):
        account["backup_codes"] = codes
    if pin := otp.text():
        account["pin"] = pin
    if otp.read():
        account["warning"] = "It has parameters that this reader does not know."
    if "trashed" in values:
        account["trashed"] = True
    return account


def share_highest_counters(accounts: list[Account]) -> None:
    """HOTP accounts with the same secret all use the highest of their counters."""
    hotp_accounts = [account for account in accounts if "counter" in account]
    for account in hotp_accounts:
        account["counter"] = max(other["counter"] for other in hotp_accounts if other["secret"] == account["secret"])


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1].startswith("-") or sys.argv[2:] not in ([], ["--recovery-code"]):
        sys.exit(__doc__)
    try:
        with open(sys.argv[1], "rb") as file:
            data = file.read()
    except OSError as error:
        sys.exit(str(error))
    is_recovery_code = len(sys.argv) == 3
    prompt = "Recovery code: " if is_recovery_code else "Passphrase: "
    secret = getpass.getpass(prompt) if sys.stdin.isatty() else first_line(sys.stdin.buffer.read())
    records = records_by_kind(open_accounts_section(data, secret, is_recovery_code))
    ordered = sorted(records["account"].items(), key=lambda item: item[1].get("order", (0, b""))[1])
    accounts = [describe(fields, records["sites"].get(key, {})) for key, fields in ordered if "otp" in fields]
    share_highest_counters(accounts)
    for fields in records["key backup codes"].values():
        if codes := backup_codes(fields):
            names = {name: "".join(texts(fields, name)) for name in ("issuer", "name")}
            accounts.append({"type": "security key", **names, "backup_codes": codes})
    print(json.dumps(accounts, indent=2))


if __name__ == "__main__":
    main()
