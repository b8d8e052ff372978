//! Keys that lead where the game has said.

use palpable_scene::Id;
use rustc_hash::FxHashMap;

use crate::{Command, Heading};

/// For each object, where the key of each heading leads. Each is undone by its opposite.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Routes(FxHashMap<Id, [Option<Id>; 8]>);

impl Routes {
    /// Joins two objects both ways, unless either has a route on that side already.
    pub fn add(&mut self, from: Id, heading: Heading, to: Id) {
        let back = heading.opposite();
        if self.step(from, heading).is_none() && self.step(to, back).is_none() {
            self.0.entry(from).or_default()[heading as usize] = Some(to);
            self.0.entry(to).or_default()[back as usize] = Some(from);
        }
    }

    pub(crate) fn has(&self, id: Id) -> bool {
        self.0.contains_key(&id)
    }

    pub(crate) fn step(&self, from: Id, heading: Heading) -> Option<Id> {
        self.0.get(&from)?[heading as usize]
    }

    /// The objects from `from` to the edge, `from` first. On a board that wraps, it stops short of coming round.
    fn ray(&self, from: Id, heading: Heading) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(from), move |&at| self.step(at, heading).filter(|&next| next != from))
    }

    /// The whole line through an object, in the order of `heading`.
    pub(crate) fn line(&self, through: Id, heading: Heading) -> Vec<Id> {
        let start = self.ray(through, heading.opposite()).last().unwrap_or(through);
        self.ray(start, heading).collect()
    }

    /// The way that a command goes as far as it can, if it is such a one.
    pub(crate) fn heading_to_end(command: Command) -> Option<Heading> {
        match command {
            Command::RowStart => Some(Heading::West),
            Command::RowEnd => Some(Heading::East),
            Command::PageUp => Some(Heading::North),
            Command::PageDown => Some(Heading::South),
            _ => None,
        }
    }
}
