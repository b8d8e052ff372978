goal = To win, hold the most lands after the last round. The first player's are blue, with round counters.
rules =
    .turn = On your turn, place one troop for every two lands that you hold, and at least three. Then attack neighbours, as often as the options allow. One troop must stay behind.
    .battle = The attacker throws up to three dice and the defender up to two. The highest of each are compared, then the next, and a tie goes to the defender. It goes on until one side has no troops.
option =
    .rounds = Rounds
    .attacks = Attacks in a turn
land = { $land }, { $who-is ->
    [you] yours
   *[other] { $who }
}, { $count ->
    [one] 1 troop
   *[other] { $count } troops
}
score = { $count ->
    [one] 1 land
   *[other] { $count } lands
}
throw = Last throw, { $attack } against { $defence }
troops = Troops
end-turn = End turn
prompt =
    .place = Round { $round } of { $rounds }. Choose a land of yours: { $count } to place
    .attack = Attack from a land of yours, or end your turn
    .spent = You have made all of this turn's attacks, so end it
    .reinforce = Reinforce { $land }
    .send = Attack { $land } from { $from }
refusal =
    .not-yours = Choose a land of yours
    .too-few = An attack needs two troops, since one must stay
    .no-enemy = It borders no enemy
    .no-border = They share no border

brings = { $who-is ->
    [you] You bring
   *[other] { $who } brings
} { $count ->
    [one] 1 troop
   *[other] { $count } troops
} to { $land }
takes = { $who-is ->
    [you] You take
   *[other] { $who } takes
} { $land } from { $from }, with { $left } of { $of } left
holds = { $land } holds against { $who-is ->
    [you] your
   *[other] an
} attack from { $from }, with { $left } of { $of } left
ends = { $who-is ->
    [you] You end your turn
   *[other] { $who } ends the turn
}
wins = { $who-is ->
    [you] You win
   *[other] { $who } wins
}, by { $more } lands to { $fewer }
draw = It is a draw, with { $lands } lands each
