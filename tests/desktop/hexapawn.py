"""Plays hexapawn under Orca: picking and placing, a refusal, the opponent's move, and the panels."""

import os
import subprocess
import sys
from pathlib import Path

from player import Window, orca, running, xdotool

with orca() as ears, running(sys.argv[1], "--seed", 7):
    ears.hear("Hexapawn")
    window = Window("Hexapawn")
    subprocess.run(["xclip", "-selection", "clipboard"], input=b"b1", stdout=subprocess.DEVNULL, check=True)
    for keys, words in [
        ("Tab", "a3, black pawn"),
        ("Return", "Choose a white pawn"),
        ("Next", "a1, white pawn"),
        ("Return", "One possible move"),
        ("9", "b2, empty"),
        ("Return", "takes diagonally"),
        ("Return", "takes diagonally"),
        ("t", "possible move"),
        ("Return", "Black plays b3 to a2"),
        ("period", "Black plays b3 to a2"),
        ("r", "b2, empty; c2, empty"),
        ("slash", "Name or coordinate"),
        ("c 1", "c1, white pawn"),
        ("Return", "c1, white pawn"),
        ("F1", "This game"),
        ("Down", "Undo: U"),
        ("F3", "Text size"),
        ("Right", "1.25"),
        ("Escape", "c1, white pawn"),
        ("slash", "Name or coordinate"),
        ("ctrl+v", "b1, white pawn"),
        ("shift+Left ctrl+x 3", "b3, "),
        ("Escape", "c1, white pawn"),
    ]:
        xdotool("key", *keys.split())
        assert ears.hear(words, 20).count(words) == 1
    assert subprocess.run(["xclip", "-o", "-selection", "clipboard"], capture_output=True).stdout == b"1"
    # The key that is W in a US layout types a Cyrillic letter here.
    subprocess.run(["setxkbmap", "ru"], check=True)
    xdotool("sleep", 1, "key", 25)
    ears.hear("row 3 of 3", 20)
    subprocess.run(["setxkbmap", "us"], check=True)
    assert "text_scale = 1.25" in (Path(os.environ["XDG_CONFIG_HOME"]) / "palpable/settings.toml").read_text()

    window.point_at(*(side + 80 for side in window.box("b1, white pawn")[:2]))
    xdotool("mousedown", 1, "mousemove_relative", 0, -80, "mousemove_relative", 0, -90, "mouseup", 1)
    ears.hear("You play b1 to b2", 20)
