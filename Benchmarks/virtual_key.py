"""A sign-in through the virtual key among 1,000 passkeys, beside `fob code`. The user answers at once."""

import base64
import hashlib
import json
import shutil
import socket
import statistics
import struct
import time
from dataclasses import replace
from typing import Any

from fido2 import cbor  # type: ignore[import-not-found]
from harness import Bench, Job, verdict
from passkeys import exchange_file

ROUNDS = 100
SITE = "site500.example"
BROADCAST = 0xFFFFFFFF
INIT, CBOR, KEEPALIVE = 0x06, 0x10, 0x3B
GET_ASSERTION, GET_INFO = b"\2", b"\4"
# This takes the place of fob-app, and approves the first question that can be answered.
DIALOG = r"""#!/bin/bash
while IFS= read -r -d '' question && [[ $question != null ]]; do
    [[ $question == *'"isPlaceholder": false'* ]] && printf 'R\0C \0'
done
"""


class Client:
    """A browser and the relay in one."""

    def __init__(self, link: socket.socket) -> None:
        self.link = link

    def call(self, channel: int, command: int, data: bytes) -> bytes:
        self.link.send(struct.pack(">IBH57s", channel, 0x80 | command, len(data), data))
        for sequence, start in enumerate(range(57, len(data), 59)):
            self.link.send(struct.pack(">IB59s", channel, sequence, data[start:]))
        while (report := self.link.recv(64))[4] == 0x80 | KEEPALIVE:
            pass
        size, reply = int.from_bytes(report[5:7], "big"), report[7:]
        while len(reply) < size:
            reply += self.link.recv(64)[5:]
        return reply[:size]

    def ask(self, channel: int, request: bytes) -> Any:
        reply = self.call(channel, CBOR, request)
        assert reply[0] == 0, f"CTAP error {reply[0]:#x}"
        return cbor.decode(reply[1:])

    def sign_in(self, credential_id: bytes) -> float:
        """Sends what Firefox does when the site discourages verification, and returns the seconds that it took."""
        request = {1: SITE, 2: bytes(32), 3: [{"id": credential_id, "type": "public-key"}]}
        probe, assertion = (GET_ASSERTION + cbor.encode(request | {5: {"up": up}}) for up in [False, True])
        start = time.perf_counter()
        channel = int.from_bytes(self.call(BROADCAST, INIT, bytes(8))[8:12], "big")
        self.ask(channel, GET_INFO)
        self.ask(channel, probe)
        signed = self.ask(channel, assertion)[2]
        seconds = time.perf_counter() - start
        assert signed[:32] == hashlib.sha256(SITE.encode()).digest() and signed[32] & 1
        return seconds


def with_instant_dialog(bench: Bench) -> Bench:
    programs = shutil.copytree(bench.program.parent, bench.scratch / "programs")
    (programs / "fob-app").write_text(DIALOG)
    return replace(bench, program=programs / "fob")


def run(bench: Bench) -> None:
    bench = with_instant_dialog(bench)
    home = bench.vault(200)
    bench.fob(home, "import", "-", stdin=exchange_file(1000)).run()
    [passkey] = json.loads(bench.fob(home, "passkey", "list", SITE, "--json").run().stdout)
    credential_id = base64.urlsafe_b64decode(passkey["credential_id"])
    path = str(bench.scratch / "relay")
    variables = {"FOB_VIRTUAL_KEY_SOCKET": path, "HOME": str(bench.scratch), "DISPLAY": "none"}
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as relay:
        relay.settimeout(60)
        relay.bind(path)
        relay.listen()
        with bench.agent(home, **variables) as (_, environment):
            Job([str(bench.program), "virtual-key", "on"], environment).run()
            code = Job([str(bench.program), "code", "site100"], environment)
            with relay.accept()[0] as link:
                samples = [(Client(link).sign_in(credential_id), code.seconds()) for _ in range(ROUNDS + 1)][1:]
    ours, plain = (1000 * statistics.median(column) for column in zip(*samples, strict=True))
    verdict(f"at most 5 times fob code: {ours / plain:.2f} ({ours:.1f} ms against {plain:.1f} ms)", ours <= 5 * plain)
