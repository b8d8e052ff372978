//! The primitive edits. Each notes what it outdates; [`Tree::settle`] then brings that up to date.

use kurbo::{Affine, Rect};
use peniko::Color;

use super::changes::{LOGGED_OBJECT, LOGGED_ZONE};
use super::order::Rank;
use super::settle::{FIGURE, MEMBERS, MOVE, PLACE, SUBTREE_PAINT};
use super::{Layer, NONE, Slot, Tree};
use crate::Amendment;
use crate::limits::narrow;
use crate::node::Node;

/// Generations wrap here, which leaves the top byte of an id's bits to its users.
const GENERATIONS: u32 = 1 << 24;

impl Tree {
    pub(crate) fn reserve(&mut self, count: usize) {
        self.slots.reserve(count.saturating_sub(self.free.len()));
        self.ranks.reserve(count.saturating_sub(self.free.len()));
        self.hits[Layer::Board as usize].reserve(count);
    }

    /// An empty node with no parent.
    pub(crate) fn allocate(&mut self) -> u32 {
        let index = self.free.pop().unwrap_or_else(|| {
            // Unlike `push`, this makes it in place.
            self.slots.resize_with(self.slots.len() + 1, Slot::default);
            self.ranks.push(Rank::DETACHED);
            narrow(self.slots.len() - 1)
        });
        self.slot_mut(index).alive = true;
        index
    }

    /// Frees one node, and gives back what it said. Its parent's and children's links are the caller's care.
    pub(crate) fn release(&mut self, index: u32) -> Node {
        self.unindex(index, true);
        self.log_object(self.slot(index).placed.target);
        self.amendments.remove(&index);
        self.glides.remove(&index);
        self.scrolls.remove(&index);
        self.ranks[index as usize] = Rank::DETACHED;
        self.free.push(index);
        let slot = self.slot_mut(index);
        let generation = (slot.generation + 1) % GENERATIONS;
        let flags = slot.flags & (LOGGED_OBJECT | LOGGED_ZONE);
        std::mem::replace(slot, Slot { generation, flags, ..Slot::default() }).node
    }

    /// Gives `parent` these children, in this order.
    pub(crate) fn set_children(&mut self, parent: u32, children: Vec<u32>, old: &[u32]) {
        if children != old {
            // Children that still follow one another keep their places in the index.
            let mut least = 0;
            for (sequence, &child) in (0..).zip(&children) {
                let rank = self.ranks[child as usize];
                if rank.parent == parent && rank.sequence >= least {
                    least = rank.sequence + 1;
                    self.ranks[child as usize].sequence = sequence;
                } else {
                    self.link(child, parent, sequence);
                }
            }
            self.stage(parent, MEMBERS);
        }
        self.slot_mut(parent).children = children;
    }

    pub(crate) fn append(&mut self, parent: u32, child: u32) {
        let last = self.slot(parent).children.last().map(|&last| self.ranks[last as usize].sequence);
        self.link(child, parent, last.map_or(0, |sequence| sequence + 1));
        self.slot_mut(parent).children.push(child);
        self.stage(parent, MEMBERS);
    }

    /// Takes a node out of its parent's children.
    pub(crate) fn detach(&mut self, index: u32) {
        let Rank { parent, sequence, .. } = self.ranks[index as usize];
        let siblings = &mut self.slots[parent as usize].children;
        siblings
            .remove(siblings.partition_point(|&sibling| self.ranks[sibling as usize].sequence < sequence));
        self.stage(parent, MEMBERS);
    }

    fn link(&mut self, child: u32, parent: u32, sequence: u32) {
        let rank = &mut self.ranks[child as usize];
        let old_parent = std::mem::replace(&mut rank.parent, parent);
        rank.sequence = sequence;
        if old_parent != parent && old_parent != NONE {
            self.start_glide(child);
        }
        self.stage(child, PLACE);
    }

    /// Replaces what a node says, and outdates only what depends on the differences.
    pub(crate) fn set_node(&mut self, index: u32, node: Node) {
        if self.parent(index) == NONE {
            self.slot_mut(index).node = node;
            return self.stage(index, PLACE | FIGURE);
        }
        if self.slot(index).node == node {
            return;
        }
        let shown = self.pose(index);
        let old = std::mem::replace(&mut self.slot_mut(index).node, node);
        let new = &self.slot(index).node;
        let old_extra = old.extra();
        let new_extra = new.extra();
        let stroke = |node: &Node| node.stroke.as_deref().map(|(stroke, _)| stroke.clone());

        let members = (old.hidden, old.kind, old_extra.zone, old_extra.semantics.modal)
            != (new.hidden, new.kind, new_extra.zone, new_extra.semantics.modal);
        let areas = old_extra.clip != new_extra.clip || old_extra.hit_area != new_extra.hit_area;
        let moved = old.transform != new.transform;
        let place = members || areas || old.z != new.z || old.has_effect() != new.has_effect();
        let figure = areas
            || (&old.figure, old.rule, old.fill.is_some(), stroke(&old), old_extra.shadow)
                != (&new.figure, new.rule, new.fill.is_some(), stroke(new), new_extra.shadow);
        let faded = (old_extra.opacity, old_extra.blend) != (new_extra.opacity, new_extra.blend);
        let painted = (&old.fill, &old.stroke, old.tile) != (&new.fill, &new.stroke, new.tile);
        let told = (&old.label, old.disabled, &old_extra.description, &old_extra.semantics)
            != (&new.label, new.disabled, &new_extra.description, &new_extra.semantics);

        if moved || (old_extra.opacity != new_extra.opacity && new_extra.travel.is_some()) {
            self.start_glide_from(index, shown);
        }
        if members {
            self.stage(self.parent(index), MEMBERS);
            self.stage(index, MEMBERS);
        }
        if painted {
            self.damage_own(index);
        }
        if told {
            self.log_object(index);
        }
        self.stage(
            index,
            (u8::from(moved) * MOVE)
                | (u8::from(place) * PLACE)
                | (u8::from(figure) * FIGURE)
                | (u8::from(faded) * SUBTREE_PAINT),
        );
    }

    /// Unlike the other edits, it is settled at once.
    pub(crate) fn set_transform(&mut self, index: u32, transform: Affine) {
        self.slot_mut(index).node.transform = transform;
        if !self.shift(index) {
            self.start_glide(index);
            self.stage(index, MOVE);
            self.settle();
        }
    }

    pub(crate) fn set_amendment(&mut self, index: u32, new: Amendment) {
        let old = self.amendments.remove(&index).unwrap_or_default();
        if (&old.label, &old.description) != (&new.label, &new.description) {
            self.log_object(index);
        }
        if old.transform != new.transform {
            self.start_glide(index);
            self.stage(index, MOVE);
        }
        if old.fill != new.fill {
            self.stage(index, SUBTREE_PAINT);
        }
        if new != Amendment::default() {
            self.amendments.insert(index, new);
        }
    }

    pub(crate) fn set_background(&mut self, color: Color) {
        if std::mem::replace(&mut self.background, color) != color {
            self.log.damage(Layer::Screen, Rect::new(0.0, 0.0, 1e9, 1e9));
        }
    }
}
