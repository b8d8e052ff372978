//! Set operations on flattened outlines.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use kurbo::{Affine, BezPath, PathEl, Point};
use peniko::{BlendMode, Fill};

use super::Canvas;
use super::tangle::{Rings, edges, is_tangled, rasterised};
use crate::Paint;
use crate::geometry::distance_squared_to_segment;

/// A part of the plane as rings that do not cross, right to about a billionth of its size.
///
/// A scribble with hundreds of thousands of crossings is right only to a five-hundredth.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Polygons(Rings);

impl Polygons {
    /// What `path` fills by `rule`, with curves flattened to `tolerance`.
    pub fn new(path: &BezPath, rule: Fill, tolerance: f64) -> Self {
        let mut rings = Rings::new();
        kurbo::flatten(path, tolerance, |element| match (element, rings.last_mut()) {
            (PathEl::MoveTo(point), _) => rings.push(vec![[point.x, point.y]]),
            (PathEl::LineTo(point), Some(ring)) => ring.push([point.x, point.y]),
            _ => {}
        });
        Self::simplified(&rings, rule)
    }

    /// The points in any of `parts`.
    pub fn union(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut parts: Vec<Self> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        if parts.len() <= 1 {
            return parts.pop().unwrap_or_default();
        }
        Self::simplified(&parts.into_iter().flat_map(|part| part.0).collect(), Fill::NonZero)
    }

    /// The points in both.
    #[must_use]
    pub fn intersect(&self, other: &Self) -> Self {
        if self.is_empty() || other.is_empty() {
            Self::default()
        } else {
            self.combined(other, OverlayRule::Intersect)
        }
    }

    /// The points in this and not in `other`.
    #[must_use]
    pub(crate) fn subtract(&self, other: &Self) -> Self {
        if self.is_empty() || other.is_empty() {
            self.clone()
        } else {
            self.combined(other, OverlayRule::Difference)
        }
    }

    /// Whether it has no area.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The rings as a path, which either rule fills alike.
    pub fn to_path(&self) -> BezPath {
        let mut path = BezPath::new();
        for ring in &self.0 {
            path.move_to((ring[0][0], ring[0][1]));
            for &[x, y] in ring[1..].iter() {
                path.line_to((x, y));
            }
            path.close_path();
        }
        path
    }

    /// The distance from `point` to the nearest edge.
    pub(super) fn distance_to_edge(&self, point: Point) -> f64 {
        edges(&self.0)
            .map(|(a, b)| distance_squared_to_segment(point, a, b))
            .fold(f64::INFINITY, f64::min)
            .sqrt()
    }

    /// Points inside, those farthest from an edge first.
    pub(super) fn inner_points(&self) -> Vec<Point> {
        let mut levels: Vec<f64> = self.0.iter().flatten().map(|[_, y]| *y).collect();
        levels.sort_unstable_by(f64::total_cmp);
        levels.dedup();
        let middles: Vec<f64> = levels.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
        let widest_span = |&y: &f64| {
            let crossing = |(a, b): (Point, Point)| {
                ((a.y < y) != (b.y < y)).then(|| a.lerp(b, (y - a.y) / (b.y - a.y)).x)
            };
            let mut xs: Vec<f64> = edges(&self.0).filter_map(crossing).collect();
            xs.sort_unstable_by(f64::total_cmp);
            let [left, right] =
                xs.as_chunks().0.iter().max_by(|[a, b], [c, d]| (b - a).total_cmp(&(d - c)))?;
            let point = Point::new(left.midpoint(*right), y);
            Some((self.distance_to_edge(point), point))
        };
        let mut points: Vec<_> =
            middles.iter().step_by(middles.len() / 32 + 1).filter_map(widest_span).collect();
        points.sort_by(|a, b| b.0.total_cmp(&a.0));
        points.into_iter().map(|(_, point)| point).collect()
    }

    fn simplified(rings: &Rings, rule: Fill) -> Self {
        if rings.is_empty() {
            return Self::default();
        }
        let coarse = is_tangled(rings).then(|| rasterised(rings, rule));
        let rule = if rule == Fill::NonZero { FillRule::NonZero } else { FillRule::EvenOdd };
        Self(coarse.as_ref().unwrap_or(rings).simplify_shape(rule).into_iter().flatten().collect())
    }

    fn combined(&self, other: &Self, rule: OverlayRule) -> Self {
        Self(self.0.overlay(&other.0, rule, FillRule::NonZero).into_iter().flatten().collect())
    }
}

/// A canvas that keeps the area of what is drawn on it.
#[derive(Debug, Default)]
pub(super) struct Coverage {
    clips: Vec<Polygons>,
    pub(super) parts: Vec<Polygons>,
}

impl Coverage {
    fn clipped(&self, outline: &BezPath, rule: Fill) -> Polygons {
        let own = Polygons::new(outline, rule, 1.0);
        match self.clips.last() {
            Some(clip) => own.intersect(clip),
            None => own,
        }
    }
}

impl Canvas for Coverage {
    fn fill(&mut self, outline: &BezPath, rule: Fill, _: &Paint, _: Affine) {
        self.parts.push(self.clipped(outline, rule));
    }

    fn push_clip(&mut self, outline: &BezPath, rule: Fill) {
        self.clips.push(self.clipped(outline, rule));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_layer(&mut self, _: f32, _: BlendMode) {}

    fn pop_layer(&mut self) {}
}
