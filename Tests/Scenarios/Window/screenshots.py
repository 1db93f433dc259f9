"""Takes screenshots of the screens in screens.py, and measures the contrast of their text.

    screenshots.py FOB FOLDER [VARIANT ...] [SCREEN ...]

Without a variant it takes all of them, and likewise without a screen. It fails if a screen did not appear, or if text
in the light or dark variant has too little contrast.
"""

import json
import shutil
import sys
import time
from pathlib import Path
from typing import NamedTuple

import browser_dialogs
import contrast
from rig import Desktop
from screens import SCREENS, fill_vault


class Variant(NamedTuple):
    width: int = 860
    height: int = 680
    font: str = "Cantarell 11"
    variables: tuple = ()


VARIANTS = {
    "light": Variant(),
    "dark": Variant(variables=(("ADW_DEBUG_COLOR_SCHEME", "prefer-dark"),)),
    "narrow": Variant(width=360),
    "large": Variant(height=760, font="Cantarell 22"),
    "contrast": Variant(variables=(("ADW_DEBUG_HIGH_CONTRAST", "1"),)),
    "wide": Variant(width=1600, height=900),
}
MEASURED_VARIANTS = ["light", "dark"]


def prepare_home(d, screen, variant):
    """Gives the screen a home of its own, so that no screen depends on what another did."""
    d.fob("lock", status=None)
    shutil.rmtree(d.home, ignore_errors=True)
    device = {}
    if screen.has_vault:
        template = d.folder / "template"
        if not template.exists():
            fill_vault(d)
            d.fob("lock")
            shutil.copytree(d.home, template, ignore=shutil.ignore_patterns("run"))
            shutil.rmtree(d.home)
        shutil.copytree(template, d.home)
        device = {"tips": "99", "copy-elsewhere": "yes"}
    d.home.mkdir(mode=0o700, exist_ok=True)
    device |= {"window": f"{variant.width} {variant.height} 0"} | screen.device
    (d.home / "device.json").write_text(json.dumps({name: value for name, value in device.items() if value}))
    if screen.has_vault:
        d.fob("unlock")


def open_screen(d, screen):
    if screen.message:
        d.find("Cancel")
        # A dialog ignores the keys that come at once.
        time.sleep(1.2)
    else:
        d.run("xdotool", "windowmove", "--sync", d.window("Pick a Code" if screen.is_picker else "Fob"), 0, 0)
        d.find("Accounts" if screen.is_picker else "More for" if screen.has_vault else "Create a Vault")
    d.await_focus()
    screen.open(d)
    d.find(screen.expected_text)
    if screen.message:
        time.sleep(0.7)
        d.run("xdotool", "getactivewindow", "windowmove", 20, 20)
    time.sleep(0.7)


def capture(d, screen, variant_name, path):
    """Opens the app at a screen and saves a picture of it. Returns what is wrong with it."""
    variant = VARIANTS[variant_name]
    prepare_home(d, screen, variant)
    d.settings(font_name=variant.font)
    d.run("xdotool", "mousemove", 1699, 999)
    variables = dict(variant.variables) | screen.variables(d)
    if screen.message:
        app = browser_dialogs.send(d, screen.message(d), variables)
        variant = variant._replace(height=1000)
    else:
        app = d.launch("pick" if screen.is_picker else "app", **variables)
    problems = []
    try:
        open_screen(d, screen)
    except AssertionError as error:
        problems.append(str(error)[:200])
    # A label can appear after the picture is taken, as the next codes do, so a failure gets a second picture.
    for _ in range(2):
        d.run("import", "-window", "root", "-crop", f"{variant.width}x{variant.height}+0+0", "+repage", path)
        # An open menu covers labels, and AT-SPI does not say which.
        is_measured = variant_name in MEASURED_VARIANTS and not problems and not d.names("menu item")
        texts = contrast.measure(d, path) if is_measured else []
        if all(text.is_legible for text in texts):
            break
    print(path, f"{len(texts)} texts, the faintest {min(texts)}" if texts else "", flush=True)
    app.terminate()
    app.wait()
    return problems + [f"Too little contrast: {text}" for text in texts if not text.is_legible]


def main(fob, folder, *words):
    if unknown := set(words) - {*VARIANTS, *SCREENS}:
        sys.exit(f"Unknown: {' '.join(unknown)}\nVariants: {' '.join(VARIANTS)}\nScreens: {' '.join(SCREENS)}")
    variants = [word for word in words if word in VARIANTS] or VARIANTS
    screens = [word for word in words if word in SCREENS] or SCREENS
    Path(folder).mkdir(parents=True, exist_ok=True)
    failures = []
    with Desktop(Path(fob).resolve(), size="1700x1000") as d, d.checking_log():
        d.callback(d.fob, "lock", status=None)
        for name in screens:
            for variant in variants:
                # The picker and the dialogs have one width.
                if (SCREENS[name].is_picker or SCREENS[name].message) and variant in ["narrow", "wide"]:
                    continue
                path = Path(folder) / f"{name}-{variant}.png"
                failures += [f"{path.name}: {problem}" for problem in capture(d, SCREENS[name], variant, path)]
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
