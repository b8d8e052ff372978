//! A text field's `input` element, which counts in UTF-16 where the game counts in characters.

use palpable_interact::accesskit::TextSelection;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

/// The text of the field that an event is on, and where its selection is anchored and its caret is.
pub(crate) fn read_field(event: &Event) -> Option<(String, [usize; 2])> {
    let input: HtmlInputElement = event.target()?.dyn_into().ok()?;
    Some((input.value(), selection(&input)?))
}

fn selection(input: &HtmlInputElement) -> Option<[usize; 2]> {
    let text = input.value();
    let characters = |units: u32| char::decode_utf16(text.encode_utf16().take(units as usize)).count();
    let start = characters(input.selection_start().ok()??);
    let end = characters(input.selection_end().ok()??);
    Some(if input.selection_direction().ok()?? == "backward" { [end, start] } else { [start, end] })
}

/// Writes only what differs, since a write would end an input method's composition.
///
/// A caret that the game has not moved is left alone, because the browser reports its own moves late.
pub(super) fn write(
    input: &HtmlInputElement,
    text: &str,
    wanted: Option<&TextSelection>,
    has_caret_moved: bool,
) {
    let is_rewritten = input.value() != text;
    if is_rewritten {
        input.set_value(text);
    }
    let ends = wanted.map(|ends| [ends.anchor.character_index, ends.focus.character_index]);
    if let Some(ends) =
        ends.filter(|&ends| (is_rewritten || has_caret_moved) && selection(input) != Some(ends))
    {
        let units = |count| {
            u32::try_from(text.chars().take(count).map(char::len_utf16).sum::<usize>()).unwrap_or(u32::MAX)
        };
        let [anchor, caret] = ends.map(units);
        let direction = if caret < anchor { "backward" } else { "forward" };
        _ = input.set_selection_range_with_direction(anchor.min(caret), anchor.max(caret), direction);
    }
}
