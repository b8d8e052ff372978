//! The camera, between what the game asks for and what the player has done with it.

use palpable_scene::kurbo::Insets;
use palpable_scene::{Camera, Changes, Layer, NodeRef, Point, Rect, Tree, Vec2, Viewport};

/// The least and the most zoom, as multiples of the game's own.
const LEAST_ZOOM: f64 = 0.1;
const MOST_ZOOM: f64 = 1000.0;
/// Something that has been found is shown at least this many logical pixels across.
const SMALLEST_FOUND: f64 = 32.0;
/// Room left around what is brought into view, in logical pixels.
const BREATHING_ROOM: f64 = 24.0;

/// What a game asks of the camera. By default scene units are logical pixels and the player moves freely.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CameraRule {
    /// An area to show whole until the player moves the camera, and the logical pixels to keep clear around it.
    pub fit: Option<(Rect, Insets)>,
    /// Whether the player cannot pan or zoom.
    pub locked: bool,
    /// An area that the middle of the view cannot leave. Without one, some of the board always stays in view.
    pub bounds: Option<Rect>,
    /// A box in a corner of the window that the board is not to lie under until the player moves the camera.
    pub keep_clear: Option<Rect>,
}

#[derive(Debug)]
pub(crate) struct CameraController {
    pub(crate) camera: Camera,
    rule: CameraRule,
    /// Whether the camera has left where the rule puts it.
    moved: bool,
    /// A box around the board's objects, if it has been needed since they were last changed.
    extent: Option<Rect>,
}

impl Default for CameraController {
    fn default() -> Self {
        Self::new(Viewport::new(0.0, 0.0))
    }
}

impl CameraController {
    pub(crate) fn new(viewport: Viewport) -> Self {
        Self { camera: Camera::new(viewport), rule: CameraRule::default(), moved: false, extent: None }
    }

    pub(crate) fn set_rule(&mut self, rule: CameraRule) {
        let area = |rule: &CameraRule| rule.fit.map(|(area, _)| area);
        if area(&rule) != area(&self.rule) {
            self.extent = None;
            self.moved = false;
        }
        self.moved &= !rule.locked;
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

    pub(crate) fn is_locked(&self) -> bool {
        self.rule.locked
    }

    /// Finds how far the board reaches, before the player moves the camera.
    pub(crate) fn measure(&mut self, tree: &Tree) {
        if self.extent.is_none() && self.rule.bounds.is_none() && !self.rule.locked {
            let objects =
                tree.root(Layer::Board).subtree().filter(|node| node.is_object() && node.is_shown());
            self.extent = objects.filter_map(NodeRef::bounds).reduce(|a, b| a.union(b));
        }
    }

    /// Keeps the measure true, at the cost of what has changed.
    pub(crate) fn sync(&mut self, tree: &Tree, changes: &Changes) {
        let Some(extent) = &mut self.extent else { return };
        let changed = changes.objects.iter().filter_map(|&id| tree.object(id));
        for bounds in changed.filter(|object| object.layer() == Layer::Board).filter_map(NodeRef::bounds) {
            *extent = extent.union(bounds);
        }
    }

    /// Pans as a drag does, which may be a slip: a board that fits stays whole, and a larger one leaves no gap.
    pub(crate) fn drag(&mut self, by: Vec2) {
        let by = self.allowed_drag(by);
        if by != Vec2::ZERO {
            self.pan(by);
        }
    }

    /// Whether some of the board is out of view.
    pub(crate) fn overflows(&self) -> bool {
        let shown = self
            .rule
            .bounds
            .or(self.board())
            .map(|board| self.camera.scene_to_window().transform_rect_bbox(board));
        shown.is_some_and(|shown| !self.clear().inflate(1.0, 1.0).contains_rect(shown))
    }

    fn allowed_drag(&self, by: Vec2) -> Vec2 {
        let Some(board) = self.board() else { return by };
        let shown = self.camera.scene_to_window().transform_rect_bbox(board);
        let clear = self.clear();
        // Each is the pan that brings an edge of the board to that of the view.
        let allow = |by: f64, near: f64, far: f64| by.max(near.min(far).min(0.0)).min(near.max(far).max(0.0));
        Vec2::new(
            allow(by.x, clear.x0 - shown.x0, clear.x1 - shown.x1),
            allow(by.y, clear.y0 - shown.y0, clear.y1 - shown.y1),
        )
    }

    /// All that must not be lost, unless the game has set bounds of its own.
    fn board(&self) -> Option<Rect> {
        let areas = [self.extent, self.rule.fit.map(|(area, _)| area)];
        areas.into_iter().flatten().reduce(|a, b| a.union(b)).filter(|_| self.rule.bounds.is_none())
    }

    /// The part of the window inside the margins, where no panel is.
    pub(crate) fn clear(&self) -> Rect {
        let whole = self.camera.viewport().size.to_rect();
        let inside = self.rule.fit.map(|(_, margins)| whole - margins);
        inside.filter(|clear| clear.size().min_side() > 0.0).unwrap_or(whole)
    }

    /// Zooms in, if `area` is too small to make out.
    pub(crate) fn magnify(&mut self, area: Rect) {
        let factor = SMALLEST_FOUND / (area.size().max_side() * self.camera.zoom());
        if factor > 2.0 && factor.is_finite() {
            let at = self.camera.scene_to_window() * area.center();
            self.zoom(at, factor);
            self.pan(self.clear().center() - self.camera.scene_to_window() * area.center());
        }
    }

    pub(crate) fn zoom(&mut self, anchor: Point, factor: f64) {
        let relative = self.camera.zoom() / self.home().zoom();
        let factor = factor.clamp((LEAST_ZOOM / relative).min(1.0), (MOST_ZOOM / relative).max(1.0));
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
        let clear = self.clear();
        let room = BREATHING_ROOM / self.camera.zoom();
        if !clear.inflate(1.0, 1.0).contains_rect(self.camera.scene_to_window().transform_rect_bbox(area)) {
            self.change(|camera| camera.reveal_in(area.inflate(room, room), clear));
        }
    }

    pub(crate) fn home(&self) -> Camera {
        let viewport = self.camera.viewport();
        let whole = viewport.size.to_rect();
        let (area, margins) = self.rule.fit.unwrap_or((whole, Insets::ZERO));
        let fitted = |room: Rect| {
            let mut camera = Camera::new(viewport);
            camera.fit(area);
            camera.fit_into(area, room);
            camera
        };
        let room = whole - margins;
        let camera = if self.rule.fit.is_some() { fitted(room) } else { Camera::new(viewport) };
        let shown = camera.scene_to_window().transform_rect_bbox(area);
        let Some(corner) = self.rule.keep_clear.filter(|corner| corner.intersect(shown).area() > 0.0) else {
            return camera;
        };
        let beside = if corner.x0 > room.center().x {
            Rect { x1: corner.x0, ..room }
        } else {
            Rect { x0: corner.x1, ..room }
        };
        let level = if corner.y0 > room.center().y {
            Rect { y1: corner.y0, ..room }
        } else {
            Rect { y0: corner.y1, ..room }
        };
        let [beside, level] = [beside, level].map(fitted);
        if beside.zoom() > level.zoom() { beside } else { level }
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
        let clear = self.clear();
        // The board's edge may go a quarter of the view past the middle.
        let slack = clear.size() / (4.0 * self.camera.zoom());
        let at_home = self.home().window_to_scene() * clear.center();
        let board = self.board().filter(|_| self.moved && self.extent.is_some());
        let loose = board.map(|board| board.inflate(slack.width, slack.height).union_pt(at_home));
        if let Some(bounds) = self.rule.bounds.or(loose) {
            let middle = self.camera.window_to_scene() * clear.center();
            let held =
                Point::new(middle.x.max(bounds.x0).min(bounds.x1), middle.y.max(bounds.y0).min(bounds.y1));
            if (middle - held).length() * self.camera.zoom() > 1e-6 {
                self.camera.pan((middle - held) * self.camera.zoom());
            }
        }
    }
}
