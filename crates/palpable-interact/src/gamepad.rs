//! Turns the state of gamepads into key presses.

use std::time::Duration;

use palpable_scene::Vec2;

use crate::{Input, KeyName};

/// The names of the buttons, in the order of the W3C's standard gamepad.
pub(crate) const BUTTONS: [&str; 17] = [
    "A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Select", "Start", "LS", "RS", "Up", "Down", "Left", "Right",
    "Home",
];
/// How many buttons are told apart.
pub(crate) const MOST_BUTTONS: u8 = 32;
/// The buttons of the directional pad: up, down, left and right.
const ARROWS: [u8; 4] = [12, 13, 14, 15];
/// A stick presses an arrow once it is pushed this far, and lets go only when it is back within the second.
const PUSHED: f64 = 0.6;
const RELEASED: f64 = 0.4;
const FIRST_REPEAT: Duration = Duration::from_millis(450);
const LATER_REPEATS: Duration = Duration::from_millis(150);

/// How gamepads are being held, all taken together.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GamepadState {
    /// The buttons that are down, by their numbers on the W3C's standard gamepad.
    pub buttons: Vec<u8>,
    /// Where the left stick is, from -1 to 1 each way, with y going down.
    pub stick: Vec2,
}

/// Follows a platform's [`GamepadState`], and gives the [`KeyName::Pad`] presses that it comes to.
///
/// The left stick does as the directional pad does, and both repeat while they are held.
#[derive(Debug, Default)]
pub struct Gamepad {
    held: Vec<u8>,
    /// The arrow that the stick is pressing.
    leaning: Option<u8>,
    /// The arrow that will repeat, and when.
    repeating: Option<(u8, Duration)>,
}

impl Gamepad {
    /// The inputs since the last call.
    pub fn update(&mut self, state: &GamepadState, now: Duration) -> Vec<Input> {
        self.follow_stick(state.stick);
        let mut down: Vec<u8> = state.buttons.iter().copied().chain(self.leaning).collect();
        down.retain(|&button| button < MOST_BUTTONS);
        down.sort_unstable();
        down.dedup();
        let mut inputs = Vec::new();
        for &button in self.held.iter().filter(|button| !down.contains(button)) {
            inputs.push(Input::KeyUp(KeyName::Pad(button)));
        }
        self.repeating.take_if(|(button, _)| !down.contains(button));
        for &button in down.iter().filter(|button| !self.held.contains(button)) {
            inputs.push(Input::key(KeyName::Pad(button)));
            if ARROWS.contains(&button) {
                self.repeating = Some((button, now + FIRST_REPEAT));
            }
        }
        if let Some((button, due)) = &mut self.repeating
            && *due <= now
        {
            inputs.push(Input::KeyDown { chord: KeyName::Pad(*button).into(), repeat: true });
            *due = now + LATER_REPEATS;
        }
        self.held = down;
        inputs
    }

    /// When [`Self::update`] is next needed though nothing changes.
    pub fn next_wake(&self) -> Option<Duration> {
        self.repeating.map(|(_, due)| due)
    }

    fn follow_stick(&mut self, stick: Vec2) {
        let pushes = [-stick.y, stick.y, -stick.x, stick.x];
        let is_held =
            ARROWS.iter().zip(pushes).any(|(&arrow, push)| self.leaning == Some(arrow) && push > RELEASED);
        if !is_held {
            let strongest = ARROWS.into_iter().zip(pushes).max_by(|a, b| a.1.total_cmp(&b.1));
            self.leaning = strongest.filter(|(_, push)| *push > PUSHED).map(|(arrow, _)| arrow);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_that_wavers_presses_once_and_repeats_while_a_button_never_does() {
        let mut gamepad = Gamepad::default();
        let mut at = |time, x, buttons: &[u8]| {
            let state = GamepadState { buttons: buttons.into(), stick: Vec2::new(x, 0.1) };
            gamepad.update(&state, Duration::from_millis(time))
        };
        let right = KeyName::Pad(15);
        assert_eq!(at(0, 0.5, &[]), []);
        assert_eq!(at(10, 0.7, &[]), [Input::key(right)]);
        assert_eq!(at(20, 0.5, &[]), []);
        assert_eq!(at(30, 0.7, &[]), []);
        assert_eq!(at(500, 0.7, &[]), [Input::KeyDown { chord: right.into(), repeat: true }]);
        assert_eq!(at(510, 0.0, &[0]), [Input::KeyUp(right), Input::key(KeyName::Pad(0))]);
        assert_eq!(at(5000, 0.0, &[0]), []);
    }
}
