//! The least platform that a game can be played on.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Wake, Waker};
use std::time::Duration;

use palpable_runtime::{Overlay, Platform, Storage};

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

    fn overlay(&self) -> Overlay {
        crate::panels()
    }

    fn storage(&self) -> Box<dyn Storage> {
        Box::new(BTreeMap::new())
    }
}
