//! Objects and the selection in words.

use palpable_scene::{NodeRef, Role, Tree};

use super::Interaction;
use crate::Replaces;

impl Interaction {
    /// A node's label, what it is marked as, and whether a move may go there.
    pub(crate) fn name(&self, node: NodeRef<'_>) -> String {
        let mut name = node.label().to_owned();
        let mut is_target_unsaid = self.is_target(node.id());
        for mark in self.own_marks(node.id()).iter().filter(|mark| !mark.name.is_empty()) {
            name = format!("{name}, {}", mark.name);
            is_target_unsaid &= mark.replaces != Replaces::Target;
        }
        if is_target_unsaid { format!("{name}, {}", self.phrases.text("target")) } else { name }
    }

    /// An object's name, with its value and its states.
    pub(crate) fn line(&self, object: NodeRef<'_>) -> String {
        let mut line = self.name(object);
        if let Some(value) = self.value(object) {
            line = format!("{line}, {value}");
        }
        if self.selected.contains(&object.id()) {
            line = self.phrases.fill("selected", [("label", &line)]);
        }
        if object.is_disabled() {
            line = self.phrases.fill("unavailable", [("label", &line)]);
        }
        line
    }

    /// A control's value in words, unless it has none.
    pub(crate) fn value(&self, object: NodeRef<'_>) -> Option<String> {
        match &object.semantics().role {
            Some(Role::Toggle(on)) => Some(self.phrases.text(if *on { "on" } else { "off" })),
            Some(Role::Radio(true) | Role::Tab(true)) => Some(self.phrases.text("chosen")),
            Some(Role::Stepper(text) | Role::Field { text, .. }) if !text.is_empty() => Some(text.clone()),
            _ => None,
        }
    }

    /// Names the selection.
    pub(crate) fn status(&self, tree: &Tree) -> String {
        let labels: Vec<&str> =
            self.selected().iter().take(6).filter_map(|&id| Some(tree.node(id)?.label())).collect();
        match labels.len() {
            0 => self.phrases.text("nothing-selected"),
            1..=5 => self.phrases.fill("selected", [("label", &labels.join("; "))]),
            _ => self.phrases.fill("many-selected", [("count", self.selected().len())]),
        }
    }
}
