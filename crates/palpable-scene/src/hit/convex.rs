//! Whether a point is inside a convex polygon of a few sides, such as a hex, with no branch.

use kurbo::{PathEl, Point, Rect, Vec2};

use super::octagon::Slant;
use crate::geometry::{covers, max, unit};

const MOST_SIDES: usize = 8;

/// Each side's outward normal, and how far along it the side lies.
#[derive(Debug)]
pub(super) struct Convex {
    x: [f64; MOST_SIDES],
    y: [f64; MOST_SIDES],
    distance: [f64; MOST_SIDES],
    bounds: Rect,
    /// Along its most diagonal side.
    pub(super) slant: Slant,
}

impl Convex {
    /// `None` unless the path is such a polygon.
    pub(super) fn new(path: &[PathEl], bounds: Rect) -> Option<Self> {
        let [PathEl::MoveTo(start), lines @ ..] = path.strip_suffix(&[PathEl::ClosePath]).unwrap_or(path)
        else {
            return None;
        };
        let lines = lines.strip_suffix(&[PathEl::LineTo(*start)]).unwrap_or(lines);
        if !(2..MOST_SIDES).contains(&lines.len()) {
            return None;
        }
        let mut corners = [*start; MOST_SIDES + 1];
        for (corner, line) in corners[1..].iter_mut().zip(lines) {
            let PathEl::LineTo(end) = line else { return None };
            *corner = *end;
        }
        let (corners, turn) =
            (&corners[..lines.len() + 2], (corners[1] - corners[0]).cross(corners[2] - corners[1]).signum());
        let mut convex = Self {
            x: [0.0; MOST_SIDES],
            y: [0.0; MOST_SIDES],
            distance: [f64::INFINITY; MOST_SIDES],
            bounds,
            slant: (Vec2::ZERO, 1.0),
        };
        for (at, side) in corners.windows(2).enumerate() {
            let normal = unit(side[1] - side[0]).turn_90() * -turn;
            // Every other corner must be behind the side, which also rules out a star and a ring drawn twice.
            let behind = corners[1..]
                .iter()
                .filter(|corner| normal.dot(**corner - side[0]) < 0.0 && !side.contains(corner));
            if behind.count() != lines.len() - 1 {
                return None;
            }
            convex.x[at] = normal.x;
            convex.y[at] = normal.y;
            convex.distance[at] = normal.dot(side[0].to_vec2());
            if (normal.x * normal.y).abs() > convex.slant.0.x * convex.slant.0.y {
                convex.slant.0 = Vec2::new(normal.x.abs(), normal.y.abs());
            }
        }
        let normal = convex.slant.0;
        let center = bounds.center();
        let reach =
            |corner: &Point| normal.dot(Vec2::new((corner.x - center.x).abs(), (corner.y - center.y).abs()));
        convex.slant.1 = corners.iter().map(reach).fold(f64::MIN_POSITIVE, max);
        Some(convex)
    }

    /// How far a point is past the line of any side.
    #[inline]
    pub(super) fn past(&self, point: Point) -> f64 {
        let past = |at: usize| self.x[at] * point.x + self.y[at] * point.y - self.distance[at];
        let farthest = |at: usize| max(max(past(at), past(at + 2)), max(past(at + 4), past(at + 6)));
        max(farthest(0), farthest(1))
    }

    #[inline]
    pub(super) fn contains(&self, point: Point, slack: f64) -> bool {
        (self.past(point) <= slack) & covers(self.bounds, point, slack)
    }
}
