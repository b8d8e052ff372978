//! Finds the boxes at a point, in paint order, and is updated in place.
//!
//! Boxes go to levels by size, so each covers a few cells. A level is a table that the endless plane of
//! cells wraps around: a far-off box costs nothing, and the caller's exact test rejects what wrapped.

use std::cmp::Ordering;

use kurbo::{Point, Rect};
use smallvec::SmallVec;

/// Each level's cells are two to this power times as wide as the last's.
const LEVEL_BITS: i32 = 6;
/// A box's place within a cell is kept to this many bits.
const SUBCELL_BITS: u32 = 7;
const LAST_SUBCELL: i64 = (1 << SUBCELL_BITS) - 1;
const ABSENT: Rect = Rect::new(f64::NAN, 0.0, 0.0, 0.0);

#[derive(Debug, Default)]
pub(crate) struct Grid {
    /// By item.
    boxes: Vec<Rect>,
    levels: Vec<Level>,
    /// The width of a cell on level 0: about the median box's when the grid was last built.
    base: f64,
    count: usize,
    count_when_built: usize,
}

#[derive(Debug)]
pub(crate) struct Level {
    subcells_per_unit: f64,
    row_stride: usize,
    /// A power of two of lists, each with its topmost item last.
    buckets: Vec<SmallVec<[Entry; 7]>>,
    rank: i32,
    /// The cells that the table was sized for, and how many more boxes it takes before it is sized again.
    extent: [i64; 4],
    entries: usize,
    room: usize,
    patience: usize,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    item: u32,
    /// The box's distance from the cell's left, top, right and bottom, a byte each.
    insets: u32,
}

impl Grid {
    pub(crate) fn levels(&self) -> &[Level] {
        &self.levels
    }

    pub(crate) fn bounds(&self, item: u32) -> Option<Rect> {
        self.boxes.get(item as usize).copied().filter(|bounds| !bounds.x0.is_nan())
    }

    /// Takes items out and puts items in. `order` compares items that stay or are added, bottom first.
    ///
    /// Costs what changed, or a rebuild when that is most of the grid.
    pub(crate) fn update(
        &mut self,
        removed: &[u32],
        added: &[(u32, Rect)],
        order: impl Fn(u32, u32) -> Ordering,
    ) {
        let count = self.count - removed.len() + added.len();
        let rebuild = count > 2 * self.count_when_built || removed.len() + added.len() > count + 256;
        self.count = count;
        for &item in removed {
            let bounds = std::mem::replace(&mut self.boxes[item as usize], ABSENT);
            if !rebuild {
                self.level_for(bounds).remove(item, bounds);
            }
        }
        for &(item, bounds) in added {
            if self.boxes.len() <= item as usize {
                self.boxes.reserve(count.saturating_sub(self.boxes.len()));
                self.boxes.resize(item as usize + 1, ABSENT);
            }
            self.boxes[item as usize] = bounds;
        }
        if rebuild {
            return self.rebuild(&order);
        }
        for &(item, bounds) in added {
            let level = self.level_for(bounds);
            level.insert(item, bounds, &order);
            if level.patience == 0 || level.entries > level.room {
                let (rank, mut items) = (level.rank, level.items());
                items.sort_by(|&a, &b| order(a, b));
                *self.level_for(bounds) = Level::new(rank, self.base, &items, &self.boxes);
            }
        }
        self.levels.retain(|level| level.entries > 0);
    }

    /// Visits, at least once each, the items whose boxes touch `area`.
    pub(crate) fn visit(&self, area: Rect, mut visit: impl FnMut(u32)) {
        let mut check = |item: u32| {
            if self.boxes[item as usize].overlaps(area) {
                visit(item);
            }
        };
        let spans = |level: &Level| cell_count(level.cells(area)) >= level.buckets.len() as f64;
        if self.levels.iter().any(|level| level.entries > self.count && spans(level)) {
            return (0..).take(self.boxes.len()).for_each(check);
        }
        for level in &self.levels {
            if spans(level) {
                level.buckets.iter().flatten().for_each(|entry| check(entry.item));
            } else {
                for_cells(level.subcells(area), |x, y, _| {
                    level.buckets[level.bucket(x, y)].iter().for_each(|entry| check(entry.item));
                });
            }
        }
    }

    fn level_for(&mut self, bounds: Rect) -> &mut Level {
        let rank = rank(bounds, self.base);
        let at = self.levels.iter().position(|level| level.rank == rank).unwrap_or_else(|| {
            self.levels.push(Level::new(rank, self.base, &[], &[]));
            self.levels.len() - 1
        });
        &mut self.levels[at]
    }

    fn rebuild(&mut self, order: impl Fn(u32, u32) -> Ordering) {
        let mut items: Vec<u32> =
            (0..).take(self.boxes.len()).filter(|&item| self.bounds(item).is_some()).collect();
        items.sort_by(|&a, &b| order(a, b));
        let size = |&item: &u32| self.boxes[item as usize].size().max_side();
        let mut sizes: Vec<f64> = items.iter().step_by((items.len() / 128) | 1).map(size).collect();
        sizes.sort_unstable_by(f64::total_cmp);
        self.base = sizes.get(sizes.len() / 2).map_or(1.0, |median| median * 1.1).clamp(1e-100, 1e100);
        self.count_when_built = items.len();

        let mut by_rank: Vec<(i32, Vec<u32>)> = Vec::new();
        for item in items {
            let rank = rank(self.boxes[item as usize], self.base);
            match by_rank.iter_mut().find(|(known, _)| *known == rank) {
                Some((_, items)) => items.push(item),
                None => by_rank.push((rank, vec![item])),
            }
        }
        self.levels =
            by_rank.iter().map(|(rank, items)| Level::new(*rank, self.base, items, &self.boxes)).collect();
    }
}

/// The level on which a box is between an eighth of a cell and eight cells wide.
fn rank(bounds: Rect, base: f64) -> i32 {
    let exponent = ((bounds.size().max_side() / base).to_bits() >> 52) as i32 - 1023;
    (exponent + LEVEL_BITS / 2).div_euclid(LEVEL_BITS).max(-100)
}

fn cell_count([x0, y0, x1, y1]: [i64; 4]) -> f64 {
    ((x1 - x0 + 1) as f64).max(0.0) * ((y1 - y0 + 1) as f64).max(0.0)
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "cells wrap by design, and float casts saturate in order"
)]
impl Level {
    /// A level sized for `items`, which are in order.
    fn new(rank: i32, base: f64, items: &[u32], boxes: &[Rect]) -> Self {
        let subcells_per_unit = 2_f64.powi(SUBCELL_BITS as i32 - rank * LEVEL_BITS) / base;
        let patience = 16 + items.len() / 2;
        let mut level = Self {
            subcells_per_unit,
            row_stride: 0,
            buckets: Vec::new(),
            rank,
            extent: [0; 4],
            entries: 0,
            room: 0,
            patience,
        };
        let boxes = items.iter().map(|&item| boxes[item as usize]);
        let cells = |bounds| level.cells(bounds);
        let extent = cells(boxes.clone().reduce(|a, b| a.union(b)).unwrap_or_default());
        let entries: f64 = boxes.clone().map(|bounds| cell_count(cells(bounds))).sum();
        let size = (cell_count(extent).min(entries) as usize).next_power_of_two().max(16);
        level.row_stride = if cell_count(extent) <= size as f64 {
            (extent[2] - extent[0] + 1) as usize
        } else {
            // Rows a golden section apart overlap least, whatever the shape of the crowded part.
            (size as f64 * 0.618_033_988_749_895) as usize | 1
        };
        level.buckets = vec![SmallVec::new(); size];
        (level.extent, level.room) = (extent, 256 + 2 * entries as usize);
        for (&item, bounds) in items.iter().zip(boxes) {
            level.edit_cells(bounds, |bucket, insets| bucket.push(Entry { item, insets }));
        }
        level.entries = entries as usize;
        level
    }

    /// The items whose boxes may cover `point`, topmost first.
    #[inline]
    pub(crate) fn at(&self, point: Point) -> impl Iterator<Item = u32> {
        const HIGH_BITS: u32 = 0x8080_8080;
        let (x, y) = (self.subcell(point.x), self.subcell(point.y));
        let (left, top) = (x & LAST_SUBCELL, y & LAST_SUBCELL);
        let probe = pack([left, top, LAST_SUBCELL - left, LAST_SUBCELL - top]) | HIGH_BITS;
        // A byte keeps its high bit when the point is at least as far in as the box's side.
        let covering =
            move |entry: &Entry| ((probe - entry.insets) & HIGH_BITS == HIGH_BITS).then_some(entry.item);
        self.buckets[self.bucket(x >> SUBCELL_BITS, y >> SUBCELL_BITS)].iter().rev().filter_map(covering)
    }

    #[inline]
    fn subcell(&self, at: f64) -> i64 {
        (at * self.subcells_per_unit) as i64
    }

    fn subcells(&self, bounds: Rect) -> [i64; 4] {
        [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(|at| self.subcell(at))
    }

    #[inline]
    fn bucket(&self, x: i64, y: i64) -> usize {
        (y as usize).wrapping_mul(self.row_stride).wrapping_add(x as usize) & (self.buckets.len() - 1)
    }

    fn cells(&self, bounds: Rect) -> [i64; 4] {
        self.subcells(bounds).map(|subcell| subcell >> SUBCELL_BITS)
    }

    /// Edits the bucket of each cell that `bounds` covers, and returns how many there were.
    fn edit_cells(&mut self, bounds: Rect, mut edit: impl FnMut(&mut SmallVec<[Entry; 7]>, u32)) -> usize {
        let mut count = 0;
        for_cells(self.subcells(bounds), |x, y, insets| {
            let bucket = self.bucket(x, y);
            edit(&mut self.buckets[bucket], insets);
            count += 1;
        });
        count
    }

    fn insert(&mut self, item: u32, bounds: Rect, order: impl Fn(u32, u32) -> Ordering) {
        self.entries += self.edit_cells(bounds, |bucket, insets| {
            let at = bucket.partition_point(|entry| order(entry.item, item).is_le());
            bucket.insert(at, Entry { item, insets });
        });
        let [x0, y0, x1, y1] = self.cells(bounds);
        let [left, top, right, bottom] = self.extent;
        self.patience -= usize::from(x1 < left || y1 < top || x0 > right || y0 > bottom);
    }

    fn remove(&mut self, item: u32, bounds: Rect) {
        self.entries -= self.edit_cells(bounds, |bucket, _| {
            let at = bucket.iter().rposition(|entry| entry.item == item);
            bucket.remove(at.expect("an item is in every cell that its box covers"));
        });
    }

    fn items(&self) -> Vec<u32> {
        let mut items: Vec<u32> = self.buckets.iter().flatten().map(|entry| entry.item).collect();
        items.sort_unstable();
        items.dedup();
        items
    }
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "each inset is under 128")]
fn pack([left, top, right, bottom]: [i64; 4]) -> u32 {
    (left | top << 8 | right << 16 | bottom << 24) as u32
}

/// Visits each cell that a box of subcells covers, with the box's insets there.
#[inline]
fn for_cells([x0, y0, x1, y1]: [i64; 4], mut visit: impl FnMut(i64, i64, u32)) {
    let insets = |cell: i64, low: i64, high: i64| {
        let start = cell << SUBCELL_BITS;
        ((low - start).max(0), (start + LAST_SUBCELL - high).max(0))
    };
    for y in y0 >> SUBCELL_BITS..(y1 >> SUBCELL_BITS) + 1 {
        let (top, bottom) = insets(y, y0, y1);
        for x in x0 >> SUBCELL_BITS..(x1 >> SUBCELL_BITS) + 1 {
            let (left, right) = insets(x, x0, x1);
            visit(x, y, pack([left, top, right, bottom]));
        }
    }
}
