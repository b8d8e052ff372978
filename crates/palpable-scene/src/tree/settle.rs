//! Brings inherited state and the indexes up to date after edits.

use std::sync::Arc;

use kurbo::Affine;

use super::figure::{Clip, Clips, Resolved};
use super::order::{Rank, paint_order};
use super::{BLOCKED, Layer, NONE, Placed, Tree};
use crate::geometry::{intersection, transform_box};
use crate::hit::area::Area;
use crate::hit::grid::Edits;
use crate::hit::index::Placement;
use crate::node::Kind;
use crate::region::{RegionRef, invert, is_upright};

/// What the node and its descendants inherit is outdated.
pub(super) const PLACE: u8 = 1;
/// The node's own geometry is outdated.
pub(super) const FIGURE: u8 = 2;
/// The node's zone may have other members.
pub(super) const MEMBERS: u8 = 4;
/// The node and its descendants look different but have not moved.
pub(super) const SUBTREE_PAINT: u8 = 8;
/// The node and its descendants have moved, and are otherwise as they were.
pub(super) const MOVE: u8 = 16;
const OUTDATED: u8 = MOVE | PLACE | FIGURE | MEMBERS | SUBTREE_PAINT;

#[derive(Debug, Default)]
pub(super) struct Staged {
    nodes: Vec<u32>,
    /// By layer.
    art: [Edits; 2],
}

impl Tree {
    pub(super) fn stage(&mut self, index: u32, flags: u8) {
        let slot = &mut self.slots[index as usize];
        if slot.flags & OUTDATED == 0 && flags != 0 {
            self.staged.nodes.push(index);
        }
        slot.flags |= flags;
    }

    pub(crate) fn settle(&mut self) {
        let mut nodes = std::mem::take(&mut self.staged.nodes);
        for &index in &nodes {
            if self.slot(index).flags & (MOVE | PLACE | FIGURE) == 0 {
                continue;
            }
            let is_placed = |&index: &u32| self.slot(index).flags & (MOVE | PLACE) != 0;
            let outermost = self
                .ancestors(index)
                .take(if nodes.len() > 1 { usize::MAX } else { 0 })
                .filter(is_placed)
                .last();
            match outermost.or(Some(index).filter(is_placed)) {
                Some(outermost) => self.place(outermost, false),
                None => self.reindex(index, self.slot(index).placed, true),
            }
        }
        for layer in Layer::ALL.map(|layer| layer as usize) {
            self.hits[layer].commit(|a, b| paint_order(&self.ranks, a, b));
            self.art[layer].update(&mut self.staged.art[layer], |_, _| std::cmp::Ordering::Equal);
        }
        for index in nodes.drain(..) {
            let flags = self.slot(index).flags;
            self.slot_mut(index).flags &= !OUTDATED;
            if flags & MEMBERS != 0 {
                self.log_zone(self.slot(index).placed.zone);
            }
            if flags & SUBTREE_PAINT != 0 {
                self.damage_subtree(index);
            }
        }
        self.staged.nodes = nodes;
    }

    /// `reordered` is whether a node around it may have another place in paint order.
    fn place(&mut self, index: u32, reordered: bool) {
        let reordered = reordered || self.slot(index).flags & PLACE != 0;
        let parent = self.parent(index);
        let above = self.slot(parent);
        let node = &self.slot(index).node;
        let to_layer = self.destination(index, above.placed.to_layer);
        let is_easing = self.is_easing(index);
        let has_effect = node.has_effect() || (is_easing && self.opacity(index) < 1.0);
        let placed = Placed {
            to_layer,
            target: match node.kind {
                Kind::Object => index,
                Kind::Part if above.node.extra().hit_area.is_none() => above.placed.target,
                Kind::Part | Kind::Decoration => NONE,
                Kind::Blocker => BLOCKED,
            },
            effect: if has_effect { index } else { above.placed.effect },
            zone: if node.extra().zone.is_some() { index } else { above.placed.zone },
            layer: above.placed.layer,
            shown: above.placed.shown && !node.hidden,
            collapsed: above.placed.collapsed,
        };
        let z = node.z;
        let shown_at = self.glided(index, to_layer);
        let is_flying = is_easing && shown_at != to_layer && placed.layer == Layer::Board;
        let Rank { depth, is_lifted, .. } = self.ranks[parent as usize];
        let rank = &mut self.ranks[index as usize];
        let is_lifted = is_lifted || is_flying;
        let reordered = reordered || rank.is_lifted != is_lifted;
        *rank = Rank { z, depth: depth + 1, is_lifted, ..*rank };
        let was_gliding = self.log.gliding;
        self.log.gliding |= self.is_gliding(index);
        self.reindex(index, Placed { to_layer: shown_at, ..placed }, reordered);
        let count = self.slot(index).children.len();
        for at in 0..count {
            self.place(self.slot(index).children[at], reordered);
        }
        self.log.gliding = was_gliding;
    }

    /// Where a node belongs, with its parent at `parent_to_layer`.
    pub(super) fn destination(&self, index: u32, parent_to_layer: Affine) -> Affine {
        let in_parent = self.slot(index).node.transform.then_translate(-self.scrolled(self.parent(index)));
        match self.amendment(index).and_then(|amendment| amendment.transform) {
            Some(amended) => amended * (parent_to_layer * in_parent),
            None => parent_to_layer * in_parent,
        }
    }

    fn reindex(&mut self, index: u32, placed: Placed, reordered: bool) {
        let slot = self.slot(index);
        let to_local = invert(placed.to_layer).filter(|_| !placed.collapsed);
        let mut area = self.hits[slot.placed.layer as usize].area(&slot.items);
        if slot.placed.shown {
            self.unindex(index, reordered || slot.flags & FIGURE != 0 || to_local.is_none());
        }
        let slot = &mut self.slots[index as usize];
        let old = std::mem::replace(&mut slot.placed, Placed { collapsed: to_local.is_none(), ..placed });
        if slot.flags & FIGURE != 0 {
            area = None;
            slot.resolved = Resolved::new(&slot.node, &self.fonts, &mut self.shadows);
        }
        slot.flags &= !(MOVE | PLACE | FIGURE);
        if slot.node.extra().clip.is_some() {
            self.place_clip(index, to_local);
        }
        if old.target != placed.target {
            self.log_object(old.target);
        }
        self.log_object(placed.target);
        if placed.zone == index && old.shown != placed.shown {
            self.log_zone(index);
        }
        if let Some(to_local) = to_local.filter(|_| placed.shown) {
            self.index(index, to_local, area);
        }
    }

    fn place_clip(&mut self, index: u32, to_local: Option<Affine>) {
        let (outer, is_box) = self.clips(self.parent(index));
        let slot = &mut self.slots[index as usize];
        let (Some(resolved), Some((shape, rule))) = (&mut slot.resolved, &slot.node.extra().clip) else {
            return;
        };
        let known = resolved.clip.take().map(|clip| clip.area);
        let area = known
            .unwrap_or_else(|| self.areas.get(RegionRef { shape, fill: Some(*rule), stroke: None }).clone());
        let own = transform_box(slot.placed.to_layer, shape.bounds());
        let both = intersection(own, outer.unwrap_or(own));
        let is_box =
            is_box && shape.as_rect().is_some() && is_upright(slot.placed.to_layer) && !both.is_zero_area();
        resolved.clip = Some(Clip { area, to_local, with_outer: (Some(both), is_box) });
    }

    fn index(&mut self, index: u32, to_local: Affine, area: Option<Arc<Area>>) {
        let (clip_bounds, clip_is_box) = self.clips(index);
        let slot = &mut self.slots[index as usize];
        let Placed { to_layer, target, layer, .. } = slot.placed;
        let (region, covers_paint) = slot.hit_region();
        if let Some(region) = region {
            let area = area.as_ref().unwrap_or_else(|| self.areas.get(region));
            let placement = Placement { node: index, target, to_layer, to_local, clip_bounds, clip_is_box };
            self.hits[layer as usize]
                .place(area, &placement, &mut slot.items, |bounds| self.log.damage(layer, bounds));
        }
        if !covers_paint
            && let Some(bounds) = slot.look().bounds(to_layer)
            && bounds.area().is_finite()
            && clip_bounds.is_none_or(|clip| clip.overlaps(bounds))
        {
            let bounds = bounds.intersect(clip_bounds.unwrap_or(bounds));
            self.staged.art[layer as usize].placed.push((index, bounds));
            self.staged.art[layer as usize].added += 1;
            self.log.damage(layer, bounds);
        }
    }

    #[inline(always)]
    fn clips(&self, index: u32) -> Clips {
        let nearest =
            self.effects(index).find_map(|effect| self.slot(effect).resolved.as_ref()?.clip.as_ref());
        nearest.map_or((None, true), |clip| clip.with_outer)
    }

    /// Moves a plain shape with no children, as [`Self::settle`] would but at less cost, and says whether it is one.
    pub(super) fn shift(&mut self, index: u32) -> bool {
        let slot = self.slot(index);
        let parent = self.parent(index);
        let is_plain = slot.children.is_empty()
            && slot.node.extra.is_none()
            && slot.resolved.is_none()
            && slot.flags & OUTDATED == 0
            && !slot.items.is_empty()
            && self.amendment(index).is_none();
        let to_layer =
            self.slot(parent).placed.to_layer * slot.node.transform.then_translate(-self.scrolled(parent));
        let Placed { target, layer, .. } = slot.placed;
        let (clip_bounds, clip_is_box) = self.clips(index);
        let Some(to_local) = invert(to_layer).filter(|_| is_plain) else { return false };
        self.log_object(target);
        let slot = &mut self.slots[index as usize];
        let hits = &mut self.hits[layer as usize];
        slot.placed.to_layer = to_layer;
        for &item in slot.items.iter() {
            self.log.damage(layer, hits.bounds(item));
        }
        let placement = Placement { node: index, target, to_layer, to_local, clip_bounds, clip_is_box };
        hits.shift(&placement, &mut slot.items, |bounds| self.log.damage(layer, bounds));
        hits.commit(|a, b| paint_order(&self.ranks, a, b));
        true
    }

    /// Stages a node's removal from the index of artwork, and with `hits` from the hit index.
    pub(super) fn unindex(&mut self, index: u32, hits: bool) {
        self.damage_own(index);
        let slot = &mut self.slots[index as usize];
        let layer = slot.placed.layer as usize;
        if self.art[layer].bounds(index).is_some() && slot.placed.shown {
            self.staged.art[layer].removed.push(index);
        }
        self.hits[layer].remove(&mut slot.items, if hits { 0 } else { usize::MAX });
    }

    pub(super) fn damage_own(&mut self, index: u32) {
        let slot = &self.slots[index as usize];
        let layer = slot.placed.layer;
        let hit_boxes = slot.items.iter().map(|&item| self.hits[layer as usize].bounds(item));
        for bounds in hit_boxes.chain(self.art[layer as usize].bounds(index)) {
            self.log.damage(layer, bounds);
        }
    }

    fn damage_subtree(&mut self, index: u32) {
        self.damage_own(index);
        for at in 0..self.slot(index).children.len() {
            self.damage_subtree(self.slot(index).children[at]);
        }
    }

    /// Whether every clip over a node lets `point` through.
    #[inline(never)]
    pub(super) fn unclipped(&self, index: u32, point: kurbo::Point) -> bool {
        let mut clips =
            self.effects(index).filter_map(|effect| self.slot(effect).resolved.as_ref()?.clip.as_ref());
        clips.all(|Clip { area, to_local, .. }| {
            to_local
                .is_some_and(|to_local| area.contains(to_local * point, area.slack(&to_local, point), None))
        })
    }
}
