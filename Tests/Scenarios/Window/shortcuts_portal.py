"""A stand-in for the GlobalShortcuts portal, which answers as GNOME does. With "decline", it binds nothing."""

import sys

from gi.repository import Gio, GLib

PATH = "/org/freedesktop/portal/desktop"
SHORTCUTS = "org.freedesktop.portal.GlobalShortcuts"
INTERFACES = Gio.DBusNodeInfo.new_for_xml(f"""<node>
<interface name="{SHORTCUTS}">
  <method name="CreateSession"><arg type="a{{sv}}"/><arg type="o" direction="out"/></method>
  <method name="ListShortcuts"><arg type="o"/><arg type="a{{sv}}"/><arg type="o" direction="out"/></method>
  <method name="BindShortcuts">
    <arg type="o"/><arg type="a(sa{{sv}})"/><arg type="s"/><arg type="a{{sv}}"/><arg type="o" direction="out"/>
  </method>
  <property name="version" type="u" access="read"/>
</interface>
<interface name="org.example.Test"><method name="Press"/></interface>
</node>""").interfaces
# The caller and the shortcut's id, by session.
bound = {}


def answer(bus, sender, path, interface, method, arguments, invocation):
    if method == "Press":
        for session, (caller, shortcut) in bound.items():
            bus.emit_signal(
                caller, PATH, SHORTCUTS, "Activated", GLib.Variant("(osta{sv})", (session, shortcut, 1, {}))
            )
        return invocation.return_value(None)
    options, status, results = arguments[-1], 0, {}
    if method == "CreateSession":
        results["session_handle"] = GLib.Variant("s", f"{PATH}/session/{options['session_handle_token']}")
    elif method == "BindShortcuts" and "decline" in sys.argv:
        status = 1
    elif method == "BindShortcuts":
        session, [(shortcut, _)] = arguments[0], arguments[1]
        bound[session] = sender, shortcut
        description = {"trigger_description": GLib.Variant("s", "Press <Control><Alt>o")}
        results["shortcuts"] = GLib.Variant("a(sa{sv})", [(shortcut, description)])
    request = f"{PATH}/request/{options['handle_token']}"
    invocation.return_value(GLib.Variant("(o)", (request,)))
    response = GLib.Variant("(ua{sv})", (status, results))
    bus.emit_signal(sender, request, "org.freedesktop.portal.Request", "Response", response)


bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.register_object(PATH, INTERFACES[0], answer, lambda *_: GLib.Variant("u", 1))
bus.register_object("/test", INTERFACES[1], answer)
Gio.bus_own_name_on_connection(bus, "org.freedesktop.portal.Desktop", Gio.BusNameOwnerFlags.NONE)
GLib.MainLoop().run()
