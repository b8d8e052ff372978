### Model-translated from en.ftl.

goal = Para ganar, lleva un peón a la última fila o deja al otro bando sin movimientos.
how = Un peón avanza de frente o captura en diagonal
board = Tablero
empty = vacía
white = Blancas
    .pawn = peón blanco
black = Negras
    .pawn = peón negro
not-yours = Elige un peón { $side ->
    [0] blanco
   *[1] negro
}
plays = { $who-is ->
    [you] Juegas
   *[other] { $who }:
} de { $from } a { $to }
