//! What a view can depend on besides the game's state.

use std::rc::Rc;

use palpable_controls::Theme;
use palpable_interact::{ActionInfo, Phrases, Settings};
use palpable_scene::{Fonts, Key, Rect, Viewport};

use crate::{Abilities, View};

#[derive(Debug)]
pub(crate) struct Surroundings {
    pub(crate) title: String,
    pub(crate) fonts: Fonts,
    pub(crate) languages: Vec<Phrases>,
    pub(crate) abilities: Abilities,
    pub(crate) viewport: Viewport,
    pub(crate) presenter: String,
    pub(crate) settings: Rc<Settings>,
    pub(crate) phrases: Phrases,
    pub(crate) theme: Rc<Theme>,
    pub(crate) actions: Rc<[ActionInfo]>,
    /// Where the Menu button goes if the game places none.
    pub(crate) corner: Rect,
}

/// How much of its surroundings a part of a view has looked at, and so when it must be made again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reliance {
    #[default]
    Nothing,
    /// The window, the presenter and the player's settings.
    Setting,
    /// The actions too, which change with the game's state.
    Everything,
}

impl Surroundings {
    pub(crate) fn agrees_with(&self, other: &Self, reliance: Reliance) -> bool {
        let setting = || {
            self.viewport == other.viewport
                && self.presenter == other.presenter
                && self.settings == other.settings
        };
        match reliance {
            Reliance::Nothing => true,
            Reliance::Setting => setting(),
            Reliance::Everything => setting() && self.actions == other.actions && self.corner == other.corner,
        }
    }
}

impl<K: Key> View<K> {
    /// The size of the window.
    pub fn viewport(&self) -> Viewport {
        self.rely_on(Reliance::Setting).viewport
    }

    /// What the player wants text sizes multiplied by.
    pub fn text_scale(&self) -> f64 {
        self.settings().text_scale
    }

    /// Whether the player wants the starkest colours.
    pub fn high_contrast(&self) -> bool {
        self.settings().high_contrast
    }

    /// Whether the player wants no motion. The scene sees to its own; this is for what a game moves by itself.
    pub fn reduced_motion(&self) -> bool {
        self.settings().reduced_motion
    }

    /// The theme that the player's settings have chosen among the launch's.
    pub fn theme(&self) -> &Theme {
        &self.rely_on(Reliance::Setting).theme
    }

    /// The player's keys and options.
    pub fn settings(&self) -> &Settings {
        &self.rely_on(Reliance::Setting).settings
    }

    /// The toolkit's phrases, in the player's language.
    pub fn phrases(&self) -> &Phrases {
        &self.rely_on(Reliance::Setting).phrases
    }

    /// The languages on offer.
    pub fn languages(&self) -> &[Phrases] {
        &self.surroundings.languages
    }

    /// What this platform can do.
    pub fn abilities(&self) -> Abilities {
        self.surroundings.abilities
    }

    /// The game's actions as they are now, then the toolkit's that have panels.
    pub fn actions(&self) -> &[ActionInfo] {
        &self.rely_on(Reliance::Everything).actions
    }

    /// The name of the presenter that will draw this view.
    pub fn presenter(&self) -> &str {
        &self.rely_on(Reliance::Setting).presenter
    }

    pub(super) fn rely_on(&self, reliance: Reliance) -> &Surroundings {
        self.reliance.set(self.reliance.get().max(reliance));
        &self.surroundings
    }
}
