"""Debian's Chromium, driven through DevTools."""

import itertools
import json
import subprocess


class Chromium:
    def __init__(self, desktop, *flags, is_headless=True, **variables):
        flags = [
            *["--headless"] * is_headless,
            *"--no-sandbox --disable-gpu --remote-debugging-pipe --disable-background-networking".split(),
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE *.localhost",
            "--password-store=basic",
            f"--user-data-dir={desktop.folder}/.config/chromium",
            *flags,
        ]
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "-", *flags]
        self.process = subprocess.Popen(
            command, env=desktop.environment | variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        desktop.callback(self.process.wait)
        desktop.callback(self.process.terminate)
        self.numbers = itertools.count(1)
        self.unread = b""

    def call(self, method, session=None, **parameters):
        message = {"id": next(self.numbers), "method": method, "params": parameters}
        self.process.stdin.write(json.dumps(message | ({"sessionId": session} if session else {})).encode() + b"\0")
        self.process.stdin.flush()
        while True:
            while b"\0" not in self.unread:
                self.unread += (more := self.process.stdout.read1())
                assert more, "Chromium has ended"
            text, self.unread = self.unread.split(b"\0", 1)
            if (reply := json.loads(text)).get("id") == message["id"]:
                assert "result" in reply, reply
                return reply["result"]

    def attach(self, target):
        return self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]

    def open(self, url):
        """Opens a tab with a virtual authenticator of Chromium's own."""
        session = self.attach(self.call("Target.createTarget", url="about:blank")["targetId"])
        abilities = dict.fromkeys(["hasResidentKey", "hasUserVerification", "isUserVerified", "hasPrf"], True)
        abilities |= {"hasCredBlob": True, "hasLargeBlob": True}
        abilities |= {"defaultBackupEligibility": True, "defaultBackupState": True}
        self.call("WebAuthn.enable", session)
        options = {"protocol": "ctap2", "ctap2Version": "ctap2_1", "transport": "internal"} | abilities
        self.call("WebAuthn.addVirtualAuthenticator", session, options=options)
        self.call("Page.navigate", session, url=url)
        return session
