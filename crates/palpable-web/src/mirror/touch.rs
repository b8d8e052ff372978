//! Where a finger finds an object's element, and whether it may scroll the page from there.

use std::fmt::Write;

use palpable_interact::Interaction;
use palpable_scene::kurbo::{PathEl, Shape};
use palpable_scene::{Id, Tree};
use web_sys::HtmlElement;

use super::element::SIDE;

/// Cuts an element to its object's own shape, so that the browser finds the object that a click takes.
pub(super) fn cut_to_shape(element: &HtmlElement, tree: &Tree, id: Id) {
    let Some(outline) = tree.silhouette_in_square(id, SIDE).map(|polygons| polygons.to_path()) else {
        return;
    };
    // A box, with or without round corners, is near enough as it is.
    if outline.area().abs() > 0.97 * SIDE * SIDE {
        _ = element.style().remove_property("clip-path");
        return;
    }
    let mut path = String::from("M0 0");
    for step in outline.elements() {
        _ = match step {
            PathEl::MoveTo(to) => write!(path, "M{:.1} {:.1}", to.x, to.y),
            PathEl::LineTo(to) => write!(path, "L{:.1} {:.1}", to.x, to.y),
            _ => write!(path, "Z"),
        };
    }
    _ = element.style().set_property("clip-path", &format!("path(evenodd,'{path}')"));
}

/// Keeps a finger that lands on something movable for dragging it.
pub(super) fn claim_drags(element: &HtmlElement, tree: &Tree, interaction: &Interaction, id: Id) {
    let is_movable = tree.object(id).is_some_and(|object| interaction.carried_for(object).is_some());
    crate::dom::set_style(element, "touch-action", if is_movable { "none" } else { "auto" });
}
