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
    /// What the focused object is called instead, until the player next acts.
    spoken: Option<String>,
    /// The name that the reader was last told of.
    known: String,
    /// Whether readers may know the object by something other than its own name.
    is_misremembered: bool,
}

impl FocusName {
    pub(super) fn set_news(&mut self, owner: Id, news: String) {
        self.news = Some((owner, news)).filter(|(_, news)| !news.is_empty());
    }

    /// Takes the news off the name that has it, and gives whose that is.
    pub(super) fn clear_news(&mut self) -> Option<Id> {
        self.spoken = None;
        self.news.take().map(|(owner, _)| owner)
    }

    /// A node's name, after the news if it has that.
    pub(super) fn with_news(&self, id: Id, name: String) -> String {
        match &self.news {
            Some((owner, news)) if *owner == id => sentences(&[news.clone(), name]),
            _ => name,
        }
    }

    /// The focused object's name, or the words that stand for it.
    pub(super) fn of_focus(&self, id: Id, name: String) -> String {
        self.spoken.clone().unwrap_or_else(|| self.with_news(id, name))
    }

    pub(super) fn known(&self) -> &str {
        &self.known
    }

    /// Sets the name that goes with a move of focus.
    pub(super) fn arrive(&mut self, name: String, nodes: &mut Nodes) {
        self.known.clone_from(&name);
        Self::put(name, nodes);
    }

    /// Changes the name with an event.
    pub(super) fn change_aloud(&mut self, focus: Id, name: String, nodes: &mut Nodes) {
        // An adapter compares the names of only those nodes that are in an update.
        nodes.resend(node_id(focus));
        self.spoken = Some(name.clone());
        self.arrive(name, nodes);
        self.is_misremembered = true;
    }

    pub(super) fn put(name: String, nodes: &mut Nodes) {
        let mut node = Node::new(Role::Label);
        node.set_hidden();
        node.set_value(name);
        nodes.put(FOCUS_NAME, node);
    }

    /// Changes the name. Nothing else may be in the same update.
    pub(super) fn change_quietly(&mut self, name: String, nodes: &mut Nodes) {
        self.is_misremembered |= nodes.get(FOCUS_NAME).and_then(Node::value) != Some(&name);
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
        std::mem::take(&mut self.is_misremembered)
    }
}
