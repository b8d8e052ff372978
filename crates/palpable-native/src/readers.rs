//! The screen readers of each desktop.

use std::sync::{Arc, Mutex, PoisonError};
use std::task::Waker;
use std::time::Duration;

use palpable_interact::accesskit::Role;
use palpable_interact::{Channel, ReaderProfile};

/// Orca from version 45.
pub const ANNOUNCING_ORCA: ReaderProfile = ReaderProfile {
    // It ignores an event that comes within 0.1 s of the last, unless that is from a notification, as an alert is.
    channel: Channel::LiveRegion(Role::Alert),
    focus_interrupts: true,
    remembers_names: true,
    pause: Duration::from_millis(200),
    describes_places: true,
    reads_labels_on_entering: true,
    // Version 48 says twice the zones that focus enters on its way to one.
    reads_spin_buttons: false,
    reads_zones_after_removal: true,
    // It searches a whole panel for labels on entering it, which takes minutes, but passes over a scroll pane, which
    // is what AccessKit makes of a tab panel.
    group_role: Role::TabPanel,
    hits_by_boxes: true,
};

/// Orca before version 45, which ignores announcements.
pub const OLDER_ORCA: ReaderProfile = ReaderProfile {
    channel: Channel::FocusDescription,
    remembers_names: false,
    reads_spin_buttons: true,
    reads_zones_after_removal: false,
    ..ANNOUNCING_ORCA
};

/// NVDA, JAWS and Narrator, which queue what they are told.
pub const WINDOWS_READERS: ReaderProfile = ReaderProfile {
    channel: Channel::LiveRegion(Role::Label),
    focus_interrupts: false,
    remembers_names: false,
    pause: Duration::from_millis(100),
    describes_places: true,
    reads_labels_on_entering: false,
    reads_spin_buttons: true,
    reads_zones_after_removal: true,
    group_role: Role::Group,
    hits_by_boxes: true,
};

/// The reader of macOS.
pub const VOICEOVER: ReaderProfile = ReaderProfile { focus_interrupts: true, ..WINDOWS_READERS };

/// Knows which kind of screen reader is listening, as readers come and go.
#[derive(Clone, Debug)]
pub struct ScreenReaders(Arc<Mutex<ReaderProfile>>);

impl ScreenReaders {
    /// Starts to watch, and wakes `waker` whenever the profile changes. Call it once a reader may be there.
    pub fn watch(waker: Waker) -> Self {
        let profile = if cfg!(windows) {
            WINDOWS_READERS
        } else if cfg!(target_vendor = "apple") {
            VOICEOVER
        } else {
            ReaderProfile { group_role: ANNOUNCING_ORCA.group_role, ..ReaderProfile::default() }
        };
        let readers = Self(Arc::new(Mutex::new(profile)));
        readers.follow_listeners(waker);
        readers
    }

    /// The profile of the reader that is listening now.
    pub fn profile(&self) -> ReaderProfile {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(all(unix, not(target_vendor = "apple"), not(target_os = "android")))]
    fn follow_listeners(&self, waker: Waker) {
        use crate::listeners::{self, ListenedFor};

        let unheard = self.profile();
        let shared = Arc::downgrade(&self.0);
        listeners::watch(move |listening| {
            let Some(shared) = shared.upgrade() else { return false };
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = match listening {
                ListenedFor::Announcements => ANNOUNCING_ORCA,
                ListenedFor::DescriptionsOnly => OLDER_ORCA,
                ListenedFor::Neither => unheard,
            };
            waker.wake_by_ref();
            true
        });
    }

    /// Only AT-SPI tells what its readers listen for.
    #[cfg(not(all(unix, not(target_vendor = "apple"), not(target_os = "android"))))]
    fn follow_listeners(&self, _: Waker) {}
}
