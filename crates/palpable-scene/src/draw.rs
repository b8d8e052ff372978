//! Turns the tree into filled polygons, for a presenter's [`Canvas`] to rasterise, tessellate or keep.

mod coats;
mod frame;
pub(crate) mod mipmaps;
mod nearby;
mod painter;
mod polygons;
mod stroker;
mod tangle;
mod tracer;

use kurbo::{Affine, BezPath};
use peniko::{BlendMode, Fill};

pub use self::coats::Coat;
pub use self::frame::{Frame, Mark, Probe};
pub use self::polygons::Polygons;
use crate::Paint;

/// What a presenter draws with. It paints frames and picks through the same calls.
///
/// Outlines are closed polygons in device pixels, already cut to the view, so `f32` is enough for them at
/// any zoom. Clips and layers nest.
pub trait Canvas {
    /// Fills an outline. `paint_to_device` takes the coordinates of the paint's object to device pixels.
    fn fill(&mut self, outline: &BezPath, rule: Fill, paint: &Paint, paint_to_device: Affine);

    /// Cuts what follows to an outline.
    fn push_clip(&mut self, outline: &BezPath, rule: Fill);

    /// Ends the latest clip.
    fn pop_clip(&mut self);

    /// Draws what follows apart, to be faded and blended as one.
    fn push_layer(&mut self, opacity: f32, blend: BlendMode);

    /// Ends the latest layer.
    fn pop_layer(&mut self);
}
