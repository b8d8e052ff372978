//! Which objects each zone holds, in focus order. A zone is read again only when the change log names it.

use std::cell::OnceCell;

use palpable_scene::{Changes, Id, Layer, Layout, NodeRef, Point, Tree};
use rustc_hash::FxHashMap;

use crate::free::Compass;
use crate::graph::Roads;

#[derive(Debug, Default)]
pub(crate) struct Zones {
    known: FxHashMap<Id, Zone>,
    /// The modal zones that show, in order. The last holds focus.
    pub(crate) modals: Vec<Id>,
}

#[derive(Debug)]
pub(crate) struct Zone {
    pub(crate) layout: Layout,
    /// Its objects and the zones directly inside it.
    pub(crate) entries: Vec<Id>,
    pub(crate) objects: Vec<Id>,
    /// The object that had focus last.
    pub(crate) place: Option<Id>,
    /// Itself if it scrolls, and the groups in it that do, outer ones first.
    pub(crate) scrollers: Vec<Id>,
    inner: Vec<Id>,
    modal: bool,
    positions: FxHashMap<Id, usize>,
    compass: OnceCell<Compass>,
    /// With the middles of the objects that they were worked out for.
    roads: OnceCell<(Vec<Point>, Roads)>,
}

/// Where Tab can land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Object(Id),
    Zone(Id),
}

impl Zones {
    /// Follows the log, and returns the zones whose entries differ.
    pub(crate) fn sync(&mut self, tree: &Tree, changes: &Changes) -> Vec<Id> {
        let mut differing = Vec::new();
        if self.known.is_empty() {
            for layer in Layer::ALL {
                self.read(tree.root(layer), &mut differing);
            }
        } else if !changes.zones.is_empty() {
            self.known.retain(|&id, _| tree.node(id).is_some_and(is_zone));
            for node in changes.zones.iter().filter_map(|&id| tree.node(id)).filter(|node| is_zone(*node)) {
                self.read(node, &mut differing);
            }
        }
        for node in changes.objects.iter().filter_map(|&id| tree.object(id)) {
            let Some(zone) = node.zone().and_then(|zone| self.known.get_mut(&zone.id())) else { continue };
            let Some(at) = zone.position(node.id()) else { continue };
            if zone.compass.get().is_some_and(|compass| !compass.has(at, node.center())) {
                zone.compass.take();
            }
            if zone.roads.get().is_some_and(|(points, _)| points[at] != node.center()) {
                zone.roads.take();
            }
        }
        if !differing.is_empty() {
            self.modals = self.all().into_iter().filter(|id| self.known[id].modal).collect();
        }
        differing
    }

    /// Forgets the arrows that follow the game's links, which have changed.
    pub(crate) fn forget_roads(&mut self) {
        for zone in self.known.values_mut() {
            zone.roads.take();
        }
    }

    /// Every zone that shows, outer ones first.
    pub(crate) fn all(&self) -> Vec<Id> {
        self.under(&Layer::ALL.map(Layer::root))
    }

    /// The zones that focus can be in, outer ones first.
    pub(crate) fn open(&self) -> Vec<Id> {
        self.under(&self.scope())
    }

    /// Whether an object shows and no modal zone shuts it out.
    pub(crate) fn admits(&self, tree: &Tree, id: Id) -> bool {
        tree.object(id).is_some_and(|object| {
            self.modals.last().is_none_or(|&modal| object.lineage().any(|node| node.id() == modal))
        })
    }

    fn scope(&self) -> Vec<Id> {
        self.modals.last().map_or_else(|| Layer::ALL.map(Layer::root).into(), |&modal| vec![modal])
    }

    fn under(&self, zones: &[Id]) -> Vec<Id> {
        zones
            .iter()
            .filter_map(|&id| Some([vec![id], self.under(&self.get(id)?.inner)]))
            .flatten()
            .flatten()
            .collect()
    }

    pub(crate) fn get(&self, id: Id) -> Option<&Zone> {
        self.known.get(&id)
    }

    /// The zone that an object is in.
    pub(crate) fn around(&self, object: NodeRef<'_>) -> Option<&Zone> {
        self.get(object.zone()?.id())
    }

    pub(crate) fn remember(&mut self, object: NodeRef<'_>) {
        if let Some(zone) = object.zone().and_then(|zone| self.known.get_mut(&zone.id())) {
            zone.place = Some(object.id());
        }
    }

    pub(crate) fn forget_places(&mut self) {
        for zone in self.known.values_mut() {
            zone.place = None;
        }
    }

    /// The Tab stops that focus can reach, in order.
    pub(crate) fn stops(&self) -> Vec<Stop> {
        let mut stops = Vec::new();
        for &zone in self.scope().iter() {
            self.add_stops(zone, &mut stops);
        }
        stops
    }

    pub(crate) fn add_stops(&self, id: Id, stops: &mut Vec<Stop>) {
        let Some(zone) = self.get(id) else { return };
        let is_form = zone.layout == Layout::Form;
        if !is_form && !zone.objects.is_empty() {
            stops.push(Stop::Zone(id));
        }
        if is_form || zone.entries.len() > zone.objects.len() {
            for &entry in &zone.entries {
                if zone.position(entry).is_none() {
                    self.add_stops(entry, stops);
                } else if is_form {
                    stops.push(Stop::Object(entry));
                }
            }
        }
    }

    fn read(&mut self, node: NodeRef<'_>, differing: &mut Vec<Id>) {
        let mut entries = Vec::new();
        let mut objects = Vec::new();
        let mut inner = Vec::new();
        let mut scrollers = if node.semantics().scrolling { vec![node.id()] } else { Vec::new() };
        let mut stack: Vec<NodeRef<'_>> = node.children().rev().collect();
        while let Some(child) = stack.pop() {
            if is_zone(child) {
                entries.push(child.id());
                inner.push(child);
            } else if child.is_shown() {
                if child.is_object() {
                    entries.push(child.id());
                    objects.push(child.id());
                } else if child.semantics().scrolling {
                    scrollers.push(child.id());
                }
                stack.extend(child.children().rev());
            }
        }
        let layout = node.layout().unwrap_or(Layout::Form);
        let known = self.get(node.id());
        let modal = node.semantics().modal;
        if known.is_none_or(|known| {
            let is_alike = known.layout == layout && known.modal == modal && known.scrollers == scrollers;
            !is_alike || known.entries != entries || known.objects != objects
        }) {
            let place = known.and_then(|known| known.place);
            let positions = objects.iter().copied().zip(0..).collect();
            self.known.insert(
                node.id(),
                Zone {
                    layout,
                    entries,
                    objects,
                    place,
                    inner: inner.iter().map(|zone| zone.id()).collect(),
                    modal,
                    positions,
                    scrollers,
                    compass: OnceCell::new(),
                    roads: OnceCell::new(),
                },
            );
            differing.push(node.id());
        }
        for zone in inner {
            if self.get(zone.id()).is_none() {
                self.read(zone, differing);
            }
        }
    }
}

fn is_zone(node: NodeRef<'_>) -> bool {
    node.is_shown() && (node.layout().is_some() || node.parent().is_none())
}

impl Zone {
    pub(crate) fn position(&self, object: Id) -> Option<usize> {
        self.positions.get(&object).copied()
    }

    /// Arrows by geometry. They are worked out at the first press after anything moves.
    pub(crate) fn compass(&self, tree: &Tree) -> &Compass {
        self.compass.get_or_init(|| Compass::new(self.middles(tree)))
    }

    /// Arrows along links. They are worked out likewise.
    pub(crate) fn roads(&self, tree: &Tree, links: &[(Id, Id)]) -> &Roads {
        let (_, roads) = self.roads.get_or_init(|| {
            let inside = links.iter().filter_map(|&(a, b)| self.position(a).zip(self.position(b)));
            let points = self.middles(tree);
            let roads = Roads::new(&points, &inside.collect::<Vec<_>>());
            (points, roads)
        });
        roads
    }

    fn middles(&self, tree: &Tree) -> Vec<Point> {
        self.objects.iter().map(|&id| tree.node(id).map(NodeRef::center).unwrap_or_default()).collect()
    }
}
