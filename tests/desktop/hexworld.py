"""Moves a unit across 100,000 hexes under Orca, and prints how long each answer takes."""

import sys
import time

from player import Window, orca, running, xdotool

with orca() as ears, running(sys.argv[1], "--presenter", "vello-cpu", "--seed", 0):
    ears.hear("Hexworld")
    Window("Hexworld")
    for keys, words in [
        ("n", "scout"),
        ("Return", "moves"),
        ("9", "possible move"),
        ("Right", "possible move"),
        ("Return", "The scout goes to"),
        ("e", "Day 2"),
        ("Home", "E1 "),
    ]:
        start = time.monotonic()
        xdotool("key", keys)
        ears.hear(words, 30)
        print(f"{keys}: {time.monotonic() - start:.1f} s, with half a second of silence", flush=True)
