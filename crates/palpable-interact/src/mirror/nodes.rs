//! The nodes that a screen reader has been sent, and the next update.

use accesskit::{Node, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Debug, Default)]
pub(super) struct Nodes {
    all: FxHashMap<NodeId, Node>,
    changed: FxHashSet<NodeId>,
    /// The children of each node whose children have changed since the last update: now, and before.
    adopted: FxHashSet<NodeId>,
    orphaned: Vec<NodeId>,
}

impl Nodes {
    pub(super) fn get(&self, id: NodeId) -> Option<&Node> {
        self.all.get(&id)
    }

    pub(super) fn contains(&self, id: NodeId) -> bool {
        self.all.contains_key(&id)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        self.all.iter().map(|(id, node)| (*id, node))
    }

    /// Puts a node in the next update, unless the reader has it already.
    pub(super) fn put(&mut self, id: NodeId, node: Node) {
        let sent = self.all.get(&id);
        if sent == Some(&node) {
            return;
        }
        let before = sent.map(Node::children).unwrap_or_default();
        if before != node.children() {
            self.adopted.extend(node.children());
            self.orphaned.extend(before);
        }
        self.changed.insert(id);
        self.all.insert(id, node);
    }

    /// Changes a node that is in the tree.
    pub(super) fn edit(&mut self, id: NodeId, change: impl FnOnce(&mut Node)) {
        if let Some(mut node) = self.all.get(&id).cloned() {
            change(&mut node);
            self.put(id, node);
        }
    }

    /// Puts a node in the next update with a difference that no reader is told of.
    pub(super) fn resend(&mut self, id: NodeId) {
        self.edit(id, |node| match node.class_name() {
            Some(_) => node.clear_class_name(),
            None => node.set_class_name("renamed"),
        });
    }

    /// What has changed since the last call. What no parent lists any more is dropped, as the reader will drop it.
    pub(super) fn take_changed(&mut self) -> Vec<(NodeId, Node)> {
        let adopted = std::mem::take(&mut self.adopted);
        while let Some(id) = self.orphaned.pop() {
            if !adopted.contains(&id)
                && let Some(node) = self.all.remove(&id)
            {
                self.orphaned.extend(node.children());
            }
        }
        let changed = std::mem::take(&mut self.changed).into_iter();
        let mut nodes: Vec<_> = changed.filter_map(|id| Some((id, self.all.get(&id)?.clone()))).collect();
        nodes.sort_unstable_by_key(|(id, _)| *id);
        nodes
    }
}
