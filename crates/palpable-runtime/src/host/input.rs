//! From a platform's input to the game's events.

use std::task::{self, Poll};

use palpable_interact::{Chord, Input, Pointer, Request};
use palpable_scene::{Frame, Id, Point, key_text};

use super::Host;
use crate::stage::poll_guarded;
use crate::{Entry, Event, Game, Picking, Status, SwitchMessage};

/// How far from an object, in logical pixels, a finger still finds it.
const TOUCH_MARGIN: f64 = 12.0;

impl<G: Game> Host<G> {
    /// Takes one input. Input waits, in order, behind a presenter's pick that is pending.
    pub fn input(&mut self, input: Input) {
        self.tick();
        if !self.is_closed() {
            self.backlog.push_back(input);
            self.drain_backlog();
        }
    }

    /// Whether a key means anything to the game or the toolkit, so that a window around it can have the rest.
    pub fn wants_key(&self, chord: Chord) -> bool {
        self.interaction.keymap().command(chord).is_some()
            || self.game.commands().iter().any(|command| command.chord == chord)
    }

    /// Makes Tab past the last stop give up focus, for a game that is one part of a larger window.
    pub fn let_tab_leave(&mut self) {
        self.interaction.let_tab_leave();
    }

    /// Takes focus off every object, as when the keyboard moves to another part of the window.
    pub fn blur(&mut self) {
        self.interaction.set_focus(self.viewer.scene.tree(), None);
    }

    pub(super) fn drain_backlog(&mut self) {
        while let Some(input) = self.backlog.front().filter(|_| !self.is_closed()) {
            let hit = match *input {
                Input::PointerDown(pointer, at, _) | Input::PointerUp(pointer, at, _) => {
                    match self.pick(pointer, at) {
                        Poll::Ready(hit) => hit,
                        Poll::Pending => return,
                    }
                }
                _ => None,
            };
            self.backlog.pop_front().into_iter().for_each(|input| self.handle(&input, hit));
        }
    }

    fn pick(&mut self, pointer: Pointer, at: Point) -> Poll<Option<Id>> {
        let (tree, camera) = (self.viewer.scene.tree(), self.interaction.camera());
        if self.launch.picking == Picking::Presenter && self.picking.is_none() {
            let pending =
                self.stage.with_presenter(|presenter| Ok(presenter.pick(&Frame::new(tree, camera), &[at])));
            self.picking = self.stage.showing().zip(pending);
        }
        // A presenter that has failed or gone leaves the press to the reference, so that it is not lost.
        let mut picked = None;
        if let Some((attempt, mut pending)) =
            self.picking.take().filter(|(attempt, _)| self.stage.showing() == Some(*attempt))
        {
            match poll_guarded(&mut pending, &mut task::Context::from_waker(&self.platform.waker())) {
                Poll::Ready(Ok(hits)) => picked = hits.first().copied(),
                Poll::Ready(Err(failure)) => self.stage.fail(attempt, &failure),
                Poll::Pending => {
                    self.picking = Some((attempt, pending));
                    return Poll::Pending;
                }
            }
        }
        let near =
            || matches!(pointer, Pointer::Touch(_)).then(|| tree.hit_near(&camera, at, TOUCH_MARGIN))?;
        Poll::Ready(picked.unwrap_or_else(|| tree.hit(&camera, at)).or_else(near))
    }

    fn handle(&mut self, input: &Input, hit: Option<Id>) {
        if self.journal.is_some() {
            let entry = match *input {
                Input::Assist(action, id) => {
                    self.scene().key(id).map(|key| Entry::Assist(action, key_text(key)))
                }
                _ => Some(Entry::Input(input.clone())),
            };
            entry.into_iter().for_each(|entry| self.record(|| entry));
        }
        self.context.input.track(input);
        self.call(|game, context| game.input(input, context));
        let command = match *input {
            Input::KeyDown { chord, .. } => {
                self.game.commands().into_iter().find(|command| command.chord == chord)
            }
            _ => None,
        };
        if let Some(command) = command {
            self.update(Event::Message(command.message));
        } else {
            for request in self.interaction.handle(self.viewer.scene.tree(), input, hit) {
                self.respond(request);
            }
        }
        self.refresh();
    }

    fn respond(&mut self, request: Request) {
        let key = |id| self.viewer.scene.key(id).cloned();
        let event = match request {
            Request::Activate(id, cause) => key(id).map(|key| Event::Activate {
                key,
                again: self.interaction.is_selected(id) == Some(true),
                cause,
            }),
            Request::Secondary(id, cause) => key(id).map(|key| Event::Secondary { key, cause }),
            Request::Cancel(cause) => Some(Event::Cancel { cause }),
            Request::PressEmpty(point, cause) => Some(Event::PressEmpty { point, cause }),
            Request::Hover(id) => Some(Event::Hover(id.and_then(key))),
            Request::Focus(id) => key(id).map(Event::Focus),
            Request::Help => return self.tell(self.help()),
            Request::NextPresenter => return self.next_presenter(),
        };
        event.into_iter().for_each(|event| self.update(event));
    }

    pub(super) fn update(&mut self, event: Event<G>) {
        self.call(|game, context| game.update(event, context));
    }

    fn next_presenter(&mut self) {
        self.stage.send(SwitchMessage::RequestNext);
        if let Status::Mounting(name) | Status::Showing(name) = self.status()
            && self.stage.notices.is_empty()
        {
            self.tell(format!("Drawing with {name}."));
        }
    }

    fn help(&self) -> String {
        let own = self.game.commands().into_iter().map(|command| (vec![command.chord], command.label));
        let toolkit =
            self.interaction.keymap().help().into_iter().map(|(chords, name)| (chords, name.into()));
        let line = |(chords, name): (Vec<Chord>, String)| {
            format!("{}: {name}.", chords.iter().map(Chord::to_string).collect::<Vec<_>>().join(" or "))
        };
        own.chain(toolkit).map(line).collect::<Vec<_>>().join(" ")
    }
}
