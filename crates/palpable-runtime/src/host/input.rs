//! From a platform's input to the game's events.

use std::task::{self, Poll};

use palpable_controls::{Gesture, Panel};
use palpable_interact::{Chord, Command, Input, Pointer, Request};
use palpable_scene::{Frame, Id, Point, Rect, key_text};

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
        self.settings().keymap.command(chord).is_some()
            || self.interaction.claims_key(chord)
            || self.interaction.hotkeys(self.scene().tree()).iter().any(|(hotkey, _)| *hotkey == chord)
            || self.game.commands().iter().any(|command| command.chord == chord)
    }

    /// Where the caret is in the window, while a text field has focus.
    pub fn caret(&self) -> Option<Rect> {
        self.interaction.caret(self.scene().tree())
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
                    // The panels' controls have no keys, so they go by label.
                    let label = || Some(self.scene().tree().object(id)?.label().to_owned());
                    self.scene().key(id).map(key_text).or_else(label).map(|name| Entry::Assist(action, name))
                }
                _ => Some(Entry::Input(input.clone())),
            };
            entry.into_iter().for_each(|entry| self.record(|| entry));
        }
        self.context.input.track(input);
        if self.rehearsed.is_none() {
            self.call(|game, context| game.input(input, context));
        }
        if !matches!(*input, Input::KeyDown { chord, repeat } if self.intercept(chord, repeat)) {
            let requests = self.interaction.handle(self.viewer.scene.tree(), input, hit, self.context.now);
            self.respond_to(requests);
        }
        self.refresh();
    }

    /// Gives a key to an open panel that waits for one, or else to the game's commands, and says whether it was used.
    fn intercept(&mut self, chord: Chord, repeat: bool) -> bool {
        let used = if self.panel.is_some() || self.interaction.claims_key(chord) {
            !repeat && self.panel_captures(chord)
        } else {
            let command = self.game.commands().into_iter().find(|command| command.chord == chord);
            let is_live = self.rehearsed.is_none();
            command.map(|command| is_live.then(|| self.update(Event::Message(command.message)))).is_some()
        };
        if used {
            self.interaction.swallow_text();
        }
        used
    }

    pub(super) fn respond_to(&mut self, mut requests: Vec<Request>) {
        // Each scroll is measured from where things lay before any, so only one of a node can apply.
        requests.dedup_by(|a, b| matches!((a, b), (Request::Scroll(a, _), Request::Scroll(b, _)) if a == b));
        requests.into_iter().for_each(|request| self.respond(request));
    }

    pub(super) fn respond(&mut self, request: Request) {
        use Request::{Activate, Adjust, Cancel, Drag, Drop, Edit, PressEmpty, Secondary};
        if let Some(rehearsed) = &mut self.rehearsed
            && let Activate(..) | Secondary(..) | Adjust(..) | Edit(..) | Drag(..) | Drop(..) | Cancel(_)
            | PressEmpty(..) = request
        {
            return rehearsed.push(request);
        }
        let key = |id| self.viewer.scene.key(id).cloned();
        let event = match request {
            Request::Activate(id, _) if self.panel.is_some() => {
                return self.panel_gesture(id, Gesture::Activate);
            }
            Request::Adjust(id, by, _) if self.panel.is_some() => {
                return self.panel_gesture(id, Gesture::Adjust(by));
            }
            Request::Edit(id, text) if self.panel.is_some() => {
                return self.panel_gesture(id, Gesture::Edit(text));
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
            Request::Say(text) => return self.say(text, false),
            Request::Cue(cue, at) => return self.cue(cue, at),
            Request::Scroll(id, by) => return self.viewer.scene.scroll(id, by),
            Request::Command(command) => return self.command(command),
        };
        event.into_iter().for_each(|event| self.update(event));
    }

    fn command(&mut self, command: Command) {
        let recalled = match command {
            Command::Help => return self.toggle_panel(Panel::Help),
            Command::Find => return self.toggle_panel(Panel::Find(String::new())),
            Command::Settings => return self.toggle_panel(Panel::Settings(None)),
            Command::NextPresenter => return self.next_presenter(),
            Command::Older => self.announcer.older(),
            Command::Newer => self.announcer.newer(),
            _ => self.announcer.newest(),
        };
        self.say(recalled.unwrap_or_else(|| self.interaction.phrases.say("no-more", &[])), false);
    }

    pub(super) fn update(&mut self, event: Event<G>) {
        self.call(|game, context| game.update(event, context));
    }

    fn next_presenter(&mut self) {
        self.stage.send(SwitchMessage::RequestNext);
        if let Status::Mounting(name) | Status::Showing(name) = self.status()
            && self.stage.notices.is_empty()
        {
            self.tell(self.interaction.phrases.say("drawing-with", &[name]));
        }
    }
}
