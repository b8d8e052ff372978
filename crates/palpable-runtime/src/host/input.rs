//! From a platform's input, by way of the hit test, to requests.

use std::task::{Poll, ready};
use std::time::Duration;

use palpable_interact::{Cause, Chord, Input, Pointer, Request};
use palpable_scene::{Frame, Id, Point, Rect};

use super::{Delivery, Host};
use crate::{Entry, Game, Picking};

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

    /// Has the game [make a typed move](Game::play_typed), as the script line `play` does.
    ///
    /// # Errors
    ///
    /// Why it was not made, in words for the player.
    pub fn play_typed(&mut self, text: &str) -> Result<(), String> {
        self.tick();
        if self.follow_storage() {
            return Err(self.interaction.phrases.text("save.followed"));
        }
        if self.is_overlay_modal() {
            return Err(self.interaction.phrases.text("in-dialog"));
        }
        self.speech.note_action();
        let mut played = Ok(());
        self.call(|game, context| played = game.play_typed(text, context));
        if played.is_ok() {
            self.recording.add(self.context.now(), Entry::Play(text.into()));
        }
        self.refresh();
        played
    }

    /// Whether a key means anything to the game or the toolkit, so that a window around it can have the rest.
    pub fn wants_key(&self, chord: Chord) -> bool {
        self.viewer.captures_keys || self.interaction.wants_key(self.scene().tree(), chord)
    }

    /// The chord to report for a key that is at `code`, such as `KeyW`, on a US keyboard.
    ///
    /// It is the one that the key types, unless only [its place](Chord::by_place) means anything to the game.
    pub fn chord_for(&self, typed: Chord, code: &str) -> Chord {
        let wants = |chord| self.interaction.wants_key(self.scene().tree(), chord);
        typed.by_place(code).filter(|&placed| !wants(typed) && wants(placed)).unwrap_or(typed)
    }

    /// What the player has copied or cut since the last call, for the clipboard.
    pub fn take_copied(&mut self) -> Option<String> {
        self.copied.take()
    }

    /// Where the mouse or a finger last was in the window, unless it has left.
    pub fn pointer_position(&self) -> Option<Point> {
        self.context.shared.input.position()
    }

    /// A point in the window at which the pointer hits an object, unless all of it is covered or out of view.
    pub fn point_on(&self, id: Id) -> Option<Point> {
        const STEPS: u32 = 24;
        let tree = self.scene().tree();
        let object = tree.object(id)?;
        let camera = self.camera();
        let to_window = camera.layer_to_window(object.layer());
        let innermost = tree.point_on(id).map(|point| to_window * point);
        // That may be under a panel or off the window, while some other part is not.
        let area =
            to_window.transform_rect_bbox(object.bounds()?).intersect(camera.viewport().size.to_rect());
        let mut others: Vec<Point> = (0..STEPS * STEPS)
            .map(|at| [at % STEPS, at / STEPS].map(|step| (f64::from(step) + 0.5) / f64::from(STEPS)))
            .map(|[across, down]| Point::new(area.x0 + across * area.width(), area.y0 + down * area.height()))
            .collect();
        others.sort_by(|a, b| a.distance(area.center()).total_cmp(&b.distance(area.center())));
        innermost.into_iter().chain(others).find(|&point| tree.hit(&camera, point) == Some(id))
    }

    /// How long from now a tap at a point could still be taken for the second half of a double tap.
    pub fn double_tap_wait(&self, pointer: Pointer, at: Point) -> Duration {
        self.interaction.double_tap_wait(pointer, at, self.context.now())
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
                Input::PointerDown(_, at, _) | Input::PointerUp(_, at, _) => self.pick(at),
                _ => Poll::Ready(None),
            };
            let Poll::Ready(hit) = hit else {
                self.backlog.push_front(input);
                return;
            };
            self.handle(&input, hit);
        }
    }

    fn pick(&mut self, at: Point) -> Poll<Option<Id>> {
        let tree = self.viewer.scene.tree();
        let camera = self.interaction.camera();
        let mut picked = None;
        if self.launch.picking == Picking::Presenter {
            picked = ready!(self.stage.pick(&Frame::new(tree, camera), &[at]));
        }
        Poll::Ready(match picked.as_deref() {
            Some(&[hit, ..]) => hit,
            // A presenter that has failed or gone leaves the press to the reference, so that it is not lost.
            _ => tree.hit(&camera, at),
        })
    }

    fn handle(&mut self, input: &Input, hit: Option<Id>) {
        self.record_input(input);
        if input.begins_action() {
            self.speech.note_action();
        }
        if matches!(input, Input::PointerDown(..)) {
            self.speech.note_press(self.context.now());
        }
        self.prove_trial(input);
        self.context.shared.input.track(input);
        let is_captured = self.viewer.captures_keys && matches!(input, Input::KeyDown { .. });
        if self.admits(Delivery::Input(input)) {
            self.call(|game, context| game.input(input, context));
            self.call_overlay(|overlay, context| overlay.input(input, context));
        }
        let mut long_press = None;
        if is_captured {
            self.interaction.swallow_text();
        } else {
            let mut requests =
                self.interaction.handle(self.viewer.scene.tree(), input, hit, self.context.now());
            long_press = requests.pop_if(|request| matches!(request, Request::LongPress(..)));
            self.respond_to(requests);
        }
        self.refresh();
        if let Some(Request::LongPress(id, cause)) = long_press {
            self.press_long(id, cause);
        }
    }

    /// Asks for an object's secondary action. If the game does nothing with that, it was only a slow tap.
    fn press_long(&mut self, id: Id, cause: Cause) {
        let traces = |host: &Self| {
            (host.interaction.revision(), host.frames.changes_seen(), host.context.timers.len())
        };
        let before = traces(self);
        self.respond(Request::Secondary(id, cause));
        let has_asked = !self.context.orders.is_empty();
        self.refresh();
        if !has_asked && traces(self) == before && !self.is_closed() {
            self.respond(Request::Activate(id, cause));
            self.refresh();
        }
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
        self.recording.add(self.context.now(), entry);
    }
}
