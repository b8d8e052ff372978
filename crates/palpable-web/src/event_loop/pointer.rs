//! The mouse, pens and fingers, and a screen reader's clicks.

use palpable_interact::{Assist, Input, Pointer};
use palpable_runtime::Game;
use web_sys::{Event, PointerEvent, WheelEvent};

use super::EventLoop;
use super::keyboard::modifiers;
use crate::dom;
use crate::mirror::node_of;

/// Each button by its number in an event, with its bit among those that are down.
const BUTTONS: [(Pointer, u16); 3] = [(Pointer::Primary, 1), (Pointer::Middle, 4), (Pointer::Secondary, 2)];
/// How much one notch of a wheel zooms, and what a notch is in pixels and in lines.
const NOTCH: (f64, f64, f64) = (1.2, 100.0, 3.0);

/// The click that ends a real press comes within this many milliseconds of it.
const CLICK_DELAY: f64 = 500.0;

/// Whether the browser has made up a press for a screen reader, so that a click on the same element will follow.
///
/// It aims those at the middle of the element's box, which may be another object's. A real one is on its element.
fn is_made_up(event: &PointerEvent) -> bool {
    // A finger's target is adjusted to whatever is near, so it need not be on its element.
    let is_press = ["pointerdown", "pointerup"].contains(&&*event.type_()) && event.pointer_type() != "touch";
    is_press && node_of(event).is_some() && !dom::is_on_its_target(event)
}

fn is_on_a_mac() -> bool {
    dom::window().navigator().platform().is_ok_and(|platform| platform.starts_with("Mac"))
}

impl<G: Game> EventLoop<G> {
    pub(super) fn pointer(&mut self, event: &PointerEvent) {
        if is_made_up(event) {
            self.released_at = None;
            return;
        }
        let at = self.surface.point(event);
        let held = modifiers(event);
        let kind = event.type_();
        let finger = (event.pointer_type() == "touch")
            .then(|| Pointer::Touch(event.pointer_id().unsigned_abs().into()));
        // A second button's press or release is reported as a move.
        let button = usize::try_from(event.button()).ok().and_then(|button| BUTTONS.get(button));
        if kind == "pointerdown" {
            self.is_left_secondary = held.ctrl && finger.is_none() && is_on_a_mac();
        }
        let button = button.map(|&(button, bit)| match button {
            Pointer::Primary if self.is_left_secondary => (Pointer::Secondary, bit),
            _ => (button, bit),
        });
        self.is_pressed = event.buttons() != 0 && kind != "pointercancel";
        let input = match (&*kind, finger, button) {
            ("pointercancel", ..) => Input::Interrupted,
            ("pointerleave", Some(_), _) => return,
            ("pointerleave", None, _) => Input::PointerLeft,
            ("pointerdown", Some(finger), _) => Input::PointerDown(finger, at, held),
            ("pointerup", Some(finger), _) => Input::PointerUp(finger, at, held),
            (_, None, Some((button, bit))) if event.buttons() & bit != 0 => {
                Input::PointerDown(button, at, held)
            }
            (_, None, Some((button, _))) => Input::PointerUp(button, at, held),
            _ => Input::PointerMove(finger.unwrap_or(Pointer::Primary), at),
        };
        if kind == "pointerdown" {
            self.interrupts = true;
            _ = self.surface.root.set_pointer_capture(event.pointer_id());
        }
        if kind == "pointerup" {
            self.released_at = Some(event.time_stamp());
        }
        // A finger that comes down may only be scrolling the page.
        if kind == if finger.is_some() { "pointerup" } else { "pointerdown" } {
            self.mirror.take_focus(false);
        }
        self.host.input(input);
    }

    /// The wheel scrolls the page, unless the game has focus and a use for it.
    pub(super) fn wheel(&mut self, event: &WheelEvent) {
        if self.surface.has_focus() {
            let notches = event.delta_y()
                / if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { NOTCH.1 } else { NOTCH.2 };
            // A touchpad's pinch comes as small turns with Ctrl.
            let notches = if event.ctrl_key() { (5.0 * notches).clamp(-1.0, 1.0) } else { notches };
            self.host.input(Input::Zoom(self.surface.point(event), NOTCH.0.powf(-notches)));
            if self.host.needs_frame() {
                event.prevent_default();
            }
        }
    }

    /// One that comes of no press is a screen reader's way to ask for the secondary action. A field keeps the browser's.
    pub(super) fn context_menu(&mut self, event: &Event) {
        if crate::mirror::read_field(event).is_some() {
            return;
        }
        event.prevent_default();
        let is_of_a_press =
            self.is_pressed || self.released_at.is_some_and(|at| event.time_stamp() - at < CLICK_DELAY);
        if let Some(id) = node_of(event).filter(|_| !is_of_a_press && self.held.is_empty()) {
            self.host.input(Input::Assist(Assist::Secondary, id));
        }
    }

    /// A click that ends no press of the game's is a screen reader's, and acts on its element wherever that is.
    pub(super) fn clicked(&mut self, event: &Event) {
        let ends_press = self.released_at.take().is_some_and(|at| event.time_stamp() - at < CLICK_DELAY);
        if ends_press {
            return;
        }
        // Activating a field submits it, which a click is not meant to.
        let action =
            if crate::mirror::read_field(event).is_some() { Assist::Focus } else { Assist::Activate };
        if let Some(id) = node_of(event) {
            self.mirror.take_focus(false);
            self.host.input(Input::Assist(action, id));
        }
    }
}
