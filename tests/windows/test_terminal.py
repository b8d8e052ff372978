"""A game that opens no console when it is double-clicked still serves a terminal."""

import os
import pty
import re
import select
import struct
import subprocess
import tempfile
import tty
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wine import CHESS, PATIENCE, activate, close, forget_player, press, until, windows, xdotool

WINDOWED_SUBSYSTEM = 2
CONSOLE_SUBSYSTEM = 3
ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
FOOLS_MATE = "".join(f"activate {square}\n" for square in "f2 f3 e7 e5 g2 g4 d8 h4".split())


def subsystem_offset(program: bytes) -> int:
    """Where a Windows program says whether it wants a console."""
    header: int = struct.unpack_from("<I", program, 0x3C)[0]
    assert program[header : header + 4] == b"PE\0\0"
    return header + 92


def type_in_new_console(*lines: str) -> None:
    activate(until("a new console", lambda: next(iter(windows()), None)))
    for line in lines:
        xdotool("type", line)
        press("Return")


class Shell:
    """Wine's cmd.exe, in a console whose screen and keyboard are a pseudo-terminal."""

    def __init__(self, terminal: int) -> None:
        self.terminal = terminal
        self.output = b""

    def type(self, line: str) -> None:
        os.write(self.terminal, f"{line}\r".encode())

    def shown(self) -> str:
        while select.select([self.terminal], [], [], 0)[0]:
            self.output += os.read(self.terminal, 4096)
        return ESCAPE_SEQUENCE.sub(" ", self.output.decode(errors="replace"))

    def see(self, words: str) -> None:
        # The console draws a space by moving its cursor, and wraps long lines.
        pattern = r"\s*".join(re.escape(letter) for letter in words.replace(" ", ""))
        until(f"the console to show {words!r}", lambda: re.search(pattern, self.shown()))


class Terminal(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "chess.exe").symlink_to(CHESS)
        (self.folder / "mate.txt").write_text(FOOLS_MATE)
        self.addCleanup(forget_player)

    @contextmanager
    def shell(self) -> Iterator[Shell]:
        terminal, device = pty.openpty()
        # Wine does this only when it starts to read, and an Enter typed before then would become a line feed.
        tty.setraw(device)
        command = ["wine", "cmd"]
        with subprocess.Popen(command, cwd=self.folder, stdin=device, stdout=device, stderr=device) as cmd:
            shell = Shell(terminal)
            try:
                shell.see(f"{self.folder.name}>")
                yield shell
            except AssertionError as error:
                error.add_note(f"The shell's console showed: {shell.shown()}")
                raise
            finally:
                cmd.kill()
                os.close(terminal)
                os.close(device)

    def make_console_chess(self) -> None:
        """Writes console-chess.exe, which is chess as it would be without `windows_subsystem`."""
        program = bytearray(CHESS.read_bytes())
        struct.pack_into("<H", program, subsystem_offset(bytes(program)), CONSOLE_SUBSYSTEM)
        (self.folder / "console-chess.exe").write_bytes(program)

    def wait_for_file(self, name: str, words: str) -> None:
        file = self.folder / name
        until(f"{words!r} in {name}", lambda: file.exists() and words in file.read_text())

    def double_click(self, *command: str) -> None:
        # Like Explorer, `start` passes on no streams, and gives a console program a new console.
        quiet = subprocess.DEVNULL
        start = ["wine", "start", *command]
        subprocess.run(start, cwd=self.folder, stdin=quiet, stdout=quiet, stderr=quiet, timeout=PATIENCE)

    def test_the_program_is_marked_as_windowed(self) -> None:
        program = CHESS.read_bytes()
        self.assertEqual(struct.unpack_from("<H", program, subsystem_offset(program))[0], WINDOWED_SUBSYSTEM)

    def test_every_demo_with_a_window_and_a_new_game_ask_for_that_mark(self) -> None:
        checkout = Path(__file__).parents[2]
        programs = [
            *checkout.glob("demos/*/src/main.rs"),
            checkout / "crates/palpable-cli/template/src/main.rs",
        ]
        unmarked = [main for main in programs if '#![windows_subsystem = "windows"]' not in main.read_text()]
        self.assertEqual(unmarked, [checkout / "demos/drop-in/src/main.rs"])

    def test_a_double_clicked_game_opens_no_console(self) -> None:
        self.double_click("chess.exe")
        activate("Chess")
        self.assertEqual(list(windows()), ["Chess"])
        close("Chess")

        # Wine does show the console of a program that wants one.
        self.make_console_chess()
        self.double_click("console-chess.exe")
        until("a console beside the game", lambda: len(windows()) == 2)
        close("Chess")
        until("the console to close", lambda: not windows())

    def test_a_whole_game_is_played_through_pipes(self) -> None:
        command = ["wine", str(CHESS), "--headless"]
        game = subprocess.run(command, input=FOOLS_MATE, capture_output=True, text=True, timeout=PATIENCE)
        self.assertIn("Checkmate. Black wins", game.stdout)
        self.assertEqual(game.stderr, "")
        self.assertEqual(game.returncode, 0)

    def test_a_bad_argument_is_an_error_with_status_2(self) -> None:
        command = ["wine", str(CHESS), "--crayon"]
        game = subprocess.run(command, input="", capture_output=True, text=True, timeout=PATIENCE)
        self.assertIn('unknown argument "--crayon"', game.stderr)
        self.assertEqual(game.stdout, "")
        self.assertEqual(game.returncode, 2)

    def test_help_and_errors_show_in_the_shells_console(self) -> None:
        with self.shell() as shell:
            shell.type("chess --help")
            shell.see("fix the game's random seed")
            shell.type("chess --crayon")
            shell.see('unknown argument "--crayon"')
            shell.type("chess --headless --chalk")
            shell.see('unknown argument "--chalk"')

    def test_what_the_shell_redirects_stays_redirected(self) -> None:
        with self.shell() as shell:
            shell.type("chess --headless < mate.txt > said.txt")
            self.wait_for_file("said.txt", "Checkmate. Black wins")
            self.assertNotIn("Checkmate", shell.shown())
            shell.type("chess --headless < mate.txt")
            shell.see("Checkmate. Black wins")

    def test_a_person_types_in_a_console_that_the_shell_does_not_read(self) -> None:
        with self.shell() as shell:
            shell.type("chess --headless > said.txt")
            type_in_new_console("activate e2", "activate e4")
            self.wait_for_file("said.txt", "White pawn e2 to e4")
            shell.type("set /a 6000 + 543")
            shell.see("6543")
            type_in_new_console("quit")
            until("the new console to close", lambda: not windows())

    def test_a_shortcut_to_headless_play_opens_a_console(self) -> None:
        self.double_click("chess.exe", "--headless", "--record", "run.txt")
        type_in_new_console("key Tab", "key End", "quit")
        until("the new console to close", lambda: not windows())
        self.wait_for_file("run.txt", "keydown End")

    def test_a_console_program_is_typed_to_in_its_own_console(self) -> None:
        self.make_console_chess()
        with self.shell() as shell:
            shell.type("console-chess --headless && echo ended > ended.txt")
            shell.see("Type help for the commands")
            shell.type("activate e2")
            shell.see("2 possible moves")
            self.assertEqual(windows(), {})
            shell.type("quit")
            self.wait_for_file("ended.txt", "ended")
