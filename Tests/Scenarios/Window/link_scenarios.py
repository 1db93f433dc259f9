"""Links that reach Fob through the desktop. With no arguments it lists the scenarios; FOB NAME runs one."""

import json
import subprocess
import uuid
from pathlib import Path

from rig import PASSPHRASE, REPOSITORY, Script, eventually
from samples import lucky, steady
from scenarios import check_names, code, expect, issuers

script = Script()


def register_link_handler(d):
    entry = (REPOSITORY / "packaging/share/applications/app.fob.Fob.Links.desktop").read_text()
    path = d.file(".local/share/applications/app.fob.Fob.Links.desktop", entry.replace("@PREFIX@/bin/fob", d.program))
    d.run("update-desktop-database", path.parent)


def open_link(d, url):
    assert d.start("gio", "open", url).wait() == 0


def start_example(d):
    return d.start(Path(d.program).with_name("fetch-code-example"), stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def request(scheme="fob", more=""):
    return f"{scheme}://x-callback-url/fetch-code?client_id={uuid.uuid4()}&client_app=Flood&x-success=vpn%3Adone{more}"


@script.scenario
def the_example_app_fetches_a_code(d):
    register_link_handler(d)
    d.vault(*[steady(name) for name in ["A", "B", "C", "D", "Office"]])
    d.fob("lock")
    example = start_example(d)
    d.find("An App Asks for a Code")
    assert not d.seen("Passphrase")
    d.press("Unlock")
    d.fill("Passphrase", PASSPHRASE)
    d.press("Continue")
    d.find("Share Codes with an App?")
    assert {"Fob Example", "a round trip", "fob-example://code"} <= set(d.names("label"))
    d.fill("Search", "off")
    d.gone("A (me)")
    check_names(d)
    assert not d.is_enabled(d.find("Allow", "push button"))
    d.press("Office (me)")
    d.press("Allow")
    assert example.communicate(timeout=90) == (f"{code(d, 'Office')}\n" * 2, "")

    d.launch("app")
    d.find("Accounts", "list")
    d.await_focus()
    d.keys("alt+7")
    assert "Office (me)\nfob-example://code\n2 codes" in d.find("Fob Example (a round trip), ", "list item").name
    check_names(d)
    d.press("Fob Example (a round trip): Revoke")
    d.find("Revoke Fob Example")
    d.press("Revoke")
    d.find("No Connected Apps")
    assert json.loads(d.fob("clients", "--json")) == []

    example = start_example(d)
    d.find("Share Codes with an App?")
    d.await_focus("Cancel")
    d.keys("Return")
    assert "The user said no." in example.communicate(timeout=90)[1]


@script.scenario
def a_flood_of_links_shows_one_dialog(d):
    register_link_handler(d)
    d.vault(steady("A"))
    replies = d.file("replies", "")
    entry = f"Name=VPN\nType=Application\nMimeType=x-scheme-handler/vpn;\nExec=sh -c 'echo x >>{replies}' %u"
    d.run(
        "update-desktop-database", d.file(".local/share/applications/vpn.desktop", f"[Desktop Entry]\n{entry}").parent
    )
    open_link(d, request("swiftotp-callback", "&client_detail=%3Cb%3Efirst"))
    d.find("<b>first")
    for more in ["&client_detail=later", "&client_secret=wrong&x-error=vpn%3Aerror", "&x-error=file%3A%2F"] * 5:
        d.run(d.program, "open", "--gui", "--", request(more=more), status=1)
    assert d.seen("<b>first")
    assert not d.seen("later")
    assert not d.has_window("Fob")
    d.press("Cancel")
    eventually(lambda: not d.has_window("Share Codes.*"))
    eventually(lambda: open_link(d, request(more="&client_secret=wrong&x-error=vpn%3Aerror")) or d.has_window("Fob"))
    d.find("That request is not approved")
    assert replies.read_text() == ""


@script.scenario
def requests_while_the_vault_locks(d):
    d.vault(steady("A"))
    first = request()
    secret = json.loads(d.fob("open", first, "--print", "--json", "--approve", "a"))["client_secret"]
    asking = d.launch("open", request(), "--print", "--gui", stdout=subprocess.PIPE)
    d.press("A (me)")
    d.fob("lock")
    d.press("Allow")
    assert asking.communicate(timeout=90)[0] == ""
    assert asking.returncode == 4
    d.press("Close")

    later = ["open", f"{first}&client_secret={secret}", "--print", "--gui"]
    apps = [d.launch(*later, stdout=subprocess.PIPE)]
    d.find("An App Asks for a Code")
    apps.append(d.launch(*later, stdout=subprocess.PIPE))
    d.press("Unlock")
    d.fill("Passphrase", PASSPHRASE)
    d.press("Continue")
    assert [app.communicate(timeout=90)[0] for app in apps] == [f"vpn:done?code={code(d, 'A')}\n"] * 2


@script.scenario
def links_that_add_and_collect(d):
    register_link_handler(d)
    account, shown = lucky("Lucky", lambda code: len(set(code[:5])) == 1)
    d.vault(account)
    open_link(d, f"checkem://{shown}")
    eventually(lambda: any("Collected" in name for name in d.names()))
    d.press("Close")
    open_link(d, steady("New"))
    d.find("New (me)")
    assert issuers(d) == ["Lucky"]
    d.press("Add")
    expect(lambda: issuers(d), ["Lucky", "New"])
    d.find("Accounts", "list")


if __name__ == "__main__":
    script.main()
