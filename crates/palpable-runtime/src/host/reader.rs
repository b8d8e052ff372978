//! What a screen reader is given: the mirror, or plain lines.

use super::Host;
use crate::Game;
use palpable_interact::accesskit::TreeUpdate;
use palpable_interact::{Channel, Mirror};

impl<G: Game> Host<G> {
    /// Starts the mirror afresh, so that its next update is the whole tree, or stops it. It costs nothing while stopped.
    pub fn set_mirror(&mut self, channel: Option<Channel>) {
        self.mirror = channel.map(|channel| Mirror::new(&self.launch.title, channel));
    }

    /// What a screen reader's tree needs to match the scene, with waiting announcements. Call it until it gives `None`.
    pub fn mirror_update(&mut self) -> Option<TreeUpdate> {
        let announcements = self.announcer.take();
        let mirror = self.mirror.as_mut()?;
        announcements.iter().for_each(|(text, urgent)| mirror.announce(text, *urgent));
        mirror.update(self.viewer.scene.tree(), &self.interaction)
    }

    /// The mirror, unless it is stopped.
    pub fn mirror(&self) -> Option<&Mirror> {
        self.mirror.as_ref()
    }

    /// The whole of a screen reader's tree as it is now. It leaves the mirror and announcements alone.
    pub fn mirror_snapshot(&self) -> TreeUpdate {
        let mut mirror = Mirror::new(&self.launch.title, Channel::FocusDescription);
        let update = mirror.update(self.viewer.scene.tree(), &self.interaction);
        update.expect("a new mirror has sent nothing")
    }

    /// What a screen reader would be given to say since the last call: the zone, the focus, then announcements.
    pub fn take_speech(&mut self) -> Vec<String> {
        let mut said = self.narrator.narrate(self.viewer.scene.tree(), &self.interaction);
        said.extend(self.announcer.take().into_iter().map(|(text, _)| text));
        said
    }
}
