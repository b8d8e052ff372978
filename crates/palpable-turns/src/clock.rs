//! The time that a person has for a move.

use std::time::Duration;

use palpable_runtime::{Context, Game, Timer};

/// A player is warned this many seconds ahead, which is long enough to ask for more time.
const WARNING: u32 = 20;

#[derive(Debug, Default)]
pub(crate) struct Clock {
    /// The seconds that are left, while there is a limit and a person is to move.
    pub(crate) left: Option<u32>,
    warning: u32,
    timer: Option<Timer>,
    /// Whether one of the toolkit's panels is open.
    pub(crate) is_covered: bool,
}

/// What a second has brought.
pub(crate) enum Tick {
    Quiet,
    Warning(u32),
    TimeIsUp,
}

impl Clock {
    /// Sets it for a new move, or with no seconds takes it away.
    pub(crate) fn set<G: Game>(&mut self, seconds: Option<u32>, context: &mut Context<G>) {
        self.left = seconds;
        self.warning = WARNING.min(seconds.unwrap_or_default() / 2);
        self.pause(context);
    }

    /// Has it run or wait. `second` is sent when the next has passed.
    pub(crate) fn run_if<G: Game>(&mut self, is_free: bool, second: G::Message, context: &mut Context<G>) {
        if !is_free || self.is_covered || self.left.is_none() {
            self.pause(context);
        } else if self.timer.is_none() {
            self.timer = Some(context.after(Duration::from_secs(1), second));
        }
    }

    pub(crate) fn tick(&mut self) -> Tick {
        self.timer = None;
        self.left = self.left.map(|left| left.saturating_sub(1));
        match self.left {
            Some(0) => {
                self.left = None;
                Tick::TimeIsUp
            }
            Some(left) if left == self.warning => Tick::Warning(left),
            _ => Tick::Quiet,
        }
    }

    fn pause<G: Game>(&mut self, context: &mut Context<G>) {
        if let Some(timer) = self.timer.take() {
            context.cancel(timer);
        }
    }
}
