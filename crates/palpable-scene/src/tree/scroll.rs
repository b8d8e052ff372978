//! Children that scroll within their parent's clip.

use kurbo::{Affine, Vec2};

use super::settle::MOVE;
use super::{Id, NodeRef, Tree};
use crate::region::invert;

impl Tree {
    /// How far a node's children have scrolled, in its own units.
    pub(crate) fn scrolled(&self, index: u32) -> Vec2 {
        if self.scrolls.is_empty() {
            Vec2::ZERO
        } else {
            self.scrolls.get(&index).copied().unwrap_or_default()
        }
    }

    pub(super) fn scroll_limit(&self, node: NodeRef<'_>) -> Vec2 {
        let window = node.clip().filter(|_| node.semantics().scrolling).map(|(shape, _)| shape.bounds());
        let (Some(window), Some(to_local)) = (window, invert(node.to_layer())) else { return Vec2::ZERO };
        let to_content = Affine::translate(node.scrolled()) * to_local;
        let mut room = window;
        let mut stack: Vec<_> = node.children().collect();
        while let Some(inner) = stack.pop() {
            let to_content = to_content * inner.to_layer();
            // What scrolls inside it takes only the room of its own window.
            if let Some((window, _)) = inner.clip().filter(|_| inner.semantics().scrolling) {
                room = room.union(to_content.transform_rect_bbox(window.bounds()));
                continue;
            }
            if let Some(paint) = self.slot(inner.index()).look().bounds(to_content) {
                room = room.union(paint);
            }
            stack.extend(inner.children());
        }
        Vec2::new(room.x1 - window.x1, room.y1 - window.y1)
    }

    /// Scrolls as far towards `by` as there is anything to show.
    pub(crate) fn scroll(&mut self, id: Id, by: Vec2) {
        let Some(node) = self.node(id) else { return };
        let old = node.scrolled();
        let limit = node.scroll_limit();
        let new = Vec2::new((old.x + by.x).min(limit.x).max(0.0), (old.y + by.y).min(limit.y).max(0.0));
        if (new - old).hypot2() > 1e-12 {
            self.scrolls.insert(id.index, new);
            self.stage(id.index, MOVE);
            self.settle();
        }
    }

    /// Scrolls back whatever has less to show than it had.
    pub(crate) fn limit_scrolls(&mut self) {
        let scrolled: Vec<Id> = self.scrolls.keys().map(|&index| self.id(index)).collect();
        for id in scrolled {
            self.scroll(id, Vec2::ZERO);
        }
    }
}
