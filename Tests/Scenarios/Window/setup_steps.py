"""The steps through the first run and Preferences that several scenarios share."""

import re

from accessibility import eventually


def shown_recovery_code(d):
    return eventually(lambda: [name for name in d.names() if re.fullmatch(r"(\w{4}-){7}\w{4}", name)])[0]


def write_down_recovery_code(d):
    code = shown_recovery_code(d)
    d.press("I Wrote It Down")
    d.fill("Last Two Groups", code[-9:])
    d.press("Check")
    d.find("That matches")
    d.press("Continue")


def show_tab(d, name):
    """Versions of libadwaita give a tab different roles."""
    d.act(name, None, lambda node: node.name == name and node.getRoleName() != "label" and click(node))


def click(node):
    return node.queryAction().nActions > 0 and node.queryAction().doAction(0)
