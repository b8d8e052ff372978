"""The games that heard.py plays, each as the keys that a blind player might press."""

from typing import NamedTuple


class Game(NamedTuple):
    title: str
    arguments: list[str]
    keys: list[str]
    # What the last key must lead to, so that a script that has gone astray cannot pass.
    last_news: str
    # A script in this folder that leaves the save which the keys go on from. Only a window can open that.
    earlier: str = ""


GAMES = {
    # The computer answers in half a second, and mates in three. Each repeat is the same words again.
    "chess": Game(
        "Chess",
        ["computer"],
        """Tab Return End Next Up Left Left Return Up Return 3 Return Escape Return Up Up Return w w
        Down 3 Return Up Return period period""".split(),
        "Checkmate",
    ),
    # Focus follows the card, so it moves with the news.
    "solitaire": Game(
        "Solitaire",
        ["seed=7"],
        "Tab Return Return h p End Left Return t Return u".split(),
        "Taken back",
    ),
    # Dialogs, a stepper, and an opponent that takes seconds.
    "conquest": Game(
        "Conquest",
        ["seed=7"],
        "Tab Right Return Down Up Tab Return Return t Return Tab Return e".split(),
        "Round 2",
    ),
    # Choosing several, secrets, and three opponents one after another. With this deal, the card that is
    # nearest to the one played, and so takes the focus, is the same in a window of any size.
    "hearts": Game(
        "Hearts", ["seed=2"], "Tab Return Right Return Right Return j v t Return y".split(), "play"
    ),
    # A board of corners and edges, marks with names, sounds, and focus that is led to a button.
    "harbours": Game(
        "Harbours",
        ["seed=7", "seats=human,random,random"],
        "Tab Right Down Down g Return t Return t Return t Return v Return".split(),
        "You roll",
    ),
    # A whole turn round one screen: take the seat, roll, hear the hand, trade, build, and end the turn.
    "harbours-turn": Game(
        "Harbours",
        ["seed=38", "seats=human,human,human"],
        "Return Return v Return Return Down Down Return t Return j".split(),
        "Pass the game to",
        "harbours-turn.txt",
    ),
    # The settings hold every kind of control, and one panel takes another's place.
    "tictactoe": Game(
        "Tic-tac-toe",
        [],
        """Tab Return Return Down space Right Return Right Return F10 Up Escape F1 F3 Right Down Tab space
        space Tab Tab Tab Right space Escape Down Return""".split(),
        "X wins",
    ),
}
