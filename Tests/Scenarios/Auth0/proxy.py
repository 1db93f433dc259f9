"""A proxy in front of the sandbox that records requests and injects faults: proxy.py FOB [PLAN] prints its domain.

If FOB_CORPUS is set, it also checks the API's traffic against Auth0's OpenAPI document, and answers a violation with
the status 418.
"""

import contextlib
import http.client
import http.server
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit


class OpenAPIChecker:
    def __init__(self, corpus):
        # This is imported here so that the proxy needs only the standard library when there is no corpus.
        from openapi_core import OpenAPI

        self.document = OpenAPI.from_file_path(Path(corpus, "my-account/openapi.json"))

    def check(self, method, path, headers, body, response):
        from openapi_core.testing import MockRequest, MockResponse

        # The document allows DPoP in words, but its schema can only express bearer tokens.
        headers = headers | {"Authorization": headers.get("Authorization", "").replace("DPoP ", "Bearer ", 1)}
        url = urlsplit(path)
        arguments = dict(parse_qsl(url.query))
        request = MockRequest(
            "https://sandbox.invalid", method.lower(), url.path, args=arguments, data=body, headers=headers
        )
        status, response_headers, response_body = response
        self.document.validate_request(request)
        self.document.validate_response(request, MockResponse(response_body, status, response_headers))


class Proxy(contextlib.ExitStack):
    """Each of `faults` applies once, to the first request whose summary matches the pattern in its `match`.

    With `forward`, the sandbox still gets the request. After `delay` seconds, the client gets `status`, `headers`
    and `body`. Without a status, the connection is closed.
    """

    def __init__(self, fob, plan="unlimited", environment=None):
        super().__init__()
        command = [fob, "auth0", "sandbox", "--json", "--plan", plan]
        sandbox = self.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, text=True))
        self.callback(sandbox.terminate)
        self.sandbox_domain = json.loads(sandbox.stdout.readline())["domain"]
        corpus = os.environ.get("FOB_CORPUS")
        self.checker = OpenAPIChecker(corpus) if corpus else None
        self.faults = []
        self.requests = []
        self.violations = []
        self.dpop_requests = []

        server = self.enter_context(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        server.proxy = self
        self.domain = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()

    def respond(self, method, path, headers, body):
        """Returns a status, headers and a body, or None to close the connection."""
        if path == "/proxy/fault":
            self.faults.append(json.loads(body))
            return 200, {}, b""
        if path == "/proxy/requests":
            requests = self.requests
            self.requests = []
            return 200, {}, json.dumps(requests).encode()

        summary = summarize(method, path)
        self.requests.append(summary)
        if "DPoP" in headers:
            self.dpop_requests.append((method, path, headers))
        fault = next((fault for fault in self.faults if re.search(fault["match"], summary)), None)
        if not fault:
            return self.forward(method, path, headers, body)

        self.faults.remove(fault)
        if fault.get("forward"):
            self.forward(method, path, headers, body)
        time.sleep(fault.get("delay", 0))
        if "status" not in fault:
            return None
        return fault["status"], fault.get("headers", {}), fault.get("body", "").encode()

    def forward(self, method, path, headers, body):
        with contextlib.closing(http.client.HTTPConnection(self.sandbox_domain)) as connection:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            response = reply.status, dict(reply.getheaders()), reply.read()
        if self.checker and path.startswith("/me/v1/"):
            try:
                self.checker.check(method, path, headers, body, response)
            except Exception as error:
                self.violations.append(f"{method} {path}: {error!r} {error.__cause__!r}")
                return 418, {}, json.dumps({"detail": self.violations[-1]}).encode()
        return response


def summarize(method, path):
    """A short name without the random part of an ID, such as `POST methods/totp/verify`."""
    without_id = re.sub(r"%7C[^/]*", "", urlsplit(path).path)
    return f"{method} {without_id.replace('/me/v1/authentication-', '')}"


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        response = self.server.proxy.respond(self.command, self.path, dict(self.headers), body)
        if response is None:
            return
        status, headers, body = response
        with contextlib.suppress(OSError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    do_POST = do_PATCH = do_DELETE = do_GET

    def log_message(self, *arguments):
        pass


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with Proxy(*sys.argv[1:]) as proxy:
        print(proxy.domain, flush=True)
        signal.pause()
