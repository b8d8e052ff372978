//! How one edge crosses the ray that runs left from a point.

use kurbo::{CubicBez, Line, ParamCurve, Point};

use crate::geometry::spine::MAX_HALVINGS;
use crate::geometry::{bulge, covers, distance_squared_to_segment, hull_box, line_box};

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

#[inline]
fn crossing_by_halves(curve: &CubicBez, point: Point, slack: f64, halvings: u32) -> Option<i32> {
    let hull = hull_box(curve);
    if covers(hull, point, slack) {
        crossing_near(curve, point, slack, halvings)
    } else {
        Some(level_crossing(curve.p0.y, curve.p3.y, point.y) * i32::from(hull.x1 < point.x))
    }
}

fn crossing_near(curve: &CubicBez, point: Point, slack: f64, halvings: u32) -> Option<i32> {
    let bulge = bulge(curve);
    if distance_squared_to_segment(point, curve.p0, curve.p3) > (bulge + slack).powi(2) {
        return line_crossing(&Line::new(curve.p0, curve.p3), point, 0.0);
    }
    if bulge <= slack {
        return None;
    }
    let ((first, second), halvings) = (curve.subdivide(), halvings.checked_sub(1)?);
    Some(
        crossing_by_halves(&first, point, slack, halvings)?
            + crossing_by_halves(&second, point, slack, halvings)?,
    )
}
