"""Takes a screenshot of every screen: screenshots.py FOB FOLDER light|dark|narrow|large|contrast"""

import sys
import time
from pathlib import Path

import samples
from rig import PASSPHRASE, Desktop

VARIANTS = {
    "light": ("860 680", {}),
    "dark": ("860 680", {"ADW_DEBUG_COLOR_SCHEME": "prefer-dark"}),
    "narrow": ("360 680", {}),
    "large": ("860 760", {}),
    "contrast": ("860 680", {"ADW_DEBUG_HIGH_CONTRAST": "1"}),
}


def fill_vault(d):
    names = [
        ("GitHub", "you"),
        ("Amazon Web Services", "admin"),
        ("Fastmail", "you@example.com"),
        ("Bücherei", "reader"),
        ("Old Forum", "you"),
    ]
    links = [samples.link(*name) for name in names]
    links.insert(2, samples.lucky("Mastodon", "777777".__eq__)[0])
    links += [
        samples.link("Office VPN", "you", kind="hotp"),
        samples.link("Example Bank", "savings", "&digits=8&period=60"),
    ]
    collected = {"Proton": lambda code: code[:5] == "55555", "GitLab": lambda code: code[:4] == "0000" != code[1:5]}
    d.fob("add", "-", stdin="\n".join(links + [samples.lucky(*pair)[0] for pair in collected.items()]))
    for name in ["mastodon", *collected]:
        d.fob("code", name)
    for name in ["forum", *collected]:
        d.fob("rm", name)
    d.fob("edit", "github", "--favorite")
    for name in ["amazon", "vpn"]:
        d.fob("edit", name, "--tag", "work")


def tour(d, folder, variant):
    def capture(name, expected_text):
        d.find(expected_text)
        time.sleep(1)
        d.run(
            "import",
            "-window",
            "root",
            "-crop",
            f"{size.replace(' ', 'x')}+0+0",
            "+repage",
            folder / f"{name}-{variant}.png",
        )

    size, variables = VARIANTS[variant]
    if variant == "large":
        d.settings(font_name="Cantarell 22")
    d.file("vault/device.json", f'{{"window": "{size} 0"}}')
    export = d.file(
        "export.txt",
        "\n".join([samples.link("GitHub", "you"), samples.link("Dropbox"), "otpauth://totp/Broken?secret=1"]),
    )
    d.launch("app", FOB_CAMERA=samples.video(d, "https://example.com"), **variables)
    d.run("xdotool", "windowmove", "--sync", d.window(), 0, 0)
    capture("welcome", "Create a Vault")
    d.press("Create a Vault")
    capture("create", "Confirm Passphrase")
    d.type(f"{PASSPHRASE}\n{PASSPHRASE}\n")
    capture("recovery", "I Have Written")
    d.press("I Have Written")
    capture("empty", "No Accounts Yet")
    fill_vault(d)
    capture("warning", "Dismiss Warning")
    d.press("Dismiss Warning")
    d.find("Dismiss Tip")
    capture("codes", "Office VPN")
    for keys, name, expected_text in [
        ("Menu", "menu", "Copy Next"),
        ("Escape alt+2", "lucky", "Upcoming Lucky Codes"),
        ("alt+3", "collection", "Sextuples"),
        ("alt+4", "backups", "Automatic"),
        ("alt+5", "trash", "Erase Old"),
        ("alt+6", "keys", "No Security Key"),
        ("alt+7", "connected-apps", "No Connected Apps"),
        ("alt+8", "passkeys", "No Passkeys"),
        ("alt+9", "auth0", "Log In to a Tenant"),
        ("alt+1 ctrl+shift+n", "camera", "The camera shows"),
        ("Escape ctrl+e", "export", "Choose a Format"),
        ("Escape ctrl+comma", "preferences", "Appearance"),
        ("Escape F2", "edit", "Edit Account"),
        ("Escape ctrl+n", "add", "New Account"),
        ("Escape ctrl+question", "shortcuts", "Account List"),
    ]:
        for key in keys.split():
            d.keys(key)
            time.sleep(0.5)
        capture(name, expected_text)
    d.keys("Escape")
    d.gone("Account List")
    d.run("xdotool", "windowactivate", "--sync", d.window())
    d.keys("ctrl+o")
    capture("import-guide", "Google Authenticator")
    d.press("Back")
    d.fob("app", export)
    capture("import", "1 new")
    d.press("Back")
    d.find("More for")
    d.keys("alt+2")
    d.press("Kinds")
    capture("kinds", "Group By")
    d.press("Back")
    d.find("Upcoming Lucky Codes")
    d.keys("alt+1")
    d.find("GitHub (you), ")
    d.keys("Menu")
    d.press("Show QR Code", "menu item")
    capture("question", "Continue")
    d.type(f"{PASSPHRASE}\n")
    capture("qr", "QR code")
    d.fob("lock")
    capture("locked", "Fob Is Locked")


if __name__ == "__main__":
    with Desktop(Path(sys.argv[1]).resolve()) as desktop:
        try:
            tour(desktop, Path(sys.argv[2]), sys.argv[3])
        finally:
            desktop.screenshot(Path(sys.argv[2]) / "last.png")
            print(desktop.log.read_text(), end="", file=sys.stderr)
