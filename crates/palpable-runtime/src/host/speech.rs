//! Announcements, captions and sounds.

use std::time::Duration;

use palpable_interact::{Cue, Speech};
use palpable_scene::Id;

use super::Host;
use crate::{Game, NewsLog, Sound, Target};

impl<G: Game> Host<G> {
    /// What has been announced.
    pub fn news_log(&self) -> &NewsLog {
        self.announcer.log()
    }

    /// Speaks news, which goes into the history.
    pub(super) fn announce(&mut self, text: String, is_urgent: bool) {
        if !text.trim().is_empty() {
            self.announcer.remember(&text);
            self.speak(Speech { news: vec![text], is_urgent, ..Speech::default() });
        }
    }

    /// Speaks the answer to a question, which is not kept.
    pub(super) fn answer(&mut self, text: String) {
        self.speak(Speech { news: vec![text], ..Speech::default() });
    }

    /// Speaks, and shows a caption if the player wants them.
    pub(super) fn speak(&mut self, speech: Speech) {
        if self.interaction.settings.captions {
            self.show_caption(speech.clone());
        }
        self.announcer.push(speech);
    }

    /// Announces something of the toolkit's own, and shows it for a while if there is a window.
    pub(super) fn notify(&mut self, text: String) {
        if matches!(self.stage.target, Some(Target::Window(_))) && !self.interaction.settings.captions {
            self.show_caption(Speech { news: vec![text.clone()], ..Speech::default() });
        }
        self.announce(text, false);
    }

    /// Ends what is being said of the last action, since the player has begun another.
    pub(super) fn note_action(&mut self) {
        self.announcer.note_action();
        self.caption.finish();
        self.interrupt_reader();
    }

    pub(super) fn forget_speech(&mut self) {
        self.announcer.forget();
        self.caption.finish();
        self.interaction.caption = None;
        if let Some(mirror) = &mut self.mirror {
            mirror.forget();
        }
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

    fn show_caption(&mut self, speech: Speech) {
        self.caption.add(speech, self.context.now);
        self.interaction.caption = Some(self.caption.text());
    }

    /// When the caption has been up long enough to read.
    pub(super) fn caption_ends(&self) -> Option<Duration> {
        self.interaction.caption.as_ref().map(|text| self.caption.end_of(text))
    }
}
