//! The toolkit's cues, and where a sound comes from.

use palpable_interact::Cue;
use palpable_scene::Id;

use super::Host;
use crate::{Game, Sound};

impl<G: Game> Host<G> {
    pub(super) fn cue(&mut self, cue: Cue, at: Option<Id>) {
        if !self.interaction.settings.cues {
            return;
        }
        let sound = Sound::tones(match cue {
            Cue::Edge => &[(196.0, 70)],
            Cue::Select => &[(660.0, 40), (880.0, 60)],
            Cue::Refuse => &[(233.0, 90), (175.0, 140)],
            Cue::Wrap => &[(523.0, 35), (392.0, 35), (523.0, 35)],
        });
        let voice = self.context.new_voice();
        let pan = self.pan(at);
        self.voices.start(self.context.now(), voice, &sound, pan, false);
    }

    /// Where an object lies across the window, from -1 to 1.
    #[expect(clippy::cast_possible_truncation, reason = "the result is clamped")]
    pub(super) fn pan(&self, id: Option<Id>) -> f32 {
        let Some(object) = id.and_then(|id| self.scene().tree().node(id)) else { return 0.0 };
        let camera = self.camera();
        let center = camera.layer_to_window(object.layer()) * object.center();
        (2.0 * center.x / camera.viewport().size.width - 1.0).clamp(-1.0, 1.0) as f32
    }
}
