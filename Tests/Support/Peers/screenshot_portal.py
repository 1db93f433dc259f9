#!/usr/bin/python3
"""A desktop portal on the session bus that answers each screenshot: screenshot_portal.py RESPONSE_CODE FILE"""

import sys
from pathlib import Path

from gi.repository import Gio, GLib

DESKTOP = "/org/freedesktop/portal/desktop"
INTERFACE = """<node><interface name="org.freedesktop.portal.Screenshot"><method name="Screenshot">
<arg type="s" direction="in"/><arg type="a{sv}" direction="in"/><arg type="o" direction="out"/>
</method></interface></node>"""


def screenshot(bus, sender, _path, _interface, _method, arguments, invocation):
    request = f"{DESKTOP}/request/{sender[1:].replace('.', '_')}/{arguments[1]['handle_token']}"
    invocation.return_value(GLib.Variant("(o)", (request,)))
    response = GLib.Variant("(ua{sv})", (int(sys.argv[1]), {"uri": GLib.Variant("s", Path(sys.argv[2]).as_uri())}))
    bus.emit_signal(sender, request, "org.freedesktop.portal.Request", "Response", response)


bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.register_object(DESKTOP, Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0], screenshot)
Gio.bus_own_name_on_connection(bus, "org.freedesktop.portal.Desktop", 0, lambda *_: print("ready", flush=True))
GLib.MainLoop().run()
