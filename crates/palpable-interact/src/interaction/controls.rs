//! Working the focused object: activating it, stepping it, and typing to it.

use std::time::Duration;

use palpable_scene::{Id, NodeRef, Role, Tree};

use super::Interaction;
use crate::editor::Edit;
use crate::{Cause, Chord, Cue, KeyName, Request, fold};

/// Keys that come within this time of each other make one word or number.
const TYPING_PAUSE: Duration = Duration::from_millis(1200);

/// What has been typed to a stepper or a list, and when its last key came.
#[derive(Debug, Default)]
pub(super) struct Typed {
    text: String,
    at: Duration,
    /// The stepper, or the list's zone.
    to: Option<Id>,
}

impl Interaction {
    pub(super) fn focused<'a>(&self, tree: &'a Tree) -> Option<NodeRef<'a>> {
        tree.object(self.focus()?)
    }

    pub(super) fn activate(&mut self, tree: &Tree, cause: Cause) {
        let Some(object) = self.focused(tree) else { return };
        let semantics = object.semantics();
        self.keys.activated = true;
        // The button of an action that is unavailable has the reason as its description.
        let is_dead = object.is_disabled() && object.description().is_empty();
        if !semantics.action.is_empty() && !is_dead {
            self.run(tree, &semantics.action, cause);
        } else if object.is_disabled() && semantics.role == Some(Role::Button) && !is_dead {
            self.requests.push(Request::Refuse(object.description().into()));
        } else if object.is_disabled() {
            self.requests.push(Request::Cue(Cue::Refuse, Some(object.id())));
        } else if semantics.role == Some(Role::Readout) {
            self.requests.push(Request::Answer(object.label().into()));
        } else if let Some(range) = semantics.range {
            // A click that has no direction goes up and round, and so reaches every value.
            let next = if range.value < range.most { range.value + range.step } else { range.least };
            self.set_value(tree, next, cause);
        } else {
            self.requests.push(Request::Activate(object.id(), cause));
        }
    }

    pub(super) fn secondary(&mut self, tree: &Tree, cause: Cause) {
        let Some(object) = self.focused(tree) else { return };
        self.keys.activated = false;
        if object.is_disabled() {
            self.requests.push(Request::Cue(Cue::Refuse, Some(object.id())));
        } else if object.semantics().role == Some(Role::Readout) {
            self.requests.push(Request::Answer(object.label().into()));
        } else {
            self.requests.push(Request::Secondary(object.id(), cause));
        }
    }

    /// Presses the default button, if focus is on a field or a stepper of a form that has one. Says whether it did.
    pub(super) fn press_default(&mut self, tree: &Tree, cause: Cause) -> bool {
        let Some(object) = self.focused(tree) else { return false };
        if !matches!(object.semantics().role, Some(Role::Stepper(_) | Role::Field { .. })) {
            return false;
        }
        let forms = object.lineage().filter(|node| node.layout().is_some());
        let is_default =
            |node: &NodeRef<'_>| node.semantics().is_default && self.zones.admits(tree, node.id());
        let Some(button) = forms.flat_map(NodeRef::subtree).find(is_default) else { return false };
        if !button.semantics().action.is_empty() {
            self.run(tree, &button.semantics().action, cause);
        } else if button.is_disabled() {
            self.requests.push(Request::Cue(Cue::Refuse, Some(button.id())));
        } else {
            self.requests.push(Request::Activate(button.id(), cause));
        }
        true
    }

    pub(super) fn is_on_stepper(&self, tree: &Tree) -> bool {
        self.focused(tree).is_some_and(|object| matches!(object.semantics().role, Some(Role::Stepper(_))))
    }

    /// Steps the focused object, if it is a stepper that can be.
    pub(super) fn adjust(&mut self, tree: &Tree, by: i32, cause: Cause) {
        if let Some(stepper) = self.focused(tree).filter(|object| !object.is_disabled())
            && self.is_on_stepper(tree)
            && by != 0
        {
            self.requests.push(Request::Adjust(stepper.id(), by, cause));
        }
    }

    /// Steps the focused stepper as near to a value as it goes.
    #[expect(clippy::cast_possible_truncation, reason = "the cast saturates")]
    pub(super) fn set_value(&mut self, tree: &Tree, value: f64, cause: Cause) {
        if let Some(range) = self.focused(tree).and_then(|object| object.semantics().range) {
            let steps = (value.min(range.most).max(range.least) - range.value) / range.step;
            self.adjust(tree, steps.round() as i32, cause);
        }
    }

    /// The character that a key types to the focused stepper or list, if that takes it.
    pub(super) fn typed_by(&self, tree: &Tree, chord: Chord) -> Option<char> {
        let KeyName::Character(character) = chord.key() else { return None };
        let object = self.focused(tree)?;
        let takes_it = if object.semantics().range.is_some() {
            character.is_ascii_digit()
        } else {
            character.is_alphanumeric() && object.zone()?.semantics().has_type_ahead
        };
        (takes_it && !chord.modifiers().is_shortcut() && !chord.modifiers().alt).then_some(character)
    }

    pub(super) fn type_ahead(&mut self, tree: &Tree, character: char, cause: Cause) {
        let Some(object) = self.focused(tree) else { return };
        let range = object.semantics().range;
        let to = if range.is_some() { Some(object.id()) } else { object.zone().map(NodeRef::id) };
        let typed = &mut self.keys.typed;
        if typed.to != to || self.now > typed.at + TYPING_PAUSE {
            typed.text.clear();
        }
        typed.text.push(character);
        typed.at = self.now;
        typed.to = to;
        let Some(range) = range else { return self.go_to_typed(tree, object) };
        if typed.text.parse().is_ok_and(|number: f64| number > range.most) {
            typed.text = character.into();
        }
        if let Ok(number) = typed.text.parse() {
            self.set_value(tree, number, cause);
        }
    }

    /// Goes to the next label that starts with what has been typed. One letter again and again goes round them.
    fn go_to_typed(&mut self, tree: &Tree, from: NodeRef<'_>) {
        let Some(zone) = self.zones.around(from) else { return };
        let typed = fold(&self.keys.typed.text);
        let Some(first) = typed.chars().next() else { return };
        let is_one_letter = typed.chars().all(|letter| letter == first);
        let start = if is_one_letter { first.to_string() } else { typed };
        let at = zone.position(from.id()).unwrap_or(0) + usize::from(is_one_letter);
        let starts_so = |id: &&Id| {
            tree.node(**id).is_some_and(|node| fold(node.label()).replace(' ', "").starts_with(&start))
        };
        let to = zone.objects[at..].iter().chain(&zone.objects[..at]).find(starts_so).copied();
        self.go(tree, (to, to.is_none().then_some(Cue::Edge)));
    }

    pub(super) fn type_text(&mut self, tree: &Tree, text: &str) {
        if !self.keys.swallows_text {
            self.edit(tree, Edit::Insert(text));
        }
    }

    pub(super) fn edit(&mut self, tree: &Tree, edit: Edit<'_>) {
        let Some(field) = &mut self.field else { return };
        let Some(object) = tree.object(field.id) else { return };
        if matches!(edit, Edit::Copy | Edit::Cut)
            && let Some(text) = field.editor.selected_text()
        {
            self.requests.push(Request::Copy(text.into()));
        }
        let before = field.editor.text().to_owned();
        field.editor.apply(edit);
        if field.editor.text() == before {
            self.hold(tree, object);
        } else {
            self.touched.push(field.id);
            self.requests.push(Request::Edit(field.id, field.editor.text().into()));
        }
    }
}
