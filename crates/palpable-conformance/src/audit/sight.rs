//! Objects that cannot be seen for what is painted over them.

use palpable_runtime::{Game, Host};
use palpable_scene::kurbo::flatten;
use palpable_scene::{Frame, Layer, NodeRef, Point};

use crate::agreement::{along, grid_over, window_bounds};

/// An object is looked for at this many places along each of its shapes, and on a grid.
const PLACES: usize = 24;

/// Whether a node or its children show at a point, in the layers up to `top`. `None` if they paint nothing there.
pub(super) fn shows_at(frame: &Frame<'_>, top: Layer, node: NodeRef<'_>, point: Point) -> Option<bool> {
    let mut is_covered = false;
    for coat in frame.coats_at(top, point) {
        if frame.tree.node(coat.node)?.lineage().any(|above| above.id() == node.id()) {
            return Some(!is_covered);
        }
        is_covered |= coat.is_opaque;
    }
    None
}

/// Whether all that an object paints is under something opaque, in the layers up to `top`.
pub(super) fn is_hidden<G: Game>(host: &Host<G>, top: Layer, object: NodeRef<'_>) -> bool {
    let frame = Frame::new(host.scene().tree(), host.camera());
    let Some(bounds) = window_bounds(object, &frame.camera) else { return false };
    if object.paint_bounds().is_none() {
        return false;
    }
    let edges = object.subtree().flat_map(|part| edge_points(&frame, part));
    let middle = frame.camera.layer_to_window(object.layer()) * object.center();
    let mut is_painted = false;
    for point in [middle].into_iter().chain(edges).chain(grid_over(bounds)) {
        match shows_at(&frame, top, object, point) {
            Some(true) => return false,
            Some(false) => is_painted = true,
            None => {}
        }
    }
    is_painted
}

/// Points just either side of what a node paints.
fn edge_points(frame: &Frame<'_>, node: NodeRef<'_>) -> Vec<Point> {
    let to_window = frame.camera.layer_to_window(node.layer()) * node.to_layer();
    let Some((region, _)) = node.paints().pop() else { return Vec::new() };
    let mut outline = Vec::new();
    flatten(to_window * region.shape.to_path(), 0.1, |element| outline.push(element));
    along(&outline, PLACES)
        .into_iter()
        .flat_map(|(point, normal)| [point + normal * 0.2, point - normal * 0.2])
        .collect()
}
