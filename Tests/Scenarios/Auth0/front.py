"""Stands before the sandbox, holds all its traffic against Auth0's OpenAPI document, and makes trouble on request.

Run as `front.py FOB PLAN`, it prints its domain. Traffic that breaks the document is answered with status 418.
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

from openapi_core import OpenAPI
from openapi_core.testing import MockRequest, MockResponse


class Front(contextlib.ExitStack):
    def __init__(self, fob, plan="unlimited", environment=None):
        super().__init__()
        command = [fob, "auth0", "sandbox", "--json", "--plan", plan]
        self.sandbox = self.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, text=True))
        self.callback(self.sandbox.terminate)
        self.facts = json.loads(self.sandbox.stdout.readline())
        self.document = OpenAPI.from_file_path(Path(os.environ["FOB_CORPUS"], "my-account/openapi.json"))
        self.faults, self.calls, self.violations = [], [], []
        front = self

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                if answer := front.answer(self.command, self.path, dict(self.headers), body):
                    with contextlib.suppress(OSError):
                        self.send_response(answer[0])
                        for name, value in answer[1].items():
                            self.send_header(name, value)
                        self.end_headers()
                        self.wfile.write(answer[2])

            do_POST = do_PATCH = do_DELETE = do_GET

            def log_message(self, *arguments):
                pass

        server = self.enter_context(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        self.domain = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()

    def answer(self, method, path, headers, body):
        """A fault has a pattern to `match`, and may let the request `through` before its `status`, `stall` or cut."""
        if path == "/front/fault":
            self.faults.append(json.loads(body))
            return 200, {}, b""
        if path == "/front/calls":
            calls, self.calls = self.calls, []
            return 200, {}, json.dumps(calls).encode()
        self.calls.append(
            call := f"{method} {re.sub(r'%7C[^/]*', '', urlsplit(path).path).replace('/me/v1/authentication-', '')}"
        )
        fault = next((fault for fault in self.faults if re.search(fault["match"], call)), None)
        if not fault:
            return self.forward(method, path, headers, body)
        self.faults.remove(fault)
        if fault.get("through"):
            self.forward(method, path, headers, body)
        time.sleep(fault.get("stall", 0))
        return fault.get("status") and (fault["status"], fault.get("headers", {}), fault.get("body", "").encode())

    def forward(self, method, path, headers, body):
        with contextlib.closing(http.client.HTTPConnection(self.facts["domain"])) as connection:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            answer = reply.status, dict(reply.getheaders()), reply.read()
        if path.startswith("/me/v1/"):
            parts = urlsplit(path)
            request = MockRequest(
                "https://sandbox.invalid",
                method.lower(),
                parts.path,
                args=dict(parse_qsl(parts.query)),
                data=body,
                headers=headers,
            )
            try:
                self.document.validate_request(request)
                self.document.validate_response(request, MockResponse(answer[2], answer[0], answer[1]))
            except Exception as error:
                self.violations.append(f"{method} {path}: {error!r} {error.__cause__!r}")
                return 418, {}, json.dumps({"detail": self.violations[-1]}).encode()
        return answer


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with Front(*sys.argv[1:]) as front:
        print(front.domain, flush=True)
        signal.pause()
