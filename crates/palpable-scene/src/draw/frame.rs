//! What a presenter is given to draw and to pick from.

use kurbo::{Affine, Point, Rect, Vec2};
use peniko::Color;

use super::Canvas;
use super::painter::Painter;
use crate::{Camera, Id, Layer, NodeRef, Region, Tree};

/// Probe pixels to a logical pixel.
const MAGNIFICATION: f64 = 64.0;

/// Paint that the host lays over a layer, such as a focus ring.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// The layer that it is just above.
    pub layer: Layer,
    /// What it covers, in logical pixels.
    pub region: Region,
    /// Its colour.
    pub color: Color,
}

/// Everything in one picture.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// The objects.
    pub tree: &'a Tree,
    /// The viewport, and the board's place in it.
    pub camera: Camera,
    /// Focus, selection and the like, bottom first.
    pub marks: &'a [Mark],
    /// A node to draw again over everything, this many logical pixels from where it lies, while it is dragged.
    pub carried: Option<(Id, Vec2)>,
    /// A box in logical pixels outside which nothing differs from the presenter's last frame, if that is known.
    pub damage: Option<Rect>,
}

/// One hit area that may be under a point, for a presenter to draw and look at.
#[derive(Clone, Copy, Debug)]
pub struct Probe<'a> {
    tree: &'a Tree,
    node: u32,
    /// From the layer's units to logical pixels from the point.
    to_point: Affine,
}

impl<'a> Frame<'a> {
    /// A whole picture with no marks.
    pub fn new(tree: &'a Tree, camera: Camera) -> Self {
        Self { tree, camera, marks: &[], carried: None, damage: None }
    }

    /// The opaque colour to clear to: the scene's background over white.
    pub fn background(&self) -> Color {
        let [red, green, blue, alpha] = self.tree.background().components;
        let over_white = |channel: f32| channel * alpha + 1.0 - alpha;
        Color::new([over_white(red), over_white(green), over_white(blue), 1.0])
    }

    /// The box of whole device pixels to draw again, with the window's top left at `origin`. It may be empty.
    ///
    /// It is `None` if the whole picture must be drawn, or may as well be.
    pub fn damaged_pixels(&self, origin: Vec2) -> Option<Rect> {
        let viewport = self.camera.viewport();
        let [width, height] = self.camera.viewport().pixels().map(f64::from);
        let area =
            (self.damage? + origin).scale_from_origin(viewport.scale_factor).inflate(1.0, 1.0).expand();
        Some(area.intersect(Rect::new(0.0, 0.0, width, height)))
            .filter(|area| area.area() < width * height / 2.0)
    }

    /// Draws the picture but for its background, with the window's top left at `origin` logical pixels.
    ///
    /// Only what may show in `area`, a box of device pixels, is sent. That is sent as for a whole picture.
    pub fn draw(&self, origin: Vec2, area: Rect, canvas: &mut dyn Canvas) {
        let viewport = self.camera.viewport();
        let to_device = Affine::translate(origin).then_scale(viewport.scale_factor);
        let view = to_device.transform_rect_bbox(viewport.size.to_rect()).inflate(1.0, 1.0);
        self.draw_through(Layer::Screen, to_device, view, area.intersect(view), canvas);
    }

    /// Draws the layers up to `top` in any part of the plane, which `to_device` takes from logical pixels to `view`.
    pub fn draw_close_up(&self, top: Layer, to_device: Affine, view: Rect, canvas: &mut dyn Canvas) {
        self.draw_through(top, to_device, view, view, canvas);
    }

    fn draw_through(&self, top: Layer, to_device: Affine, view: Rect, area: Rect, canvas: &mut dyn Canvas) {
        for &layer in &Layer::ALL[..=top as usize] {
            let layer_to_device = to_device * self.camera.layer_to_window(layer);
            let mut painter = Painter::new(self.tree, canvas, layer_to_device, view);
            for node in self.tree.paint_candidates(layer, layer_to_device.inverse().transform_rect_bbox(area))
            {
                painter.paint(node);
            }
            painter.finish();
            for mark in self.marks.iter().filter(|mark| mark.layer == layer) {
                painter.region((&mark.region).into(), &mark.color.into(), to_device);
            }
        }
        if let Some((node, by)) = self.carried.and_then(|(id, by)| Some((self.tree.node(id)?, by))) {
            let mut nodes = node.subtree().filter(|node| node.is_shown()).map(NodeRef::index).collect();
            self.tree.sort_by_paint_order(&mut nodes);
            let layer_to_device = to_device * self.camera.layer_to_window(node.layer()).then_translate(by);
            let mut painter = Painter::new(self.tree, canvas, layer_to_device, view);
            for node in nodes {
                painter.paint(node);
            }
            painter.finish();
        }
    }

    /// The hit areas whose boxes are at a point, topmost first, with the window's top left at `origin`.
    ///
    /// The first that covers the point when [drawn](Probe::draw) is the presenter's pick.
    pub fn probes(&self, origin: Vec2, point: Point) -> Vec<Probe<'a>> {
        let mut probes = Vec::new();
        for layer in Layer::ALL.into_iter().rev().filter(|_| self.camera.viewport().contains(point)) {
            let to_point = self.camera.layer_to_window(layer).then_translate(origin - point.to_vec2());
            let pixel = Rect::ZERO.inflate(0.5 / MAGNIFICATION, 0.5 / MAGNIFICATION);
            let nodes = self.tree.hit_candidates(layer, to_point.inverse().transform_rect_bbox(pixel));
            probes.extend(nodes.into_iter().map(|node| Probe { tree: self.tree, node, to_point }));
        }
        probes
    }
}

impl Probe<'_> {
    /// The object that a hit here belongs to, or `None` for artwork that blocks.
    pub fn object(&self) -> Option<Id> {
        self.tree.target_id(self.tree.slot(self.node).placed.target)
    }

    /// Draws the hit area in white, magnified about the point onto the one device pixel at `[x, y]`.
    ///
    /// Nothing is drawn over half a pixel outside that one.
    pub fn draw(&self, [x, y]: [u32; 2], canvas: &mut dyn Canvas) {
        let center = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
        let to_device = self.to_point.then_scale(MAGNIFICATION).then_translate(center.to_vec2());
        let mut painter =
            Painter::new(self.tree, canvas, to_device, Rect::from_center_size(center, (1.5, 1.5)));
        painter.paint_hit_area(self.node);
        painter.finish();
    }
}
