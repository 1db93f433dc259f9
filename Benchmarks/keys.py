"""`fob key code` beside ykman, on a simulated key with 32 accounts behind a real pcscd."""

import json
import sys

from harness import REPOSITORY, Bench, Job, verdict


def run(bench: Bench) -> None:
    script = REPOSITORY / "Tests/Scenarios/SecurityKeys/timing.py"
    fob, peer = json.loads(Job([sys.executable, "-B", str(script), str(bench.program)]).run().stdout)
    verdict(f"at most 1/20 of ykman's time: 1/{peer / fob:.0f} ({fob:.1f} ms against {peer:.0f} ms)", 20 * fob <= peer)
