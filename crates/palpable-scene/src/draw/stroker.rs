//! Expands a stroke into polygons that all wind the same way, as finely as the view needs.

use kurbo::{Affine, Join, Line, PathEl, Point, Rect, Vec2};

use super::tracer::{TOLERANCE, Tracer};
use crate::Stroke;
use crate::geometry::pieces::{Piece, miter_tip, outer_normals, pieces};
use crate::geometry::spine::{MAX_HALVINGS, Spine};
use crate::geometry::{Edge, bulge, covers, hull_box, line_box, max, min, unit};
use crate::region::invert;

/// The most that `transform` stretches any length, or a little more.
pub(super) fn stretch(transform: Affine) -> f64 {
    let [a, b, c, d, ..] = transform.as_coeffs();
    (max(a * a + b * b, c * c + d * d) + (a * c + b * d).abs()).sqrt()
}

/// Adds polygons whose nonzero fill is the solid stroke of `path`.
pub(super) fn stroke(tracer: &mut Tracer, path: &[PathEl], stroke: &Stroke, to_device: Affine) {
    let Some(to_local) = invert(to_device).filter(|_| stroke.width > 0.0) else { return };
    let view = to_local.transform_rect_bbox(tracer.view);
    let tolerance = TOLERANCE / stretch(to_device);
    let mut strip = Strip {
        tracer,
        to_device,
        view,
        // A stroke far wider than the view shows all along its curve, which would be halved without end.
        tolerance: tolerance.max(stroke.width * 1e-7),
        radius: stroke.width / 2.0,
        back: Vec::new(),
        fan: Fan::default(),
    };
    let mut held: Option<Held> = None;
    pieces(path, stroke.cap, stroke.join, |piece| match (piece, &mut held) {
        (Piece::Body(Edge::Line(Line { p0, p1 })), _) if strip.shows(line_box(p0, p1)) => {
            let length = (p1 - p0).hypot2().sqrt();
            let next = Held { end: p1, direction: (p1 - p0) * length.recip(), length, corner: None };
            if !held.is_some_and(|last| strip.bend(last, next, stroke.miter_limit)) {
                strip.release(held, stroke.miter_limit);
                strip.rung(p0, next.direction);
            }
            held = Some(next);
        }
        (Piece::Corner { at, to, join, .. }, Some(last @ Held { corner: None, .. }))
            if covers(view, at, stroke.reach()) =>
        {
            last.corner = Some((to, join));
        }
        _ => {
            strip.release(held.take(), stroke.miter_limit);
            match piece {
                Piece::Body(Edge::Curve(curve)) => strip.curve(&Spine::new(curve), MAX_HALVINGS),
                Piece::Corner { at, from, to, join } if covers(view, at, stroke.reach()) => {
                    strip.corner(at, from, to, join, stroke.miter_limit);
                }
                Piece::Cap { at, outward, round } if covers(view, at, stroke.reach()) => {
                    strip.cap(at, outward, round)
                }
                _ => strip.finish(),
            }
        }
    });
}

/// A straight edge whose last rung waits, since the next edge may share it.
#[derive(Clone, Copy)]
struct Held {
    end: Point,
    direction: Vec2,
    length: f64,
    /// The direction and the join that follow.
    corner: Option<(Vec2, Join)>,
}

/// A ladder of rungs across the stroke. One rail goes straight to the tracer, and the other waits to be
/// traced backwards.
struct Strip<'a> {
    tracer: &'a mut Tracer,
    to_device: Affine,
    /// The view and the tolerance in the path's own units.
    view: Rect,
    tolerance: f64,
    radius: f64,
    back: Vec<Point>,
    fan: Fan,
}

/// A run of rungs that cross one another, in a bend tighter than the stroke is wide.
#[derive(Default)]
struct Fan {
    /// Where each rung crosses the next.
    pivots: Vec<Point>,
    /// The rungs' ends, on each side.
    rims: [Vec<Point>; 2],
    clockwise: bool,
}

impl Strip<'_> {
    fn shows(&self, spine: Rect) -> bool {
        spine.inflate(self.radius, self.radius).overlaps(self.view)
    }

    fn put(&mut self, on_back: bool, point: Point) {
        if on_back {
            self.back.push(point);
        } else {
            self.tracer.push(self.to_device * point);
        }
    }

    fn rung(&mut self, at: Point, direction: Vec2) {
        self.finish_fan();
        let half = direction.turn_90() * self.radius;
        self.put(false, at - half);
        self.put(true, at + half);
    }

    fn finish(&mut self) {
        self.finish_fan();
        while let Some(point) = self.back.pop() {
            self.put(false, point);
        }
        self.tracer.close();
    }

    fn release(&mut self, held: Option<Held>, miter_limit: f64) {
        match held {
            Some(Held { end, direction, corner: Some((to, join)), .. }) => {
                self.corner(end, direction, to, join, miter_limit)
            }
            Some(Held { end, direction, .. }) => self.rung(end, direction),
            None => {}
        }
    }

    /// Joins two straight edges with the fewest vertices, and says whether they were long enough for that.
    fn bend(&mut self, last: Held, next: Held, miter_limit: f64) -> bool {
        let Some((to, join)) = last.corner else { return false };
        let at = last.end;
        let from = last.direction;
        let turn = from.cross(to);
        let closeness = 1.0 + from.dot(to);
        let (before, after) = outer_normals(from, to);
        // The inner rail stops where the two sides cross. What that leaves out of each edge must lie in the other.
        if self.radius * turn.abs() >= min(last.length, next.length) * min(closeness, 1.0) || closeness < 1e-3
        {
            return false;
        }
        let outer_is_back = turn <= 0.0;
        let tip = (before + after) * (self.radius / closeness);
        self.put(!outer_is_back, at - tip);
        let is_pointed = match join {
            Join::Miter if miter_tip(from, to, miter_limit).is_some() => true,
            _ => tip.hypot2() <= self.radius * (self.radius + self.tolerance),
        };
        if is_pointed {
            self.put(outer_is_back, at + tip);
        } else {
            self.put(outer_is_back, at + before * self.radius);
            self.join(at, from, to, join, miter_limit);
            self.put(outer_is_back, at + after * self.radius);
        }
        true
    }

    fn corner(&mut self, at: Point, from: Vec2, to: Vec2, join: Join, miter_limit: f64) {
        self.rung(at, from);
        if (to - from).hypot2() * self.radius * self.radius > self.tolerance * self.tolerance {
            // The inner rail goes through the corner, so the pieces add up without a hole.
            self.put(from.cross(to) > 0.0, at);
            self.join(at, from, to, join, miter_limit);
        }
        self.rung(at, to);
    }

    /// Puts the points of the outer rail strictly between the rungs on each side of a corner.
    fn join(&mut self, at: Point, from: Vec2, to: Vec2, join: Join, miter_limit: f64) {
        let on_back = from.cross(to) <= 0.0;
        let (before, after) = outer_normals(from, to);
        match (join, miter_tip(from, to, miter_limit)) {
            (Join::Round, _) => self.arc(on_back, at, [before, unit(from - to), after], MAX_HALVINGS),
            (Join::Miter, Some(tip)) => self.put(on_back, at + tip * self.radius),
            _ => {}
        }
    }

    fn cap(&mut self, at: Point, outward: Vec2, round: bool) {
        self.finish();
        self.rung(at, outward);
        if round {
            self.arc(false, at, [-outward.turn_90(), outward, outward.turn_90()], MAX_HALVINGS);
        } else {
            self.rung(at + outward * self.radius, outward);
        }
        self.finish();
    }

    /// Puts the points strictly between the ends of an arc of at most half a turn, given by three unit radii.
    fn arc(&mut self, on_back: bool, center: Point, [start, middle, end]: [Vec2; 3], halvings: u32) {
        let sagitta = self.radius * (1.0 - start.dot(middle));
        let chord = line_box(center + start * self.radius, center + end * self.radius);
        if sagitta > self.tolerance && halvings > 0 && chord.inflate(sagitta, sagitta).overlaps(self.view) {
            self.arc(on_back, center, [start, unit(start + middle), middle], halvings - 1);
            self.put(on_back, center + middle * self.radius);
            self.arc(on_back, center, [middle, unit(middle + end), end], halvings - 1);
        }
    }

    fn curve(&mut self, spine: &Spine, halvings: u32) {
        let (from, to) = (spine.curve.p0, spine.curve.p3);
        let Some([leaving, middle, arriving]) =
            spine.directions().filter(|_| self.shows(hull_box(&spine.curve)))
        else {
            return self.finish();
        };
        let turn_squared = 2.0 * ((middle - leaving).hypot2() + (arriving - middle).hypot2());
        let straying = 0.75 * bulge(&spine.curve) + self.radius * turn_squared / 8.0;
        if (straying > self.tolerance || turn_squared > 2.0) && halvings > 0 {
            return spine.halves().iter().for_each(|half| self.curve(half, halvings - 1));
        }
        // Where the two rungs cross, in half widths along the first, if the bend is tighter than they are long.
        let crossing = (to - from).dot(arriving) / (leaving.cross(arriving) * self.radius);
        if crossing.abs() < 1.0 {
            let pivot = from + leaving.turn_90() * (crossing * self.radius);
            let clockwise = leaving.cross(arriving) > 0.0;
            if self.fan.pivots.is_empty() || self.fan.clockwise != clockwise {
                self.finish();
                self.fan.clockwise = clockwise;
                self.add_to_fan(from, leaving);
            }
            self.fan.pivots.push(pivot);
            self.add_to_fan(to, arriving);
        } else {
            self.rung(from, leaving);
            self.rung(to, arriving);
        }
    }

    fn add_to_fan(&mut self, at: Point, direction: Vec2) {
        self.fan.rims[0].push(at + direction.turn_90() * self.radius);
        self.fan.rims[1].push(at - direction.turn_90() * self.radius);
    }

    /// Traces what the rungs sweep on each side of their crossings. As a ladder, the two sides would cancel.
    fn finish_fan(&mut self) {
        if self.fan.pivots.is_empty() {
            return;
        }
        let Fan { pivots, rims, clockwise } = std::mem::take(&mut self.fan);
        for mut outline in rims {
            outline.extend(pivots.iter().rev());
            if !clockwise {
                outline.reverse();
            }
            for point in outline {
                self.put(false, point);
            }
            self.tracer.close();
        }
    }
}
