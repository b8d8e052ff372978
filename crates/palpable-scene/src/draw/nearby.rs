//! Queries about areas, answered from hit areas drawn as polygons.

use kurbo::{Affine, Point, Rect};

use super::painter::Painter;
use super::polygons::{Coverage, Polygons};
use crate::{Camera, Color, Id, Join, Layer, Region, Stroke, Tree};

/// A query's box is drawn this many pixels across.
const RESOLUTION: f64 = 2048.0;

/// A box of a layer, magnified to [`RESOLUTION`].
#[derive(Clone, Copy)]
struct Lens {
    layer: Layer,
    area: Rect,
    to_device: Affine,
}

impl Lens {
    fn new(layer: Layer, area: Rect) -> Option<Self> {
        let to_device =
            Affine::translate(-area.origin().to_vec2()).then_scale(RESOLUTION / area.size().max_side());
        to_device.is_finite().then_some(Self { layer, area, to_device })
    }

    fn candidates(&self, tree: &Tree) -> Vec<u32> {
        tree.hit_candidates(self.layer, self.area)
    }

    fn coverage(&self, tree: &Tree, nodes: impl IntoIterator<Item = u32>) -> Polygons {
        tree.coverage(nodes, self.to_device, self.to_device.transform_rect_bbox(self.area))
    }
}

impl Tree {
    /// The outline of all that an object is hit on, in logical pixels, as far as `margin` outside the viewport.
    pub fn silhouette(&self, id: Id, camera: &Camera, margin: f64) -> Polygons {
        let Some(object) = self.node(id) else { return Polygons::default() };
        let view = camera.viewport().size.to_rect().inflate(margin, margin);
        self.coverage(object.hit_parts(), camera.layer_to_window(object.layer()), view)
    }

    /// The outline of all that an object is hit on, with its [bounds](crate::NodeRef::bounds) stretched to a square.
    pub fn silhouette_in_square(&self, id: Id, side: f64) -> Option<Polygons> {
        let object = self.node(id)?;
        let bounds = object.bounds()?;
        let to_square = Affine::translate(-bounds.origin().to_vec2())
            .then_scale_non_uniform(side / bounds.width(), side / bounds.height());
        let square = Rect::new(0.0, 0.0, side, side).inflate(1.0, 1.0);
        to_square.is_finite().then(|| self.coverage(object.hit_parts(), to_square, square))
    }

    /// The object at a window point, or else the nearest whose uncovered hit area is within `margin` logical pixels.
    pub fn hit_near(&self, camera: &Camera, point: Point, margin: f64) -> Option<Id> {
        self.hit(camera, point).or_else(|| {
            let area = Rect::from_center_size(point, (2.0 * margin, 2.0 * margin))
                .intersect(camera.viewport().size.to_rect());
            let screen = Lens::new(Layer::Screen, area).filter(|_| camera.viewport().contains(point))?;
            let area = camera.window_to_scene().transform_rect_bbox(area);
            let board =
                Lens { layer: Layer::Board, area, to_device: screen.to_device * camera.scene_to_window() };
            self.nearest(&[screen, board], point, margin)
        })
    }

    /// A point in its layer's units at which the object is on top of that layer, well inside it if there is room.
    pub fn point_on(&self, id: Id) -> Option<Point> {
        let object = self.object(id)?;
        let lens = Lens::new(object.layer(), object.bounds()?)?;
        let mut above = Vec::new();
        let mut uncovered = Vec::new();
        for node in lens.candidates(self) {
            if self.slot(node).placed.target == id.index {
                above = vec![Polygons::union(above)];
                uncovered.push(lens.coverage(self, [node]).subtract(&above[0]));
            } else if uncovered.len() < object.hit_parts().count() {
                above.push(lens.coverage(self, [node]));
            }
        }
        let points = Polygons::union(uncovered)
            .inner_points()
            .into_iter()
            .map(|point| lens.to_device.inverse() * point);
        points.chain([object.center()]).find(|&point| self.topmost(lens.layer, point) == Some(id.index))
    }

    /// The objects whose hit areas come within `gap` of this one's outline, in its layer's units.
    pub fn bordering(&self, id: Id, gap: f64) -> Vec<Id> {
        let Some((object, bounds)) = self.object(id).and_then(|object| Some((object, object.bounds()?)))
        else {
            return Vec::new();
        };
        let Some(lens) = Lens::new(object.layer(), bounds.inflate(2.0 * gap, 2.0 * gap)) else {
            return Vec::new();
        };
        let outline = lens.coverage(self, object.hit_parts()).to_path();
        let mut rim = Coverage::default();
        let view = lens.to_device.transform_rect_bbox(lens.area);
        let region =
            Region::stroke(outline, Stroke::new(2.0 * gap * lens.to_device.as_coeffs()[0]).join(Join::Bevel));
        Painter::new(self, &mut rim, Affine::IDENTITY, view).region(
            (&region).into(),
            &Color::WHITE.into(),
            Affine::IDENTITY,
        );
        let rim = Polygons::union(rim.parts);
        let borders = |&node: &u32| {
            self.slot(node).placed.target != id.index
                && !lens.coverage(self, [node]).intersect(&rim).is_empty()
        };
        self.objects_of(lens.candidates(self).into_iter().rev().filter(borders))
    }

    /// Every object with some hit area in a box of a layer, topmost first.
    pub fn in_rect(&self, layer: Layer, rect: Rect) -> Vec<Id> {
        let rect = rect.abs();
        if rect.size().max_side() == 0.0 {
            return self.all_at(layer, rect.origin());
        }
        // Edges are inside, so an area that only touches the rectangle counts.
        let hair = rect.size().max_side() * 1e-5;
        let Some(lens) = Lens::new(layer, rect.inflate(hair, hair)) else { return Vec::new() };
        let inside = |node: u32| {
            let slot = self.slot(node);
            let region = self.hit_region(node);
            self.effects(node).next().is_none()
                && region.is_some_and(|region| {
                    !region.shape.bounds().is_zero_area()
                        && rect.contains_rect(region.bounds(slot.placed.to_layer))
                })
        };
        let touched = |&node: &u32| inside(node) || !lens.coverage(self, [node]).is_empty();
        self.objects_of(lens.candidates(self).into_iter().filter(touched))
    }

    pub(crate) fn nearest_on_board(&self, point: Point, margin: f64) -> Option<Id> {
        let lens = Lens::new(Layer::Board, Rect::from_center_size(point, (2.0 * margin, 2.0 * margin)))?;
        self.nearest(&[lens], point, margin)
    }

    /// `point` and `margin` are in the units of the first lens, which is over the rest.
    fn nearest(&self, lenses: &[Lens], point: Point, margin: f64) -> Option<Id> {
        let to_device = lenses[0].to_device;
        let point = to_device * point;
        let mut least = margin * to_device.as_coeffs()[0];
        let mut above = Polygons::default();
        let mut nearest = None;
        for lens in lenses {
            for node in lens.candidates(self) {
                let area = lens.coverage(self, [node]);
                let distance = area.subtract(&above).distance_to_edge(point);
                if let Some(id) = self.target_id(self.slot(node).placed.target).filter(|_| distance < least) {
                    least = distance;
                    nearest = Some(id);
                }
                above = Polygons::union([above, area]);
            }
        }
        nearest
    }

    fn coverage(&self, nodes: impl IntoIterator<Item = u32>, to_device: Affine, view: Rect) -> Polygons {
        let mut coverage = Coverage::default();
        let mut painter = Painter::new(self, &mut coverage, to_device, view);
        for node in nodes {
            painter.paint_hit_area(node);
        }
        painter.finish();
        Polygons::union(coverage.parts)
    }
}
