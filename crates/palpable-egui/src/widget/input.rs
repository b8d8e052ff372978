//! From egui's events to the toolkit's input.

use egui::{Event, Key, PointerButton, Pos2};
use palpable_interact::{Chord, Input, KeyName, Modifiers, Pointer};
use palpable_scene::Point;

/// egui keeps the keys that copy and cut to itself, so a field is given them again.
pub(super) fn keyboard(event: &Event, is_in_field: bool) -> Vec<Input> {
    let shortcut = |letter| {
        let chord = Chord::new(KeyName::Character(letter), Modifiers { ctrl: true, ..Modifiers::default() });
        vec![Input::key(chord), Input::KeyUp(chord.key())]
    };
    match event {
        Event::Copy if is_in_field => shortcut('c'),
        Event::Cut if is_in_field => shortcut('x'),
        _ => key_or_text(event).into_iter().collect(),
    }
}

fn key_or_text(event: &Event) -> Option<Input> {
    match event {
        Event::Key { key, pressed, repeat, modifiers, .. } => {
            let named =
                |key: &Key| key.name().parse::<Chord>().or_else(|_| key.symbol_or_name().parse()).ok();
            // egui's symbol for this key is the true minus sign.
            let name = if *key == Key::Minus { Chord::from('-') } else { named(key)? }.key();
            Some(if *pressed {
                Input::KeyDown { chord: Chord::new(name, held(*modifiers)), repeat: *repeat }
            } else {
                Input::KeyUp(name)
            })
        }
        Event::Text(text) | Event::Paste(text) => Some(Input::Text(text.clone())),
        Event::Ime(egui::ImeEvent::Preedit { text, .. }) => Some(Input::Compose(text.clone())),
        Event::Ime(egui::ImeEvent::Commit(text)) => Some(Input::Text(text.clone())),
        Event::WindowFocused(false) => Some(Input::Interrupted),
        _ => None,
    }
}

/// A pointer event, for a game whose top left is at `origin`.
pub(super) fn pointer(event: &Event, origin: Pos2) -> Option<Input> {
    match *event {
        Event::PointerMoved(at) => Some(Input::PointerMove(Pointer::Primary, point(at, origin))),
        Event::PointerButton { pos, button, pressed, modifiers } => {
            let pointer = match button {
                PointerButton::Primary if cfg!(target_os = "macos") && modifiers.ctrl => Pointer::Secondary,
                PointerButton::Primary => Pointer::Primary,
                PointerButton::Secondary => Pointer::Secondary,
                PointerButton::Middle => Pointer::Middle,
                _ => return None,
            };
            let change = if pressed { Input::PointerDown } else { Input::PointerUp };
            Some(change(pointer, point(pos, origin), held(modifiers)))
        }
        _ => None,
    }
}

pub(super) fn point(at: Pos2, origin: Pos2) -> Point {
    Point::new((at.x - origin.x).into(), (at.y - origin.y).into())
}

fn held(modifiers: egui::Modifiers) -> Modifiers {
    Modifiers { ctrl: modifiers.ctrl, alt: modifiers.alt, shift: modifiers.shift, meta: modifiers.mac_cmd }
}
