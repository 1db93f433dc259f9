"""The screens about one account, in the real window. With no arguments it lists the scenarios; FOB NAME runs one."""

import json

import samples
from rig import PASSPHRASE, Script, eventually
from samples import secret, steady
from scenarios import check_names, code, expect, open_list

script = Script()


def account(d, query):
    return json.loads(d.fob("list", query, "--json"))[0]


@script.scenario
def backup_codes_of_a_scanned_account(d):
    open_list(d, steady("A"))
    # The QR code is under Fob's window, which must get out of the way.
    d.run("xdotool", "windowmove", "--sync", d.window(), 0, 0)
    picture = d.start("display", "-geometry", "+200+200", str(samples.qr_picture(d, steady("Shop"))))
    eventually(d.qr_texts, "the picture")
    d.run("xdotool", "windowactivate", "--sync", d.window(), "windowraise", d.window())
    expect(d.qr_texts, "")
    d.prepare_for_hidden_window()
    d.keys("ctrl+shift+s")
    d.find("New Account")
    picture.terminate()
    assert account(d, "shop")["issuer"] == "Shop", "the account is stored before its code is shown"
    d.click("Code", "list item")
    expect(d.clipboard, code(d, "Shop"))
    d.fill("Add a Site", "shop.example")
    d.press("Done")

    d.press("Store Backup Codes")
    d.find("Shop (me), ")
    d.await_focus("Backup Codes")
    d.type("Your codes\n1. 1111 2222\n2. 3333 4444\n3. 5555 6666\n")
    d.find("Found 3 backup codes")
    check_names(d)
    d.press("Save")
    d.gone("Store Backup Codes")

    d.press("More for Shop")
    d.press("Details", "menu item")
    d.find("shop.example")
    d.press("Copy a Backup Code")
    d.fill("Passphrase", PASSPHRASE)
    d.press("Continue")
    expect(d.clipboard, "1111 2222")
    d.find("2 of 3 left, Few codes are left")
    d.find("Just copied: 1111 2222")
    check_names(d)
    d.start("xterm", "-geometry", "10x2-0-0")
    d.gone("Just copied")


@script.scenario
def a_rejected_code_and_the_check_up(d):
    open_list(d, samples.link("VPN", kind="hotp"), steady("Shop"), steady("shop.com"))
    d.press("More for VPN")
    d.press("The Site Rejects My Code", "menu item")
    d.fill("Code from the Other Device", d.run("oathtool", "--base32", "--counter=7", secret("VPN")))
    d.press("Compare")
    d.find("That code is from counter 7. Fob now continues from 8.")
    check_names(d)
    d.press("Back")

    d.find("More for VPN")
    d.keys("alt+8")
    d.find("3 Accounts Without Backup Codes")
    d.find("Copy on Another Disk, Your accounts are only on this disk")
    check_names(d)
    d.click("shop.com (me), Same name", "list item")
    d.press("Move to Trash")
    d.find("2 Accounts Without Backup Codes")
    d.gone("Possible Duplicates")
    assert "No backup codes are stored for VPN (me) and Shop (me)." in d.fob("doctor")


if __name__ == "__main__":
    script.main()
