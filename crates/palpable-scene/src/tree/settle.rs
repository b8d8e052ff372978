//! Brings inherited state and the indexes up to date after edits.

use std::sync::Arc;

use kurbo::{Affine, Rect};

use super::figure::Resolved;
use super::order::paint_order;
use super::{BLOCKED, Layer, NONE, Placed, Tree};
use crate::hit::area::Area;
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
const OUTDATED: u8 = PLACE | FIGURE | MEMBERS | SUBTREE_PAINT;

#[derive(Debug, Default)]
pub(super) struct Staged {
    nodes: Vec<u32>,
    /// By layer.
    art_removed: [Vec<u32>; 2],
    art_added: [Vec<(u32, Rect)>; 2],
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
            if self.slot(index).flags & (PLACE | FIGURE) == 0 {
                continue;
            }
            let outermost = self.ancestors(index).filter(|&above| self.slot(above).flags & PLACE != 0).last();
            match outermost {
                None if self.slot(index).flags & PLACE == 0 => self.reindex(index, self.slot(index).placed),
                _ => self.place(outermost.unwrap_or(index)),
            }
        }
        for layer in Layer::ALL.map(|layer| layer as usize) {
            self.hits[layer].commit(|a, b| paint_order(&self.ranks, a, b));
            let (removed, added) = (&mut self.staged.art_removed[layer], &mut self.staged.art_added[layer]);
            if !(removed.is_empty() && added.is_empty()) {
                self.art[layer].update(removed, added, |_, _| std::cmp::Ordering::Equal);
                removed.clear();
                added.clear();
            }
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

    fn place(&mut self, index: u32) {
        let parent = self.parent(index);
        let (above, node) = (self.slot(parent), &self.slot(index).node);
        let mut to_layer = above.placed.to_layer * node.transform.then_translate(-self.scrolled(parent));
        if let Some(amended) = self.amendment(index).and_then(|amendment| amendment.transform) {
            to_layer = amended * to_layer;
        }
        let placed = Placed {
            to_layer,
            target: match node.kind {
                Kind::Object => index,
                Kind::Part if above.node.extra().hit_area.is_none() => above.placed.target,
                Kind::Part | Kind::Decoration => NONE,
                Kind::Blocker => BLOCKED,
            },
            effect: if node.has_effect() { index } else { above.placed.effect },
            zone: if node.extra().zone.is_some() { index } else { above.placed.zone },
            layer: above.placed.layer,
            shown: above.placed.shown && !node.hidden,
            collapsed: above.placed.collapsed,
        };
        let (z, depth) = (node.z, self.ranks[parent as usize].depth + 1);
        (self.ranks[index as usize].z, self.ranks[index as usize].depth) = (z, depth);
        let to_layer = self.glided(index, to_layer);
        let was_gliding = self.log.gliding;
        self.log.gliding |= self.is_gliding(index);
        self.reindex(index, Placed { to_layer, ..placed });
        for at in 0..self.slot(index).children.len() {
            self.place(self.slot(index).children[at]);
        }
        self.log.gliding = was_gliding;
    }

    fn reindex(&mut self, index: u32, placed: Placed) {
        let mut area = self.unindex(index);
        let slot = &mut self.slots[index as usize];
        let to_local = invert(placed.to_layer).filter(|_| !placed.collapsed);
        let old = std::mem::replace(&mut slot.placed, Placed { collapsed: to_local.is_none(), ..placed });
        if slot.flags & FIGURE != 0 {
            area = None;
            slot.resolved = Resolved::new(&slot.node, &self.fonts);
        }
        slot.flags &= !(PLACE | FIGURE);
        if let (Some(resolved), Some((shape, rule))) = (&mut slot.resolved, &slot.node.extra().clip) {
            let known = resolved.clip.take().map(|(area, _)| area);
            let area =
                known.unwrap_or_else(|| self.areas.get(RegionRef { shape, fill: Some(*rule), stroke: None }));
            resolved.clip = Some((area, to_local));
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

    fn index(&mut self, index: u32, to_local: Affine, area: Option<Arc<Area>>) {
        let (clip_bounds, clip_is_box) = self.clip_bounds(index);
        let slot = &mut self.slots[index as usize];
        let Placed { to_layer, target, layer, .. } = slot.placed;
        let (region, covers_paint) = slot.hit_region();
        let area = region.map(|region| area.unwrap_or_else(|| self.areas.get(region)));
        if let Some(area) = area {
            let placement = Placement { node: index, target, to_layer, to_local, clip_bounds, clip_is_box };
            self.hits[layer as usize].add(area, &placement, |item, bounds| {
                slot.items.push(item);
                self.log.damage(layer, bounds);
            });
        }
        if !covers_paint
            && let Some(bounds) = slot.look().bounds(to_layer)
            && bounds.area().is_finite()
            && clip_bounds.is_none_or(|clip| clip.overlaps(bounds))
        {
            let bounds = bounds.intersect(clip_bounds.unwrap_or(bounds));
            self.staged.art_added[layer as usize].push((index, bounds));
            self.log.damage(layer, bounds);
        }
    }

    /// A box around what the clips over a node let through, and whether they let all of it through.
    fn clip_bounds(&self, index: u32) -> (Option<Rect>, bool) {
        let (mut bounds, mut is_box) = (None::<Rect>, true);
        for slot in self.effects(index).map(|effect| self.slot(effect)) {
            if let Some((shape, _)) = &slot.node.extra().clip {
                let own = slot.placed.to_layer.transform_rect_bbox(shape.bounds());
                let both = own.intersect(bounds.unwrap_or(own));
                is_box &=
                    shape.as_rect().is_some() && is_upright(slot.placed.to_layer) && !both.is_zero_area();
                bounds = Some(both);
            }
        }
        (bounds, is_box)
    }

    /// Stages a node's removal from the indexes, and gives back its hit area.
    pub(super) fn unindex(&mut self, index: u32) -> Option<Arc<Area>> {
        self.damage_own(index);
        let slot = &mut self.slots[index as usize];
        let layer = slot.placed.layer as usize;
        if self.art[layer].bounds(index).is_some() && slot.placed.shown {
            self.staged.art_removed[layer].push(index);
        }
        slot.items.drain(..).filter_map(|item| self.hits[layer].remove(item)).last()
    }

    pub(super) fn damage_own(&mut self, index: u32) {
        let slot = &self.slots[index as usize];
        let layer = slot.placed.layer;
        let hit_boxes = slot.items.iter().map(|&item| self.hits[layer as usize].bounds(item));
        hit_boxes
            .chain(self.art[layer as usize].bounds(index))
            .for_each(|bounds| self.log.damage(layer, bounds));
    }

    fn damage_subtree(&mut self, index: u32) {
        self.damage_own(index);
        for at in 0..self.slot(index).children.len() {
            self.damage_subtree(self.slot(index).children[at]);
        }
    }

    /// Whether every clip over a node lets `point` through.
    pub(super) fn unclipped(&self, index: u32, point: kurbo::Point) -> bool {
        let mut clips =
            self.effects(index).filter_map(|effect| self.slot(effect).resolved.as_ref()?.clip.as_ref());
        clips.all(|(area, to_local)| to_local.is_some_and(|to_local| area.contains(&to_local, point, None)))
    }
}
