"""Plays chess to mate under Orca, by arrows, by find and by typed moves, and prints what is said."""

import sys

from player import Window, orca, running, xdotool

with orca() as ears, running(sys.argv[1], "--presenter", "vello-cpu"):
    ears.hear("Chess")
    Window("Chess")
    for keys, words in [
        ("Tab", "a8, black rook"),
        ("Return", "White is to move"),
        ("slash", "Name or coordinate"),
        ("e 2", "e2, white pawn"),
        ("Return", "e2, white pawn"),
        ("Return", "2 possible moves"),
        ("t", "e3, empty"),
        ("F2", "Drawing with vello"),
        ("Up", "e4, empty"),
        ("Return", "White pawn e2 to e4"),
        ("m", "Type a move"),
        ("e 5 Return", "Black pawn e7 to e5"),
        ("F2", "Drawing with egui"),
        ("F2", "Drawing with vello-cpu"),
        ("q h 5 Return", "White queen d1 to h5"),
        ("k e 7 Return", "Black king e8 to e7"),
        ("shift+Tab", "Players and options"),
        ("p", "e4, white pawn"),
        ("9", "f5, empty"),
        ("End", "h5, white queen"),
        ("Return", "moves"),
        ("Left", "g5, empty"),
        ("Left", "f5, empty"),
        ("Left", "e5, black pawn"),
        ("Return", "Checkmate. White wins"),
        ("shift+Tab", "Menu"),
        ("shift+Tab", "White queen from h5"),
    ]:
        print(keys, flush=True)
        xdotool("key", "--delay", 150, *keys.split())
        assert ears.hear(words, 30).count(words) == 1
