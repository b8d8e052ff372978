//! Plane geometry that both hit testing and drawing are built from.

pub(crate) mod detail;
pub(crate) mod pieces;
pub(crate) mod spine;

use kurbo::{Affine, CubicBez, Line, PathEl, Point, QuadBez, Rect, Vec2};
use peniko::Fill;

/// One segment of an outline.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Edge {
    Line(Line),
    Curve(CubicBez),
}

/// What happens along a path.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    /// An edge, which may have no length.
    Edge(Edge),
    /// The end of a subpath that had at least one edge.
    End { start: Point, last: Point, closed: bool },
}

/// Visits each edge, closing edges included, and the end of each subpath.
#[inline]
pub(crate) fn walk(path: &[PathEl], mut visit: impl FnMut(Step)) {
    let mut start = Point::ZERO;
    let mut last = Point::ZERO;
    let mut open = false;
    for &element in path {
        let edge = match element {
            PathEl::MoveTo(point) => {
                if std::mem::take(&mut open) {
                    visit(Step::End { start, last, closed: false });
                }
                start = point;
                last = point;
                continue;
            }
            PathEl::LineTo(end) => Edge::Line(Line::new(last, end)),
            PathEl::QuadTo(a, end) => Edge::Curve(QuadBez::new(last, a, end).raise()),
            PathEl::CurveTo(a, b, end) => Edge::Curve(CubicBez::new(last, a, b, end)),
            PathEl::ClosePath => Edge::Line(Line::new(last, start)),
        };
        visit(Step::Edge(edge));
        last = element.end_point().unwrap_or(start);
        open = element != PathEl::ClosePath;
        if !open {
            visit(Step::End { start, last, closed: true });
        }
    }
    if open {
        visit(Step::End { start, last, closed: false });
    }
}

/// The lesser of two numbers, without the cost of [`f64::min`]'s care for NaN.
#[inline]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The greater of two numbers, without the cost of [`f64::max`]'s care for NaN.
#[inline]
pub(crate) fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
pub(crate) fn line_box(a: Point, b: Point) -> Rect {
    Rect::new(min(a.x, b.x), min(a.y, b.y), max(a.x, b.x), max(a.y, b.y))
}

#[inline]
pub(crate) fn union(a: Rect, b: Rect) -> Rect {
    Rect::new(min(a.x0, b.x0), min(a.y0, b.y0), max(a.x1, b.x1), max(a.y1, b.y1))
}

/// What two boxes share, which has no size if they are apart.
#[inline]
pub(crate) fn intersection(a: Rect, b: Rect) -> Rect {
    let x0 = max(a.x0, b.x0);
    let y0 = max(a.y0, b.y0);
    Rect::new(x0, y0, max(min(a.x1, b.x1), x0), max(min(a.y1, b.y1), y0))
}

/// A box around a transformed one, at a fraction of the cost of kurbo's.
#[inline]
pub(crate) fn transform_box(transform: Affine, rect: Rect) -> Rect {
    let [a, b, c, d, e, f] = transform.as_coeffs();
    let across = line_box(Point::new(a * rect.x0, b * rect.x0), Point::new(a * rect.x1, b * rect.x1));
    let down = line_box(Point::new(c * rect.y0, d * rect.y0), Point::new(c * rect.y1, d * rect.y1));
    Rect::new(
        across.x0 + down.x0 + e,
        across.y0 + down.y0 + f,
        across.x1 + down.x1 + e,
        across.y1 + down.y1 + f,
    )
}

/// The box of a curve's control points, which holds the curve.
#[inline]
pub(crate) fn hull_box(c: &CubicBez) -> Rect {
    union(line_box(c.p0, c.p1), line_box(c.p2, c.p3))
}

/// Whether `point` is in `rect` or within `slack` of it. Unlike kurbo's test, every edge is inside.
#[inline]
pub(crate) fn covers(rect: Rect, point: Point, slack: f64) -> bool {
    (rect.x0 - slack <= point.x)
        & (point.x <= rect.x1 + slack)
        & (rect.y0 - slack <= point.y)
        & (point.y <= rect.y1 + slack)
}

#[inline]
pub(crate) fn distance_squared_to_segment(point: Point, a: Point, b: Point) -> f64 {
    let along = b - a;
    let from_a = point - a;
    // A segment of no length gives NaN, which `max` turns into 0.
    let t = min(max(from_a.dot(along) / along.hypot2(), 0.0), 1.0);
    (from_a - along * t).hypot2()
}

/// How far a curve can stray from its chord.
#[inline]
pub(crate) fn bulge(c: &CubicBez) -> f64 {
    max(distance_squared_to_segment(c.p1, c.p0, c.p3), distance_squared_to_segment(c.p2, c.p0, c.p3)).sqrt()
}

/// `vector` at unit length. Kurbo's `normalize` guards against overflow at several times the cost.
#[inline]
pub(crate) fn unit(vector: Vec2) -> Vec2 {
    vector * vector.hypot2().sqrt().recip()
}

#[inline]
pub(crate) fn is_inside(winding: i32, rule: Fill) -> bool {
    match rule {
        Fill::NonZero => winding != 0,
        Fill::EvenOdd => winding & 1 != 0,
    }
}
