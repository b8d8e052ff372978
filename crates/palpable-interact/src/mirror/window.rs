//! The nodes that belong to no object: the window, the status, and where focus rests.

use accesskit::{Node, NodeId, Role};
use palpable_scene::{Affine, Layer, Tree};

use super::describe::{convert, make_line};
use super::focus_name::{FOCUS_NAME, FocusName};
use super::{Mirror, WINDOW, node_id};
use crate::{Command, Interaction};

const STATUS: NodeId = NodeId(WINDOW.0 + 1);
const NOTICE: NodeId = NodeId(WINDOW.0 + 4);
/// Where focus rests while no object has it, for a reader that would not say where focus goes from the window itself.
const RESTING: NodeId = NodeId(WINDOW.0 + 2);

impl Mirror {
    pub(super) fn put_window(&mut self, tree: &Tree, interaction: &Interaction) {
        let viewport = interaction.camera().viewport();
        let mut window = Node::new(Role::Window);
        window.set_label(self.title.as_str());
        window.set_transform(convert(Affine::scale(viewport.scale_factor)));
        window.set_bounds(accesskit::Rect::new(0.0, 0.0, viewport.size.width, viewport.size.height));
        window.set_children(Layer::ALL.map(|layer| node_id(layer.root())));
        if let Some(language) = interaction.phrases.language_tag() {
            window.set_language(language);
        }
        if interaction.has_selection() && interaction.zones.modals.is_empty() {
            let mut status = Node::new(Role::Status);
            status.set_label(interaction.status(tree));
            self.nodes.put(STATUS, status);
            window.push_child(STATUS);
        }
        if !interaction.notices.is_empty() {
            let mut notice = Node::default();
            make_line(&mut notice, interaction);
            notice.set_label(interaction.notices.join(" "));
            self.nodes.put(NOTICE, notice);
            window.push_child(NOTICE);
        }
        for region in self.announcements.put_regions(self.profile.channel, &mut self.nodes) {
            window.push_child(region);
        }
        if self.profile.focus_interrupts {
            if self.focus.is_none() {
                FocusName::put(String::new(), &mut self.nodes);
            }
            window.push_child(FOCUS_NAME);
            if self.focus.is_none() || interaction.zones.modals.is_empty() {
                self.put_resting_place(interaction);
                window.push_child(RESTING);
            }
        } else if let Some(announcement) = self.announcements.carried_by(WINDOW) {
            window.set_description(announcement);
        }
        self.nodes.put(WINDOW, window);
    }

    fn put_resting_place(&mut self, interaction: &Interaction) {
        let phrases = &interaction.phrases;
        let keys = interaction.settings.keymap.chords(Command::NextStop);
        let key = keys.first().map_or_else(|| phrases.text("no-key"), |&key| key.in_words(phrases));
        let mut resting = Node::default();
        make_line(&mut resting, interaction);
        resting.set_label(phrases.fill("begin", [("key", &key)]));
        if let Some(announcement) = self.announcements.carried_by(RESTING) {
            resting.set_description(announcement);
        }
        self.nodes.put(RESTING, resting);
    }

    pub(super) fn focus_node(&self) -> NodeId {
        let nowhere = if self.profile.focus_interrupts { RESTING } else { WINDOW };
        self.focus.map_or(nowhere, node_id)
    }
}
