"""A page that uses neither passkeys nor codes, in Chromium with and without the extension."""

import contextlib
import http.server
import itertools
import json
import queue
import statistics
import subprocess
import threading

from harness import REPOSITORY, Bench, Job, verdict

LOADS = 300
PAGE = b"""<!doctype html><title>A page</title><p>Some text<script>
addEventListener("load", () => {
  const milliseconds = performance.now();
  setTimeout(() => fetch("/took?" + milliseconds).then(() => location.assign("/?" + Math.random())), 20);
});
</script>"""


class Browser(contextlib.ExitStack):
    """A headless Chromium that loads the page on request."""

    def __init__(self, environment: dict[str, str], *flags: str) -> None:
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
        command = [
            "chromium",
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE *.localhost",
            *flags,
        ]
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


def run(bench: Bench) -> None:
    environment = {"PATH": "/usr/bin:/bin", "HOME": str(bench.scratch)}
    Job([str(bench.program), "extension", "install"], environment).run()
    # This native messaging host only records that it was started.
    started, host = bench.scratch / "started", bench.scratch / "host"
    host.write_text(f"#!/bin/sh\ntouch {started}\n")
    host.chmod(0o700)
    profile = bench.scratch / ".config/chromium"
    manifest = next(profile.rglob("app.fob.fob.json"))
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"path": str(host)}))
    with (
        Browser(
            environment, f"--user-data-dir={profile}", f"--load-extension={REPOSITORY}/.build/browser/extension"
        ) as ours,
        Browser(environment, f"--user-data-dir={bench.scratch}/plain") as plain,
    ):
        pairs = list(itertools.islice(((ours.load(), plain.load()) for _ in range(LOADS + 20)), 20, None))
    with_it, without = (statistics.median(times) for times in zip(*pairs, strict=True))
    verdict(f"within 2 ms: {with_it - without:+.1f} ms ({with_it:.1f} against {without:.1f})", with_it - without <= 2)
    verdict("no process is started", not started.exists())
