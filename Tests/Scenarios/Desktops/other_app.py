"""Another app, with a text field and perhaps a picture. It prints what is entered, and each change of its focus."""

import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gtk  # noqa: E402


def entered(entry):
    print(f"entered <{entry.get_text()}>", flush=True)
    entry.set_text("")


def start(app):
    window = Gtk.ApplicationWindow(application=app, title="Other", default_width=360, default_height=360)
    box, entry = Gtk.Box(orientation=Gtk.Orientation.VERTICAL), Gtk.Entry()
    box.append(entry)
    if sys.argv[1:]:
        box.append(Gtk.Picture.new_for_filename(sys.argv[1]))
        box.get_last_child().set_vexpand(True)
    entry.connect("activate", entered)
    window.connect("notify::is-active", lambda *_: print("focus", window.is_active(), flush=True))
    window.set_child(box)
    window.present()


app = Gtk.Application(application_id="org.example.Other")
app.connect("activate", start)
app.run([])
