//! Whether a point is in a stroke.

use kurbo::{CubicBez, Join, Line, PathEl, Point, Rect, Vec2};

use super::octagon::Octagon;
use super::outline::cut;
use crate::Stroke;
use crate::geometry::pieces::{Piece, miter_tip, outer_normals, pieces};
use crate::geometry::spine::{MAX_HALVINGS, Spine};
use crate::geometry::{Edge, bulge, covers, distance_squared_to_segment, hull_box, line_box, max, unit};

/// Children of each box in the tree over a band's patches.
const FAN_OUT: usize = 8;

/// A stroke as patches in the order of its path, so that neighbours in the list are neighbours in space.
#[derive(Debug)]
pub(super) struct Band {
    radius: f64,
    patches: Vec<Patch>,
    /// The patches' boxes, then boxes around each [`FAN_OUT`] of those, and so on.
    levels: Vec<Vec<Rect>>,
}

#[derive(Debug)]
enum Patch {
    Straight(Line),
    /// A curve and its bulge.
    Bent(CubicBez, f64),
    /// The part of a disc that is past `from` and short of `to`.
    Sector {
        at: Point,
        from: Vec2,
        to: Vec2,
    },
    /// The points past `from`, short of `to` and at most `depth` along both of two unit normals.
    Wedge {
        at: Point,
        from: Vec2,
        to: Vec2,
        normals: [Vec2; 2],
        depth: f64,
    },
}

/// Where one patch lies.
#[derive(Debug)]
pub(crate) struct Lane {
    pub(super) bounds: Rect,
    /// The strip along its chord that holds it.
    pub(super) octagon: Octagon,
}

impl Band {
    /// Edges are cut to about `patch_length`. Corners narrower than `slack` are left out.
    pub(super) fn new(path: &[PathEl], stroke: &Stroke, patch_length: f64, slack: f64) -> Self {
        let radius = stroke.width / 2.0;
        let mut patches = Vec::new();
        let mut boxes = Vec::new();
        let mut add = |patch, hull: Rect, reach| {
            patches.push(patch);
            boxes.push(hull.inflate(reach, reach));
        };
        pieces(path, stroke.cap, stroke.join, |piece| match piece {
            Piece::Body(Edge::Line(line)) => {
                let even = CubicBez::new(
                    line.p0,
                    line.p0.lerp(line.p1, 1.0 / 3.0),
                    line.p1.lerp(line.p0, 1.0 / 3.0),
                    line.p1,
                );
                for CubicBez { p0, p3, .. } in cut(&even, patch_length) {
                    add(Patch::Straight(Line::new(p0, p3)), line_box(p0, p3), radius);
                }
            }
            Piece::Body(Edge::Curve(curve)) => {
                for part in cut(&curve, patch_length) {
                    add(Patch::Bent(part, bulge(&part)), hull_box(&part), radius);
                }
            }
            Piece::Corner { from, to, .. } if (to - from).hypot2() * radius * radius <= slack * slack => {}
            Piece::Corner { at, from, to, join: Join::Round } => {
                add(Patch::Sector { at, from, to }, line_box(at, at), radius)
            }
            Piece::Corner { at, from, to, join } => {
                let (before, after) = outer_normals(from, to);
                let (normals, depth, reach) =
                    match miter_tip(from, to, stroke.miter_limit).filter(|_| join == Join::Miter) {
                        Some(tip) => ([before, after], radius, radius * tip.length()),
                        None => ([unit(from - to); 2], radius * before.dot(unit(from - to)), radius),
                    };
                // A bevel where the path turns right round has no area.
                if depth > slack {
                    add(Patch::Wedge { at, from, to, normals, depth }, line_box(at, at), reach);
                }
            }
            Piece::Cap { at, outward, round: true } => {
                add(Patch::Sector { at, from: outward, to: -outward }, line_box(at, at), radius);
            }
            Piece::Cap { at, outward, round: false } => {
                let end = at + outward * radius;
                add(Patch::Straight(Line::new(at, end)), line_box(at, end), radius);
            }
            Piece::Break => {}
        });
        let mut levels = vec![boxes];
        while let Some(level) = levels.last().filter(|level| level.len() > FAN_OUT) {
            levels.push(
                level.chunks(FAN_OUT).map(|boxes| boxes.iter().fold(boxes[0], |a, b| a.union(*b))).collect(),
            );
        }
        Self { radius, patches, levels }
    }

    /// How many patches it has.
    pub(super) fn len(&self) -> usize {
        self.patches.len()
    }

    /// Each patch's lane, in a stroke of this size.
    pub(super) fn lanes(&self, size: f64) -> Vec<Lane> {
        let room = 1e-5 * size;
        let lane = |(patch, &bounds): (&Patch, &Rect)| {
            let strip = |from: Point, to: Point, along: f64, across: f64| {
                let half = Vec2::new((to - from).hypot2().sqrt() / 2.0 + along + room, across + room);
                Octagon::boxed(from.midpoint(to), unit(to - from), half)
            };
            let octagon = match *patch {
                Patch::Straight(Line { p0, p1 }) if p0 != p1 => strip(p0, p1, 0.0, self.radius),
                Patch::Bent(CubicBez { p0, p3, .. }, bulge) if p0.distance_squared(p3) > room * room => {
                    strip(p0, p3, self.radius + bulge, self.radius + bulge)
                }
                _ => Octagon::boxed(
                    bounds.center(),
                    Vec2::new(1.0, 0.0),
                    bounds.inflate(room, room).size().to_vec2() / 2.0,
                ),
            };
            // A cap or a corner far smaller than the rest would need a level of the grid to itself.
            let growth = max(size / 128.0 - bounds.size().max_side(), 0.0) / 2.0;
            Lane { bounds: bounds.inflate(growth, growth), octagon }
        };
        self.patches.iter().zip(&self.levels[0]).map(lane).collect()
    }

    pub(super) fn contains(&self, point: Point, slack: f64, curve_slack: f64) -> bool {
        self.search(self.levels.len() - 1, 0, point, slack, curve_slack)
    }

    fn search(&self, level: usize, first: usize, point: Point, slack: f64, curve_slack: f64) -> bool {
        (first..).zip(self.levels[level][first..].iter().take(FAN_OUT)).any(|(i, &bounds)| {
            covers(bounds, point, curve_slack)
                && match level.checked_sub(1) {
                    Some(below) => self.search(below, i * FAN_OUT, point, slack, curve_slack),
                    None => self.patch_contains(i, point, slack, curve_slack),
                }
        })
    }

    #[inline(never)]
    pub(super) fn patch_contains(&self, patch: usize, point: Point, slack: f64, curve_slack: f64) -> bool {
        let between = |v: Vec2, from: Vec2, to: Vec2| v.dot(from) >= -curve_slack && v.dot(to) <= curve_slack;
        match self.patches[patch] {
            Patch::Straight(Line { p0, p1 }) => {
                let along = unit(p1 - p0);
                along.cross(point - p0).abs() <= self.radius + slack
                    && along.dot(point - p0) >= -curve_slack
                    && along.dot(point - p1) <= curve_slack
            }
            Patch::Bent(curve, bulge) => {
                distance_squared_to_segment(point, curve.p0, curve.p3)
                    <= (self.radius + bulge + curve_slack).powi(2)
                    && sweeps(&Spine::new(curve), point, self.radius + curve_slack, curve_slack, MAX_HALVINGS)
            }
            Patch::Sector { at, from, to } => {
                between(point - at, from, to)
                    && point.distance_squared(at) <= (self.radius + curve_slack).powi(2)
            }
            Patch::Wedge { at, from, to, normals, depth } => {
                between(point - at, from, to)
                    && (point - at).dot(from - to) >= -curve_slack * (from - to).length()
                    && normals.iter().all(|normal| normal.dot(point - at) <= depth + slack)
            }
        }
    }
}

/// Whether some normal of the curve passes through `point`, within `reach` of its foot.
fn sweeps(spine: &Spine, point: Point, reach: f64, slack: f64, halvings: u32) -> bool {
    let curve = &spine.curve;
    let distance = distance_squared_to_segment(point, curve.p0, curve.p3).sqrt();
    let bulge = bulge(curve);
    let Some(directions) = spine.directions().filter(|_| distance - bulge <= reach) else { return false };
    let offsets = [curve.p0, curve.p1, curve.p2, curve.p3].map(|control| point - control);
    let past_start = offsets[0].dot(directions[0]);
    let past_end = offsets[3].dot(directions[2]);
    // The nearest point is then a foot.
    if past_start >= -slack && past_end <= slack && distance + bulge <= reach {
        return true;
    }
    // The farthest point is then a foot, on the inside of a bend tighter than the stroke is wide.
    if past_start <= slack && past_end >= -slack && offsets.iter().all(|v| v.hypot2() <= reach * reach) {
        return true;
    }
    let always = |sign: f64| offsets.iter().all(|v| directions.iter().all(|d| sign * v.dot(*d) > slack));
    if always(1.0) || always(-1.0) {
        return false;
    }
    halvings == 0 || spine.halves().iter().any(|half| sweeps(half, point, reach, slack, halvings - 1))
}
