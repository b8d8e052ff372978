//! The change log, which lets readers do work only for what changed.

use kurbo::Rect;

use super::{Id, Layer, NONE, Tree};

pub(super) const LOGGED_OBJECT: u8 = 0x40;
pub(super) const LOGGED_ZONE: u8 = 0x80;

/// What has changed since [`Scene::take_changes`](crate::Scene::take_changes) was last called.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
    /// Objects and zones whose label, state or hit bounds may differ. One that glides is listed when it stops.
    pub objects: Vec<Id>,
    /// Zones and roots that may have gained, lost or reordered objects or zones.
    pub zones: Vec<Id>,
    /// By [`Layer`]: a box around all paint that may differ, in that layer's units.
    pub damage: [Option<Rect>; 2],
}

/// A slot is listed once however often it changes or is reused, so a log that nobody takes stays bounded.
#[derive(Debug, Default)]
pub(super) struct Log {
    objects: Vec<u32>,
    zones: Vec<u32>,
    damage: [Option<Rect>; 2],
    /// Whether changes of bounds are left out, because they are a step of a glide.
    pub(super) gliding: bool,
}

impl Log {
    pub(super) fn damage(&mut self, layer: Layer, area: Rect) {
        let damage = &mut self.damage[layer as usize];
        *damage = Some(damage.map_or(area, |known| crate::geometry::union(known, area)));
    }
}

impl Tree {
    pub(super) fn log_object(&mut self, index: u32) {
        if !self.log.gliding && self.raise_flag(index, LOGGED_OBJECT) {
            self.log.objects.push(index);
        }
    }

    pub(super) fn log_zone(&mut self, index: u32) {
        if index != NONE && self.raise_flag(index, LOGGED_ZONE) {
            self.log.zones.push(index);
        }
    }

    /// Raises a flag, and says whether it was down.
    fn raise_flag(&mut self, index: u32, flag: u8) -> bool {
        let Some(slot) = self.slots.get_mut(index as usize) else { return false };
        let flags = slot.flags;
        slot.flags |= flag;
        flags & flag == 0
    }

    pub(crate) fn take_changes(&mut self) -> Changes {
        let Log { objects, zones, damage, .. } = std::mem::take(&mut self.log);
        let mut ids = |indices: Vec<u32>, flag: u8| {
            let lower = |index| {
                self.slot_mut(index).flags &= !flag;
                self.slot(index).alive.then(|| self.id(index))
            };
            indices.into_iter().filter_map(lower).collect()
        };
        Changes { objects: ids(objects, LOGGED_OBJECT), zones: ids(zones, LOGGED_ZONE), damage }
    }
}
