"""Chess in a window, played by keys, by mouse and through UI Automation, and read as a reader would."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from automation import NAME_PROPERTY, RANGE_VALUE_PROPERTY, Client, ControlType, Element, EventType, chess
from wine import CHESS, PATIENCE, activate, close, forget_player, press, until, xdotool

POLITE = 1
ENGLISH = 0x09
# The rest of a locale's number is its country.
LANGUAGE_BITS = 0x3FF


def squares(client: Client) -> list[Element]:
    return client.find("Board").children


def click(element: Element) -> None:
    xdotool("mousemove", *element.middle(), "click", 1)


def holds(outer: Element, inner: Element) -> bool:
    left, top, width, height = outer.bounds
    x, y = inner.middle()
    return left < x < left + width and top < y < top + height


def walk(client: Client, square: str) -> None:
    """Takes focus to a square by the arrow keys."""
    here = client.focus().name or ""
    across = ord(square[0]) - ord(here[0])
    up = ord(square[1]) - ord(here[1])
    press("Right " * across + "Left " * -across + "Up " * up + "Down " * -up)
    until(f"focus on {square}", lambda: (client.focus().name or "").startswith(square))


class Tree(unittest.TestCase):
    def test_squares_are_named_buttons_in_reading_order(self) -> None:
        with chess() as client:
            board = squares(client)
            names = [square.name or "" for square in board]
            self.assertEqual([name[:2] for name in names], [f + r for r in "87654321" for f in "abcdefgh"])
            self.assertEqual(names[0], "a8, black rook")
            self.assertEqual(names[36], "e4, empty")
            for square in board:
                self.assertEqual(square.control_type, ControlType.BUTTON)
                self.assertEqual(square.role_description, "button")
                self.assertTrue(square.is_focusable and square.can_invoke)
                self.assertIsNone(square.is_on)

    def test_the_window_has_its_language_and_each_control_its_type(self) -> None:
        with chess() as client:
            window = client.tree()
            self.assertEqual((window.name, window.control_type), ("Chess", ControlType.WINDOW))
            self.assertEqual((window.culture or 0) & LANGUAGE_BITS, ENGLISH)
            self.assertEqual(client.find("White to move").control_type, ControlType.TEXT)
            self.assertEqual(client.find("Type a move").control_type, ControlType.EDIT)
            self.assertEqual(client.find("Undo").control_type, ControlType.BUTTON)
            press("F3")
            self.assertEqual(client.find("Captions").control_type, ControlType.CHECK_BOX)

    def test_a_zone_has_bounds_that_hold_its_own_objects(self) -> None:
        with chess() as client:
            board = client.find("Board")
            self.assertTrue(all(holds(board, square) for square in board.children))
            self.assertFalse(holds(board, client.find("Undo")))
            self.assertTrue(holds(client.find("Chess"), client.find("Undo")))

    def test_only_the_selected_square_is_on_and_its_targets_say_so(self) -> None:
        with chess() as client:
            click(client.find("e2, white pawn"))
            client.find("e4, empty, possible move")
            states = {square.name: square.is_on for square in squares(client) if square.is_on is not None}
            self.assertEqual(states, {"e2, white pawn": True})
            targets = [square.name for square in squares(client) if "possible" in (square.name or "")]
            self.assertEqual(targets, ["e4, empty, possible move", "e3, empty, possible move"])

    def test_a_dialog_hides_the_game_until_it_gives_focus_back(self) -> None:
        with chess() as client:
            press("Tab")
            client.wait_for_focus("a8, black rook")
            press("F3")
            dialog = client.find("Settings")
            self.assertTrue(dialog.is_dialog)
            self.assertEqual(
                [opened.name for opened in client.sources(EventType.WINDOW_OPENED)], ["Settings"]
            )
            self.assertEqual(client.focus().name, "Text size")
            focusable = [element.name for element in client.tree().descendants() if element.is_focusable]
            self.assertEqual(
                focusable, [element.name for element in dialog.descendants() if element.is_focusable]
            )
            self.assertNotIn("Board", [element.name for element in client.tree().descendants()])
            press("Escape")
            client.wait_for_focus("a8, black rook")
            self.assertIn(EventType.WINDOW_CLOSED, [event.type for event in client.events()])
            self.assertEqual(len(squares(client)), 64)

    def test_a_stepper_has_a_value_in_a_range(self) -> None:
        with chess() as client:
            press("F3")
            client.wait_for_focus("Text size")
            stepper = client.focus()
            self.assertEqual(stepper.control_type, ControlType.SPINNER)
            self.assertEqual(stepper.range, {"minimum": 0.5, "value": 1, "maximum": 4})
            press("Right")
            until("the value to change", lambda: client.read_again(stepper).text == "1.25")
            self.assertEqual(client.read_again(stepper).range, {"minimum": 0.5, "value": 1.25, "maximum": 4})
            self.assertIn(RANGE_VALUE_PROPERTY, [event.property for event in client.events()])


class Play(unittest.TestCase):
    def test_each_arrow_raises_one_focus_event_and_nothing_to_announce(self) -> None:
        with chess() as client:
            press("Tab")
            client.wait_for_focus("a8, black rook")
            client.forget_events()
            press("Right Down Down")
            client.wait_for_focus("b6, empty")
            focused = [source.name for source in client.sources(EventType.FOCUS_CHANGED)]
            self.assertEqual(focused, ["b8, black knight", "b7, black pawn", "b6, empty"])
            self.assertEqual(client.announcements(), [])

    def test_a_game_is_played_to_mate_by_keys_and_each_move_is_announced_once(self) -> None:
        moves = [
            ("f2", "f3", "White pawn f2 to f3"),
            ("e7", "e5", "Black pawn e7 to e5"),
            ("g2", "g4", "White pawn g2 to g4"),
            ("d8", "h4", "Black queen d8 to h4"),
        ]
        with chess() as client:
            press("Tab")
            client.wait_for_focus("a8, black rook")
            for start, end, news in moves:
                walk(client, start)
                press("Return")
                until(f"{start} to be selected", lambda: client.focus().is_on)
                walk(client, end)
                press("Return")
                client.hear(news)
            client.wait_for_focus("h4, black queen")
            said = " ".join(client.announcements())
            for _, _, news in moves:
                self.assertEqual(said.count(news), 1, said)
            self.assertEqual(said.count("Checkmate. Black wins"), 1, said)

    def test_a_move_is_announced_before_its_square_is_renamed(self) -> None:
        with chess() as client:
            click(client.find("e2, white pawn"))
            client.hear("2 possible moves")
            press("Up Up")
            client.wait_for_focus("e4, empty, possible move")
            client.forget_events()
            press("Return")
            client.wait_for_focus("e4, white pawn")
            # A reader speaks announcements, and a new name for what has focus.
            spoken = []
            for event in client.events():
                is_announcement = event.type == EventType.LIVE_REGION_CHANGED
                if event.source and (
                    is_announcement or event.property == NAME_PROPERTY and event.source.has_focus
                ):
                    spoken.append(event.source.name)
            self.assertEqual(spoken, ["White pawn e2 to e4.", "e4, white pawn"])

    def test_a_move_and_a_quick_reply_can_both_be_read_afterwards(self) -> None:
        with chess("--computer") as client:
            click(client.find("e2, white pawn"))
            client.hear("2 possible moves")
            client.forget_events()
            click(client.find("e4, empty, possible move"))
            client.hear("Black")
            # NVDA asks for the words only when it gets round to the event.
            late = [client.read_again(source) for source in client.sources(EventType.LIVE_REGION_CHANGED)]
            self.assertRegex(
                " ".join(node.name or "" for node in late),
                r"^White pawn e2 to e4\. Black \w+ \w\d to \w\d\.$",
            )
            self.assertEqual({node.live_setting for node in late}, {POLITE})

    def test_the_element_at_the_mouse_is_the_one_that_a_click_takes(self) -> None:
        with chess() as client:
            for name in ["g1, white knight", "Turn board"]:
                x, y = client.find(name).middle()
                xdotool("mousemove", x, y)
                self.wait_for_element_at(client, x, y, name)
                xdotool("click", 1)
                client.wait_for_focus(name)
            client.hear("Black is at the bottom")

            # A button's rounded corner is in its box, but a click there misses it.
            left, top, _, _ = client.find("Undo").bounds
            x, y = int(left) + 1, int(top) + 1
            xdotool("mousemove", x, y)
            self.wait_for_element_at(client, x, y, "Chess")
            xdotool("click", 1)
            click(client.find("New game"))
            client.hear("New game")
            self.assertNotIn("There is no move to take back", " ".join(client.announcements()))

    def wait_for_element_at(self, client: Client, x: int, y: int, name: str) -> None:
        until(f"{name!r} to be at the mouse", lambda: client.at_point(x, y).name == name)

    def test_a_reader_can_focus_invoke_toggle_and_type(self) -> None:
        with chess() as client:
            client.ask("set_focus", handle=client.find("b1, white knight").handle)
            client.wait_for_focus("b1, white knight")
            client.ask("invoke", handle=client.find("e2, white pawn").handle)
            client.ask("invoke", handle=client.find("e4, empty, possible move").handle)
            client.hear("White pawn e2 to e4")

            field = client.find("Type a move")
            client.ask("set_focus", handle=field.handle)
            client.ask("set_text", handle=field.handle, text="Nf6")
            until("the field to hold the move", lambda: client.read_again(field).text == "Nf6")
            press("Return")
            client.hear("Black knight g8 to f6")

            press("F3")
            switch = client.find("Captions")
            self.assertIs(switch.is_on, False)
            client.ask("toggle", handle=switch.handle)
            until("the check box to be on", lambda: client.read_again(switch).is_on)

    def test_a_reader_can_put_down_the_piece_that_it_picked_up(self) -> None:
        with chess() as client:
            pawn = client.find("e2, white pawn")
            client.ask("invoke", handle=pawn.handle)
            until("the pawn to be selected", lambda: client.read_again(pawn).is_on)
            client.ask("toggle", handle=pawn.handle)
            until("the pawn to be put down", lambda: client.read_again(pawn).is_on is False)
            client.find("e4, empty")

    def test_the_game_plays_with_wines_own_library_too(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            with subprocess.Popen(["wine", str(CHESS), "--record", "run.txt"], cwd=folder) as game:
                try:
                    activate("Chess")
                    press("m e 4 Return")
                    close("Chess")
                    self.assertEqual(game.wait(PATIENCE), 0)
                finally:
                    game.kill()
                    forget_player()
            with (Path(folder) / "run.txt").open() as recording:
                replay = ["wine", str(CHESS), "--headless"]
                said = subprocess.run(
                    replay, stdin=recording, capture_output=True, text=True, timeout=PATIENCE
                )
            self.assertIn("White pawn e2 to e4", said.stdout)
