//! A few boxes of one cell, in one cache line, laid out so that a point is tested against them all at once.

pub(super) const CAPACITY: usize = 7;
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
/// An inset that leaves no point within, in every byte.
const EMPTY: u64 = 0x7F * EACH_BYTE;

/// A point's inset from one side, made ready for [`Block::find`].
#[inline]
pub(super) fn spread(inset: i64) -> u64 {
    (inset.cast_unsigned() | 0x80) * EACH_BYTE
}

/// The same point's inset from the opposite side.
#[inline]
pub(super) fn opposite(spread: u64) -> u64 {
    spread ^ EMPTY
}

/// How far in from the left, top, right and bottom a box lies: a byte each, the first lowest, and each under 128.
///
/// An array would be written by bytes and read as a word, which stalls the processor.
pub(super) type Insets = u32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) item: u32,
    pub(super) insets: Insets,
}

/// Entries, topmost first.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Block {
    /// By side: a byte for each entry, the first lowest.
    insets: [u64; 4],
    items: [u32; CAPACITY],
    /// The number of entries in the low three bits, and above them a number for the owner's use.
    state: u32,
}

#[expect(clippy::cast_possible_truncation, reason = "bytes are taken out of words")]
impl Block {
    pub(super) const EMPTY: Self = Self { insets: [EMPTY; 4], items: [0; CAPACITY], state: 0 };

    #[inline]
    pub(super) fn len(&self) -> usize {
        (self.state & 7) as usize
    }

    #[inline]
    pub(super) fn tag(&self) -> usize {
        (self.state >> 3) as usize
    }

    pub(super) fn set_tag(&mut self, tag: usize) {
        self.state = self.state & 7 | crate::limits::narrow(tag << 3);
    }

    #[inline]
    pub(super) fn items(&self) -> &[u32] {
        &self.items[..self.len()]
    }

    /// The first item whose box has a point, and that `accepts`.
    #[inline(always)]
    pub(super) fn find(&self, point: [u64; 4], accepts: &mut impl FnMut(u32) -> bool) -> Option<u32> {
        // A byte keeps its high bit if the point is at least as far in as the box's side.
        let depth = |side: usize| point[side] - self.insets[side];
        let mut within = depth(0) & depth(1) & depth(2) & depth(3) & (0x80 * EACH_BYTE);
        while within != 0 {
            let item = self.items[within.trailing_zeros() as usize / 8];
            if accepts(item) {
                return Some(item);
            }
            within &= within - 1;
        }
        None
    }

    #[inline]
    fn insets(&self, at: usize) -> Insets {
        u32::from_le_bytes(self.insets.map(|word| (word >> (8 * at)) as u8))
    }

    /// Where an item is. Cells that share a bucket can each have it, and are then told apart by their insets.
    #[inline]
    pub(super) fn position(&self, item: u32, insets: Option<Insets>) -> Option<usize> {
        let mut matches = self.those(|other| other == item);
        while matches != 0
            && insets.is_some_and(|insets| self.insets(matches.trailing_zeros() as usize) != insets)
        {
            matches &= matches - 1;
        }
        (matches != 0).then_some(matches.trailing_zeros() as usize)
    }

    /// A bit for each entry whose item `holds`. Asking of every place, used or not, leaves no branch to guess.
    #[inline]
    fn those(&self, holds: impl Fn(u32) -> bool) -> u32 {
        (0..CAPACITY).fold(0, |bits, at| bits | u32::from(holds(self.items[at])) << at)
            & ((1 << self.len()) - 1)
    }

    #[inline]
    pub(super) fn set_insets(&mut self, at: usize, insets: Insets) {
        for (word, inset) in self.insets.iter_mut().zip(insets.to_le_bytes()) {
            *word = *word & !(0xFF << (8 * at)) | u64::from(inset) << (8 * at);
        }
    }

    /// Adds an entry under the others. There must be room.
    #[inline]
    pub(super) fn push(&mut self, entry: Entry) {
        let at = self.len();
        self.set_insets(at, entry.insets);
        self.items[at] = entry.item;
        self.state += 1;
    }

    /// There must be room.
    #[inline]
    pub(super) fn insert(&mut self, at: usize, entry: Entry) {
        let before = (1 << (8 * at)) - 1;
        let old = self.items;
        for word in &mut self.insets {
            *word = *word & before | (*word & !before) << 8;
        }
        for to in 1..CAPACITY {
            self.items[to] = if to > at { old[to - 1] } else { old[to] }
        }
        self.set_insets(at, entry.insets);
        self.items[at] = entry.item;
        self.state += 1;
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, at: usize) -> Entry {
        let before = (1 << (8 * at)) - 1;
        let old = self.items;
        let entry = Entry { item: self.items[at], insets: self.insets(at) };
        for word in &mut self.insets {
            *word = *word & before | *word >> 8 & !before | 0x7F << 56;
        }
        for to in 0..CAPACITY - 1 {
            self.items[to] = if to >= at { old[to + 1] } else { old[to] }
        }
        self.state -= 1;
        entry
    }
}
