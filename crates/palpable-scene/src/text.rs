//! Text, as an author describes it.

/// A run of text to show as an object. It is shaped once, drawn as outlines and hit by its line boxes.
///
/// ```
/// # use palpable_scene::{Align, Baseline, Object, Scene, Text};
/// let title = Text::new("Your turn", 24.0).align(Align::Center).baseline(Baseline::Middle);
/// let mut scene = Scene::new();
/// scene.add(Object::new("turn", "Your turn", title).at((200.0, 50.0)))?;
/// assert_eq!(scene.hit((200.0, 50.0)), Some(&"turn"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub(crate) text: String,
    pub(crate) size: f64,
    pub(crate) family: Option<String>,
    pub(crate) bold: bool,
    pub(crate) align: Align,
    pub(crate) baseline: Baseline,
    pub(crate) wrap: Option<f64>,
}

/// The part of each line that lies at the object's x position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    /// The left end.
    #[default]
    Left,
    /// The middle.
    Center,
    /// The right end.
    Right,
}

/// The part of the text that lies at the object's y position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Baseline {
    /// The top of the first line.
    #[default]
    Top,
    /// Halfway down all the lines.
    Middle,
    /// The line that the first line's letters stand on.
    Alphabetic,
    /// The bottom of the last line.
    Bottom,
}

impl Text {
    /// Text in the default font, `size` units to the em. With no fill or stroke it is black.
    pub fn new(text: impl Into<String>, size: f64) -> Self {
        Self {
            text: text.into(),
            size,
            family: None,
            bold: false,
            align: Default::default(),
            baseline: Default::default(),
            wrap: None,
        }
    }

    /// What it says.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Units to the em, and whether it is bold.
    pub fn style(&self) -> (f64, bool) {
        (self.size, self.bold)
    }

    /// How its lines are aligned.
    pub fn alignment(&self) -> Align {
        self.align
    }

    /// The family that it asks for, unless that is the default.
    pub fn family(&self) -> Option<&str> {
        self.family.as_deref()
    }

    /// Uses a family added to the [`Fonts`](crate::Fonts) or installed on the system.
    #[must_use]
    pub fn font(self, family: impl Into<String>) -> Self {
        Self { family: Some(family.into()), ..self }
    }

    /// Uses the family's bold face.
    #[must_use]
    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// Sets the horizontal alignment.
    #[must_use]
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Sets the vertical alignment.
    #[must_use]
    pub fn baseline(self, baseline: Baseline) -> Self {
        Self { baseline, ..self }
    }

    /// Centres the text on the object's position, both ways.
    #[must_use]
    pub fn centered(self) -> Self {
        self.align(Align::Center).baseline(Baseline::Middle)
    }

    /// Breaks lines to fit this width.
    #[must_use]
    pub fn wrap(self, width: f64) -> Self {
        Self { wrap: Some(width), ..self }
    }
}

impl std::hash::Hash for Text {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        // Adding zero makes the two zeros, which are equal, hash alike.
        let bits = |number: f64| (number + 0.0).to_bits();
        (
            &self.text,
            bits(self.size),
            self.wrap.map(bits),
            &self.family,
            self.bold,
            self.align,
            self.baseline,
        )
            .hash(state);
    }
}
