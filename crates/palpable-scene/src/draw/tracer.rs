//! Flattens outlines into polygons in device pixels, cut to the view in `f64`.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, BezPath, CubicBez, ParamCurve, PathEl, Point, Rect, Vec2};

use crate::geometry::detail::{LONGEST_RUN, Run, Vertex};
use crate::geometry::spine::MAX_HALVINGS;
use crate::geometry::{Edge, Step, covers, hull_box, max, min, transform_box, walk};

/// How far a polygon may stray from its curve.
pub(super) const TOLERANCE: f64 = 0.05;

/// Collects closed polygons. What lies outside the view is pressed onto its border, which keeps the
/// winding number of every point inside.
#[derive(Debug, Default)]
pub(super) struct Tracer {
    pub(super) path: BezPath,
    pub(super) view: Rect,
    /// Where the polygon began and has got to, before any pressing.
    ends: Option<(Point, Point)>,
    /// How many of `path`'s elements came before this polygon.
    before: usize,
}

impl Tracer {
    /// Adds a vertex, starting a polygon if none is open.
    #[inline]
    pub(super) fn push(&mut self, to: Point) {
        let Some((first, from)) = self.ends else {
            self.ends = Some((to, to));
            self.before = self.path.elements().len();
            return self.path.move_to(self.pressed(to));
        };
        self.ends = Some((first, to));
        if covers(self.view, from, 0.0) & covers(self.view, to, 0.0) {
            if from != to {
                // Unlike `line_to`, this is inlined.
                self.path.extend([PathEl::LineTo(to)]);
            }
        } else {
            self.leave_view(from, to);
        }
    }

    /// Closes the open polygon, if there is one.
    pub(super) fn close(&mut self) {
        let Some((first, last)) = self.ends else { return };
        if !(covers(self.view, first, 0.0) && covers(self.view, last, 0.0)) {
            self.leave_view(last, first);
        }
        self.ends = None;
        if self.path.elements().len() < self.before + 3 {
            self.path.truncate(self.before);
        } else {
            self.path.close_path();
        }
    }

    /// Adds the polygons that fill as `path` does.
    pub(super) fn fill(&mut self, path: &[PathEl], to_device: Affine) {
        walk(path, |step| match step {
            Step::Edge(Edge::Line(line)) => {
                self.start(to_device, line.p0);
                self.push(to_device * line.p1);
            }
            Step::Edge(Edge::Curve(curve)) => {
                self.start(to_device, curve.p0);
                self.curve(&(to_device * curve), MAX_HALVINGS);
            }
            Step::End { .. } => self.close(),
        });
    }

    /// As [`Self::fill`], without the vertices that are within `tolerance` of the rest.
    pub(super) fn fill_thinned(&mut self, runs: &[Run], tolerance: f64, to_device: Affine) {
        for run in runs {
            match run {
                Run::Lines(vertices, bounds) => {
                    self.lines(vertices, transform_box(to_device, *bounds), tolerance, to_device)
                }
                Run::Curve(curve) => {
                    self.start(to_device, curve.p0);
                    self.curve(&(to_device * *curve), MAX_HALVINGS);
                }
                Run::End => self.close(),
            }
        }
    }

    fn lines(&mut self, vertices: &[Vertex], bounds: Rect, tolerance: f64, to_device: Affine) {
        let [(first, _), rest @ ..] = vertices else { return };
        self.start(to_device, *first);
        if !bounds.overlaps(self.view) {
            return self.push(to_device * vertices[rest.len()].0);
        }
        // Every vertex is written, and only the count depends on it, which leaves no branch to guess.
        let mut kept = [0; LONGEST_RUN];
        let mut count = 0;
        for ((_, detail), at) in rest.iter().zip(0..=u8::MAX) {
            kept[count] = at;
            count += usize::from(*detail >= tolerance);
        }
        let points = kept[..count].iter().map(|&at| to_device * rest[usize::from(at)].0);
        match &mut self.ends {
            Some((_, last)) if self.view.contains_rect(bounds) => {
                self.path.extend(points.map(PathEl::LineTo));
                *last = to_device * vertices[rest.len()].0;
            }
            _ => points.for_each(|point| self.push(point)),
        }
    }

    /// Adds a box with round corners, or with a `turn` of -1 a hole of that shape.
    #[expect(clippy::cast_possible_truncation, reason = "the count is small")]
    pub(super) fn rounded(&mut self, rect: Rect, radius: f64, turn: f64, to_device: Affine, scale: f64) {
        let steps = (FRAC_PI_2 * (radius * scale / (8.0 * TOLERANCE)).sqrt()) as u32 + 1;
        let step = Vec2::from_angle(FRAC_PI_2 / f64::from(steps));
        let straight = rect.size().to_vec2() / 2.0 - Vec2::splat(radius);
        let mut spoke = Vec2::new(radius, 0.0);
        for (across, down) in [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)] {
            let corner = Vec2::new(across * straight.x, down * straight.y);
            let mut along = spoke;
            spoke = spoke.turn_90();
            for at in 0..=steps {
                let offset = corner + if at == steps { spoke } else { along };
                self.push(to_device * (rect.center() + Vec2::new(offset.x, turn * offset.y)));
                along = along.rotate_scale(step);
            }
        }
        self.close();
    }

    /// Starts a polygon at `point` if none is open.
    #[inline]
    fn start(&mut self, to_device: Affine, point: Point) {
        if self.ends.is_none() {
            self.push(to_device * point);
        }
    }

    #[expect(clippy::cast_possible_truncation, reason = "the count is small")]
    fn curve(&mut self, curve: &CubicBez, halvings: u32) {
        let bend = |a: Point, b: Point, c: Point| ((a - b) + (c - b)).hypot2();
        let bend = max(bend(curve.p0, curve.p1, curve.p2), bend(curve.p1, curve.p2, curve.p3)).sqrt();
        // Wang's formula for how many equal steps keep within the tolerance.
        let steps = (0.75 * bend / TOLERANCE).sqrt();
        if steps > 1.0 && halvings > 0 && hull_box(curve).overlaps(self.view) {
            if steps > 16.0 {
                let (first, second) = curve.subdivide();
                self.curve(&first, halvings - 1);
                return self.curve(&second, halvings - 1);
            }
            let steps = steps as u32 + 1;
            for step in 1..steps {
                self.push(curve.eval(f64::from(step) / f64::from(steps)));
            }
        }
        self.push(curve.p3);
    }

    fn pressed(&self, point: Point) -> Point {
        Point::new(
            min(max(point.x, self.view.x0), self.view.x1),
            min(max(point.y, self.view.y0), self.view.y1),
        )
    }

    fn leave_view(&mut self, from: Point, to: Point) {
        let Rect { x0, y0, x1, y1 } = self.view;
        let sides = |point: Point| [point.x < x0, point.x < x1, point.y < y0, point.y < y1];
        if sides(from) == sides(to) {
            return self.press(to);
        }
        let mut crossings = smallvec::SmallVec::<(f64, Point), 4>::new();
        for x in [x0, x1].into_iter().filter(|&x| (from.x < x) != (to.x < x)) {
            let t = (x - from.x) / (to.x - from.x);
            crossings.push((t, Point::new(x, from.y + (to.y - from.y) * t)));
        }
        for y in [y0, y1].into_iter().filter(|&y| (from.y < y) != (to.y < y)) {
            let t = (y - from.y) / (to.y - from.y);
            crossings.push((t, Point::new(from.x + (to.x - from.x) * t, y)));
        }
        crossings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for (_, point) in crossings {
            self.press(point);
        }
        self.press(to);
    }

    /// Adds the point of the view that is nearest to a vertex, and keeps a stretch along one border to one edge.
    fn press(&mut self, point: Point) {
        let Rect { x0, y0, x1, y1 } = self.view;
        let point = self.pressed(point);
        let on_one_border = |a: Point, b: Point| {
            (a.x == point.x && b.x == point.x && (point.x == x0 || point.x == x1))
                || (a.y == point.y && b.y == point.y && (point.y == y0 || point.y == y1))
        };
        match &mut self.path.elements_mut()[self.before..] {
            [.., PathEl::MoveTo(last) | PathEl::LineTo(last)] if *last == point => {}
            [.., PathEl::MoveTo(a) | PathEl::LineTo(a), PathEl::LineTo(b)] if on_one_border(*a, *b) => {
                *b = point
            }
            _ => self.path.line_to(point),
        }
    }
}
