//! What the parts with a theme's colours share.

use palpable_runtime::View;
use palpable_scene::{Key, Object, Rect, Size, Text};

/// An area cut into this many cells side by side, with the theme's gaps between.
pub(crate) fn cells<K: Key>(view: &View<K>, area: Rect, count: usize) -> Vec<Rect> {
    let gap = view.theme().spacing / 2.0;
    let pitch = (area.width() + gap) / count as f64;
    let size = ((pitch - gap).max(0.0), area.height());
    (0..count).map(|at| Rect::from_origin_size((area.x0 + pitch * at as f64, area.y0), size)).collect()
}

/// A plate about its middle.
pub(crate) fn plate<K: Key>(view: &View<K>, size: Size) -> Object<K> {
    let theme = view.theme();
    let outline = Rect::from_center_size((0.0, 0.0), size).to_rounded_rect(theme.radius);
    Object::part(outline).fill(theme.surface).stroke(1.5 * theme.line_width, theme.border)
}

/// Text in the theme's font and colour, made smaller if it would be wider than `width`.
pub(crate) fn fitted<K: Key>(view: &View<K>, text: Text, width: f64) -> Object<K> {
    let text = match &view.theme().font {
        Some(family) => text.font(family),
        None => text,
    };
    let scale = (width.max(0.0) / view.measure(&text).width()).min(1.0);
    Object::part(text).fill(view.theme().text).scale(scale)
}

/// Clauses as one label, with commas between.
pub(crate) fn clauses<K: Key>(view: &View<K>, clauses: impl IntoIterator<Item = String>) -> String {
    let join = |first, second| view.phrases().fill("list.middle", [("first", first), ("second", second)]);
    clauses.into_iter().reduce(join).unwrap_or_default()
}
