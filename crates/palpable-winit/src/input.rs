//! From winit's events to the toolkit's input.

use palpable_interact::{Chord, Input, KeyName, Modifiers, Pointer};
use palpable_scene::{Point, Vec2};
use winit::dpi::PhysicalPosition;
use winit::event::{MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{Key, NamedKey, PhysicalKey};

/// How much one notch of a wheel zooms.
const NOTCH: f64 = 1.2;

#[derive(Debug, Default)]
pub(crate) struct Translator {
    modifiers: Modifiers,
    mouse: Point,
    /// Whether the left button went down with Control, which on a Mac is the secondary click.
    is_left_secondary: bool,
    /// Each key that is down and the name that it went down under, or none if that was in another window.
    held: Vec<(PhysicalKey, Option<KeyName>)>,
}

/// Gives the chord to report for one that was typed at a place on the keyboard, such as `KeyW`.
type ByPlace<'a> = &'a dyn Fn(Chord, &str) -> Chord;

/// The parts of a key event that matter.
struct Stroke<'a> {
    physical: PhysicalKey,
    logical: &'a Key,
    text: Option<&'a str>,
    down: bool,
    synthetic: bool,
}

impl Translator {
    pub(crate) fn translate(
        &mut self,
        event: &WindowEvent,
        scale_factor: f64,
        by_place: ByPlace<'_>,
    ) -> Vec<Input> {
        let logical = |at: &PhysicalPosition<f64>| Point::new(at.x / scale_factor, at.y / scale_factor);
        let input = match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let text = event.text.as_deref();
                let down = event.state.is_pressed();
                return self.key(
                    &Stroke {
                        physical: event.physical_key,
                        logical: &event.logical_key,
                        text,
                        down,
                        synthetic: *is_synthetic,
                    },
                    by_place,
                );
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                let held = modifiers.state();
                self.modifiers = Modifiers {
                    ctrl: held.control_key(),
                    alt: held.alt_key(),
                    shift: held.shift_key(),
                    meta: held.super_key(),
                };
                None
            }
            WindowEvent::Focused(false) => {
                *self = Self { mouse: self.mouse, ..Self::default() };
                Some(Input::Interrupted)
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = logical(position);
                Some(Input::PointerMove(Pointer::Primary, self.mouse))
            }
            WindowEvent::Ime(winit::event::Ime::Preedit(text, _)) => Some(Input::Compose(text.clone())),
            WindowEvent::Ime(winit::event::Ime::Commit(text)) => Some(Input::Text(text.clone())),
            WindowEvent::CursorLeft { .. } => Some(Input::PointerLeft),
            WindowEvent::MouseInput { state, button, .. } => {
                let change = if state.is_pressed() { Input::PointerDown } else { Input::PointerUp };
                if *button == MouseButton::Left && state.is_pressed() {
                    self.is_left_secondary = cfg!(target_os = "macos") && self.modifiers.ctrl;
                }
                let button = if *button == MouseButton::Left && self.is_left_secondary {
                    MouseButton::Right
                } else {
                    *button
                };
                pointer(button).map(|pointer| change(pointer, self.mouse, self.modifiers))
            }
            WindowEvent::MouseWheel { delta, .. } => Some(match delta {
                MouseScrollDelta::LineDelta(_, lines) => {
                    Input::Zoom(self.mouse, NOTCH.powf(f64::from(*lines)))
                }
                MouseScrollDelta::PixelDelta(pixels) => {
                    Input::Zoom(self.mouse, NOTCH.powf(logical(pixels).y / 40.0))
                }
            }),
            WindowEvent::PinchGesture { delta, .. } => {
                delta.is_finite().then(|| Input::Zoom(self.mouse, delta.exp()))
            }
            WindowEvent::PanGesture { delta, .. } => {
                Some(Input::Pan(Vec2::new(delta.x.into(), delta.y.into()) / scale_factor))
            }
            WindowEvent::Touch(touch) => {
                Some(match (touch.phase, Pointer::Touch(touch.id), logical(&touch.location)) {
                    (TouchPhase::Started, finger, at) => Input::PointerDown(finger, at, self.modifiers),
                    (TouchPhase::Moved, finger, at) => Input::PointerMove(finger, at),
                    (TouchPhase::Ended, finger, at) => Input::PointerUp(finger, at, self.modifiers),
                    (TouchPhase::Cancelled, ..) => Input::Interrupted,
                })
            }
            _ => None,
        };
        input.into_iter().collect()
    }

    /// A key that was pressed in another window means nothing here, repeats and all, until it is released.
    fn key(&mut self, stroke: &Stroke<'_>, by_place: ByPlace<'_>) -> Vec<Input> {
        let at = self.held.iter().position(|(physical, _)| *physical == stroke.physical);
        let earlier = at.map(|at| self.held.swap_remove(at).1);
        if !stroke.down {
            return earlier.flatten().map(Input::KeyUp).into_iter().collect();
        }
        let is_foreign = stroke.synthetic || earlier == Some(None);
        let chord =
            key_name(stroke.logical).filter(|_| !is_foreign).map(|key| Chord::new(key, self.modifiers));
        let chord = chord.map(|chord| match stroke.physical {
            // winit names places as the web does.
            PhysicalKey::Code(code) => by_place(chord, &format!("{code:?}")),
            PhysicalKey::Unidentified(_) => chord,
        });
        if is_foreign || chord.is_some() {
            self.held.push((stroke.physical, earlier.unwrap_or(chord.map(Chord::key))));
        }
        let is_shortcut = self.modifiers.is_shortcut();
        let text = stroke.text.filter(|text| !is_foreign && !is_shortcut && !text.contains(char::is_control));
        chord
            .map(|chord| Input::KeyDown { chord, repeat: earlier.is_some() })
            .into_iter()
            .chain(text.map(|text| Input::Text(text.into())))
            .collect()
    }
}

fn pointer(button: MouseButton) -> Option<Pointer> {
    match button {
        MouseButton::Left => Some(Pointer::Primary),
        MouseButton::Right => Some(Pointer::Secondary),
        MouseButton::Middle => Some(Pointer::Middle),
        _ => None,
    }
}

fn key_name(key: &Key) -> Option<KeyName> {
    match key {
        Key::Character(text) => text.parse().ok().filter(|c: &char| !c.is_control()).map(KeyName::Character),
        Key::Named(NamedKey::Space) => Some(KeyName::Space),
        // winit names keys as the web does, and so can a chord.
        Key::Named(named) => format!("{named:?}").parse().ok().map(Chord::key),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    fn enter(translator: &mut Translator, down: bool, synthetic: bool) -> Vec<Input> {
        let logical = Key::Named(NamedKey::Enter);
        translator.key(
            &Stroke { physical: KeyCode::Enter.into(), logical: &logical, text: Some("\r"), down, synthetic },
            &|chord, _| chord,
        )
    }

    #[test]
    fn a_key_held_during_a_window_switch_is_no_press_until_it_is_pressed_again() {
        let mut translator = Translator::default();
        assert_eq!(enter(&mut translator, true, true), []);
        assert_eq!(enter(&mut translator, true, false), [], "its auto-repeat");
        assert_eq!(enter(&mut translator, false, false), []);
        assert_eq!(enter(&mut translator, true, false), [Input::key(KeyName::Enter)]);
        assert_eq!(
            enter(&mut translator, true, false),
            [Input::KeyDown { chord: KeyName::Enter.into(), repeat: true }]
        );
    }

    #[test]
    fn losing_the_keyboard_leaves_no_modifier_stuck() {
        let mut translator = Translator {
            modifiers: Modifiers { alt: true, ..Modifiers::default() },
            ..Translator::default()
        };
        assert_eq!(
            translator.translate(&WindowEvent::Focused(false), 1.0, &|chord, _| chord),
            [Input::Interrupted]
        );
        assert_eq!(enter(&mut translator, true, false), [Input::key(KeyName::Enter)]);
    }

    #[test]
    fn the_pointer_arrives_in_logical_pixels() {
        let moved = WindowEvent::CursorMoved {
            device_id: winit::event::DeviceId::dummy(),
            position: PhysicalPosition::new(180.0, 30.0),
        };
        assert_eq!(
            Translator::default().translate(&moved, 1.5, &|chord, _| chord),
            [Input::PointerMove(Pointer::Primary, Point::new(120.0, 20.0))]
        );
    }

    #[test]
    fn named_keys_are_recognised() {
        let names =
            [NamedKey::ArrowLeft, NamedKey::F2, NamedKey::PageDown, NamedKey::ContextMenu, NamedKey::Shift]
                .map(|key| key_name(&Key::Named(key)));
        assert_eq!(
            names,
            [Some(KeyName::Left), Some(KeyName::F(2)), Some(KeyName::PageDown), Some(KeyName::Menu), None]
        );
    }
}
