//! Announcements that wait for a platform to speak them, and their history.

use std::collections::VecDeque;

use palpable_interact::Speech;

/// How many announcements a player can step back through.
const HISTORY: usize = 200;

/// What has been announced, for a player to read back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NewsLog {
    /// The last 200 announcements, oldest first.
    pub lines: VecDeque<String>,
    /// How many of the last lines have come since the player's latest action that had any news.
    pub latest: usize,
    /// Those of the latest that were urgent.
    pub urgent: Vec<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Announcer {
    waiting: Speech,
    log: NewsLog,
    /// Whether the player has acted since the last announcement.
    has_acted: bool,
    /// How far back the one that was recalled last is, if any has been since the newest.
    recalled: Option<usize>,
    capacity: usize,
    overflowed: bool,
}

impl Announcer {
    pub(crate) fn new(capacity: usize) -> Self {
        Self { capacity, ..Self::default() }
    }

    pub(crate) fn push(&mut self, speech: Speech) {
        self.waiting.append(speech);
        let limit = self.capacity;
        for texts in [&mut self.waiting.news, &mut self.waiting.hints] {
            let excess = texts.len().saturating_sub(limit);
            texts.drain(..excess);
            if excess > 0 && !std::mem::replace(&mut self.overflowed, true) {
                log::warn!(
                    "over {limit} announcements are waiting, so the oldest are dropped; raise capacities.announcements in the launch"
                );
            }
        }
    }

    pub(crate) fn take(&mut self) -> Speech {
        std::mem::take(&mut self.waiting)
    }

    pub(crate) fn log(&self) -> &NewsLog {
        &self.log
    }

    pub(crate) fn note_action(&mut self) {
        self.has_acted = true;
    }

    pub(crate) fn remember(&mut self, text: &str, is_urgent: bool) {
        if std::mem::take(&mut self.has_acted) {
            self.log.latest = 0;
            self.log.urgent.clear();
        }
        if is_urgent && self.log.urgent.len() < HISTORY {
            self.log.urgent.push(text.into());
        }
        if self.log.lines.len() == HISTORY {
            self.log.lines.pop_front();
        }
        self.log.lines.push_back(text.into());
        self.log.latest = HISTORY.min(self.log.latest + 1);
        self.recalled = None;
    }

    pub(crate) fn set_history(&mut self, mut lines: Vec<String>) {
        lines.drain(..lines.len().saturating_sub(HISTORY));
        self.log = NewsLog { lines: lines.into(), ..NewsLog::default() };
        self.recalled = None;
    }

    /// Drops the history, and whatever has yet to be spoken.
    pub(crate) fn forget(&mut self) {
        self.waiting = Speech::default();
        self.log = NewsLog::default();
        self.recalled = None;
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
        let text = self.log.lines.iter().nth_back(at)?.clone();
        self.recalled = Some(at);
        Some(text)
    }
}
