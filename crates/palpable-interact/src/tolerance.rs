//! How much a press is forgiven.

use std::time::Duration;

use crate::{Pointer, Settings};

/// Margins and times for one kind of pointer. Distances are in logical pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance {
    /// A press that moves less than this is still a tap.
    pub(crate) slop: f64,
    /// How far from an object a press still finds it.
    pub(crate) margin: f64,
    /// A finger that rests this long asks for the secondary action.
    pub(crate) long_press: Option<Duration>,
    /// A second tap in the same place within this time may be a slip.
    pub(crate) double_tap: Duration,
}

impl Tolerance {
    pub(crate) fn of(pointer: Pointer, settings: &Settings) -> Self {
        let is_finger = matches!(pointer, Pointer::Touch(_));
        let (slop, margin, double_tap) = match (is_finger, settings.tremor) {
            (false, false) => (5.0, 0.0, 0),
            (true, false) => (12.0, 12.0, 250),
            (false, true) => (20.0, 12.0, 700),
            (true, true) => (30.0, 24.0, 700),
        };
        let long_press = Duration::from_secs(if settings.tremor { 3 } else { 1 });
        Self {
            slop,
            margin,
            long_press: is_finger.then_some(long_press),
            double_tap: Duration::from_millis(double_tap),
        }
    }
}
