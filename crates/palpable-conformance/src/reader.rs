//! A screen reader's end of the mirror: AccessKit's own consumer, which panics on an invalid update.

use accesskit_consumer::{NodeRef, Tree, TreeChangeHandler};
use palpable_interact::Replaces;
use palpable_interact::accesskit::{Action, ActionRequest, Live, Toggled, TreeUpdate};
use palpable_runtime::{Game, Host};
use palpable_scene::{self as scene, Affine, Id, Rect};

use crate::{Checked, ensure};

/// More siblings than this leave a screen reader silent for seconds.
const MOST_CHILDREN: usize = 110;

pub(crate) struct Reader(Tree);

/// What a platform's adapter would pass on.
#[derive(Debug, Default)]
pub(crate) struct Told {
    pub(crate) updates: usize,
    pub(crate) spoken: Vec<String>,
}

impl Reader {
    pub(crate) fn new(whole: TreeUpdate) -> Self {
        Self(Tree::new(whole, true))
    }

    pub(crate) fn follow(&mut self, updates: Vec<TreeUpdate>) -> Told {
        let mut told = Told { updates: updates.len(), spoken: Vec::new() };
        for update in updates {
            self.0.update_and_process_changes(update, &mut told);
        }
        told
    }

    /// The nodes that stand for objects, in reading order.
    pub(crate) fn objects(&self) -> impl Iterator<Item = (Id, NodeRef<'_>)> {
        let objects = self.nodes().filter(|node| node.data().supports_action(Action::Focus));
        objects.map(|node| (Id::from_bits(node.locate().0.0), node))
    }

    /// The object whose label is `name`, or is that up to a comma.
    pub(crate) fn find(&self, name: &str) -> Checked<Id> {
        let labelled = |cut: bool| {
            self.objects().filter(|(_, node)| !node.is_hidden()).find(|(_, node)| {
                let label = node.data().label().unwrap_or_default();
                // A state may follow the label.
                label.strip_prefix(name).is_some_and(|rest| rest.is_empty() || (cut && rest.starts_with(',')))
            })
        };
        let found = labelled(false).or_else(|| labelled(true));
        found.map(|(id, _)| id).ok_or_else(|| format!("a screen reader finds nothing called {name:?}"))
    }

    /// What a screen reader sends to act on an object, if the tree offers that.
    pub(crate) fn request(&self, id: Id, action: Action) -> Checked<ActionRequest> {
        let (_, node) =
            self.objects().find(|(known, _)| *known == id).ok_or("a screen reader cannot find it")?;
        ensure(node.data().supports_action(action), || {
            format!("{:?} offers no {action:?}", node.data().label())
        })?;
        let (target_node, target_tree) = node.locate();
        Ok(ActionRequest { action, target_tree, target_node, data: None })
    }

    pub(crate) fn focus(&self) -> Option<Id> {
        self.0.state().focus().filter(|node| !node.is_root()).map(|node| Id::from_bits(node.locate().0.0))
    }

    /// Holds the whole tree to the scene, and gives the number of objects.
    pub(crate) fn verify<G: Game>(&self, host: &Host<G>) -> Checked<usize> {
        let most = self.nodes().map(|node| node.children().count()).max().unwrap_or(0);
        ensure(most <= MOST_CHILDREN, || format!("one node has {most} children"))?;
        ensure(self.focus() == host.interaction().focus(), || "the tree's focus is not the game's".into())?;
        let mut mirrored = self.objects();
        let mut count = 0;
        for object in in_reading_order(host.scene().tree()) {
            let node = mirrored.next().filter(|(id, _)| *id == object.id());
            let checked = node
                .ok_or("is missing or out of order".into())
                .and_then(|(_, node)| compare(host, object, node));
            checked
                .map_err(|problem| format!("in the screen reader's tree, {:?} {problem}", object.label()))?;
            count += 1;
        }
        mirrored
            .next()
            .map_or(Ok(count), |(_, node)| Err(format!("the tree still has {:?}", node.data().label())))
    }

    fn nodes(&self) -> impl Iterator<Item = NodeRef<'_>> {
        let mut stack = vec![self.0.state().root()];
        std::iter::from_fn(move || stack.pop().inspect(|node| stack.extend(node.children().rev())))
    }
}

fn in_reading_order(tree: &scene::Tree) -> impl Iterator<Item = scene::NodeRef<'_>> {
    tree.objects().filter(|object| object.layout().is_none())
}

fn compare<G: Game>(host: &Host<G>, object: scene::NodeRef<'_>, node: NodeRef<'_>) -> Checked<()> {
    let label = node.data().label().unwrap_or_default();
    let interaction = host.interaction();
    let named: Vec<_> =
        interaction.own_marks(object.id()).iter().filter(|mark| !mark.name.is_empty()).collect();
    let mut clauses = vec![object.label().to_owned()];
    clauses.extend(named.iter().map(|mark| mark.name.clone()));
    if interaction.is_target(object.id()) && !named.iter().any(|mark| mark.replaces == Replaces::Target) {
        clauses.push(interaction.phrases.text("target"));
    }
    let name = clauses.join(", ");
    // A readout keeps its words while it has focus, so that a clock is not said every second.
    let is_resting = node.is_focused() && object.semantics().role == Some(scene::Role::Readout);
    ensure(label == name || is_resting, || format!("is called {label:?}"))?;
    let has_state = match object.semantics().role {
        None => {
            (node.toggled() == Some(Toggled::True)) == (interaction.is_selected(object.id()) == Some(true))
        }
        Some(scene::Role::Tab(is_chosen)) => node.data().is_selected() == Some(is_chosen),
        Some(scene::Role::Toggle(on) | scene::Role::Radio(on)) => node.toggled() == Some(on.into()),
        Some(_) => node.toggled().is_none(),
    };
    ensure(has_state, || format!("has the state {:?}", node.toggled()))?;
    let is_reachable = interaction.can_reach(host.scene().tree(), object.id());
    ensure(node.is_hidden() != is_reachable, || "is wrongly shown or hidden beside a dialog".into())?;
    ensure(node.is_disabled() == object.is_disabled(), || "is wrongly enabled or disabled".into())?;
    let camera = host.camera();
    let to_pixels = Affine::scale(camera.viewport().scale_factor) * camera.layer_to_window(object.layer());
    let expected = object.bounds().map(|bounds| to_pixels.transform_rect_bbox(bounds));
    let found = node.bounding_box().map(|b| Rect::new(b.x0, b.y0, b.x1, b.y1));
    let is_near =
        |(a, b): (Rect, Rect)| a.inflate(1.0, 1.0).contains_rect(b) && b.inflate(1.0, 1.0).contains_rect(a);
    // What glides is told its bounds when it stops.
    let is_placed = host.scene().tree().is_moving() || expected.zip(found).is_some_and(is_near);
    ensure(is_placed, || {
        found.map_or("has no bounds".into(), |found| format!("is at {found:?}, not {expected:?}"))
    })
}

impl TreeChangeHandler for Told {
    fn node_added(&mut self, node: &NodeRef<'_>) {
        if node.live() != Live::Off {
            self.spoken.extend(node.value().map(|text| text.trim_end().to_owned()));
        }
    }

    fn node_updated(&mut self, _: &NodeRef<'_>, _: &NodeRef<'_>) {}

    fn focus_moved(&mut self, _: Option<&NodeRef<'_>>, _: Option<&NodeRef<'_>>) {}

    fn node_removed(&mut self, _: &NodeRef<'_>) {}
}
