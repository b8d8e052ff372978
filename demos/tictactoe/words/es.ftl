### Model-translated from en.ftl.

goal = Consigue tres en raya.
board = Tablero
empty = vacía
plays = { $who-is ->
    [you] Juegas en { $square }
   *[other] { $who } juega en { $square }
}
taken = Esa casilla está ocupada
new = Nueva partida
