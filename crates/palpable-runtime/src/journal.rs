//! What a run is made of, for a recording to replay.

use std::time::Duration;

use palpable_interact::{Assist, Input};
use palpable_scene::Viewport;

/// One thing from outside that bore on a game.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// The clock jumped on by this much.
    Tick(Duration),
    /// An input that is not a screen reader's.
    Input(Input),
    /// A screen reader acted on the object with this key.
    Assist(Assist, String),
    /// The viewport changed.
    Resize(Viewport),
    /// Another thread sent this message, as JSON.
    Message(String),
    /// Something happened that a replay cannot repeat.
    Unreplayable(String),
}

/// Entries in order, with the ticks between them.
#[derive(Debug, Default)]
pub(crate) struct Journal {
    pub(crate) entries: Vec<Entry>,
    latest: Duration,
    spoiled: bool,
}

impl Journal {
    pub(crate) fn tick(&mut self, now: Duration) {
        if now > self.latest {
            self.entries.push(Entry::Tick(now - std::mem::replace(&mut self.latest, now)));
        }
    }

    pub(crate) fn add(&mut self, now: Duration, entry: Entry) {
        if !matches!(entry, Entry::Unreplayable(_)) || !std::mem::replace(&mut self.spoiled, true) {
            self.tick(now);
            self.entries.push(entry);
        }
    }
}
