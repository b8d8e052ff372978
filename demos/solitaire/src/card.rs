//! A playing card.

use palpable::Words;
use serde::{Deserialize, Serialize};

/// A card, from 0 to 51: spades, hearts, clubs and diamonds, each from the ace up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Card(pub(crate) u8);

pub(crate) fn suit_name(suit: u8) -> Words {
    Words::new(["spades", "hearts", "clubs", "diamonds"][usize::from(suit)])
}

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

    pub(crate) fn name(self) -> Words {
        Words::new("card").with("rank", self.rank()).with("suit", suit_name(self.suit()))
    }
}
