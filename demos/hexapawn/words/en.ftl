goal = To win, get a pawn to the far row, or leave the other side with no move.
how = A pawn steps ahead, or takes diagonally
board = Board
empty = empty
white = White
    .pawn = white pawn
black = Black
    .pawn = black pawn
not-yours = Choose a { $side ->
    [0] white
   *[1] black
} pawn
plays = { $who-is ->
    [you] You play
   *[other] { $who } plays
} { $from } to { $to }
