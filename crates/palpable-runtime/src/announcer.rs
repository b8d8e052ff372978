//! Announcements that wait for a platform to speak them.

use std::collections::VecDeque;

#[derive(Debug)]
pub(crate) struct Announcer {
    waiting: VecDeque<String>,
    capacity: usize,
    overflowed: bool,
}

impl Announcer {
    pub(crate) fn new(capacity: usize) -> Self {
        Self { waiting: VecDeque::new(), capacity, overflowed: false }
    }

    pub(crate) fn push(&mut self, text: String) {
        if text.trim().is_empty() {
            return;
        }
        if self.waiting.len() == self.capacity {
            self.waiting.pop_front();
            if !std::mem::replace(&mut self.overflowed, true) {
                let limit = self.capacity;
                log::warn!(
                    "over {limit} announcements are waiting, so the oldest are dropped; raise capacities.announcements in the launch"
                );
            }
        }
        self.waiting.push_back(text);
    }

    pub(crate) fn take(&mut self) -> Vec<String> {
        self.waiting.drain(..).collect()
    }
}
