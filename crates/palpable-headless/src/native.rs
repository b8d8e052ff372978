//! The platform of a native program, with or without a window.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::task::Waker;
use std::time::{Duration, Instant};

use palpable_runtime::{Platform, Sound, Speaker, Storage, Voice};

use crate::FileStorage;
use crate::header::Header;

/// The system's clock, randomness and files. Clones share their time.
#[derive(Clone, Debug)]
pub struct Native {
    pub(crate) time: Time,
    pub(crate) saves: Saves,
    pub(crate) settings: Saves,
    waker: Waker,
    speaker: fn() -> Option<Box<dyn Speaker>>,
    has_voice: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Time {
    Real(Instant),
    Simulated(Rc<Cell<Duration>>),
}

#[derive(Clone, Debug)]
pub(crate) enum Saves {
    Files(FileStorage),
    Memory(BTreeMap<String, String>),
}

/// Stands in for the speaker that a recorded run had.
struct Silent;

impl Speaker for Silent {
    fn start(&mut self, _: Voice, _: &Sound, _: f32, _: bool) {}

    fn stop(&mut self, _: Voice) {}
}

impl Native {
    /// In real time from now, with saves in the folder of the game called `title`.
    pub fn new(title: &str, waker: Waker) -> Self {
        Self {
            time: Time::Real(Instant::now()),
            saves: Saves::Files(FileStorage::for_game(title)),
            settings: Saves::Files(FileStorage::for_settings()),
            waker,
            speaker: || None,
            has_voice: false,
        }
    }

    /// In simulated time, with no files.
    pub(crate) fn simulated(waker: Waker) -> Self {
        let (saves, settings) = (Saves::Memory(BTreeMap::new()), Saves::Memory(BTreeMap::new()));
        Self {
            time: Time::Simulated(Rc::default()),
            saves,
            settings,
            waker,
            speaker: || None,
            has_voice: false,
        }
    }

    /// With the saves, settings and abilities that a recorded run started from.
    pub(crate) fn as_recorded(&self, header: &Header) -> Self {
        let mut settings = BTreeMap::new();
        if let Some(text) = &header.settings {
            settings.insert("settings".to_owned(), text.clone());
        }
        let mut platform = self.clone();
        platform.saves = Saves::Memory(header.saves.clone());
        platform.settings = Saves::Memory(settings);
        platform.has_voice = header.system.is_some_and(|system| system.voice);
        if header.system.is_some_and(|system| system.sound) {
            platform.speaker = || Some(Box::new(Silent));
        }
        platform
    }

    /// Says that the loop speaks for a player who asks it to.
    #[must_use]
    pub fn with_voice(self) -> Self {
        Self { has_voice: true, ..self }
    }

    /// Plays sounds through the speaker that `open` gives. Otherwise it is silent.
    #[must_use]
    pub fn with_speaker(self, open: fn() -> Option<Box<dyn Speaker>>) -> Self {
        Self { speaker: open, ..self }
    }

    /// How long it is until a time on the platform's clock.
    pub fn until(&self, time: Duration) -> Duration {
        time.saturating_sub(self.now())
    }
}

impl Platform for Native {
    fn now(&self) -> Duration {
        match &self.time {
            Time::Real(start) => start.elapsed(),
            Time::Simulated(now) => now.get(),
        }
    }

    fn waker(&self) -> Waker {
        self.waker.clone()
    }

    fn speaker(&self) -> Option<Box<dyn Speaker>> {
        (self.speaker)()
    }

    fn has_voice(&self) -> bool {
        self.has_voice
    }

    fn storage(&self) -> Box<dyn Storage> {
        self.saves.open()
    }

    fn settings(&self) -> Box<dyn Storage> {
        self.settings.open()
    }
}

impl Saves {
    fn open(&self) -> Box<dyn Storage> {
        match self {
            Self::Files(files) => Box::new(files.clone()),
            Self::Memory(saves) => Box::new(saves.clone()),
        }
    }
}
