//! A screen reader's end of the mirror: AccessKit's own consumer, which panics on an invalid update.

use accesskit_consumer::{NodeRef, Tree, TreeChangeHandler};
use palpable_interact::accesskit::{Live, Rect, Toggled, TreeUpdate};
use palpable_runtime::{Game, Host};

pub(crate) struct Reader(pub(crate) Tree);

/// What the platform adapters would tell a screen reader about one update.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Told {
    pub(crate) nodes_sent: usize,
    pub(crate) focus_moves: usize,
    pub(crate) spoken: Vec<String>,
}

impl Reader {
    pub(crate) fn new<G: Game>(host: &mut Host<G>) -> Self {
        Self::of(host.mirror_update().unwrap())
    }

    pub(crate) fn of(update: TreeUpdate) -> Self {
        Self(Tree::new(update, true))
    }

    pub(crate) fn follow<G: Game>(&mut self, host: &mut Host<G>) -> Told {
        let mut told = Told::default();
        while let Some(update) = host.mirror_update() {
            told.nodes_sent += update.nodes.len();
            self.0.update_and_process_changes(update, &mut told);
        }
        told
    }

    pub(crate) fn nodes(&self) -> Vec<NodeRef<'_>> {
        let mut nodes = Vec::new();
        let mut stack = vec![self.0.state().root()];
        while let Some(node) = stack.pop() {
            stack.extend(node.children().rev());
            nodes.push(node);
        }
        nodes
    }

    pub(crate) fn node(&self, label: &str) -> NodeRef<'_> {
        self.nodes().into_iter().find(|node| node.data().label() == Some(label)).unwrap()
    }

    pub(crate) fn labels(&self) -> Vec<String> {
        self.nodes().iter().filter_map(|node| node.data().label().map(String::from)).collect()
    }

    pub(crate) fn focus(&self) -> String {
        self.0.state().focus().unwrap().label().unwrap()
    }

    /// All that a reader can learn, but for the unnamed groups that long lists are cut into.
    pub(crate) fn facts(&self) -> Vec<(String, Option<Rect>)> {
        let named = |node: &NodeRef<'_>| node.data().label().is_some();
        let describe = |node: NodeRef<'_>| {
            let parent = std::iter::successors(node.parent(), NodeRef::parent)
                .find(named)
                .and_then(|parent| parent.label());
            let is_on = node.toggled() == Some(Toggled::True);
            let flags = [is_on, node.is_disabled(), node.is_focused(), node.is_hidden()];
            let state = (node.role(), flags, node.description());
            (format!("{:?} {:?} in {parent:?} {state:?}", node.id(), node.label()), node.bounding_box())
        };
        self.nodes().into_iter().filter(named).map(describe).collect()
    }
}

impl TreeChangeHandler for Told {
    fn node_added(&mut self, node: &NodeRef<'_>) {
        if node.live() != Live::Off {
            self.spoken.extend(node.value());
        }
    }

    fn node_updated(&mut self, _: &NodeRef<'_>, _: &NodeRef<'_>) {}

    fn focus_moved(&mut self, _: Option<&NodeRef<'_>>, _: Option<&NodeRef<'_>>) {
        self.focus_moves += 1;
    }

    fn node_removed(&mut self, _: &NodeRef<'_>) {}
}
