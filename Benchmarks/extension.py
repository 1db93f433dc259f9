"""A page that uses neither passkeys nor codes, under the extension and under a copy whose scripts are empty."""

import contextlib
import http.server
import json
import queue
import shutil
import statistics
import subprocess
import threading
import zipfile
from pathlib import Path

from harness import REPOSITORY, Bench, Job, verdict

LOADS = 300
WARM_UP_LOADS = 40
PACKAGES = REPOSITORY / ".build/browser"
FIREFOX_SETTINGS = {
    "xpinstall.signatures.required": False,
    "extensions.autoDisableScopes": 0,
    "privacy.reduceTimerPrecision": False,
    # Firefox then looks up no name, and so reaches only localhost.
    "network.dns.disabled": True,
}
PAGE = b"""<!doctype html><title>A page</title><p>Some text<script>
addEventListener("load", () => {
  const milliseconds = performance.now();
  setTimeout(() => fetch("/took?" + milliseconds).then(() => location.assign("/?" + Math.random())), 20);
});
</script>"""


class Browser(contextlib.ExitStack):
    """A headless browser that loads the page on request."""

    def __init__(self, environment: dict[str, str], command: list[str]) -> None:
        super().__init__()
        times: queue.Queue[float] = queue.Queue()
        turns = threading.Semaphore(0)
        self.times, self.turns = times, turns

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                if self.path.startswith("/took?"):
                    times.put(float(self.path.removeprefix("/took?")))
                    turns.acquire()
                with contextlib.suppress(OSError):
                    self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + PAGE)

            def log_message(self, *arguments: object) -> None:
                pass

        server = self.enter_context(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        # A server that is only closed spins, and would take a core from the benchmarks that follow.
        self.callback(server.shutdown)
        process = subprocess.Popen(
            [*command, f"http://page.localhost:{server.server_port}/"], env=environment, stderr=subprocess.DEVNULL
        )
        self.enter_context(process)
        self.callback(process.terminate)
        self.callback(turns.release)
        times.get(timeout=60)

    def load(self) -> float:
        self.turns.release()
        return self.times.get(timeout=60)


def chromium(profile: Path, is_empty: bool) -> list[str]:
    folder = shutil.copytree(PACKAGES / "extension", profile / "unpacked")
    for script in folder.glob("*.js") if is_empty else []:
        script.write_text("")
    flags = [
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE *.localhost",
    ]
    return ["chromium", *flags, f"--user-data-dir={profile}", f"--load-extension={folder}"]


def firefox(profile: Path, is_empty: bool) -> list[str]:
    (profile / "extensions").mkdir(parents=True)
    with (
        zipfile.ZipFile(PACKAGES / "fob.xpi") as package,
        zipfile.ZipFile(profile / "extensions/fob@fob.invalid.xpi", "w") as copy,
    ):
        for name in package.namelist():
            copy.writestr(name, b"" if is_empty and name.endswith(".js") else package.read(name))
    settings = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in FIREFOX_SETTINGS.items()]
    (profile / "user.js").write_text("\n".join(settings))
    return ["firefox-esr", "--headless", "--no-remote", "--profile", str(profile)]


def run(bench: Bench) -> None:
    environment = {"PATH": "/usr/bin:/bin", "HOME": str(bench.scratch)}
    Job([str(bench.program), "extension", "install"], environment).run()
    # This native messaging host records that it was started. It answers, or the extension would open its help.
    started, host = bench.scratch / "started", bench.scratch / "host"
    host.write_text(f"#!/bin/sh\ntouch {started}\nprintf '\\2\\0\\0\\0{{}}'\ncat >/dev/null\n")
    host.chmod(0o700)
    for manifest in bench.scratch.rglob("app.fob.fob.json"):
        manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"path": str(host)}))
    for browser in [chromium, firefox]:
        name = browser.__name__
        with (
            Browser(environment, browser(bench.scratch / ".config" / name, is_empty=False)) as ours,
            Browser(environment, browser(bench.scratch / f"empty-{name}", is_empty=True)) as empty,
        ):
            for _ in range(WARM_UP_LOADS):
                ours.load(), empty.load()
            # The extension greets Fob when the browser starts, which no page causes.
            started.unlink(missing_ok=True)
            pairs = [(ours.load(), empty.load()) for _ in range(LOADS)]
        full, base = (statistics.median(times) for times in zip(*pairs, strict=True))
        verdict(f"{name} within 2 ms: {full - base:+.1f} ms ({full:.1f} against {base:.1f})", full - base <= 2)
        verdict(f"{name} starts no process", not started.exists())
