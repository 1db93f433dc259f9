"""Autofill, frames, related origins and hidden pages, in each of three browsers. FOB NAME runs one scenario."""

import hashlib
import json
import os
import ssl
import struct
import subprocess
import sys
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ["Window", "SecurityKeys"]]

from browser_scenarios import DIALOGS, await_no_dialog, verify  # noqa: E402
from chromium import Chromium  # noqa: E402
from dialog_scenarios import type_secret  # noqa: E402
from django_site import serve_django  # noqa: E402
from extension_scenarios import FIREFOX_SETTINGS, PACKAGES, firefox, open_page  # noqa: E402
from party import Caller, Party, decode, descriptors  # noqa: E402
from quick_unlock_scenarios import PIN, status  # noqa: E402
from readers import isolate  # noqa: E402
from rig import Script, eventually  # noqa: E402
from samples import https_server  # noqa: E402
from web import Site  # noqa: E402

script = Script()
GET, CREATE = "publickey-credentials-get", "publickey-credentials-create"
RELATED = "related.example/.well-known/webauthn"
FORM = """document.body.innerHTML = `<h1>Sign in</h1><p>Username<br>
<input id=user autocomplete="username webauthn" style="width: 240px; padding: 8px"><p><input id=other>`;
document.body.style.margin = "100px 60px";"""
HAS_LEFT_FIELD = "return document.activeElement !== user || !document.hasFocus()"
# All that a page can see of an offer: its events, the changes to the document, and what covers the page.
OBSERVE = """self.seen = [];
for (const type of ["focusin", "focusout", "blur", "message", "resize", "scroll", "keydown", "toggle"]) {
  addEventListener(type, (event) => seen.push([type, event.target.id, event.key]), true);
}
const search = (text) => { try { return find(text, false, false, true, false, true) } catch (e) { return e.name } };
self.observed = (text) => {
  const covered = [];
  for (let y = 0; y < 400; y += 4) for (let x = 0; x < 800; x += 4) {
    if (document.elementFromPoint(x, y)?.parentNode === document.documentElement &&
      document.elementFromPoint(x, y) !== document.body) covered.push([x, y]);
  }
  return {
    events: seen.splice(0), corners: [covered[0], covered.at(-1)], html: document.documentElement.outerHTML,
    frames: length, resources: performance.getEntriesByType("resource").filter((e) => !e.name.startsWith("http")),
    found: search(text),
  };
};"""


class Visit:
    """A browser with a vault that has two passkeys for the site. Only the browser knows `proxy`."""

    def __init__(self, d):
        d.vault()
        self.d, self.site, self.pages, self.fetches = d, Site(d), 0, []
        self.party = Party(self.site.origin(), "example.localhost")
        caller = Caller(d, self.party, "--yes")
        self.ids = {name: caller.create(user=name, verification="discouraged")[0]["id"] for name in ["alice", "bob"]}
        listing = json.dumps({"origins": [self.site.origin()]}).encode()
        files = {RELATED: ("application/json", listing), "related.example/": b"<title>Cookie</title>"}
        self.variables = https_server(d, files, self.note_fetch)[0]
        self.proxy = int(self.variables["https_proxy"].rpartition(":")[2])
        self.certificate = d.file("related.pem", Path(self.variables["SSL_CERT_FILE"]).read_text())
        unused, self.own_connections = https_server(d, files)
        d.environment |= unused | {"http_proxy": unused["https_proxy"], "no_proxy": ".localhost"}
        self.title = "Test.*"
        self.is_extension = True

    def note_fetch(self, request):
        self.fetches.append((request.path, {name.lower() for name in request.headers}))
        request.send_header("Set-Cookie", "visitor=1; Secure; SameSite=None")

    def name(self):
        self.pages += 1
        return f"page{self.pages}"

    def go(self, host="login.example", policy="", url=None):
        name = self.name()
        url = f"{url}?name={name}" if url else self.site.page(name, host, f"&permissions={policy}")[0]
        self.tab.send(f"location = {json.dumps(url)}; await new Promise(() => {{}})")
        self.tab = self.site.tabs[name]
        self.tab.run("return")
        return self.tab

    def frame(self, parent, allow="", host="login.example", policy=""):
        url, frame = self.site.page(self.name(), host, f"&permissions={policy}")
        attributes = json.dumps({"src": url, "allow": allow})
        parent.run(f"document.body.append(Object.assign(document.createElement('iframe'), {attributes}))")
        return frame

    def activate(self):
        self.d.run("xdotool", "windowactivate", "--sync", self.d.window(self.title))

    def locate(self, tab, selector):
        """The place of an element on the screen, which the page learns from the pointer."""
        self.activate()
        tab.run("self.corner = null; onmousemove = (e) => (corner = [e.clientX, e.clientY])")
        spots = iter(range(10**6))

        def offset():
            self.d.run("xdotool", "mousemove", 500 + (step := next(spots) % 50), 600)
            first = tab.run("await new Promise((r) => setTimeout(r, 60)); return corner")
            self.d.run("xdotool", "mousemove_relative", 0, 7)
            second = tab.run("await new Promise((r) => setTimeout(r, 60)); return corner")
            return first and second == [first[0], first[1] + 7] and (500 + step - first[0], 600 - first[1])

        x, y = eventually(offset, "the pointer in the page")
        box = tab.run(f"return document.querySelector('{selector}').getBoundingClientRect()")
        return [round(box[side]) + [x, y][index % 2] for index, side in enumerate(["left", "top", "right", "bottom"])]

    def click(self, x, y):
        # GTK can give a click to the previous widget if the pointer jumps into a new popover at the same instant.
        self.d.run("xdotool", "mousemove", x - 1, y, "sleep", 0.1, "mousemove", x, y, "click", 1)

    def open_offer(self, field):
        """Clicks in a field, and returns the corner of the row of choices once that has text."""
        left, top, right, bottom = field
        self.click(left + 20, top + 10)
        x, y = (right + 14, bottom - 52) if self.is_extension else (left + 10, bottom + 50)
        count = ["import", "-window", "root", "-crop", f"90x30+{x + 8}+{y + 8}", "-format", "%k", "info:"]
        eventually(lambda: int(self.d.run(*count)) > 20, "the offer")
        return x, y

    def picture(self, name):
        if folder := os.environ.get("FOB_SCREENSHOTS"):
            self.d.screenshot(f"{folder}/{sys.argv[2]}-{name}.png")

    def ask(self, tab, more="", **options):
        tab.ask("get", self.party.request(verification="discouraged", **options), more)

    def sign_in(self, tab, *labels):
        for label in labels:
            self.d.find(label, "label")
        self.d.press("Sign In")
        self.party.sign_in(credential := tab.value())
        await_no_dialog(self.d)
        return credential

    def is_refused(self, tab, verb="get", with_notice=False):
        """Fob's own browser shows a notice for the first frame of another site that it refuses in a page."""
        tab.ask(verb, self.party.request() if verb == "get" else self.party.creation())
        is_refused = tab.outcome().get("error") == "NotAllowedError"
        if with_notice and not self.is_extension:
            self.d.window(".*Blocked")
            self.d.press("Close")
            await_no_dialog(self.d)
        return is_refused and not self.d.has_window(DIALOGS)


def check_autofill(visit):
    d, tab = visit.d, visit.go()
    tab.run(FORM + OBSERVE)
    field = visit.locate(tab, "#user")

    def observe(name, **options):
        """Opens the offer, goes into it by keyboard, and leaves it."""
        tab.run("self.stopper?.abort(); self.stopper = new AbortController(); other.focus()")
        request = json.dumps(visit.party.request(verification="discouraged", timeout=1, **options))
        tab.run(f"""const publicKey = PublicKeyCredential.parseRequestOptionsFromJSON({request});
          self.outcome = navigator.credentials.get({{publicKey, mediation: "conditional", signal: stopper.signal}});
          observed("")""")
        corner = visit.open_offer(field)
        visit.picture(name)
        d.keys("Right")
        eventually(lambda: tab.run(HAS_LEFT_FIELD), lambda: tab.run("return seen"))
        d.keys("Right", "Right", "Down")
        seen = tab.run("return observed('alice')")
        d.keys("Escape")
        eventually(lambda: tab.run("return document.hasFocus() && document.activeElement === user"))
        return corner, seen

    nothing = observe("none", rpId="login.example.localhost")[1]
    d.fob("lock")
    locked = observe("locked")[1]
    d.fob("unlock")
    (x, y), several = observe("several")
    assert nothing == locked == several, (nothing, locked, several)
    assert several["found"] is not True and not several["resources"] and "alice" not in several["html"], several

    # Canceling leaves the request pending.
    visit.open_offer(field)
    visit.click(x + 20, y + 20)
    d.find("alice", "label")
    assert not d.seen("bob")
    visit.picture("dialog")
    d.press("Cancel")
    await_no_dialog(d)
    # It holds up no other request, and outlives Fob's host.
    visit.activate()
    visit.click(field[0] - 30, field[1])
    challenge = visit.party.challenge
    visit.ask(tab, allowCredentials=descriptors(visit.ids["alice"]))
    visit.sign_in(tab, "alice")
    visit.party.challenge = challenge
    if visit.is_extension:
        for host in d.children("fob-extension"):
            d.run("kill", host)
    visit.activate()
    visit.open_offer(field)
    d.keys("Right")
    eventually(lambda: tab.run(HAS_LEFT_FIELD))
    d.keys("Right")
    visit.picture("keyboard")
    d.keys("Return")
    tab.send("return outcome")
    assert visit.sign_in(tab, "bob")["id"] == visit.ids["bob"]
    assert tab.run("return document.documentElement.children.length") == 2

    if visit.is_extension:
        d.fob("passkey", "off", "login.example.localhost")
        tab.run("self.reply = new Promise((resume) => addEventListener('fob-reply', (e) => resume(e.detail)))")
        visit.ask(tab, "mediation: 'conditional'")
        assert "useBrowser" in tab.run("return reply")


def check_pin(visit):
    d, tab = visit.d, visit.go()
    d.fob("pin", "set", "--new-pin-file", d.file("pin", PIN))
    d.fob("pin", "reopen", "1h")
    tab.run(FORM)
    field = visit.locate(tab, "#user")

    def sign_in():
        type_secret(d, PIN, "PIN or passphrase")
        assert visit.party.sign_in(tab.value()).user_verified
        await_no_dialog(d)

    tab.ask("get", visit.party.request(visit.ids["bob"]))
    sign_in()
    d.fob("config", "idle-timeout", "1")
    d.fob("unlock")
    eventually(lambda: not status(d)["unlocked"], "the idle lock")
    d.fob("config", "idle-timeout", "900")
    visit.activate()
    tab.ask("get", visit.party.request(visit.ids["bob"]), "mediation: 'conditional'")
    x, y = visit.open_offer(field)
    visit.click(x + 20, y + 20)
    d.find("Fob is locked. Unlock it")
    visit.picture("pin")
    sign_in()
    d.fob("pin", "off")
    d.fob("unlock")


def check_django(visit):
    d, origin = visit.d, serve_django(visit.d, visit.site)
    tab = visit.go(url=f"{origin}/register")
    visit.activate()
    eventually(
        lambda: tab.run("return document.querySelector('button')?.click() ?? !!document.querySelector('button')")
    )
    verify(d, "Create")
    eventually(lambda: "success" in tab.run("return document.body.innerText").lower())
    tab = visit.go(url=f"{origin}/login")
    eventually(lambda: tab.run("return !!document.querySelector('[autocomplete~=webauthn]')"))
    x, y = visit.open_offer(visit.locate(tab, "#name"))
    visit.picture("django")
    visit.click(x + 20, y + 20)
    verify(d, "Sign In")
    visit.tab = visit.site.tabs["account"]
    assert visit.tab.run("return user.textContent") == "zoe True"


def check_permissions_policy(visit):
    d, site = visit.d, visit.site
    tab = visit.go(policy=f"camera=(), {GET}=(), {CREATE}=()")
    tab.run("history.pushState(null, '', '/elsewhere')")
    assert visit.is_refused(tab) and visit.is_refused(tab, "create")
    assert visit.is_refused(visit.frame(tab, f"{GET} *"))

    tab = visit.go("shop")
    assert visit.is_refused(visit.frame(tab, f"{GET} 'none'", "shop"))
    assert visit.is_refused(frame := visit.frame(tab), with_notice=True)
    # If this signal were followed, autofill would not find alice later.
    signal = json.dumps({"rpId": "example.localhost", "credentialId": visit.ids["alice"]})
    frame.run(f"await PublicKeyCredential.signalUnknownCredential({signal}).catch(() => {{}})")
    assert visit.is_refused(visit.frame(tab, GET, policy=f"{GET}=()"))
    assert visit.is_refused(visit.frame(visit.frame(tab, host="middle"), GET))

    # From here on, a service worker supplies the shop's pages.
    tab.run("await navigator.serviceWorker.register('/worker.js'); await navigator.serviceWorker.ready")
    url, cached = site.page("cached", "shop", f"&permissions={GET}=()")
    tab.run(f"await (await caches.open('pages')).add('{url}')")
    tab.send(f"location = '{url}'; await new Promise(() => {{}})")
    assert visit.is_refused(cached)
    visit.tab = cached
    tab = visit.go("shop", policy=f'{GET}=(self "{site.origin()}")')
    frame = visit.frame(tab, f"{GET}; {CREATE}")
    assert visit.is_refused(frame, "create", with_notice=True), "creation needs a gesture"
    visit.activate()
    visit.ask(frame, allowCredentials=descriptors(visit.ids["bob"]))
    d.find("Inside a page of", "label")
    d.find(site.origin("shop"), "label")
    visit.picture("framed")
    framing = {"origin": site.origin(), "crossOrigin": True, "topOrigin": site.origin("shop")}
    assert client_data(visit.sign_in(frame, site.origin())).items() >= framing.items()

    left, top, *_ = visit.locate(tab, "iframe[allow]")
    frame.run("self.clicked = new Promise((resume) => (onmousedown = resume))")
    visit.click(left + 100, top + 100)
    frame.run("await clicked")
    frame.ask("create", visit.party.creation(user="carol", verification="discouraged"))
    d.press("Create")
    assert client_data(frame.value()).items() >= framing.items()
    await_no_dialog(d)


def client_data(credential):
    return json.loads(decode(credential["response"]["clientDataJSON"]))


def check_related_origins(visit):
    d, tab = visit.d, visit.go()
    party = Party(visit.site.origin(), "related.example")
    visit.activate()
    tab.ask("create", party.creation(verification="discouraged"))
    d.press("Create")
    party.register(tab.value())
    await_no_dialog(d)

    # A page cannot supply the list. The first response has set a cookie, which must not come back.
    tab = visit.go("evil")
    visit.activate()
    listing = json.dumps({"origins": [visit.site.origin("evil")]})
    response = {"status": 200, "type": "application/json", "body": listing}
    tab.run(f"""self.fetch = ((fetch) => (url, ...rest) => url.includes("well-known")
        ? Promise.resolve(Response.json({listing})) : fetch(url, ...rest))(fetch);
      self.fetchRelatedOrigins = async () => ({json.dumps(response)})""")
    tab.ask("get", party.request())
    assert tab.outcome()["error"] == "SecurityError"
    looked_up = [headers for path, headers in visit.fetches if "well-known" in path]
    assert len(looked_up) >= 2 and not any({"cookie", "referer"} & headers for headers in looked_up), looked_up
    # Firefox may also look the list up for itself, without the headers of a fetch.
    assert all({"sec-fetch-mode", "accept-language"} & headers for headers in looked_up), "only a browser sends those"
    assert visit.own_connections == []


def check_hidden_page(visit):
    d, tab = visit.d, visit.go()
    window = d.window(visit.title)
    d.run("xdotool", "windowminimize", "--sync", window)
    if not visit.is_extension:
        eventually(lambda: tab.run("return document.hidden"))
    tab.run("self.isWaiting = true; addEventListener('fob-reply', () => (isWaiting = false), {once: true})")
    visit.ask(tab, allowCredentials=descriptors(visit.ids["bob"]))
    assert tab.run("await new Promise((resume) => setTimeout(resume, 1500)); return isWaiting")
    assert not d.has_window(DIALOGS)
    d.run("xdotool", "windowactivate", "--sync", window)
    visit.sign_in(tab)
    if visit.is_extension:
        visit.activate()
        d.keys("ctrl+t")
        eventually(lambda: tab.run("return document.hidden"))
        visit.ask(tab, allowCredentials=descriptors(visit.ids["bob"]))
        tab.run("await PublicKeyCredential.isUserVerifyingPlatformAuthenticatorAvailable()")
        assert not d.has_window(DIALOGS)
        d.keys("ctrl+w")
        visit.sign_in(tab)


def check_all(visit):
    checks = [check_permissions_policy, check_related_origins, check_hidden_page, check_pin, check_autofill]
    for check in checks + [check_django] * visit.is_extension:
        if check.__name__.endswith(os.environ.get("FOB_CHECK", "")):
            try:
                check(visit)
            except Exception:
                visit.picture("failure")
                raise


def with_extension(d):
    visit = Visit(d)
    d.environment["NO_AT_BRIDGE"] = "1"
    d.fob("extension", "install")
    return visit


@script.scenario
def in_chromium(d):
    visit = with_extension(d)
    flags = [f"--load-extension={PACKAGES}/extension", "--no-first-run", "--ignore-certificate-errors"]
    flags += [f"--proxy-server=http://proxy.localhost:{visit.proxy}", "--window-size=1100,780", "--window-position=0,0"]

    def start(d, url):
        # Without a virtual authenticator, Chromium shows its own popup at the field.
        Chromium(d, *flags, url, is_headless=False)

    visit.tab = open_page(d, start, visit.site, "first")[1]
    check_all(visit)


@script.scenario
def in_firefox(d):
    visit = with_extension(d)
    FIREFOX_SETTINGS.update(
        {"network.proxy.type": 1, "network.proxy.ssl": "127.0.0.1", "network.proxy.ssl_port": visit.proxy}
    )
    fingerprint = hashlib.sha256(ssl.PEM_cert_to_DER_cert(visit.certificate.read_text())).digest().hex(":").upper()
    d.file("firefox/cert_override.txt", f"related.example:443:\tOID.2.16.840.1.101.3.4.2.1\t{fingerprint}\t\n")
    visit.tab = open_page(d, firefox, visit.site, "first")[1]
    visit.ask(visit.tab, allowCredentials=descriptors(visit.ids["bob"]))
    visit.sign_in(visit.tab)
    check_all(visit)


@script.scenario
def in_fobs_browser(d):
    visit = Visit(d)
    visit.title, visit.is_extension = "Fob Browser", False
    # The scenario has mounts of its own, so only its programs trust this certificate.
    d.run("mount", "--bind", visit.certificate, "/etc/ssl/certs/ca-certificates.crt")
    url, visit.tab = visit.site.page("first")
    d.launch("browse", url, https_proxy=visit.variables["https_proxy"])
    check_all(visit)


@script.scenario
def with_the_first_releases_extension(d):
    visit = with_extension(d)
    registration = json.loads((d.folder / ".config/chromium/NativeMessagingHosts/app.fob.fob.json").read_text())
    command, pipe = [registration["path"], *registration["allowed_origins"]], subprocess.PIPE
    host = d.enter_context(subprocess.Popen(command, env=d.environment, stdin=pipe, stdout=pipe))

    def send(request, is_in_front=True):
        facts = {"origin": visit.site.origin(), "isActivated": False, "isInFront": is_in_front}
        body = json.dumps({"verb": "page", "id": "1", "request": json.dumps(request)} | facts).encode()
        host.stdin.write(struct.pack("=I", len(body)) + body)
        host.stdin.flush()

    def reply():
        return json.loads(json.loads(host.stdout.read(*struct.unpack("=I", host.stdout.read(4))))["reply"])

    request = {"verb": "get", "options": visit.party.request(visit.ids["bob"], verification="discouraged")}
    for message, is_in_front in [(request, False), (request | {"mediation": "conditional"}, True)]:
        send(message, is_in_front)
        assert reply() == {"useBrowser": True}
    send(request)
    d.press("Sign In")
    visit.party.sign_in(reply()["credential"])


if __name__ == "__main__":
    if len(sys.argv) > 1:
        isolate()
    script.main()
