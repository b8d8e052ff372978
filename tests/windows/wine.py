"""Programs under Wine, and xdotool for hands."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

BUILT = Path(os.environ["PALPABLE_BUILT"])
CHESS = BUILT / "chess.exe"
PATIENCE = 30.0


def until(what: str, condition: Callable[[], T | None]) -> T:
    """The condition's first true result."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        if result := condition():
            return result
        time.sleep(0.05)
    raise AssertionError(f"gave up waiting for {what}")


def xdotool(*arguments: object) -> str:
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(
        command, check=True, capture_output=True, text=True, timeout=PATIENCE
    ).stdout.strip()


def press(keys: str) -> None:
    xdotool("key", "--delay", 40, *keys.split())


def windows() -> dict[str, str]:
    """The id of each window on the screen, by its title."""
    # Every title matches, and xdotool fails when there is no window, or when one closes as it looks.
    search = ["xdotool", "search", "--onlyvisible", "--name", "."]
    found = {}
    for window in subprocess.run(search, capture_output=True, text=True).stdout.split():
        title = subprocess.run(["xdotool", "getwindowname", window], capture_output=True, text=True)
        if title.returncode == 0:
            found[title.stdout.strip()] = window
    return found


def activate(title: str) -> None:
    """Waits for a window, and gives it the keyboard."""
    window = until(f"a window called {title}", lambda: windows().get(title))
    xdotool("windowactivate", "--sync", window)


def close(title: str) -> None:
    """Closes a window as its user would."""
    activate(title)
    press("alt+F4")
    until(f"{title} to close", lambda: title not in windows())


def forget_player() -> None:
    for folder in Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Roaming/palpable"):
        shutil.rmtree(folder)
