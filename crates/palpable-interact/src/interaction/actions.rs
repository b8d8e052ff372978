//! The game's actions and the toolkit's: their keys, and whether they can be done now.

use std::rc::Rc;

use palpable_scene::{NodeRef, Tree};

use super::Interaction;
use crate::zones::Stop;
use crate::{ActionInfo, Bindings, Cause, Chord, Command, Request};

impl Interaction {
    /// Sets the actions that there are now.
    pub fn set_actions(&mut self, actions: Rc<[ActionInfo]>) {
        self.actions = actions;
    }

    /// The actions that have been set, and one for each zone that has a hotkey.
    pub fn actions(&self, tree: &Tree) -> Vec<ActionInfo> {
        let mut actions = self.actions.to_vec();
        for zone in self.zones_with_hotkeys(tree) {
            let mut action = ActionInfo::new(self.phrases.fill("go-to", [("zone", zone.label())]));
            // The id is the same in every language, as far as the zone's label is.
            action.id = format!("go-to-{}", ActionInfo::new(zone.label()).id);
            action.keys.extend(zone.semantics().hotkey.parse::<Chord>());
            action.zone = Some(zone.id());
            actions.push(action);
        }
        actions
    }

    /// Which keys do what now.
    pub fn bindings(&self, tree: &Tree) -> Bindings {
        Bindings::new(&self.settings, &self.actions(tree))
    }

    /// What is wrong with each zone's hotkey that names no key.
    pub fn bad_hotkeys(&self, tree: &Tree) -> Vec<String> {
        let problem = |zone: NodeRef<'_>| {
            let error = zone.semantics().hotkey.parse::<Chord>().err()?;
            Some(format!("the hotkey of the zone {:?}: {error}", zone.label()))
        };
        self.zones_with_hotkeys(tree).filter_map(problem).collect()
    }

    fn zones_with_hotkeys<'a>(&self, tree: &'a Tree) -> impl Iterator<Item = NodeRef<'a>> {
        let zones = self.zones.all().into_iter().filter_map(|id| tree.node(id));
        zones.filter(|zone| !zone.semantics().hotkey.is_empty())
    }

    /// Whether a dialog is open that leaves no way to an action.
    pub(super) fn is_shut_out(&self, tree: &Tree, action: &ActionInfo) -> bool {
        let Some(modal) = self.modal().and_then(|id| tree.node(id)) else { return false };
        let leads_to_it =
            |node: NodeRef<'_>| Some(node.id()) == action.zone || node.semantics().action == action.id;
        !action.works_in_dialogs && !modal.subtree().any(leads_to_it)
    }

    pub(super) fn run(&mut self, tree: &Tree, name: &str, cause: Cause) {
        let Some(action) = ActionInfo::find(name, &self.actions(tree), &self.phrases) else { return };
        if self.is_shut_out(tree, &action) {
            self.requests.push(Request::Refuse(self.phrases.text("in-dialog")));
        } else if let Some(reason) = action.unavailable {
            self.requests.push(Request::Refuse(reason));
        } else if let Some(zone) = action.zone {
            self.go(tree, (self.navigator(tree).land(Stop::Zone(zone)), None));
        } else if let Some(command) = Command::with_id(&action.id) {
            self.run_command(tree, command, cause);
        } else {
            self.requests.push(Request::Action(action.id));
        }
    }

    /// Does a command that was asked for by a button or a menu, as its key would have.
    fn run_command(&mut self, tree: &Tree, command: Command, cause: Cause) {
        let is_about_an_object = command.reads()
            || matches!(
                command,
                Command::Secondary | Command::NextOfKind | Command::PreviousOfKind | Command::NextNeighbour
            );
        if is_about_an_object && let Some(subject) = self.subject(tree) {
            self.set_focus(tree, Some(subject));
        }
        let focus = self.focus();
        let first = self.requests.len();
        self.command(tree, command, cause);
        self.is_focus_hidden &= self.focus() == focus;
        for request in &mut self.requests[first..] {
            if let Request::Answer(text) = request {
                *request = Request::ShownAnswer(std::mem::take(text));
            }
        }
    }
}
