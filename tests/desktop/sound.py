"""Plays tic-tac-toe into a null sound device that writes to a pipe, and measures what comes out."""

import array
import math
import os
import sys
import threading
import time
from pathlib import Path

from player import Window, running, until, xdotool

RATE = 48000
# The edge cue as it is before it is placed.
PITCH = 196.0
SECONDS = 0.07
LEVEL = 0.25
DEVICE = """pcm.!default {{ type plug; slave {{ format S16_LE; rate {rate}; channels 2
    pcm {{ type file; file "{pipe}"; format raw; slave.pcm {{ type null }} }} }} }}"""


def record(pipe, samples):
    """Reads no faster than a loudspeaker would, which is all that holds a null device back."""
    with pipe.open("rb") as stream:
        while block := stream.read(4 * RATE // 50):
            samples.frombytes(block)
            time.sleep(0.02)


def capture(keys, samples):
    """The peak of each side, the pitch and the length of the one sound that these keys make."""
    start = len(samples)
    xdotool("key", "--delay", 100, *keys)
    until("a sound", lambda: any(samples[start:]) and not any(samples[-RATE:]), 20)
    left, right = samples[start::2], samples[start + 1 :: 2]
    loud = [at for at, frame in enumerate(zip(left, right, strict=False)) if any(frame)]
    rises = [at for at in loud if left[at] + right[at] <= 0 < left[at + 1] + right[at + 1]]
    pitch = RATE * (len(rises) - 3) / (rises[-2] - rises[1])
    heard = max(left) / 32768, max(right) / 32768, pitch, (loud[-1] - loud[0]) / RATE
    print("left {:.3f}, right {:.3f}, {:.1f} Hz, {:.3f} s".format(*heard))
    return heard


folder = Path(os.environ["XDG_RUNTIME_DIR"])
os.mkfifo(folder / "speaker")
(folder / "alsa.conf").write_text(DEVICE.format(rate=RATE, pipe=folder / "speaker"))
os.environ["ALSA_CONFIG_PATH"] = str(folder / "alsa.conf")
settings = Path(os.environ["XDG_CONFIG_HOME"]) / "palpable/settings.toml"
settings.parent.mkdir(parents=True, exist_ok=True)
settings.write_text("volume = 0.5\n")
output = array.array("h")
threading.Thread(target=record, args=(folder / "speaker", output), daemon=True).start()

with running(sys.argv[1], "--presenter", "vello-cpu"):
    Window("Tic-tac-toe")
    xdotool("sleep", 1)
    top_left = capture(["Tab", "Left"], output)
    bottom_right = capture(["Right", "Right", "Down", "Down", "Down"], output)

assert top_left[0] > 2 * top_left[1] and bottom_right[1] > bottom_right[0]
assert top_left[2] > 1.05 * PITCH and bottom_right[2] < 0.98 * PITCH
for left, right, pitch, seconds in (top_left, bottom_right):
    assert math.isclose(math.hypot(left, right), 0.5 * LEVEL, rel_tol=0.03)
    assert math.isclose(pitch * seconds, PITCH * SECONDS, rel_tol=0.05)
