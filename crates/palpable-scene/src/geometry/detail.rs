//! Which vertices of a path matter at which scale, by Douglas and Peucker's method.

use std::ops::Range;
use std::sync::OnceLock;

use kurbo::{CubicBez, PathEl, Point, Rect};

use super::{Edge, Step, distance_squared_to_segment, line_box, union, walk};

/// Lines are thinned in runs of at most this many vertices, so that the cost is linear for any shape.
pub(crate) const LONGEST_RUN: usize = 256;

/// A vertex, and the tolerance past which it can be left out. A run's ends never can.
pub(crate) type Vertex = (Point, f64);

/// A stretch of a path.
#[derive(Debug)]
pub(crate) enum Run {
    /// Straight edges, and their box.
    Lines(Vec<Vertex>, Rect),
    Curve(CubicBez),
    /// The end of a subpath.
    End,
}

/// One piece of a path, which can be passed over while it is out of view.
#[derive(Debug)]
pub(crate) struct Subpath {
    /// Its place in the path.
    pub(crate) elements: Range<usize>,
    /// A box around it and its handles.
    pub(crate) hull: Rect,
    runs: OnceLock<Vec<Run>>,
}

impl Subpath {
    pub(crate) fn all_of(path: &[PathEl]) -> Vec<Self> {
        let mut subpaths = Vec::new();
        let mut start = 0;
        for elements in path.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
            let first = elements[0].end_point().unwrap_or_default();
            let mut hull = line_box(first, first);
            for &element in elements {
                match element {
                    PathEl::MoveTo(to) | PathEl::LineTo(to) => hull = union(hull, line_box(to, to)),
                    PathEl::QuadTo(handle, to) => hull = union(hull, line_box(handle, to)),
                    PathEl::CurveTo(leaving, arriving, to) => {
                        hull = union(union(hull, line_box(leaving, arriving)), line_box(to, to));
                    }
                    PathEl::ClosePath => {}
                }
            }
            subpaths.push(Self { elements: start..start + elements.len(), hull, runs: OnceLock::new() });
            start += elements.len();
        }
        subpaths
    }

    /// It in stretches that know which of their vertices matter. `path` is the whole that it is part of.
    pub(crate) fn runs(&self, path: &[PathEl]) -> &[Run] {
        self.runs.get_or_init(|| runs(&path[self.elements.clone()]))
    }
}

fn runs(path: &[PathEl]) -> Vec<Run> {
    let mut runs = Vec::new();
    walk(path, |step| match (step, runs.last_mut()) {
        (Step::Edge(Edge::Line(line)), Some(Run::Lines(vertices, bounds)))
            if vertices.len() < LONGEST_RUN =>
        {
            vertices.push((line.p1, f64::INFINITY));
            *bounds = union(*bounds, line_box(line.p0, line.p1));
        }
        (Step::Edge(Edge::Line(line)), _) => {
            runs.push(Run::Lines(
                vec![(line.p0, f64::INFINITY), (line.p1, f64::INFINITY)],
                line_box(line.p0, line.p1),
            ));
        }
        (Step::Edge(Edge::Curve(curve)), _) => runs.push(Run::Curve(curve)),
        (Step::End { .. }, _) => runs.push(Run::End),
    });
    for run in &mut runs {
        if let Run::Lines(vertices, _) = run {
            split(vertices, f64::INFINITY);
        }
    }
    runs
}

fn split(run: &mut [Vertex], above: f64) {
    let [(from, _), between @ .., (to, _)] = &*run else { return };
    let gaps = between.iter().map(|&(point, _)| distance_squared_to_segment(point, *from, *to));
    let Some((gap, at)) = gaps.zip(1..).max_by(|a, b| a.0.total_cmp(&b.0)) else { return };
    let own = gap.sqrt().min(above);
    run[at].1 = own;
    split(&mut run[..=at], own);
    split(&mut run[at..], own);
}

#[cfg(test)]
mod tests {
    use kurbo::{BezPath, Line, ParamCurveNearest, Vec2};

    use super::*;

    #[test]
    fn what_is_left_out_stays_within_the_tolerance_of_what_is_kept() {
        let mut coast = BezPath::new();
        let mut at = Point::ZERO;
        let mut left_out = 0;
        coast.move_to(at);
        for step in (0..1500).map(f64::from) {
            at +=
                Vec2::from_angle((step * 0.05).sin() * 4.0 + (step * step).sin()) * (step * 0.7).cos().abs();
            match step % 400.0 {
                97.0 => coast.quad_to(at + Vec2::new(3.0, 1.0), at),
                390.0 => coast.close_path(),
                _ => coast.line_to(at),
            }
        }
        for run in runs(coast.elements()) {
            let Run::Lines(vertices, bounds) = run else { continue };
            assert!(vertices.iter().all(|&(point, _)| bounds.union_pt(point) == bounds));
            for tolerance in [0.01, 0.3, 5.0, 1e3] {
                let kept: Vec<usize> =
                    (0..vertices.len()).filter(|&at| vertices[at].1 >= tolerance).collect();
                assert_eq!([kept[0], kept[kept.len() - 1]], [0, vertices.len() - 1]);
                for pair in kept.windows(2) {
                    let chord = Line::new(vertices[pair[0]].0, vertices[pair[1]].0);
                    let gap = |at: usize| chord.nearest(vertices[at].0, 0.0).distance_sq.sqrt();
                    assert!((pair[0]..pair[1]).all(|at| gap(at) <= tolerance));
                }
                left_out += vertices.len() - kept.len();
            }
        }
        assert!(left_out > 3000, "only {left_out} were left out");
    }
}
