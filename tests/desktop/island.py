"""Plays the built-in island in a real window, on each presenter, with Orca listening."""

import json
import subprocess
import sys
import tempfile

import pyatspi
from player import Window, difference, orca, running, until, xdotool

# Clear of the caption above and the status bar below.
MAP = "900x560+100+90"


def play(program: str, recording: str) -> None:
    with orca() as ears, running(program, "--presenter", "vello-cpu", "--record", recording):
        ears.hear("The Isle of Tarn")
        window = Window("The Isle of Tarn")
        places = [n for n in window.nodes() if "Action" in n.get_interfaces() and n.name != "Menu"]
        assert len(places) == 21
        plain = window.picture(MAP)

        xdotool("key", "Right")
        assert ears.hear("Gull Point").endswith("Gull Point. Windswept grazing at the western tip.")
        until("the focus ring", lambda: difference(plain, window.picture(MAP)) > 0.1)
        window.click("Elderwood")
        assert ears.hear("Elderwood, selected").count("selected") == 1

        before = window.box("Elderwood")
        xdotool("click", 4)
        zoomed = until("the wheel", lambda: (box := window.box("Elderwood"))[2] > before[2] and box)
        window.point_at(60, 640)
        xdotool("mousedown", 1, "mousemove_relative", 30, 20, "mouseup", 1)
        until("the drag", lambda: abs(window.box("Elderwood")[0] - zoomed[0] - 30) <= 1)
        place = window.box("Elderwood")

        standard = b""
        for presenter in ("vello", "egui", "vello-cpu", None):
            xdotool("key", "Left")
            assert ears.hear("Gull Point").startswith("Gull Point")
            xdotool("key", "Right")
            ears.hear("Elderwood, selected")
            assert window.having(pyatspi.STATE_CHECKED) == ["Elderwood, selected"]
            assert "Elderwood, selected" in window.having(pyatspi.STATE_FOCUSED)
            assert window.box("Elderwood") == place
            standard = standard or window.picture(MAP)
            until("the same picture", lambda s=standard: difference(s, window.picture(MAP)) < 1.5)
            if presenter:
                xdotool("key", "F2")
                assert ears.hear("Drawing with") == f"Drawing with {presenter}."

        xdotool("key", "Escape")
        assert ears.hear("not selected").startswith("Elderwood, not selected")
        xdotool("key", "space")
        assert ears.hear("selected").removesuffix(".") == "Elderwood, selected"
        window.node("Red ship").queryAction().doAction(0)
        assert ears.hear("Red ship, selected").startswith("Red ship")
        xdotool("key", "Left")
        label = ears.hear(".").partition(".")[0]
        xdotool("key", "Return")
        ears.hear("selected")
        assert window.having(pyatspi.STATE_CHECKED) == [f"{label}, selected"]

    with open(recording) as script:
        replay = subprocess.run([program, "--json"], stdin=script, capture_output=True, check=True)
    assert json.loads(replay.stdout.splitlines()[-1])["selected"] == [label.lower().replace(" ", "-")]


with tempfile.NamedTemporaryFile() as file:
    play(sys.argv[1], file.name)
