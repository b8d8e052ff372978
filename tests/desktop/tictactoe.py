"""Plays tic-tac-toe to a win under Orca, by the keyboard alone."""

import sys

from player import Window, orca, running, xdotool

with orca() as ears, running(sys.argv[1]):
    ears.hear("Tic-tac-toe")
    Window("Tic-tac-toe")
    for key, words in [
        ("Tab", "a1, empty push button"),
        ("Return", "O to play"),
        ("Return", "That square is taken"),
        ("Return", "That square is taken"),
        ("Down", "a2, empty"),
        ("space", "X to play"),
        ("Right", "b2, empty"),
        ("Return", "O to play"),
        ("Right", "c2, empty"),
        ("Return", "X to play"),
        ("Down", "c3, empty"),
        ("Return", "X wins"),
        ("n", "X to play"),
    ]:
        xdotool("key", key)
        assert ears.hear(words, 20).count(words) == 1
