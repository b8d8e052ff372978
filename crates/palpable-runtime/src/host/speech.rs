//! Announcements, captions and sounds.

use std::time::Duration;

use palpable_interact::Cue;
use palpable_scene::Id;

use super::Host;
use crate::{Game, Sound, Target};

impl<G: Game> Host<G> {
    /// Speaks news, which goes into the history.
    pub(super) fn announce(&mut self, text: String, urgent: bool) {
        if !text.trim().is_empty() {
            self.announcer.remember(&text);
            self.say(text, urgent);
        }
    }

    /// Speaks, and shows a caption if the player wants them.
    pub(super) fn say(&mut self, text: String, urgent: bool) {
        if self.interaction.settings.captions {
            self.caption(&text);
        }
        self.announcer.push(text, urgent);
    }

    /// Announces something of the toolkit's own, and shows it for a while if there is a window.
    pub(super) fn tell(&mut self, text: String) {
        if matches!(self.stage.target, Some(Target::Window(_))) && !self.interaction.settings.captions {
            self.caption(&text);
        }
        self.announce(text, false);
    }

    pub(super) fn cue(&mut self, cue: Cue, at: Option<Id>) {
        if self.interaction.settings.cues {
            let sound = Sound::tones(match cue {
                Cue::Edge => &[(196.0, 70)],
                Cue::Select => &[(660.0, 40), (880.0, 60)],
                Cue::Refuse => &[(233.0, 90), (175.0, 140)],
                Cue::Wrap => &[(523.0, 35), (392.0, 35), (523.0, 35)],
            });
            let (voice, pan) = (self.context.new_voice(), self.pan(at));
            self.voices.start(self.context.now, voice, &sound, pan, false);
        }
    }

    /// Where an object lies across the window, from -1 to 1.
    #[expect(clippy::cast_possible_truncation, reason = "the result is clamped")]
    pub(super) fn pan(&self, id: Option<Id>) -> f32 {
        let (camera, object) = (self.camera(), id.and_then(|id| self.scene().tree().node(id)));
        let x = object.map(|object| (camera.layer_to_window(object.layer()) * object.center()).x);
        x.map_or(0.0, |x| (2.0 * x / camera.viewport().size.width - 1.0).clamp(-1.0, 1.0) as f32)
    }

    /// What is said in one moment is shown together.
    fn caption(&mut self, text: &str) {
        let earlier = self.interaction.caption.take().filter(|_| self.captioned_at == self.context.now);
        self.interaction.caption =
            Some(earlier.map_or_else(|| text.into(), |earlier| format!("{earlier}\n{text}")));
        self.captioned_at = self.context.now;
    }

    /// When the caption has been up long enough to read.
    pub(super) fn caption_ends(&self) -> Option<Duration> {
        self.interaction
            .caption
            .as_ref()
            .map(|text| self.captioned_at + Duration::from_millis(2000 + 50 * text.len() as u64))
    }
}
