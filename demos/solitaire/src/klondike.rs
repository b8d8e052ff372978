//! The rules: draw one, with as many passes as wanted.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A card, from 0 to 51: spades, hearts, clubs and diamonds, each from the ace up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Card(pub(crate) u8);

/// Somewhere that cards can be put.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pile {
    /// One suit's pile, built up from the ace.
    Foundation(u8),
    /// One of the seven columns.
    Column(u8),
}

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Play {
    /// Turns a card of the stock, or turns the waste over.
    Draw,
    /// Moves a card, with those on it.
    Move(Card, Pile),
}

/// Where every card lies. Each list has its top card last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    pub(crate) stock: Vec<Card>,
    pub(crate) waste: Vec<Card>,
    pub(crate) foundations: [Vec<Card>; 4],
    /// Each column's cards that are face down, and those that are face up.
    pub(crate) columns: [(Vec<Card>, Vec<Card>); 7],
}

pub(crate) const SUITS: [&str; 4] = ["spades", "hearts", "clubs", "diamonds"];

impl Card {
    /// From 1 for an ace to 13 for a king.
    pub(crate) fn rank(self) -> u8 {
        self.0 % 13 + 1
    }

    pub(crate) fn suit(self) -> u8 {
        self.0 / 13
    }

    pub(crate) fn is_red(self) -> bool {
        self.suit() % 2 == 1
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranks = ["Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King"];
        write!(f, "{} of {}", ranks[usize::from(self.rank() - 1)], SUITS[usize::from(self.suit())])
    }
}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Foundation(_) => f.write_str("its foundation"),
            Self::Column(at) => write!(f, "column {}", at + 1),
        }
    }
}

impl Table {
    /// `None` unless the deck has each card once.
    pub(crate) fn deal(deck: &[Card]) -> Option<Self> {
        let mut stock = deck.to_vec();
        (deck.len() == 52 && (0..52).all(|card| deck.contains(&Card(card)))).then(|| {
            let columns = std::array::from_fn(|at| {
                (stock.split_off(stock.len() - at), stock.split_off(stock.len() - 1))
            });
            Self { stock, columns, ..Self::default() }
        })
    }

    /// Whether every card is on its foundation.
    pub fn is_won(&self) -> bool {
        self.foundations.iter().all(|pile| pile.len() == 13)
    }

    /// The card that a pile shows on top.
    pub fn top(&self, pile: Pile) -> Option<Card> {
        match pile {
            Pile::Foundation(suit) => self.foundations[usize::from(suit)].last().copied(),
            Pile::Column(at) => self.columns[usize::from(at)].1.last().copied(),
        }
    }

    /// Where a card may go.
    pub(crate) fn destinations(&self, card: Card) -> Vec<Pile> {
        let home = Pile::Foundation(card.suit());
        let tops =
            || (0..7).map(Pile::Column).filter_map(|pile| self.top(pile)).chain(self.waste.last().copied());
        let is_free = tops().any(|top| top == card);
        let is_shown = is_free
            || self.columns.iter().any(|(_, up)| up.contains(&card))
            || self.foundations.iter().any(|pile| pile.last() == Some(&card));
        let takes = |&pile: &Pile| {
            self.top(pile).map_or(card.rank() == 13, |top| {
                top.rank() == card.rank() + 1 && top.is_red() != card.is_red()
            })
        };
        let goes_home = is_free && self.top(home).map_or(0, Card::rank) + 1 == card.rank();
        goes_home
            .then_some(home)
            .into_iter()
            .chain((0..7).map(Pile::Column).filter(|pile| is_shown && takes(pile)))
            .collect()
    }

    /// Makes a play if it is legal, and says what came of it.
    pub(crate) fn play(&mut self, play: Play) -> Option<String> {
        let Play::Move(card, pile) = play else { return self.draw() };
        self.destinations(card).contains(&pile).then_some(())?;
        let lists =
            self.columns.iter_mut().map(|(_, up)| up).chain(&mut self.foundations).chain([&mut self.waste]);
        let moved = lists
            .filter_map(|list| Some(list.split_off(list.iter().position(|other| *other == card)?)))
            .last()?;
        let mut news = format!("{card} to {pile}.");
        match pile {
            Pile::Foundation(suit) => self.foundations[usize::from(suit)].extend(moved),
            Pile::Column(at) => self.columns[usize::from(at)].1.extend(moved),
        }
        for (down, up) in self.columns.iter_mut().filter(|(_, up)| up.is_empty()) {
            up.extend(down.pop().inspect(|turned| news += &format!(" You turn up the {turned}.")));
        }
        Some(news)
    }

    /// A sensible next play, unless there seems to be none. It looks only at cards that are face up.
    pub fn hint(&self) -> Option<Play> {
        let first = |card: Card, homeward: bool| {
            let pile = self
                .destinations(card)
                .into_iter()
                .find(|pile| matches!(pile, Pile::Foundation(_)) == homeward)?;
            Some(Play::Move(card, pile))
        };
        let mut columns: Vec<_> = self.columns.iter().collect();
        columns.sort_by_key(|(down, _)| usize::MAX - down.len());
        let frees_something = |(down, up): &&(Vec<Card>, Vec<Card>)| {
            up.first().copied().filter(|card| !down.is_empty() || card.rank() < 13)
        };
        let mut free = columns.iter().filter_map(|(_, up)| up.last()).chain(self.waste.last());
        free.find_map(|&card| first(card, true))
            .or_else(|| {
                columns
                    .iter()
                    .filter_map(frees_something)
                    .chain(self.waste.last().copied())
                    .find_map(|card| first(card, false))
            })
            .or((self.stock.len() + self.waste.len() > 0).then_some(Play::Draw))
    }

    fn draw(&mut self) -> Option<String> {
        let Some(card) = self.stock.pop() else {
            self.stock = self.waste.drain(..).rev().collect();
            return (!self.stock.is_empty()).then(|| "The waste is turned over.".into());
        };
        self.waste.push(card);
        Some(format!("{card}."))
    }
}
