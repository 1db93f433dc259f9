"""Every limit that the docs state, at its edge and just past it, under caps on memory and time."""

import re
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from harness import Bench, verdict
from limit_cases import ACCOUNTS, CASES, Input

MEMORY_CAP = 3 << 30
SECONDS_CAP = 300
REFUSAL_SECONDS = 10
REFUSAL = re.compile(rb"limit|oversized|at most|longer than|too long|bytes long|from 1 to")


@dataclass
class Outcome:
    status: int
    errors: bytes
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:6.1f} s {self.megabytes:6.0f} MB"


def attempt(bench: Bench, start: Path, given: Input) -> Outcome:
    home, file, peak = (bench.scratch / name for name in ["home", "file", "peak"])
    shutil.rmtree(home, ignore_errors=True)
    shutil.copytree(start, home)
    file.write_bytes(given.file)
    job = bench.fob(home, *(str(file) if word == "FILE" else word for word in given.arguments), stdin=given.stdin)
    caps = ("/usr/bin/time", "--quiet", "--format=%M", f"--output={peak}", "timeout", str(SECONDS_CAP))
    began = time.perf_counter()
    result: subprocess.CompletedProcess[bytes] | subprocess.CalledProcessError
    try:
        result = job.run(prefix=(*caps, "prlimit", f"--data={MEMORY_CAP}"))
    except subprocess.CalledProcessError as failure:
        result = failure
    return Outcome(result.returncode, result.stderr, time.perf_counter() - began, int(peak.read_text()) / 976.6)


def run(bench: Bench) -> None:
    start, faults = bench.vault(ACCOUNTS), 0
    print(f"{'':34}{'at the limit':>18}{'past it':>18}")
    for case in CASES:
        within, past = (attempt(bench, start, case.make(size)) for size in (case.limit, case.past or case.limit + 1))
        is_taken = within.status == case.status and not REFUSAL.search(within.errors)
        is_refused = past.status in range(6) and bool(REFUSAL.search(past.errors)) and past.seconds < REFUSAL_SECONDS
        print(f"{case.name:34}{within}{past}", flush=True)
        for outcome in [within] * (not is_taken) + [past] * (not is_refused):
            faults += 1
            print(f"  WRONG: status {outcome.status}, {outcome.errors[-200:]!r}")
    verdict(f"{len(CASES)} limits hold in {MEMORY_CAP >> 30} GiB, and input past them is refused quickly", faults == 0)
