//! Advice for a first game.

use palpable_words::Words;

#[derive(Default)]
pub(crate) struct Hints {
    /// The one that holds now.
    pub(crate) showing: Option<Words>,
    said: Vec<Words>,
}

impl Hints {
    /// Shows this hint or none, and gives it if it has yet to be said.
    pub(crate) fn show(&mut self, hint: Option<Words>) -> Option<Words> {
        self.showing.clone_from(&hint);
        let unsaid = hint.filter(|hint| !self.said.contains(hint))?;
        self.said.push(unsaid.clone());
        Some(unsaid)
    }
}
