"""Counts the launches of tic-tac-toe that a running Orca hears. Run it pinned to one core, with taskset."""

import sys
from contextlib import suppress

from player import Window, orca, running, xdotool

LAUNCHES = 50

heard = 0
with orca() as ears:
    for _ in range(LAUNCHES):
        with running(sys.argv[1], "--presenter", "vello-cpu"), suppress(AssertionError):
            Window("Tic-tac-toe")
            ears.hear("Tic-tac-toe", 4)
            xdotool("key", "Tab")
            ears.hear("a1, empty", 4)
            heard += 1
print(f"Orca heard {heard} of {LAUNCHES} launches")
sys.exit(heard != LAUNCHES)
