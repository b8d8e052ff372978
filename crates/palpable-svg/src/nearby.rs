//! Finds the boxes that lie near a point.

use palpable_scene::{Point, Rect};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// Where more boxes than this overlap, nothing can be told from which are near.
const MOST_FOUND: usize = 64;

/// Boxes, by their places in the list that they came from.
pub(crate) struct Nearby(RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>);

impl Nearby {
    pub(crate) fn new(boxes: impl Iterator<Item = Rect>) -> Self {
        let entry = |(at, area): (usize, Rect)| {
            GeomWithData::new(Rectangle::from_corners([area.x0, area.y0], [area.x1, area.y1]), at)
        };
        Self(RTree::bulk_load(boxes.enumerate().map(entry).collect()))
    }

    /// Those that touch an area.
    pub(crate) fn touching(&self, area: Rect) -> impl Iterator<Item = usize> {
        let area = AABB::from_corners([area.x0, area.y0], [area.x1, area.y1]);
        self.0.locate_in_envelope_intersecting(area).take(MOST_FOUND).map(|entry| entry.data)
    }

    /// Those that come within about `reach` of a point.
    pub(crate) fn around(&self, point: Point, reach: f64) -> impl Iterator<Item = usize> {
        self.touching(Rect::from_points(point, point).inflate(reach, reach))
    }
}

/// How far apart two boxes are. It is 0 if they touch.
pub(crate) fn gap(first: Rect, second: Rect) -> f64 {
    let across = (first.x0 - second.x1).max(second.x0 - first.x1).max(0.0);
    let down = (first.y0 - second.y1).max(second.y0 - first.y1).max(0.0);
    across.hypot(down)
}
