//! Sends nodes to a canvas, opening and closing the clips and layers around them.

use kurbo::{Affine, Rect};
use peniko::{Color, Fill};
use smallvec::SmallVec;

use super::Canvas;
use super::stroker::{stretch, stroke};
use super::tracer::{TOLERANCE, Tracer};
use crate::geometry::transform_box;
use crate::region::{RegionRef, is_upright};
use crate::shape::Form;
use crate::tree::{Look, NONE};
use crate::{Paint, Shape, Stroke, Tree};

/// How far a run of straight edges may stray when vertices are left out, in device pixels.
const THINNING: f64 = 0.098;
/// A wider arc, in device pixels, is mostly out of view, and so is traced only where it shows.
const WIDEST_WHOLE_ARC: f64 = 2000.0;

pub(super) struct Painter<'a> {
    tree: &'a Tree,
    canvas: &'a mut dyn Canvas,
    layer_to_device: Affine,
    tracer: Tracer,
    /// Outermost first.
    open: Vec<Effect>,
    /// The last tile whose outline waits in the tracer, and the colour of them all.
    batch: Option<(u32, Color)>,
}

struct Effect {
    node: u32,
    /// The view outside it. An upright rectangular clip only narrows the view.
    view: Rect,
    clip: bool,
    layer: bool,
}

impl<'a> Painter<'a> {
    pub(super) fn new(
        tree: &'a Tree,
        canvas: &'a mut dyn Canvas,
        layer_to_device: Affine,
        view: Rect,
    ) -> Self {
        let mut tracer = Tracer::default();
        tracer.view = view;
        Self { tree, canvas, layer_to_device, tracer, open: Vec::new(), batch: None }
    }

    /// Paints a node. Nodes must come bottom first.
    pub(super) fn paint(&mut self, index: u32) {
        let look = self.tree.look(index);
        let slot = self.tree.slot(index);
        if look.shadow.is_none() && look.fill.is_none() && look.stroke.is_none() {
            return;
        }
        if !self.joins_batch(index, &look) {
            self.flush();
        }
        if !self.enter(index, true) {
            return;
        }
        let to_device = self.layer_to_device * slot.placed.to_layer;
        if let Some((color, shape)) =
            batchable(&look).filter(|_| slot.node.tile && to_device.determinant() > 0.0)
        {
            self.trace(shape, to_device);
            self.batch = Some((index, color));
            return;
        }
        if let Some((shape, paint)) = look.shadow {
            self.fill(shape, Fill::NonZero, paint, to_device);
        }
        if let Some((shape, rule, paint)) = look.fill {
            self.fill(shape, rule, paint, to_device);
        }
        if let Some((shape, stroke, paint)) = look.stroke {
            self.stroke(shape, stroke, paint, to_device);
        }
    }

    /// Paints a node's hit area in opaque white, under its clips but not its opacity or blending.
    pub(super) fn paint_hit_area(&mut self, index: u32) {
        if let Some(region) = self.tree.hit_region(index).filter(|_| self.enter(index, false)) {
            let to_device = self.layer_to_device * self.tree.slot(index).placed.to_layer;
            self.region(region, &Color::WHITE.into(), to_device);
        }
    }

    pub(super) fn region(
        &mut self,
        RegionRef { shape, fill, stroke }: RegionRef<'_>,
        paint: &Paint,
        to_device: Affine,
    ) {
        if let Some(rule) = fill {
            self.fill(shape, rule, paint, to_device);
        }
        if let Some(stroke) = stroke {
            self.stroke(stroke.dashed(shape).as_ref().unwrap_or(shape), stroke, paint, to_device);
        }
    }

    /// Draws what is waiting and closes what is open.
    pub(super) fn finish(&mut self) {
        self.flush();
        self.leave(0);
    }

    fn fill(&mut self, shape: &Shape, rule: Fill, paint: &Paint, to_device: Affine) {
        self.trace(shape, to_device);
        self.send(rule, paint, to_device);
    }

    fn stroke(&mut self, shape: &Shape, style: &Stroke, paint: &Paint, to_device: Affine) {
        let scale = stretch(to_device);
        let half = style.width / 2.0;
        if let Some(radius) = small_rounding(shape, half, scale).filter(|_| half > 0.0) {
            let outer = shape.bounds().inflate(half, half);
            let inner = shape.bounds().inflate(-half, -half);
            self.tracer.rounded(outer, radius + half, 1.0, to_device, scale);
            if inner.size().min_side() > 0.0 {
                self.tracer.rounded(inner, (radius - half).max(0.0), -1.0, to_device, scale);
            }
            return self.send(Fill::NonZero, paint, to_device);
        }
        // An error in an arc's direction grows with the stroke's width.
        let widening = 1.0 + 8.0 * style.width / shape.bounds().size().min_side().max(f64::MIN_POSITIVE);
        let tolerance = TOLERANCE / scale / widening;
        if let Form::Path(path) = &shape.0 {
            let view = self.tracer.view;
            let shows = |hull: Rect| {
                transform_box(to_device, hull.inflate(style.reach(), style.reach())).overlaps(view)
            };
            for subpath in path.subpaths().iter().filter(|subpath| shows(subpath.hull)) {
                stroke(&mut self.tracer, &path.get().elements()[subpath.elements.clone()], style, to_device);
            }
        } else {
            shape.with_path(tolerance, |path| stroke(&mut self.tracer, path, style, to_device));
        }
        self.send(Fill::NonZero, paint, to_device);
    }

    fn trace(&mut self, shape: &Shape, to_device: Affine) {
        let scale = stretch(to_device);
        match (&shape.0, small_rounding(shape, 0.0, scale)) {
            (_, Some(radius)) => self.tracer.rounded(shape.bounds(), radius, 1.0, to_device, scale),
            // Thinning the vertices of a few edges would gain nothing and could close a hairline.
            (Form::Path(path), _) if path.get().elements().len() > 16 => {
                let view = self.tracer.view;
                for subpath in path
                    .subpaths()
                    .iter()
                    .filter(|subpath| transform_box(to_device, subpath.hull).overlaps(view))
                {
                    self.tracer.fill_thinned(
                        subpath.runs(path.get().elements()),
                        THINNING / scale,
                        to_device,
                    );
                }
            }
            _ => shape.with_path(TOLERANCE / 2.0 / scale, |path| self.tracer.fill(path, to_device)),
        }
    }

    fn send(&mut self, rule: Fill, paint: &Paint, to_device: Affine) {
        if !self.tracer.path.elements().is_empty() {
            let reduced = self.tree.mipmaps.reduce(paint, to_device);
            self.canvas.fill(&self.tracer.path, rule, reduced.as_ref().unwrap_or(paint), to_device);
            self.tracer.path.truncate(0);
        }
    }

    /// Whether the node is the tile after the waiting one, in the same colour and under the same effects.
    fn joins_batch(&self, index: u32, look: &Look<'_>) -> bool {
        self.batch.is_some_and(|(last, color)| {
            let [(before, earlier), (rank, slot)] =
                [last, index].map(|i| (self.tree.ranks[i as usize], self.tree.slot(i)));
            (rank.parent, rank.sequence, slot.placed.effect)
                == (before.parent, before.sequence + 1, earlier.placed.effect)
                && slot.node.tile
                && slot.placed.to_layer.determinant() > 0.0
                && batchable(look).is_some_and(|(own, _)| own == color)
        })
    }

    fn flush(&mut self) {
        if let Some((_, color)) = self.batch.take() {
            self.send(Fill::NonZero, &color.into(), Affine::IDENTITY);
        }
    }

    /// Opens the effects over a node, and says whether anything can show through them.
    fn enter(&mut self, index: u32, layers: bool) -> bool {
        if self.open.last().map_or(NONE, |effect| effect.node) != self.tree.slot(index).placed.effect {
            let wanted: SmallVec<u32, 8> = self.tree.effects(index).collect();
            let shared = self
                .open
                .iter()
                .zip(wanted.iter().rev())
                .take_while(|(open, node)| open.node == **node)
                .count();
            self.leave(shared);
            for &node in wanted.iter().rev().skip(shared) {
                self.push(node, layers);
            }
        }
        !self.tracer.view.is_zero_area()
    }

    fn push(&mut self, node: u32, layers: bool) {
        let slot = self.tree.slot(node);
        let extra = slot.node.extra();
        let to_device = self.layer_to_device * slot.placed.to_layer;
        let mut effect = Effect { node, view: self.tracer.view, clip: false, layer: false };
        let opacity = self.tree.opacity(node);
        if layers && opacity <= 0.0 {
            self.tracer.view = Rect::ZERO;
        }
        if layers && (opacity < 1.0 || extra.blend.is_some()) && !self.tracer.view.is_zero_area() {
            self.canvas.push_layer(opacity, extra.blend.unwrap_or_default());
            effect.layer = true;
        }
        if let Some((shape, rule)) = extra.clip.as_ref().filter(|_| !self.tracer.view.is_zero_area()) {
            if let Some(rect) = shape.as_rect().filter(|_| is_upright(to_device)) {
                self.tracer.view = self.tracer.view.intersect(to_device.transform_rect_bbox(rect));
            } else {
                self.trace(shape, to_device);
                effect.clip = !self.tracer.path.elements().is_empty();
                if effect.clip {
                    self.canvas.push_clip(&self.tracer.path, *rule);
                } else {
                    self.tracer.view = Rect::ZERO;
                }
                self.tracer.path.truncate(0);
            }
        }
        self.open.push(effect);
    }

    fn leave(&mut self, keep: usize) {
        for effect in self.open.drain(keep..).rev() {
            if effect.clip {
                self.canvas.pop_clip();
            }
            if effect.layer {
                self.canvas.pop_layer();
            }
            self.tracer.view = effect.view;
        }
    }
}

/// The radius of a shape's corners, if they are round and worth tracing whole even `reach` farther out.
fn small_rounding(shape: &Shape, reach: f64, scale: f64) -> Option<f64> {
    shape.rounding().filter(|radius| *radius > 0.0 && (radius + reach) * scale < WIDEST_WHOLE_ARC)
}

/// The colour and outline of a node that is only an opaque fill.
fn batchable<'a>(look: &Look<'a>) -> Option<(Color, &'a Shape)> {
    match *look {
        Look { shadow: None, fill: Some((shape, _, Paint::Solid(color))), stroke: None }
            if color.components[3] >= 1.0 =>
        {
            Some((*color, shape))
        }
        _ => None,
    }
}
