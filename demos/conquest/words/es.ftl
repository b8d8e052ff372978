### Model-translated from en.ftl.

goal = Gana quien tenga más tierras tras la última ronda. Las del primer jugador son azules, con fichas redondas.
rules =
    .turn = En tu turno, coloca una tropa por cada dos tierras que tengas, y al menos tres. Luego ataca a tus vecinos, tantas veces como permitan las opciones. Una tropa debe quedarse atrás.
    .battle = El atacante tira hasta tres dados y el defensor hasta dos. Se comparan los más altos, luego los siguientes, y el empate favorece al defensor. Se sigue hasta que un bando se queda sin tropas.
option =
    .rounds = Rondas
    .attacks = Ataques por turno
land = { $land }, { $who-is ->
    [you] tuya
   *[other] { $who }
}, { $count ->
    [one] 1 tropa
   *[other] { $count } tropas
}
score = { $count ->
    [one] 1 tierra
   *[other] { $count } tierras
}
throw = Última tirada, { $attack } contra { $defence }
troops = Tropas
end-turn = Terminar el turno
prompt =
    .place = Ronda { $round } de { $rounds }. Elige una tierra tuya: { $count } por colocar
    .attack = Ataca desde una tierra tuya o termina el turno
    .spent = Ya has hecho todos los ataques de este turno; termínalo
    .reinforce = Reforzar { $land }
    .send = Atacar { $land } desde { $from }
refusal =
    .not-yours = Elige una tierra tuya
    .too-few = Un ataque necesita dos tropas, pues una debe quedarse
    .no-enemy = No linda con ningún enemigo
    .no-border = No comparten frontera

brings = { $who-is ->
    [you] Llevas
   *[other] { $who } lleva
} { $count ->
    [one] 1 tropa
   *[other] { $count } tropas
} a { $land }
takes = { $who-is ->
    [you] Tomas
   *[other] { $who } toma
} { $land } desde { $from }, con { $left } de { $of }
holds = { $land } resiste { $who-is ->
    [you] tu
   *[other] un
} ataque desde { $from }, con { $left } de { $of }
ends = { $who-is ->
    [you] Terminas tu turno
   *[other] { $who } termina su turno
}
wins = { $who-is ->
    [you] Has ganado
   *[other] Gana { $who }
}, por { $more } tierras a { $fewer }
draw = Empate, con { $lands } tierras cada uno
