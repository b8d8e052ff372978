goal = Take as few points as you can. Each heart is one, and the queen of spades is thirteen.
rule =
    .passing = Before a hand, everyone passes three cards: to the left, then to the right, then across, and then not at all.
    .opener = The 2 of clubs is led first.
    .follow = Follow the suit that was led, if you can.
    .tricks = The highest card of that suit takes the trick, with the ace high, and its player leads the next.
    .first-trick = Points cannot be played to the first trick.
    .unbroken = Hearts cannot be led until one has been played.
    .moon = If you take all 26 points, the others get 26 each instead. The game ends when someone reaches the limit, and the lowest score wins.
limit = Points that end the game
hand = Your hand
trick = Trick
players = Players
played = { $card }, from { $who }
player = { $who }
taken = { $count } this hand
sheet = Hand
look = Look closely at this card
    .where = Go to a card first
worth = { $count ->
    [0] It is worth no points
    [one] It is worth 1 point
   *[other] It is worth { $count } points
}
hint =
    .pass = High spades and high hearts are good to be rid of.
    .lead = A low card seldom takes the trick.
    .follow = Stay under the highest card if you can.
    .void = You have none of that suit, so throw away what you fear most.
sound =
    .card = Card
    .points = Points taken
score = { $count }{ $taken ->
    [0] { "" }
   *[other] , and { $taken } this hand
}
pass = Pass three cards to { $who }

passes = You pass the { $cards }
receives = { $who } passes you the { $cards }
plays = { $who-is ->
    [you] You play
   *[other] { $who } plays
} the { $card }
takes = { $who-is ->
    [you] You take
   *[other] { $who } takes
} { $count ->
    [0] the trick
    [one] 1 point
   *[other] { $count } points
}
moon = { $who-is ->
    [you] You have
   *[other] { $who } has
} shot the moon
total = { $who } { $count }
totals = Scores: { $totals }
