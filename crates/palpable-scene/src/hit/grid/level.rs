//! The cells of a grid for boxes of one range of sizes.
//!
//! Cells where boxes are dense have a bucket each. The rest of the endless plane wraps around shared ones, so a
//! far-off box costs nothing, and the caller's exact test rejects what wrapped.

use std::cmp::Ordering;

use kurbo::{Point, Rect};

use super::block::{Entry, Insets, opposite, spread};
use super::buckets::Buckets;
use crate::geometry::{max, min, union};

/// A box's place within a cell is kept to this many bits.
const SUBCELL_BITS: u32 = 7;
const LAST_SUBCELL: i64 = (1 << SUBCELL_BITS) - 1;

/// The buckets that all cells outside the extent share, when those inside have their own.
const OUTER: usize = 31;

#[derive(Debug)]
pub(super) struct Level {
    subcells_per_unit: f64,
    row_stride: usize,
    /// The columns and rows of `extent` that have a bucket each to themselves: all or none.
    direct: [u64; 2],
    pub(super) buckets: Buckets,
    pub(super) rank: i32,
    pub(super) entries: usize,
    /// The cells that the table was sized for, and how many entries and boxes outside them it takes before it is sized again.
    extent: [i64; 4],
    room: usize,
    patience: usize,
}

/// A box in subcells.
#[derive(Clone, Copy)]
struct Footprint([i64; 4]);

impl Footprint {
    #[inline]
    fn cells(self) -> [i64; 4] {
        let [x0, y0, x1, y1] = self.0;
        [x0 >> SUBCELL_BITS, y0 >> SUBCELL_BITS, x1 >> SUBCELL_BITS, y1 >> SUBCELL_BITS]
    }

    fn cell_count(self) -> f64 {
        let [x0, y0, x1, y1] = self.cells();
        ((x1 - x0 + 1) as f64).max(0.0) * ((y1 - y0 + 1) as f64).max(0.0)
    }

    #[inline]
    fn covers(self, x: i64, y: i64) -> bool {
        let [x0, y0, x1, y1] = self.cells();
        (x0 <= x) & (x <= x1) & (y0 <= y) & (y <= y1)
    }

    /// Its insets in a cell that it covers.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "each inset is under 128")]
    fn insets(self, x: i64, y: i64) -> Insets {
        let [x0, y0, x1, y1] = self.0;
        let left = x << SUBCELL_BITS;
        let top = y << SUBCELL_BITS;
        let inset = |inset: i64| inset.max(0) as u32;
        inset(x0 - left)
            | inset(y0 - top) << 8
            | inset(left + LAST_SUBCELL - x1) << 16
            | inset(top + LAST_SUBCELL - y1) << 24
    }

    #[inline]
    fn for_cells(self, mut visit: impl FnMut(i64, i64)) {
        let [x0, y0, x1, y1] = self.cells();
        for y in y0..y1 + 1 {
            for x in x0..x1 + 1 {
                visit(x, y);
            }
        }
    }
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "cells wrap by design, and float casts saturate in order"
)]
impl Level {
    /// A level of cells `side` wide, sized for `items`, which are in order, bottom first.
    pub(super) fn new(rank: i32, side: f64, items: &[u32], boxes: &[Rect]) -> Self {
        let subcells_per_unit = f64::from(1 << SUBCELL_BITS) / side;
        let patience = 16 + items.len() / 16;
        let boxes = items.iter().map(|&item| boxes[item as usize]);
        let extent =
            footprint(boxes.clone().reduce(union).unwrap_or_default().inflate(side, side), subcells_per_unit);
        let expected: f64 =
            boxes.clone().map(|bounds| (bounds.width() / side + 1.0) * (bounds.height() / side + 1.0)).sum();
        let cells = extent.cells();
        let size = extent.cell_count().min(expected + 64.0) as usize;
        let (direct, row_stride) = if extent.cell_count() <= size as f64 {
            let [columns, rows] = [cells[2] - cells[0] + 1, cells[3] - cells[1] + 1].map(i64::cast_unsigned);
            ([columns, rows], columns as usize)
        } else {
            // Rows a golden section apart overlap least, whatever the shape of the crowded part.
            ([0, 0], (size as f64 * 0.618_033_988_749_895) as usize | 1)
        };
        let buckets = Buckets::new(size.max(1) + if direct[0] == 0 { 0 } else { OUTER });
        let mut level = Self {
            subcells_per_unit,
            row_stride,
            direct,
            buckets,
            rank,
            entries: 0,
            extent: cells,
            room: 0,
            patience,
        };
        for (&item, bounds) in items.iter().zip(boxes).rev() {
            let footprint = footprint(bounds, subcells_per_unit);
            footprint.for_cells(|x, y| {
                level.buckets.push(level.bucket(x, y), Entry { item, insets: footprint.insets(x, y) });
                level.entries += 1;
            });
        }
        level.room = 256 + 2 * level.entries;
        level
    }

    /// The topmost item whose box may cover `point`, and that `accepts`.
    #[inline(always)]
    pub(super) fn find(&self, point: Point, accepts: impl FnMut(u32) -> bool) -> Option<u32> {
        let (x, y) = (subcell(point.x * self.subcells_per_unit), subcell(point.y * self.subcells_per_unit));
        let [left, top] = [x, y].map(|at| spread(at & LAST_SUBCELL));
        let insets = [left, top, opposite(left), opposite(top)];
        self.buckets.find(self.bucket(x >> SUBCELL_BITS, y >> SUBCELL_BITS), insets, accepts)
    }

    #[inline]
    fn own_bucket(&self, x: i64, y: i64) -> Option<usize> {
        let (column, row) = ((x - self.extent[0]).cast_unsigned(), (y - self.extent[1]).cast_unsigned());
        ((column < self.direct[0]) & (row < self.direct[1]))
            .then(|| row as usize * self.row_stride + column as usize)
    }

    #[inline]
    fn bucket(&self, x: i64, y: i64) -> usize {
        self.own_bucket(x, y).unwrap_or_else(|| self.shared_bucket(x, y))
    }

    #[cold]
    fn shared_bucket(&self, x: i64, y: i64) -> usize {
        let own = (self.direct[0] * self.direct[1]) as usize;
        own + (y as usize).wrapping_mul(self.row_stride | 1).wrapping_add(x as usize)
            % (self.buckets.len() - own)
    }

    /// Whether an area has as many cells as the table has buckets.
    pub(super) fn is_spanned_by(&self, area: Rect) -> bool {
        footprint(area, self.subcells_per_unit).cell_count() >= self.buckets.len() as f64
    }

    /// Visits the items of every cell that an area touches.
    pub(super) fn visit(&self, area: Rect, mut visit: impl FnMut(u32)) {
        if self.is_spanned_by(area) {
            for at in 0..self.buckets.len() {
                self.buckets.visit(at, &mut visit);
            }
        } else {
            footprint(area, self.subcells_per_unit)
                .for_cells(|x, y| self.buckets.visit(self.bucket(x, y), &mut visit));
        }
    }

    /// Moves an item from one box to another; with no box it is added or removed. It keeps its place in the cells of both.
    #[inline]
    pub(super) fn relocate(
        &mut self,
        item: u32,
        from: Option<Rect>,
        to: Option<Rect>,
        order: impl Fn(u32, u32) -> Ordering,
    ) {
        const NOWHERE: Footprint = Footprint([0, 0, -1, -1]);
        let place =
            |bounds: Option<Rect>| bounds.map_or(NOWHERE, |bounds| footprint(bounds, self.subcells_per_unit));
        let old = place(from);
        let new = place(to);
        old.for_cells(|x, y| {
            let insets = new.covers(x, y).then(|| new.insets(x, y));
            let (bucket, known) = self
                .own_bucket(x, y)
                .map_or_else(|| (self.shared_bucket(x, y), Some(old.insets(x, y))), |own| (own, None));
            self.buckets.replace(bucket, item, known, insets);
            self.entries -= usize::from(insets.is_none());
        });
        if (0..4).any(|side| (old.0[side] ^ new.0[side]) >> SUBCELL_BITS != 0) {
            new.for_cells(|x, y| {
                if !old.covers(x, y) {
                    self.buckets.insert(self.bucket(x, y), Entry { item, insets: new.insets(x, y) }, &order);
                    self.entries += 1;
                }
            });
            let [x0, y0, x1, y1] = new.cells();
            let [left, top, right, bottom] = self.extent;
            self.patience = self.patience.saturating_sub(usize::from(
                to.is_some() && (x0 < left || y0 < top || x1 > right || y1 > bottom),
            ));
        }
    }

    pub(super) fn is_outgrown(&self) -> bool {
        self.patience == 0 || self.entries > self.room
    }
}

/// The nearest whole number, within 2^50. Adding this leaves it in the low bits, which is quicker than a cast.
#[inline]
fn subcell(at: f64) -> i64 {
    const LIMIT: f64 = (1_u64 << 50) as f64;
    const SHIFT: f64 = 6.0 * LIMIT;
    (min(max(at, -LIMIT), LIMIT) + SHIFT).to_bits().cast_signed() - SHIFT.to_bits().cast_signed()
}

#[inline]
fn footprint(bounds: Rect, subcells_per_unit: f64) -> Footprint {
    let subcell = |at: f64| subcell(at * subcells_per_unit);
    Footprint([subcell(bounds.x0), subcell(bounds.y0), subcell(bounds.x1), subcell(bounds.y1)])
}
