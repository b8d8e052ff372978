//! The toolkit's cues, where a sound comes from, and where a picture flies.

use std::sync::LazyLock;

use palpable_interact::Cue;
use palpable_scene::{Id, Motion, NodeRef, Object, Vec2};

use super::Host;
use crate::{Game, Sound, Voice};

/// How far a sound from the top of the window is raised, and one from the bottom lowered.
const SEMITONES: f64 = 3.0;
/// A sound that is less far than this from the middle is not said to be at a side.
const ASIDE: f64 = 1.0 / 3.0;
/// How many sounds wait to be taken for a transcript.
const MOST_NOTED: usize = 256;

static EDGE: LazyLock<Sound> = LazyLock::new(|| Sound::tones(&[(196.0, 70)]));
static SELECT: LazyLock<Sound> = LazyLock::new(|| Sound::tones(&[(660.0, 40), (880.0, 60)]));
static REFUSE: LazyLock<Sound> = LazyLock::new(|| Sound::tones(&[(233.0, 90), (175.0, 140)]));
static WRAP: LazyLock<Sound> = LazyLock::new(|| Sound::tones(&[(523.0, 35), (392.0, 35), (523.0, 35)]));

impl<G: Game> Host<G> {
    /// The game's sounds since the last call, each by its name and its side, for a transcript.
    pub fn take_sounds(&mut self) -> Vec<String> {
        std::mem::take(&mut self.voices.noted).into()
    }

    pub(super) fn cue(&mut self, cue: Cue, at: Option<Id>) {
        if !self.interaction.settings.cues {
            return;
        }
        let sound = match cue {
            Cue::Edge => &EDGE,
            Cue::Select => &SELECT,
            Cue::Refuse => &REFUSE,
            Cue::Wrap => &WRAP,
        };
        let voice = self.context.new_voice();
        self.sound(voice, sound, self.place_in_window(at), false);
    }

    /// Plays one of the game's sounds, and notes it for those who read.
    pub(super) fn play(&mut self, voice: Voice, sound: &Sound, at: Option<Id>, looping: bool) {
        let place = self.place_in_window(at);
        self.sound(voice, sound, place, looping);
        let phrases = &self.interaction.phrases;
        let name = sound.name().map_or_else(|| phrases.text("sound"), String::from);
        let line = if place.x.abs() < ASIDE {
            name
        } else {
            phrases.fill(if place.x < 0.0 { "sound.left" } else { "sound.right" }, [("name", name)])
        };
        if sound.name().is_some() {
            self.speech.caption_sound(&line, self.context.now());
        }
        if self.voices.noted.len() == MOST_NOTED {
            self.voices.noted.pop_front();
        }
        self.voices.noted.push_back(line);
    }

    #[expect(clippy::cast_possible_truncation, reason = "each is between -1 and 1")]
    fn sound(&mut self, voice: Voice, sound: &Sound, place: Vec2, looping: bool) {
        let heard = sound.as_heard(self.interaction.settings.volume as f32, -SEMITONES * place.y);
        self.voices.start(self.context.now(), voice, &heard, place.x as f32, looping);
        if looping && self.voices.is_playing(voice) {
            self.voices.loops.push((voice, sound.clone(), place));
        }
    }

    /// Starts each loop again, at the player's new volume.
    pub(super) fn restart_loops(&mut self) {
        for (voice, sound, place) in std::mem::take(&mut self.voices.loops) {
            self.voices.stop(voice);
            self.sound(voice, &sound, place, true);
        }
    }

    /// Where an object is going to lie, from -1 at the left and the top of the window to 1 at the right and the bottom.
    fn place_in_window(&self, id: Option<Id>) -> Vec2 {
        let Some(object) = id.and_then(|id| self.scene().tree().node(id)) else { return Vec2::ZERO };
        let camera = self.camera();
        let center = camera.layer_to_window(object.layer())
            * (object.center() + object.way_to_rest().unwrap_or_default());
        let size = camera.viewport().size;
        let share = |at: f64, side: f64| (2.0 * at / side - 1.0).clamp(-1.0, 1.0);
        Vec2::new(share(center.x, size.width), share(center.y, size.height))
    }

    /// The picture is drawn in the layer that it leaves from.
    pub(super) fn fly(&mut self, picture: Object<()>, from: Id, to: Id, motion: Motion) {
        let tree = self.scene().tree();
        let (Some(from), Some(to)) = (tree.node(from), tree.node(to)) else { return };
        let camera = self.camera();
        let layer = from.layer();
        let middle = |end: NodeRef<'_>| {
            let at_rest = end.center() + end.way_to_rest().unwrap_or_default();
            camera.layer_to_window(layer).inverse() * (camera.layer_to_window(end.layer()) * at_rest)
        };
        let ends = [from, to].map(middle);
        if let Err(error) = self.viewer.scene.fly(picture, layer, ends, motion) {
            self.viewer.mistakes.add(format!("a picture cannot fly: {error}"), true);
        }
    }
}
