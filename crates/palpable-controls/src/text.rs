//! Text that is read but not operated.

use palpable_scene::{Color, Figure, Object, Role, Text};
use taffy::style_helpers::length;

use crate::layout::{RING, narrow};
use crate::{Block, Ui};

impl Ui {
    /// Text, such as a score, that focus can reach. It needs no key.
    pub fn text<K>(&self, text: &str) -> Block<K> {
        self.reading(text, self.type_set(text, 1.0), self.theme.text)
    }

    /// [Text](Self::text) with a key, for the game to focus or reveal.
    pub fn readout<K>(&self, key: K, text: &str) -> Block<K> {
        self.text(text).map(|object| object.key(key))
    }

    /// Smaller and quieter [text](Self::text).
    pub fn note<K>(&self, text: &str) -> Block<K> {
        self.reading(text, self.type_set(text, 0.9), self.theme.muted)
    }

    /// [Text](Self::text) that heads what follows it.
    pub fn heading<K>(&self, text: &str) -> Block<K> {
        let heading = self.reading(text, self.title(text, 1.1), self.theme.text);
        let heading = heading.styled(|style| style.margin.top = length(narrow(self.theme.spacing)));
        heading.map(|object| object.semantics(|semantics| semantics.is_heading = true))
    }

    /// A line of a table, such as a score sheet: a name at the left and its value at the right.
    pub fn entry<K>(&self, name: &str, value: &str) -> Block<K> {
        let label = self.phrases.fill("entry", [("name", name), ("value", value)]);
        let mut entry = self.reading(&label, self.type_set(name, 1.0), self.theme.text);
        entry.children[0].style.flex_grow = 1.0;
        entry.holding([self.words(self.type_set(value, 0.9), self.theme.muted)])
    }

    pub(crate) fn title(&self, text: &str, scale: f64) -> Text {
        let title = self.type_set(text, scale).bold();
        match &self.theme.heading_font {
            Some(family) => title.font(family),
            None => title,
        }
    }

    /// Silent text, for a name that something else already speaks.
    pub(crate) fn caption<K>(&self, text: Text, color: Color) -> Block<K> {
        self.words(text, color).map(Object::passing)
    }

    /// Blank text is only a gap, since nothing may have a blank label.
    pub(crate) fn reading<K>(&self, label: &str, text: Text, color: Color) -> Block<K> {
        let object = Object::keyless(label, Figure::None).fill(Color::TRANSPARENT);
        let object = if label.trim().is_empty() { Object::group() } else { object.role(Role::Readout) };
        let ink = Some((color, text.style().0));
        let plate = self.plate(object, 4.0).padded(RING, 2.0).holding([self.words(text, color)]);
        // Its text lines up with other controls' edges, and its focus ring lies outside that.
        let plate = plate.styled(|style| {
            style.margin.left = length(narrow(-RING));
            style.margin.right = length(narrow(-RING));
        });
        Block { ink, ..plate }
    }
}
