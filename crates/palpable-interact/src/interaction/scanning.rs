//! Playing by one or two switches.

use std::time::Duration;

use palpable_scene::{Id, Role, Tree};

use super::Interaction;
use crate::scan::Choice;
use crate::{Chord, Command, KeyName, Request, Source};

impl Interaction {
    /// Whether a key is a switch: Space, Enter or any button of a gamepad, while scanning is on.
    pub fn is_switch(&self, chord: Chord) -> bool {
        let can_be_one = chord.is_pad() || [KeyName::Space, KeyName::Enter].map(Chord::from).contains(&chord);
        self.settings.switches > 0 && can_be_one
    }

    /// Whether a switch would now open the menu.
    pub fn is_offering_menu(&self) -> bool {
        self.scan.current() == Some(&Choice::Menu)
    }

    pub(super) fn switch(&mut self, tree: &Tree, key: KeyName) {
        // Switches can be wired to any buttons, so the first that is used goes on and the others choose.
        let advancing = match key {
            KeyName::Pad(_) => *self.advancing_button.get_or_insert(key),
            _ => KeyName::Enter,
        };
        if self.scan.current().is_none() {
            let mut scan = std::mem::take(&mut self.scan);
            scan.start(&self.navigator(tree), &self.phrases);
            self.scan = scan;
        } else if self.settings.switches > 1 && key == advancing {
            self.scan.advance(false);
        } else {
            match self.scan.choose() {
                Some(Choice::Object(id)) => self.choose_by_switch(tree, id),
                Some(Choice::Step(_, up)) => {
                    self.adjust(tree, if up { 1 } else { -1 }, Source::Switch.into());
                    return self.time_next_choice();
                }
                Some(Choice::Cancel) => self.cancel(Source::Switch.into()),
                Some(_) => self.requests.push(Request::Action(Command::Menu.id().into())),
                None => {}
            }
        }
        self.offer_choice(tree);
    }

    fn choose_by_switch(&mut self, tree: &Tree, id: Id) {
        self.set_focus(tree, Some(id));
        let Some(object) = tree.object(id).filter(|_| self.focus() == Some(id)) else { return };
        if matches!(object.semantics().role, Some(Role::Stepper(_))) && !object.is_disabled() {
            self.scan.offer_steps(id);
        } else {
            self.activate(tree, Source::Switch.into());
        }
    }

    /// Speaks and shows the scan's current choice, and times the next.
    pub(super) fn offer_choice(&mut self, tree: &Tree) {
        self.time_next_choice();
        let Some(choice) = self.scan.current().cloned() else { return };
        if let Some(name) = choice.name(tree, &self.phrases) {
            self.requests.push(Request::Answer(name));
        }
        match choice {
            Choice::Object(id) => self.go(tree, (Some(id), None)),
            Choice::Group { objects, .. } => {
                if let Some(first) = tree.object(objects[0]) {
                    self.reveal(first);
                }
            }
            _ => {}
        }
    }

    fn time_next_choice(&mut self) {
        let is_timed = self.scan.current().is_some() && self.settings.switches == 1;
        self.scan_at = is_timed.then(|| self.now + Duration::from_secs_f64(self.settings.scan_seconds));
    }
}
