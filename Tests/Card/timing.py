"""For the benchmark: prints the median milliseconds of `fob key code` and of ykman, which take turns."""

import json
import statistics
import subprocess
import sys
import time

from card import Card, Credential
from readers import Readers, isolate


def milliseconds(*command):
    start = time.perf_counter()
    output = subprocess.run(command, env={"PATH": "/usr/bin", "HOME": "/run"}, capture_output=True, check=True).stdout
    assert len(output.splitlines()) == 32
    return 1000 * (time.perf_counter() - start)


isolate()
card = Card()
card.credentials = {b"Site%d:me" % n: Credential(0x21, 6, bytes([n]) * 20) for n in range(32)}
readers = Readers()
readers.plug(card)
rounds = [
    (milliseconds(sys.argv[1], "key", "code"), milliseconds("ykman", "oath", "accounts", "code")) for _ in range(21)
]
print(json.dumps([statistics.median(column) for column in zip(*rounds, strict=True)]))
