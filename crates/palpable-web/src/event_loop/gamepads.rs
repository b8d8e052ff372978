//! Gamepads, which a browser only lets one look at.

use gloo_timers::callback::Timeout;
use palpable_interact::GamepadState;
use palpable_runtime::{Game, Platform};
use palpable_scene::Vec2;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

use super::{EventLoop, enter};
use crate::dom;

/// How often they are looked at while any is connected, in milliseconds.
const PERIOD: u32 = 25;

/// How they are being held, unless none is connected or the page may not use them.
fn read() -> Option<GamepadState> {
    let slots = dom::window().navigator().get_gamepads().ok()?;
    let mut state = None::<GamepadState>;
    for gamepad in slots.iter().filter(|slot| slot.is_truthy()).map(JsCast::unchecked_into::<Gamepad>) {
        let state = state.get_or_insert_default();
        for (button, number) in gamepad.buttons().iter().zip(0..=u8::MAX) {
            if button.unchecked_into::<GamepadButton>().pressed() {
                state.buttons.push(number);
            }
        }
        let axis = |at| gamepad.axes().get(at).as_f64().unwrap_or_default();
        state.stick += Vec2::new(axis(0), axis(1));
    }
    state
}

impl<G: Game> EventLoop<G> {
    /// Passes on what has been pressed, and looks again soon if any gamepad is connected.
    pub(super) fn poll_gamepads(&mut self) {
        let state = read();
        let this = self.this.clone();
        self.poll = state.is_some().then(|| Timeout::new(PERIOD, move || enter(&this, Self::poll_gamepads)));
        let inputs = self.gamepad.update(&state.unwrap_or_default(), self.browser.now());
        if inputs.is_empty() {
            return;
        }
        // A gamepad cannot bring focus to the game, so the first in the page takes it if nothing else has it.
        let document = dom::document();
        if document.active_element() == document.body().map(Into::into) {
            self.mirror.take_focus(true);
        }
        if self.surface.has_focus() {
            self.interrupts = true;
            for input in inputs {
                self.host.input(input);
            }
        }
    }
}
