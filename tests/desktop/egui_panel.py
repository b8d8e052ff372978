"""Plays a game inside an eframe app, reading the app's own tree over AT-SPI."""

import sys

import pyatspi
from player import Window, running, until, xdotool

with running(sys.argv[1]):
    window = Window("Palpable in egui")

    def focus_reaches(name: str) -> None:
        until(f"focus on {name}", lambda: name in window.having(pyatspi.STATE_FOCUSED), 20)

    window.node("Clear the board")
    window.click("b2, empty")
    focus_reaches("b2, X")
    xdotool("key", "Right")
    focus_reaches("c2, empty")
    xdotool("key", "Escape", "Return")
    focus_reaches("c2, O")
    window.node("a1, empty").queryAction().doAction(0)
    focus_reaches("a1, X")
    xdotool("key", *["Tab"] * 8)
    focus_reaches("Clear the board")
