"""A player at a real desktop: xdotool for hands, AT-SPI and screenshots for eyes, Orca for ears."""

import fcntl
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO, TypeVar

import pyatspi

T = TypeVar("T")

# Orca buffers its log, and stops speaking to a speech server that has no sound card.
CUSTOMIZATIONS = """import orca.debug, orca.settings, orca.speech
orca.debug.debugFile.reconfigure(line_buffering=True)
orca.speech.init = lambda: None
orca.settings.enableKeyEcho = False
orca.settings.sayAllOnLoad = False
"""
SPEECH = r"SPEECH OUTPUT: '(.*?)'\s*(?:\{|voice|None|\[|$)"
SPEECH_OR_CUT = re.compile(SPEECH + "|DEFAULT: Interrupting presentation", re.MULTILINE)
# Stands where Orca stopped whatever it was saying.
CUT = ""
# Long enough for a software GPU to compile its shaders.
PATIENCE = 90.0


def until(what: str, condition: Callable[[], T | None], patience: float = PATIENCE) -> T:
    """The condition's first true result."""
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        if result := condition():
            return result
        time.sleep(0.05)
    raise AssertionError(f"gave up waiting for {what}")


def xdotool(*arguments: object) -> str:
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


@contextmanager
def running(*command: object) -> Iterator[subprocess.Popen[bytes]]:
    process = subprocess.Popen([str(word) for word in command], stdout=sys.stderr)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(3)
        except subprocess.TimeoutExpired:
            process.kill()
            # Until it is reaped, a killed Orca still keeps the next from starting.
            process.wait()


class Ears:
    """What Orca says."""

    def __init__(self, log: TextIO) -> None:
        self.log = log
        self.unfinished = ""

    def listen(self) -> list[str]:
        """What has been said since the last call, with each CUT."""
        text, _, self.unfinished = (self.unfinished + self.log.read()).rpartition("\n")
        return SPEECH_OR_CUT.findall(text)

    def hear(self, words: str, patience: float = PATIENCE) -> str:
        """All that is said until these words have been and a pause follows."""
        said: list[str] = []

        def has_words() -> bool:
            said.extend(text for text in self.listen() if text != CUT)
            return words in " ".join(said)

        try:
            until(f"Orca to say {words!r}", has_words, patience)
            while True:
                count = len(said)
                time.sleep(0.5)
                if has_words() and len(said) == count:
                    return " ".join(said)
        finally:
            print("  Orca:", " | ".join(said), flush=True)


@contextmanager
def orca() -> Iterator[Ears]:
    folder = Path(os.environ["XDG_RUNTIME_DIR"]) / "orca"
    folder.mkdir(exist_ok=True)
    (folder / "orca-customizations.py").write_text(CUSTOMIZATIONS)
    (folder / "log").write_text("")
    # Only one Orca runs for each user.
    with (Path(tempfile.gettempdir()) / f"palpable-orca-{os.getuid()}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        command = ("orca", "-u", folder, "--disable", "braille", "--debug-file", folder / "log")
        with (folder / "log").open() as log, running(*command):
            ears = Ears(log)
            ears.hear("Screen reader on")
            yield ears


class Window:
    """The window with this title, through X and through the accessibility bus."""

    def __init__(self, title: str) -> None:
        self.id = xdotool("search", "--sync", "--onlyvisible", "--name", f"^{title}$").split()[0]
        xdotool("windowfocus", "--sync", self.id)

    def nodes(self) -> list[Any]:
        found, stack = [], [app for app in pyatspi.Registry.getDesktop(0) if app and app.name != "orca"]
        while stack:
            found.append(stack.pop())
            found[-1].clearCache()
            stack.extend(child for child in reversed(list(found[-1])) if child)
        return found

    def node(self, name: str) -> Any:
        names = (name, f"{name}, selected")
        return until(f"a node called {name}", lambda: [n for n in self.nodes() if n.name in names])[0]

    def having(self, state: int) -> list[str]:
        return [node.name for node in self.nodes() if node.getState().contains(state)]

    def box(self, name: str) -> tuple[int, int, int, int]:
        box = self.node(name).queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        return box.x, box.y, box.width, box.height

    def point_at(self, x: int, y: int) -> None:
        xdotool("mousemove", "--window", self.id, x, y)

    def click(self, name: str) -> None:
        x, y, width, height = self.box(name)
        self.point_at(x + width // 2, y + height // 2)
        xdotool("click", 1)

    def picture(self, region: str) -> bytes:
        """Red, green and blue bytes of a region such as 100x80+0+60."""
        command = ["import", "-window", self.id, "-crop", region, "-depth", "8", "rgb:-"]
        return subprocess.run(command, check=True, capture_output=True).stdout


def difference(a: bytes, b: bytes) -> float:
    """The mean difference of a channel."""
    return sum(abs(x - y) for x, y in zip(a, b, strict=True)) / len(a)
