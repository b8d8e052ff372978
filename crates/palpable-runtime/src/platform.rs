//! What a host needs from whichever loop drives it.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::task::Waker;
use std::time::Duration;

use crate::{Overlay, Speaker, Storage};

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

    /// What is laid over the game. `palpable::runtime::panels` gives the toolkit's menu, help, find and settings.
    fn overlay(&self) -> Overlay;

    /// What makes sounds heard, if anything does.
    fn speaker(&self) -> Option<Box<dyn Speaker>> {
        None
    }

    /// Whether its loop speaks [`Host::take_speech`](crate::Host::take_speech) for a player who asks for that.
    fn has_voice(&self) -> bool {
        false
    }
}

/// What a platform can do, as far as that decides which settings are worth offering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Abilities {
    /// Whether sounds are heard.
    pub has_sound: bool,
    /// Whether the game can speak with no screen reader.
    pub has_voice: bool,
    /// Whether there is another presenter to switch to.
    pub has_other_presenters: bool,
}
