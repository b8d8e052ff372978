//! Gliding from one place to the next. Hits follow what is shown.

use std::f64::consts::{PI, TAU};
use std::time::Duration;

use kurbo::Affine;

use super::settle::MOVE;
use super::{NONE, Tree};
use crate::node::Travel;
use crate::{Easing, Motion};

/// The scale of what is edge on, or has yet to grow. At no size at all it would have no place.
pub(crate) const SLIVER: f64 = 0.001;
/// Something that never stops moving has its bounds logged this often.
const REPORT_EVERY: Duration = Duration::from_secs(1);

/// How objects that glide or interpolate move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pace {
    /// Makes every move instant.
    pub reduced_motion: bool,
    /// The length of a fixed step, over which [`Object::interpolate`](crate::Object::interpolate) moves.
    pub step: Duration,
}

/// How a node is shown, in its layer's units, so that a change of parent does not jump.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub(crate) to_layer: Affine,
    pub(crate) opacity: f32,
}

/// What kind of way a node is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gait {
    Eased,
    OverOneStep,
    /// It does not show while it waits.
    Flight,
    /// The side of a flip that shows first, and the one that shows second.
    TurningAway,
    TurningUp,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Glide {
    from: Pose,
    start: Duration,
    motion: Motion,
    gait: Gait,
    reported: Duration,
}

impl Glide {
    fn end(&self) -> Duration {
        // An interpolated object waits a step at its place: if it is sent on, it never came to rest.
        let steps = if self.gait == Gait::OverOneStep { 2 } else { 1 };
        self.start.saturating_add(self.motion.length().saturating_mul(steps))
    }
}

impl Tree {
    /// Whether anything is on its way to a new place.
    pub fn is_moving(&self) -> bool {
        !self.glides.is_empty()
    }

    /// When all that is easing will have arrived, if anything is.
    pub fn still_at(&self) -> Option<Duration> {
        self.glides.values().filter(|glide| glide.gait != Gait::OverOneStep).map(Glide::end).max()
    }

    pub(crate) fn set_pace(&mut self, pace: Pace) {
        self.pace = pace;
        if pace.reduced_motion {
            self.finish_glides();
        }
    }

    pub(crate) fn is_motion_reduced(&self) -> bool {
        self.pace.reduced_motion
    }

    /// How a node is shown now.
    pub(crate) fn pose(&self, index: u32) -> Pose {
        Pose { to_layer: self.slot(index).placed.to_layer, opacity: self.opacity(index) }
    }

    /// Where a node will be once it and all around it have arrived.
    pub(crate) fn at_rest(&self, index: u32) -> Affine {
        match self.parent(index) {
            NONE => Affine::IDENTITY,
            parent => self.destination(index, self.at_rest(parent)),
        }
    }

    /// Sets off from where the node is shown, if it is one that travels.
    pub(super) fn start_glide(&mut self, index: u32) {
        self.start_glide_from(index, self.pose(index));
    }

    pub(super) fn start_glide_from(&mut self, index: u32, from: Pose) {
        let slot = self.slot(index);
        match slot.node.extra().travel.filter(|_| slot.placed.shown) {
            Some(Travel::Eased(motion)) => self.set_off(index, from, motion, Gait::Eased),
            Some(Travel::OverOneStep) => {
                self.set_off(
                    index,
                    from,
                    Motion::new(self.pace.step).easing(Easing::Linear),
                    Gait::OverOneStep,
                );
            }
            None if self.is_moving() => _ = self.glides.remove(&index),
            None => {}
        }
    }

    /// Has a node go from a pose to wherever it belongs, in place of any way that it is on.
    pub(crate) fn set_off(&mut self, index: u32, from: Pose, motion: Motion, gait: Gait) {
        let reported = self.glides.remove(&index).map_or(self.now, |glide| glide.reported);
        if !self.pace.reduced_motion && !motion.length().is_zero() {
            self.glides.insert(index, Glide { from, start: self.now, motion, gait, reported });
        }
        self.stage(index, MOVE);
    }

    /// Where a node bound for `destination` is shown now.
    pub(super) fn glided(&self, index: u32, destination: Affine) -> Affine {
        let Some(glide) = self.glides.get(&index) else { return destination };
        let elapsed = self.now.saturating_sub(glide.start);
        let shown = between(glide.from.to_layer, destination, glide.motion.progress(elapsed));
        let facing = (PI * glide.motion.share(elapsed)).cos();
        match glide.gait {
            Gait::TurningAway => shown.pre_scale_non_uniform(facing.max(SLIVER), 1.0),
            Gait::TurningUp => shown.pre_scale_non_uniform((-facing).max(SLIVER), 1.0),
            Gait::Eased | Gait::OverOneStep | Gait::Flight => shown,
        }
    }

    /// A node's own opacity as it is shown now.
    #[expect(clippy::cast_possible_truncation, reason = "it is a share of the way")]
    pub(crate) fn opacity(&self, index: u32) -> f32 {
        let own = self.slot(index).node.extra().opacity.clamp(0.0, 1.0);
        let Some(glide) = self.glides.get(&index) else { return own };
        let elapsed = self.now.saturating_sub(glide.start);
        if glide.gait == Gait::Flight && elapsed < glide.motion.delay {
            return 0.0;
        }
        let progress = glide.motion.progress(elapsed) as f32;
        (glide.from.opacity + (own - glide.from.opacity) * progress).clamp(0.0, 1.0)
    }

    pub(crate) fn is_easing(&self, index: u32) -> bool {
        self.glides.get(&index).is_some_and(|glide| glide.gait != Gait::OverOneStep)
    }

    /// Whether the node is on its way, so that its bounds are not worth logging yet.
    pub(super) fn is_gliding(&self, index: u32) -> bool {
        self.is_moving()
            && self.glides.get(&index).is_some_and(|glide| self.now < glide.reported + REPORT_EVERY)
    }

    pub(crate) fn advance(&mut self, now: Duration) {
        if std::mem::replace(&mut self.now, now) == now {
            return;
        }
        self.move_on(|glide| now < glide.end());
        for glide in self.glides.values_mut().filter(|glide| now >= glide.reported + REPORT_EVERY) {
            glide.reported = now;
        }
    }

    /// Puts everything where it is going.
    pub(crate) fn finish_glides(&mut self) {
        self.move_on(|_| false);
    }

    fn move_on(&mut self, goes_on: impl Fn(&Glide) -> bool) {
        let mut moving: Vec<u32> = self.glides.keys().copied().collect();
        moving.sort_unstable();
        self.glides.retain(|_, glide| goes_on(glide));
        for index in moving {
            self.stage(index, MOVE);
        }
        self.settle();
    }
}

/// Blends position, angle, scale and skew apart, so that a turning card keeps its size.
fn between(from: Affine, to: Affine, t: f64) -> Affine {
    if from == to {
        return to;
    }
    let angle = |transform: Affine| transform.as_coeffs()[1].atan2(transform.as_coeffs()[0]);
    let turn = (angle(to) - angle(from) + PI).rem_euclid(TAU) - PI;
    let [a, b] = [from, to].map(|transform| (Affine::rotate(-angle(transform)) * transform).as_coeffs());
    let unturned = Affine::new(std::array::from_fn(|i| a[i] + (b[i] - a[i]) * t));
    (Affine::rotate(angle(from) + turn * t) * unturned)
        .with_translation(from.translation().lerp(to.translation(), t))
}
