//! Writes what happened in a run as the lines that repeat it.

use palpable_interact::{Chord, Input, Pointer};
use palpable_runtime::Entry;

use crate::line::ASSISTS;

/// The line that repeats an entry.
pub fn line_for(entry: &Entry) -> String {
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let button = |pointer: &Pointer| match pointer {
        Pointer::Primary => "left".into(),
        Pointer::Secondary => "right".into(),
        Pointer::Middle => "middle".into(),
        Pointer::Touch(finger) => format!("touch{finger}"),
    };
    match entry {
        Entry::Tick(time) => format!("tick {}.{:09}", time.as_secs(), time.subsec_nanos()),
        Entry::Assist(action, key) => {
            let command = ASSISTS.iter().find(|(known, _)| known == action).map_or("focus", |(_, name)| name);
            format!("{command} {}", quoted(key))
        }
        Entry::Resize(viewport) => {
            format!("resize {} {} {}", viewport.size.width, viewport.size.height, viewport.scale_factor)
        }
        Entry::Play(text) => format!("play {}", quoted(text)),
        Entry::Message(json) => format!("message {json}"),
        Entry::Unreplayable(reason) => format!("unreplayable {}", reason.replace(char::is_control, " ")),
        Entry::Input(input) => match input {
            Input::KeyDown { chord, repeat } => {
                format!("{} {chord}", if *repeat { "keyrepeat" } else { "keydown" })
            }
            Input::KeyUp(key) => format!("keyup {}", Chord::from(*key)),
            Input::Text(text) => format!("text {}", quoted(text)),
            Input::Compose(text) => format!("compose {}", quoted(text)),
            Input::SetText(text) => format!("settext {}", quoted(text)),
            Input::SetCaret([anchor, caret]) => format!("caret {anchor} {caret}"),
            Input::PointerDown(pointer, at, held) => {
                format!("down {} {} {held}{}", at.x, at.y, button(pointer))
            }
            Input::PointerMove(pointer, at) => format!("move {} {} {}", at.x, at.y, button(pointer)),
            Input::PointerUp(pointer, at, held) => format!("up {} {} {held}{}", at.x, at.y, button(pointer)),
            Input::PointerLeft => "leave".into(),
            Input::Zoom(at, factor) => format!("zoom {} {} {factor}", at.x, at.y),
            Input::Pan(by) => format!("pan {} {}", by.x, by.y),
            Input::Action(name) => format!("do {}", quoted(name)),
            Input::Interrupted => "interrupt".into(),
            other => format!("unreplayable scripts have no line for {other:?}"),
        },
    }
}
