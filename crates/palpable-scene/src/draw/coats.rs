//! What is painted at one point, for telling whether something can be seen there.

use kurbo::{Affine, BezPath, Point, Rect, Shape as _};
use peniko::{BlendMode, Fill};

use super::painter::Painter;
use super::{Canvas, Frame};
use crate::{Id, Layer, Paint};

/// A point is looked at this much enlarged, so that curves are traced finely enough.
const MAGNIFICATION: f64 = 16.0;
const VIEW: Rect = Rect::new(-1.0, -1.0, 1.0, 1.0);

/// One node's paint at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coat {
    /// The node.
    pub node: Id,
    /// Whether nothing under it shows through. An image is taken to have holes.
    pub is_opaque: bool,
}

/// A canvas of the one point at its origin.
#[derive(Default)]
struct Spot {
    /// Whether the point is inside each open clip.
    clips: Vec<bool>,
    layers: usize,
    is_painted: bool,
    is_opaque: bool,
}

impl Frame<'_> {
    /// What the layers up to `top` paint at a point in logical pixels, topmost first. Marks are left out.
    ///
    /// Each is worked out only when it is asked for.
    pub fn coats_at(&self, top: Layer, point: Point) -> impl Iterator<Item = Coat> {
        let layers = Layer::ALL.into_iter().take(top as usize + 1).rev();
        layers.flat_map(move |layer| {
            let to_spot =
                self.camera.layer_to_window(layer).then_translate(-point.to_vec2()).then_scale(MAGNIFICATION);
            let nodes = self.tree.paint_candidates(layer, to_spot.inverse().transform_rect_bbox(VIEW));
            nodes.into_iter().rev().filter_map(move |node| self.coat(node, to_spot))
        })
    }

    fn coat(&self, node: u32, to_spot: Affine) -> Option<Coat> {
        let mut spot = Spot::default();
        let mut painter = Painter::new(self.tree, &mut spot, to_spot, VIEW);
        painter.paint(node);
        painter.finish();
        spot.is_painted.then(|| Coat { node: self.tree.id(node), is_opaque: spot.is_opaque })
    }
}

fn covers_origin(outline: &BezPath, rule: Fill) -> bool {
    let winding = outline.winding(Point::ZERO);
    if rule == Fill::EvenOdd { winding % 2 != 0 } else { winding != 0 }
}

impl Canvas for Spot {
    fn fill(&mut self, outline: &BezPath, rule: Fill, paint: &Paint, _: Affine) {
        if self.clips.contains(&false) || !covers_origin(outline, rule) {
            return;
        }
        let least_alpha = match paint {
            Paint::Solid(color) => color.components[3],
            Paint::Gradient(placed) => {
                placed.0.stops.iter().map(|stop| stop.color.components[3]).fold(1.0, f32::min)
            }
            Paint::Image(_) => 0.0,
        };
        self.is_painted = true;
        self.is_opaque |= least_alpha >= 1.0 && self.layers == 0;
    }

    fn push_clip(&mut self, outline: &BezPath, rule: Fill) {
        self.clips.push(covers_origin(outline, rule));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_layer(&mut self, _: f32, _: BlendMode) {
        self.layers += 1;
    }

    fn pop_layer(&mut self) {
        self.layers -= 1;
    }
}
