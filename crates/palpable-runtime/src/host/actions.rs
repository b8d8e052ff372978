//! Gathers the game's actions and the overlay's, and sends their messages.

use std::rc::Rc;

use palpable_interact::ActionInfo;

use super::Host;
use crate::game::action::{actions_of, make_distinct};
use crate::{Action, Event, Game};

impl<G: Game> Host<G> {
    /// The action with this id or label, whether the game's or the toolkit's.
    pub fn action(&self, name: &str) -> Option<ActionInfo> {
        ActionInfo::find(name, &self.interaction.actions(self.scene().tree()), &self.interaction.phrases)
    }

    /// The game's actions as they are now, then the overlay's.
    pub(super) fn gather_actions(&mut self) -> Rc<[ActionInfo]> {
        let built_in = self.built_in_actions();
        let mut all = Vec::new();
        for action in self.game_actions(&built_in) {
            for mistake in action.mistakes {
                self.viewer.mistakes.add(mistake, true);
            }
            all.push(action.info);
        }
        all.extend(built_in);
        all.into()
    }

    pub(super) fn send_action(&mut self, id: &str) {
        if let Some(action) = self.overlay.actions().into_iter().find(|action| action.info.id == id) {
            return self
                .call_overlay(|overlay, context| overlay.update(Event::Message(action.message), context));
        }
        let action =
            self.game_actions(&self.built_in_actions()).into_iter().find(|action| action.info.id == id);
        // An action that works in the game's own dialogs still waits for the overlay's.
        if let Some(action) =
            action.filter(|action| action.info.unavailable.is_none() && !self.is_overlay_modal())
        {
            self.update(Event::Message(action.message));
        }
    }

    pub(super) fn is_overlay_modal(&self) -> bool {
        self.interaction.modal().is_some_and(|id| self.viewer.is_overlays(id))
    }

    fn game_actions(&self, built_in: &[ActionInfo]) -> Vec<Action<G::Message>> {
        let mut actions = actions_of(&self.game);
        make_distinct(&mut actions, built_in);
        actions
    }

    /// Each is labelled with the phrase that has its id, if there is one.
    fn built_in_actions(&self) -> Vec<ActionInfo> {
        let phrases = &self.interaction.phrases;
        let mut actions: Vec<ActionInfo> =
            self.overlay.actions().into_iter().map(|action| action.info).collect();
        for action in &mut actions {
            action.is_built_in = true;
            if let Some(label) = phrases.get(&action.id) {
                action.label = label;
            }
        }
        actions
    }
}
