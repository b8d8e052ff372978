//! Takes descriptions into the tree: first checked and matched by key, then applied.

use std::collections::VecDeque;

use super::Scene;
use crate::node::{Kind, Node};
use crate::{Fault, Key, Layer, MAX_DEPTH, Name, Object, SceneError};

/// Which nodes the edit in progress has named.
#[derive(Debug, Default)]
pub(super) struct Claims {
    /// By slot: the last edit to claim it, doubled, plus one if it was claimed as a kept group.
    stamps: Vec<u64>,
    edit: u64,
    /// Whether the edit describes the whole scene, and so may name what is already there.
    whole: bool,
    any_kept: bool,
    new: Vec<u32>,
    new_names: Vec<Name>,
    /// Known nodes that the edit names.
    known: Vec<u32>,
    /// Former children, to be released unless they are claimed elsewhere.
    loose: Vec<u32>,
}

impl Claims {
    fn begin(&mut self, whole: bool) {
        self.edit += 1;
        self.whole = whole;
        self.any_kept = false;
        self.new.clear();
        self.new_names.clear();
        self.known.clear();
    }

    fn stamp(&self, slot: u32) -> u64 {
        self.stamps.get(slot as usize).copied().unwrap_or_default()
    }

    fn has(&self, slot: u32) -> bool {
        self.stamp(slot) / 2 == self.edit
    }

    fn keeps(&self, slot: u32) -> bool {
        self.stamp(slot) == self.edit * 2 + 1
    }

    fn take(&mut self, slot: u32, kept: bool) {
        if self.stamps.len() <= slot as usize {
            self.stamps.resize(2 * slot as usize + 16, 0);
        }
        self.stamps[slot as usize] = self.edit * 2 + u64::from(kept);
        self.any_kept |= kept;
    }
}

impl<K: Key> Scene<K> {
    /// Makes the scene what these lists describe, changing only what differs.
    ///
    /// An object keeps its [`Id`](crate::Id) while its key is there, even under another parent. Zones and
    /// keyless objects are matched by label, and failing that, like artwork, by their place among their siblings.
    pub fn reconcile(
        &mut self,
        mut board: Vec<Object<K>>,
        mut screen: Vec<Object<K>>,
    ) -> Result<(), SceneError<K>> {
        self.claims.begin(true);
        let claimed = self.claim(&mut board, 0).and_then(|()| self.claim(&mut screen, 0));
        claimed.and_then(|()| self.check_kept()).inspect_err(|_| self.undo_claims())?;
        self.note_first_edit();
        self.apply_children(Layer::Board.root().index, board);
        self.apply_children(Layer::Screen.root().index, screen);

        let claims = std::mem::take(&mut self.claims);
        for &slot in claims.loose.iter().filter(|&&slot| !claims.has(slot)) {
            self.note_exits(slot, &|child| claims.has(child));
            self.release(slot, &|child| claims.has(child));
        }
        self.claims = claims;
        self.claims.loose.clear();
        self.tree.settle();
        self.tree.limit_scrolls();
        self.start_transitions();
        Ok(())
    }

    pub(super) fn append(&mut self, parent: u32, mut objects: Vec<Object<K>>) -> Result<(), SceneError<K>> {
        self.claims.begin(false);
        let depth = self.tree.ranks[parent as usize].depth.into();
        self.claim(&mut objects, depth).inspect_err(|_| self.undo_claims())?;
        self.note_first_edit();
        for object in objects {
            let slot = self.apply(object);
            self.tree.append(parent, slot);
        }
        self.tree.settle();
        self.start_transitions();
        Ok(())
    }

    /// Frees a node and those descendants that `spared` does not name.
    pub(super) fn release(&mut self, slot: u32, spared: &impl Fn(u32) -> bool) {
        for child in std::mem::take(&mut self.tree.slots[slot as usize].children) {
            if !spared(child) {
                self.release(child, spared);
            }
        }
        self.keys.remove(slot);
        self.attached.remove(&slot);
        if let Some(name) = &self.tree.release(slot).extra().name {
            self.names.remove(name);
        }
    }

    /// Checks objects and finds or makes a slot for each that has a key or name.
    fn claim(&mut self, objects: &mut [Object<K>], depth: usize) -> Result<(), SceneError<K>> {
        if self.tree.slots.len() < objects.len() {
            self.tree.reserve(objects.len());
            self.keys.reserve(objects.len());
        }
        for object in objects {
            let fault = if depth < MAX_DEPTH { object.node.fault() } else { Some(Fault::TooDeep) };
            if let Some(fault) = fault.or_else(|| self.claim_one(object).err()) {
                return Err(SceneError { key: object.key.take(), fault });
            }
            if !object.children.is_empty() {
                self.claim(&mut object.children, depth + 1).map_err(|SceneError { key, fault }| {
                    SceneError { key: key.or_else(|| self.keys.key(object.slot?).cloned()), fault }
                })?;
            }
        }
        Ok(())
    }

    fn claim_one(&mut self, object: &mut Object<K>) -> Result<(), Fault> {
        // A key names a node for as long as it lives, so a keyed group does not also take a name.
        if object.key.is_some() && object.node.extra().name.is_some() {
            object.node.extra_mut().name = None;
        }
        let name = object.node.extra().name.as_ref();
        let known = match (&object.key, name) {
            (Some(key), _) => self.keys.slot(key),
            (None, Some(name)) => self.names.get(name).copied(),
            (None, None) => return Ok(()),
        };
        let slot = match known {
            Some(slot) if self.claims.has(slot) || !self.claims.whole => {
                return Err(name.map_or(Fault::DuplicateKey, |name| Fault::DuplicateName(name.to_text())));
            }
            Some(slot) => {
                self.claims.known.push(slot);
                slot
            }
            None if object.kept => {
                return Err(Fault::UnknownName(name.map(Name::to_text).unwrap_or_default()));
            }
            None => {
                let slot = self.tree.allocate();
                self.claims.new.push(slot);
                if let Some(name) = name {
                    self.names.insert(name.clone(), slot);
                    self.claims.new_names.push(name.clone());
                }
                if let Some(key) = object.key.take() {
                    self.keys.insert(key, slot);
                }
                slot
            }
        };
        self.claims.take(slot, object.kept);
        object.slot = Some(slot);
        Ok(())
    }

    /// Refuses a node that is both described and inside a kept group.
    fn check_kept(&self) -> Result<(), SceneError<K>> {
        let doubled = |&&slot: &&u32| self.tree.ancestors(slot).any(|above| self.claims.keeps(above));
        let Some(&slot) = self.claims.known.iter().filter(|_| self.claims.any_kept).find(doubled) else {
            return Ok(());
        };
        let name = self.tree.slot(slot).node.extra().name.as_ref().map(Name::to_text);
        Err(SceneError {
            key: self.keys.key(slot).cloned(),
            fault: name.map_or(Fault::DuplicateKey, Fault::DuplicateName),
        })
    }

    fn undo_claims(&mut self) {
        for slot in std::mem::take(&mut self.claims.new) {
            self.release(slot, &|_| false);
        }
        for name in &self.claims.new_names {
            self.names.remove(name);
        }
    }

    fn apply(&mut self, object: Object<K>) -> u32 {
        let slot = object.slot.unwrap_or_else(|| self.tree.allocate());
        if !object.kept {
            self.note_arrival(slot, &object.node);
            self.tree.set_node(slot, object.node);
            if !(object.children.is_empty() && self.tree.slot(slot).children.is_empty()) {
                self.apply_children(slot, object.children);
            }
        }
        slot
    }

    fn apply_children(&mut self, parent: u32, mut objects: Vec<Object<K>>) {
        let old = std::mem::take(&mut self.tree.slots[parent as usize].children);
        if !old.is_empty() && objects.iter().any(|object| object.slot.is_none()) {
            self.match_unkeyed(&old, &mut objects);
        }
        let mut children = Vec::with_capacity(objects.len());
        children.extend(objects.into_iter().map(|object| self.apply(object)));
        if !self.attached.is_empty() {
            for &slot in old.iter().filter(|slot| self.attached.contains(slot)) {
                self.claims.take(slot, false);
                children.push(slot);
            }
        }
        if children != old {
            self.claims.loose.extend(&old);
        }
        self.tree.set_children(parent, children, &old);
    }

    fn match_unkeyed(&mut self, old: &[u32], objects: &mut [Object<K>]) {
        let node = |slot: u32| &self.tree.slot(slot).node;
        let unkeyed = old
            .iter()
            .copied()
            .filter(|&slot| self.keys.key(slot).is_none() && node(slot).extra().name.is_none())
            .filter(|slot| !self.attached.contains(slot));
        let mut pools: [VecDeque<u32>; 3] = Default::default();
        for slot in unkeyed {
            pools[pool_of(node(slot))].push_back(slot);
        }
        for object in
            objects.iter_mut().filter(|object| object.slot.is_none() && !object.node.label.is_empty())
        {
            let pool = &mut pools[pool_of(&object.node)];
            let same_label = pool.iter().position(|&slot| node(slot).label == object.node.label);
            object.slot = same_label.and_then(|at| pool.remove(at));
        }
        for object in objects {
            object.slot = object.slot.or_else(|| pools[pool_of(&object.node)].pop_front());
            if let Some(slot) = object.slot.filter(|&slot| !self.claims.has(slot)) {
                self.claims.take(slot, false);
            }
        }
    }
}

/// Zones, objects and artwork never take one another's place.
fn pool_of(node: &Node) -> usize {
    match (node.extra().zone, node.kind) {
        (Some(_), _) => 0,
        (None, Kind::Object) => 1,
        (None, _) => 2,
    }
}
