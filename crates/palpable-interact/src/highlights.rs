//! Selection, targets and links.

use palpable_scene::Id;
use rustc_hash::FxHashMap;

use crate::Routes;

/// What a game says about its objects apart from the objects themselves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Highlights {
    /// What is selected, or `None` in a game with no selection.
    pub selected: Option<Vec<Id>>,
    /// Where a move may go.
    pub targets: Vec<Id>,
    /// Pairs that are joined both ways, as by a border or a road.
    pub links: Vec<(Id, Id)>,
    /// Objects that can be dragged, each with the node that is carried for it.
    pub carried: Vec<(Id, Id)>,
    /// Where keys lead, wherever the game has said.
    pub routes: Routes,
    /// The game's own marks, by the object that they are on.
    pub marks: FxHashMap<Id, Vec<OwnMark>>,
}

/// One of a game's own marks on an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnMark {
    /// What is said after the object's label, if anything.
    pub name: String,
    /// What it stands for.
    pub replaces: Replaces,
    /// The node that shows it, unless it has no picture of its own.
    pub picture: Option<Id>,
}

/// Which of the toolkit's marks one of a game's own takes the place of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replaces {
    /// None: it says something else, such as where the last move was.
    Nothing,
    /// That of a possible move.
    Target,
    /// That of the selection.
    Selection,
}
