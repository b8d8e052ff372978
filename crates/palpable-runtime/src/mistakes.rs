//! What an author has got wrong, kept so that they cannot miss it.

/// The mistakes that a run has come upon. Each is logged once.
#[derive(Debug, Default)]
pub(crate) struct Mistakes {
    all: Vec<String>,
    /// Those that are put on the screen.
    shown: Vec<String>,
}

/// A view that makes a new mistake each time must not fill the memory or the screen.
const MOST_KEPT: usize = 100;
const MOST_SHOWN: usize = 3;

impl Mistakes {
    pub(crate) fn add(&mut self, mistake: String, is_shown: bool) {
        if self.all.len() < MOST_KEPT && !self.all.contains(&mistake) {
            log::error!("{mistake}");
            if is_shown && self.shown.len() < MOST_SHOWN {
                self.shown.push(mistake.clone());
            }
            self.all.push(mistake);
        }
    }

    pub(crate) fn all(&self) -> &[String] {
        &self.all
    }

    pub(crate) fn shown(&self) -> &[String] {
        &self.shown
    }
}
