//! Gamepads, through gilrs.

use std::sync::mpsc;
use std::task::Waker;
use std::time::Duration;

use gilrs::{Axis, Button, EventType, Gilrs};
use palpable_interact::{Gamepad, GamepadState, Input};
use palpable_scene::Vec2;

/// In the order of the W3C's standard gamepad.
const BUTTONS: [Button; 17] = [
    Button::South,
    Button::East,
    Button::West,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger2,
    Button::Select,
    Button::Start,
    Button::LeftThumb,
    Button::RightThumb,
    Button::DPadUp,
    Button::DPadDown,
    Button::DPadLeft,
    Button::DPadRight,
    Button::Mode,
];

/// Listens on a thread of its own, so that an idle game is never woken.
pub(crate) struct Gamepads {
    states: mpsc::Receiver<GamepadState>,
    latest: GamepadState,
    gamepad: Gamepad,
}

impl Gamepads {
    pub(crate) fn watch(waker: Waker) -> Self {
        let (sender, states) = mpsc::channel();
        std::thread::spawn(move || {
            let Ok(mut gilrs) =
                Gilrs::new().inspect_err(|error| log::debug!("there are no gamepads: {error}"))
            else {
                return;
            };
            let mut tracker = Tracker::default();
            loop {
                let Some(event) = gilrs.next_event_blocking(None) else { continue };
                match event.event {
                    EventType::ButtonPressed(button, code) => tracker.set(button, code.into_u32(), true),
                    EventType::ButtonReleased(button, code) => tracker.set(button, code.into_u32(), false),
                    EventType::AxisChanged(axis, value, _) => tracker.lean(axis, value),
                    EventType::Disconnected => tracker.state = GamepadState::default(),
                    _ => continue,
                }
                if sender.send(tracker.state.clone()).is_err() {
                    return;
                }
                waker.wake_by_ref();
            }
        });
        Self { states, latest: GamepadState::default(), gamepad: Gamepad::default() }
    }

    /// The inputs since the last call.
    pub(crate) fn poll(&mut self, now: Duration) -> Vec<Input> {
        let mut inputs = Vec::new();
        for state in self.states.try_iter() {
            inputs.extend(self.gamepad.update(&state, now));
            self.latest = state;
        }
        inputs.extend(self.gamepad.update(&self.latest, now));
        inputs
    }

    pub(crate) fn next_wake(&self) -> Option<Duration> {
        self.gamepad.next_wake()
    }
}

#[derive(Default)]
struct Tracker {
    state: GamepadState,
    /// The codes of buttons that have no usual name, as a switch interface's may not. They are numbered as they come.
    others: Vec<u32>,
}

impl Tracker {
    fn set(&mut self, button: Button, code: u32, is_down: bool) {
        let usual = BUTTONS.iter().position(|&known| known == button);
        if usual.is_none() && !self.others.contains(&code) {
            self.others.push(code);
        }
        let other = self.others.iter().position(|&known| known == code).map(|at| BUTTONS.len() + at);
        let Some(number) = usual.or(other).and_then(|number| u8::try_from(number).ok()) else { return };
        self.state.buttons.retain(|&held| held != number);
        if is_down {
            self.state.buttons.push(number);
        }
    }

    fn lean(&mut self, axis: Axis, value: f32) {
        let Vec2 { x, y } = &mut self.state.stick;
        match axis {
            Axis::LeftStickX => *x = value.into(),
            Axis::LeftStickY => *y = (-value).into(),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buttons_get_their_standard_numbers_and_unknown_ones_the_next_and_a_stick_pushed_up_goes_up() {
        let mut tracker = Tracker::default();
        tracker.set(Button::Start, 315, true);
        tracker.set(Button::Unknown, 704, true);
        tracker.set(Button::Unknown, 705, true);
        tracker.set(Button::Unknown, 704, false);
        tracker.lean(Axis::LeftStickY, 1.0);
        let inputs = Gamepad::default().update(&tracker.state, Duration::ZERO);
        let names = ["PadStart", "PadUp", "Pad18"];
        assert_eq!(
            inputs,
            names.map(|name| Input::key(name.parse::<palpable_interact::Chord>().expect("it is a key")))
        );
    }
}
