//! The toolkit's own notices, for players who do not hear announcements.

use palpable_scene::{Color, Key, Object, Text};

use crate::View;

/// Shows `text` on a dark plate at the top of the window. It is silent and lets the pointer through.
pub(crate) fn caption<K: Key>(view: &mut View<K>, text: &str) {
    let (width, scale) = (view.viewport().size.width, view.text_scale());
    let text = Text::new(text, 15.0 * scale).wrap((width - 64.0).clamp(32.0, 720.0 * scale));
    let lines = view.measure(&text);
    let plate = Object::decoration(lines.inflate(14.0, 8.0).to_rounded_rect(8.0))
        .fill(Color::from_rgba8(16, 22, 32, 235));
    let plate = plate
        .at(((width - lines.width()) / 2.0, 20.0))
        .z(i32::MAX)
        .child(Object::part(text).fill(Color::WHITE));
    view.screen(|view| view.add(plate));
}
