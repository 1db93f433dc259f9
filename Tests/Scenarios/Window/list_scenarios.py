"""The list with sixty accounts, in the real window. With no arguments it lists the scenarios; FOB NAME runs one."""

import json

import samples
from rig import Script, eventually
from samples import steady
from scenarios import check_names, code, expect, issuers

script = Script()


def open_sixty(d, size="860 680"):
    d.vault()
    d.fob("import", samples.SIXTY_ACCOUNTS)
    d.file("vault/device.json", json.dumps({"window": f"{size} 0"}))
    app = d.launch("app")
    d.await_focus("Google (me@example.com)")
    return app


def extents(d, name, role):
    return d.find(name, role).queryComponent().getExtents(1)


def tagged(d, tag):
    return [account["issuer"] for account in json.loads(d.fob("list", "--json")) if tag in account["tags"]]


@script.scenario
def selecting_and_tagging(d):
    open_sixty(d)
    d.click("games, ", "list item")
    d.gone("Google")
    games = tagged(d, "games")
    for modifier, issuer, title in [("ctrl", games[0], "1 Selected"), ("shift", games[2], "3 Selected")]:
        d.point_at(d.find(f"{issuer} (", "list item"))
        d.run("xdotool", "keydown", modifier, "click", 1, "keyup", modifier)
        d.find(title)
    assert d.clipboard() == ""
    check_names(d)
    d.keys("ctrl+t")
    d.await_focus("Find or Create")
    d.type("fin\n\n")
    eventually(lambda: set(games[:3]) <= set(tagged(d, "finance")), "the completed tag")

    d.click("games, ", "list item", button=3)
    d.press("Rename Tag", "menu item")
    d.fill("Tag Name", "play")
    d.press("Save")
    expect(lambda: tagged(d, "play"), games)
    d.await_focus(games[0])
    d.keys("ctrl+a", "Delete")
    expect(lambda: sorted(issuers(d, "trash")), sorted(games))
    d.press("Undo")
    expect(lambda: tagged(d, "play"), games)


@script.scenario
def a_new_account_is_in_view(d):
    app = open_sixty(d, size="360 600")
    for name in ["me@example-prod", "me@example-staging", "root@example-billing"]:
        assert extents(d, name, "label").width > 100, f"{name} is cut short"
    assert extents(d, "Search", "entry").width > 200
    d.press("Show Sidebar")
    d.await_focus("Codes, ")
    d.keys("End", "Up", "Return")
    d.await_focus("Slack (")

    d.fob("app", steady("Newest"))
    d.find("New Account")
    d.press("Add")
    eventually(lambda: 0 < (row := extents(d, "Newest (me), ", "list item")).y < 600 - row.height - 50, "the whole row")

    d.press("List Options")
    d.press("Sort by Recent Use", "menu item")
    expect(lambda: d.fob("config", "sort"), "recent")
    d.fob("config", "close-after-copying", "on")
    d.keys("ctrl+f")
    d.type("newest\n")
    assert app.wait() == 0
    assert d.clipboard() == code(d, "Newest")


@script.scenario
def a_sync_warning_goes_with_its_cause(d):
    d.vault(steady("A"))
    folder = d.folder / "sync"
    folder.mkdir()
    d.fob("sync", "setup", folder)
    d.file(
        "vault/device.json",
        json.dumps(json.loads((d.home / "device.json").read_text()) | {"one-disk-dismissed": d.run("date", "+%s")}),
    )
    d.launch("app")
    d.await_focus("A (me)")
    folder.rename(d.folder / "away")
    d.keys("ctrl+d")
    d.find("Dismiss Warning")
    assert not d.seen("Not synced")
    (d.folder / "away").rename(folder)
    d.gone("Dismiss Warning")


if __name__ == "__main__":
    script.main()
