//! Gliding from one place to the next. Hits follow what is shown.

use std::f64::consts::{PI, TAU};
use std::time::Duration;

use kurbo::Affine;

use super::Tree;
use super::settle::MOVE;
use crate::node::Travel;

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

#[derive(Clone, Copy, Debug)]
pub(super) struct Glide {
    /// In the layer's units, so that a change of parent does not jump.
    from: Affine,
    start: Duration,
    length: Duration,
    eased: bool,
    reported: Duration,
}

impl Tree {
    /// Whether anything is on its way to a new place.
    pub fn is_moving(&self) -> bool {
        !self.glides.is_empty()
    }

    pub(crate) fn set_pace(&mut self, pace: Pace) {
        self.pace = pace;
        if pace.reduced_motion && self.is_moving() {
            self.advance(self.now);
        }
    }

    /// Sets off from where the node is shown, if it is one that travels.
    pub(super) fn start_glide(&mut self, index: u32) {
        let slot = self.slot(index);
        let (length, eased) = match slot.node.extra().travel {
            _ if self.pace.reduced_motion || !slot.placed.shown => (Duration::ZERO, false),
            Some(Travel::Eased(length)) => (length, true),
            Some(Travel::OverOneStep) => (self.pace.step, false),
            None => (Duration::ZERO, false),
        };
        let from = slot.placed.to_layer;
        let earlier = if self.is_moving() { self.glides.remove(&index) } else { None };
        if !length.is_zero() {
            let reported = earlier.map_or(self.now, |glide| glide.reported);
            self.glides.insert(index, Glide { from, start: self.now, length, eased, reported });
        }
    }

    /// Where a node bound for `destination` is shown now.
    pub(super) fn glided(&self, index: u32, destination: Affine) -> Affine {
        let Some(glide) = self.glides.get(&index) else { return destination };
        let t = self.now.saturating_sub(glide.start).div_duration_f64(glide.length).min(1.0);
        between(glide.from, destination, if glide.eased { t * t * (3.0 - 2.0 * t) } else { t })
    }

    pub(super) fn is_easing(&self, index: u32) -> bool {
        self.glides.get(&index).is_some_and(|glide| glide.eased)
    }

    /// Whether the node is on its way, so that its bounds are not worth logging yet.
    pub(super) fn is_gliding(&self, index: u32) -> bool {
        self.is_moving()
            && self.glides.get(&index).is_some_and(|glide| self.now < glide.reported + REPORT_EVERY)
    }

    pub(crate) fn advance(&mut self, now: Duration) {
        if std::mem::replace(&mut self.now, now) == now && !self.pace.reduced_motion {
            return;
        }
        let mut moving: Vec<u32> = self.glides.keys().copied().collect();
        moving.sort_unstable();
        // An interpolated object waits a step at its place: if it is sent on, it never came to rest.
        let patience = |glide: &Glide| if glide.eased { glide.length } else { 2 * glide.length };
        self.glides.retain(|_, glide| !self.pace.reduced_motion && now < glide.start + patience(glide));
        for &index in &moving {
            self.stage(index, MOVE);
        }
        self.settle();
        for glide in self.glides.values_mut().filter(|glide| now >= glide.reported + REPORT_EVERY) {
            glide.reported = now;
        }
    }
}

/// Blends position, angle, scale and skew apart, so that a turning card keeps its size.
fn between(from: Affine, to: Affine, t: f64) -> Affine {
    let angle = |transform: Affine| transform.as_coeffs()[1].atan2(transform.as_coeffs()[0]);
    let turn = (angle(to) - angle(from) + PI).rem_euclid(TAU) - PI;
    let [a, b] = [from, to].map(|transform| (Affine::rotate(-angle(transform)) * transform).as_coeffs());
    let unturned = Affine::new(std::array::from_fn(|i| a[i] + (b[i] - a[i]) * t));
    (Affine::rotate(angle(from) + turn * t) * unturned)
        .with_translation(from.translation().lerp(to.translation(), t))
}
