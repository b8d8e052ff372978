//! How an author describes motion.

use std::time::Duration;

use kurbo::Vec2;

use crate::Object;
use crate::node::Travel;

/// How long a change takes to show, and how it speeds up and slows down. A [`Duration`] becomes one by `into()`.
///
/// A view says only where things are. With a motion, the scene finds its own way there.
///
/// ```
/// # use std::time::Duration;
/// # use palpable_scene::*;
/// let third_card = Motion::new(Duration::from_millis(200)).delay(Duration::from_millis(160)).easing(Easing::Out);
/// let card = Object::new(3, "Card", Shape::rect(50.0, 70.0)).glide(third_card).enter(Transition::Fade, third_card);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Motion {
    pub(crate) duration: Duration,
    pub(crate) delay: Duration,
    easing: Easing,
}

/// How a [`Motion`]'s speed changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Easing {
    /// Not at all.
    Linear,
    /// It starts slowly.
    In,
    /// It ends slowly.
    Out,
    /// It starts and ends slowly.
    #[default]
    InOut,
    /// It goes a little too far, and comes back.
    Overshoot,
}

/// How an object comes into the picture, or goes out of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transition {
    /// From or to nothing, where it lies.
    Fade,
    /// From or to a point at its origin.
    Grow,
    /// It fades, from or to this far away in its layer's units.
    Slide(Vec2),
}

/// What a node does when it comes, goes and turns over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transitions {
    pub(crate) enter: Option<(Transition, Motion)>,
    pub(crate) leave: Option<(Transition, Motion)>,
    pub(crate) side: Option<(u32, Motion)>,
}

impl Transitions {
    pub(crate) const NONE: Self = Self { enter: None, leave: None, side: None };
}

impl Motion {
    /// One that starts at once, and starts and ends slowly.
    pub const fn new(duration: Duration) -> Self {
        Self { duration, delay: Duration::ZERO, easing: Easing::InOut }
    }

    /// The same after a wait.
    pub const fn delay(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// The same with another easing.
    pub const fn easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// Its wait and its duration together.
    pub fn length(self) -> Duration {
        self.delay.saturating_add(self.duration)
    }

    /// The share of its time that has gone, from 0 to 1.
    pub(crate) fn share(self, elapsed: Duration) -> f64 {
        if elapsed >= self.length() {
            return 1.0;
        }
        elapsed.saturating_sub(self.delay).div_duration_f64(self.duration.max(Duration::from_nanos(1)))
    }

    /// The share of its way that it has gone.
    pub(crate) fn progress(self, elapsed: Duration) -> f64 {
        let gone = self.share(elapsed);
        let left = 1.0 - gone;
        match self.easing {
            Easing::Linear => gone,
            Easing::In => gone * gone,
            Easing::Out => 1.0 - left * left,
            Easing::InOut => gone * gone * (3.0 - 2.0 * gone),
            Easing::Overshoot => 1.0 - left * left * (3.0 * left - 2.0),
        }
    }
}

impl From<Duration> for Motion {
    fn from(duration: Duration) -> Self {
        Self::new(duration)
    }
}

impl<K> Object<K> {
    /// Eases to each new place and opacity instead of jumping. It needs a key to follow a change of parent.
    ///
    /// On the board, it is painted and hit over all that is at rest until it arrives.
    pub fn glide(self, motion: impl Into<Motion>) -> Self {
        self.set(|node| node.extra_mut().travel = Some(Travel::Eased(motion.into())))
    }

    /// Moves evenly to each new place over one fixed step, so that frames between steps are smooth.
    pub fn interpolate(self) -> Self {
        self.set(|node| node.extra_mut().travel = Some(Travel::OverOneStep))
    }

    /// Comes in this way when it is added to a scene that is already showing.
    pub fn enter(self, transition: Transition, motion: impl Into<Motion>) -> Self {
        self.set(|node| node.extra_mut().transitions.enter = Some((transition, motion.into())))
    }

    /// Goes out this way when it is removed. Only its picture lingers: it is not hit, focused or heard.
    pub fn leave(self, transition: Transition, motion: impl Into<Motion>) -> Self {
        self.set(|node| node.extra_mut().transitions.leave = Some((transition, motion.into())))
    }

    /// Turns over about its origin whenever `side` changes, from how it looked to how it looks.
    pub fn flip(self, side: impl Into<u32>, motion: impl Into<Motion>) -> Self {
        self.set(|node| node.extra_mut().transitions.side = Some((side.into(), motion.into())))
    }
}
