"""How an import grows with its file, and how quickly a screenshot is read beside zbarimg."""

import json
import shutil
from pathlib import Path

from harness import Bench, Job, links, median_milliseconds, secrets, verdict

LINK = "otpauth://totp/Example:me@example.com?secret=JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP&issuer=Example"


def encrypted_aegis(bench: Bench, count: int) -> Path:
    entries = [
        {"issuer": f"Site {n}", "name": f"user{n}@example.com", "secret": s} for n, s in enumerate(secrets(count))
    ]
    home, file = bench.scratch / f"source-{count}", bench.scratch / f"aegis-{count}.json"
    bench.fob(home, "import", "--yes", "-", stdin=json.dumps(entries)).run()
    bench.fob(
        home, "export", "--format", "aegis", "--password-file", str(bench.passphrase), "--output", str(file)
    ).run()
    return file


def screenshot(bench: Bench) -> Path:
    """A 4K page of text, with a QR code of 3-pixel modules."""
    code, page = bench.scratch / "code.png", bench.scratch / "screenshot.png"
    Job(["qrencode", "--size", "3", "--output", str(code), LINK]).run()
    text = "\n".join(" ".join(secrets(4 + line % 3)) for line in range(70))
    drawing = [
        "-size",
        "3840x2160",
        "xc:#f4f4f4",
        "-font",
        "DejaVu-Sans",
        "-pointsize",
        "22",
        "-annotate",
        "+60+60",
        text,
    ]
    Job(["convert", *drawing, str(code), "-geometry", "+3300+900", "-composite", f"PNG24:{page}"]).run()
    return page


def into_empty_vault(bench: Bench, empty: Path, *arguments: str) -> Job:
    home = bench.scratch / "target"
    job = bench.fob(home, "import", *arguments)

    def reset() -> None:
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(empty, home)

    job.prepare = reset
    return job


def run(bench: Bench) -> None:
    empty = bench.vault(0)
    password = ["--password-file", str(bench.passphrase)]
    files = [encrypted_aegis(bench, count) for count in (20, 2_000)]
    plain = [bench.scratch / f"plain-{count}.json" for count in (20, 2_000)]
    for count, file in zip((20, 2_000), plain, strict=True):
        bench.fob(bench.scratch / f"source-{count}", "export", "--format", "aegis", "--output", str(file)).run()
    lists = [bench.scratch / f"links-{count}.txt" for count in (20, 2_000)]
    for count, file in zip((20, 2_000), lists, strict=True):
        file.write_text(links(count))
    for kind, pair, options in [("encrypted Aegis", files, password), ("plain Aegis", plain, []), ("link", lists, [])]:
        few, many = median_milliseconds(
            [into_empty_vault(bench, empty, str(file), *options) for file in pair], rounds=11
        )
        times = f"{many:.0f} ms against {few:.0f} ms"
        verdict(f"2,000 {kind} entries in under twice the time of 20: {many / few:.2f} ({times})", many < 2 * few)

    page = str(screenshot(bench))
    jobs = [into_empty_vault(bench, empty, page), Job(["zbarimg", "--quiet", "--nodbus", page])]
    ours, theirs = median_milliseconds(jobs, rounds=7)
    times = f"{ours:.0f} ms, with unlocking and saving, against {theirs:.0f} ms"
    verdict(f"a 4K screenshot in at most 3 times zbarimg's time: {ours / theirs:.2f} ({times})", ours <= 3 * theirs)
