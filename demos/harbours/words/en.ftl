goal = Build up the island until you have enough points. A house is one, and a harbour or a hall is two.
rule =
    .start = Each player places a house on a corner and a road beside it, once round the table and then back. Your second house brings a card from each hex that it touches.
    .harvest = A turn starts with a roll. Each hex with that number gives a card to every building on its corners. The more dots under a number, the likelier it is: 6 and 8 most, 2 and 12 least.
    .building = Then build by choosing a marked place. A road goes on from a road or a building of yours, but not past another player's building. A house needs a road of yours, and no building on a corner next to it.
    .improving = Choose a house of yours to improve it. Inland it becomes a hall, which gets two cards for one. On the coast it becomes a harbour.
    .trading = The bank gives any card for four of a kind: for three if you have a harbour, and two if you have two. Once in a turn, you may offer another player one or two cards of a kind for one of theirs.
    .smuggler = On a 7, move the smuggler to another hex, which then yields nothing. Take a card at random from a player who has built there, or two if they hold more than seven.
    .longest = The longest unbroken road, if it has five or more, is worth two points. Another player's building breaks it.
    .end = The first to reach the target in their own turn wins. After 50 rounds, the most points win.
    .keys = Rows of hexes go from A at the top to E. Up and Down lead from a hex to its corners, and from there the arrows follow the sides.
target = Points to win
island = Island
hand = Your hand
player = { $who }
good =
    .timber = timber
    .stone = stone
    .flax = flax
    .barley = barley
amount = { $count } { $good }
field = { $good } { $number }
lagoon = lagoon
smuggler = smuggler
piece =
    .road = road
    .house = house
    .harbour = harbour
    .hall = hall
owned = { $who-is ->
    [you] your { $piece }
   *[other] { $piece } of { $who }
}
empty =
    .corner = empty corner
    .side = empty side
site =
    .road = road site
    .house = house site
    .harbour = harbour site
    .hall = hall site
points = { $count ->
    [one] 1 point
   *[other] { $count } points
}
cards = { $count ->
    [one] 1 card
   *[other] { $count } cards
}
score = { $count } of { $target }, road { $road }
    .longest = { $count } of { $target }, longest road { $road }
cost =
    .road = Road: { $goods }
    .house = House: { $goods }
    .improvement = Harbour or hall: { $goods }

roll = Roll
bank = Bank
offer = Offer
accept = Accept
decline = Decline
ask =
    .house = Place a house
    .road = Place a road beside it
    .roll = Roll the dice
    .smuggler = Move the smuggler
    .victim = Rob whom?
    .give = Give
    .take = Get
    .whom = From whom?
hint =
    .house = A good corner touches different goods, with numbers near 7.
    .road = Point it at a corner where you would like your next house.
    .act = Places are marked when you can pay for them. Trade for what you lack.
    .smuggler = Choose a hex that others need and you do not.
no =
    .roll-first = Roll first
    .answer-first = Answer the offer first
    .smuggler = Choose another hex for the smuggler
    .hex = Houses go on corners, and roads on sides
    .first-house = Place a house first, on a corner
    .first-road = The road must touch the house that you have just placed
    .taken = Something is built there
    .room = That is next to a building
    .road = No road of yours leads there
    .link = A road must go on from a road or a building of yours
    .barred = Another player's building bars the way
    .lacks = You need another { $goods }
sound =
    .dice = Dice
    .hammer = Hammering
    .horn = Foghorn
    .fanfare = Fanfare

rolls = { $who-is ->
    [you] You roll
   *[other] { $who } rolls
} { $number }
gets = { $who-is ->
    [you] You get
   *[other] { $who } gets
} { $goods }
builds = { $who-is ->
    [you] You build a { $piece }
   *[other] { $who } builds a { $piece } at { $place }
}
longest = { $who-is ->
    [you] You have
   *[other] { $who } has
} the longest road
    .nobody = Nobody has the longest road now
trades = { $who-is ->
    [you] You get 1 { $take }
   *[other] { $who } trades { $give } for { $take }
}
offers = { $who-is ->
    [you] You offer
   *[other] { $who } offers
} { $other-is ->
    [you] you
   *[other] { $other }
} { $give } for { $take }
accepts = { $who-is ->
    [you] You accept
   *[other] { $who } accepts
}
declines = { $who-is ->
    [you] You decline
   *[other] { $who } declines
}
swaps = { $who } trades { $give } for { $take } with { $other }
smuggles = { $who-is ->
    [you] You move
   *[other] { $who } moves
} the smuggler to { $place }
steals = { $who-is ->
    [you] You take
   *[other] { $who } takes
} { $goods } from { $other-is ->
    [you] you
   *[other] { $other }
}
robs = { $who } takes { $count ->
    [one] a card
   *[other] { $count } cards
} from { $other }
ends = { $who-is ->
    [you] Turn ended
   *[other] { $who } ends the turn
}
