//! Whose turn it is, and how a game has ended.

use palpable_words::{Value, Words};
use serde::{Deserialize, Serialize};

/// A place at the table, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub usize);

impl Seat {
    /// The next round a table of this many.
    #[must_use]
    #[inline]
    pub fn next(self, seats: usize) -> Self {
        Self((self.0 + 1) % seats)
    }
}

impl From<Seat> for Value {
    fn from(seat: Seat) -> Self {
        Self::Person(seat.0)
    }
}

/// Who may move now. A [`Seat`] or an [`Outcome`] becomes one by `into()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    /// One seat.
    One(Seat),
    /// Each of these, in any order, as when all choose a card at once.
    Several(Vec<Seat>),
    /// Nobody, since the game has ended.
    Over(Outcome),
}

impl Turn {
    /// The seats that may move.
    #[inline]
    pub fn seats(&self) -> &[Seat] {
        match self {
            Self::One(seat) => std::slice::from_ref(seat),
            Self::Several(seats) => seats,
            Self::Over(_) => &[],
        }
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        match self {
            Self::Over(outcome) => Some(outcome),
            _ => None,
        }
    }
}

impl From<Seat> for Turn {
    fn from(seat: Seat) -> Self {
        Self::One(seat)
    }
}

impl From<Outcome> for Turn {
    fn from(outcome: Outcome) -> Self {
        Self::Over(outcome)
    }
}

/// How a game has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Outcome {
    ending: Ending,
    words: Option<Words>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Ending {
    Won(Seat),
    Shared(Vec<Seat>),
    Drawn,
    Lost,
}

impl Outcome {
    /// One seat has won.
    pub fn won_by(seat: Seat) -> Self {
        Self { ending: Ending::Won(seat), words: None }
    }

    /// A team has won, or these have tied for first place.
    pub fn shared_by(seats: impl IntoIterator<Item = Seat>) -> Self {
        Self { ending: Ending::Shared(seats.into_iter().collect()), words: None }
    }

    /// Nobody has won or lost.
    pub fn draw() -> Self {
        Self { ending: Ending::Drawn, words: None }
    }

    /// Everyone has lost, as can happen in a game for one or a co-operative one.
    pub fn lost() -> Self {
        Self { ending: Ending::Lost, words: None }
    }

    /// Says it in the game's own words.
    pub fn saying(self, words: impl Into<Words>) -> Self {
        Self { words: Some(words.into()), ..self }
    }

    /// The seats that have won.
    pub fn winners(&self) -> &[Seat] {
        match &self.ending {
            Ending::Won(seat) => std::slice::from_ref(seat),
            Ending::Shared(seats) => seats,
            Ending::Drawn | Ending::Lost => &[],
        }
    }

    /// How it is said.
    pub fn words(&self) -> Words {
        match (&self.words, self.winners()) {
            (Some(words), _) => words.clone(),
            (None, []) if self.ending == Ending::Drawn => Words::built_in("outcome.draw"),
            (None, []) => Words::built_in("outcome.lost"),
            (None, &[winner]) => Words::built_in("outcome.winner").with("who", winner),
            (None, winners) => Words::built_in("outcome.winners").with("who", winners.to_vec()),
        }
    }

    /// What it is worth to a seat, from 0 to 1.
    pub(crate) fn reward(&self, seat: Seat) -> f64 {
        if self.ending == Ending::Drawn { 0.5 } else { f64::from(self.winners().contains(&seat)) }
    }
}
