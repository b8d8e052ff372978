"""Plays the island through what a desktop does to a window."""

import os
import signal
import subprocess
import sys
import time

import pyatspi
from player import Window, difference, running, until, xdotool

TITLE = "The Isle of Tarn"


def enable_accessibility(is_on):
    subprocess.run(
        ["dbus-send", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus"]
        + ["org.freedesktop.DBus.Properties.Set", "string:org.a11y.Status", "string:IsEnabled"]
        + [f"variant:boolean:{str(is_on).lower()}"],
        check=True,
        capture_output=True,
    )


def steady(window, region):
    before = window.picture(region)
    time.sleep(1.5)
    return before == window.picture(region) and before


def selects(window, name):
    window.click(name)
    until(f"{name} to be selected", lambda: window.having(pyatspi.STATE_PRESSED) == [name])


def finds_what_a_click_takes(window):
    """At points of the ship's box, what the desktop names under the mouse is what a click selects."""
    x, y, width, height = window.box("Red ship")
    frame = window.node(TITLE).queryComponent()
    taken = set()
    for across, down in [(0.05, 0.05), (0.5, 0.75), (0.95, 0.05)]:
        point = x + round(across * width), y + round(down * height)
        window.point_at(*point)
        xdotool("key", "Escape", "click", 1, "sleep", 1)
        found = frame.getAccessibleAtPoint(*point, pyatspi.WINDOW_COORDS)
        assert [found.name] == (window.having(pyatspi.STATE_PRESSED) or [TITLE])
        taken.add(found.name)
    assert "Red ship" in taken and len(taken) > 1, taken


for scale in (1, 1.5, 2):
    os.environ["WINIT_X11_SCALE_FACTOR"] = str(scale)
    with running(sys.argv[1], "--presenter", "vello-cpu") as game:
        window = Window(TITLE)
        before = window.box("Elderwood")
        xdotool("windowsize", "--sync", window.id, 900, 640, "windowmove", "--sync", window.id, 20, 40)
        until("the new size", lambda w=window, b=before: w.box("Elderwood") != b)
        selects(window, "Elderwood")
        finds_what_a_click_takes(window)

del os.environ["WINIT_X11_SCALE_FACTOR"]
enable_accessibility(False)
with running(sys.argv[1], "--presenter", "egui") as game:
    window = Window(TITLE)
    xdotool("key", "Right", "Return")
    for _ in range(3):
        # A screen reader starts late, stops, and starts again.
        enable_accessibility(True)
        until("the tree", lambda: window.having(pyatspi.STATE_PRESSED) == ["Gull Point"])
        enable_accessibility(False)
        xdotool("key", "Escape", "Return")
    enable_accessibility(True)

    region = "400x300+300+200"
    first = window.picture(region)
    xdotool("key", "plus")
    until("a new picture", lambda: difference(first, window.picture(region)) > 5)
    shown = until("the last frame", lambda: steady(window, region))
    xdotool("windowminimize", "--sync", window.id, "sleep", 1, "windowactivate", "--sync", window.id)
    until("the picture again", lambda: difference(shown, window.picture(region)) < 3)
    # The window manager can keep the keyboard for itself as it restores a window.
    reset = ("windowfocus", window.id, "key", "0")
    until("the whole board", lambda: xdotool(*reset) or difference(shown, window.picture(region)) > 5)
    selects(window, "Kingsmead")

    # The bus that this desktop started for accessibility dies.
    bus = subprocess.run(["xprop", "-root", "AT_SPI_BUS"], capture_output=True, text=True).stdout.split('"')[
        1
    ]
    ask = ["dbus-send", f"--bus={bus}", "--print-reply", "--dest=org.freedesktop.DBus", "/"]
    ask += ["org.freedesktop.DBus.GetConnectionUnixProcessID", "string:org.freedesktop.DBus"]
    shown = window.picture(region)
    os.kill(int(subprocess.run(ask, capture_output=True, check=True).stdout.split()[-1]), signal.SIGKILL)
    xdotool("key", "Escape", "plus", "plus", "F2")
    until("the game to go on", lambda: difference(shown, window.picture(region)) > 5)
    game.send_signal(signal.SIGINT)
    assert game.wait(10) == -signal.SIGINT
