//! Which part of the scene shows in the window.

use kurbo::{Affine, Point, Rect, Size, Vec2};

use crate::Layer;

/// The size of what a scene is shown in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Width and height in logical pixels.
    pub size: Size,
    /// Physical pixels to a logical one.
    pub scale_factor: f64,
}

impl Viewport {
    /// A viewport at scale factor 1.
    pub fn new(width: f64, height: f64) -> Self {
        Self { size: Size::new(width, height), scale_factor: 1.0 }
    }

    /// Width and height in physical pixels, with part of a pixel counted as one.
    #[expect(clippy::cast_possible_truncation, reason = "the cast saturates")]
    pub fn pixels(&self) -> [u32; 2] {
        [self.size.width, self.size.height].map(|side| (side * self.scale_factor - 1e-4).ceil() as u32)
    }

    /// Whether there is no pixel to draw, as in a minimised window.
    pub fn is_empty(&self) -> bool {
        self.pixels().contains(&0)
    }

    /// Whether a point in logical pixels is in the viewport or on its edge.
    pub fn contains(&self, point: Point) -> bool {
        crate::geometry::covers(self.size.to_rect(), point, 0.0)
    }
}

/// A pan and a zoom over a viewport. Window coordinates are logical pixels from its top left.
///
/// A change that would leave a number not finite is ignored.
///
/// ```
/// # use palpable_scene::{Camera, Viewport, kurbo::{Point, Rect}};
/// let mut camera = Camera::new(Viewport::new(800.0, 600.0));
/// camera.fit(Rect::new(0.0, 0.0, 100.0, 100.0));
/// let pointer = Point::new(400.0, 150.0);
/// let before = camera.window_to_scene() * pointer;
/// camera.zoom_about(pointer, 2.0);
/// assert!((camera.window_to_scene() * pointer).distance(before) < 1e-9);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    viewport: Viewport,
    zoom: f64,
    /// Where the scene's origin is in the window.
    origin: Point,
}

impl Camera {
    /// A camera under which scene units are logical pixels.
    pub fn new(viewport: Viewport) -> Self {
        Self { viewport, zoom: 1.0, origin: Point::ZERO }
    }

    /// What the camera shows the scene in.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// Changes the viewport, keeping the scene where it is relative to the top left.
    pub fn resize(&mut self, viewport: Viewport) {
        self.viewport = viewport;
    }

    /// Logical pixels to a scene unit.
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// From scene units to logical pixels.
    pub fn scene_to_window(&self) -> Affine {
        Affine::scale(self.zoom).then_translate(self.origin.to_vec2())
    }

    /// From logical pixels to scene units.
    pub fn window_to_scene(&self) -> Affine {
        Affine::translate(-self.origin.to_vec2()).then_scale(self.zoom.recip())
    }

    /// From a layer's units to logical pixels.
    pub fn layer_to_window(&self, layer: Layer) -> Affine {
        if layer == Layer::Board { self.scene_to_window() } else { Affine::IDENTITY }
    }

    /// The part of the scene that shows.
    pub fn visible(&self) -> Rect {
        self.window_to_scene().transform_rect_bbox(self.viewport.size.to_rect())
    }

    /// Slides the scene by this many logical pixels.
    pub fn pan(&mut self, by: Vec2) {
        self.set(self.zoom, self.origin + by);
    }

    /// Multiplies the zoom, keeping what is under the window point `anchor` there.
    pub fn zoom_about(&mut self, anchor: Point, factor: f64) {
        self.set(self.zoom * factor, anchor + (self.origin - anchor) * factor);
    }

    /// Follows two fingers that moved from one pair of window points to another.
    pub fn pinch(&mut self, from: [Point; 2], to: [Point; 2]) {
        let [before, after] = [from, to].map(|[a, b]| a.midpoint(b));
        self.zoom_about(before, to[0].distance(to[1]) / from[0].distance(from[1]));
        self.pan(after - before);
    }

    /// Shows all of `area`, centred and as large as it can be.
    pub fn fit(&mut self, area: Rect) {
        self.fit_into(area, self.viewport.size.to_rect());
    }

    /// Shows all of `area` in a part of the window, centred and as large as it can be.
    pub fn fit_into(&mut self, area: Rect, window: Rect) {
        let zoom = (window.width() / area.width()).min(window.height() / area.height());
        self.set(zoom, window.center() - area.center().to_vec2() * zoom);
    }

    /// Pans by the least that brings a box of the scene into a part of the window.
    pub fn reveal_in(&mut self, area: Rect, window: Rect) {
        let area = self.scene_to_window().transform_rect_bbox(area);
        let least = |before: f64, after: f64| 0_f64.max(before.min(after)).min(before.max(after));
        self.pan(Vec2::new(
            least(window.x0 - area.x0, window.x1 - area.x1),
            least(window.y0 - area.y0, window.y1 - area.y1),
        ));
    }

    fn set(&mut self, zoom: f64, origin: Point) {
        if zoom.is_normal() && zoom > 0.0 && origin.is_finite() {
            self.zoom = zoom;
            self.origin = origin;
        }
    }
}
