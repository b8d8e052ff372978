//! Where nodes lie, and which of them AccessKit's hit test may find.
//!
//! That test takes the last node whose box holds the point. A box whose sides are swapped holds no point, yet is
//! reported as the same box. So a zone's always is, and so is that of an object that the mouse misses.

use accesskit::Node;
use palpable_scene::{Id, Layer, NodeRef, Point, Rect, Tree};

use super::node_id;
use super::nodes::Nodes;
use crate::Interaction;

/// Where the mouse is in each layer's units, and the object that a click there takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mouse {
    points: [Point; 2],
    over: Option<Id>,
}

impl Mouse {
    pub(super) fn of(interaction: &Interaction) -> Option<Self> {
        let at = interaction.mouse?;
        let points = Layer::ALL.map(|layer| interaction.camera().layer_to_window(layer).inverse() * at);
        Some(Self { points, over: interaction.hover })
    }

    /// Whether it is in an object's box, though a click would not take that object.
    pub(super) fn misses(self, object: NodeRef<'_>, bounds: Rect) -> bool {
        self.over != Some(object.id()) && bounds.contains(self.points[object.layer() as usize])
    }

    /// The objects whose boxes it is in.
    pub(super) fn boxes_under(self, nodes: &Nodes, tree: &Tree) -> Vec<Id> {
        let holds_mouse = |bounds: Rect| self.points.iter().any(|&point| bounds.contains(point));
        let under = nodes.iter().filter(|(_, node)| bounds_of(node).is_some_and(holds_mouse));
        under.map(|(id, _)| Id::from_bits(id.0)).filter(|&id| tree.object(id).is_some()).collect()
    }
}

pub(super) fn bounds_of(node: &Node) -> Option<Rect> {
    node.bounds().map(|bounds| Rect::new(bounds.x0, bounds.y0, bounds.x1, bounds.y1).abs())
}

pub(super) fn set_bounds(node: &mut Node, bounds: Rect, can_be_hit: bool) {
    let Rect { x0, y0, x1, y1 } = bounds;
    if can_be_hit {
        node.set_bounds(accesskit::Rect::new(x0, y0, x1, y1));
    } else {
        node.set_bounds(accesskit::Rect::new(x1, y1, x0, y0));
    }
}

/// Whether a zone's box may change as an object in it goes from one box to another.
pub(super) fn may_resize(zone: Option<Rect>, from: Option<Rect>, to: Option<Rect>) -> bool {
    let is_well_inside = |inner: Option<Rect>| {
        let Some((zone, inner)) = zone.zip(inner) else { return false };
        zone.x0 < inner.x0 && zone.y0 < inner.y0 && inner.x1 < zone.x1 && inner.y1 < zone.y1
    };
    from != to && !(is_well_inside(from) && is_well_inside(to))
}

/// Gives a zone, and each around it, the box of its window if it scrolls and otherwise of all that it holds.
pub(super) fn fit_zones(innermost: NodeRef<'_>, interaction: &Interaction, nodes: &mut Nodes) {
    for node in innermost.lineage().filter(|node| node.layout().is_some()) {
        let Some(zone) = interaction.zones.get(node.id()) else { continue };
        let bounds = match node.clip().filter(|_| node.semantics().scrolling) {
            Some((window, _)) => Some(node.to_layer().transform_rect_bbox(window.bounds())),
            None => {
                let boxes = zone.entries.iter().filter_map(|&entry| bounds_of(nodes.get(node_id(entry))?));
                boxes.reduce(|a, b| a.union(b))
            }
        };
        nodes.edit(node_id(node.id()), |described| match bounds {
            Some(bounds) => set_bounds(described, bounds, false),
            None => described.clear_bounds(),
        });
    }
}
