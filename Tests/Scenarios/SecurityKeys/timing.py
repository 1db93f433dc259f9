"""For the benchmark: prints the median milliseconds of `fob key code` and of ykman, which take turns."""

import json
import shlex
import statistics
import subprocess
import sys
from pathlib import Path

from card import Card, Credential
from readers import Readers, isolate


def milliseconds(command):
    environment = {"PATH": "/usr/bin", "HOME": "/run"}
    assert len(subprocess.check_output(command, env=environment).splitlines()) == 32
    timer = ["hyperfine", "--shell=none", "--runs=3", "--export-json=/run/times", shlex.join(command)]
    subprocess.run(timer, env=environment, capture_output=True, check=True)
    return 1000 * json.loads(Path("/run/times").read_text())["results"][0]["median"]


isolate()
card = Card()
card.credentials = {b"Site%d:me" % n: Credential(0x21, 6, bytes([n]) * 20) for n in range(32)}
readers = Readers()
readers.plug(card)
rounds = [
    (milliseconds([sys.argv[1], "key", "code"]), milliseconds(["ykman", "oath", "accounts", "code"])) for _ in range(11)
]
print(json.dumps([statistics.median(column) for column in zip(*rounds, strict=True)]))
