//! Playing by one or two switches.

use std::time::Duration;

use palpable_scene::{Id, Tree};

use super::Interaction;
use crate::scan::Choice;
use crate::{Chord, Command, KeyName, Request, Source};

impl Interaction {
    pub(super) fn is_switch(&self, chord: Chord) -> bool {
        self.settings.switches > 0 && [KeyName::Space, KeyName::Enter].map(Chord::from).contains(&chord)
    }

    pub(super) fn switch(&mut self, tree: &Tree, goes_on: bool) {
        if self.scan.current().is_none() {
            let mut scan = std::mem::take(&mut self.scan);
            scan.start(&self.navigator(tree), &self.phrases);
            self.scan = scan;
        } else if goes_on {
            self.scan.advance(false);
        } else {
            match self.scan.choose() {
                Some(Choice::Object(id)) => self.assist_by_switch(tree, id),
                Some(Choice::Cancel) => self.cancel(Source::Switch.into()),
                Some(_) => self.requests.push(Request::Command(Command::Settings)),
                None => {}
            }
        }
        self.offer_choice(tree);
    }

    fn assist_by_switch(&mut self, tree: &Tree, id: Id) {
        self.set_focus(tree, Some(id));
        if self.focus() == Some(id) {
            self.act(tree, false, Source::Switch.into());
        }
    }

    /// Speaks and shows the scan's current choice, and times the next.
    pub(super) fn offer_choice(&mut self, tree: &Tree) {
        let choice = self.scan.current().cloned();
        let is_timed = choice.is_some() && self.settings.switches == 1;
        self.scan_at = is_timed.then(|| self.now + Duration::from_secs_f64(self.settings.scan_seconds));
        self.requests
            .extend(choice.as_ref().and_then(|choice| choice.name(tree, &self.phrases)).map(Request::Answer));
        match choice {
            Some(Choice::Object(id)) => self.go(tree, (Some(id), None)),
            Some(Choice::Group { objects, .. }) => {
                if let Some(first) = tree.object(objects[0]) {
                    self.reveal(first);
                }
            }
            _ => {}
        }
    }
}
