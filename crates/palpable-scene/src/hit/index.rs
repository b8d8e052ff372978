//! The placed hit areas of one layer.

use std::cmp::Ordering;
use std::sync::Arc;

use kurbo::{Affine, Point, Rect};

use super::area::{Area, CURVE_SLACK, ROUNDING};
use super::grid::Grid;

/// A node's hit area, or one patch of it. It fits a cache line.
#[derive(Debug)]
pub(crate) struct Item {
    to_local: Affine,
    area: Option<Arc<Area>>,
    /// The object that a hit here belongs to, or [`BLOCKED`](crate::tree::BLOCKED).
    pub(crate) target: u32,
    patch: Option<u8>,
    /// Whether a clip may cut it.
    clipped: bool,
}

/// Where and for whom an area stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub(crate) node: u32,
    pub(crate) target: u32,
    pub(crate) to_layer: Affine,
    pub(crate) to_local: Affine,
    /// A box around everything that the clips over the node let through.
    pub(crate) clip_bounds: Option<Rect>,
    /// Whether the clips let all of `clip_bounds` through.
    pub(crate) clip_is_box: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Index {
    items: Vec<Item>,
    /// By item.
    nodes: Vec<u32>,
    free: Vec<u32>,
    grid: Grid,
    removed: Vec<u32>,
    added: Vec<(u32, Rect)>,
}

impl Index {
    /// Stages an area, and reports each item made for it with its box.
    pub(crate) fn add(&mut self, area: Arc<Area>, at: &Placement, mut made: impl FnMut(u32, Rect)) {
        let whole = area.region().bounds(at.to_layer);
        let magnitude = whole.x0.abs()
            + whole.x1.abs()
            + whole.y0.abs()
            + whole.y1.abs()
            + at.to_layer.translation().length_squared().sqrt();
        let slack = 4.0 * (CURVE_SLACK * whole.size().max_side() + ROUNDING * magnitude);
        let mut add = |area, patch, bounds: Rect| {
            let clip = at.clip_bounds.unwrap_or(bounds);
            let clipped = at.clip_bounds.is_some() && !(at.clip_is_box && clip.contains_rect(bounds));
            let shown = bounds.intersect(clip).inflate(slack, slack);
            if clip.overlaps(bounds) && shown.area().is_finite() {
                let item = self.store(
                    at.node,
                    Item { to_local: at.to_local, area: Some(area), target: at.target, patch, clipped },
                );
                self.added.push((item, shown));
                made(item, shown);
            }
        };
        match area.loose_patches() {
            None => add(area, None, whole),
            Some(boxes) => {
                for (patch, &bounds) in (0..=u8::MAX).zip(boxes) {
                    add(Arc::clone(&area), Some(patch), at.to_layer.transform_rect_bbox(bounds));
                }
            }
        }
    }

    fn store(&mut self, node: u32, item: Item) -> u32 {
        if let Some(at) = self.free.pop() {
            (self.items[at as usize], self.nodes[at as usize]) = (item, node);
            return at;
        }
        self.items.push(item);
        self.nodes.push(node);
        crate::tree::narrow(self.items.len() - 1)
    }

    /// Stages the removal of a committed item, and gives back its area.
    pub(crate) fn remove(&mut self, item: u32) -> Option<Arc<Area>> {
        self.removed.push(item);
        self.free.push(item);
        self.items[item as usize].area.take()
    }

    /// Applies what was staged. `order` compares nodes, bottom first.
    pub(crate) fn commit(&mut self, order: impl Fn(u32, u32) -> Ordering) {
        if self.removed.is_empty() && self.added.is_empty() {
            return;
        }
        self.grid
            .update(&self.removed, &self.added, |a, b| order(self.nodes[a as usize], self.nodes[b as usize]));
        self.removed.clear();
        self.added.clear();
        self.added.shrink_to(1024);
    }

    pub(crate) fn bounds(&self, item: u32) -> Rect {
        self.grid.bounds(item).expect("a node lists only committed items")
    }

    /// The topmost item that contains `point`. `unclipped` says whether the clips over a node let it through.
    #[inline]
    pub(crate) fn topmost(
        &self,
        point: Point,
        order: impl Fn(u32, u32) -> Ordering,
        unclipped: impl Fn(u32) -> bool,
    ) -> Option<&Item> {
        let mut best: Option<u32> = None;
        for level in self.grid.levels() {
            for item in level.at(point) {
                if best
                    .is_some_and(|best| order(self.nodes[item as usize], self.nodes[best as usize]).is_le())
                {
                    break;
                }
                if self.contains(item, point, &unclipped) {
                    best = Some(item);
                    break;
                }
            }
        }
        best.map(|item| &self.items[item as usize])
    }

    /// The nodes whose areas contain `point`, in no order and perhaps repeated.
    pub(crate) fn all_at(&self, point: Point, unclipped: impl Fn(u32) -> bool) -> Vec<u32> {
        let candidates = self.grid.levels().iter().flat_map(|level| level.at(point));
        candidates
            .filter(|&item| self.contains(item, point, &unclipped))
            .map(|item| self.nodes[item as usize])
            .collect()
    }

    /// Visits, at least once each, the nodes with an item whose box touches `area`.
    pub(crate) fn visit(&self, area: Rect, mut visit: impl FnMut(u32)) {
        self.grid.visit(area, |item| visit(self.nodes[item as usize]));
    }

    #[inline]
    fn contains(&self, at: u32, point: Point, unclipped: impl Fn(u32) -> bool) -> bool {
        let item = &self.items[at as usize];
        item.area.as_ref().is_some_and(|area| area.contains(&item.to_local, point, item.patch))
            && (!item.clipped || unclipped(self.nodes[at as usize]))
    }
}
