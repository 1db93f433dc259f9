"""Whether any command grows worse than linearly with the accounts, or with the computers that sync."""

import itertools
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from harness import Bench, Job, links, median_milliseconds, processor_ticks, verdict
from passkeys import exchange_file

# The slowdown allowed at ten times the size. It leaves room for sorting and for cache misses.
WORST_RATIO = 15


def await_rest(process: int) -> None:
    ticks = -1
    while ticks != (ticks := processor_ticks(process)):
        time.sleep(0.25)


def of_accounts(bench: Bench, count: int) -> dict[str, float]:
    home, folder = bench.vault(count - 1), bench.scratch / f"sync-{count}"
    copy, file = bench.scratch / f"copy-{count}.fob", bench.scratch / f"links-{count}"
    file.write_text(links(count - 1))
    bench.fob(home, "import", "-", stdin=exchange_file(count // 2)).run()
    bench.fob(home, "sync", "setup", str(folder)).run()
    bench.fob(home, "backups", "save", str(copy)).run()

    def job(*arguments: str, before: tuple[str, ...] = ()) -> Job:
        def prepare() -> None:
            if before:
                bench.fob(home, *before).run()
            # The agent syncs after each change, and a timed command must not wait for the previous one's sync.
            await_rest(agent)

        return replace(bench.fob(home, *arguments), prepare=prepare)

    jobs = {
        "code": job("code", "user77@"),
        "list": job("list"),
        "edit": job("edit", "user77@", "--favorite", before=("edit", "user77@", "--no-favorite")),
        "reorder": job("reorder", "user78@", before=("reorder", "user78@", "--last")),
        "restore": job("restore", "user79@", before=("rm", "user79@")),
        "import again": job("import", str(file)),
        **{f"export {name}": job("export", "--format", name, "--yes") for name in ["json", "aegis", "google", "cxf"]},
        "passkey list": job("passkey", "list"),
        "lucky": job("lucky", "--steps", "1000", "--count"),
        "backups restore": job("backups", "restore", str(copy)),
        "passwd": job("passwd", "--new-passphrase-file", str(bench.passphrase)),
        "sync": job("sync"),
        "doctor": job("doctor"),
    }
    with bench.agent(home) as (agent, _):
        return dict(zip(jobs, median_milliseconds(list(jobs.values()), rounds=3), strict=True))


def of_devices(bench: Bench, count: int) -> dict[str, float]:
    folder = bench.scratch / f"shared-{count}"
    homes = [bench.scratch / f"device-{count}-{number}" for number in range(count)]
    code = bench.fob(homes[0], "init").run().stdout.decode()
    bench.fob(homes[0], "add", "-", stdin=links(2_000)).run()
    bench.fob(homes[0], "sync", "setup", str(folder)).run()
    for number, home in enumerate(homes):
        bench.fob(home, "sync", "join", str(folder)).run()
        bench.fob(home, "edit", f"user{number}@", "--favorite").run()
    fresh = (Path(f"{homes[0]}-new-{number}") for number in itertools.count())
    jobs = {
        "sync": bench.fob(homes[0], "sync"),
        "sync status": bench.fob(homes[0], "sync", "status"),
        "list": bench.fob(homes[0], "list"),
        "sync join": bench.fob(next(fresh), "sync", "join", str(folder)),
        "recover": bench.fob(next(fresh), "recover", "--from", str(folder), stdin=code),
    }
    return {name: 1000 * job.seconds() for name, job in jobs.items()}


def compare(bench: Bench, noun: str, sizes: list[int], measure: Callable[[Bench, int], dict[str, float]]) -> None:
    columns = [measure(bench, size) for size in sizes]
    print(f"{noun:16}" + "".join(f"{size:10,}" for size in sizes))
    for name in columns[0]:
        print(f"{name:16}" + "".join(f"{column[name]:7.0f} ms" for column in columns))
    for size, (small, large) in zip(sizes[1:], itertools.pairwise(columns), strict=True):
        ratio, name = max((large[name] / small[name], name) for name in small)
        verdict(f"{size:,} {noun} take at worst {ratio:.1f} times as long as a tenth ({name})", ratio < WORST_RATIO)
    print()


def run(bench: Bench) -> None:
    compare(bench, "accounts", [200, 2_000, 20_000], of_accounts)
    compare(bench, "computers", [2, 20], of_devices)
