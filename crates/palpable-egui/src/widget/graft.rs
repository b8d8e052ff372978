//! Splices a game's mirror into egui's AccessKit tree.

use egui::accesskit::{ActionRequest, Affine, NodeId, Role, TreeUpdate};
use egui::{Context, Event, FullOutput, Id, Plugin, Pos2};

/// Where one game's nodes hang. Their ids are mixed with the widget's, so that two games cannot clash.
#[derive(Clone, Copy)]
pub(super) struct Graft(Id);

/// The grafts of this pass: the egui node that each hangs from, and its tree.
#[derive(Default)]
struct Grafts(Vec<(NodeId, TreeUpdate)>);

impl Graft {
    pub(super) fn new(widget: Id) -> Self {
        Self(widget)
    }

    pub(super) fn parent(self) -> Id {
        self.0
    }

    /// A screen reader's request in the game's own ids. One meant for another widget names nothing there.
    pub(super) fn request(self, event: &Event) -> Option<ActionRequest> {
        let Event::AccessKitActionRequest(request) = event else { return None };
        let target_node = self.mix(request.target_node);
        (target_node.0 >> 56 == 0).then(|| ActionRequest { target_node, ..request.clone() })
    }

    pub(super) fn attach(self, context: &Context, mut tree: TreeUpdate, origin: Pos2) {
        let Some(info) = &mut tree.tree else { return };
        for (id, node) in &mut tree.nodes {
            if *id == info.root {
                // egui's own root already has the scale factor.
                node.set_role(Role::Group);
                node.set_transform(Affine::translate((f64::from(origin.x), f64::from(origin.y))));
            }
            node.set_children(node.children().iter().map(|&child| self.mix(child)).collect::<Vec<_>>());
            if let &[label] = node.labelled_by() {
                node.set_labelled_by([self.mix(label)]);
            }
            if let Some(mut selection) = node.text_selection().copied() {
                selection.anchor.node = self.mix(selection.anchor.node);
                selection.focus.node = self.mix(selection.focus.node);
                node.set_text_selection(selection);
            }
            *id = self.mix(*id);
        }
        info.root = self.mix(info.root);
        tree.focus = self.mix(tree.focus);
        context.plugin_or_default::<Grafts>().lock().0.push((self.0.accesskit_id(), tree));
    }

    fn mix(self, id: NodeId) -> NodeId {
        NodeId(id.0 ^ self.0.with("graft").value())
    }
}

impl Plugin for Grafts {
    fn debug_name(&self) -> &'static str {
        "palpable"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        for (parent, graft) in self.0.drain(..) {
            let Some(update) = &mut output.platform_output.accesskit_update else { continue };
            let Some(((_, node), info)) =
                update.nodes.iter_mut().find(|(id, _)| *id == parent).zip(graft.tree)
            else {
                continue;
            };
            node.push_child(info.root);
            update.nodes.extend(graft.nodes);
            if update.focus == parent {
                update.focus = graft.focus;
            }
        }
    }
}
