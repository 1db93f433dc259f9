"""Input of any size, for each stated limit."""

import base64
import hashlib
import io
import json
import struct
import subprocess
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass

from harness import links
from passkeys import exchange_file

LINK = "otpauth://totp/Example:me?secret=JBSWY3DPEHPK3PXP&issuer=Example"
MIB = 1 << 20
WRONG_PASSWORD = 4
# Each case starts from a vault with this many accounts.
ACCOUNTS = 200


@dataclass
class Input:
    # The word FILE stands for a file that holds `file`.
    arguments: list[str]
    stdin: str = ""
    file: bytes = b""


@dataclass
class Case:
    name: str
    limit: int
    make: Callable[[int], Input]
    # The exit status at the limit. A file with nothing but a header runs its key derivation, and then fails to open.
    status: int = 0
    # The size that must be refused, if it is not the limit plus one.
    past: int = 0


def imported(contents: bytes | str | object) -> Input:
    text = contents if isinstance(contents, bytes | str) else json.dumps(contents)
    return Input(["import", "FILE", "--password-file", "/dev/stdin"], "a password", encoded(text))


def encoded(text: bytes | str) -> bytes:
    return text if isinstance(text, bytes) else text.encode()


def zipped(members: list[str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, text in enumerate(members):
            archive.writestr(f"{number}.txt", text)
    return buffer.getvalue()


def picture(height: int) -> bytes:
    """A white PNG, 8,000 wide, with a QR code in its corner."""
    drawing = subprocess.check_output(["qrencode", "--type=ASCII", LINK], text=True).splitlines()
    rows = [bytes(0 if mark == "#" else 255 for mark in line) for line in drawing for _ in range(16)]
    pixels = b"".join(b"\0" + row.ljust(1000, b"\xff") for row in rows + [b""] * (height - len(rows)))
    chunks = [b"IHDR" + struct.pack(">IIB4x", 8000, height, 1), b"IDAT" + zlib.compress(pixels), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def with_icons(count: int, size: int) -> Input:
    entries = [
        {"Type": 2, "Issuer": f"Site {n}", "Secret": base64.b32encode(b"%020d" % n).decode(), "Icon": "@a"}
        for n in range(count)
    ]
    icon = base64.b64encode(bytes(size)).decode()
    return imported({"Authenticators": entries, "CustomIcons": [{"Id": "a", "Data": icon}]})


def argon2(kibibytes: int, passes: int) -> Input:
    cost = {"salt": "A" * 22, "memLimit": kibibytes << 10, "opsLimit": passes}
    return imported({"kdfParams": cost, "encryptedData": "A" * 40, "encryptionNonce": "A" * 32})


def scrypt(cost: int, lanes: int) -> Input:
    slot = {"type": 1, "salt": "00", "n": cost, "r": 8, "p": lanes, "key": "00", "key_params": {}}
    return imported({"header": {"slots": [slot]}, "db": "AAAA"})


def pbkdf2(iterations: int) -> Input:
    flags = {"encrypted": True, "passwordProtected": True, "encKeyValidation_DO_NOT_EDIT": ""}
    return imported({**flags, "salt": "a", "kdfIterations": iterations, "data": "2.AA|AA|AA"})


def aes_rounds(rounds: int) -> Input:
    aes = bytes.fromhex("31c1f2e6bf714350be5805216afc5aff")
    fields = {2: aes, 5: bytes(32), 6: struct.pack("<Q", rounds), 7: bytes(16), 9: b"x" * 32}
    header = b"".join(struct.pack("<BH", tag, len(value)) + value for tag, value in [*fields.items(), (0, b"")])
    return imported(bytes.fromhex("03d9a29a67fb4bb501000300") + header + bytes(64))


def costly_vault(kibibytes: int, passes: int) -> Input:
    def sized(value: bytes) -> bytes:
        return struct.pack(">I", len(value)) + value

    def checked(value: bytes) -> bytes:
        return value + hashlib.blake2b(value, digest_size=16).digest()

    slot = sized(b"passphrase") + sized(struct.pack(">II", kibibytes, passes) + bytes(40)) + sized(bytes(48))
    file = checked(checked(b"FOBVAULT\0\1" + sized(bytes(88) + struct.pack(">I", 1) + slot)))
    return Input(["backups", "restore", "FILE"], file=file)


def registration(size: int = 0, **changes: object) -> Input:
    user = {"id": "AQ", "name": "me", "displayName": ""}
    options = json.dumps({"rp": {"name": "a"}, "user": user, "challenge": "AAAA", "pubKeyCredParams": [], **changes})
    return Input(["passkey", "create", "--yes", "--origin", "https://example.com"], options.ljust(size))


def request(app: str = "App", success: str = "app://done") -> Input:
    query = f"client_id=0f8fad5b-d9cb-469f-a165-70867728950e&client_app={app}&x-success={success}"
    return Input(["open", "-", "--print", "--approve", "site0"], f"fob://x-callback-url/fetch-code?{query}")


def edited(*options: str, stdin: str = "") -> Input:
    return Input(["edit", "site0", *options], stdin)


def added(link: str) -> Input:
    return Input(["add", "-"], link)


CASES = [
    Case("Accounts", 20_000, lambda n: imported(links(n - ACCOUNTS))),
    Case("Passkeys", 20_000, lambda n: imported(exchange_file(n))),
    Case("Vault file, MiB", 255, lambda n: with_icons(n, MIB)),
    Case("Vault's key derivation, KiB", MIB, lambda n: costly_vault(n, 1), WRONG_PASSWORD),
    Case("Vault's key derivation, passes", 16, lambda n: costly_vault(MIB, n), WRONG_PASSWORD),
    Case("Link", 65_536, lambda n: added(f"{LINK}&padding=".ljust(n, "a"))),
    Case("Secret", 1024, lambda n: added(f"otpauth://totp/a?secret={base64.b32encode(b'a' * n).decode()}")),
    Case("Issuer", 1024, lambda n: edited("--issuer", "a" * n)),
    Case("Name", 1024, lambda n: edited("--name", "a" * n)),
    Case("Note", 65_536, lambda n: edited("--note", "-", stdin="a" * n)),
    Case("Tags", 100, lambda n: edited(*(f"--tag={number}" for number in range(n)))),
    Case("A tag", 256, lambda n: edited("--tag", "a" * n)),
    Case("Passphrase", 4000, lambda n: Input(["passwd", "--new-passphrase-file", "FILE"], file=b"a" * n)),
    Case("Imported file", 256 * MIB, lambda n: imported(f"{LINK}\n".ljust(n, "\n"))),
    Case("Unpacked file", 256 * MIB, lambda n: imported(zipped([f"{LINK}\n".ljust(n, "\n")]))),
    Case("Entries in a file", 20_000, lambda n: imported(f"{LINK}\n" * n)),
    Case("Rows of CSV", 200_000, lambda n: imported(f"name,totp\na,{LINK}\n" + "b,\n" * (n - 1))),
    Case("Files in a ZIP", 100, lambda n: imported(zipped([f"{LINK}\n"] * n))),
    Case(
        "Levels of JSON",
        64,
        lambda n: imported('{"schemaVersion": 4, "services": ' + "[" * (n - 1) + "]" * (n - 1) + "}"),
        status=5,
    ),
    Case("Values of JSON", 5_000_000, lambda n: imported({"schemaVersion": 4, "services": [], "x": [0] * (n - 4)})),
    Case("Levels of XML", 64, lambda n: imported(f"<KeePassFile>{'<a>' * (n - 1)}{'</a>' * (n - 1)}</KeePassFile>")),
    Case("Elements of XML", 5_000_000, lambda n: imported(f"<KeePassFile>{'<a/>' * (n - 1)}</KeePassFile>")),
    Case("Picture, 8,000 pixels wide", 8000, lambda n: imported(picture(n))),
    Case("Icon", MIB, lambda n: with_icons(1, n)),
    Case("Argon2, KiB", MIB, lambda n: argon2(n, 1), WRONG_PASSWORD),
    Case("Argon2, passes over 1 GiB", 64, lambda n: argon2(MIB, n), WRONG_PASSWORD),
    Case("scrypt, cost", MIB, lambda n: scrypt(n, 1), WRONG_PASSWORD),
    Case("scrypt, lanes of 1 GiB", 16, lambda n: scrypt(MIB, n), WRONG_PASSWORD),
    Case("PBKDF2 iterations", 10**7, pbkdf2, WRONG_PASSWORD),
    Case("AES rounds", 10**9, aes_rounds, WRONG_PASSWORD),
    Case("WebAuthn options", MIB, registration),
    Case("WebAuthn list", 1000, lambda n: registration(excludeCredentials=[{"type": "public-key", "id": "AQ"}] * n)),
    Case("WebAuthn binary value", 65_536, lambda n: registration(challenge=base64.b64encode(bytes(n)).decode())),
    Case("WebAuthn name", 1024, lambda n: registration(user={"id": "AQ", "name": "a" * n, "displayName": ""})),
    Case("An app's name", 100, lambda n: request(app="a" * n)),
    Case("A callback", 2048, lambda n: request(success="app://done/".ljust(n, "a"))),
    Case(
        "Steps of a scan",
        10**12,
        lambda n: Input(["lucky", "--steps", str(n // ACCOUNTS), "--limit", "1"]),
        past=10**12 + ACCOUNTS,
    ),
]
