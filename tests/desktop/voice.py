"""Plays hexapawn with its own voice and no screen reader, listening as the speech server."""

import os
import socket
import sys
import threading
from pathlib import Path

from player import Window, running, until, xdotool

VOICES = "249-Alice\ten-GB\tnone\n249-Lucia\tes\tnone\n249 OK"


def serve(server, said, voices):
    with server.accept()[0].makefile("rw", newline="\r\n") as client:
        for line in client:
            command = line.strip().lower()
            if command == "speak":
                print("230 OK RECEIVING DATA", file=client, flush=True)
                said.extend(text.strip() for text in iter(client.readline, ".\r\n"))
            elif command.startswith("set self synthesis_voice"):
                voices.append(line.split()[-1])
            is_listing = command.startswith("list synthesis_voices")
            print(VOICES if is_listing else "225-1\n225 OK", file=client, flush=True)


def play(language, last):
    """What is said, and the voices that are asked for."""
    said, voices = [], []
    settings = Path(os.environ["XDG_CONFIG_HOME"]) / "palpable/settings.toml"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(f"self_voice = true\ncues = false\nlanguage = '{language}'\n")
    address = f"{os.environ['XDG_RUNTIME_DIR']}/speech-{language}"
    os.environ["SPEECHD_ADDRESS"] = f"unix_socket:{address}"
    with socket.create_server(address, family=socket.AF_UNIX) as server, running(sys.argv[1]):
        threading.Thread(target=serve, args=(server, said, voices), daemon=True).start()
        Window("Hexapawn")
        xdotool("sleep", 1, "key", "--delay", 300, "Tab", "Next", "Return")
        until("the voice", lambda: last in said, 20)
    return said, voices


opening = "Your turn, as White. To win, get a pawn to the far row, or leave the other side with no move."
english = ["Board", "a3, black pawn", "a1, white pawn", "a1, white pawn, selected", "One possible move"]
assert (heard := play("en", english[-1])) == ([opening, *english], []), heard
assert (heard := play("es", "Un movimiento posible"))[1] == ["Lucia"], heard
