"""Plays a game by keys under Orca, and holds what it says to what the game's headless run gives as `said`.

heard.py window|firefox|chromium GAME PROGRAM

PROGRAM is the game's executable. A browser opens its page from the site that demos/build-web writes.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import AbstractContextManager
from pathlib import Path

from browsers import page
from games import GAMES, Game
from player import CUT, Ears, Window, orca, running, until, xdotool

# What a script calls the keys that xdotool calls otherwise.
SCRIPT_NAMES = {"Next": "PageDown", "Prior": "PageUp", "period": ".", "slash": "/"}
# A reader has its own words for the states that it says by itself.
READERS_WORDS = {
    "selected": "(?<!not )(?:selected|pressed)",
    "not selected": "not (?:selected|pressed)",
    "on": "(?<!not )checked",
    "off": "not checked",
}
SILENCE = 1.2
# Orca has no voice here, so its speech is timed at this much a character, which is 200 words a minute.
PER_CHARACTER = 0.05


def words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def expectations(game: Game, program: str) -> list[list[str]]:
    """What a script is told as the game starts, and for each key with whatever follows it unasked."""
    script = "wait 0\n" + "".join(f"key {SCRIPT_NAMES.get(key, key)}\nwait 30\n" for key in game.keys)
    command = [program, "--json", *(f"--{argument}" for argument in game.arguments)]
    with tempfile.TemporaryDirectory() as saves:
        own_saves = {**os.environ, "XDG_DATA_HOME": saves}
        if game.earlier:
            command.append("--real-saves")
            earlier = (Path(__file__).parent / game.earlier).read_bytes()
            # Once for this run, and once for the window.
            for environment in (own_saves, dict(os.environ)):
                subprocess.run(command, input=earlier, env=environment, capture_output=True, check=True)
        output = subprocess.check_output(command, input=script, env=own_saves, text=True)
    answers = [json.loads(line) for line in output.splitlines()]
    assert not any("error" in answer for answer in answers), answers
    said: list[list[str]] = [answer["said"] for answer in answers]
    return said[:1] + [key + later for key, later in zip(said[1::2], said[2::2], strict=True)]


def clauses(texts: list[str], earlier: list[str]) -> list[str]:
    """What must be heard. Of an object that the last key told of too, a reader may say only the change."""
    found = []
    for text in texts:
        label, *states = [words(clause) for clause in text.split(", ")]
        known = [[words(clause) for clause in other.split(", ")] for other in earlier if other != text]
        before = next((other for other in known if other[0] == label), None)
        changed = [state for state in states if before is not None and state not in before]
        if not changed:
            found.append(label)
        found += [READERS_WORDS.get(state, state) for state in changed or states]
    return found


def listen_for(ears: Ears, wanted: list[str], patience: float) -> list[str]:
    """All that Orca says until it has said these clauses in order, and has fallen silent."""
    pattern = ".*?".join(rf"\b{clause}\b" for clause in wanted)
    heard: list[str] = []

    speaking_until = 0.0

    def has_said_them() -> bool:
        nonlocal speaking_until
        for text in ears.listen():
            now = time.monotonic()
            # A cut that comes after all has been said takes nothing away.
            if text != CUT or not any(heard) or now < speaking_until:
                heard.append(text)
            speaking_until = max(speaking_until, now) + PER_CHARACTER * len(text)
        return re.search(pattern, words(" ".join(heard))) is not None

    try:
        until(f"Orca to say {wanted}", has_said_them, patience)
        while True:
            time.sleep(SILENCE)
            more = ears.listen()
            heard.extend(more)
            if not any(more):
                return heard
    finally:
        print("  Orca:", " | ".join(text or "(cut)" for text in heard), flush=True)


def check(key: str, texts: list[str], heard: list[str]) -> None:
    transcript, expected = words(" ".join(heard)), words(" ".join(texts))
    # Orca 48 names a group of radio buttons as it enters that, and again with the button.
    transcript = re.sub(r"^(.+) panel \1 (?=.*radio button)", r"\1 ", transcript)
    for text in map(words, texts):
        found = rf"\b{text}\b"
        assert len(re.findall(found, transcript)) <= len(re.findall(found, expected)), (
            f"{text!r} is said twice"
        )
    spoken = [at for at, text in enumerate(heard) if text != CUT]
    assert not spoken or CUT not in heard[spoken[0] :], "Orca cut itself short"
    # A radio button's state is worth its words.
    if key in ("Left", "Right", "Up", "Down") and "radio" not in transcript:
        cost = len(transcript.replace("push button", "button").split())
        assert cost <= len(expected.split()) + 1, "an arrow costs more than one extra word"


def start(place: str, name: str, program: str) -> AbstractContextManager[object]:
    game = GAMES[name]
    if place != "window":
        return page(place, f"{name}/#{'&'.join(game.arguments)}")
    return running(program, "--presenter", "vello-cpu", *(f"--{argument}" for argument in game.arguments))


def play(place: str, name: str, program: str) -> None:
    game = GAMES[name]
    opening, *said = expectations(game, program)
    assert game.last_news in " ".join(said[-1]), said[-1]
    count = 0
    with orca() as ears, start(place, name, program):
        # A game that opens on a dialog has that said with its window, before its first words.
        listen_for(ears, clauses([game.title, *(opening[:1] if game.earlier else opening)], []), 90)
        if place == "window":
            Window(game.title)
            # Giving the window focus can have Orca say its name again.
            listen_for(ears, [], 0.1)
        else:
            # The browser says its own window's name first, long before the game is there.
            listen_for(ears, [], 0.1)
            time.sleep(5)
            ears.listen()
        for key, texts, earlier in zip(game.keys, said, [opening, *said], strict=False):
            print(key, texts, flush=True)
            xdotool("key", key)
            heard = listen_for(ears, clauses(texts, earlier), 20)
            check(key, texts, heard)
            count += len(" ".join(heard).split())
    print(f"Orca said {count} words for {len(game.keys)} keys")


if __name__ == "__main__":
    play(*sys.argv[1:])
