//! What a player has chosen.

use crate::{Keymap, Verbosity};

/// A player's keys and options. They are shared by every game.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The name or tag of one of the launch's languages. Any other means the first of them.
    pub language: String,
    /// What text sizes are multiplied by, from 0.5 to 4.
    pub text_scale: f64,
    /// Whether controls are drawn in the starkest colours, and marks more heavily.
    pub high_contrast: bool,
    /// Whether every move is instant.
    pub reduced_motion: bool,
    /// Whether announcements are also shown.
    pub captions: bool,
    /// How much is said beyond the game's own news.
    pub speech: Verbosity,
    /// Whether the object under the mouse is announced.
    pub speak_hover: bool,
    /// Whether arrows visit only the targets while there are any.
    pub only_targets: bool,
    /// Whether edges, selection, refusals and wrapping make a sound.
    pub cues: bool,
    /// Whether the game speaks by itself, for a player with no screen reader.
    pub self_voice: bool,
    /// How many switches scan the game: none, one or two. Space chooses; with two, Enter goes on.
    pub switches: u8,
    /// How long one switch's scan stays on each choice, from 0.25 to 10.
    pub scan_seconds: f64,
    /// The keys.
    pub keymap: Keymap,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: String::new(),
            text_scale: 1.0,
            high_contrast: false,
            reduced_motion: false,
            captions: false,
            speech: Verbosity::Normal,
            speak_hover: false,
            only_targets: false,
            cues: true,
            self_voice: false,
            switches: 0,
            scan_seconds: 1.5,
            keymap: Keymap::default(),
        }
    }
}
