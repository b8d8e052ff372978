//! What the author of a turn-based game implements.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;

use palpable_words::{Phrases, Words};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::notation::is_alike;
use crate::{Bot, Chance, Effects, Level, Moves, Search, Seat, Setup, Step, Turn, Variant};

/// The state of a game and its rules: whose turn it is, which moves there are, and what each does.
///
/// Undo, saving, typed moves and an opponent all need to know the same few things, so a game says them once. The
/// first four methods are required. [The crate's example](crate) is a whole game.
///
/// The rules must give the same result each time. Take all chance from [`Effects::chance`].
pub trait TurnBased: Clone + 'static {
    /// What names an object that a player can choose.
    type Key: Clone + Eq + Hash + Debug + 'static;
    /// One thing that a player does. Make each kind of move a variant of an enum.
    type Move: Clone + PartialEq + Debug + Send + Serialize + DeserializeOwned + 'static;
    /// What one seat may know. In a game with no secrets it is `Self`.
    type Seen: Knowledge<Self>;

    /// How many can play.
    const SEATS: RangeInclusive<usize> = 2..=2;
    /// Whether a move can be taken back even after a roll, a secret or another player's move.
    const UNDOES_FREELY: bool = false;

    /// Who may move now, or how the game has ended.
    fn turn(&self) -> Turn;

    /// Offers each legal move of a seat whose turn it is, as the choices that lead to it.
    fn moves(&self, seat: Seat, offer: &mut Moves<Self>);

    /// Makes a move that was offered, and tells its news.
    fn play(&mut self, seat: Seat, chosen: &Self::Move, effects: &mut Effects<Self::Key>);

    /// What a player would type for an object, such as `e4`. It is asked only of those that are offered.
    fn name(&self, key: &Self::Key) -> Words;

    /// What else a player might type for an object, such as the name of the pile that it tops.
    fn other_names(&self, _key: &Self::Key) -> Vec<Words> {
        Vec::new()
    }

    /// Sets out a new match: shuffles, deals, and reads the options.
    ///
    /// # Errors
    ///
    /// If the setup makes no sense to the game, in words for the player. That must not depend on chance.
    fn start(&mut self, _setup: &Setup, _chance: &mut Chance) -> Result<(), String> {
        Ok(())
    }

    /// The game's options.
    fn variants() -> Vec<Variant> {
        Vec::new()
    }

    /// What the game calls a seat, such as "White".
    fn role(_seat: Seat) -> Option<Words> {
        None
    }

    /// Why the last of these choices was not on offer, if there is more to say than that.
    fn why_not(&self, _seat: Seat, _steps: &[Step<Self::Key>]) -> Option<Words> {
        None
    }

    /// A legal move that is made for a seat without asking, as when nothing is left to decide.
    fn automatic(&self, _seat: Seat) -> Option<Self::Move> {
        None
    }

    /// A legal move in the game's own notation. Without one, a move is typed as the names of its choices.
    fn write(&self, _chosen: &Self::Move) -> Option<Words> {
        None
    }

    /// Whether some text could mean a legal move in the game's own notation. If it could mean two, the player is asked.
    fn may_mean(&self, text: &str, chosen: &Self::Move, phrases: &Phrases) -> bool {
        self.write(chosen).is_some_and(|written| is_alike(&phrases.format(&written), text))
    }

    /// How well things have gone for a seat, from 0 to 1, if this is a place for the search to stop.
    ///
    /// In a long game, a move is lost among all that follow it. Stopping at the end of a round lets the search judge it.
    /// A game that appraises every position gets a bot that looks one move ahead.
    fn appraise(&self, _seat: Seat) -> Option<f64> {
        None
    }

    /// The computer's way to choose a move. It is given only what its seat may know.
    fn bot(seen: Self::Seen, seat: Seat, level: Level, chance: Chance) -> Box<dyn Bot<Self::Move>> {
        Box::new(Search::<Self>::new(seen, seat, level, chance))
    }
}

/// What one seat may know of a game `T`.
///
/// A picture and a bot are given this and never the state, so neither can let a secret out. Every state is the
/// knowledge of itself, which is all that an open game needs. A [`Deck`](crate::Deck) does both halves of the work
/// for hidden cards or tiles.
pub trait Knowledge<T>: Clone + PartialEq + Serialize + DeserializeOwned + 'static {
    /// Whether it leaves anything out.
    const HAS_SECRETS: bool = true;

    /// What a seat may know or, with none, an onlooker.
    fn of(state: &T, seat: Option<Seat>) -> Self;

    /// A state that fits, with whatever is not known dealt at random.
    fn guess(&self, chance: &mut Chance) -> T;
}

impl<T: Clone + PartialEq + Serialize + DeserializeOwned + 'static> Knowledge<T> for T {
    const HAS_SECRETS: bool = false;

    fn of(state: &T, _: Option<Seat>) -> Self {
        state.clone()
    }

    fn guess(&self, _: &mut Chance) -> T {
        self.clone()
    }
}
