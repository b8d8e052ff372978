//! Children that scroll within their parent's clip.

use kurbo::{Affine, Vec2};

use super::settle::MOVE;
use super::{Id, Tree};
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

    /// Scrolls as far towards `by` as there is anything to show.
    pub(crate) fn scroll(&mut self, id: Id, by: Vec2) {
        let Some(node) = self.node(id) else { return };
        let old = self.scrolled(id.index);
        let window = node.clip().filter(|_| node.semantics().scrolling).map(|(shape, _)| shape.bounds());
        let new = window.zip(invert(node.to_layer())).map_or(Vec2::ZERO, |(window, to_local)| {
            let to_content = Affine::translate(old) * to_local;
            let paint = node
                .subtree()
                .skip(1)
                .filter_map(|inner| self.slot(inner.index()).look().bounds(to_content * inner.to_layer()));
            let room = paint.fold(window, |all, bounds| all.union(bounds));
            Vec2::new(
                (old.x + by.x).min(room.x1 - window.x1).max(0.0),
                (old.y + by.y).min(room.y1 - window.y1).max(0.0),
            )
        });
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
