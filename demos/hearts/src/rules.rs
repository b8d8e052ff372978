//! The rules: pass three cards, follow suit, and take as few hearts as you can.

use std::ops::RangeInclusive;

use palpable::Words;
use palpable::parts::{Card, Suit};
use palpable::turns::{
    Chance, Deck, Effects, Knowledge, Moves, News, Outcome, Seat, Setup, Step, Tag, Turn, TurnBased, Variant,
};
use serde::{Deserialize, Serialize};

pub(crate) const SEATS: [Seat; 4] = [Seat(0), Seat(1), Seat(2), Seat(3)];
const OPENER: Card = Card::new(2, Suit::Clubs);
const QUEEN: Card = Card::new(12, Suit::Spades);
const ALL_POINTS: u32 = 26;
/// How many seats to the left the cards go in each hand: left, right, across, and then not at all.
const PASSES: [usize; 4] = [1, 3, 2, 0];

/// What a player can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A card, wherever it is.
    Card(Tag),
    /// A player's place in the trick.
    Played(Seat),
    /// A player's name plate.
    Plate(Seat),
    /// The points of a card, on their way to whoever has taken it.
    Points(Card),
}

/// One thing that a player does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Play {
    /// Chooses three cards to pass.
    Pass(Vec<Tag>),
    /// Plays a card to the trick.
    Card(Tag),
}

/// The state of play. Each array is by seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hearts {
    pub(crate) deck: Deck<Card>,
    pub(crate) hands: [Vec<Tag>; 4],
    /// The cards that each has put by, until all have.
    pub(crate) passed: [Vec<Tag>; 4],
    pub(crate) is_passing: bool,
    /// The trick in hand or, until the next is led, the last.
    pub(crate) trick: Vec<(Seat, Tag)>,
    pub(crate) to_move: Seat,
    /// By suit, whether each has failed to follow it.
    is_void: [[bool; 4]; 4],
    are_hearts_broken: bool,
    /// Points in this hand, and in each that has been finished.
    pub(crate) taken: [u32; 4],
    pub(crate) sheet: Vec<[u32; 4]>,
    /// The scores.
    pub totals: [u32; 4],
    limit: u32,
}

/// The table without the faces that a seat has not been shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen(pub(crate) Hearts);

impl Knowledge<Hearts> for Seen {
    fn of(hearts: &Hearts, seat: Option<Seat>) -> Self {
        Self(Hearts { deck: hearts.deck.seen_by(seat), ..hearts.clone() })
    }

    fn guess(&self, chance: &mut Chance) -> Hearts {
        let Self(hearts) = self;
        let may_be = |tag, card: &Card| {
            let holder = hearts.hands.iter().position(|hand| hand.contains(&tag));
            holder.is_none_or(|holder| !hearts.is_void[holder][card.suit() as usize])
        };
        Hearts { deck: hearts.deck.guess_where(chance, may_be), ..hearts.clone() }
    }
}

pub(crate) fn points(card: Card) -> u32 {
    if card == QUEEN { 13 } else { u32::from(card.suit() == Suit::Hearts) }
}

impl Hearts {
    /// The face of a card that has been shown.
    pub(crate) fn card(&self, tag: Tag) -> Card {
        *self.deck.face(tag).expect("it has been shown")
    }

    /// The seat that another's cards are passed to.
    pub(crate) fn receiver(&self, seat: Seat) -> Seat {
        Seat((seat.0 + PASSES[self.sheet.len() % 4]) % 4)
    }

    /// A seat's cards by suit and rank.
    pub(crate) fn sorted(&self, seat: Seat) -> Vec<Tag> {
        let mut hand = self.hands[seat.0].clone();
        hand.sort_by_key(|&tag| (self.card(tag).suit(), self.card(tag).rank_with_ace_high()));
        hand
    }

    /// The suit that must be followed, unless a trick is to be led.
    pub(crate) fn led(&self) -> Option<Suit> {
        self.trick.first().filter(|_| self.trick.len() < 4).map(|&(_, tag)| self.card(tag).suit())
    }

    /// The id of the rule that keeps a seat from playing a card of its own, if any does.
    fn objection(&self, seat: Seat, card: Card) -> Option<&'static str> {
        let hand = &self.hands[seat.0];
        let holds = |wanted: &dyn Fn(Card) -> bool| hand.iter().any(|&tag| wanted(self.card(tag)));
        let is_first_trick = hand.len() == 13;
        match self.led() {
            None if is_first_trick && card != OPENER && holds(&|held| held == OPENER) => Some("rule.opener"),
            None if card.suit() == Suit::Hearts
                && !self.are_hearts_broken
                && holds(&|held| held.suit() != Suit::Hearts) =>
            {
                Some("rule.unbroken")
            }
            Some(led) if card.suit() != led && holds(&|held| held.suit() == led) => Some("rule.follow"),
            Some(_) if is_first_trick && points(card) > 0 && holds(&|held| points(held) == 0) => {
                Some("rule.first-trick")
            }
            _ => None,
        }
    }

    fn deal(&mut self, chance: &mut Chance) {
        let deck = Deck::shuffled(Card::all(), chance);
        *self = Self {
            deck,
            sheet: std::mem::take(&mut self.sheet),
            totals: self.totals,
            limit: self.limit,
            ..Self::default()
        };
        for (tag, &seat) in self.deck.tags().into_iter().zip(SEATS.iter().cycle()) {
            self.take(seat, tag);
        }
        self.is_passing = self.receiver(Seat(0)) != Seat(0);
        self.find_opener();
    }

    fn take(&mut self, seat: Seat, tag: Tag) {
        self.deck.show_to(tag, seat);
        self.hands[seat.0].push(tag);
    }

    /// Who holds the card is a secret until the cards have been passed.
    fn find_opener(&mut self) {
        let holds_it = |seat: &Seat| self.hands[seat.0].iter().any(|&tag| self.card(tag) == OPENER);
        self.to_move = SEATS.into_iter().find(holds_it).filter(|_| !self.is_passing).unwrap_or_default();
    }

    fn names(&self, tags: &[Tag]) -> Vec<Words> {
        tags.iter().map(|&tag| self.card(tag).name()).collect()
    }

    fn pass(&mut self, seat: Seat, tags: &[Tag], effects: &mut Effects<Key>) {
        self.hands[seat.0].retain(|tag| !tags.contains(tag));
        self.passed[seat.0] = tags.into();
        effects.tell(|| News::new(Words::new("passes").with("cards", self.names(tags))).only_for(seat));
        if self.passed.iter().any(Vec::is_empty) {
            return;
        }
        for giver in SEATS {
            let receiver = self.receiver(giver);
            let tags = std::mem::take(&mut self.passed[giver.0]);
            for &tag in &tags {
                self.take(receiver, tag);
            }
            effects.tell(|| {
                News::new(Words::new("receives").with("who", giver).with("cards", self.names(&tags)))
                    .only_for(receiver)
            });
        }
        self.is_passing = false;
        self.find_opener();
    }

    fn play_card(&mut self, seat: Seat, tag: Tag, effects: &mut Effects<Key>) {
        let card = self.card(tag);
        match self.led() {
            Some(led) => self.is_void[seat.0][led as usize] |= card.suit() != led,
            None => self.trick.clear(),
        }
        self.hands[seat.0].retain(|&held| held != tag);
        self.deck.show(tag);
        self.trick.push((seat, tag));
        self.are_hearts_broken |= card.suit() == Suit::Hearts;
        self.to_move = seat.next(4);
        effects.tell(|| {
            News::new(Words::new("plays").with("who", seat).with("card", card.name())).about(Key::Card(tag))
        });
        if self.trick.len() == 4 {
            self.end_trick(effects);
        }
    }

    fn end_trick(&mut self, effects: &mut Effects<Key>) {
        let cards = self.trick.iter().map(|&(seat, tag)| (seat, self.card(tag)));
        let led = self.card(self.trick[0].1).suit();
        let worth: u32 = cards.clone().map(|(_, card)| points(card)).sum();
        let highest =
            cards.filter(|(_, card)| card.suit() == led).max_by_key(|(_, card)| card.rank_with_ace_high());
        let (winner, _) = highest.expect("the lead is of its own suit");
        self.taken[winner.0] += worth;
        self.to_move = winner;
        effects.tell(|| {
            let mut news = News::new(Words::new("takes").with("who", winner).with("count", worth));
            for &(seat, tag) in self.trick.iter().filter(|&&(_, tag)| points(self.card(tag)) > 0) {
                news = news.flying(Key::Points(self.card(tag)), Key::Played(seat), Key::Plate(winner));
            }
            news.about(Key::Plate(winner))
        });
        if self.hands[0].is_empty() {
            self.end_hand(effects);
        }
    }

    fn end_hand(&mut self, effects: &mut Effects<Key>) {
        if let Some(shooter) = SEATS.into_iter().find(|seat| self.taken[seat.0] == ALL_POINTS) {
            self.taken = self.taken.map(|taken| ALL_POINTS - taken);
            effects.tell(|| News::new(Words::new("moon").with("who", shooter)));
        }
        for seat in SEATS {
            self.totals[seat.0] += self.taken[seat.0];
        }
        let total = |seat: Seat| Words::new("total").with("who", seat).with("count", self.totals[seat.0]);
        effects.tell(|| News::new(Words::new("totals").with("totals", Vec::from(SEATS.map(total)))));
        self.sheet.push(self.taken);
        if self.totals.iter().all(|&total| total < self.limit) {
            self.deal(effects.chance());
        } else {
            self.taken = [0; 4];
        }
    }
}

impl TurnBased for Hearts {
    type Key = Key;
    type Move = Play;
    type Seen = Seen;

    const SEATS: RangeInclusive<usize> = 4..=4;

    fn variants() -> Vec<Variant> {
        vec![Variant::number("limit", Words::new("limit"), 1..=200, 50)]
    }

    fn start(&mut self, setup: &Setup, chance: &mut Chance) -> Result<(), String> {
        self.limit = setup.option("limit").unwrap_or_default();
        self.deal(chance);
        Ok(())
    }

    fn turn(&self) -> Turn {
        if self.is_passing {
            return Turn::Several(SEATS.into_iter().filter(|seat| self.passed[seat.0].is_empty()).collect());
        }
        if !self.hands[self.to_move.0].is_empty() {
            return self.to_move.into();
        }
        let least = self.totals.iter().min();
        Outcome::shared_by(SEATS.into_iter().filter(|seat| self.totals.get(seat.0) == least)).into()
    }

    fn moves(&self, seat: Seat, offer: &mut Moves<Self>) {
        if self.is_passing {
            let hand: Vec<Key> = self.sorted(seat).into_iter().map(Key::Card).collect();
            return offer.some_of(&hand, 3..=3, |keys, then| {
                then.play(Play::Pass(keys.iter().filter_map(Key::tag).collect()))
            });
        }
        for &tag in self.hands[seat.0].iter().filter(|&&tag| self.objection(seat, self.card(tag)).is_none()) {
            offer.object(Key::Card(tag)).play(Play::Card(tag));
        }
    }

    fn play(&mut self, seat: Seat, play: &Play, effects: &mut Effects<Key>) {
        match *play {
            Play::Pass(ref tags) => self.pass(seat, tags, effects),
            Play::Card(tag) => self.play_card(seat, tag, effects),
        }
    }

    fn name(&self, key: &Key) -> Words {
        self.card(key.tag().expect("only cards are offered")).name()
    }

    fn why_not(&self, seat: Seat, steps: &[Step<Key>]) -> Option<Words> {
        let [Step::Object(Key::Card(tag))] = *steps else { return None };
        self.hands[seat.0]
            .contains(&tag)
            .then(|| self.objection(seat, self.card(tag)))
            .flatten()
            .map(Words::new)
    }

    fn appraise(&self, seat: Seat) -> Option<f64> {
        let is_new_deal = self.hands.iter().all(|hand| hand.len() == 13)
            && self.is_passing == (self.receiver(seat) != seat);
        let last_hand = self.sheet.last().copied().unwrap_or_default();
        is_new_deal.then(|| 1.0 - f64::from(last_hand[seat.0]) / f64::from(ALL_POINTS))
    }
}

impl Key {
    fn tag(&self) -> Option<Tag> {
        match *self {
            Self::Card(tag) => Some(tag),
            Self::Played(_) | Self::Plate(_) | Self::Points(_) => None,
        }
    }
}
