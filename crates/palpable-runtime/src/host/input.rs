//! From a platform's input, by way of the hit test, to requests.

use std::task::{self, Poll};

use palpable_interact::{Chord, Input, Pointer};
use palpable_scene::{Frame, Id, Point, Rect};

use super::Host;
use crate::stage::poll_guarded;
use crate::{Entry, Event, Game, Picking};

/// How far from an object, in logical pixels, a finger still finds it.
const TOUCH_MARGIN: f64 = 12.0;

impl<G: Game> Host<G> {
    /// Takes one input. Input waits, in order, behind a presenter's pick that is pending.
    pub fn input(&mut self, input: Input) {
        self.tick();
        if input.begins_action() {
            self.settings_notice = None;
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
                Input::Assist(action, id) => self.scene().name_of(id).map(|name| Entry::Assist(action, name)),
                _ => Some(Entry::Input(input.clone())),
            };
            entry.into_iter().for_each(|entry| self.record(|| entry));
        }
        if input.begins_action() {
            self.note_action();
        }
        if let (Input::PointerDown(..), Some(mirror)) = (input, &mut self.mirror) {
            mirror.note_press(self.context.now);
        }
        self.prove_trial(input);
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
}
