//! A deal and the plays made in it, which is also what is saved.

use palpable::Slot;
use serde::{Deserialize, Serialize};

use crate::klondike::{Card, Play, Table};

pub(crate) const SAVE: Slot<Deal> = Slot::new("game").check(Deal::check);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Deal {
    pub(crate) number: u32,
    /// Kept whole, so that a save outlives any change to the shuffle.
    deck: Vec<Card>,
    pub(crate) plays: Vec<Play>,
}

impl Deal {
    pub(crate) fn new(number: u32) -> Self {
        let (mut deck, mut random): (Vec<Card>, _) =
            ((0..52).map(Card).collect(), fastrand::Rng::with_seed(number.into()));
        // fastrand's own shuffle differs between 32 and 64 bits, and a deal's number must mean the same everywhere.
        for at in 1..52 {
            deck.swap(at.into(), random.u8(..=at).into());
        }
        Self { number, deck, plays: Vec::new() }
    }

    fn check(&self) -> Result<(), String> {
        match self.table() {
            Some(_) => Ok(()),
            None => Err("its cards or moves are not legal".into()),
        }
    }

    /// The table after every play, unless one is not legal.
    pub(crate) fn table(&self) -> Option<Table> {
        let mut table = Table::deal(&self.deck)?;
        let is_real = |play: &Play| !matches!(play, Play::Move(Card(52..), _));
        self.plays.iter().all(|play| is_real(play) && table.play(*play).is_some()).then_some(table)
    }
}
