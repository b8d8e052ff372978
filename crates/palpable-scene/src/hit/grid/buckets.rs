//! The items of each cell of a grid, topmost first: one block in the table, and any more in a list apart.

use std::cmp::Ordering;

use super::block::{Block, CAPACITY, Entry, Insets};

#[derive(Debug)]
pub(super) struct Buckets {
    /// Each is tagged with its place among the spills. It is empty only if its spill is.
    heads: Vec<Block>,
    /// The first is always empty, and no block in one is.
    spills: Vec<Vec<Block>>,
}

impl Buckets {
    pub(super) fn new(count: usize) -> Self {
        Self { heads: vec![Block::EMPTY; count], spills: vec![Vec::new()] }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.heads.len()
    }

    pub(super) fn bytes(&self) -> usize {
        (self.heads.len() + self.spills.iter().map(Vec::capacity).sum::<usize>()) * size_of::<Block>()
            + size_of_val(&self.spills[..])
    }

    /// As [`Block::find`], through a whole bucket.
    #[inline(always)]
    pub(super) fn find(
        &self,
        at: usize,
        point: [u64; 4],
        mut accepts: impl FnMut(u32) -> bool,
    ) -> Option<u32> {
        let head = &self.heads[at];
        let mut next = 0;
        let mut block = head;
        loop {
            if let found @ Some(_) = block.find(point, &mut accepts) {
                return found;
            }
            block = self.spills[head.tag()].get(next)?;
            next += 1;
        }
    }

    pub(super) fn visit(&self, at: usize, mut visit: impl FnMut(u32)) {
        let head = &self.heads[at];
        head.items().iter().copied().for_each(&mut visit);
        for block in self.spills[head.tag()].iter() {
            block.items().iter().copied().for_each(&mut visit);
        }
    }

    /// Adds an entry under all the others, in a bucket that has only been added to in this way.
    #[inline]
    pub(super) fn push(&mut self, at: usize, entry: Entry) {
        if self.heads[at].len() < CAPACITY {
            return self.heads[at].push(entry);
        }
        let spill = self.spill(at);
        if spill.last().is_none_or(|last| last.len() == CAPACITY) {
            spill.push(Block::EMPTY);
        }
        if let Some(last) = spill.last_mut() {
            last.push(entry);
        }
    }

    /// `order` compares items, bottom first.
    #[inline]
    pub(super) fn insert(&mut self, at: usize, entry: Entry, order: impl Fn(u32, u32) -> Ordering) {
        let is_above = |other: &u32| order(*other, entry.item).is_gt();
        let spill = &mut self.spills[self.heads[at].tag()];
        let next = spill.partition_point(|block| is_above(&block.items()[0]));
        let block = next.checked_sub(1).map_or(&mut self.heads[at], |own| &mut spill[own]);
        // Counted, not searched, so that the reads do not wait for one another.
        let place = block.items().iter().filter(|other| is_above(other)).count();
        let lowest = if block.len() < CAPACITY {
            None
        } else if place == CAPACITY {
            Some(entry)
        } else {
            Some(block.remove(CAPACITY - 1))
        };
        if place < CAPACITY {
            block.insert(place, entry);
        }
        if let Some(lowest) = lowest {
            let spill = self.spill(at);
            if spill.get(next).is_none_or(|block| block.len() == CAPACITY) {
                spill.insert(next, Block::EMPTY);
            }
            spill[next].insert(0, lowest);
        }
    }

    /// Gives an item other insets, or with none takes it out. Its `old` ones are needed only in a shared bucket.
    #[inline(always)]
    pub(super) fn replace(&mut self, at: usize, item: u32, old: Option<Insets>, insets: Option<Insets>) {
        let head = &mut self.heads[at];
        let found = head.position(item, old);
        let spill = &mut self.spills[head.tag()];
        let (next, place) = match found {
            Some(place) => (0, place),
            None => (spill.iter().zip(1..))
                .find_map(|(block, next)| Some((next, block.position(item, old)?)))
                .expect("an item is in every cell that its box covers"),
        };
        let (before, after) = spill.split_at_mut(next);
        let block = before.last_mut().unwrap_or(head);
        if let Some(insets) = insets {
            return block.set_insets(place, insets);
        }
        block.remove(place);
        // Blocks are joined when they can be, so that a bucket does not fray into many short ones.
        match after.first_mut() {
            Some(lower) if block.len() + lower.len() <= CAPACITY => {
                for _ in 0..lower.len() {
                    block.push(lower.remove(0));
                }
                spill.remove(next);
            }
            None if block.len() == 0 => _ = spill.pop(),
            _ => {}
        }
    }

    fn spill(&mut self, at: usize) -> &mut Vec<Block> {
        if self.heads[at].tag() == 0 {
            self.heads[at].set_tag(self.spills.len());
            self.spills.push(Vec::with_capacity(1));
        }
        &mut self.spills[self.heads[at].tag()]
    }
}
