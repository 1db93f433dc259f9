"""Finding the field, copying, warning and adding, in Chromium and Firefox. FOB NAME runs one scenario."""

import base64
import json
import struct
import subprocess
import sys
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ["Window", "SecurityKeys"]]

from command_scenarios import with_passphrase  # noqa: E402
from extension_scenarios import PACKAGES, chromium, expect_typed, firefox, go, open_page, prepare, press  # noqa: E402
from readers import isolate  # noqa: E402
from rig import Script, eventually  # noqa: E402
from samples import link, qr_picture, secret, steady  # noqa: E402
from scenarios import code  # noqa: E402

script = Script()
FIELD = "<label>Authenticator code <input></label>"


def show(tab, markup):
    typed = "Array.from(document.querySelectorAll('input'), (input) => input.value).join()"
    tab.run(f"document.body.innerHTML = {json.dumps(markup)}; self.typed = () => {typed}")
    tab.run("await Promise.all(Array.from(document.images, (image) => image.decode()))")
    tab.run("await new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume)))")


def sites(d):
    return {account["issuer"]: account["sites"] for account in json.loads(d.fob("list", "--json"))}


def hotp(d, issuer, counter):
    return d.run("oathtool", "--base32", f"--counter={counter}", secret(issuer))


def expect_copied(d, wanted):
    d.find("Paste the Code")
    assert d.clipboard() == wanted
    assert "x-kde-passwordManagerHint" in d.clipboard("TARGETS")
    close(d, "Paste the Code")


def close(d, title):
    d.run("xdotool", "windowactivate", "--sync", d.window(title))
    d.keys("Escape")
    eventually(lambda: not d.has_window(title))


def add_frame(site, tab, name, host):
    url, frame = site.page(name, host)
    show(tab, f"<iframe src={url}></iframe>")
    show(frame, FIELD)
    return frame


def try_forms(tab):
    folder = Path(__file__).parent
    # The folder's fill.js must work alone, because release 0.1.0's background script injects nothing else.
    scripts = "".join(file.read_text() for file in [PACKAGES / "extension/fill.js", folder / "code_forms.js"])
    markup = (folder / "code_forms.html").read_text()
    outcome = tab.run(f"{scripts}; return tryForms({json.dumps(markup)})")
    assert outcome == {"count": markup.count("<template id="), "wrong": {}}, outcome


def fill_hidden_places(d, site, tab):
    tab.run(
        f"""const root = document.body.appendChild(document.createElement('code-box')).attachShadow({{mode: 'closed'}});
        root.innerHTML = '{FIELD}'; self.typed = () => root.querySelector('input').value"""
    )
    press(d)
    expect_typed(tab, hotp(d, "Bank", 0))
    frame = add_frame(site, tab, "sister", "id.example")
    press(d)
    expect_typed(frame, hotp(d, "Bank", 1))


def copy_instead(d, site, tab):
    """Each HOTP code in turn reaches the user, whatever the page."""
    frame = add_frame(site, tab, "foreign", "id.elsewhere")
    press(d)
    expect_copied(d, hotp(d, "Bank", 2))
    assert frame.run("return typed()") == ""
    show(tab, "<input maxlength=1 size=1 autocomplete=one-time-code>" * 8)
    press(d)
    expect_copied(d, hotp(d, "Bank", 3))
    expect_typed(tab, "," * 7)


def retry(d, tab):
    """Fob replaces its own code, and nothing else. The boxes never hold a mixture of two codes."""
    show(tab, "<p>Two-factor code<p>" + "<input maxlength=1 size=1>" * 6)
    tab.run("self.sent = []; oninput = () => typed().length == 11 && sent.push(typed().replaceAll(',', ''))")
    for counter in [4, 5]:
        press(d)
        expect_typed(tab, ",".join(hotp(d, "Bank", counter)))
    assert tab.run("return sent") == [hotp(d, "Bank", 4), hotp(d, "Bank", 5)]
    show(tab, FIELD)
    press(d)
    expect_typed(tab, hotp(d, "Bank", 6))
    d.keys("BackSpace")
    expect_typed(tab, hotp(d, "Bank", 6)[:-1])
    press(d)
    expect_copied(d, hotp(d, "Bank", 7))
    expect_typed(tab, hotp(d, "Bank", 6)[:-1])


def pick_with_the_keyboard(d, site, tab):
    tab = go(site, tab, "imitation", "paypa1")
    show(tab, FIELD)
    press(d)
    d.run("xdotool", "windowactivate", "--sync", d.window("Fill a Code.*"))
    d.type("payp\n")
    d.find("This Site May Be an Imitation")
    # The dialog ignores early input, so Enter is pressed until it has an effect.
    eventually(lambda: not d.has_window("This Site May.*") or d.keys("Return"))
    assert sites(d)["PayPal"] == []
    expect_typed(tab, "")

    tab = go(site, tab, "real", "www.paypal")
    show(tab, FIELD)
    press(d)
    d.find("For This Site")
    d.find("PayPal (me)")
    d.run("xdotool", "windowactivate", "--sync", d.window("Fill a Code.*"))
    d.keys("Return")
    expect_typed(tab, code(d, "PayPal"))
    assert sites(d)["PayPal"] == ["paypal.localhost"]
    return tab


def add_accounts(d, site, tab):
    tab = go(site, tab, "setup", "www.forum")
    picture = base64.b64encode(qr_picture(d, steady("Forum")).read_bytes()).decode()
    show(tab, f"<img src='data:image/png;base64,{picture}'>{FIELD}")
    press(d, "alt+shift+k")
    d.find("The QR code on the page")
    d.press("Add")
    d.find("Account Added")
    assert sites(d)["Forum"] == ["forum.localhost"]
    expect_typed(tab, "")
    d.press("Fill the Code")
    expect_typed(tab, code(d, "Forum"))

    tab = go(site, tab, "key", "wiki")
    groups = "".join(f"<span>{secret('Wiki')[start : start + 4].lower()}</span> " for start in range(0, 32, 4))
    show(tab, f"<p>KEEP THIS CODE SAFE FROM EVERYONE<p>Or type this key: <kbd>{groups}</kbd>")
    press(d, "alt+shift+k")
    d.press("Add")
    d.press("Not Now")
    assert f"secret={secret('Wiki')}" in d.fob("show", "wiki.localhost", "--uri")
    assert sites(d)["wiki.localhost"] == ["wiki.localhost"]

    tab = go(site, tab, "selected", "mail")
    show(tab, f"<p>{secret('Other')}<p id=key>{secret('Mail')}")
    tab.run("getSelection().selectAllChildren(key)")
    press(d, "alt+shift+k")
    d.find("The setup key that you selected")
    d.press("Add")
    d.press("Not Now")
    assert f"secret={secret('Mail')}" in d.fob("show", "mail.localhost", "--uri")

    tab = go(site, tab, "link", "chat")
    show(tab, f"<a href='{steady('Chat')}'>Open in an app</a>")
    press(d, "alt+shift+k")
    d.find("A link on the page")
    d.press("Add")
    d.press("Copy the Code")
    expect_copied(d, code(d, "Chat"))


def use_codes(d, browser):
    site = prepare(d, steady("Shop"), steady("PayPal"), link("Bank", more="&counter=0", kind="hotp"))
    d.fob("edit", "Bank", "--site", "example.localhost")
    tab = open_page(d, browser, site, "first", **with_passphrase(d))[1]
    try_forms(tab)
    tab = go(site, tab, "places")
    fill_hidden_places(d, site, tab)
    copy_instead(d, site, tab)
    retry(d, tab)
    add_accounts(d, site, pick_with_the_keyboard(d, site, tab))


@script.scenario
def in_chromium(d):
    use_codes(d, chromium)


@script.scenario
def in_firefox(d):
    use_codes(d, firefox)


@script.scenario
def a_frame_under_a_public_suffix_gets_no_code(d):
    prepare(d, steady("Bank"))
    d.fob("edit", "Bank", "--site", "ours.github.io", "--site", "theirs.github.io")
    registration = json.loads((d.folder / ".config/chromium/NativeMessagingHosts/app.fob.fob.json").read_text())
    command = [registration["path"], *registration["allowed_origins"]]
    environment = d.environment | with_passphrase(d)
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:

        def ask(**message):
            body = json.dumps({"id": "1", "verb": "code"} | message).encode()
            host.stdin.write(struct.pack("=I", len(body)) + body)
            host.stdin.flush()
            return json.loads(json.loads(host.stdout.read(*struct.unpack("=I", host.stdout.read(4))))["reply"])

        top = "https://ours.github.io"
        assert ask(origin=top) == {"code": code(d, "Bank")}, "This is the message of release 0.1.0"
        assert ask(origin="https://id.ours.github.io", topOrigin=top, hasField=True) == {"code": code(d, "Bank")}
        assert ask(origin="https://theirs.github.io", topOrigin=top, hasField=True) == {"isCopied": True}
        expect_copied(d, code(d, "Bank"))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        isolate()
    script.main()
