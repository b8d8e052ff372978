//! Keeps the nodes of zones and objects equal to the scene, at the cost of what has changed.

use accesskit::{Node, NodeId, Toggled};
use palpable_scene::{Id, Layer, NodeRef, Role, Tree};
use rustc_hash::FxHashSet;

use super::announcements::Announcements;
use super::bounds::{Mouse, bounds_of, fit_zones, may_resize, set_bounds};
use super::describe::{describe, make_line, name, text_run};
use super::focus_name::FocusName;
use super::nodes::Nodes;
use super::{ReaderProfile, chunks, node_id};
use crate::{Differences, Interaction};

/// What the next update must look at, and what the last one was made for.
#[derive(Debug, Default)]
pub(super) struct Structure {
    pub(super) outdated: FxHashSet<Id>,
    outdated_zones: FxHashSet<Id>,
    /// The dialog that shuts out the rest.
    modal: Option<Id>,
    /// Each node that was sent as hidden, and the zone of each such group.
    hidden: FxHashSet<Id>,
    mouse: Option<Mouse>,
    /// The objects whose boxes the mouse is in.
    under_mouse: FxHashSet<Id>,
}

/// One update in the making.
pub(super) struct Pass<'a> {
    pub(super) tree: &'a Tree,
    pub(super) interaction: &'a Interaction,
    pub(super) profile: ReaderProfile,
    pub(super) announcements: &'a Announcements,
    pub(super) focus_name: &'a FocusName,
    pub(super) nodes: &'a mut Nodes,
    /// Whether the focused object is to be as the scene has it, whatever a reader makes of that.
    pub(super) is_focus_fresh: bool,
    /// The object that focus is leaving. A reader would say a change to it, so that waits for the next update.
    pub(super) left: Option<Id>,
    /// The zones whose boxes may have changed.
    pub(super) resized: FxHashSet<Id>,
}

impl Structure {
    pub(super) fn new() -> Self {
        Self { outdated_zones: Layer::ALL.map(Layer::root).into_iter().collect(), ..Self::default() }
    }

    pub(super) fn note(&mut self, differences: &Differences) {
        self.outdated.extend(&differences.nodes);
        self.outdated_zones.extend(&differences.zones);
    }

    pub(super) fn update(&mut self, mut pass: Pass<'_>) {
        self.follow_modal(&pass);
        self.follow_mouse(&pass);
        // The camera is the board's transform.
        self.outdated.insert(Layer::Board.root());
        for zone in std::mem::take(&mut self.outdated_zones) {
            self.put_zone(zone, &mut pass);
        }
        for id in std::mem::take(&mut self.outdated) {
            if pass.left == Some(id) {
                self.outdated.insert(id);
            } else {
                self.refresh(id, &mut pass);
            }
        }
        for zone in pass.resized.iter().filter_map(|&id| pass.tree.node(id)) {
            fit_zones(zone, pass.interaction, pass.nodes);
        }
    }

    /// Hides or shows whatever stands beside the way down to a dialog. What is in those goes with them.
    fn follow_modal(&mut self, pass: &Pass<'_>) {
        let zones = &pass.interaction.zones;
        let modal = zones.modals.last().copied();
        if modal == self.modal && self.outdated_zones.is_empty() {
            return;
        }
        let is_another = std::mem::replace(&mut self.modal, modal) != modal;
        for id in self.hidden.drain() {
            self.outdated.insert(id);
            if is_another && zones.get(id).is_some_and(|zone| zone.entries.len() > chunks::MOST) {
                self.outdated_zones.insert(id);
            }
        }
        let Some(modal) = modal.and_then(|id| pass.tree.node(id)) else { return };
        self.outdated.extend(Layer::ALL.map(Layer::root));
        for zone in modal.lineage().skip(1).filter_map(|node| zones.get(node.id())) {
            self.outdated.extend(&zone.entries);
        }
    }

    fn follow_mouse(&mut self, pass: &Pass<'_>) {
        let mouse = Mouse::of(pass.interaction).filter(|_| pass.profile.hits_by_boxes);
        if mouse != self.mouse {
            self.mouse = mouse;
            self.outdated.extend(self.under_mouse.drain());
            self.outdated.extend(mouse.iter().flat_map(|mouse| mouse.boxes_under(pass.nodes, pass.tree)));
        }
    }

    /// Sends a zone's structure, and whatever in it is new.
    fn put_zone(&mut self, id: Id, pass: &mut Pass<'_>) {
        let Some(zone) = pass.interaction.zones.get(id) else { return };
        let Some(node) = pass.tree.node(id) else { return };
        for &entry in &zone.entries {
            if pass.nodes.contains(node_id(entry)) {
                continue;
            }
            match pass.tree.node(entry) {
                Some(object) if zone.position(entry).is_some() => self.put_object(object, pass),
                _ => self.put_zone(entry, pass),
            }
        }
        let entries = zone.entries.iter().copied().map(node_id).collect();
        let (children, groups) = chunks::divide(entries, |group| pass.nodes.contains(group));
        for (group_id, children) in groups {
            // Adapters flatten a generic container, which would defeat the purpose.
            let mut group = Node::new(pass.profile.group_role);
            group.set_children(children);
            let was_shown = pass.nodes.get(group_id).is_some_and(|sent| !sent.is_hidden());
            if !was_shown && self.is_shut_out(node, pass) {
                group.set_hidden();
            }
            pass.nodes.put(group_id, group);
        }
        self.put_parent(node, children, pass);
    }

    /// Sends a node again if it is in the tree and differs, with the children that it has.
    fn refresh(&mut self, id: Id, pass: &mut Pass<'_>) {
        let Some(node) = pass.tree.node(id) else { return };
        let Some(sent) = pass.nodes.get(node_id(id)) else { return };
        if pass.interaction.zones.get(id).is_some() {
            self.put_parent(node, sent.children().to_vec(), pass);
        } else {
            self.put_object(node, pass);
        }
    }

    fn put_parent(&mut self, node: NodeRef<'_>, children: Vec<NodeId>, pass: &mut Pass<'_>) {
        let id = node_id(node.id());
        let mut described = self.describe(node, pass);
        described.set_children(children);
        if let Some(bounds) = pass.nodes.get(id).and_then(Node::bounds) {
            described.set_bounds(bounds);
        }
        pass.nodes.put(id, described);
        pass.resized.insert(node.id());
    }

    fn put_object(&mut self, object: NodeRef<'_>, pass: &mut Pass<'_>) {
        let id = node_id(object.id());
        let mut described = self.describe(object, pass);
        let bounds = object.bounds();
        if let Some(bounds) = bounds {
            let is_missed = self.mouse.is_some_and(|mouse| mouse.misses(object, bounds));
            set_bounds(&mut described, bounds, !is_missed);
            if is_missed {
                self.under_mouse.insert(object.id());
            }
        }
        if let Some(zone) = object.zone() {
            let sent_bounds = |id| pass.nodes.get(id).and_then(bounds_of);
            if may_resize(sent_bounds(node_id(zone.id())), sent_bounds(id), bounds) {
                pass.resized.insert(zone.id());
            }
        }
        if pass.interaction.focus() == Some(object.id()) {
            keep_focus_quiet(object, &mut described, pass);
            if described.toggled() == Some(Toggled::False) {
                self.outdated.insert(object.id());
            }
        }
        if let Some((run_id, run)) = text_run(object).filter(|_| !described.children().is_empty()) {
            pass.nodes.put(run_id, run);
        }
        pass.nodes.put(id, described);
    }

    fn describe(&mut self, node: NodeRef<'_>, pass: &Pass<'_>) -> Node {
        let mut described = describe(node, pass.interaction, pass.profile);
        if node.layout().is_some() {
            let name = name(node, pass.interaction, pass.profile);
            described.set_label(pass.focus_name.with_news(node.id(), name));
        }
        if let Some(announcement) = pass.announcements.carried_by(node_id(node.id())) {
            described.set_description(announcement);
        }
        // Adapters take no notice of a node that is added inside a hidden one, until that node itself changes.
        if self.is_shut_out(node, pass) {
            described.set_hidden();
            self.hidden.insert(node.id());
        }
        described
    }

    /// Whether a dialog is open, and a node is neither in it nor one of the zones around it.
    fn is_shut_out(&self, node: NodeRef<'_>, pass: &Pass<'_>) -> bool {
        let Some(modal) = self.modal.and_then(|id| pass.tree.node(id)) else { return false };
        let is_inside = node.lineage().any(|above| above.id() == modal.id());
        let is_around = pass.interaction.zones.get(node.id()).is_some()
            && modal.lineage().any(|above| above.id() == node.id());
        !is_inside && !is_around
    }
}

/// Keeps from the focused object's node each change that a reader would say at the wrong time.
fn keep_focus_quiet(object: NodeRef<'_>, described: &mut Node, pass: &Pass<'_>) {
    if pass.profile.focus_interrupts {
        // A label's name can only be its own value.
        if object.semantics().role == Some(Role::Readout) {
            make_line(described, pass.interaction);
        }
        return FocusName::attach(described);
    }
    let Some(sent) = pass.nodes.get(node_id(object.id())).filter(|_| !pass.is_focus_fresh) else { return };
    match object.semantics().role {
        // A place that has been selected stays a toggle until focus leaves, so that the reader says when it is let go.
        None if sent.toggled().is_some() && described.toggled().is_none() => {
            described.set_toggled(Toggled::False);
        }
        // No event tells of a state that a node did not have before, so it becomes a toggle first.
        None if sent.toggled().is_none() && described.toggled().is_some() => {
            described.set_toggled(Toggled::False);
        }
        // It may be a clock, so it keeps the words that it had when focus came.
        Some(Role::Readout) => {
            described.set_label(sent.label().unwrap_or_default());
            if let Some(value) = sent.value() {
                described.set_value(value);
            }
        }
        _ => {}
    }
}
