"""Opens the dialogs that the browser extension causes, by sending its messages to its host."""

import json
import struct
import subprocess
from pathlib import Path

ORIGIN = "https://github.com"


class Host(subprocess.Popen):
    def terminate(self):
        """Ends it as a browser does, so that it closes its dialog."""
        self.stdin.close()


def send(d, message, variables):
    command = [Path(d.program).with_name("fob-extension"), "app.fob.fob.json", "fob@fob.invalid"]
    host = Host(command, env=d.environment | variables, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    body = json.dumps({"id": "1", "origin": ORIGIN, "isInFront": True} | message).encode()
    host.stdin.write(struct.pack("=I", len(body)) + body)
    host.stdin.flush()
    return host


def creation(user):
    names = {"id": user.encode().hex(), "name": user, "displayName": ""}
    selection = {"residentKey": "required"}
    return {
        "rp": {"name": ""},
        "user": names,
        "challenge": "",
        "pubKeyCredParams": [],
        "authenticatorSelection": selection,
    }


def page_request(verb, options):
    return {"verb": "page", "request": json.dumps({"verb": verb, "options": options})}


def sign_in(*users, verification="preferred", is_locked=False):
    def prepare(d):
        for user in users:
            d.fob("passkey", "create", "--yes", "--origin", ORIGIN, stdin=json.dumps(creation(user)))
        if is_locked:
            d.fob("lock")
        return page_request("get", {"challenge": "", "userVerification": verification})

    return prepare


def create(d):
    return page_request("create", creation("octocat@example.com"))


def code(origin, is_locked=False):
    def prepare(d):
        d.fob("edit", "fastmail", "--site", "fastmail.com")
        if is_locked:
            d.fob("lock")
        return {"verb": "code", "origin": origin, "isChoosing": True}

    return prepare
