//! Everything that is said: its history, its captions, and its way to a screen reader or to plain lines.

mod announcer;
mod caption;

use std::time::Duration;

use palpable_interact::accesskit::TreeUpdate;
use palpable_interact::{Command, Differences, Interaction, Mirror, Narrator, Speech};
use palpable_scene::Tree;

use self::announcer::Announcer;
pub use self::announcer::NewsLog;
use self::caption::Caption;

pub(crate) struct SpeechOutput {
    announcer: Announcer,
    narrator: Narrator,
    /// `None` while no screen reader listens.
    mirror: Option<Mirror>,
    caption: Caption,
    /// Whether the player wants all speech shown.
    pub(crate) has_captions: bool,
}

impl SpeechOutput {
    /// `capacity` is how many announcements may wait.
    pub(crate) fn new(capacity: usize) -> Self {
        Self {
            announcer: Announcer::new(capacity),
            narrator: Narrator::default(),
            mirror: None,
            caption: Caption::default(),
            has_captions: false,
        }
    }

    /// Speaks news, which goes into the history.
    pub(crate) fn announce(&mut self, text: String, is_urgent: bool, now: Duration) {
        if !text.trim().is_empty() {
            self.announcer.remember(&text, is_urgent);
            self.speak(Speech { news: vec![text], is_urgent, ..Speech::default() }, now);
        }
    }

    /// Announces news, and shows it whether or not the player has asked for captions.
    pub(crate) fn announce_and_show(&mut self, text: String, now: Duration) {
        self.show(&text, now);
        self.announce(text, false, now);
    }

    /// Speaks the answer to a question, which is not kept.
    pub(crate) fn answer(&mut self, text: String, now: Duration) {
        self.speak(Speech { news: vec![text], ..Speech::default() }, now);
    }

    /// Speaks an answer, and shows it whether or not the player has asked for captions.
    pub(crate) fn answer_and_show(&mut self, text: String, now: Duration) {
        self.show(&text, now);
        self.answer(text, now);
    }

    fn show(&mut self, text: &str, now: Duration) {
        if !self.has_captions && !text.trim().is_empty() {
            self.caption.add(Speech { news: vec![text.into()], ..Speech::default() }, now);
        }
    }

    /// Shows a sound's name, if the player has asked for captions.
    pub(crate) fn caption_sound(&mut self, name: &str, now: Duration) {
        if self.has_captions {
            self.caption.add(Speech { hints: vec![format!("[{name}]")], ..Speech::default() }, now);
        }
    }

    /// Speaks what the player can do now, after the news and the focus.
    pub(crate) fn hint(&mut self, text: String, now: Duration) {
        self.speak(Speech { hints: vec![text], ..Speech::default() }, now);
    }

    fn speak(&mut self, speech: Speech, now: Duration) {
        if self.has_captions {
            self.caption.add(speech.clone(), now);
        }
        self.announcer.push(speech);
    }

    /// Steps through the history as a command asks, and gives the announcement there.
    pub(crate) fn recall(&mut self, command: Command) -> Option<String> {
        match command {
            Command::Older => self.announcer.older(),
            Command::Newer => self.announcer.newer(),
            _ => self.announcer.newest(),
        }
    }

    pub(crate) fn log(&self) -> &NewsLog {
        self.announcer.log()
    }

    pub(crate) fn set_history(&mut self, lines: Vec<String>) {
        self.announcer.set_history(lines);
    }

    /// Empties the history, and takes what was said off the screen and out of the mirror.
    pub(crate) fn forget(&mut self) {
        self.announcer.forget();
        self.caption.finish();
        self.caption.hide();
        if let Some(mirror) = &mut self.mirror {
            mirror.forget();
        }
    }

    /// Ends what is being said of the last action, since the player has begun another.
    pub(crate) fn note_action(&mut self) {
        self.announcer.note_action();
        self.caption.finish();
        // What was shown unasked must not lie over the board once the player has moved on.
        if !self.has_captions {
            self.caption.hide();
        }
        self.interrupt_reader();
    }

    pub(crate) fn interrupt_reader(&mut self) {
        if let Some(mirror) = &mut self.mirror {
            mirror.interrupt();
        }
    }

    pub(crate) fn note_press(&mut self, now: Duration) {
        if let Some(mirror) = &mut self.mirror {
            mirror.note_press(now);
        }
    }

    pub(crate) fn note_differences(&mut self, differences: &Differences) {
        if let Some(mirror) = &mut self.mirror {
            mirror.note(differences);
        }
    }

    pub(crate) fn caption(&self) -> Option<&str> {
        self.caption.shown()
    }

    pub(crate) fn expire_caption(&mut self, now: Duration) {
        if self.caption.ends().is_some_and(|end| end <= now) {
            self.caption.hide();
        }
    }

    /// When the caption ends or the mirror has more to send, whichever is first.
    pub(crate) fn next_wake(&self) -> Option<Duration> {
        let mirror = self.mirror.as_ref().and_then(Mirror::next_wake);
        [mirror, self.caption.ends()].into_iter().flatten().min()
    }

    pub(crate) fn mirror(&self) -> Option<&Mirror> {
        self.mirror.as_ref()
    }

    /// Replaces the mirror. What the old one had yet to say is not lost.
    pub(crate) fn set_mirror(&mut self, mirror: Option<Mirror>) {
        if let Some(old) = std::mem::replace(&mut self.mirror, mirror) {
            let mut speech = old.into_unsent();
            speech.append(self.announcer.take());
            self.announcer.push(speech);
        }
    }

    pub(crate) fn mirror_update(
        &mut self,
        tree: &Tree,
        interaction: &Interaction,
        now: Duration,
    ) -> Option<TreeUpdate> {
        let speech = self.announcer.take();
        let mirror = self.mirror.as_mut()?;
        mirror.speak(speech);
        mirror.update(tree, interaction, now)
    }

    pub(crate) fn take_lines(&mut self, tree: &Tree, interaction: &Interaction) -> Vec<String> {
        let speech = self.announcer.take();
        self.narrator.narrate(tree, interaction, speech).into_lines()
    }
}
