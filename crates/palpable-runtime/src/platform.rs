//! What a host needs from whichever loop drives it.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Wake, Waker};
use std::time::Duration;

use crate::{Speaker, Storage};

/// Time, waking, chance and storage. Drawing is no part of it: a loop lends a [`Target`](palpable_present::Target) apart.
pub trait Platform {
    /// The time since the game began. It never goes back.
    fn now(&self) -> Duration;

    /// Makes the loop call [`Host::tick`](crate::Host::tick) soon, from any thread.
    fn waker(&self) -> Waker;

    /// A random number, for a launch that names no seed. Every JSON reader holds it exactly.
    fn seed(&self) -> u64 {
        RandomState::new().hash_one(()) >> 11
    }

    /// Where the game's saves are kept.
    fn storage(&self) -> Box<dyn Storage>;

    /// Where the player's settings are kept, as TOML under the name `settings`. By default they last for one run.
    fn settings(&self) -> Box<dyn Storage> {
        Box::new(BTreeMap::new())
    }

    /// What makes sounds heard, if anything does.
    fn speaker(&self) -> Option<Box<dyn Speaker>> {
        None
    }

    /// Whether its loop speaks [`Host::take_speech`](crate::Host::take_speech) for a player who asks for that.
    fn has_voice(&self) -> bool {
        false
    }
}

/// A platform for tests, whose time moves only when told to. Clones share it.
///
/// Its seed is 0 and its storage is in memory.
#[derive(Clone, Debug, Default)]
pub struct Manual {
    now: Rc<Cell<Duration>>,
    woken: Arc<Woken>,
}

#[derive(Debug, Default)]
struct Woken(AtomicBool);

impl Manual {
    /// Moves the clock on. The host sees it at its next tick.
    pub fn advance(&self, by: Duration) {
        self.now.set(self.now.get() + by);
    }

    /// Whether anything has woken the loop since the last call.
    pub fn take_woken(&self) -> bool {
        self.woken.0.swap(false, Ordering::SeqCst)
    }
}

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::SeqCst);
    }
}

impl Platform for Manual {
    fn now(&self) -> Duration {
        self.now.get()
    }

    fn waker(&self) -> Waker {
        Arc::clone(&self.woken).into()
    }

    fn seed(&self) -> u64 {
        0
    }

    fn storage(&self) -> Box<dyn Storage> {
        Box::new(BTreeMap::new())
    }
}
