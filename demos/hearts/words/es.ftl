### Model-translated from en.ftl.

goal = Llévate los menos puntos que puedas. Cada corazón vale uno, y la reina de picas, trece.
rule =
    .passing = Antes de cada mano, todos pasan tres cartas: a la izquierda, luego a la derecha, luego enfrente, y luego ninguna.
    .opener = Se sale con el 2 de tréboles.
    .follow = Sigue el palo de salida, si puedes.
    .tricks = La carta más alta de ese palo gana la baza, con el as por encima, y quien la jugó sale en la siguiente.
    .first-trick = No se pueden jugar puntos en la primera baza.
    .unbroken = No se puede salir con corazones hasta que se haya jugado alguno.
    .moon = Si te llevas los 26 puntos, son los demás quienes suman 26. La partida acaba cuando alguien llega al límite, y gana la puntuación más baja.
limit = Puntos que terminan la partida
hand = Tu mano
trick = Baza
players = Jugadores
played = { $card }, de { $who }
player = { $who }
taken = { $count } en esta mano
sheet = Mano
look = Mirar de cerca esta carta
    .where = Ve primero a una carta
worth = { $count ->
    [0] No vale puntos
    [one] Vale 1 punto
   *[other] Vale { $count } puntos
}
hint =
    .pass = Conviene deshacerse de las picas y los corazones altos.
    .lead = Una carta baja rara vez gana la baza.
    .follow = Quédate por debajo de la carta más alta, si puedes.
    .void = No tienes ese palo, así que descarta lo que más temas.
sound =
    .card = Carta
    .points = Puntos recibidos
score = { $count }{ $taken ->
    [0] { "" }
   *[other] , y { $taken } en esta mano
}
pass = Pasa tres cartas a { $who }

passes = Pasas { $cards }
receives = { $who } te pasa { $cards }
plays = { $who-is ->
    [you] Juegas
   *[other] { $who } juega
} { $card }
takes = { $who-is ->
    [you] Te llevas
   *[other] { $who } se lleva
} { $count ->
    [0] la baza
    [one] 1 punto
   *[other] { $count } puntos
}
moon = { $who-is ->
    [you] Has
   *[other] { $who } ha
} hecho pleno
total = { $who } { $count }
totals = Puntuación: { $totals }
