//! What the land yields, and what things cost.

use palpable::Words;
use serde::{Deserialize, Serialize};

/// A kind of card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is its name")]
pub enum Good {
    Timber,
    Stone,
    Flax,
    Barley,
}

/// How many there are of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goods(pub [u32; 4]);

pub(crate) const ROAD: Goods = Goods([1, 1, 0, 0]);
pub(crate) const HOUSE: Goods = Goods([2, 0, 1, 1]);
pub(crate) const IMPROVEMENT: Goods = Goods([0, 2, 1, 2]);

impl Good {
    pub(crate) const ALL: [Self; 4] = [Self::Timber, Self::Stone, Self::Flax, Self::Barley];

    pub(crate) fn name(self) -> Words {
        Words::new(["good.timber", "good.stone", "good.flax", "good.barley"][self as usize])
    }

    /// So many of it, as in "2 timber".
    pub(crate) fn counted(self, count: u32) -> Words {
        Words::new("amount").with("count", count).with("good", self.name())
    }
}

impl Goods {
    pub(crate) fn of(self, good: Good) -> u32 {
        self.0[good as usize]
    }

    pub(crate) fn total(self) -> u32 {
        self.0.iter().sum()
    }

    pub(crate) fn add(&mut self, good: Good, count: u32) {
        self.0[good as usize] += count;
    }

    pub(crate) fn remove(&mut self, good: Good, count: u32) {
        self.0[good as usize] -= count;
    }

    pub(crate) fn pay(&mut self, cost: Self) {
        for good in Good::ALL {
            self.remove(good, cost.of(good));
        }
    }

    /// What these lack of a cost.
    pub(crate) fn short_of(self, cost: Self) -> Self {
        Self(Good::ALL.map(|good| cost.of(good).saturating_sub(self.of(good))))
    }

    pub(crate) fn covers(self, cost: Self) -> bool {
        self.short_of(cost).total() == 0
    }

    /// Each card, kind by kind.
    pub(crate) fn cards(self) -> impl Iterator<Item = Good> {
        Good::ALL.into_iter().flat_map(move |good| (0..self.of(good)).map(move |_| good))
    }

    /// Each kind that there is any of, with how many.
    pub(crate) fn listed(self) -> Vec<Words> {
        Good::ALL
            .into_iter()
            .filter(|&good| self.of(good) > 0)
            .map(|good| good.counted(self.of(good)))
            .collect()
    }
}
