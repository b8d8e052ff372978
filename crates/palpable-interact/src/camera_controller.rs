//! The camera, between what the game asks for and what the player has done with it.

use palpable_scene::kurbo::Insets;
use palpable_scene::{Camera, Point, Rect, Vec2, Viewport};

/// The least and the most zoom, as multiples of the game's own.
const ZOOM_RANGE: (f64, f64) = (0.1, 1000.0);
/// Room left around what is brought into view, in logical pixels.
const BREATHING_ROOM: f64 = 24.0;

/// What a game asks of the camera. By default scene units are logical pixels and the player moves freely.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CameraRule {
    /// An area to show whole until the player moves the camera, and the logical pixels to keep clear around it.
    pub fit: Option<(Rect, Insets)>,
    /// Whether the player cannot pan or zoom.
    pub locked: bool,
    /// An area that the middle of the view cannot leave.
    pub bounds: Option<Rect>,
}

#[derive(Debug)]
pub(crate) struct CameraController {
    pub(crate) camera: Camera,
    rule: CameraRule,
    /// Whether the camera has left where the rule puts it.
    moved: bool,
}

impl Default for CameraController {
    fn default() -> Self {
        Self::new(Viewport::new(0.0, 0.0))
    }
}

impl CameraController {
    pub(crate) fn new(viewport: Viewport) -> Self {
        Self { camera: Camera::new(viewport), rule: CameraRule::default(), moved: false }
    }

    pub(crate) fn set_rule(&mut self, rule: CameraRule) {
        let area = |rule: &CameraRule| rule.fit.map(|(area, _)| area);
        self.moved &= !rule.locked && area(&rule) == area(&self.rule);
        self.rule = rule;
        self.settle();
    }

    pub(crate) fn resize(&mut self, viewport: Viewport) {
        let growth = (viewport.size - self.camera.viewport().size).to_vec2();
        self.camera.resize(viewport);
        self.camera.pan(growth / 2.0);
        self.settle();
    }

    pub(crate) fn reset(&mut self) {
        self.moved = false;
        self.settle();
    }

    pub(crate) fn pan(&mut self, by: Vec2) {
        self.change(|camera| camera.pan(by));
    }

    pub(crate) fn zoom(&mut self, anchor: Point, factor: f64) {
        let relative = self.camera.zoom() / self.home().zoom();
        let factor = factor.clamp((ZOOM_RANGE.0 / relative).min(1.0), (ZOOM_RANGE.1 / relative).max(1.0));
        self.change(|camera| camera.zoom_about(anchor, factor));
    }

    pub(crate) fn pinch(&mut self, from: [Point; 2], to: [Point; 2]) {
        let mut free = self.camera;
        free.pinch(from, to);
        self.zoom(from[0].midpoint(from[1]), free.zoom() / self.camera.zoom());
        self.pan(to[0].midpoint(to[1]) - from[0].midpoint(from[1]));
    }

    /// Pans to `area` if it does not already show, clear of the margins, where a panel may be.
    pub(crate) fn reveal(&mut self, area: Rect) {
        let whole = self.camera.viewport().size.to_rect();
        let clear = self
            .rule
            .fit
            .map(|(_, margins)| whole - margins)
            .filter(|clear| clear.size().min_side() > 0.0)
            .unwrap_or(whole);
        let room = BREATHING_ROOM / self.camera.zoom();
        if !clear.inflate(1.0, 1.0).contains_rect(self.camera.scene_to_window().transform_rect_bbox(area)) {
            self.change(|camera| camera.reveal_in(area.inflate(room, room), clear));
        }
    }

    pub(crate) fn home(&self) -> Camera {
        let mut camera = Camera::new(self.camera.viewport());
        if let Some((area, margins)) = self.rule.fit {
            camera.fit(area);
            camera.fit_into(area, camera.viewport().size.to_rect() - margins);
        }
        camera
    }

    fn change(&mut self, change: impl FnOnce(&mut Camera)) {
        if !self.rule.locked {
            change(&mut self.camera);
            self.moved = true;
            self.settle();
        }
    }

    fn settle(&mut self) {
        if !self.moved {
            self.camera = self.home();
        }
        if let Some(bounds) = self.rule.bounds {
            let middle = self.camera.visible().center();
            let held =
                Point::new(middle.x.max(bounds.x0).min(bounds.x1), middle.y.max(bounds.y0).min(bounds.y1));
            if (middle - held).length() * self.camera.zoom() > 1e-6 {
                self.camera.pan((middle - held) * self.camera.zoom());
            }
        }
    }
}
