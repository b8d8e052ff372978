"""Plays under a desktop portal of its own, which says what the user prefers and then changes its mind."""

import sys
import threading

import pyatspi
from gi.repository import Gio, GLib
from player import Window, running, until, xdotool

NAME = "org.freedesktop.portal.Desktop"
PATH = "/org/freedesktop/portal/desktop"
INTERFACE = "org.freedesktop.portal.Settings"
APPEARANCE = "org.freedesktop.appearance"
DESCRIPTION = f"""<node><interface name="{INTERFACE}">
  <method name="Read"><arg type="s"/><arg type="s"/><arg type="v" direction="out"/></method>
</interface></node>"""
preferences = {"contrast": 1, "reduced-motion": 0}


def answer(connection, sender, path, interface, method, arguments, invocation):
    namespace, key = arguments
    if namespace == APPEARANCE and key in preferences:
        value = GLib.Variant("v", GLib.Variant("u", preferences[key]))
        invocation.return_value(GLib.Variant("(v)", (value,)))
    else:
        invocation.return_dbus_error("org.freedesktop.portal.Error.NotFound", key)


def serve(bus, is_ready):
    context = GLib.MainContext()
    context.push_thread_default()
    bus.register_object(PATH, Gio.DBusNodeInfo.new_for_xml(DESCRIPTION).interfaces[0], answer)
    Gio.bus_own_name_on_connection(bus, NAME, 0, lambda *_: is_ready.set(), None)
    GLib.MainLoop(context).run()


def change(bus, key, value):
    changed = GLib.Variant("(ssv)", (APPEARANCE, key, GLib.Variant("u", value)))
    bus.emit_signal(None, PATH, INTERFACE, "SettingChanged", changed)


def has_on(window, expected):
    def is_so():
        return (
            sorted({"High contrast", "Reduced motion"} & set(window.having(pyatspi.STATE_CHECKED)))
            == expected
        )

    until(f"the settings to show {expected}", is_so, 20)


bus, is_ready = Gio.bus_get_sync(Gio.BusType.SESSION), threading.Event()
threading.Thread(target=serve, args=(bus, is_ready), daemon=True).start()
assert is_ready.wait(20)
with running(sys.argv[1], "--presenter", "vello-cpu"):
    window = Window("Tic-tac-toe")
    xdotool("key", "F3")
    has_on(window, ["High contrast"])
    change(bus, "reduced-motion", 1)
    has_on(window, ["High contrast", "Reduced motion"])
    change(bus, "contrast", 0)
    has_on(window, ["Reduced motion"])
