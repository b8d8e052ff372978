//! The platform of a native program, with or without a window.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::task::Waker;
use std::time::{Duration, Instant};

use palpable_runtime::{Overlay, Platform, Sound, Speaker, Storage, Voice};

use crate::FileStorage;
use crate::header::Header;

/// The system's clock, randomness and files. Clones share their time.
#[derive(Clone, Debug)]
pub struct Native {
    time: Time,
    saves: Saves,
    settings: Saves,
    waker: Waker,
    speaker: fn() -> Option<Box<dyn Speaker>>,
    has_voice: bool,
}

#[derive(Clone, Debug)]
enum Time {
    Real(Instant),
    Simulated(Rc<Cell<Duration>>),
}

#[derive(Clone, Debug)]
enum Saves {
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
        Self::simulated(waker).in_real_time().with_files(title)
    }

    /// In simulated time, with saves and settings in memory.
    pub fn simulated(waker: Waker) -> Self {
        Self {
            time: Time::Simulated(Rc::default()),
            saves: Saves::Memory(BTreeMap::new()),
            settings: Saves::Memory(BTreeMap::new()),
            waker,
            speaker: || None,
            has_voice: false,
        }
    }

    /// In real time from now.
    #[must_use]
    pub fn in_real_time(self) -> Self {
        Self { time: Time::Real(Instant::now()), ..self }
    }

    /// With the player's own settings, and their saves of the game called `title`.
    #[must_use]
    pub fn with_files(self, title: &str) -> Self {
        Self {
            saves: Saves::Files(FileStorage::for_game(title)),
            settings: Saves::Files(FileStorage::for_settings()),
            ..self
        }
    }

    /// With these saves, in memory.
    #[must_use]
    pub fn with_saves(self, saves: BTreeMap<String, String>) -> Self {
        Self { saves: Saves::Memory(saves), ..self }
    }

    /// With the saves, settings and abilities that a recorded run started from.
    #[must_use]
    pub fn as_recorded(&self, header: &Header) -> Self {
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

    /// Whether time passes only when it is [told to](Self::pass_to).
    pub fn is_simulated(&self) -> bool {
        matches!(self.time, Time::Simulated(_))
    }

    /// Moves simulated time on to `time`. In real time, it sleeps until then or until the thread is unparked.
    pub fn pass_to(&self, time: Duration) {
        match &self.time {
            Time::Simulated(now) => now.set(time.max(now.get())),
            Time::Real(_) => std::thread::park_timeout(self.until(time)),
        }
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

    fn overlay(&self) -> Overlay {
        palpable_shell::panels()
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
