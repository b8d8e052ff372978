"""A client of UI Automation, by way of the stand-in that the game has loaded."""

import json
import os
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from io import BufferedRWPair
from typing import Any

from wine import BUILT, PATIENCE, activate, close, forget_player, until


class ControlType(IntEnum):
    BUTTON = 50000
    CHECK_BOX = 50002
    EDIT = 50004
    SPINNER = 50016
    TEXT = 50020
    WINDOW = 50032


class EventType(IntEnum):
    FOCUS_CHANGED = 20005
    WINDOW_OPENED = 20016
    WINDOW_CLOSED = 20017
    LIVE_REGION_CHANGED = 20024


NAME_PROPERTY = 30005
RANGE_VALUE_PROPERTY = 30047
ELEMENT_NOT_AVAILABLE = "0x80040201"


@dataclass
class Element:
    """An element as it was when it was read. What it does not have is None."""

    handle: int
    name: str | None
    description: str | None
    control_type: int
    role_description: str | None
    culture: int | None
    live_setting: int
    is_dialog: bool
    is_focusable: bool
    has_focus: bool
    # Left, top, width and height on the screen.
    bounds: list[float]
    can_invoke: bool
    is_on: bool | None
    text: str | None
    range: dict[str, float] | None
    children: list["Element"] = field(default_factory=list)

    @staticmethod
    def parse(fields: dict[str, Any]) -> "Element":
        children = [Element.parse(child) for child in fields.pop("children", [])]
        return Element(**fields, children=children)

    def descendants(self) -> Iterator["Element"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def middle(self) -> tuple[int, int]:
        left, top, width, height = self.bounds
        return round(left + width / 2), round(top + height / 2)


@dataclass
class Event:
    type: int
    property: int | None
    seconds: float
    # As it was when the event was raised, or None if it had left the tree.
    source: Element | None


class Client:
    def __init__(self, title: str, stand_in: BufferedRWPair) -> None:
        self.title = title
        self.stand_in = stand_in
        self.raised: list[Event] = []

    def ask(self, question: str, **details: object) -> Any:
        self.stand_in.write(json.dumps({"ask": question, **details}).encode() + b"\n")
        self.stand_in.flush()
        reply = json.loads(self.stand_in.readline())
        if "error" in reply:
            raise LookupError(f"{question} {details} failed with {reply['error']}")
        return reply["answer"]

    def tree(self) -> Element:
        while True:
            try:
                return Element.parse(self.ask("tree", title=self.title))
            except LookupError as error:
                # An element may leave the tree while it is being walked.
                if ELEMENT_NOT_AVAILABLE not in str(error):
                    raise

    def find(self, name: str) -> Element:
        """Waits for the first element with this name."""

        def first() -> Element | None:
            return next((element for element in self.tree().descendants() if element.name == name), None)

        return until(f"an element called {name!r}", first)

    def read_again(self, element: Element) -> Element:
        return Element.parse(self.ask("read", handle=element.handle))

    def focus(self) -> Element:
        return Element.parse(self.ask("focus"))

    def wait_for_focus(self, name: str) -> None:
        until(f"focus on {name!r}", lambda: self.focus().name == name)

    def at_point(self, x: int, y: int) -> Element:
        return Element.parse(self.ask("at_point", x=x, y=y))

    def events(self) -> list[Event]:
        """Everything raised since `forget_events`."""
        for fields in self.ask("events"):
            source = Element.parse(fields["source"]) if fields["source"] else None
            self.raised.append(Event(fields["event"], fields["property"], fields["seconds"], source))
        return self.raised

    def forget_events(self) -> None:
        self.events().clear()

    def sources(self, event_type: EventType) -> list[Element]:
        return [event.source for event in self.events() if event.type == event_type and event.source]

    def announcements(self) -> list[str]:
        return [source.name or "" for source in self.sources(EventType.LIVE_REGION_CHANGED)]

    def hear(self, words: str) -> None:
        """Waits for an announcement with these words in it."""
        try:
            until(f"{words!r} to be announced", lambda: any(words in said for said in self.announcements()))
        except AssertionError as error:
            error.add_note(f"These were: {self.announcements()}")
            raise


@contextmanager
def chess(*arguments: str) -> Iterator[Client]:
    """Chess in a window that has the keyboard. It must end well when the window is closed."""
    with socket.create_server(("127.0.0.1", 0)) as server, tempfile.TemporaryFile() as printed:
        server.settimeout(PATIENCE)
        environment = dict(os.environ)
        environment["PALPABLE_UIA_PORT"] = str(server.getsockname()[1])
        # Wine prefers its own library unless it is told to take the native one, beside the program.
        environment["WINEDLLOVERRIDES"] += ";uiautomationcore=n"
        command = ["wine", str(BUILT / "stand-in/chess.exe"), *arguments]
        with subprocess.Popen(command, env=environment, stdout=printed, stderr=printed) as game:
            try:
                connection, _ = server.accept()
                connection.settimeout(PATIENCE)
                with connection, connection.makefile("rwb") as stand_in:
                    activate("Chess")
                    client = Client("Chess", stand_in)
                    client.find("Board")
                    yield client
                close("Chess")
                assert game.wait(PATIENCE) == 0
            finally:
                game.kill()
                forget_player()
                printed.seek(0)
                print(printed.read().decode(), end="")
