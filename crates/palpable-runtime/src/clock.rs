//! When steps happen.

use std::time::Duration;

/// The time as one step sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The length of this step.
    pub delta: Duration,
    /// The sum of all steps, this one included. Time that was dropped or paused does not count.
    pub elapsed: Duration,
    /// How many steps there have been, this one included.
    pub steps: u64,
}

/// How a game's steps are spaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Equal steps.
    Fixed {
        /// Steps a second.
        rate: f64,
        /// The most steps to run at once after a delay. The rest of the delay is dropped.
        catch_up: u32,
    },
    /// One step for however long has passed.
    Variable {
        /// No step is run until this long has passed.
        least: Duration,
        /// A longer delay counts as this long.
        greatest: Duration,
    },
}

impl Step {
    /// Equal steps at `rate` a second, catching up by at most five.
    pub fn fixed(rate: f64) -> Self {
        Self::Fixed { rate, catch_up: 5 }
    }

    /// The least time between steps.
    pub(crate) fn period(self) -> Duration {
        match self {
            Self::Fixed { rate, .. } => Duration::from_secs_f64(rate.recip()),
            Self::Variable { least, .. } => least,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Stepper {
    step: Step,
    /// When the latest step was due.
    latest: Duration,
    clock: Clock,
}

impl Stepper {
    pub(crate) fn new(step: Step) -> Self {
        Self { step, latest: Duration::ZERO, clock: Clock::default() }
    }

    /// Drops the time up to `now`, as after a pause.
    pub(crate) fn restart(&mut self, now: Duration) {
        self.latest = now;
    }

    /// The earliest that the next step can be.
    pub(crate) fn next(&self) -> Duration {
        self.latest + self.step.period()
    }

    /// When the next step counts as happening, if it is due by `now`.
    pub(crate) fn due(&self, now: Duration) -> Option<Duration> {
        let period = self.step.period();
        let behind = now.checked_sub(self.next())?;
        Some(match self.step {
            Step::Variable { .. } => now,
            Step::Fixed { catch_up, .. } => {
                let dropped =
                    (behind.as_nanos() / period.as_nanos()).saturating_sub(u128::from(catch_up - 1));
                self.next() + Duration::from_nanos_u128(dropped * period.as_nanos())
            }
        })
    }

    /// Takes the step that is due at `at`.
    pub(crate) fn take(&mut self, at: Duration) -> Clock {
        let delta = match self.step {
            Step::Fixed { .. } => self.step.period(),
            Step::Variable { greatest, .. } => (at - self.latest).min(greatest),
        };
        self.latest = at;
        self.clock = Clock { delta, elapsed: self.clock.elapsed + delta, steps: self.clock.steps + 1 };
        self.clock
    }
}
