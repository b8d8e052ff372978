//! Finds the boxes at a point, in paint order, and is updated in place.
//!
//! Boxes go to levels by size, so each covers a few cells.

mod block;
mod buckets;
mod level;

use std::cmp::Ordering;

use kurbo::{Point, Rect};

use self::level::Level;
use crate::geometry::{covers, max};

/// Each level's cells are two to this power times as wide as the last's.
const LEVEL_BITS: i32 = 7;
const ABSENT: Rect = Rect::new(f64::NAN, 0.0, 0.0, 0.0);

#[derive(Debug, Default)]
pub(crate) struct Grid {
    /// By item.
    boxes: Vec<Rect>,
    levels: Vec<Level>,
    /// The width of a cell on level 0, about the median box's when the grid was last built, and one over that.
    base: (f64, f64),
    count: usize,
    count_when_built: usize,
    /// Whether items are numbered in paint order, so that comparing two reads no memory.
    is_numbered_in_order: bool,
}

/// Changes that wait until paint order is settled.
#[derive(Debug, Default)]
pub(crate) struct Edits {
    pub(crate) removed: Vec<u32>,
    /// New items, and items that move but keep their place in the order.
    pub(crate) placed: Vec<(u32, Rect)>,
    /// How many of those are new.
    pub(crate) added: usize,
}

impl Grid {
    #[inline]
    pub(crate) fn bounds(&self, item: u32) -> Option<Rect> {
        self.boxes.get(item as usize).copied().filter(|bounds| !bounds.x0.is_nan())
    }

    pub(crate) fn bytes(&self) -> usize {
        self.boxes.capacity() * size_of::<Rect>()
            + self.levels.iter().map(|level| level.buckets.bytes()).sum::<usize>()
    }

    /// The topmost item that `accepts`, of those whose boxes may cover `point`. `order` compares items, bottom first.
    #[inline]
    pub(crate) fn topmost(
        &self,
        point: Point,
        order: impl Fn(u32, u32) -> Ordering,
        accepts: impl FnMut(u32) -> bool,
    ) -> Option<u32> {
        match &self.levels[..] {
            [only] => only.find(point, accepts),
            _ => self.topmost_of_levels(point, order, accepts),
        }
    }

    #[inline(never)]
    fn topmost_of_levels(
        &self,
        point: Point,
        order: impl Fn(u32, u32) -> Ordering,
        mut accepts: impl FnMut(u32) -> bool,
    ) -> Option<u32> {
        let mut best = None;
        for level in &self.levels {
            let mut is_lower = false;
            let found = level.find(point, |item| {
                is_lower = best.is_some_and(|best| {
                    if self.is_numbered_in_order { item <= best } else { order(item, best).is_le() }
                });
                is_lower || accepts(item)
            });
            best = found.filter(|_| !is_lower).or(best);
        }
        best
    }

    /// Visits the items whose boxes cover `point`, perhaps more than once.
    pub(crate) fn visit_at(&self, point: Point, mut visit: impl FnMut(u32)) {
        for level in &self.levels {
            level.find(point, |item| {
                covers(self.boxes[item as usize], point, 0.0).then(|| visit(item));
                false
            });
        }
    }

    /// Visits, at least once each, the items whose boxes touch `area`.
    pub(crate) fn visit(&self, area: Rect, mut visit: impl FnMut(u32)) {
        let mut check = |item: u32| {
            if self.boxes[item as usize].overlaps(area) {
                visit(item);
            }
        };
        if self.levels.iter().any(|level| level.entries > self.count && level.is_spanned_by(area)) {
            return (0..).take(self.boxes.len()).for_each(check);
        }
        for level in &self.levels {
            level.visit(area, &mut check);
        }
    }

    /// Makes the edits, at the cost of what changed, or of a rebuild when that is most of the grid.
    ///
    /// `order` compares items that stay or are placed, bottom first.
    #[inline]
    pub(crate) fn update(&mut self, edits: &mut Edits, order: impl Fn(u32, u32) -> Ordering) {
        if !(edits.removed.is_empty() && edits.placed.is_empty()) {
            self.apply(edits, order);
        }
    }

    fn apply(&mut self, edits: &mut Edits, order: impl Fn(u32, u32) -> Ordering) {
        self.is_numbered_in_order &= edits.added == 0;
        self.count = self.count - edits.removed.len() + std::mem::take(&mut edits.added);
        let rebuild = self.count > 2 * self.count_when_built
            || 2 * (edits.removed.len() + edits.placed.len()) > self.count + 256;
        for item in edits.removed.drain(..) {
            let bounds = std::mem::replace(&mut self.boxes[item as usize], ABSENT);
            if !rebuild {
                self.level(rank(bounds, self.base)).relocate(item, Some(bounds), None, &order);
            }
        }
        self.boxes.reserve(self.count.saturating_sub(self.boxes.len()));
        for (item, bounds) in edits.placed.drain(..) {
            if self.boxes.len() <= item as usize {
                self.boxes.resize(item as usize + 1, ABSENT);
            }
            let old = self.bounds(item);
            self.boxes[item as usize] = bounds;
            match (rebuild, self.is_numbered_in_order) {
                (true, _) => {}
                (_, true) => self.relocate(item, old, bounds, &|a, b| a.cmp(&b)),
                _ => self.relocate(item, old, bounds, &order),
            }
        }
        if rebuild {
            edits.placed.shrink_to(1024);
            self.rebuild(&order);
        } else if self.levels.iter().any(|level| level.entries == 0) {
            self.levels.retain(|level| level.entries > 0);
        }
    }

    fn relocate(&mut self, item: u32, old: Option<Rect>, new: Rect, order: &impl Fn(u32, u32) -> Ordering) {
        let base = self.base;
        let to = rank(new, self.base);
        let leaving = old.filter(|&old| rank(old, base) != to);
        if let Some(old) = leaving {
            self.level(rank(old, base)).relocate(item, Some(old), None, order);
        }
        let level = self.level(to);
        level.relocate(item, old.filter(|_| leaving.is_none()), Some(new), order);
        if level.is_outgrown() {
            let mut items = Vec::with_capacity(level.entries);
            for at in 0..level.buckets.len() {
                level.buckets.visit(at, |item| items.push(item));
            }
            items.sort_unstable();
            items.dedup();
            items.sort_by(|&a, &b| order(a, b));
            *self.level(to) = Level::new(to, side(to, base), &items, &self.boxes);
        }
    }

    #[inline]
    fn level(&mut self, rank: i32) -> &mut Level {
        let at = self.levels.iter().position(|level| level.rank == rank).unwrap_or_else(|| {
            self.levels.push(Level::new(rank, side(rank, self.base), &[], &[]));
            self.levels.len() - 1
        });
        &mut self.levels[at]
    }

    fn rebuild(&mut self, order: impl Fn(u32, u32) -> Ordering) {
        let mut items = Vec::with_capacity(self.count);
        items.extend((0..).take(self.boxes.len()).filter(|&item| self.bounds(item).is_some()));
        items.sort_by(|&a, &b| order(a, b));
        self.is_numbered_in_order = items.is_sorted();
        let mut sizes: Vec<f64> = items
            .iter()
            .step_by((items.len() / 48) | 1)
            .map(|&item| size(self.boxes[item as usize]))
            .collect();
        let middle = sizes.len() / 2;
        let median =
            if sizes.is_empty() { 1.0 } else { *sizes.select_nth_unstable_by(middle, f64::total_cmp).1 };
        // Cells of just the size of tiles would line up with them, and each tile would touch nine.
        let base = (1.07 * median).clamp(1e-100, 1e100);
        self.base = (base, base.recip());
        self.count_when_built = items.len();
        self.levels = Vec::new();
        while let Some(&first) = items.first() {
            let own = rank(self.boxes[first as usize], self.base);
            let others =
                items.extract_if(.., |item| rank(self.boxes[*item as usize], self.base) != own).collect();
            self.levels.push(Level::new(
                own,
                side(own, self.base),
                &std::mem::replace(&mut items, others),
                &self.boxes,
            ));
        }
    }
}

#[inline]
fn size(bounds: Rect) -> f64 {
    max(bounds.width(), bounds.height())
}

/// The level on which a box is between a sixteenth of a cell and eight cells wide.
#[inline]
fn rank(bounds: Rect, (_, per_base): (f64, f64)) -> i32 {
    // The cells for a smaller box would be too narrow to divide by.
    let exponent = ((max(size(bounds), 1e-150) * per_base).to_bits() >> 52) as i32 - 1023;
    (exponent + 4).div_euclid(LEVEL_BITS)
}

/// The width of a level's cells.
fn side(rank: i32, (base, _): (f64, f64)) -> f64 {
    base * 2_f64.powi(rank * LEVEL_BITS)
}
