//! Scrolling by focus, by the wheel and by dragging.

use palpable_scene::{Id, NodeRef, Point, Rect, Tree, Vec2};

use super::Interaction;
use crate::Request;
use crate::scrolling::Scroller;

impl Interaction {
    /// Whether a finger that comes down at a point in the window may be about to scroll something.
    pub fn scrolls_at(&self, tree: &Tree, at: Point) -> bool {
        self.scrollers(tree).iter().any(|scroller| scroller.contains(at))
    }

    pub(super) fn scrollers(&self, tree: &Tree) -> &[Scroller] {
        self.scrollers.get_or_init(|| {
            let zones = self.zones.open().into_iter().filter_map(|id| self.zones.get(id));
            let nodes = zones.flat_map(|zone| &zone.scrollers).filter_map(|&id| tree.node(id));
            nodes.filter_map(|node| Scroller::of(node, &self.camera())).collect()
        })
    }

    /// Scrolls the innermost thing at a point by some logical pixels, and passes outward what that cannot take.
    pub(super) fn scroll_at(&mut self, tree: &Tree, at: Point, mut by: Vec2) {
        let under: Vec<Scroller> =
            self.scrollers(tree).iter().copied().filter(|under| under.contains(at)).collect();
        for scroller in under.into_iter().rev() {
            let (taken, left) = scroller.take(by);
            if taken != Vec2::ZERO && taken.is_finite() {
                self.requests.push(Request::Scroll(scroller.id, taken));
            }
            by = left;
        }
    }

    /// The node whose scroll bar is at a point. A press beside the thumb brings the thumb there.
    pub(super) fn grip_bar(&mut self, tree: &Tree, at: Point) -> Option<Id> {
        let scroller = *self.scrollers(tree).iter().rfind(|scroller| scroller.grips(at))?;
        let thumb = scroller.thumb();
        if !(thumb.y0..=thumb.y1).contains(&at.y) {
            self.requests.push(Request::Scroll(scroller.id, scroller.for_thumb(at.y - thumb.center().y)));
        }
        Some(scroller.id)
    }

    pub(super) fn move_thumb(&mut self, tree: &Tree, id: Id, down: f64) {
        if let Some(&scroller) = self.scrollers(tree).iter().find(|scroller| scroller.id == id) {
            self.requests.push(Request::Scroll(id, scroller.for_thumb(down)));
        }
    }

    /// Has each of `around` that scrolls, innermost first, show a box of its layer.
    pub(super) fn scroll_to<'a>(&mut self, around: impl Iterator<Item = NodeRef<'a>>, mut area: Rect) {
        for (node, (window, _)) in
            around.filter(|node| node.semantics().scrolling).filter_map(|node| Some((node, node.clip()?)))
        {
            let window = window.bounds();
            let own = node.to_layer().inverse().transform_rect_bbox(area);
            let least = |start: f64, end: f64| (end + 6.0).max(0.0).min(start - 6.0);
            let by = Vec2::new(
                least(own.x0 - window.x0, own.x1 - window.x1),
                least(own.y0 - window.y0, own.y1 - window.y1),
            );
            if by != Vec2::ZERO && by.is_finite() {
                self.requests.push(Request::Scroll(node.id(), by));
            }
            area = node.to_layer().transform_rect_bbox(own - by);
        }
    }
}
