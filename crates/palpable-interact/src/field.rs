//! The focused text field: its keys, and where its caret is.

use palpable_scene::{Id, NodeRef, Point, Rect, Role};

use crate::editor::{Edit, LineEditor, Span};
use crate::{Chord, KeyName};

#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) id: Id,
    pub(crate) editor: LineEditor,
}

/// A field's text and its size, if the node is one that can be edited.
pub(crate) fn contents(node: NodeRef<'_>) -> Option<(&str, f64)> {
    match &node.semantics().role {
        Some(Role::Field { text, size }) if !node.is_disabled() => Some((text, *size)),
        _ => None,
    }
}

/// Whether a field keeps this key for itself, and the edit that it makes. Typing comes apart, as text.
pub(crate) fn edit_for(chord: Chord) -> Option<Option<Edit<'static>>> {
    let held = chord.modifiers();
    let word = held.ctrl || held.alt;
    let select = held.shift;
    let is_shortcut = held.is_shortcut();
    let by = if word { Span::Word } else { Span::Character };
    Some(match chord.key() {
        KeyName::Character('a') if is_shortcut => Some(Edit::SelectAll),
        KeyName::Character('c') if is_shortcut => Some(Edit::Copy),
        KeyName::Character('x') if is_shortcut => Some(Edit::Cut),
        KeyName::Character(character) if is_shortcut && character != 'v' => return None,
        KeyName::Character(_) | KeyName::Space => None,
        key @ (KeyName::Left | KeyName::Right) => {
            Some(Edit::Move { forward: key == KeyName::Right, by, select })
        }
        key @ (KeyName::Home | KeyName::End) => {
            Some(Edit::Move { forward: key == KeyName::End, by: Span::Line, select })
        }
        key @ (KeyName::Backspace | KeyName::Delete) => {
            Some(Edit::Delete { forward: key == KeyName::Delete, word })
        }
        _ => return None,
    })
}

/// The box of a stretch of a field's text, given in ems, in its layer's units.
pub(crate) fn stretch(node: NodeRef<'_>, from: f64, to: f64) -> Rect {
    let size = contents(node).map_or(0.0, |(_, size)| size);
    node.content_to_layer().transform_rect_bbox(
        Rect::from_points(Point::new(from, -0.6), Point::new(to, 0.6)).scale_from_origin(size),
    )
}
