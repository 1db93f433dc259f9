"""An approved request through `fob open - --print` beside `fob code`, both through the agent."""

import json
import shutil
import time
from pathlib import Path

from fetching import synced_vault_with_icons
from harness import Bench, Job, median_milliseconds, verdict

REQUEST = "fob://x-callback-url/fetch-code?client_id=0f8fad5b-d9cb-469f-a165-70867728950e&client_app=A&x-success=a:b"


def compare(bench: Bench, home: Path, what: str) -> None:
    first = bench.fob(home, "open", "-", "--print", "--json", "--approve", "site100", stdin=REQUEST).run()
    request = f"{REQUEST}&client_secret={json.loads(first.stdout)['client_secret']}"

    def prepare() -> None:
        # A request in a code's last five seconds waits for the next code, which must not be timed.
        if (left := 30 - time.time() % 30) < 6:
            time.sleep(left)

    with bench.agent(home) as (_, environment):
        lent = Job([str(bench.program), "open", "-", "--print"], environment, request, prepare)
        # The rate limit allows no more runs than this.
        ours, plain = median_milliseconds([lent, Job([str(bench.program), "code", "site100"], environment)], 27)
    verdict(
        f"{what}, at most 3 times fob code: {ours / plain:.2f} ({ours:.1f} ms against {plain:.1f} ms)",
        ours <= 3 * plain,
    )
    shutil.rmtree(home)


def run(bench: Bench) -> None:
    for count in [200, 2_000]:
        compare(bench, bench.vault(count), f"{count:,} accounts")
        compare(bench, synced_vault_with_icons(bench, count), f"{count:,} accounts with icons, synced")
