"""Plays hexapawn with its own voice and no screen reader, listening as the speech server."""

import os
import socket
import sys
import threading
from pathlib import Path

from player import Window, running, until, xdotool

said = []


def serve(server):
    with server.accept()[0].makefile("rw", newline="\r\n") as client:
        for line in client:
            if line.strip().lower() == "speak":
                print("230 OK RECEIVING DATA", file=client, flush=True)
                said.extend(text.strip() for text in iter(client.readline, ".\r\n"))
            print("225-1\n225 OK", file=client, flush=True)


settings = Path(os.environ["XDG_CONFIG_HOME"]) / "palpable/settings.toml"
settings.parent.mkdir(parents=True, exist_ok=True)
settings.write_text("self_voice = true\ncues = false\n")
address = f"{os.environ['XDG_RUNTIME_DIR']}/speech"
os.environ["SPEECHD_ADDRESS"] = f"unix_socket:{address}"
with socket.create_server(address, family=socket.AF_UNIX) as server, running(sys.argv[1]):
    threading.Thread(target=serve, args=(server,), daemon=True).start()
    Window("Hexapawn")
    xdotool("sleep", 1, "key", "--delay", 300, "Tab", "Next", "Return")
    until("the voice", lambda: "One possible move" in said, 20)
    assert said == [
        "Board",
        "a3, black pawn",
        "a1, white pawn",
        "a1, white pawn, selected",
        "One possible move",
    ], said
