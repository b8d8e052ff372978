//! A game for tests, with a bit of everything: secrets, choices at once, sets, vast trades and things of one name.

use std::ops::RangeInclusive;

use palpable_rules::{
    Chance, Deck, Effects, Knowledge, Moves, News, Outcome, Seat, Setup, Tag, Turn, TurnBased, Variant, Words,
};
use serde::{Deserialize, Serialize};

pub(crate) const GEMS: [&str; 16] = [
    "Ruby", "Ruby", "Ruby", "Jade", "Jade", "Opal 1", "Opal 11", "Opal 2", "Topaz", "Topaz 2", "Ónix",
    "Pearl", "Amber", "Beryl", "Coral", "Flint",
];
const GOODS: [&str; 6] = ["Wood", "Wool", "Clay", "Ore", "Corn", "Salt"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Deed {
    /// Everyone first sets one or two gems aside, in secret.
    Stash(Vec<Tag>),
    Sell(Tag),
    Draw,
    /// Six amounts, whose sum must be even.
    Trade(Vec<u32>),
    Roll,
    Rest,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Market {
    pub(crate) deck: Deck<usize>,
    pub(crate) stock: Vec<Tag>,
    pub(crate) hands: Vec<Vec<Tag>>,
    pub(crate) coins: Vec<u32>,
    waiting: Vec<Seat>,
    turns: u32,
    last_turn: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seen(pub(crate) Market);

impl Knowledge<Market> for Seen {
    fn of(market: &Market, seat: Option<Seat>) -> Self {
        Self(Market { deck: market.deck.seen_by(seat), ..market.clone() })
    }

    fn guess(&self, chance: &mut Chance) -> Market {
        Market { deck: self.0.deck.guess(chance), ..self.0.clone() }
    }
}

impl Market {
    fn draw(&mut self, seat: Seat) -> Tag {
        let tag = self.stock.pop().unwrap();
        self.deck.show_to(tag, seat);
        self.hands[seat.0].push(tag);
        tag
    }
}

fn offer_trades(amounts: &[u32], offer: &mut Moves<Market>) {
    match GOODS.get(amounts.len()) {
        Some(&good) => {
            offer.number(good, 0..=19, |amount, then| offer_trades(&[amounts, &[amount]].concat(), then))
        }
        None if amounts.iter().sum::<u32>() % 2 == 0 => offer.play(Deed::Trade(amounts.into())),
        None => {}
    }
}

impl TurnBased for Market {
    type Key = Tag;
    type Move = Deed;
    type Seen = Seen;

    const SEATS: RangeInclusive<usize> = 2..=4;

    fn variants() -> Vec<Variant> {
        vec![
            Variant::number("turns", "Turns", 1..=20_000, 12),
            Variant::one_of("purse", "Purse", ["Empty", "Full"]),
        ]
    }

    fn start(&mut self, setup: &Setup, chance: &mut Chance) -> Result<(), String> {
        let seats = setup.seats.len();
        self.deck = Deck::shuffled(0..GEMS.len(), chance);
        self.stock = self.deck.tags();
        self.hands = vec![Vec::new(); seats];
        self.coins = vec![5 * setup.option("purse").unwrap(); seats];
        self.waiting = (0..seats).map(Seat).collect();
        self.last_turn = setup.option("turns").unwrap();
        for seat in (0..3 * seats).map(|at| Seat(at % seats)) {
            self.draw(seat);
        }
        Ok(())
    }

    fn turn(&self) -> Turn {
        if !self.waiting.is_empty() {
            return Turn::Several(self.waiting.clone());
        }
        if self.turns < self.last_turn {
            return Seat(self.turns as usize % self.hands.len()).into();
        }
        let most = self.coins.iter().max();
        Outcome::shared_by((0..self.coins.len()).filter(|&at| self.coins.get(at) == most).map(Seat)).into()
    }

    fn moves(&self, seat: Seat, offer: &mut Moves<Self>) {
        let hand = &self.hands[seat.0];
        if !self.waiting.is_empty() {
            return offer.some_of(hand, 1..=2, |tags, then| then.play(Deed::Stash(tags.into())));
        }
        for &tag in hand {
            offer.object(tag).play(Deed::Sell(tag));
        }
        if !self.stock.is_empty() {
            offer.option("Draw").play(Deed::Draw);
        }
        offer_trades(&[], &mut offer.option("Trade"));
        offer.option("Roll").play(Deed::Roll);
        offer.option("Rest").play(Deed::Rest);
    }

    fn play(&mut self, seat: Seat, deed: &Deed, effects: &mut Effects<Tag>) {
        self.turns += u32::from(self.waiting.is_empty());
        match deed {
            Deed::Stash(tags) => {
                self.hands[seat.0].retain(|tag| !tags.contains(tag));
                self.waiting.retain(|&other| other != seat);
            }
            &Deed::Sell(tag) => {
                self.hands[seat.0].retain(|&held| held != tag);
                self.deck.show(tag);
                self.coins[seat.0] += u32::try_from(*self.deck.face(tag).unwrap()).unwrap();
                effects.tell(|| News::new(format!("Sold: {}", self.name(&tag).id())).about(tag));
            }
            Deed::Draw => {
                let tag = self.draw(seat);
                effects.tell(|| News::new(format!("You draw {}", self.name(&tag).id())).only_for(seat));
                effects.tell(|| News::new("A gem is drawn").hidden_from(seat));
            }
            Deed::Roll => self.coins[seat.0] += effects.chance().roll(0..=1),
            Deed::Trade(_) | Deed::Rest => {}
        }
    }

    fn name(&self, &tag: &Tag) -> Words {
        self.deck.face(tag).map_or("Face down", |&gem| GEMS[gem]).into()
    }
}
