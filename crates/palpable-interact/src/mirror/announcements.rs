//! The nodes that carry announcements.

use std::collections::VecDeque;

use accesskit::{Live, Node, NodeId, Role};

use super::nodes::Nodes;
use super::{Channel, WINDOW};

const POLITE: NodeId = NodeId(WINDOW.0 + 5);
const ASSERTIVE: NodeId = NodeId(WINDOW.0 + 6);
/// How many stay in the tree. A reader may ask for an announcement's words long after it was told of it.
const KEPT: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Announcements {
    /// Each that is in a live region, oldest first, with that region.
    live: VecDeque<(NodeId, NodeId)>,
    count: u64,
    /// The node whose description is the latest announcement.
    carrier: Option<NodeId>,
    latest: String,
}

impl Announcements {
    /// Puts the live regions in the tree, and gives their ids.
    pub(super) fn put_regions(&self, channel: Channel, nodes: &mut Nodes) -> Vec<NodeId> {
        if channel == Channel::FocusDescription {
            return Vec::new();
        }
        for (id, live) in [(POLITE, Live::Polite), (ASSERTIVE, Live::Assertive)] {
            let children = self.live.iter().filter(|(region, _)| *region == id).map(|(_, child)| *child);
            let mut region = Node::new(Role::GenericContainer);
            region.set_live(live);
            region.set_children(children.collect::<Vec<_>>());
            nodes.put(id, region);
        }
        vec![POLITE, ASSERTIVE]
    }

    pub(super) fn add_live(&mut self, text: String, is_urgent: bool, role: Role, nodes: &mut Nodes) {
        self.set_latest(text);
        self.count += 1;
        let id = NodeId(ASSERTIVE.0 + self.count);
        let mut node = Node::new(role);
        if role == Role::Label {
            node.set_value(self.latest.as_str());
        } else {
            node.set_label(self.latest.as_str());
        }
        nodes.put(id, node);
        if self.live.len() == KEPT {
            self.live.pop_front();
        }
        self.live.push_back((if is_urgent { ASSERTIVE } else { POLITE }, id));
        self.put_regions(Channel::LiveRegion(role), nodes);
    }

    /// Makes `text` the description of a node, until it is [released](Self::release).
    pub(super) fn describe(&mut self, carrier: NodeId, text: String, nodes: &mut Nodes) {
        self.set_latest(text);
        self.carrier = Some(carrier);
        nodes.edit(carrier, |node| node.set_description(self.latest.as_str()));
    }

    /// The description that a node has in place of its own.
    pub(super) fn carried_by(&self, id: NodeId) -> Option<&str> {
        (self.carrier == Some(id)).then_some(&self.latest)
    }

    /// Lets the node that carries an announcement have its own description again, and gives its id.
    pub(super) fn release(&mut self) -> Option<NodeId> {
        self.carrier.take()
    }

    pub(super) fn empty_regions(&mut self) {
        self.live.clear();
    }

    fn set_latest(&mut self, mut text: String) {
        // Readers do not say the same text twice running.
        if text == self.latest {
            text.push('\u{A0}');
        }
        self.latest = text;
    }
}
