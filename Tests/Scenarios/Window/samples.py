"""Sample accounts, images, videos and websites for the scenarios."""

import base64
import contextlib
import hashlib
import hmac
import http.server
import itertools
import json
import ssl
import threading
import time
from pathlib import Path

# An export of Ente Auth with sixty accounts and nine tags.
SIXTY_ACCOUNTS = Path(__file__).resolve().parents[2] / "Support/sixty-accounts.txt"


def secret(name):
    return base64.b32encode(hashlib.sha1(name.encode()).digest()).decode()


def link(issuer, name="me", more="", kind="totp"):
    return f"otpauth://{kind}/{issuer}:{name}?secret={secret(issuer)}{more}".replace(" ", "%20")


def steady(issuer, name="me"):
    """An account whose code does not change while a test runs."""
    return link(issuer, name, "&period=999999999")


def lucky(issuer, is_wanted, period=3600):
    """Finds an account whose current code satisfies `is_wanted`. Returns its link and that code."""
    step = (int(time.time()) // period).to_bytes(8, "big")
    for number in itertools.count():
        key = number.to_bytes(20, "big")
        digest = hmac.digest(key, step, "sha1")
        code = f"{int.from_bytes(digest[digest[19] & 15 :][:4], 'big') % 2**31 % 10**6:06}"
        if is_wanted(code):
            return f"otpauth://totp/{issuer}:you?secret={base64.b32encode(key).decode()}&period={period}", code


def passkey_file(desktop, *sites):
    """A file in the Credential Exchange Format, with a passkey for each site."""

    def encoded(data):
        return base64.urlsafe_b64encode(data).decode().rstrip("=")

    pem = desktop.run("openssl", "genpkey", "-algorithm", "ed25519")
    key = encoded(base64.b64decode(pem.splitlines()[1]))
    common = {
        "type": "passkey",
        "username": "you@example.com",
        "userDisplayName": "You",
        "userHandle": "AQ",
        "key": key,
    }
    items = [
        {"title": site, "credentials": [common | {"rpId": site, "credentialId": encoded(site.encode())}]}
        for site in sites
    ]
    document = {"version": {"major": 1, "minor": 0}, "exporterRpId": "example.com", "accounts": [{"items": items}]}
    return desktop.file("passkeys.json", json.dumps(document))


def qr_picture(desktop, text, name="code.png"):
    desktop.run("qrencode", "--size=5", "--output", desktop.folder / name, stdin=text)
    return desktop.folder / name


def video(desktop, *texts):
    """A video file that shows each text's QR code for two seconds."""
    for stale in desktop.folder.glob("[0-9]*.png"):
        stale.unlink()
    for number, text in enumerate(texts):
        frames = ["-extent", "642x480", "-duplicate", 9, "-scene", 10 * number, desktop.folder / "%d.png"]
        desktop.run("convert", qr_picture(desktop, text), "-background", "gray80", "-gravity", "center", *frames)
    source = f"multifilesrc location={desktop.folder}/%d.png caps=image/png,framerate=5/1"
    sink = f"video/x-raw,format=I420 ! avimux ! filesink location={desktop.folder}/video.avi"
    desktop.run("gst-launch-1.0", *f"{source} ! pngdec ! videoconvert ! {sink}".split())
    return str(desktop.folder / "video.avi")


def https_server(desktop, files, on_request=lambda request: None):
    """Starts a proxy on loopback that serves `files`, by host and path, as if it were each website.

    A file is its bytes, or its content type and its bytes. Returns the environment variables that select the proxy,
    and the list of requests that it receives. `on_request` may read a request's headers, and add to the response's.
    """
    key, certificate, requests = desktop.folder / "key.pem", desktop.folder / "certificate.pem", []
    hosts = ",".join({f"DNS:{name.split('/')[0]}" for name in files})
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=sites -addext".split()
    desktop.run(*request, f"subjectAltName={hosts}", "-keyout", key, "-out", certificate)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_CONNECT(self):
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            with contextlib.suppress(OSError), context.wrap_socket(self.connection, server_side=True) as tunnel:
                Handler(tunnel, self.client_address, self.server)

        def do_GET(self):
            requests.append(self.headers["Host"] + self.path)
            body = files.get(requests[-1])
            kind, body = body if isinstance(body, tuple) else ("text/html", body)
            self.send_response(200 if body else 404)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body or b"")))
            on_request(self)
            self.end_headers()
            self.wfile.write(body or b"")

        def log_message(self, *arguments):
            pass

    server = desktop.enter_context(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return {"https_proxy": f"http://127.0.0.1:{server.server_port}", "SSL_CERT_FILE": str(certificate)}, requests
