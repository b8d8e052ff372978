//! Editing one line of text, on parley's editor.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use palpable_scene::{DEFAULT_FONTS, Fonts};
use parley::{FontFamily, FontFamilyName, PlainEditor, StyleProperty};

/// The size that the line is laid out at, before it is scaled.
const EM: f32 = 64.0;

/// A line of text with a caret, laid out as it is drawn. Positions are in ems.
pub(crate) struct LineEditor {
    editor: PlainEditor<()>,
    fonts: Fonts,
}

/// A change to a line of text or its caret.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edit<'a> {
    /// Types or pastes this over the selection. Line breaks become spaces.
    Insert(&'a str),
    /// Puts this in place of the whole line.
    Replace(&'a str),
    /// Shows what an input method has so far. Empty text ends that.
    Compose(&'a str),
    /// Moves the caret, and with `select` stretches the selection.
    Move {
        /// Whether to the right.
        forward: bool,
        /// How far.
        by: Span,
        /// Whether the other end of the selection stays.
        select: bool,
    },
    /// Deletes the selection, or else a character or word beside the caret.
    Delete {
        /// Whether after the caret.
        forward: bool,
        /// Whether a whole word.
        word: bool,
    },
    /// Changes nothing. The selection is for the clipboard.
    Copy,
    /// Deletes the selection, which is for the clipboard.
    Cut,
    /// Selects everything.
    SelectAll,
    /// Anchors the selection after this many characters, and puts the caret after that many.
    Select([usize; 2]),
    /// Puts the caret at this distance from the start.
    Point(f64),
}

/// How far a caret moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Span {
    Character,
    Word,
    Line,
}

impl LineEditor {
    /// With the caret at the end of `text`.
    pub(crate) fn new(fonts: &Fonts, family: Option<&str>, text: &str) -> Self {
        let mut editor = PlainEditor::new(EM);
        editor.set_quantize(false);
        let families = family.into_iter().chain(DEFAULT_FONTS);
        let families = families.map(|name| FontFamilyName::Named(Cow::Owned(name.into())));
        editor.edit_styles().insert(StyleProperty::FontFamily(FontFamily::List(families.collect())));
        let mut editor = Self { editor, fonts: fonts.clone() };
        editor.apply(Edit::Insert(text));
        editor
    }

    /// Makes a change.
    #[expect(clippy::cast_possible_truncation, reason = "parley measures in f32")]
    pub(crate) fn apply(&mut self, edit: Edit<'_>) {
        self.fonts.with_contexts(|fonts, layouts| {
            let mut driver = self.editor.driver(fonts, layouts);
            driver.refresh_layout();
            match edit {
                Edit::Insert(text) | Edit::Replace(text) => {
                    driver.clear_compose();
                    if matches!(edit, Edit::Replace(_)) {
                        driver.select_all();
                    }
                    driver.insert_or_replace_selection(
                        &text.trim_end_matches(['\r', '\n']).replace(char::is_control, " "),
                    );
                }
                Edit::Compose("") => driver.clear_compose(),
                Edit::Compose(text) => driver.set_compose(text, Some((text.len(), text.len()))),
                Edit::Delete { forward: true, word: false } => driver.delete(),
                Edit::Delete { forward: true, word: true } => driver.delete_word(),
                Edit::Delete { forward: false, word: false } => driver.backdelete(),
                Edit::Delete { forward: false, word: true } => driver.backdelete_word(),
                Edit::Copy => {}
                Edit::Cut => driver.delete_selection(),
                Edit::SelectAll => driver.select_all(),
                Edit::Select(ends) => {
                    let text = driver.editor.raw_text();
                    let [anchor, caret] =
                        ends.map(|end| text.char_indices().nth(end).map_or(text.len(), |(at, _)| at));
                    driver.select_byte_range(anchor, caret);
                }
                Edit::Point(x) => driver.move_to_point(x as f32 * EM, EM / 2.0),
                Edit::Move { forward, by, select } => match (by, forward, select) {
                    (Span::Character, false, false) => driver.move_left(),
                    (Span::Character, true, false) => driver.move_right(),
                    (Span::Character, false, true) => driver.select_left(),
                    (Span::Character, true, true) => driver.select_right(),
                    (Span::Word, false, false) => driver.move_word_left(),
                    (Span::Word, true, false) => driver.move_word_right(),
                    (Span::Word, false, true) => driver.select_word_left(),
                    (Span::Word, true, true) => driver.select_word_right(),
                    (Span::Line, false, false) => driver.move_to_text_start(),
                    (Span::Line, true, false) => driver.move_to_text_end(),
                    (Span::Line, false, true) => driver.select_to_text_start(),
                    (Span::Line, true, true) => driver.select_to_text_end(),
                },
            }
            driver.refresh_layout();
        });
    }

    /// The text, with whatever an input method is composing.
    pub(crate) fn text(&self) -> &str {
        self.editor.raw_text()
    }

    /// The bytes at which the selection is anchored and at which the caret is.
    pub(crate) fn selection(&self) -> [usize; 2] {
        let selection = self.editor.raw_selection();
        [selection.anchor().index(), selection.focus().index()]
    }

    pub(crate) fn selected_text(&self) -> Option<&str> {
        self.editor.selected_text()
    }

    /// How far along the caret is.
    pub(crate) fn caret(&self) -> f64 {
        self.editor.cursor_geometry(0.0).map_or(0.0, |caret| caret.x0 / f64::from(EM))
    }

    /// The stretches that are selected.
    pub(crate) fn highlights(&self) -> Vec<Range<f64>> {
        self.editor
            .selection_geometry()
            .into_iter()
            .map(|(area, _)| area.x0 / f64::from(EM)..area.x1 / f64::from(EM))
            .collect()
    }
}

impl fmt::Debug for LineEditor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LineEditor").field("text", &self.text()).finish_non_exhaustive()
    }
}
