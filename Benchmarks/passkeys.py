"""`fob passkey get` among 1,000 passkeys beside `fob code`, both through the agent."""

import base64
import json
import random

from harness import Bench, Job, median_milliseconds, verdict

# The start of a P-256 key in PKCS #8, before its 32 bytes.
KEY_START = bytes.fromhex("3041020100301306072a8648ce3d020106082a8648ce3d030107042730250201010420")


def exchange_file(count: int) -> str:
    generator = random.Random(count)

    def some(size: int, start: bytes = b"") -> str:
        return base64.urlsafe_b64encode(start + generator.randbytes(size)).decode()

    passkeys = [
        {
            "type": "passkey",
            "rpId": f"site{n}.example",
            "username": "me",
            "credentialId": some(33),
            "userHandle": some(18),
            "key": some(31, KEY_START + b"\1"),
        }
        for n in range(count)
    ]
    return json.dumps({"accounts": [{"items": [{"credentials": passkeys}]}]})


def run(bench: Bench) -> None:
    home = bench.vault(200)
    bench.fob(home, "import", "-", stdin=exchange_file(1000)).run()
    options = json.dumps({"challenge": "AAAA", "rpId": "site500.example", "userVerification": "discouraged"})
    with bench.agent(home) as (_, environment):
        command = [str(bench.program), "passkey", "get", "--yes", "--origin", "https://login.site500.example"]
        ours, plain = median_milliseconds(
            [Job(command, environment, options), Job([str(bench.program), "code", "site100"], environment)], 100
        )
    verdict(f"at most 5 times fob code: {ours / plain:.2f} ({ours:.1f} ms against {plain:.1f} ms)", ours <= 5 * plain)
