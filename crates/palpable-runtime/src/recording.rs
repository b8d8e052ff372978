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
    /// A script typed this move.
    Play(String),
    /// The viewport changed.
    Resize(Viewport),
    /// Another thread sent this message, as JSON.
    Message(String),
    /// Something happened that a replay cannot repeat.
    Unreplayable(String),
}

/// The entries of a run in order, with the ticks between them, and whether the run is itself a replay.
#[derive(Debug, Default)]
pub(crate) struct Recording {
    is_on: bool,
    pub(crate) is_replaying: bool,
    entries: Vec<Entry>,
    /// The time of the latest tick.
    latest: Duration,
    /// Whether it has said that it cannot be replayed, which it does once.
    is_spoiled: bool,
}

impl Recording {
    pub(crate) fn new(is_on: bool) -> Self {
        Self { is_on, ..Self::default() }
    }

    pub(crate) fn is_on(&self) -> bool {
        self.is_on
    }

    /// Notes that the game acted at this time, with nothing from outside to prompt it.
    pub(crate) fn tick(&mut self, now: Duration) {
        if self.is_on && now > self.latest {
            self.entries.push(Entry::Tick(now - self.latest));
            self.latest = now;
        }
    }

    pub(crate) fn add(&mut self, now: Duration, entry: Entry) {
        if self.is_on {
            self.tick(now);
            self.entries.push(entry);
        }
    }

    /// Notes that something has happened which a replay cannot repeat.
    pub(crate) fn spoil(&mut self, now: Duration, reason: &str) {
        if !self.is_spoiled {
            self.is_spoiled = true;
            self.add(now, Entry::Unreplayable(reason.into()));
        }
    }

    pub(crate) fn take(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.entries)
    }
}
