goal = Build each suit on its foundation, from the ace up.
rules =
    .order = Columns go down in alternate colours, and foundations go up in one suit
    .kings = Only a king can fill an empty column
    .tip = A long press or the right button sends a card home.
zone =
    .stock = Stock and waste
    .foundations = Foundations
    .columns = Columns
stock = Stock, { $count ->
    [0] empty
    [one] 1 card
   *[other] { $count } cards
}
waste = waste
covered = Under it: { $cards }
foundation = foundation
    .empty = Foundation for { $suit }, empty
its-foundation = its foundation
column = column { $number }
    .base = Column { $number }, { $count ->
        [0] empty
        [one] 1 card face down
       *[other] { $count } cards face down
    }
deal = Deal { $number }
play-deal = Play this deal
progress = Deal { $number }, move { $move }.
status = { $count } of 52 cards are home

moved = { $card } to { $pile }
turned-up = You turn up the { $card }
turned-over = The waste is turned over
easy = The rest is easy
won = You win!
no-stock = There are no cards left to draw
no-card = There is no card here
stuck = It has nowhere to go

draw = Draw
    .action = Draw from the stock
new = New deal
hint = Hint
    .move = Try the { $card } to { $pile }.
    .draw = Try drawing a card.
    .none = No move helps.
home = Send this card to its foundation
    .not-yet = It cannot go to its foundation yet
    .no-card = Go to a card first
