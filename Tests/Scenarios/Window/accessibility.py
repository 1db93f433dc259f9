"""Reads and operates the open windows through AT-SPI, as a screen reader does."""

import contextlib
import os
import time

TIMEOUT = int(os.environ.get("FOB_SCENARIO_TIMEOUT", 90))


def eventually(condition, what="a condition", seconds=TIMEOUT):
    """Polls until `condition` returns a true value, and returns it. The timeout is long, for busy machines."""
    start = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - start
        assert waited < seconds, f"Timed out waiting for {what() if callable(what) else what}"
        time.sleep(min(0.5, 0.03 + waited / 10))
    return value


def role_of(node):
    """The role as Debian 12 names it, because its GTK distinguishes fewer roles."""
    name = node.getRoleName()
    if name.endswith("menu item"):
        return "menu item"
    return {"button": "push button", "toggle button": "push button", "switch": "check box"}.get(name, name)


def roles_above(node):
    parent = node.parent
    return [] if parent is None else [role_of(parent), *roles_above(parent)]


class Accessibility:
    def applications(self):
        import pyatspi
        from gi.repository import GLib

        while GLib.MainContext.default().iteration(False):
            pass
        # GNOME Shell's tree is large, and takes seconds to read.
        return [app for app in pyatspi.Registry.getDesktop(0) if app is not None and app.name != "gnome-shell"]

    def prepare_for_hidden_window(self):
        """Call this before an app hides its window.

        GTK 4.8 then reports that the app itself was removed. If libatspi has cached the app's children, it believes
        the report, and never sees that app again.
        """
        for app in self.applications():
            app.clearCache()

    def fob_application(self):
        return next(app for app in self.applications() if "fob" in app.name.lower())

    def ask_for_first_window(self, app):
        """Asks without checking that the app shows a window. This can crash other GTK apps, such as GNOME's portal."""
        from gi.repository import GLib

        with contextlib.suppress(GLib.Error):
            app.clearCache()
            app.getChildAtIndex(0)

    def nodes(self):
        from gi.repository import GLib

        def walk(node):
            yield node
            # Iterating over the node itself would ask the app for the count again at each child.
            for index in range(node.childCount):
                if (child := node.getChildAtIndex(index)) is not None:
                    yield from walk(child)

        try:
            return [node for app in self.applications() for node in list(walk(app))[1:]]
        except (GLib.Error, IndexError):
            return []  # A widget was destroyed during the walk.

    def seen(self, name, role=None):
        """The nodes whose names start with `name`."""
        from gi.repository import GLib

        try:
            return [node for node in self.nodes() if node.name.startswith(name) and role in (None, role_of(node))]
        except GLib.Error:
            return []

    def find(self, name, role=None):
        return eventually(lambda: self.seen(name, role), lambda: f"{role} {name!r} among {self.names()}")[-1]

    def gone(self, name, role=None):
        eventually(lambda: not self.seen(name, role) and self.nodes(), f"{name!r} to disappear")

    def names(self, role=None):
        return [
            name
            for kind, name in self.read_nodes(lambda node: (role_of(node), node.name))
            if name and role in (None, kind)
        ]

    def read_nodes(self, read):
        """Applies `read` to every node, and starts again if a node is destroyed meanwhile."""
        from gi.repository import GLib

        while True:
            with contextlib.suppress(GLib.Error, AttributeError):
                return [read(node) for node in self.nodes()]

    def focused(self):
        """The name of the control that has the focus. WebKit 2.52's nameless field claims it from behind a dialog."""
        import pyatspi
        from gi.repository import GLib

        with contextlib.suppress(GLib.Error):
            names = (node.name for node in self.nodes() if node.getState().contains(pyatspi.STATE_FOCUSED))
            return next(filter(None, names), "")
        return ""

    def act(self, name, role, action):
        """Runs `action` on the control named exactly `name`, or else on the last whose name starts with it."""
        from gi.repository import GLib

        def attempt():
            with contextlib.suppress(GLib.Error, NotImplementedError):
                nodes = self.seen(name, role)
                return any(action(node) for node in reversed([node for node in nodes if node.name == name] or nodes))

        eventually(attempt, lambda: f"{role} {name!r} among {self.names()}")

    def is_enabled(self, node):
        import pyatspi

        return node.getState().contains(pyatspi.STATE_SENSITIVE)

    def press(self, name, role="push button"):
        # A dialog has a second, hidden set of buttons, whose width is zero.
        self.act(
            name,
            role,
            lambda node: (
                node.queryComponent().getExtents(1).width > 0
                and self.is_enabled(node)
                and (node.queryAction().doAction(0), True)
            ),
        )

    def fill(self, name, text):
        self.act(
            name,
            None,
            lambda node: "EditableText" in node.get_interfaces() and node.queryEditableText().setTextContents(text),
        )
