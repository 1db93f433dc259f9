"""A web site on loopback, under any name in .localhost, whose pages run whatever a test sends them."""

import collections
import contextlib
import http.server
import json
import queue
import threading
import uuid
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from accessibility import TIMEOUT

PAGE = """<!doctype html><title>Test</title><body><img name=dispatchEvent><iframe name=origin hidden></iframe><script>
(async () => {
  const name = new URLSearchParams(location.search).get("name");
  const report = (value) => fetch("/result?name=" + name, { method: "POST", body: JSON.stringify(value) });
  const fail = (error) => report({ error: error.name, message: error.message });
  const pause = () => new Promise((resume) => setTimeout(resume, 50, []));
  // Any navigation aborts these requests, even one that never commits.
  for (let done = ""; ; ) {
    const [id, code] = await fetch(`/next?name=${name}&done=${done}`).then((reply) => reply.json()).catch(pause);
    if (!id) continue;
    done = id;
    eval(`(async () => { ${code} })()`).then((value) => report({ value }), fail);
  }
})();
</script>"""

WORKER = """onfetch = (event) => {
  const { request } = event;
  if (request.mode === "navigate") event.respondWith(caches.match(request).then((page) => page || fetch(request)));
};"""


class Tab:
    """The page or frame that was loaded with this name."""

    def __init__(self):
        self.scripts = queue.Queue()
        self.results = queue.Queue()
        self.last = None
        self.lock = threading.Lock()

    def send(self, code):
        self.scripts.put([str(uuid.uuid4()), code])

    def next_script(self, done):
        """Returns the last script again until the page confirms that it has received it."""
        with self.lock, contextlib.suppress(queue.Empty):
            if not self.last or self.last[0] == done:
                self.last = None
                self.last = self.scripts.get(timeout=0.5)
        return self.last or []

    def outcome(self):
        return self.results.get(timeout=TIMEOUT)

    def value(self):
        assert "error" not in (outcome := self.outcome()), outcome
        return outcome.get("value")

    def run(self, code):
        self.send(code)
        return self.value()

    def ask(self, verb, options, more=""):
        parse = {"create": "parseCreationOptionsFromJSON", "get": "parseRequestOptionsFromJSON"}[verb]
        key = f"PublicKeyCredential.{parse}({json.dumps(options)})"
        self.send(f"return navigator.credentials.{verb}({{publicKey: {key}, {more}}})")


class Site:
    def __init__(self, desktop):
        tabs = self.tabs = collections.defaultdict(Tab)
        gave_nothing = self.gave_nothing = threading.Event()

        class Handler(http.server.BaseHTTPRequestHandler):
            def answer(self, body, status=200, kind="text/html", policy=None):
                with contextlib.suppress(OSError):
                    self.send_response(status)
                    self.send_header("Content-Type", f"{kind}; charset=utf-8")
                    self.send_header("Access-Control-Allow-Origin", "*")
                    self.send_header("Cache-Control", "no-store")
                    if policy:
                        self.send_header("Content-Security-Policy", policy)
                    if permissions := self.query("permissions"):
                        self.send_header("Permissions-Policy", permissions)
                    self.end_headers()
                    self.wfile.write(body.encode())

            def query(self, name):
                return parse_qs(urlsplit(self.path).query).get(name, [None])[0]

            def do_GET(self):
                path = urlsplit(self.path).path
                if path == "/next":
                    self.answer(json.dumps(tabs[self.query("name")].next_script(self.query("done"))))
                elif path == "/conformance.js":
                    self.answer(Path(__file__).with_name("conformance.js").read_text(), kind="text/javascript")
                elif path == "/worker.js":
                    self.answer(WORKER, kind="text/javascript")
                elif path == "/nothing":
                    self.answer("", 204)
                    gave_nothing.set()
                elif self.query("session") and self.headers.get("Sec-Fetch-Mode", "navigate") != "navigate":
                    self.answer("Your session has expired.", 400)
                else:
                    self.answer(PAGE, policy=self.query("policy"))

            def do_POST(self):
                tabs[self.query("name")].results.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.answer("")

            def log_message(self, *arguments):
                pass

        server = desktop.enter_context(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        self.port = server.server_port
        threading.Thread(target=server.serve_forever, daemon=True).start()

    def origin(self, host="login.example"):
        return f"http://{host}.localhost:{self.port}"

    def page(self, name, host="login.example", more=""):
        """Returns a page's address, and the Tab that drives it."""
        return f"{self.origin(host)}/?name={name}{more}", self.tabs[name]
