//! What a player has chosen.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::{Chord, Keymap, Verbosity};

/// A player's keys and options. All but `game_keys` are shared by every game.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The name or tag of one of the launch's languages. Any other means the first of them.
    pub language: String,
    /// What text sizes are multiplied by, from 0.5 to 4.
    pub text_scale: f64,
    /// Whether controls are light or dark.
    pub theme: ColorScheme,
    /// Whether the system is dark. A platform sets it, and it is not stored.
    pub is_system_dark: bool,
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
    /// Whether presses get wider margins and longer times, and a quick second one is taken for a slip.
    pub tremor: bool,
    /// Whether edges, selection, refusals and wrapping make a sound.
    pub cues: bool,
    /// How loud all sounds are, from 0 to 1.
    pub volume: f64,
    /// Whether the game speaks by itself, for a player with no screen reader.
    pub self_voice: bool,
    /// How many switches scan the game: none, one or two. Space chooses; with two, Enter goes on.
    pub switches: u8,
    /// How long one switch's scan stays on each choice, from 0.25 to 10.
    pub scan_seconds: f64,
    /// The toolkit's keys.
    pub keymap: Keymap,
    /// The keys of this game's actions, by id, wherever the player has chosen them.
    pub game_keys: BTreeMap<String, Vec<Chord>>,
}

/// Which of a game's themes a player wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ColorScheme {
    /// As the system is.
    System,
    /// Always light.
    Light,
    /// Always dark.
    Dark,
}

impl ColorScheme {
    /// Each of them.
    pub const ALL: [Self; 3] = [Self::System, Self::Light, Self::Dark];

    /// Its name in the settings file.
    pub fn id(self) -> &'static str {
        match self {
            Self::System => "system",
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }
}

impl Settings {
    /// The least and the most that `text_scale` can be.
    pub const TEXT_SCALES: RangeInclusive<f64> = 0.5..=4.0;
    /// The least and the most that `scan_seconds` can be.
    pub const SCAN_SECONDS: RangeInclusive<f64> = 0.25..=10.0;
    /// The least and the most that `volume` can be.
    pub const VOLUMES: RangeInclusive<f64> = 0.0..=1.0;

    /// Whether controls are to be dark.
    pub fn is_dark(&self) -> bool {
        self.theme == ColorScheme::Dark || (self.theme == ColorScheme::System && self.is_system_dark)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: String::new(),
            text_scale: 1.0,
            theme: ColorScheme::System,
            is_system_dark: true,
            high_contrast: false,
            reduced_motion: false,
            captions: false,
            speech: Verbosity::Normal,
            speak_hover: false,
            only_targets: false,
            tremor: false,
            cues: true,
            volume: 1.0,
            self_voice: false,
            switches: 0,
            scan_seconds: 1.5,
            keymap: Keymap::default(),
            game_keys: BTreeMap::new(),
        }
    }
}
