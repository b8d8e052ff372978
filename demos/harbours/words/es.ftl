### Model-translated from en.ftl.

goal = Construye en la isla hasta tener puntos suficientes. Una casa vale uno, y un puerto o una mansión, dos.
rule =
    .start = Cada jugador pone una casa en una esquina y un camino a su lado, en una ronda de ida y otra de vuelta. Tu segunda casa te da una carta de cada hexágono que toca.
    .harvest = El turno empieza con una tirada. Cada hexágono con ese número da una carta a cada edificio de sus esquinas. Cuantos más puntos hay bajo un número, más probable es: el 6 y el 8 los que más, el 2 y el 12 los que menos.
    .building = Después construye eligiendo un lugar marcado. Un camino sale de un camino o un edificio tuyo, pero no pasa de un edificio ajeno. Una casa necesita un camino tuyo, y que no haya edificios en las esquinas vecinas.
    .improving = Elige una casa tuya para mejorarla. En el interior pasa a ser una mansión, que recibe dos cartas en vez de una. En la costa pasa a ser un puerto.
    .trading = La banca da cualquier carta por cuatro iguales: por tres si tienes un puerto, y por dos si tienes dos. Una vez por turno, puedes ofrecer a otro jugador una o dos cartas iguales por una suya.
    .smuggler = Con un 7, lleva al contrabandista a otro hexágono, que deja de producir. Quita una carta al azar a un jugador que haya construido allí, o dos si tiene más de siete.
    .longest = La ruta continua más larga, si tiene cinco caminos o más, vale dos puntos. Un edificio ajeno la corta.
    .end = Gana quien primero llega a la meta en su propio turno. Tras 50 rondas, gana quien tenga más puntos.
    .keys = Las filas de hexágonos van de la A, arriba, a la E. Arriba y Abajo llevan de un hexágono a sus esquinas, y desde allí las flechas siguen los lados.
target = Puntos para ganar
island = Isla
hand = Tu mano
player = { $who }
good =
    .timber = madera
    .stone = piedra
    .flax = lino
    .barley = cebada
amount = { $count } de { $good }
field = { $good } { $number }
lagoon = laguna
smuggler = contrabandista
piece =
    .road = camino
    .house = casa
    .harbour = puerto
    .hall = mansión
owned = { $who-is ->
    [you] tu { $piece }
   *[other] { $piece } de { $who }
}
empty =
    .corner = esquina libre
    .side = lado libre
site =
    .road = para camino
    .house = para casa
    .harbour = para puerto
    .hall = para mansión
points = { $count ->
    [one] 1 punto
   *[other] { $count } puntos
}
cards = { $count ->
    [one] 1 carta
   *[other] { $count } cartas
}
score = { $count } de { $target }, ruta de { $road }
    .longest = { $count } de { $target }, ruta más larga, de { $road }
cost =
    .road = Camino: { $goods }
    .house = Casa: { $goods }
    .improvement = Puerto o mansión: { $goods }

roll = Tirar
bank = Banca
offer = Ofrecer
accept = Aceptar
decline = Rechazar
ask =
    .house = Pon una casa
    .road = Pon un camino a su lado
    .roll = Tira los dados
    .smuggler = Mueve al contrabandista
    .victim = ¿A quién robas?
    .give = Das
    .take = Recibes
    .whom = ¿De quién?
hint =
    .house = Una buena esquina toca bienes distintos, con números cercanos al 7.
    .road = Dirígelo hacia la esquina donde quieras tu próxima casa.
    .act = Los lugares se marcan cuando puedes pagarlos. Comercia para conseguir lo que te falte.
    .smuggler = Elige un hexágono que necesiten los demás y tú no.
no =
    .roll-first = Primero tira los dados
    .answer-first = Primero responde a la oferta
    .smuggler = Elige otro hexágono para el contrabandista
    .hex = Las casas van en las esquinas, y los caminos en los lados
    .first-house = Primero pon una casa, en una esquina
    .first-road = El camino debe tocar la casa que acabas de poner
    .taken = Ahí ya hay algo construido
    .room = Eso está junto a un edificio
    .road = Ningún camino tuyo llega ahí
    .link = Un camino debe salir de un camino o un edificio tuyo
    .barred = Un edificio de otro jugador corta el paso
    .lacks = Te falta { $goods }
sound =
    .dice = Dados
    .hammer = Martillazos
    .horn = Sirena de niebla
    .fanfare = Fanfarria

rolls = { $who-is ->
    [you] Sacas
   *[other] { $who } saca
} un { $number }
gets = { $who-is ->
    [you] Recibes
   *[other] { $who } recibe
} { $goods }
builds = { $who-is ->
    [you] Construyes tu { $piece }
   *[other] { $who } construye su { $piece } en { $place }
}
longest = { $who-is ->
    [you] Tienes
   *[other] { $who } tiene
} la ruta más larga
    .nobody = Ahora nadie tiene la ruta más larga
trades = { $who-is ->
    [you] Cambias
   *[other] { $who } cambia
} { $give } por { $take }
offers = { $who-is ->
    [you] Ofreces a { $other }
   *[other] { $who } { $other-is ->
        [you] te ofrece
       *[other] ofrece a { $other }
    }
} { $give } por { $take }
accepts = { $who-is ->
    [you] Aceptas
   *[other] { $who } acepta
}
declines = { $who-is ->
    [you] Rechazas la oferta
   *[other] { $who } rechaza la oferta
}
swaps = { $who } cambia { $give } por { $take } con { $other }
smuggles = { $who-is ->
    [you] Llevas
   *[other] { $who } lleva
} al contrabandista a { $place }
steals = { $who-is ->
    [you] Quitas { $goods } a { $other }
   *[other] { $who } te quita { $goods }
}
robs = { $who } quita { $count ->
    [one] una carta
   *[other] { $count } cartas
} a { $other }
ends = { $who-is ->
    [you] Turno terminado
   *[other] { $who } termina el turno
}
