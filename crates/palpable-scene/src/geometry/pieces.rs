//! What a stroke covers, as a union of simple pieces.
//!
//! The library strokers differ at cusps, tight bends and short segments, and fix their own tolerance for
//! round joins, so no two of them agree under a high zoom. This is SVG's definition, stated once.

use kurbo::{Cap, CubicBez, Join, ParamCurve, ParamCurveDeriv, ParamCurveExtrema, PathEl, Point, Vec2};

use super::spine::Spine;
use super::{Edge, Step, hull_box, unit, walk};

/// One piece of a stroke, in the order of the path.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Piece {
    /// What a line across the stroke sweeps as it moves along an edge with no cusp.
    Body(Edge),
    /// The wedge outside a corner, between two unit directions.
    Corner { at: Point, from: Vec2, to: Vec2, join: Join },
    /// A round or square end, and the unit direction that leaves the stroke there.
    Cap { at: Point, outward: Vec2, round: bool },
    /// The end of a subpath.
    Break,
}

/// Visits the pieces of a solid stroke. Dashes are cut beforehand.
pub(crate) fn pieces(path: &[PathEl], cap: Cap, join: Join, mut visit: impl FnMut(Piece)) {
    // The subpath's direction at its start, and where it has got to.
    let mut directions: Option<(Vec2, Vec2)> = None;
    walk(path, |step| match step {
        Step::Edge(edge) => {
            let mut is_cusp = false;
            smooth_parts(edge, |at, part, leaving, arriving| {
                match directions {
                    // The line across the stroke spins on the spot, so both of its halves sweep half a disc.
                    Some((_, from)) if is_cusp => {
                        for (from, to) in [(from, leaving), (leaving, from), (from, leaving)] {
                            visit(Piece::Corner { at, from, to, join: Join::Round });
                        }
                    }
                    Some((_, from)) => visit(Piece::Corner { at, from, to: leaving, join }),
                    None => {}
                }
                visit(Piece::Body(part));
                directions = Some((directions.map_or(leaving, |(first, _)| first), arriving));
                is_cusp = true;
            });
        }
        Step::End { start, last, closed } => {
            match directions.take() {
                Some((to, from)) if closed => visit(Piece::Corner { at: start, from, to, join }),
                _ if cap == Cap::Butt => {}
                directions => {
                    let (first, latest) = directions.unwrap_or((Vec2::new(1.0, 0.0), Vec2::new(1.0, 0.0)));
                    let round = cap == Cap::Round;
                    visit(Piece::Cap { at: last, outward: latest, round });
                    visit(Piece::Cap { at: start, outward: -first, round });
                }
            }
            visit(Piece::Break);
        }
    });
}

/// Cuts an edge at its cusps, and visits each part with its start and its directions at both ends.
fn smooth_parts(edge: Edge, mut visit: impl FnMut(Point, Edge, Vec2, Vec2)) {
    let curve = match edge {
        Edge::Curve(curve) => curve,
        Edge::Line(line) => {
            if (line.p1 - line.p0).hypot2() > 0.0 {
                let direction = unit(line.p1 - line.p0);
                visit(line.p0, edge, direction, direction);
            }
            return;
        }
    };
    let still = (hull_box(&curve).size().max_side() * 1e-7).powi(2);
    let velocity = curve.deriv();
    let is_cusp = |t: &f64| velocity.eval(*t).to_vec2().hypot2() <= still;
    let mut from = 0.0;
    // Most curves go on in one direction throughout, and so need not be searched.
    let ahead = unit(curve.p3 - curve.p0);
    let never_stops = [velocity.p0, velocity.p1, velocity.p2]
        .iter()
        .all(|speed| speed.to_vec2().dot(ahead) > 2.0 * still.sqrt());
    let extrema = if never_stops { Default::default() } else { curve.extrema() };
    for to in extrema.into_iter().filter(is_cusp).chain([1.0]) {
        // Both coordinates find a cusp, a rounding error apart.
        if to - from < 1e-6 || (to < 1.0 && to > 1.0 - 1e-6) {
            continue;
        }
        let CubicBez { p0, p1, p2, p3 } = if to - from == 1.0 { curve } else { curve.subsegment(from..to) };
        let snap =
            |handle: Point, end: Point| if handle.distance_squared(end) <= still { end } else { handle };
        let part = CubicBez::new(p0, snap(p1, p0), snap(p2, p3), p3);
        if let Some([leaving, _, arriving]) = Spine::new(part).directions() {
            visit(p0, Edge::Curve(part), leaving, arriving);
        }
        from = to;
    }
}

/// The unit normals on the outside of a corner, before and after it.
pub(crate) fn outer_normals(from: Vec2, to: Vec2) -> (Vec2, Vec2) {
    let side = if from.cross(to) > 0.0 { -1.0 } else { 1.0 };
    (from.turn_90() * side, to.turn_90() * side)
}

/// Where a mitre's tip lies, in half widths from the corner, unless it is over the limit.
pub(crate) fn miter_tip(from: Vec2, to: Vec2, limit: f64) -> Option<Vec2> {
    let (before, after) = outer_normals(from, to);
    let closeness = 1.0 + from.dot(to);
    (closeness * limit * limit >= 2.0).then(|| (before + after) / closeness)
}
