//! From a platform's input, by way of the hit test, to requests.

use std::task::{Poll, ready};

use palpable_interact::{Chord, Input, Pointer};
use palpable_scene::{Frame, Id, Point, Rect};

use super::{Delivery, Host};
use crate::{Entry, Event, Game, Picking};

/// How far from an object, in logical pixels, a finger still finds it.
const TOUCH_MARGIN: f64 = 12.0;

impl<G: Game> Host<G> {
    /// Takes one input. Input waits, in order, behind a presenter's pick that is pending.
    pub fn input(&mut self, input: Input) {
        self.tick();
        if input.begins_action() {
            self.settings_store.notice = None;
            // The player meant it for a game that is no longer there.
            if self.follow_storage() {
                return;
            }
        }
        if !self.is_closed() {
            self.backlog.push_back(input);
            self.drain_backlog();
        }
    }

    /// Whether a key means anything to the game or the toolkit, so that a window around it can have the rest.
    pub fn wants_key(&self, chord: Chord) -> bool {
        self.panel.as_ref().is_some_and(super::panels::Open::awaits_key)
            || self.settings().keymap.command(chord).is_some()
            || self.interaction.claims_key(chord)
            || self.interaction.hotkeys(self.scene().tree()).iter().any(|(hotkey, _)| *hotkey == chord)
            || self.game.commands().iter().any(|command| command.chord == chord)
    }

    /// Where the mouse or a finger last was in the window, unless it has left.
    pub fn pointer_position(&self) -> Option<Point> {
        self.context.input.position()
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
        while !self.is_closed()
            && let Some(input) = self.backlog.pop_front()
        {
            let hit = match input {
                Input::PointerDown(pointer, at, _) | Input::PointerUp(pointer, at, _) => {
                    self.pick(pointer, at)
                }
                _ => Poll::Ready(None),
            };
            let Poll::Ready(hit) = hit else {
                self.backlog.push_front(input);
                return;
            };
            self.handle(&input, hit);
        }
    }

    fn pick(&mut self, pointer: Pointer, at: Point) -> Poll<Option<Id>> {
        let tree = self.viewer.scene.tree();
        let camera = self.interaction.camera();
        let mut picked = None;
        if self.launch.picking == Picking::Presenter {
            picked = ready!(self.stage.pick(&Frame::new(tree, camera), &[at]));
        }
        let hit = match picked.as_deref() {
            Some(&[hit, ..]) => hit,
            // A presenter that has failed or gone leaves the press to the reference, so that it is not lost.
            _ => tree.hit(&camera, at),
        };
        if hit.is_none() && matches!(pointer, Pointer::Touch(_)) {
            return Poll::Ready(tree.hit_near(&camera, at, TOUCH_MARGIN));
        }
        Poll::Ready(hit)
    }

    fn handle(&mut self, input: &Input, hit: Option<Id>) {
        self.record_input(input);
        if input.begins_action() {
            self.speech.note_action();
        }
        if matches!(input, Input::PointerDown(..)) {
            self.speech.note_press(self.context.now);
        }
        self.prove_trial(input);
        self.context.input.track(input);
        if self.admits(Delivery::Input(input)) {
            self.call(|game, context| game.input(input, context));
        }
        let is_used = match *input {
            Input::KeyDown { chord, repeat } => self.intercept(chord, repeat),
            _ => false,
        };
        if is_used {
            self.interaction.swallow_text();
        } else {
            let requests = self.interaction.handle(self.viewer.scene.tree(), input, hit, self.context.now);
            self.respond_to(requests);
        }
        self.refresh();
    }

    fn record_input(&mut self, input: &Input) {
        if !self.recording.is_on() {
            return;
        }
        let entry = match *input {
            Input::Assist(action, id) => {
                let Some(name) = self.scene().name_of(id) else { return };
                Entry::Assist(action, name)
            }
            _ => Entry::Input(input.clone()),
        };
        self.recording.add(self.context.now, entry);
    }

    /// Gives a key to an open panel that waits for one, or else to the game's commands, and says whether it was used.
    fn intercept(&mut self, chord: Chord, repeat: bool) -> bool {
        if self.panel.is_some() || self.interaction.claims_key(chord) {
            return !repeat && self.panel_captures(chord);
        }
        let Some(command) = self.game.commands().into_iter().find(|command| command.chord == chord) else {
            return false;
        };
        if self.admits(Delivery::Command(chord)) {
            self.update(Event::Message(command.message));
        }
        true
    }
}
