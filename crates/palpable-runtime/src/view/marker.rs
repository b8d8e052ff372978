//! A game's own marks.

use palpable_interact::Replaces;
use palpable_scene::{Color, Key, Object, Rect, Shape};

use super::directive::Directive;
use crate::View;

/// How a group of objects is marked, and what a player hears of that.
///
/// The toolkit's marks follow an object's outline, over everything. A chess player expects a dot on an empty square,
/// and a ring under a piece that can be taken. A mark is never hit, and the audit checks that it can be seen.
///
/// ```
/// # use palpable_runtime::{Marker, View};
/// # use palpable_scene::color::palette::css::*;
/// # fn view(view: &mut View<u8>, moves: Vec<u8>, captures: Vec<u8>, last: u8) {
/// view.targets_with(Marker::dot(DARK_GREEN), moves);
/// view.targets_with(Marker::ring(DARK_RED).named("capture").under(), captures);
/// view.mark(Marker::ring(GOLD).named("last move"), [last]);
/// # }
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Marker {
    look: Look,
    pub(crate) name: String,
    is_under: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Look {
    /// The toolkit's, if the object has one.
    #[default]
    Usual,
    Dot(Color),
    Ring(Color),
    Picture(Box<Object<()>>),
}

impl Marker {
    /// A dot in the middle, with a rim that shows on any ground.
    pub fn dot(color: Color) -> Self {
        Self { look: Look::Dot(color), ..Self::default() }
    }

    /// A ring that fits within the object, with such a rim.
    pub fn ring(color: Color) -> Self {
        Self { look: Look::Ring(color), ..Self::default() }
    }

    /// Any picture in the object's own coordinates, such as a ghost of the piece that would go there.
    pub fn picture<L>(picture: Object<L>) -> Self {
        Self { look: Look::Picture(Box::new(picture.into_parts())), ..Self::default() }
    }

    /// Says this after the label of each object in the group. On a target, it stands for "possible move".
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Paints it over the object's own figure but under its parts, such as the piece on a square.
    pub fn under(self) -> Self {
        Self { is_under: true, ..self }
    }

    /// Its picture, for an object with this box in its own coordinates.
    pub(crate) fn picture_for(&self, bounds: Rect) -> Option<Object<()>> {
        let side = bounds.size().min_side();
        let picture = match &self.look {
            Look::Usual => return None,
            Look::Dot(color) => {
                let rim = Object::part(Shape::circle(0.19 * side)).fill(rim_for(*color));
                rim.child(Object::part(Shape::circle(0.15 * side)).fill(*color)).at(bounds.center())
            }
            Look::Ring(color) => {
                let ring =
                    |width: f64, color| Object::part(Shape::circle(0.43 * side)).stroke(width * side, color);
                ring(0.13, rim_for(*color)).child(ring(0.07, *color)).at(bounds.center())
            }
            Look::Picture(picture) => Object::clone(picture),
        };
        Some(picture.z(if self.is_under { i32::MIN } else { i32::MAX }))
    }
}

/// Black or white, whichever stands out more from a colour.
fn rim_for(color: Color) -> Color {
    if color.discard_alpha().relative_luminance() > 0.18 { Color::BLACK } else { Color::WHITE }
}

impl<K: Key> View<K> {
    /// Marks a group of objects as the game sees fit, such as the ends of the last move.
    pub fn mark(&mut self, marker: Marker, keys: impl IntoIterator<Item = K>) {
        self.directives.push(Directive::Marks(marker, Replaces::Nothing, keys.into_iter().collect()));
    }

    /// As [`Self::targets`], with the game's own mark. Call it once for each kind of move.
    pub fn targets_with(&mut self, marker: Marker, keys: impl IntoIterator<Item = K>) {
        let keys: Vec<K> = keys.into_iter().collect();
        self.targets(keys.clone());
        self.directives.push(Directive::Marks(marker, Replaces::Target, keys));
    }

    /// As [`Self::select`], with the game's own mark.
    pub fn select_with<'a>(&mut self, marker: Marker, keys: impl IntoIterator<Item = &'a K>) {
        let keys: Vec<K> = keys.into_iter().cloned().collect();
        self.select(&keys);
        self.directives.push(Directive::Marks(marker, Replaces::Selection, keys));
    }
}
