//! The system's own settings for contrast, motion and dark colours.

use std::fmt;
use std::sync::mpsc;
use std::task::Waker;
use std::time::Duration;

use mundy::{Interest, Preferences, Subscription};
use palpable_interact::Settings;

/// How long a game waits at its start to be told. A later answer is still taken.
const PATIENCE: Duration = Duration::from_millis(200);

/// Follows whether the user has asked every program for high contrast, reduced motion or dark colours.
pub struct SystemPreferences {
    /// The game's own defaults.
    defaults: Settings,
    changes: mpsc::Receiver<Preferences>,
    _subscription: Subscription,
}

impl SystemPreferences {
    /// Lays the system's preferences over a game's `defaults`, and wakes `waker` at each later change.
    ///
    /// Call it on the main thread.
    pub fn watch(defaults: &mut Settings, waker: Waker) -> Self {
        let (sender, changes) = mpsc::channel();
        let interest = Interest::ColorScheme | Interest::Contrast | Interest::ReducedMotion;
        let subscription = Preferences::subscribe(interest, move |preferences| {
            _ = sender.send(preferences);
            waker.wake_by_ref();
        });
        let system = Self { defaults: defaults.clone(), changes, _subscription: subscription };
        if let Ok(preferences) = system.changes.recv_timeout(PATIENCE) {
            *defaults = system.over_defaults(preferences);
        }
        system
    }

    /// The game's defaults under the system's preferences, if those have changed since the last call.
    pub fn take_change(&self) -> Option<Settings> {
        self.changes.try_iter().last().map(|preferences| self.over_defaults(preferences))
    }

    fn over_defaults(&self, preferences: Preferences) -> Settings {
        Settings {
            high_contrast: self.defaults.high_contrast || preferences.contrast.is_more(),
            reduced_motion: self.defaults.reduced_motion || preferences.reduced_motion.is_reduce(),
            is_system_dark: preferences.color_scheme.is_dark(),
            ..self.defaults.clone()
        }
    }
}

impl fmt::Debug for SystemPreferences {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SystemPreferences").finish_non_exhaustive()
    }
}
