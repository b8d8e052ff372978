//! Announcements that wait for a platform to speak them, and their history.

use std::collections::VecDeque;

/// How many announcements a player can step back through.
const HISTORY: usize = 200;

#[derive(Debug, Default)]
pub(crate) struct Announcer {
    /// Each with whether it is urgent.
    waiting: VecDeque<(String, bool)>,
    /// Newest first.
    history: VecDeque<String>,
    /// The one that was recalled last, if any has been since the newest.
    recalled: Option<usize>,
    capacity: usize,
    overflowed: bool,
}

impl Announcer {
    pub(crate) fn new(capacity: usize) -> Self {
        Self { capacity, ..Self::default() }
    }

    pub(crate) fn push(&mut self, text: String, urgent: bool) {
        if self.waiting.len() == self.capacity {
            self.waiting.pop_front();
            if !std::mem::replace(&mut self.overflowed, true) {
                let limit = self.capacity;
                log::warn!(
                    "over {limit} announcements are waiting, so the oldest are dropped; raise capacities.announcements in the launch"
                );
            }
        }
        self.waiting.push_back((text, urgent));
    }

    pub(crate) fn take(&mut self) -> Vec<(String, bool)> {
        self.waiting.drain(..).collect()
    }

    pub(crate) fn remember(&mut self, text: &str) {
        self.history.truncate(HISTORY - 1);
        self.history.push_front(text.into());
        self.recalled = None;
    }

    /// Drops the history, and whatever has yet to be spoken.
    pub(crate) fn forget(&mut self) {
        (self.waiting, self.history, self.recalled) = Default::default();
    }

    pub(crate) fn newest(&mut self) -> Option<String> {
        self.recall(0)
    }

    pub(crate) fn older(&mut self) -> Option<String> {
        self.recall(self.recalled.map_or(0, |at| at + 1))
    }

    pub(crate) fn newer(&mut self) -> Option<String> {
        self.recall(self.recalled?.checked_sub(1)?)
    }

    fn recall(&mut self, at: usize) -> Option<String> {
        let text = self.history.get(at)?.clone();
        self.recalled = Some(at);
        Some(text)
    }
}
