goal = Get three in a row.
board = Board
empty = empty
plays = { $who-is ->
    [you] You play { $square }
   *[other] { $who } plays { $square }
}
taken = That square is taken
new = New game
