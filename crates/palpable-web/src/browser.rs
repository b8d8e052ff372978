//! The page's clock, chance, storage and sound.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Poll, Wake, Waker};
use std::time::Duration;

use atomic_waker::AtomicWaker;
use palpable_runtime::{Overlay, Platform, Speaker, Storage};
use web_sys::Performance;

use crate::storage::LocalStorage;
use crate::{dom, sound};

/// Clones share their time and their bell.
#[derive(Clone)]
pub(crate) struct Browser {
    clock: Performance,
    start: f64,
    title: String,
    bell: Arc<Bell>,
}

#[derive(Default)]
struct Bell {
    is_rung: AtomicBool,
    listener: AtomicWaker,
}

impl Browser {
    pub(crate) fn new(title: &str) -> Self {
        let clock = dom::window().performance().expect("a page has a clock");
        Self { start: clock.now(), clock, title: title.into(), bell: Arc::default() }
    }

    /// Waits until the waker has been woken.
    pub(crate) async fn woken(&self) {
        std::future::poll_fn(|context| {
            self.bell.listener.register(context.waker());
            if self.bell.is_rung.swap(false, Ordering::SeqCst) { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }
}

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        self.is_rung.store(true, Ordering::SeqCst);
        self.listener.wake();
    }
}

impl Platform for Browser {
    fn now(&self) -> Duration {
        Duration::from_secs_f64((self.clock.now() - self.start) / 1e3)
    }

    fn waker(&self) -> Waker {
        Arc::clone(&self.bell).into()
    }

    fn seed(&self) -> u64 {
        dom::random()
    }

    fn overlay(&self) -> Overlay {
        palpable_shell::panels()
    }

    fn storage(&self) -> Box<dyn Storage> {
        Box::new(LocalStorage(format!("palpable/{}/", self.title)))
    }

    fn settings(&self) -> Box<dyn Storage> {
        Box::new(LocalStorage("palpable/".into()))
    }

    fn speaker(&self) -> Option<Box<dyn Speaker>> {
        Some(Box::new(sound::Loudspeaker::default()))
    }

    fn has_voice(&self) -> bool {
        sound::has_voice()
    }
}
