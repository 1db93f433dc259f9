"""How `fob list` grows with the vault, beside the Python reader on the same files."""

from harness import PASSPHRASE, REPOSITORY, Bench, Job, median_milliseconds, verdict

SIZES = [1, 2_000, 5_000, 10_000, 20_000]


def run(bench: Bench) -> None:
    homes = [bench.vault(size) for size in SIZES]
    lists = [bench.fob(home, "list") for home in homes]
    reader = str(REPOSITORY / "tools/read_vault.py")
    peers = [Job([reader, str(home / "vault.fob")], stdin=PASSPHRASE) for home in homes]
    times = median_milliseconds(lists + peers, rounds=15)
    peaks = [job.peak_megabytes() for job in lists]

    # The vault of one account stands for the fixed cost, which is nearly all key derivation.
    each = [1000 * (times[row] - times[0]) / size for row, size in enumerate(SIZES)]
    print("accounts  fob list  µs an account  of the reader's time  peak memory")
    for row, size in enumerate(SIZES):
        ratio = times[row] / times[len(SIZES) + row]
        print(f"{size:8,}  {times[row]:5.0f} ms  {each[row]:13.1f}  {ratio:20.2f}  {peaks[row]:8.0f} MB")
    print()
    verdict(f"2,000 accounts in under 100 MB, even with key derivation counted: {peaks[1]:.0f} MB", peaks[1] < 100)
    growth = each[-1] / each[1]
    verdict(f"linear time: an account costs {growth:.2f} times as much among 20,000 as among 2,000", growth < 1.5)
