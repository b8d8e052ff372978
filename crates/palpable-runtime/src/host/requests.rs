//! From what the player asked for to the game's events and the toolkit's own commands.

use palpable_controls::{Gesture, Panel};
use palpable_interact::{Command, Request, Source};
use palpable_present::Status;

use super::{Delivery, Host};
use crate::{Event, Game};

impl<G: Game> Host<G> {
    pub(super) fn respond_to(&mut self, mut requests: Vec<Request>) {
        // Each scroll is measured from where things lay before any, so only one of a node can apply.
        requests.dedup_by(|a, b| matches!((a, b), (Request::Scroll(a, _), Request::Scroll(b, _)) if a == b));
        for request in requests {
            self.respond(request);
        }
    }

    pub(super) fn respond(&mut self, request: Request) {
        if !self.admits(Delivery::Request(&request)) {
            return;
        }
        let key = |id| self.viewer.scene.key(id).cloned();
        let event = match request {
            Request::Activate(id, cause) if self.panel.is_some() => {
                return self.panel_gesture(id, Gesture::Activate, cause.source == Source::Switch);
            }
            Request::Adjust(id, by, _) if self.panel.is_some() => {
                return self.panel_gesture(id, Gesture::Adjust(by), false);
            }
            Request::Edit(id, text) if self.panel.is_some() => {
                return self.panel_gesture(id, Gesture::Edit(text), false);
            }
            Request::Cancel(_) if self.panel.is_some() => return drop(self.close_panel()),
            Request::Activate(id, cause) => key(id).map(|key| Event::Activate {
                key,
                again: self.interaction.is_selected(id) == Some(true),
                cause,
            }),
            Request::Secondary(id, cause) => key(id).map(|key| Event::Secondary { key, cause }),
            Request::Adjust(id, by, cause) => key(id).map(|key| Event::Adjust { key, by, cause }),
            Request::Edit(id, text) => key(id).map(|key| Event::Edit { key, text }),
            Request::Drag(id, cause) => key(id).map(|key| Event::Drag { key, cause }),
            Request::Drop(id, onto, cause) => {
                key(id).map(|held| Event::Drop { key: held, onto: onto.and_then(key), cause })
            }
            Request::Cancel(cause) => Some(Event::Cancel { cause }),
            Request::PressEmpty(point, cause) => Some(Event::PressEmpty { point, cause }),
            Request::Hover(id) => Some(Event::Hover(id.and_then(key))),
            Request::Focus(id) => key(id).map(Event::Focus),
            Request::Answer(text) => return self.speech.answer(text, self.context.now),
            Request::Hint(text) => return self.speech.hint(text, self.context.now),
            Request::Cue(cue, at) => return self.cue(cue, at),
            Request::Scroll(id, by) => return self.viewer.scene.scroll(id, by),
            Request::Command(command) => return self.command(command),
        };
        if let Some(event) = event {
            self.update(event);
        }
    }

    fn command(&mut self, command: Command) {
        match command {
            Command::Help => self.toggle_panel(Panel::Help),
            Command::Find => self.toggle_panel(Panel::Find(String::new())),
            Command::Settings => self.toggle_panel(Panel::Settings(None)),
            Command::NextPresenter => self.next_presenter(),
            _ => {
                let recalled = self.speech.recall(command);
                let text = recalled.unwrap_or_else(|| self.interaction.phrases.format("no-more", &[]));
                self.speech.answer(text, self.context.now);
            }
        }
    }

    pub(super) fn update(&mut self, event: Event<G>) {
        self.call(|game, context| game.update(event, context));
    }

    fn next_presenter(&mut self) {
        self.stage.request_next();
        if let Status::Mounting(name) | Status::Showing(name) = self.status()
            && !self.stage.has_fallen_back()
        {
            self.notify(self.interaction.phrases.format("drawing-with", &[name]));
        }
    }
}
