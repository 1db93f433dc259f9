"""`fob auth0` and the app's page. With no arguments it lists the scenarios; FOB NAME runs one."""

import asyncio
import json
import re
import ssl
import subprocess
import sys
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ["Window", "SecurityKeys"]]

import httpx  # noqa: E402
from card import Card  # noqa: E402
from front import Front  # noqa: E402
from glewlwyd import Glewlwyd, free_port  # noqa: E402
from readers import Readers, isolate  # noqa: E402
from rig import PASSPHRASE, REPOSITORY, Script, eventually  # noqa: E402
from scenarios import check_names, issuers  # noqa: E402

script = Script()
web = httpx.Client(trust_env=False, follow_redirects=True)


def sandbox(d, plan="unlimited"):
    front = d.enter_context(Front(d.program, plan, d.environment))
    d.callback(lambda: expect_none(front.violations))
    return front


def expect_none(violations):
    assert not violations, violations


def last_code(front):
    return web.get(f"http://{front.domain}/sandbox/outbox").json()[-1]["code"]


def log_in_at(url, front):
    """What a user does in their browser."""
    page = web.get(url).text
    assert "Fob's sandbox" in page
    web.post(url, data={"code": last_code(front)} if "name=code" in page else {}).raise_for_status()


class Command:
    """A running `fob auth0`, with pipes and no terminal."""

    def __init__(self, d, *arguments):
        environment = d.environment | {"FOB_PASSPHRASE_FILE": str(d.file("passphrase", PASSPHRASE)), "BROWSER": "true"}
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        self.process = subprocess.Popen(
            [d.program, "auth0", *map(str, arguments)], env=environment, text=True, start_new_session=True, **pipes
        )
        d.callback(self.process.kill)
        self.said = ""

    def hear(self, pattern):
        for line in self.process.stderr:
            self.said += line
            if found := re.search(pattern, line):
                return found[0]
        raise AssertionError(f"No {pattern} in {self.said}")

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def end(self, status=0):
        self.process.stdin.close()
        output, self.said = self.process.stdout.read(), self.said + self.process.stderr.read()
        assert self.process.wait() == status, (output, self.said)
        return output if status == 0 else self.said


def log_in(d, front, *flags):
    command = Command(d, "login", "--domain", front.domain, "--client-id", "fob-sandbox", "--port", 0, *flags)
    log_in_at(command.hear("http.*"), front)
    assert "sandbox@example.com at" in command.end()


def methods(d, *flags):
    return json.loads(d.fob("auth0", "methods", "--json", *flags))


def confirmed(d):
    return sorted(method["type"] for method in methods(d) if method["confirmed"])


def totp(d, link):
    return d.run("oathtool", "--totp", "--base32", re.search("secret=([A-Z2-7]+)", link)[1])


@script.scenario
def every_enrolment_by_command(d):
    d.vault()
    front, readers = sandbox(d), Readers()
    log_in(d, front)
    front.calls.clear()
    for wrong in [["email", "nobody"], ["sms", "12", "--country", "gb"], ["sms", "+1 555 123 4567"]]:
        d.fob("auth0", "enroll", *wrong, status=1)
    d.fob("auth0", "enroll", "push", "--keep", status=2)
    assert front.calls == []

    d.fob("auth0", "enroll", "totp")
    assert front.calls == ["POST methods", "POST methods/totp/verify"] and issuers(d) == ["Fob Sandbox"]
    readers.plug(card := Card())
    d.fob("auth0", "enroll", "totp", "--key")
    assert len(card.credentials) == 1 and issuers(d).count("Fob Sandbox") == 2
    command = Command(d, "enroll", "totp", "--show")
    command.type(totp(d, command.process.stdout.readline()))
    command.end()
    for arguments in [["voice", "07911 123456", "--country", "united kingdom"], ["email", "me@example.com"]]:
        command = Command(d, "enroll", *arguments)
        for answer, reaction in [("", "code that was sent"), ("0000", "code that was sent"), (None, "is wrong")]:
            command.hear(reaction)
            command.type(" ".join(last_code(front)) if answer is None else answer)
        command.end()
    assert web.get(f"http://{front.domain}/sandbox/outbox").json()[0] | {"code": 0} == {
        "channel": "voice",
        "to": "+447911123456",
        "code": 0,
    }
    command = Command(d, "enroll", "push")
    ticket = re.search("tx_id=([^&]+)", command.process.stdout.readline())[1]
    command.type("")
    command.hear("has not finished")
    web.post(
        f"http://{front.domain}/appliance-mfa/api/enroll", headers={"Authorization": f'Ticket id="{ticket}"'}
    ).raise_for_status()
    command.type("")
    command.end()
    assert "cannot receive" in command.said
    assert len(d.fob("auth0", "enroll", "recovery-code", "--yes")) == 24
    d.fob("auth0", "enroll", "recovery-code", "--keep")
    assert len(json.loads(d.fob("auth0", "recovery-codes", "--json"))[0]["recovery_code"]) == 24
    front.faults.append({"match": "verify", "status": 503})
    d.fob("auth0", "enroll", "recovery-code", "--keep", status=1)
    kept = {code["confirmed"]: code["id"] for code in json.loads(d.fob("auth0", "recovery-codes", "--json"))}
    d.fob("auth0", "recovery-codes", "rm", kept[False], "--yes")
    assert [code["id"] for code in json.loads(d.fob("auth0", "recovery-codes", "--json"))] == [kept[True]]
    d.fob("auth0", "enroll", "passkey")
    assert "localhost" in d.fob("passkey", "list") and "already" in Command(d, "enroll", "passkey").end(1)
    assert confirmed(d) == ["email", "passkey", "phone", "push-notification", "recovery-code", "totp", "totp", "totp"]

    d.fob("auth0", "rename", "phone", "Old <phone>")
    d.fob("auth0", "rm", "totp", "--yes", status=3)
    d.fob("auth0", "rm", "old", status=1)
    d.fob("auth0", "rm", "old", "--yes")
    front.calls.clear()
    assert "phone" not in confirmed(d)
    d.fob("auth0", "rm", methods(d)[0]["id"], "--yes")
    assert front.calls == ["GET methods", "GET methods", "DELETE methods/totp"]


@script.scenario
def logins_and_trouble_by_command(d):
    d.vault()
    front, other = sandbox(d), sandbox(d, "free")
    log_in(d, front)
    log_in(d, other, "--device-flow")
    d.fob("auth0", "methods", status=3)
    d.fob("auth0", "methods", "--domain", other.domain)
    limited = Command(d, "methods", "--domain", other.domain)
    assert 1 <= int(limited.hear(r"(?<=again in )\d+")) <= 60
    limited.process.terminate()
    log_in(d, other)
    other.faults.append({"match": "revoke", "status": 503})
    d.fob("auth0", "logout", "--domain", other.domain, status=1)
    other.calls.clear()
    d.fob("auth0", "logout", "--domain", other.domain)
    assert other.calls.count("POST /oauth/revoke") == 2

    # Tokens stay out of copies, and a refresh token is spent once however many ask.
    d.fob("backups", "save", d.folder / "copy.fob")
    d.fob("backups", "restore", d.folder / "copy.fob", "--yes", FOB_HOME=str(d.folder / "other"))
    assert d.fob("auth0", FOB_HOME=str(d.folder / "other")) == ""
    front.faults += [{"match": "GET methods", "status": 401, "stall": 1} for _ in range(4)]
    front.calls.clear()
    for command in [Command(d, "methods", "--json") for _ in range(4)]:
        command.process.wait()
    assert methods(d) == [] and "POST /oauth/token" in front.calls

    web.post(f"http://{front.domain}/sandbox/step-up")
    command = Command(d, "enroll", "totp", "--port", 0)
    log_in_at(command.hear("http.*multi-factor.*"), front)
    command.end()
    assert confirmed(d) == ["totp"]

    # The secret is in the vault while the tenant is still thinking.
    front.faults.append({"match": "verify", "through": True, "stall": 60})
    command = Command(d, "enroll", "totp")
    eventually(lambda: not front.faults)
    command.process.kill()
    eventually(lambda: confirmed(d) == ["totp"] * 2)
    assert issuers(d) == ["Fob Sandbox"] * 2
    front.faults.append({"match": "verify", "status": 429, "headers": {"retry-after": "1"}})
    command = Command(d, "enroll", "totp")
    command.hear("again in 1 s")
    command.end()


@script.scenario
def an_independent_provider(d):
    d.vault()
    port = free_port()
    provider = Glewlwyd(d, f"http://127.0.0.1:{port}/callback")
    for flags in [["--port", port], ["--device-flow"]]:
        command = Command(d, "login", "--domain", provider.domain, "--client-id", "fob", *flags)
        provider.visit(command.hear("http.*"))
        assert "Logged in as" in command.end()
    before = provider.refresh_tokens()
    # It has no My Account API, so each gets as far as a 404. Spending a refresh token twice would stop them sooner.
    for command in [Command(d, "methods") for _ in range(4)]:
        assert "no such thing" in command.end(1)
    assert provider.refresh_tokens() == [False] * 4 + before


@script.scenario
def auth0s_own_client(d):
    from auth0_server_python.auth_server.my_account_client import MyAccountClient
    from auth0_server_python.auth_types import (
        EnrollAuthenticationMethodRequest,
        UpdateAuthenticationMethodRequest,
        VerifyAuthenticationMethodRequest,
    )

    facts = json.loads(d.serve(d.program, "auth0", "sandbox", "--json", "--tls", "--plan", "unlimited"))
    client = MyAccountClient(facts["domain"], ssl_context=ssl.create_default_context(cafile=facts["ca_file"]))
    token = facts["access_token"]

    async def use():
        assert len((await client.get_factors(token)).factors) == 6
        started = await client.enroll_authentication_method(token, EnrollAuthenticationMethodRequest(type="totp"))
        proof = VerifyAuthenticationMethodRequest(
            auth_session=started.auth_session, otp_code=totp(d, started.barcode_uri)
        )
        made = await client.verify_authentication_method(token, started.authentication_method_id, proof)
        await client.update_authentication_method(token, made.id, UpdateAuthenticationMethodRequest(name="Mine"))
        assert (await client.get_authentication_method(token, made.id)).name == "Mine"
        await client.delete_authentication_method(token, made.id)
        assert (await client.list_authentication_methods(token)).authentication_methods == []

    asyncio.run(use())
    d.vault()
    arguments = ["login", "--domain", facts["domain"], "--client-id", facts["client_id"], "--port", 0]
    assert "--ca-file" in Command(d, *arguments).end(1)
    command = Command(d, *arguments, "--ca-file", facts["ca_file"])
    trusting = httpx.Client(
        verify=ssl.create_default_context(cafile=facts["ca_file"]), trust_env=False, follow_redirects=True
    )
    trusting.post(command.hear("https.*"))
    command.end()
    assert methods(d) == []


def be_the_browser(d):
    """Registers a handler for web links. Returns a function that waits for the next."""
    log = d.file("opened", "")
    program = d.file("web", f"echo $1 >{log}")
    entry = f"[Desktop Entry]\nName=Web\nType=Application\nMimeType=x-scheme-handler/http;\nExec=sh {program} %u"
    d.file(".local/share/applications/web.desktop", entry)
    d.file(".config/mimeapps.list", "[Default Applications]\nx-scheme-handler/http=web.desktop")

    def opened():
        url = eventually(lambda: log.read_text().endswith("\n") and log.read_text().strip(), "the browser")
        log.write_text("")
        return url

    return opened


def choose(d, factor):
    d.click(factor + ", ", "list item")
    d.find("Add " + factor, "label")
    check_names(d)


def added(d, factor):
    d.find("Remove ", "push button")
    d.press("Back")
    d.find(f"{factor}, 1 set up", "list item")


@script.scenario
def every_enrolment_in_the_window(d):
    d.vault()
    front, opened = sandbox(d), be_the_browser(d)
    d.launch("app")
    d.run("xdotool", "windowactivate", "--sync", d.window())
    eventually(lambda: d.keys("alt+9") or d.seen("Client ID"))
    d.fill("Domain", front.domain)
    d.fill("Client ID", "fob-sandbox")
    front.faults.append({"match": "GET methods", "status": 503, "body": "<html>"})
    d.press("Log In")
    log_in_at(opened(), front)
    d.find("Auth0 is in trouble")
    d.press("Try Again")
    d.find(f"sandbox@example.com at {front.domain} (sandbox)")

    choose(d, "Authenticator App")
    web.post(f"http://{front.domain}/sandbox/step-up")
    d.press("In My Vault")
    d.find("Auth0 wants you to log in")
    log_in_at(opened(), front)
    added(d, "Authenticator App")
    assert issuers(d) == ["Fob Sandbox"]

    choose(d, "Phone")
    d.press("Country")
    d.fill("Search Countries", "ital")
    d.gone("Albania")
    d.click("Italy (+39)", "list item")
    d.find("Country: Italy")
    d.fill("Phone Number", "02 1234 5678")
    front.faults.append({"match": "POST methods$", "status": 429, "headers": {"retry-after": "3"}})
    d.press("Send a Code")
    d.find("Auth0 allows only a few calls a minute. Trying again in")
    d.await_focus("Code")
    d.press("Send a New Code")
    d.find("A new code is on its way")
    d.copy(d.file("code", last_code(front)), "UTF8_STRING")
    d.click("Code", "text")
    d.keys("ctrl+v")
    eventually(lambda: d.find("Code", "text").queryText().characterCount == 6)
    d.keys("Return")
    d.press("Rename +390212345678")
    d.fill("Name", "<b>Work")
    d.press("Save")
    d.find("<b>Work, +390212345678")
    added(d, "Phone")

    choose(d, "Email")
    d.fill("Email Address", "nobody")
    d.press("Send a Code")
    d.find("An email address looks like")
    d.fill("Email Address", "me@example.com")
    d.press("Send a Code")
    d.fill("Code", "0000")
    d.press("Confirm")
    d.find("The code is wrong")
    assert d.find("Code", "text").queryText().characterCount == 0
    d.fill("Code", last_code(front))
    d.press("Confirm")
    added(d, "Email")

    choose(d, "Guardian Push")
    assert "enrollment_tx_id" in eventually(d.qr_texts)
    web.post(f"http://{front.domain}/sandbox/phone")
    d.press("The Phone Has It")
    added(d, "Guardian Push")
    choose(d, "Recovery Code")
    d.press("Copy Recovery Code")
    d.press("Keep in My Vault")
    added(d, "Recovery Code")
    assert d.clipboard() in d.fob("auth0", "recovery-codes") and len(d.clipboard()) == 24
    choose(d, "Passkey")
    d.press("Create a Passkey")
    d.find("https://localhost")
    d.press("Create")
    d.fill("Passphrase", PASSPHRASE)
    d.press("Continue")
    added(d, "Passkey")

    d.click("Authenticator App, ", "list item")
    d.press("Add Authenticator App")
    d.press("In Another App")
    d.fill("Code", totp(d, eventually(d.qr_texts)))
    d.press("Confirm")
    d.press("Remove Authenticator App")
    d.find("Remove Authenticator App?")
    d.press("Remove")
    added(d, "Authenticator App")
    assert front.calls.count("GET methods") == 2 and len(confirmed(d)) == 6
    d.press("Tenants")
    d.press("Log Out of")
    d.gone("Open 127")


@script.scenario
def the_sample_app(d):
    front, opened = sandbox(d), be_the_browser(d)
    d.start(REPOSITORY / "Examples/mfa-app/.build/debug/mfa-app", front.domain, "fob-sandbox")
    d.press("Log In")
    log_in_at(opened(), front)
    d.find("Authenticator App, Not set up")
    d.await_focus("Passkey")
    d.keys("Down", "Return")
    d.fill("Code", totp(d, eventually(d.qr_texts)))
    d.press("Confirm")
    added(d, "Authenticator App")
    assert not d.home.exists()


if __name__ == "__main__":
    if len(sys.argv) > 1:
        isolate()
    script.main()
