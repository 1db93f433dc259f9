"""Scenarios for `fob auth0` and the Auth0 screens. With no arguments it lists them; FOB NAME runs one."""

import asyncio
import base64
import hashlib
import json
import os
import re
import ssl
import subprocess
import sys
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ["Window", "SecurityKeys"]]

import httpx  # noqa: E402
from card import Card  # noqa: E402
from glewlwyd import Glewlwyd, free_port  # noqa: E402
from proxy import Proxy  # noqa: E402
from readers import Readers, isolate  # noqa: E402
from rig import PASSPHRASE, REPOSITORY, Script, eventually  # noqa: E402
from scenarios import check_names, issuers  # noqa: E402

script = Script()
web = httpx.Client(trust_env=False, follow_redirects=True)


def start_sandbox(d, plan="unlimited"):
    proxy = d.enter_context(Proxy(d.program, plan, d.environment))

    def expect_no_violations():
        assert not proxy.violations, proxy.violations

    d.callback(expect_no_violations)
    return proxy


def press_control(proxy, name):
    """Presses one of the buttons on the sandbox's home page."""
    web.post(f"http://{proxy.domain}/sandbox/{name}").raise_for_status()


def outbox(proxy):
    return web.get(f"http://{proxy.domain}/sandbox/outbox").json()


def last_code(proxy):
    return outbox(proxy)[-1]["code"]


def is_browser_logged_in(proxy):
    return "A browser is logged in" in web.get(f"http://{proxy.domain}/").text


def log_in_at(url, proxy):
    """Does what a user does in their browser."""
    page = web.get(url).text
    assert "Fob's sandbox" in page
    web.post(url, data={"code": last_code(proxy)} if "name=code" in page else {}).raise_for_status()


class Command:
    """A running `fob auth0`, with pipes and no terminal. Its browser opens nothing."""

    def __init__(self, d, *arguments):
        environment = d.environment | {"FOB_PASSPHRASE_FILE": str(d.file("passphrase", PASSPHRASE)), "BROWSER": "true"}
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        self.process = subprocess.Popen(
            [d.program, "auth0", *map(str, arguments)], env=environment, text=True, start_new_session=True, **pipes
        )
        d.callback(self.process.kill)
        self.errors = ""

    def wait_for(self, pattern):
        """Reads standard error until the pattern matches, and returns the match."""
        for line in self.process.stderr:
            self.errors += line
            if found := re.search(pattern, line):
                return found[0]
        raise AssertionError(f"No {pattern} in {self.errors}")

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def finish(self, status=0):
        """Returns standard output after a success, and standard error after a failure."""
        self.process.stdin.close()
        output = self.process.stdout.read()
        self.errors += self.process.stderr.read()
        assert self.process.wait() == status, (output, self.errors)
        return output if status == 0 else self.errors


def log_in(d, proxy, *flags):
    command = Command(d, "login", "--domain", proxy.domain, "--client-id", "fob-sandbox", "--port", 0, *flags)
    log_in_at(command.wait_for("http.*"), proxy)
    assert "sandbox@example.com at" in command.finish()


def logged_in_sandbox(d, *flags):
    d.vault()
    proxy = start_sandbox(d)
    log_in(d, proxy, *flags)
    proxy.requests.clear()
    return proxy


def auth0_json(d, *arguments):
    return json.loads(d.fob("auth0", *arguments, "--json"))


def confirmed_types(d):
    return sorted(method["type"] for method in auth0_json(d, "methods") if method["confirmed"])


def totp(d, link):
    return d.run("oathtool", "--totp", "--base32", re.search("secret=([A-Z2-7]+)", link)[1])


@script.scenario
def bad_input_spends_no_request(d):
    proxy = logged_in_sandbox(d)
    for arguments in [["email", "nobody"], ["sms", "12", "--country", "gb"], ["sms", "+1 555 123 4567"]]:
        d.fob("auth0", "enroll", *arguments, status=1)
    for arguments in [["push", "--keep"], ["totp", "extra"], ["password"], ["phone"]]:
        d.fob("auth0", "enroll", *arguments, status=2)
    assert proxy.requests == []


@script.scenario
def enrolling_totp(d):
    proxy = logged_in_sandbox(d)
    readers = Readers()
    d.fob("auth0", "enroll", "totp")
    assert proxy.requests == ["POST methods", "POST methods/totp/verify"]
    assert issuers(d) == ["Fob Sandbox"]

    card = Card()
    readers.plug(card)
    d.fob("auth0", "enroll", "totp", "--key")
    assert len(card.credentials) == 1
    assert issuers(d).count("Fob Sandbox") == 2

    command = Command(d, "enroll", "totp", "--show")
    command.type(totp(d, command.process.stdout.readline()))
    command.finish()
    assert confirmed_types(d) == ["totp"] * 3


@script.scenario
def a_totp_secret_is_stored_before_it_is_confirmed(d):
    proxy = logged_in_sandbox(d)
    proxy.faults.append({"match": "verify", "forward": True, "delay": 60})
    command = Command(d, "enroll", "totp")
    eventually(lambda: not proxy.faults)
    command.process.kill()
    eventually(lambda: confirmed_types(d) == ["totp"])
    assert issuers(d) == ["Fob Sandbox"]

    proxy.faults.append({"match": "verify", "status": 409})
    assert "is in your vault" in Command(d, "enroll", "totp").finish(5)
    assert issuers(d) == ["Fob Sandbox"] * 2

    proxy.faults.append({"match": "verify", "status": 429, "headers": {"retry-after": "1"}})
    command = Command(d, "enroll", "totp")
    command.wait_for("again in 1 second")
    command.finish()


@script.scenario
def enrolling_with_a_sent_code_then_renaming_and_removing(d):
    proxy = logged_in_sandbox(d)
    for arguments in [["voice", "07911 123456", "--country", "united kingdom"], ["email", "me@example.com"]]:
        command = Command(d, "enroll", *arguments)
        for answer in ["", "0000"]:
            command.wait_for("code that was sent")
            command.type(answer)
        command.wait_for("is wrong")
        command.type(" ".join(last_code(proxy)))
        command.finish()
    assert outbox(proxy)[0]["channel"] == "voice"
    assert outbox(proxy)[0]["to"] == "+447911123456"
    for _ in range(2):
        d.fob("auth0", "enroll", "totp")

    d.fob("auth0", "rename", "phone", "Old <phone>")
    d.fob("auth0", "rm", "totp", "--yes", status=3)
    d.fob("auth0", "rm", "old", status=1)
    d.fob("auth0", "rm", "old", "--yes")
    assert confirmed_types(d) == ["email", "totp", "totp"]
    first_id = auth0_json(d, "methods")[0]["id"]
    proxy.requests.clear()
    d.fob("auth0", "rm", first_id, "--yes")
    assert proxy.requests == ["DELETE methods/email"]


@script.scenario
def enrolling_push_and_a_passkey(d):
    proxy = logged_in_sandbox(d)
    command = Command(d, "enroll", "push")
    ticket = re.search("tx_id=([^&]+)", command.process.stdout.readline())[1]
    command.type("")
    command.wait_for("has not finished")
    web.post(
        f"http://{proxy.domain}/appliance-mfa/api/enroll", headers={"Authorization": f'Ticket id="{ticket}"'}
    ).raise_for_status()
    command.type("")
    command.finish()
    assert "cannot receive" in command.errors

    d.fob("auth0", "enroll", "passkey", "--connection", "other", status=1)
    d.fob("auth0", "enroll", "passkey", "--connection", "Username-Password-Authentication", "--identity", "sandbox|1")
    assert "localhost" in d.fob("passkey", "list")
    assert "already" in Command(d, "enroll", "passkey").finish(1)
    assert confirmed_types(d) == ["passkey", "push-notification"]


@script.scenario
def enrolling_recovery_codes(d):
    proxy = logged_in_sandbox(d)
    assert len(d.fob("auth0", "enroll", "recovery-code", "--yes")) == 24
    d.fob("auth0", "enroll", "recovery-code", "--keep")
    assert len(auth0_json(d, "recovery-codes")[0]["recovery_code"]) == 24

    proxy.faults.append({"match": "verify", "status": 503})
    d.fob("auth0", "enroll", "recovery-code", "--keep", status=1)
    id_by_confirmed = {code["confirmed"]: code["id"] for code in auth0_json(d, "recovery-codes")}
    d.fob("auth0", "recovery-codes", "rm", id_by_confirmed[False], "--yes")
    assert [code["id"] for code in auth0_json(d, "recovery-codes")] == [id_by_confirmed[True]]


@script.scenario
def several_tenants_and_a_rate_limit(d):
    logged_in_sandbox(d)
    free = start_sandbox(d, "free")
    log_in(d, free, "--device-flow")
    d.fob("auth0", "methods", status=3)
    d.fob("auth0", "methods", "--domain", free.domain)
    limited = Command(d, "methods", "--domain", free.domain)
    assert 1 <= int(limited.wait_for(r"(?<=again in )\d+")) <= 60


@script.scenario
def logging_out_revokes_every_login_and_logs_the_browser_out(d):
    proxy = logged_in_sandbox(d)
    log_in(d, proxy)
    proxy.faults.append({"match": "revoke", "status": 503})
    assert "could not be revoked" in Command(d, "logout").finish(1)

    proxy.requests.clear()
    command = Command(d, "logout")
    page = command.wait_for("http.*")
    command.finish()
    assert proxy.requests.count("POST /oauth/revoke") == 2
    assert is_browser_logged_in(proxy)
    web.get(page)
    assert not is_browser_logged_in(proxy)


@script.scenario
def a_failed_revocation_is_reported_with_yes(d):
    proxy = logged_in_sandbox(d)
    proxy.faults.append({"match": "revoke", "status": 503})
    command = Command(d, "logout", "--yes")
    command.finish()
    assert "could not be revoked, so it stays valid" in command.errors
    assert auth0_json(d) == []


@script.scenario
def only_an_interactive_logout_starts_the_browser(d):
    proxy = logged_in_sandbox(d)
    opened = d.file("opened", "")
    browser = d.file("browser", f'#!/bin/sh\necho "$1" >>{opened}\n')
    browser.chmod(0o700)
    environment = d.environment | {"BROWSER": str(browser)}
    d.fob("unlock")

    def log_out(*flags, at_terminal):
        """Returns the logout page, which is different for each login."""
        controller, terminal = os.openpty()
        d.callback(os.close, controller)
        d.callback(os.close, terminal)
        setsid = ["setsid", "--ctty"] if at_terminal else ["setsid"]
        # The shell outlives the command, as a user's does. Otherwise the browser would get a hangup signal.
        shell = ["sh", "-c", '"$@" 2>&1 >/dev/null; exec sleep 600 >/dev/null', "sh"]
        command = [*setsid, *shell, d.program, "auth0", "logout", *flags]
        process = d.enter_context(
            subprocess.Popen(command, env=environment, stdin=terminal, stdout=subprocess.PIPE, text=True)
        )
        d.callback(process.kill)
        page = re.search(r"http://\S+", process.stdout.read())[0]
        web.get(page)
        log_in(d, proxy)
        return page

    log_out(at_terminal=False)
    log_out("--json", at_terminal=True)
    page = log_out(at_terminal=True)
    eventually(lambda: page in opened.read_text())
    assert opened.read_text().split() == [page]


@script.scenario
def a_revoked_login_is_listed_as_ended(d):
    proxy = logged_in_sandbox(d)
    press_control(proxy, "revoke")
    assert "Your login has ended." in Command(d, "methods").finish(1)
    assert d.fob("auth0").endswith("(ended)")
    assert [login["ended"] for login in auth0_json(d)] == [True]
    log_in(d, proxy)
    assert [login["ended"] for login in auth0_json(d)] == [False]


@script.scenario
def with_several_tenants_the_advice_to_log_in_works(d):
    proxy = logged_in_sandbox(d)
    other = start_sandbox(d)
    log_in(d, other)
    press_control(proxy, "revoke")
    advice = f"Run 'fob auth0 login --domain {proxy.domain}'."
    assert advice in Command(d, "methods", "--domain", proxy.domain).finish(1)
    listing = Command(d)
    listing.finish()
    assert advice in listing.errors

    errors = Command(d, "login").finish(2)
    assert proxy.domain in errors
    assert other.domain in errors
    command = Command(d, "login", "--domain", proxy.domain, "--port", 0)
    log_in_at(command.wait_for("http.*"), proxy)
    command.finish()


@script.scenario
def a_wrong_client_id_is_named(d):
    d.vault()
    proxy = start_sandbox(d)
    errors = Command(d, "login", "--domain", proxy.domain, "--client-id", "wrong", "--device-flow").finish(1)
    assert "The tenant does not accept this client ID. Check the client ID." in errors


@script.scenario
def tokens_stay_out_of_backups(d):
    logged_in_sandbox(d)
    other_home = str(d.folder / "other")
    d.fob("backups", "save", d.folder / "copy.fob")
    d.fob("backups", "restore", d.folder / "copy.fob", "--yes", FOB_HOME=other_home)
    assert d.fob("auth0", FOB_HOME=other_home) == ""


@script.scenario
def concurrent_commands_use_a_refresh_token_once(d):
    proxy = logged_in_sandbox(d)
    proxy.faults += [{"match": "GET methods", "status": 401, "delay": 1} for _ in range(4)]
    for command in [Command(d, "methods", "--json") for _ in range(4)]:
        command.process.wait()
    # The sandbox would have revoked the login if a refresh token had been used twice.
    assert auth0_json(d, "methods") == []
    assert "POST /oauth/token" in proxy.requests


@script.scenario
def each_command_steps_up_once_for_its_own_scopes(d):
    proxy = logged_in_sandbox(d)
    for arguments, verbs in [
        (["enroll", "passkey"], ["read", "create"]),
        (["enroll", "totp"], ["create"]),
        (["methods"], ["read"]),
        (["rename", "totp", "Mine"], ["read", "update"]),
        (["rm", "Mine", "--yes"], ["read", "delete"]),
    ]:
        press_control(proxy, "step-up")
        command = Command(d, *arguments, "--port", 0)
        url = command.wait_for("http.*multi-factor.*")
        scopes = [f"{verb}:me:authentication_methods" for verb in verbs]
        assert httpx.URL(url).params["scope"].split() == ["openid", *scopes], arguments
        log_in_at(url, proxy)
        for line in command.process.stderr:
            assert "multi-factor" not in line, arguments
        command.finish()
    assert confirmed_types(d) == ["passkey"]


@script.scenario
def dpop_proofs_satisfy_another_jose_library(d):
    from jwcrypto import jwk, jws

    proxy = logged_in_sandbox(d)
    press_control(proxy, "require-dpop")
    assert "login --dpop" in Command(d, "methods").finish(1)
    command = Command(d, "login", "--dpop", "--port", 0)
    url = command.wait_for("http.*")
    log_in_at(url, proxy)
    command.finish()
    d.fob("auth0", "enroll", "totp")
    assert confirmed_types(d) == ["totp"]

    assert any(path.endswith("/verify") for _, path, _ in proxy.dpop_requests)
    for method, path, headers in proxy.dpop_requests:
        proof = jws.JWS.from_jose_token(headers["DPoP"])
        key = jwk.JWK(**proof.jose_header["jwk"])
        proof.verify(key, "ES256")
        assert key.thumbprint() == httpx.URL(url).params["dpop_jkt"]
        claims = json.loads(proof.payload)
        assert claims["htm"] == method
        assert claims["htu"] == f"http://{proxy.domain}{path}"
        if "Authorization" in headers:
            digest = hashlib.sha256(headers["Authorization"].removeprefix("DPoP ").encode()).digest()
            assert claims["ath"] == base64.urlsafe_b64encode(digest).decode().rstrip("=")


@script.scenario
def an_independent_provider(d):
    d.vault()
    port = free_port()
    provider = Glewlwyd(d, f"http://127.0.0.1:{port}/callback")
    for flags in [["--port", port], ["--device-flow"]]:
        command = Command(d, "login", "--domain", provider.domain, "--client-id", "fob", *flags)
        provider.visit(command.wait_for("http.*"))
        assert "Logged in as" in command.finish()
    before = provider.refresh_token_states()
    # It has no My Account API, so each command gets as far as a 404. Using a refresh token twice would stop it sooner.
    for command in [Command(d, "methods") for _ in range(4)]:
        assert "did not find that" in command.finish(1)
    assert provider.refresh_token_states() == [False] * 4 + before

    command = Command(d, "login", "--dpop", "--port", port)
    provider.visit(command.wait_for("http.*"))
    command.finish()
    assert "did not find that" in Command(d, "methods").finish(1)
    # The login and its refresh each gave a refresh token that is bound to the key.
    assert provider.count_bound_refresh_tokens() == 2


@script.scenario
def auth0s_own_client_works_with_the_sandbox(d):
    from auth0_server_python.auth_server.my_account_client import MyAccountClient
    from auth0_server_python.auth_types import (
        EnrollAuthenticationMethodRequest,
        UpdateAuthenticationMethodRequest,
        VerifyAuthenticationMethodRequest,
    )

    sandbox = json.loads(d.serve(d.program, "auth0", "sandbox", "--json", "--tls", "--plan", "unlimited"))
    client = MyAccountClient(sandbox["domain"], ssl_context=ssl.create_default_context(cafile=sandbox["ca_file"]))
    token = sandbox["access_token"]

    async def use_every_operation():
        assert len((await client.get_factors(token)).factors) == 6
        started = await client.enroll_authentication_method(token, EnrollAuthenticationMethodRequest(type="totp"))
        proof = VerifyAuthenticationMethodRequest(
            auth_session=started.auth_session, otp_code=totp(d, started.barcode_uri)
        )
        method = await client.verify_authentication_method(token, started.authentication_method_id, proof)
        await client.update_authentication_method(token, method.id, UpdateAuthenticationMethodRequest(name="Mine"))
        assert (await client.get_authentication_method(token, method.id)).name == "Mine"
        await client.delete_authentication_method(token, method.id)
        assert (await client.list_authentication_methods(token)).authentication_methods == []

    asyncio.run(use_every_operation())


@script.scenario
def a_sandbox_with_tls_needs_its_certificate(d):
    d.vault()
    sandbox = json.loads(d.serve(d.program, "auth0", "sandbox", "--json", "--tls"))
    arguments = ["login", "--domain", sandbox["domain"], "--client-id", sandbox["client_id"], "--port", 0]
    assert "--ca-file" in Command(d, *arguments).finish(1)

    command = Command(d, *arguments, "--ca-file", sandbox["ca_file"])
    trust = ssl.create_default_context(cafile=sandbox["ca_file"])
    httpx.Client(verify=trust, trust_env=False, follow_redirects=True).post(command.wait_for("https.*"))
    command.finish()
    assert auth0_json(d, "methods") == []


def register_browser(d):
    """Registers a handler for web links. Returns a function that waits for the next URL that is opened."""
    log = d.file("opened", "")
    program = d.file("web", f"echo $1 >{log}")
    entry = f"[Desktop Entry]\nName=Web\nType=Application\nMimeType=x-scheme-handler/http;\nExec=sh {program} %u"
    d.file(".local/share/applications/web.desktop", entry)
    d.file(".config/mimeapps.list", "[Default Applications]\nx-scheme-handler/http=web.desktop")

    def next_url():
        url = eventually(lambda: log.read_text().endswith("\n") and log.read_text().strip(), "the browser")
        log.write_text("")
        return url

    return next_url


def log_in_in_window(d, proxy):
    """Starts the app and logs in there. Returns the function that waits for the browser's next URL."""
    d.vault()
    next_url = register_browser(d)
    d.launch("app")
    d.run("xdotool", "windowactivate", "--sync", d.window())
    eventually(lambda: d.keys("alt+9") or d.seen("Client ID"))
    d.fill("Domain", proxy.domain)
    d.fill("Client ID", "fob-sandbox")
    d.press("Log In")
    log_in_at(next_url(), proxy)
    d.find(f"sandbox@example.com at {proxy.domain} (sandbox)")
    return next_url


def begin_adding(d, factor):
    d.click(factor + ", ", "list item")
    d.find("Add " + factor, "label")
    check_names(d)


def expect_added(d, factor):
    d.find("Remove ", "push button")
    d.press("Back")
    d.find(f"{factor}, 1 set up", "list item")


def expect_code(d, expected):
    def text():
        field = d.find("Code", "text").queryText()
        return field.getText(0, field.characterCount)

    eventually(lambda: text() == expected, lambda: f"the code {expected!r}, not {text()!r}")


@script.scenario
def totp_in_the_window(d):
    proxy = start_sandbox(d)
    proxy.faults.append({"match": "GET methods", "status": 503, "body": "<html>"})
    next_url = log_in_in_window(d, proxy)
    d.find("Auth0 had a server error")
    d.press("Try Again")

    begin_adding(d, "Authenticator App")
    press_control(proxy, "step-up")
    d.press("In My Vault")
    d.find("Log in with your browser")
    log_in_at(next_url(), proxy)
    expect_added(d, "Authenticator App")
    assert issuers(d) == ["Fob Sandbox"]

    d.click("Authenticator App, ", "list item")
    d.press("Add Authenticator App")
    d.press("In Another App")
    d.fill("Code", totp(d, eventually(d.qr_texts)))
    d.press("Confirm")
    d.press("Remove Authenticator App")
    d.find("Remove Authenticator App?")
    d.press("Remove")
    log_in_at(next_url(), proxy)
    expect_added(d, "Authenticator App")
    assert proxy.requests.count("GET methods") == 2


@script.scenario
def a_phone_in_the_window(d):
    proxy = start_sandbox(d)
    log_in_in_window(d, proxy)
    begin_adding(d, "Phone")
    d.press("Country")
    d.fill("Search Countries", "ital")
    d.gone("Albania")
    d.click("Italy (+39)", "list item")
    d.find("Country: Italy")
    d.fill("Phone Number", "02 1234 5678")
    proxy.faults.append({"match": "POST methods$", "status": 429, "headers": {"retry-after": "3"}})
    d.press("Send a Code")
    d.find("Auth0 allows only a few requests a minute. Trying again in")
    d.await_focus("Code")
    d.press("Send a New Code")
    d.find("A new code is on its way")
    d.fill("Code", last_code(proxy))
    d.press("Confirm")

    d.press("Rename +390212345678")
    d.fill("Name", "<b>Work")
    d.press("Save")
    d.find("<b>Work, +390212345678")
    expect_added(d, "Phone")


@script.scenario
def the_code_field(d):
    proxy = start_sandbox(d)
    log_in_in_window(d, proxy)
    begin_adding(d, "Email")
    d.fill("Email Address", "nobody")
    d.press("Send a Code")
    d.find("An email address looks like")
    d.fill("Email Address", "me@example.com")
    d.press("Send a Code")
    d.await_focus("Code")
    check_names(d)

    d.type("12a 345")
    expect_code(d, "12345")
    d.keys("BackSpace")
    expect_code(d, "1234")
    d.press("Confirm")
    d.find("The code is wrong")
    expect_code(d, "")

    d.click("Code", "text")
    d.type("9")
    expect_code(d, "9")
    code = last_code(proxy)
    d.copy(d.file("code", f"{code[:3]} {code[3:]}\n"), "UTF8_STRING")
    d.keys("ctrl+v")
    expect_code(d, code)
    d.keys("Return")
    expect_added(d, "Email")


@script.scenario
def push_a_recovery_code_and_a_passkey_in_the_window(d):
    proxy = start_sandbox(d)
    log_in_in_window(d, proxy)
    begin_adding(d, "Guardian Push")
    assert "enrollment_tx_id" in eventually(d.qr_texts)
    press_control(proxy, "phone")
    d.press("Continue")
    expect_added(d, "Guardian Push")

    begin_adding(d, "Recovery Code")
    d.press("Copy Recovery Code")
    d.press("Save in My Vault")
    expect_added(d, "Recovery Code")
    assert len(d.clipboard()) == 24
    assert d.clipboard() in d.fob("auth0", "recovery-codes")

    begin_adding(d, "Passkey")
    d.press("Create a Passkey")
    d.find("https://localhost")
    d.fill("Passphrase", PASSPHRASE)
    d.press("Create")
    expect_added(d, "Passkey")
    assert confirmed_types(d) == ["passkey", "push-notification", "recovery-code"]

    d.press("Back")
    d.press("Saved Recovery Codes: Show")
    d.fill("Passphrase", PASSPHRASE)
    d.press("Continue")
    d.find(json.loads(d.fob("auth0", "recovery-codes", "--json"))[0]["recovery_code"], "label")


@script.scenario
def a_revoked_login_and_a_logout_in_the_window(d):
    proxy = start_sandbox(d)
    next_url = log_in_in_window(d, proxy)
    d.find("Phone, Not set up")
    press_control(proxy, "revoke")
    d.press("Reload")
    d.find("Your login has ended")
    d.gone("Phone, Not set up")
    d.press("Back")
    d.find("The login of sandbox@example.com has ended")

    d.press("Log Out of")
    web.get(next_url())
    assert not is_browser_logged_in(proxy)
    d.gone("Log Out of")


@script.scenario
def the_sample_app(d):
    proxy = start_sandbox(d)
    next_url = register_browser(d)
    configuration = d.file("Auth0.json", json.dumps({"Domain": proxy.domain, "ClientId": "fob-sandbox"}))
    d.start(REPOSITORY / "Examples/mfa-app/.build/debug/mfa-app", configuration)
    d.press("Log In")
    log_in_at(next_url(), proxy)
    d.find("Authenticator App, Not set up")
    d.await_focus("Passkey")
    d.keys("Down", "Return")
    d.fill("Code", totp(d, eventually(d.qr_texts)))
    d.press("Confirm")
    expect_added(d, "Authenticator App")
    assert not d.home.exists()


if __name__ == "__main__":
    if len(sys.argv) > 1:
        isolate()
    script.main()
