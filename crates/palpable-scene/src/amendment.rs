//! Changes laid over an object without describing it again.

use kurbo::{Affine, Vec2};

use crate::{Fault, Paint};

/// What to show differently about one object, such as a territory of an imported map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Amendment {
    pub(crate) label: Option<String>,
    pub(crate) description: Option<String>,
    pub(crate) fill: Option<Paint>,
    pub(crate) transform: Option<Affine>,
}

impl Amendment {
    /// Replaces the label.
    pub fn label(&mut self, label: impl Into<String>) -> &mut Self {
        self.label = Some(label.into());
        self
    }

    /// Replaces the description.
    pub fn description(&mut self, description: impl Into<String>) -> &mut Self {
        self.description = Some(description.into());
        self
    }

    /// Fills the object and its parts wherever an inside is hit. Its text and decorations keep their paint.
    pub fn fill(&mut self, paint: impl Into<Paint>) -> &mut Self {
        self.fill = Some(paint.into());
        self
    }

    /// Transforms the object from where it lies, in scene units.
    pub fn transform(&mut self, transform: Affine) -> &mut Self {
        self.transform = Some(transform);
        self
    }

    /// Moves the object from where it lies, in scene units.
    pub fn translate(&mut self, by: impl Into<Vec2>) -> &mut Self {
        self.transform(Affine::translate(by))
    }

    /// Takes over whatever `later` sets.
    pub fn merge(&mut self, later: Self) {
        self.label = later.label.or(self.label.take());
        self.description = later.description.or(self.description.take());
        self.fill = later.fill.or(self.fill.take());
        self.transform = later.transform.or(self.transform);
    }

    /// What is wrong with it, if anything.
    pub fn fault(&self) -> Option<Fault> {
        if self.label.as_ref().is_some_and(|label| label.trim().is_empty()) {
            Some(Fault::BlankLabel)
        } else if self.transform.is_some_and(|transform| !transform.is_finite()) {
            Some(Fault::NonFinite("position or transform"))
        } else {
            self.fill.as_ref().is_some_and(|fill| !fill.is_finite()).then_some(Fault::NonFinite("paint"))
        }
    }
}
