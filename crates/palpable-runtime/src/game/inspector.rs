//! What a test needs to know of a turn-based game in order to play it to the end.

use std::fmt;

use crate::{Context, Game};

/// Tells a test which moves there are, how a player makes each, and what a seat may know.
///
/// A `Tabletop` has one, so an author need not. Nothing asks for it while a game is only played.
pub trait Inspector<G: Game> {
    /// How far the match has got.
    fn standing(&self) -> Standing;

    /// What must be chosen before anyone can move, as when the game is handed over.
    fn formality(&self) -> Option<Gesture<G::Key>>;

    /// The move that some text means.
    ///
    /// # Errors
    ///
    /// If it is not one whole legal move.
    fn route(&self, text: &str) -> Result<Route<G::Key>, String>;

    /// One legal move of each kind.
    fn samples(&self) -> Vec<Route<G::Key>>;

    /// The move that the computer would make for the seat in view.
    fn advice(&self) -> Option<Route<G::Key>>;

    /// Whether this move is the one that its seat has made.
    fn has_made(&self, route: &Route<G::Key>) -> bool;

    /// Whether an object can be chosen next.
    fn offers(&self, key: &G::Key) -> bool;

    /// A test of whether another game stands where this one does now, as every seat would know it.
    fn likeness(&self) -> Box<dyn Fn(&G) -> bool>;

    /// For each move so far, a name that it shares with those of the same kind that had the same sort of news.
    fn sorts_played(&self) -> Vec<String>;

    /// The match after some of its moves as it was, and with what a seat may not know dealt again from a seed.
    ///
    /// Both are shown to that seat or, if `is_onlooker`, to nobody's, as while the game is handed over.
    fn deal_again(&self, moves: usize, seat: usize, is_onlooker: bool, seed: u64) -> Redeal<G>;
}

/// How far a match has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// How many moves have been made.
    pub moves: usize,
    /// How many play.
    pub seats: usize,
    /// The seat whose knowledge is shown.
    pub in_view: Option<usize>,
    /// Whether the computer is about to move.
    pub is_waiting: bool,
    /// Whether it has ended.
    pub is_over: bool,
    /// Whether anything is kept from any seat.
    pub has_secrets: bool,
}

/// One thing that a player chooses, by whatever means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gesture<K> {
    /// Activates an object.
    Object(K),
    /// Activates the object with this label.
    Labelled(String),
    /// Steps a stepper to a value.
    Value(K, u32),
    /// Does the action with this id.
    Action(String),
}

/// A legal move, and how a player makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route<K> {
    /// Its variant and the sorts of its choices, such as `Promote: object, object, option`.
    pub kind: String,
    /// Its typed form.
    pub text: String,
    /// What is chosen, in order.
    pub gestures: Vec<Gesture<K>>,
    /// Whether its first two choices are a piece and a place, so that it can be dragged.
    pub has_destination: bool,
    /// Whose move it is.
    pub seat: usize,
    /// How many moves come before it.
    pub moves_before: usize,
    /// The move, as `Debug` writes it.
    pub chosen: String,
}

/// Makes a game show some position to one seat, and tell its last move again. [`Host::apply`](crate::Host::apply) runs it.
pub type Retelling<G> = Box<dyn FnOnce(&mut G, &mut Context<G>)>;

/// Two positions that a seat should not be able to tell apart.
pub struct Redeal<G: Game> {
    /// The one that came about.
    pub truth: Retelling<G>,
    /// The one with other secrets.
    pub twin: Retelling<G>,
    /// Whether the last move was made anew on the other secrets, so that its news is tried too.
    pub has_replayed: bool,
    /// Whether the seat is given the same knowledge in both.
    pub fits: bool,
    /// Whether the secrets are seen to differ.
    pub differs: bool,
    /// Whether the rules alone give the seat other news or other choices.
    pub is_telling: bool,
}

impl<G: Game> fmt::Debug for Redeal<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Redeal").field("fits", &self.fits).finish_non_exhaustive()
    }
}
