# The game's words, in Fluent: https://projectfluent.org

goal = Choose a stone to take it and all to its right. Take the last one to win.
board = Board
stone = stone
empty = empty
takes = { $who-is ->
    [you] You take
   *[other] { $who } takes
} { $count ->
    [one] one stone
   *[other] { $count } stones
} from row { $row }
