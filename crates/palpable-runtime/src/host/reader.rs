//! What a screen reader is given: the mirror, or plain lines.

use palpable_interact::accesskit::TreeUpdate;
use palpable_interact::{Mirror, ReaderProfile};

use super::Host;
use crate::{Game, NewsLog};

impl<G: Game> Host<G> {
    /// Starts the mirror afresh, so that its next update is the whole tree, or stops it. It costs nothing while stopped.
    pub fn set_mirror(&mut self, profile: Option<ReaderProfile>) {
        self.speech.set_mirror(profile.map(|profile| Mirror::new(&self.launch.title, profile)));
    }

    /// The next update of a screen reader's tree, with what is waiting to be said.
    ///
    /// Call it until it gives `None`, after each [tick](Self::tick).
    pub fn mirror_update(&mut self) -> Option<TreeUpdate> {
        self.speech.mirror_update(self.viewer.scene.tree(), &self.interaction, self.context.now())
    }

    /// Has the mirror hold nothing more back for the sake of what a screen reader may still be saying.
    pub fn interrupt_reader(&mut self) {
        self.speech.interrupt_reader();
    }

    /// The mirror, unless it is stopped.
    pub fn mirror(&self) -> Option<&Mirror> {
        self.speech.mirror()
    }

    /// The whole of a screen reader's tree as it is now. It leaves the mirror and announcements alone.
    pub fn mirror_snapshot(&self) -> TreeUpdate {
        let mut mirror = Mirror::new(&self.launch.title, ReaderProfile::default());
        let update = mirror.update(self.viewer.scene.tree(), &self.interaction, self.context.now());
        update.expect("a new mirror has sent nothing")
    }

    /// What a screen reader would say since the last call: the news, the zone, the focus, then what can be done now.
    pub fn take_speech(&mut self) -> Vec<String> {
        self.speech.take_lines(self.viewer.scene.tree(), &self.interaction)
    }

    /// What has been announced.
    pub fn news_log(&self) -> &NewsLog {
        self.speech.log()
    }
}
