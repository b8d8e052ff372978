//! Paint order, found by comparing siblings, so that no edit renumbers the scene.

use std::cmp::Ordering;

use super::{NONE, Tree};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rank {
    pub(crate) parent: u32,
    pub(crate) depth: u16,
    /// Whether it is on its way across the board, and so over all that is at rest.
    pub(super) is_lifted: bool,
    pub(super) z: i32,
    /// Rises along the parent's children.
    pub(crate) sequence: u32,
}

impl Rank {
    pub(super) const DETACHED: Self = Self { parent: NONE, depth: 0, is_lifted: false, z: 0, sequence: 0 };
}

/// Compares two nodes, bottom first. A node is under its children.
#[inline]
pub(super) fn paint_order(ranks: &[Rank], a: u32, b: u32) -> Ordering {
    let (mut a, mut b) = (&ranks[a as usize], &ranks[b as usize]);
    if a.is_lifted != b.is_lifted {
        return a.is_lifted.cmp(&b.is_lifted);
    }
    let by_depth = a.depth.cmp(&b.depth);
    while a.parent != b.parent {
        if a.depth >= b.depth {
            a = &ranks[a.parent as usize];
        } else {
            b = &ranks[b.parent as usize];
        }
    }
    (a.z, a.sequence).cmp(&(b.z, b.sequence)).then(by_depth)
}

impl Tree {
    /// Sorts nodes bottom first and drops repeats.
    pub(crate) fn sort_by_paint_order(&self, nodes: &mut Vec<u32>) {
        // Slots are mostly handed out in paint order, so this leaves the second sort little to do.
        nodes.sort_unstable();
        nodes.dedup();
        nodes.sort_by(|&a, &b| paint_order(&self.ranks, a, b));
    }

    pub(crate) fn parent(&self, index: u32) -> u32 {
        self.ranks[index as usize].parent
    }

    /// The nodes above this one, nearest first.
    pub(crate) fn ancestors(&self, index: u32) -> impl Iterator<Item = u32> {
        let up = |&index: &u32| Some(self.parent(index)).filter(|&parent| parent != NONE);
        std::iter::successors(up(&index), up)
    }

    /// The nodes with a clip or a layer that apply to this one, nearest first.
    pub(crate) fn effects(&self, index: u32) -> impl Iterator<Item = u32> {
        let nearest = |index: u32| Some(self.slot(index).placed.effect).filter(|&effect| effect != NONE);
        std::iter::successors(nearest(index), move |&effect| nearest(self.parent(effect)))
    }
}
