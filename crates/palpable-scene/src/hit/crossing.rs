//! How one edge crosses the ray that runs left from a point.

use kurbo::{CubicBez, Line, ParamCurve, Point};

use crate::geometry::spine::MAX_HALVINGS;
use crate::geometry::{bulge, covers, hull_box, line_box, max, min};

/// The signed crossing of the level `y`. An end that is level counts as above, so a vertex counts once.
#[inline]
pub(super) fn level_crossing(from: f64, to: f64, y: f64) -> i32 {
    i32::from(from <= y) - i32::from(to <= y)
}

/// The line's signed crossing, or `None` when the point is within `slack` of it.
#[inline]
pub(super) fn line_crossing(&Line { p0, p1 }: &Line, point: Point, slack: f64) -> Option<i32> {
    let along = p1 - p0;
    let side = along.cross(point - p0);
    if side * side <= slack * slack * along.hypot2() && covers(line_box(p0, p1), point, slack) {
        return None;
    }
    Some(level_crossing(p0.y, p1.y, point.y) * i32::from((side < 0.0) == (along.y > 0.0)))
}

/// The curve's signed crossing, or `None` when the point is within about `slack` of it.
///
/// A curve crosses as its chord does unless the point lies between them, so it is halved until the point
/// does not. No root is found, so none can be lost.
#[inline]
pub(super) fn curve_crossing(curve: &CubicBez, point: Point, slack: f64) -> Option<i32> {
    crossing_by_halves(curve, point, slack, MAX_HALVINGS)
}

#[inline(always)]
fn crossing_by_halves(curve: &CubicBez, point: Point, slack: f64, halvings: u32) -> Option<i32> {
    let along = curve.p3 - curve.p0;
    let off = |at: Point| along.cross(at - curve.p0);
    let side = off(point);
    let first = off(curve.p1);
    let second = off(curve.p2);
    // The curve strays from its chord by at most three quarters as much as its handles do.
    let least = 0.75 * min(min(first, second), 0.0);
    let most = 0.75 * max(max(first, second), 0.0);
    let room = slack * (along.x.abs() + along.y.abs());
    if (least - room <= side) & (side <= most + room) & covers(hull_box(curve), point, slack) {
        return crossing_near(curve, point, slack, halvings, most - least <= room);
    }
    Some(level_crossing(curve.p0.y, curve.p3.y, point.y) * i32::from((side < 0.0) == (along.y > 0.0)))
}

#[inline(never)]
fn crossing_near(curve: &CubicBez, point: Point, slack: f64, halvings: u32, is_flat: bool) -> Option<i32> {
    if is_flat && bulge(curve) <= slack {
        return None;
    }
    let (first, second) = curve.subdivide();
    let halvings = halvings.checked_sub(1)?;
    Some(
        crossing_by_halves(&first, point, slack, halvings)?
            + crossing_by_halves(&second, point, slack, halvings)?,
    )
}
