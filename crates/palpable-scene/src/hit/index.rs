//! The placed hit areas of one layer.

use std::cmp::Ordering;
use std::sync::Arc;

use kurbo::{Affine, Point, Rect};
use smallvec::SmallVec;

use super::area::{Area, CURVE_SLACK, ROUNDING};
use super::grid::{Edits, Grid};
use super::octagon::Sieve;
use crate::geometry::{intersection, max, transform_box};
use crate::region::invert;

/// A node's hit area, or one patch of it.
#[derive(Debug)]
pub(crate) struct Item {
    area: Option<Arc<Area>>,
    pub(crate) node: u32,
    patch: Option<u8>,
    /// Whether a clip may cut it.
    pub(crate) clipped: bool,
}

impl Item {
    /// Whether it contains a point of the layer, clips aside.
    #[inline(always)]
    pub(crate) fn contains(&self, point: Point, to_layer: Affine) -> bool {
        self.area.as_ref().zip(invert(to_layer)).is_some_and(|(area, to_local)| {
            area.contains(to_local * point, area.slack(&to_local, point), self.patch)
        })
    }
}

/// One node's items.
pub(crate) type Items = SmallVec<u32, 2>;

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
    /// By item: what decides most queries, kept apart so that they read little memory.
    sieves: Vec<Sieve>,
    free: Vec<u32>,
    grid: Grid,
    edits: Edits,
}

impl Index {
    pub(crate) fn reserve(&mut self, count: usize) {
        self.items.reserve(count.saturating_sub(self.free.len()));
        self.sieves.reserve(count.saturating_sub(self.free.len()));
        self.edits.placed.reserve(count);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.items.capacity() * size_of::<Item>()
            + self.sieves.capacity() * size_of::<Sieve>()
            + self.free.capacity() * size_of::<u32>()
            + self.grid.bytes()
    }

    /// The area that a node's items are of.
    pub(crate) fn area(&self, items: &Items) -> Option<Arc<Area>> {
        self.items[*items.first()? as usize].area.clone()
    }

    /// Stages an area, and reports the box of each of its items.
    ///
    /// Any `items` that the node has must be of this area and in their right order. They are moved, which costs less.
    pub(crate) fn place(
        &mut self,
        area: &Arc<Area>,
        at: &Placement,
        items: &mut Items,
        mut placed: impl FnMut(Rect),
    ) {
        let whole = area.bounds(at.to_layer);
        let [.., x, y] = at.to_layer.as_coeffs();
        let magnitude = whole.x0.abs() + whole.x1.abs() + whole.y0.abs() + whole.y1.abs() + x.abs() + y.abs();
        let slack = 4.0 * (CURVE_SLACK * max(whole.width(), whole.height()) + ROUNDING * magnitude);
        let mut count = 0;
        let farthest = Point::new(max(-whole.x0, whole.x1), max(-whole.y0, whole.y1));
        let lanes = area.lanes();
        let extent = max(farthest.x, farthest.y);
        let local_slack = area.slack(&at.to_local, farthest);
        for patch in (0..=u8::MAX).take(lanes.map_or(1, <[_]>::len)) {
            let lane = lanes.map(|lanes| &lanes[usize::from(patch)]);
            let bounds = lane.map_or(whole, |lane| transform_box(at.to_layer, lane.bounds));
            let clip = at.clip_bounds.unwrap_or(bounds);
            let clipped = at.clip_bounds.is_some() && !(at.clip_is_box && clip.contains_rect(bounds));
            let shown = intersection(bounds, clip).inflate(slack, slack);
            if clip.overlaps(bounds) && shown.area().is_finite() {
                if count == items.len() {
                    items.push(self.allocate(at.node, Arc::clone(area)));
                }
                let index = items[count] as usize;
                let octagon = lane.map_or(&area.octagon, |lane| &lane.octagon);
                let item = &mut self.items[index];
                item.patch = lane.map(|_| patch);
                item.clipped = clipped;
                let sieve = octagon.placed(at.to_layer, at.to_local, extent, local_slack, at.target);
                self.sieves[index] = if clipped { sieve.hollow() } else { sieve };
                self.edits.placed.push((items[count], shown));
                placed(shown);
                count += 1;
            }
        }
        self.remove(items, count);
    }

    /// As [`Self::place`] with the area that the items have, which is lent so that no count of its users is touched.
    pub(crate) fn shift(&mut self, at: &Placement, items: &mut Items, placed: impl FnMut(Rect)) {
        let Some(area) = items.first().and_then(|&first| self.items[first as usize].area.take()) else {
            return;
        };
        self.place(&area, at, items, placed);
        if let Some(&first) = items.first() {
            self.items[first as usize].area = Some(area);
        }
    }

    fn allocate(&mut self, node: u32, area: Arc<Area>) -> u32 {
        let item = Item { area: Some(area), node, patch: None, clipped: false };
        self.edits.added += 1;
        if let Some(at) = self.free.pop() {
            self.items[at as usize] = item;
            return at;
        }
        self.items.push(item);
        self.sieves.push(Sieve::default());
        crate::limits::narrow(self.items.len() - 1)
    }

    /// Stages the removal of a node's committed items, past the first `keep`.
    #[inline]
    pub(crate) fn remove(&mut self, items: &mut Items, keep: usize) {
        while items.len() > keep
            && let Some(item) = items.pop()
        {
            self.edits.removed.push(item);
            self.free.push(item);
            self.items[item as usize].area = None;
        }
    }

    /// Applies what was staged. `order` compares nodes, bottom first.
    #[inline]
    pub(crate) fn commit(&mut self, order: impl Fn(u32, u32) -> Ordering) {
        self.grid
            .update(&mut self.edits, |a, b| order(self.items[a as usize].node, self.items[b as usize].node));
    }

    #[inline]
    pub(crate) fn bounds(&self, item: u32) -> Rect {
        self.grid.bounds(item).expect("a node lists only committed items")
    }

    /// The target of the topmost item that contains `point`. `exact` is asked of those that are in doubt.
    #[inline]
    pub(crate) fn topmost(
        &self,
        point: Point,
        order: impl Fn(u32, u32) -> Ordering,
        exact: impl Fn(&Item, Point) -> bool,
    ) -> Option<u32> {
        // Closures that borrow would keep the point in memory.
        let order = move |a: u32, b: u32| order(self.items[a as usize].node, self.items[b as usize].node);
        let accepts = move |item: u32| {
            self.sieves[item as usize].passes(point, || exact(&self.items[item as usize], point))
        };
        self.grid.topmost(point, order, accepts).map(|item| self.sieves[item as usize].target)
    }

    /// Visits, at least once each, the items whose boxes cover `point`.
    pub(crate) fn visit_at(&self, point: Point, mut visit: impl FnMut(&Item)) {
        self.grid.visit_at(point, |item| visit(&self.items[item as usize]));
    }

    /// Visits, at least once each, the nodes with an item whose box touches `area`.
    pub(crate) fn visit(&self, area: Rect, mut visit: impl FnMut(u32)) {
        self.grid.visit(area, |item| visit(self.items[item as usize].node));
    }
}
