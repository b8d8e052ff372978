//! What scrolls, as the pointer finds it, and its scroll bar.

use palpable_scene::{Camera, Id, Layer, NodeRef, Point, Rect, Vec2};

/// The width of a scroll bar, and of the strip in which the mouse takes hold of it, in logical pixels.
const BAR: f64 = 5.0;
const GRIP: f64 = 11.0;
const SHORTEST_THUMB: f64 = 24.0;
/// With no more than this out of sight, there is nothing worth scrolling to.
const NEGLIGIBLE: f64 = 1.0;

/// A node that has more than it shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scroller {
    pub(crate) id: Id,
    pub(crate) layer: Layer,
    /// Its window, in logical pixels.
    window: Rect,
    /// The part of that which the windows around it leave in sight.
    visible: Rect,
    /// How far it has scrolled, and how far it can, in its own units.
    offset: Vec2,
    limit: Vec2,
    /// Logical pixels to one of its own units.
    scale: f64,
}

impl Scroller {
    pub(crate) fn of(node: NodeRef<'_>, camera: &Camera) -> Option<Self> {
        let to_window = |node: NodeRef<'_>| camera.layer_to_window(node.layer()) * node.to_layer();
        let window_of =
            |node: NodeRef<'_>| Some(to_window(node).transform_rect_bbox(node.clip()?.0.bounds()));
        let window = window_of(node)?;
        let limit = node.scroll_limit();
        let scroller = Self {
            id: node.id(),
            layer: node.layer(),
            window,
            visible: node
                .lineage()
                .filter_map(window_of)
                .fold(window, |visible, outer| visible.intersect(outer)),
            offset: node.scrolled(),
            limit,
            scale: to_window(node).determinant().abs().sqrt(),
        };
        (limit.x > NEGLIGIBLE || limit.y > NEGLIGIBLE).then_some(scroller)
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        self.visible.contains(point)
    }

    /// Whether a point is on its bar.
    pub(crate) fn grips(&self, point: Point) -> bool {
        self.contains(point) && self.limit.y > NEGLIGIBLE && point.x >= self.window.x1 - GRIP
    }

    /// How much of a scroll by some logical pixels it can make, in its own units, and what is left of those.
    pub(crate) fn take(&self, by: Vec2) -> (Vec2, Vec2) {
        let wanted = self.offset + by / self.scale;
        let reached = Vec2::new(wanted.x.min(self.limit.x).max(0.0), wanted.y.min(self.limit.y).max(0.0));
        (reached - self.offset, (wanted - reached) * self.scale)
    }

    /// The scroll, in its own units, that moves its thumb down by some logical pixels.
    pub(crate) fn for_thumb(&self, down: f64) -> Vec2 {
        let travel = self.track().height() - self.thumb_length();
        Vec2::new(0.0, down * self.limit.y / travel.max(1.0))
    }

    /// Its thumb, whether in sight or not.
    pub(crate) fn thumb(&self) -> Rect {
        let track = self.track();
        let top =
            track.y0 + (track.height() - self.thumb_length()) * self.offset.y / self.limit.y.max(NEGLIGIBLE);
        Rect::new(track.x0, top, track.x1, top + self.thumb_length())
    }

    /// What is in sight of its track and of its thumb, unless it scrolls only sideways.
    pub(crate) fn bar(&self) -> Option<[Rect; 2]> {
        (self.limit.y > NEGLIGIBLE)
            .then(|| [self.track(), self.thumb()].map(|part| part.intersect(self.visible)))
    }

    fn track(&self) -> Rect {
        Rect::new(
            self.window.x1 - BAR - 2.0,
            self.window.y0 + 4.0,
            self.window.x1 - 2.0,
            self.window.y1 - 4.0,
        )
    }

    fn thumb_length(&self) -> f64 {
        let share = self.window.height() / (self.window.height() + self.limit.y * self.scale);
        (self.track().height() * share).max(SHORTEST_THUMB).min(self.track().height())
    }
}
