"""How long a keystroke takes to rank 2,000 accounts, beside `fzf --filter` on the same names."""

import statistics
from urllib.parse import unquote

from harness import REPOSITORY, Bench, Job, median_milliseconds, secrets, verdict

ACCOUNTS = 2_000
ROUNDS = 9

# A search that nothing matches as typed is the slowest, since every account is then tried again with misspellings.
SEARCHES = {
    "the start of an issuer": "proton",
    "initials and a word": "aws staging",
    "every account matches": "example",
    "a misspelling": "cloudflair",
    "every account is misspelled": "exmaple",
    "several misspellings": "exmaple amazno servcies stagnig",
    "nothing matches": "example qqqqqqqqqq",
}


def labels() -> list[str]:
    """The sample's sixty labels, as they are in a link, repeated with other usernames."""
    lines = (REPOSITORY / "Tests/Support/sixty-accounts.txt").read_text().splitlines()
    sample = [line.split("/", 3)[3].split("?")[0] for line in lines]
    return [f"{sample[number % len(sample)]}.example{number}" for number in range(ACCOUNTS)]


def run(bench: Bench) -> None:
    names = labels()
    links = "".join(f"otpauth://totp/{name}?secret={key}\n" for name, key in zip(names, secrets(ACCOUNTS), strict=True))
    lines = "".join(f"{unquote(name)}\n" for name in names)
    program = str(bench.program.with_name("filter-benchmark"))

    print("search                       slowest keystroke  fzf, less its start")
    slowest = 0.0
    for title, search in SEARCHES.items():
        typed = [search[:count] for count in range(1, len(search) + 1)]
        output = Job([program, *typed * ROUNDS], stdin=links).run().stdout
        times = [float(line.split()[0]) for line in output.splitlines()]
        ours = max(statistics.median(times[key :: len(typed)]) for key in range(len(typed)))
        # fzf exits with 1 if nothing matches, and it finds few misspellings.
        peer = ["sh", "-c", 'fzf --filter "$1"; [ $? -le 1 ]', "sh", search]
        with_names, without = median_milliseconds([Job(peer, stdin=lines), Job(peer)], rounds=ROUNDS)
        print(f"{title:27}  {ours:14.1f} ms  {with_names - without:16.1f} ms")
        slowest = max(slowest, ours)
    print()
    verdict(f"a keystroke ranks {ACCOUNTS:,} accounts in under 16 ms: the slowest took {slowest:.1f} ms", slowest < 16)
