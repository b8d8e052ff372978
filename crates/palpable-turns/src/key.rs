//! What names an object of a tabletop.

use std::fmt;

use palpable_rules::{Player, Seat};

/// The key of one of the picture's objects, or of one of the toolkit's controls around it.
///
/// A picture's key becomes one by `into()`, and scripts call it what they would call that key.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum TableKey<K> {
    /// One of the picture's.
    Game(K),
    /// One of the toolkit's.
    Control(Control),
}

/// One of the controls that a tabletop adds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// The field for a typed move.
    Typed,
    /// The button of the first option that can start a move, or whatever stands in its place.
    First,
    /// The option at this place, in the dialog of a move.
    Option(usize),
    /// The stepper of a move.
    Number,
    /// The button that takes the stepper's number.
    Confirm,
    /// The line of the log for the move at this place.
    Line(usize),
    /// The entry at this place, in a list of moves or of earlier games.
    Entry(usize),
    /// The button that ends a hand-over.
    Ready,
    /// A part of the new-game dialog.
    Setup(Setting),
}

/// A part of the new-game dialog.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// How many play.
    Seats,
    /// One kind of player for a seat.
    Player(Seat, Player),
    /// A seat's name.
    Name(Seat),
    /// The stepper of the game's option with this id.
    Number(&'static str),
    /// One named value of the game's option with this id.
    Named(&'static str, u32),
    /// The time for each move.
    Clock,
    /// The button that starts a new game.
    Start,
    /// The button that changes the game in hand.
    Apply,
}

impl<K> From<K> for TableKey<K> {
    fn from(key: K) -> Self {
        Self::Game(key)
    }
}

impl<K> TableKey<K> {
    pub(crate) fn game(&self) -> Option<&K> {
        match self {
            Self::Game(key) => Some(key),
            Self::Control(_) => None,
        }
    }
}

impl<K: fmt::Debug> fmt::Debug for TableKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(key) => key.fmt(f),
            Self::Control(Control::Typed) => f.write_str("Typed"),
            Self::Control(control) => write!(f, "Table.{control:?}"),
        }
    }
}
