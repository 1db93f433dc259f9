"""A web site on loopback, under any name in .localhost, whose pages run whatever a test sends them."""

import collections
import contextlib
import http.server
import json
import queue
import threading
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from rig import PATIENCE

PAGE = """<!doctype html><title>Test</title><body><img name=dispatchEvent><iframe name=origin hidden></iframe><script>
(async () => {
  const name = new URLSearchParams(location.search).get("name");
  const report = (value) => fetch("/result?name=" + name, { method: "POST", body: JSON.stringify(value), keepalive: true });
  self.report = report;
  for (;;) {
    const code = await (await fetch("/next?name=" + name)).text();
    if (code) eval(`(async () => { ${code} })()`).then((value) => report({ value }), (error) => report({ error: error.name, message: error.message }));
  }
})();
</script>"""


class Tab:
    """The page or frame that was loaded with this name."""

    def __init__(self):
        self.orders, self.results = queue.Queue(), queue.Queue()

    def send(self, code):
        self.orders.put(code)

    def outcome(self):
        return self.results.get(timeout=PATIENCE)

    def value(self):
        assert "error" not in (outcome := self.outcome()), outcome
        return outcome.get("value")

    def run(self, code):
        self.send(code)
        return self.value()

    def ask(self, verb, options, more=""):
        parse = {"create": "parseCreationOptionsFromJSON", "get": "parseRequestOptionsFromJSON"}[verb]
        self.send(
            f"return navigator.credentials.{verb}({{publicKey: PublicKeyCredential.{parse}({json.dumps(options)}), {more}}})"
        )


class Site:
    def __init__(self, desktop):
        tabs = self.tabs = collections.defaultdict(Tab)

        class Handler(http.server.BaseHTTPRequestHandler):
            def answer(self, body, status=200, kind="text/html", policy=None):
                with contextlib.suppress(OSError):
                    self.send_response(status)
                    self.send_header("Content-Type", f"{kind}; charset=utf-8")
                    self.send_header("Access-Control-Allow-Origin", "*")
                    self.send_header("Cache-Control", "no-store")
                    if policy:
                        self.send_header("Content-Security-Policy", policy)
                    self.end_headers()
                    self.wfile.write(body.encode())

            def query(self, name):
                return parse_qs(urlsplit(self.path).query).get(name, [None])[0]

            def do_GET(self):
                path = urlsplit(self.path).path
                if path == "/next":
                    try:
                        self.answer(tabs[self.query("name")].orders.get(timeout=0.5))
                    except queue.Empty:
                        self.answer("")
                elif path == "/conformance.js":
                    self.answer(Path(__file__).with_name("conformance.js").read_text(), kind="text/javascript")
                elif path == "/nothing":
                    self.answer("", 204)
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
        """Its address, and the means to drive it."""
        return f"{self.origin(host)}/?name={name}{more}", self.tabs[name]
