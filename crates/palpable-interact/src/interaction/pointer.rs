//! What the mouse and fingers do.

use palpable_scene::{Id, Layer, NodeRef, Point, Role, Tree, Vec2};

use super::Interaction;
use crate::editor::Edit;
use crate::field::contents;
use crate::gesture::{Drag, Gesture, Gestures, Press};
use crate::tolerance::Tolerance;
use crate::{Cause, Input, Modifiers, Pointer, Request, Source};

/// How many logical pixels a wheel scrolls for a turn that would zoom by a factor of e.
const WHEEL_TRAVEL: f64 = 260.0;

impl Interaction {
    pub(super) fn pointer(&mut self, tree: &Tree, input: &Input, exact: Option<Id>) {
        match *input {
            Input::PointerDown(Pointer::Secondary, ..) if self.carried().is_some() => {
                self.cancel(Source::Mouse.into())
            }
            Input::PointerDown(pointer, at, _) if at.is_finite() => self.press(tree, pointer, at, exact),
            Input::PointerMove(pointer, at) if at.is_finite() => self.follow(tree, pointer, at),
            Input::PointerUp(pointer, at, modifiers) => {
                let hit = self.aim(tree, pointer, at, exact);
                match self.gestures.up(pointer, at, hit) {
                    Some(Gesture::Tap(press)) => self.tap(tree, &press, cause(pointer, modifiers)),
                    Some(Gesture::Drop(held, carried, press)) => {
                        let onto = self.target_of_drop(tree, carried, &press).or(hit);
                        self.drop(tree, held, carried, onto, cause(pointer, modifiers));
                    }
                    _ => {}
                }
            }
            Input::Zoom(at, factor) if self.scrolls_at(tree, at) => {
                self.scroll_at(tree, at, Vec2::new(0.0, -factor.ln() * WHEEL_TRAVEL));
            }
            Input::Zoom(at, factor) if self.can_move_camera() => {
                self.controller.measure(tree);
                self.controller.zoom(at, factor);
            }
            Input::Pan(by) if self.can_move_camera() => {
                self.controller.measure(tree);
                self.controller.pan(by);
            }
            Input::PointerLeft => self.mouse = None,
            Input::Interrupted if self.carried().is_some() => self.cancel(Source::Mouse.into()),
            Input::Interrupted => self.gestures = Gestures::default(),
            _ => {}
        }
    }

    fn press(&mut self, tree: &Tree, pointer: Pointer, at: Point, exact: Option<Id>) {
        let is_finger = matches!(pointer, Pointer::Touch(_));
        self.note_source(cause(pointer, Modifiers::default()).source);
        let hit = self.aim(tree, pointer, at, exact);
        let object = hit.and_then(|id| tree.object(id));
        let slop = Tolerance::of(pointer, &self.settings).slop;
        let is_primary = is_finger || pointer == Pointer::Primary;
        let is_on_board = object.is_none_or(|object| object.layer() == Layer::Board);
        let drag = if pointer == Pointer::Primary
            && let Some(node) = self.grip_bar(tree, at)
        {
            Drag::Thumb(node)
        } else if is_primary && let Some(node) = object.and_then(|object| self.carried_for(object)) {
            Drag::Carry(node)
        } else if is_primary && object.is_some_and(|object| object.semantics().is_slider) {
            Drag::Slide
        } else if is_finger && self.scrolls_at(tree, at) {
            Drag::Scroll
        } else if self.can_move_camera() && (is_on_board || pointer == Pointer::Middle) {
            self.controller.measure(tree);
            let is_meant = object.is_none() || pointer == Pointer::Middle || self.controller.overflows();
            if is_meant { Drag::Pan } else { Drag::Slip }
        } else {
            Drag::Nothing
        };
        let is_dragging = pointer == Pointer::Middle || matches!(drag, Drag::Thumb(_));
        self.gestures.down(Press {
            pointer,
            object: hit,
            drag,
            start: at,
            began: self.now,
            slop,
            at,
            is_dragging,
        });
    }

    fn follow(&mut self, tree: &Tree, pointer: Pointer, at: Point) {
        let cause = cause(pointer, Modifiers::default());
        self.mouse = (cause.source == Source::Mouse).then_some(at);
        match self.gestures.moved(pointer, at) {
            Some(Gesture::Dragged(press, by)) => match press.drag {
                Drag::Pan if self.can_move_camera() => self.controller.drag(by),
                Drag::Scroll => self.scroll_at(tree, press.start, -by),
                Drag::Thumb(node) => self.move_thumb(tree, node, by.y),
                Drag::Slide if let Some(slider) = press.object.and_then(|id| tree.object(id)) => {
                    self.slide(tree, slider, at, cause);
                }
                _ => {}
            },
            Some(Gesture::Pinch(from, to)) if self.can_move_camera() => {
                self.controller.measure(tree);
                self.controller.pinch(from, to);
            }
            Some(Gesture::Lift(id)) => {
                if let Some(object) = tree.object(id) {
                    self.hold(tree, object);
                }
                self.requests.push(Request::Drag(id, cause));
            }
            _ => {}
        }
    }

    /// The node that dragging an object would carry, if it can be dragged.
    pub fn carried_for(&self, object: NodeRef<'_>) -> Option<Id> {
        let is_own = |node: &NodeRef<'_>| node.id() == object.id() || !node.is_object();
        let part = || {
            object
                .subtree()
                .find(|node| node.semantics().movable && node.is_shown() && is_own(node))
                .map(NodeRef::id)
        };
        let given = self.highlights.carried.iter().find(|(place, _)| *place == object.id());
        given.map(|(_, piece)| *piece).or_else(part).filter(|_| !object.is_disabled())
    }

    /// The node that is being dragged, and how far from its place in logical pixels.
    pub fn carried(&self) -> Option<(Id, Vec2)> {
        self.gestures.carried()
    }

    fn tap(&mut self, tree: &Tree, press: &Press, cause: Cause) {
        if !self.admit_tap(tree, press) {
            return;
        }
        let Some(object) = press.object.and_then(|id| tree.object(id)) else {
            let is_in_window = self.camera().viewport().contains(press.at);
            if press.pointer != Pointer::Secondary && self.modal().is_none() && is_in_window {
                self.requests.push(Request::PressEmpty(self.camera().window_to_scene() * press.at, cause));
            }
            return;
        };
        if !self.zones.admits(tree, object.id()) {
            return self.run(tree, &object.semantics().action, cause);
        }
        self.hold(tree, object);
        let semantics = object.semantics();
        let point = self.camera().layer_to_window(object.layer()).inverse() * press.start;
        let long_press = Tolerance::of(press.pointer, &self.settings).long_press;
        let is_long = long_press.is_some_and(|time| self.now >= press.began + time);
        if press.pointer == Pointer::Secondary {
            self.secondary(tree, cause);
        } else if let Some((_, size)) = contents(object) {
            self.edit(tree, Edit::Point((object.content_to_layer().inverse() * point).x / size));
        } else if semantics.is_slider {
            self.slide(tree, object, press.start, cause);
        } else if let Some(Role::Stepper(_)) = semantics.role {
            let is_up = object.bounds().is_some_and(|bounds| point.x >= bounds.center().x);
            self.adjust(tree, if is_up { 1 } else { -1 }, cause);
        } else if is_long
            && semantics.action.is_empty()
            && semantics.role != Some(Role::Readout)
            && !object.is_disabled()
        {
            self.keys.activated = true;
            self.requests.push(Request::LongPress(object.id(), cause));
        } else {
            self.activate(tree, cause);
        }
    }

    /// Sets a slider by a point in the window. Its track ends half its height short of each side.
    fn slide(&mut self, tree: &Tree, slider: NodeRef<'_>, at: Point, cause: Cause) {
        let (Some(bounds), Some(range)) = (slider.bounds(), slider.semantics().range) else { return };
        let track = self.in_window(slider, bounds);
        let share = (at.x - track.x0 - track.height() / 2.0) / (track.width() - track.height()).max(1.0);
        self.hold(tree, slider);
        self.set_value(tree, range.least + share * (range.most - range.least), cause);
    }

    fn drop(&mut self, tree: &Tree, held: Id, carried: Id, onto: Option<Id>, cause: Cause) {
        let is_carried =
            |id: Id| tree.node(id).is_some_and(|node| node.lineage().any(|above| above.id() == carried));
        // What is carried is still hit where it came from, so a drop on any of it is a drop on its own place.
        let onto = onto.map(|id| if is_carried(id) { held } else { id });
        if let Some(object) = onto.and_then(|id| tree.object(id)) {
            self.hold(tree, object);
        }
        self.keys.activated = true;
        self.requests.push(Request::Drop(held, onto, cause));
    }
}

fn cause(pointer: Pointer, modifiers: Modifiers) -> Cause {
    Cause {
        source: if matches!(pointer, Pointer::Touch(_)) { Source::Touch } else { Source::Mouse },
        modifiers,
        repeat: false,
    }
}
