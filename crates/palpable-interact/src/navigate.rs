//! Where each moving key leads.

use palpable_scene::{Id, Layer, Layout, NodeRef, Tree};

use crate::zones::{Stop, Zone, Zones};
use crate::{Command, Direction};

pub(crate) struct Navigator<'a> {
    pub(crate) tree: &'a Tree,
    pub(crate) zones: &'a Zones,
    pub(crate) selected: &'a [Id],
}

impl Navigator<'_> {
    /// Where focus lands from nowhere: on the selection, else on the first or last stop.
    pub(crate) fn entry(&self, forward: bool) -> Option<Id> {
        let stops = self.stops();
        self.selected
            .first()
            .copied()
            .or_else(|| self.land(*if forward { stops.first() } else { stops.last() }?))
    }

    /// The Tab stop after or before an object's.
    pub(crate) fn tab(&self, from: NodeRef<'_>, forward: bool, wrap: bool) -> Option<Id> {
        let (stops, zone) = (self.stops(), from.zone()?.id());
        let at = stops.iter().position(|stop| [Stop::Object(from.id()), Stop::Zone(zone)].contains(stop))?;
        self.land(stops[neighbour(at, stops.len(), forward, wrap)?])
    }

    /// Where a command that moves within a zone leads.
    pub(crate) fn within_zone(&self, from: NodeRef<'_>, command: Command) -> Option<Id> {
        let zone = self.zones.around(from)?;
        let (at, last) = (zone.position(from.id())?, zone.objects.len() - 1);
        let to = match (command, zone.layout) {
            (Command::Move(direction), _) => self.arrow(zone, at, direction)?,
            (Command::RowStart, Layout::Grid { columns }) => at - at % columns,
            (Command::RowEnd, Layout::Grid { columns }) => {
                (at - at % columns).saturating_add(columns - 1).min(last)
            }
            (Command::RowStart | Command::First, _) => 0,
            _ => last,
        };
        zone.objects.get(to).copied()
    }

    /// The object nearest to a window point, in `zone` if that still has any.
    pub(crate) fn nearest(&self, zone: Id, distance: impl Fn(NodeRef<'_>) -> f64) -> Option<Id> {
        let objects: Vec<NodeRef<'_>> = match self.zones.get(zone).filter(|zone| !zone.objects.is_empty()) {
            Some(zone) => zone.objects.iter().filter_map(|&id| self.tree.node(id)).collect(),
            None => self.tree.objects().collect(),
        };
        objects
            .into_iter()
            .map(|node| (distance(node), node.id()))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, id)| id)
    }

    fn arrow(&self, zone: &Zone, at: usize, direction: Direction) -> Option<usize> {
        match (zone.layout, direction) {
            (Layout::Grid { columns }, Direction::Up) => at.checked_sub(columns),
            (Layout::Grid { columns }, Direction::Down) => at.checked_add(columns),
            (Layout::Grid { columns }, _) => {
                Some(at - at % columns + neighbour(at % columns, columns, direction.is_forward(), false)?)
            }
            (Layout::Free, _) => zone.compass(self.tree).step(at, direction),
            _ => neighbour(at, zone.objects.len(), direction.is_forward(), true),
        }
    }

    fn stops(&self) -> Vec<Stop> {
        self.zones.stops(&Layer::ALL.map(Layer::root))
    }

    fn land(&self, stop: Stop) -> Option<Id> {
        match stop {
            Stop::Object(id) => Some(id),
            Stop::Zone(id) => {
                let zone = self.zones.get(id)?;
                let candidates = zone.place.iter().chain(self.selected).chain(zone.objects.first());
                candidates.copied().find(|&object| zone.position(object).is_some())
            }
        }
    }
}

fn neighbour(at: usize, count: usize, forward: bool, wrap: bool) -> Option<usize> {
    let next = if forward { Some(at + 1).filter(|&next| next < count) } else { at.checked_sub(1) };
    next.or(wrap.then_some(if forward { 0 } else { count - 1 }))
}
