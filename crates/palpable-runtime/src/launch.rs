//! The choices made once, before the window opens.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::path::PathBuf;
use std::time::Duration;

use palpable_controls::{Theme, Themes};
use palpable_interact::{Phrases, Settings};
use palpable_present::Offer;
use palpable_scene::{Fonts, Size, Viewport};

use crate::Step;
use crate::settings::check_settings;

/// The most physical pixels along either side of a viewport.
pub const MAX_VIEWPORT_SIDE: u32 = 16_384;

/// How a game starts: its title, size, presenters and limits.
///
/// The same launch serves a window, a page and a test. Begin with [`Launch::new`] and set the fields that differ.
/// The command line may then change some, such as the seed. All are [checked](Self::check) before anything shows.
///
/// ```
/// # use palpable_runtime::{Launch, Step};
/// let launch = Launch { step: Step::fixed(30.0), ..Launch::new("Lamps").size(480.0, 480.0) };
/// assert!(launch.check().is_ok());
/// ```
#[derive(Clone, Debug)]
pub struct Launch {
    /// The window's title. It also names the folder of saved games.
    pub title: String,
    /// The viewport's size in logical pixels.
    pub size: Size,
    /// Physical pixels to a logical one, without a window. A window follows its display.
    pub scale_factor: f64,
    /// Whether the window fills the screen.
    pub fullscreen: bool,
    /// How steps are spaced, for a game that takes any.
    pub step: Step,
    /// The presenters on offer, in the order that the player goes round them.
    pub presenters: Vec<Offer>,
    /// The presenter to start on. Without one, the first that prefers this machine, else the fallback.
    pub presenter: Option<String>,
    /// The presenter that takes over when another fails. Without one, the first on offer.
    pub fallback: Option<String>,
    /// What decides which object a press is on.
    pub picking: Picking,
    /// How much the game may hold at once.
    pub capacities: Capacities,
    /// The fonts that text is shaped with.
    pub fonts: Fonts,
    /// How controls and the toolkit's own panels look.
    pub themes: Themes,
    /// Whether a view that has no Menu button is given one. The menu's key works either way.
    pub menu_button: bool,
    /// The keys and options, wherever the player has not chosen otherwise.
    pub settings: Settings,
    /// The languages that the toolkit can speak. The first is the default.
    pub languages: Vec<Phrases>,
    /// What [`Context::seed`](crate::Context::seed) gives. Without one, a random number.
    pub seed: Option<u64>,
    /// Whether to play by lines of text instead of in a window.
    pub headless: Option<Headless>,
    /// A file to write the run to, as a script that replays it.
    pub record: Option<PathBuf>,
    /// Whether a piped script uses the player's own saves and settings. Otherwise it has its own, in memory.
    pub real_saves: bool,
    /// The game's own options. See [`Self::option`].
    pub options: Vec<GameOption>,
    /// The game's own arguments, for a recording to keep. They are filled in just before [`Game::launch`](crate::Game::launch).
    ///
    /// A program that acts on its arguments before that sets them itself. A replay with others is then refused.
    pub arguments: Option<Vec<String>>,
    /// The files that the game is made from, each by what a message calls it, such as "the board".
    ///
    /// No output replaces one, and a recording is refused if one has changed. Each argument that names a file is
    /// added before [`Game::launch`](crate::Game::launch), where a game can take out one that it only writes to.
    pub inputs: BTreeMap<String, PathBuf>,
    /// How many times the game's layout has changed since its first release.
    ///
    /// A recording holds clicks as positions, so add one when objects move. Older recordings then say so, where
    /// they would have played other moves.
    pub layout: u32,
}

/// An option that a game takes, besides the toolkit's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameOption {
    /// Its name, without dashes.
    pub name: String,
    /// What help calls its value, such as `NUMBER`, unless it takes none.
    pub value: Option<String>,
    /// What it does, in one line.
    pub help: String,
}

/// How to play without a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Headless {
    /// Whether each line is answered with one line of JSON.
    pub json: bool,
    /// Whether time passes by itself, as for a server, instead of by `wait`.
    pub real_time: bool,
}

/// What decides which object a press is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Picking {
    /// The scene's exact hit test, which means the same everywhere and never waits.
    #[default]
    Reference,
    /// The mounted presenter's own pick.
    Presenter,
}

/// Limits past which a game goes on with less, and logs that once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capacities {
    /// Labelled objects in a view. Later ones in tree order are left out of picture, hits, focus and mirror.
    pub objects: usize,
    /// Different sprite frames and image fills in a view. Later ones are not drawn.
    pub images: usize,
    /// Announcements waiting to be spoken. The oldest give way.
    pub announcements: usize,
    /// Sounds playing at once. The oldest one-off sound gives way.
    pub sounds: usize,
}

/// A field of a [`Launch`] that breaks its rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the launch's {field} is {value}, but must be {rule}")]
pub struct LaunchError {
    /// The field's name.
    pub field: &'static str,
    /// What it holds.
    pub value: String,
    /// What it should hold.
    pub rule: String,
}

impl Default for Capacities {
    fn default() -> Self {
        Self { objects: 2_000_000, images: 16_384, announcements: 1_024, sounds: 64 }
    }
}

impl Default for Launch {
    fn default() -> Self {
        Self::new("Palpable")
    }
}

impl Launch {
    /// A window of 960 by 720 with this title.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            size: Size::new(960.0, 720.0),
            scale_factor: 1.0,
            fullscreen: false,
            step: Step::fixed(60.0),
            presenters: Vec::new(),
            presenter: None,
            fallback: None,
            picking: Picking::default(),
            capacities: Capacities::default(),
            fonts: Fonts::default(),
            themes: Themes::default(),
            menu_button: true,
            settings: Settings::default(),
            languages: vec![Phrases::english(), Phrases::spanish()],
            seed: None,
            headless: None,
            record: None,
            real_saves: false,
            options: Vec::new(),
            arguments: None,
            inputs: BTreeMap::new(),
            layout: 0,
        }
    }

    /// Sets the viewport's size in logical pixels.
    #[must_use]
    pub fn size(self, width: f64, height: f64) -> Self {
        Self { size: Size::new(width, height), ..self }
    }

    /// Uses one theme whether the player prefers light or dark. High contrast stays as it is.
    #[must_use]
    pub fn theme(mut self, theme: Theme) -> Self {
        self.themes.light = theme.clone();
        self.themes.dark = theme;
        self
    }

    /// Declares an option of the game's own that takes a value.
    ///
    /// It is then listed by `--help`, and can be given in a page's address, as in `#deal=7`. However it was written,
    /// [`Game::launch`](crate::Game::launch) gets two arguments: `--deal` and `7`.
    ///
    /// ```
    /// # use palpable_runtime::Launch;
    /// let launch = Launch::new("Cards").option("deal", "NUMBER", "play this deal").flag("easy", "draw one card");
    /// assert_eq!(launch.options.len(), 2);
    /// ```
    #[must_use]
    pub fn option(mut self, name: &str, value: &str, help: &str) -> Self {
        self.options.push(GameOption { name: name.into(), value: Some(value.into()), help: help.into() });
        self
    }

    /// Declares an [option](Self::option) that takes no value.
    #[must_use]
    pub fn flag(mut self, name: &str, help: &str) -> Self {
        self.options.push(GameOption { name: name.into(), value: None, help: help.into() });
        self
    }

    /// Adds the game's words in the language with this tag, written in [Fluent](https://projectfluent.org).
    ///
    /// Any message that another language lacks is taken from here. For a language that the toolkit does not speak,
    /// first add [its phrases](Phrases::new) to `languages`.
    ///
    /// ```
    /// # use palpable_runtime::Launch;
    /// let launch = Launch::new("Cards").words("en", "pass = Pass").words("es", "pass = Paso");
    /// assert!(launch.check().is_ok());
    /// assert!(launch.words("en", "pass = {").check().is_err());
    /// ```
    #[must_use]
    pub fn words(mut self, tag: &str, fluent: &str) -> Self {
        let is_own =
            |language: &Phrases| language.language_tag().is_some_and(|own| own.eq_ignore_ascii_case(tag));
        if !self.languages.iter().any(is_own) {
            self.languages.push(Phrases::new(tag, &format!("language = {tag}")));
        }
        let lent = Phrases::new(tag, "").with_game(fluent);
        let add = |language: Phrases| {
            if is_own(&language) { language.with_game(fluent) } else { language.or_game_of(&lent) }
        };
        self.languages = self.languages.into_iter().map(add).collect();
        self
    }

    /// Offers a presenter, in place of any with the same name.
    #[must_use]
    pub fn offer(mut self, offer: Offer) -> Self {
        match self.presenters.iter_mut().find(|known| known.name() == offer.name()) {
            Some(known) => *known = offer,
            None => self.presenters.push(offer),
        }
        self
    }

    /// The viewport that the game starts in.
    pub fn viewport(&self) -> Viewport {
        Viewport { size: self.size, scale_factor: self.scale_factor }
    }

    /// The names of the presenters on offer.
    pub fn presenter_names(&self) -> Vec<String> {
        self.presenters.iter().map(|offer| offer.name().into()).collect()
    }

    /// Checks every field. A host does this itself before it starts.
    ///
    /// # Errors
    ///
    /// The first field that breaks its rule, with its value and the rule.
    pub fn check(&self) -> Result<(), LaunchError> {
        let within = |value: f64, least: f64, most: f64| (least..=most).contains(&value);
        let Capacities { objects, images, announcements, sounds } = self.capacities;
        let side = f64::from(MAX_VIEWPORT_SIDE) / self.scale_factor;
        rule("title", &self.title, !self.title.trim().is_empty(), "more than blank")?;
        rule(
            "scale_factor",
            self.scale_factor,
            self.scale_factor > 0.0 && self.scale_factor <= 16.0,
            "above 0 and at most 16",
        )?;
        rule(
            "size.width",
            self.size.width,
            within(self.size.width, 1.0, side),
            &format!("from 1 to {side}"),
        )?;
        rule(
            "size.height",
            self.size.height,
            within(self.size.height, 1.0, side),
            &format!("from 1 to {side}"),
        )?;
        if let Some((name, allowed)) = check_settings(&self.settings) {
            return Err(LaunchError {
                field: "settings",
                value: format!("out of range in {name}"),
                rule: allowed,
            });
        }
        for theme in [&self.themes.light, &self.themes.dark, &self.themes.high_contrast] {
            rule("theme's text_size", theme.text_size, within(theme.text_size, 6.0, 64.0), "from 6 to 64")?;
            let lengths = [theme.radius, theme.spacing, theme.line_width];
            let are_sound = lengths.iter().all(|&length| within(length, 0.0, 64.0));
            rule("theme's radius, spacing and line_width", lengths, are_sound, "from 0 to 64")?;
        }
        rule("languages", [(); 0], !self.languages.is_empty(), "at least one")?;
        for language in &self.languages {
            let errors = language.errors();
            rule("words", &errors, errors.is_empty(), "sound Fluent")?;
        }
        match self.step {
            Step::Fixed { rate, catch_up } => {
                rule("step.rate", rate, within(rate, 0.001, 1000.0), "from 0.001 to 1000 a second")?;
                rule("step.catch_up", catch_up, catch_up > 0, "at least 1")?;
            }
            Step::Variable { least, greatest } => {
                let range = Duration::from_millis(1)..=Duration::from_secs(1000);
                rule("step.least", least, range.contains(&least), "from 1 ms to 1000 s")?;
                rule("step.greatest", greatest, greatest >= least, "no less than step.least")?;
            }
        }
        rule("capacities.objects", objects, objects > 0, "at least 1")?;
        rule("capacities.images", images, images > 0, "at least 1")?;
        rule("capacities.announcements", announcements, announcements > 0, "at least 1")?;
        rule("capacities.sounds", sounds, sounds > 0, "at least 1")?;
        let names = self.presenter_names();
        for (field, name) in [("presenter", &self.presenter), ("fallback", &self.fallback)] {
            if let Some(name) = name {
                rule(field, name, names.contains(name), &format!("one of {names:?}"))?;
            }
        }
        Ok(())
    }
}

fn rule(field: &'static str, value: impl Debug, holds: bool, rule: &str) -> Result<(), LaunchError> {
    if holds { Ok(()) } else { Err(LaunchError { field, value: format!("{value:?}"), rule: rule.into() }) }
}
