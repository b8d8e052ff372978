//! What is shown of what is said.

use std::time::Duration;

use palpable_interact::Speech;

/// The most texts that are shown at once. Earlier ones give way.
const MOST_SHOWN: usize = 6;

/// All that was said in one moment, and when that was.
#[derive(Debug, Default)]
pub(crate) struct Caption {
    speech: Speech,
    at: Duration,
    /// The text on the screen, until it has been up long enough to read.
    shown: Option<String>,
}

impl Caption {
    pub(crate) fn add(&mut self, speech: Speech, now: Duration) {
        if self.at != now {
            *self = Self { at: now, ..Self::default() };
        }
        self.speech.append(speech);
        for texts in [&mut self.speech.news, &mut self.speech.hints] {
            texts.drain(..texts.len().saturating_sub(MOST_SHOWN));
        }
        self.shown = Some([&self.speech.news[..], &self.speech.hints].concat().join("\n"));
    }

    /// Has what is said next replace it, even if no time passes, as in a script.
    pub(crate) fn finish(&mut self) {
        self.speech = Speech::default();
    }

    pub(crate) fn shown(&self) -> Option<&str> {
        self.shown.as_deref()
    }

    pub(crate) fn hide(&mut self) {
        self.shown = None;
    }

    /// When it has been up long enough to read.
    pub(crate) fn ends(&self) -> Option<Duration> {
        let text = self.shown()?;
        Some(self.at + Duration::from_millis(2000 + 50 * text.len() as u64))
    }
}
