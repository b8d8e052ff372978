//! From what the player asked for to the game's events and the toolkit's own commands.

use palpable_interact::{Command, Cue, Interaction, Request, Source};
use palpable_present::Status;
use palpable_scene::Id;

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
        let now = self.context.now();
        match request {
            Request::Action(id) => self.send_action(&id),
            Request::Answer(text) => self.speech.answer(text, now),
            Request::ShownAnswer(text) => self.speech.answer_and_show(text, now),
            Request::Hint(text) => self.speech.hint(text, now),
            Request::Refuse(reason) => self.refuse(reason),
            Request::Copy(text) => self.copied = Some(text),
            Request::Cue(cue, at) => self.cue(cue, at),
            Request::Scroll(id, by) => self.viewer.scene.scroll(id, by),
            Request::Command(command) => self.command(command),
            _ => self.send_event(&request),
        }
    }

    /// Tells the game or the overlay of what concerns it. Each knows its objects by its own keys.
    fn send_event(&mut self, request: &Request) {
        let scene = &self.viewer.scene;
        let is_the_games = !(matches!(request, Request::Cancel(_)) && self.is_overlay_modal());
        let for_game = event_of(request, &self.interaction, |id| scene.key(id).cloned());
        let for_overlay = event_of(request, &self.interaction, |id| scene.tree().node(id)?.name().cloned());
        if let Some(event) = for_game.filter(|_| is_the_games) {
            self.update(event);
        } else if let Some(event) = for_overlay {
            self.call_overlay(|overlay, context| overlay.update(event, context));
        }
    }

    pub(super) fn refuse(&mut self, reason: String) {
        self.cue(Cue::Refuse, self.interaction.focus());
        self.speech.announce_and_show(reason, self.context.now());
    }

    fn command(&mut self, command: Command) {
        if command == Command::NextPresenter {
            return self.next_presenter();
        }
        let text = self.speech.recall(command).unwrap_or_else(|| self.interaction.phrases.text("no-more"));
        if self.interaction.source() == Some(Source::Keyboard) {
            self.speech.answer(text, self.context.now());
        } else {
            self.speech.answer_and_show(text, self.context.now());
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
            self.notify(self.interaction.phrases.fill("drawing-with", [("presenter", name)]));
        }
    }
}

/// The event that a request is to a game, unless it is about an object that has no key there.
fn event_of<G: Game>(
    request: &Request,
    interaction: &Interaction,
    key: impl Fn(Id) -> Option<G::Key>,
) -> Option<Event<G>> {
    Some(match *request {
        Request::Activate(id, cause) => {
            Event::Activate { key: key(id)?, again: interaction.is_selected(id) == Some(true), cause }
        }
        Request::Secondary(id, cause) => Event::Secondary { key: key(id)?, cause },
        Request::Adjust(id, by, cause) => Event::Adjust { key: key(id)?, by, cause },
        Request::Edit(id, ref text) => Event::Edit { key: key(id)?, text: text.clone() },
        Request::Drag(id, cause) => Event::Drag { key: key(id)?, cause },
        Request::Drop(id, onto, cause) => Event::Drop { key: key(id)?, onto: onto.and_then(&key), cause },
        Request::Cancel(cause) => Event::Cancel { cause },
        Request::PressEmpty(point, cause) => Event::PressEmpty { point, cause },
        Request::Hover(id) => Event::Hover(id.and_then(key)),
        Request::Focus(id) => Event::Focus(key(id)?),
        _ => return None,
    })
}
