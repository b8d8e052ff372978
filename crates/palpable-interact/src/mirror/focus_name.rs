//! The focused object's name, for a reader that stops speaking whenever it is told of a new one.
//!
//! The object is labelled by a hidden node. A change to that node alone raises no event, yet whoever asks for the
//! object's name gets the new one.

use accesskit::{Node, NodeId, Role};
use palpable_scene::Id;

use super::nodes::Nodes;
use super::{WINDOW, node_id};
use crate::speech::sentences;

pub(super) const FOCUS_NAME: NodeId = NodeId(WINDOW.0 + 3);

#[derive(Debug, Default)]
pub(super) struct FocusName {
    /// The news that came with the latest move of focus, and the object or zone whose name it is in front of.
    news: Option<(Id, String)>,
    /// Whether the name has changed with no event since focus came to the object.
    has_changed_quietly: bool,
}

impl FocusName {
    pub(super) fn set_news(&mut self, owner: Id, news: String) {
        self.news = Some((owner, news)).filter(|(_, news)| !news.is_empty());
    }

    /// Takes the news off the name that has it, and gives whose that is.
    pub(super) fn clear_news(&mut self) -> Option<Id> {
        self.news.take().map(|(owner, _)| owner)
    }

    /// A node's name, after the news if it has that.
    pub(super) fn with_news(&self, id: Id, name: String) -> String {
        match &self.news {
            Some((owner, news)) if *owner == id => sentences(&[news.clone(), name]),
            _ => name,
        }
    }

    pub(super) fn put(name: String, nodes: &mut Nodes) {
        let mut node = Node::new(Role::Label);
        node.set_hidden();
        node.set_value(name);
        nodes.put(FOCUS_NAME, node);
    }

    /// Changes the name. Nothing else may be in the same update.
    pub(super) fn change_quietly(&mut self, name: String, nodes: &mut Nodes) {
        self.has_changed_quietly |= nodes.get(FOCUS_NAME).and_then(Node::value) != Some(&name);
        Self::put(name, nodes);
    }

    /// Has the focused object's node take its name from the hidden one.
    pub(super) fn attach(node: &mut Node) {
        node.clear_label();
        node.set_labelled_by([FOCUS_NAME]);
    }

    /// Gives the name to the object that focus is leaving as its own, and says whether readers know another.
    pub(super) fn detach(&mut self, former: Id, nodes: &mut Nodes) -> bool {
        let name = nodes.get(FOCUS_NAME).and_then(Node::value).unwrap_or_default().to_owned();
        nodes.edit(node_id(former), |node| {
            node.clear_labelled_by();
            node.set_label(name);
        });
        std::mem::take(&mut self.has_changed_quietly)
    }
}
