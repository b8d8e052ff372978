### Model-translated from en.ftl.

goal = Ordena cada palo en su base, empezando por el as.
rules =
    .order = Las columnas bajan alternando colores, y las bases suben en un solo palo
    .kings = Solo un rey puede ocupar una columna vacía
    .tip = Una pulsación larga o el botón derecho envía una carta a su base.
zone =
    .stock = Mazo y descarte
    .foundations = Bases
    .columns = Columnas
stock = Mazo, { $count ->
    [0] vacío
    [one] 1 carta
   *[other] { $count } cartas
}
waste = descarte
covered = Debajo: { $cards }
foundation = base
    .empty = Base de { $suit }, vacía
its-foundation = su base
column = columna { $number }
    .base = Columna { $number }, { $count ->
        [0] vacía
        [one] 1 carta boca abajo
       *[other] { $count } cartas boca abajo
    }
deal = Partida { $number }
play-deal = Jugar este reparto
progress = Partida { $number }, movimiento { $move }.
status = { $count } de 52 cartas en su base

moved = { $card } a { $pile }
turned-up = Descubres: { $card }
turned-over = Se da la vuelta al descarte
easy = El resto es fácil
won = ¡Has ganado!
no-stock = No quedan cartas que robar
no-card = Aquí no hay ninguna carta
stuck = No tiene adónde ir

draw = Robar
    .action = Robar del mazo
new = Nuevo reparto
hint = Pista
    .move = Prueba { $card } a { $pile }.
    .draw = Prueba a robar una carta.
    .none = Ningún movimiento ayuda.
home = Enviar esta carta a su base
    .not-yet = Aún no puede ir a su base
    .no-card = Ve antes a una carta
