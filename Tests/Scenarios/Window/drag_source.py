"""A window from which a file can be dragged, as from a file manager."""

import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

window = Gtk.Window(title="Source", default_width=160, default_height=160, decorated=False)
address = f"{Gio.File.new_for_path(sys.argv[1]).get_uri()}\r\n".encode()
window.add_controller(Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(address))))
window.present()
GLib.MainLoop().run()
