//! Gathers the trouble that wgpu reports out of band.

use std::sync::{Arc, OnceLock, Weak};

use palpable_present::{Alarm, Failure};
use wgpu::{Device, PollType};

/// The first thing that went wrong in one mount.
#[derive(Debug)]
pub(crate) struct Watch(Arc<(OnceLock<Failure>, Alarm)>);

/// A hold on a [`Watch`] that may outlive the mount, and then does nothing.
#[derive(Clone, Debug)]
pub(crate) struct Reporter(Weak<(OnceLock<Failure>, Alarm)>);

impl Watch {
    pub(crate) fn new(alarm: Alarm) -> Self {
        Self(Arc::new((OnceLock::new(), alarm)))
    }

    pub(crate) fn reporter(&self) -> Reporter {
        Reporter(Arc::downgrade(&self.0))
    }

    pub(crate) fn follow(&self, device: &Device) {
        let on_loss = self.reporter();
        let on_error = self.reporter();
        device.set_device_lost_callback(move |reason, detail| {
            on_loss.report(Failure::new(format_args!("the GPU device was lost ({reason:?}) {detail}")));
        });
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.report(Failure::new(format_args!("GPU error: {error}")))
        }));
    }
}

impl Reporter {
    pub(crate) fn report(&self, failure: Failure) {
        if let Some((first, alarm)) = self.0.upgrade().as_deref() {
            alarm.raise(first.get_or_init(|| failure).clone());
        }
    }

    /// Polls the device, since a loss is reported only then, and fails if anything has gone wrong.
    pub(crate) fn poll(&self, device: &Device, how: PollType) -> Result<(), Failure> {
        let watch = self.0.upgrade().ok_or_else(|| Failure::new("the presenter has been disposed"))?;
        let polled = device.poll(how);
        watch.0.get().cloned().map_or(polled.map(drop).map_err(Failure::new), Err)
    }
}
