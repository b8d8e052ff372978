//! What belongs to the host and outlives any presenter: focus, hover, the camera and a press in progress.

use palpable_scene::{Camera, Changes, Id, Layer, Mark, NodeRef, Point, Rect, Tree, Viewport};
use rustc_hash::FxHashSet;

use crate::gesture::{Gesture, Gestures};
use crate::marks::{Emphasis, Marker};
use crate::navigate::Navigator;
use crate::rig::Rig;
use crate::zones::Zones;
use crate::{Assist, CameraRule, Cause, Command, Input, Keymap, Modifiers, Pointer, Request, Source};

/// What a game says about its objects apart from the objects themselves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Highlights {
    /// What is selected, or `None` in a game with no selection.
    pub selected: Option<Vec<Id>>,
    /// Where a move may go.
    pub targets: Vec<Id>,
}

/// Turns [`Input`] into [`Request`]s, and keeps focus, hover and the camera.
#[derive(Debug)]
pub struct Interaction {
    pub(crate) zones: Zones,
    keymap: Keymap,
    rig: Rig,
    gestures: Gestures,
    marker: Marker,
    focus: Option<Focus>,
    hover: Option<Id>,
    mouse: Option<Point>,
    highlights: Highlights,
    selected: FxHashSet<Id>,
    tab_wraps: bool,
}

/// The focused object, and where it was, in case it goes.
#[derive(Clone, Copy, Debug)]
struct Focus {
    id: Id,
    zone: Id,
    layer: Layer,
    center: Point,
}

/// What one [`Interaction::sync`] found different, for the [`Mirror`](crate::Mirror).
#[derive(Clone, Debug, Default)]
pub struct Differences {
    pub(crate) nodes: Vec<Id>,
    pub(crate) zones: Vec<Id>,
    /// What to announce about a change of selection that the focused object does not show.
    pub announcement: Option<String>,
}

impl Interaction {
    /// With nothing focused, under a camera whose scene units are logical pixels.
    pub fn new(viewport: Viewport) -> Self {
        Self {
            zones: Zones::default(),
            keymap: Keymap::default(),
            rig: Rig::new(viewport),
            gestures: Gestures::default(),
            marker: Marker::default(),
            focus: None,
            hover: None,
            mouse: None,
            highlights: Highlights::default(),
            selected: FxHashSet::default(),
            tab_wraps: true,
        }
    }

    /// The focused object.
    pub fn focus(&self) -> Option<Id> {
        self.focus.map(|focus| focus.id)
    }

    /// The object under the mouse.
    pub fn hover(&self) -> Option<Id> {
        self.hover
    }

    /// The camera.
    pub fn camera(&self) -> Camera {
        self.rig.camera
    }

    /// The keys.
    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    /// The selected objects that a player can reach.
    pub fn selected(&self) -> &[Id] {
        self.highlights.selected.as_deref().unwrap_or_default()
    }

    /// Whether an object is selected, or `None` in a game with no selection.
    pub fn is_selected(&self, id: Id) -> Option<bool> {
        self.highlights.selected.is_some().then(|| self.selected.contains(&id))
    }

    /// Names the selection.
    pub fn status(&self, tree: &Tree) -> String {
        let labels: Vec<&str> =
            self.selected().iter().take(6).filter_map(|&id| Some(tree.node(id)?.label())).collect();
        match labels.len() {
            0 => "Nothing selected".into(),
            1..=5 => format!("{}, selected", labels.join("; ")),
            _ => format!("{} selected", self.selected().len()),
        }
    }

    /// Makes Tab past the last stop give up focus, for a board that is one part of a larger window.
    pub fn let_tab_leave(&mut self) {
        self.tab_wraps = false;
    }

    /// Sets what the game asks of the camera.
    pub fn set_camera_rule(&mut self, rule: CameraRule) {
        self.rig.set_rule(rule);
    }

    /// Changes the viewport. An empty one leaves the camera as it was.
    pub fn resize(&mut self, viewport: Viewport) {
        if !viewport.is_empty() {
            self.rig.resize(viewport);
        }
    }

    /// Moves focus to an object and brings it into view, or takes focus away.
    pub fn set_focus(&mut self, tree: &Tree, id: Option<Id>) {
        self.focus = None;
        if let Some(object) = id.and_then(|id| tree.object(id)) {
            self.hold(object);
            self.reveal(object);
        }
    }

    /// Pans, if need be, to show an object.
    pub fn reveal(&mut self, object: NodeRef<'_>) {
        if let Some(bounds) = object.main_bounds().filter(|_| object.layer() == Layer::Board) {
            self.rig.reveal(bounds);
        }
    }

    /// Follows a change of the scene or, if given, of the highlights.
    pub fn sync(&mut self, tree: &Tree, changes: &Changes, highlights: Option<Highlights>) -> Differences {
        let zones = self.zones.sync(tree, changes);
        self.marker.sync(tree, changes);
        if let Some(focus) = self.focus {
            let to_window = |layer, point| self.camera().layer_to_window(layer) * point;
            let distance = |node: NodeRef<'_>| {
                to_window(node.layer(), node.center()).distance(to_window(focus.layer, focus.center))
            };
            match tree.object(focus.id) {
                Some(object) if changes.objects.contains(&focus.id) => self.hold(object),
                Some(_) => {}
                None => self.set_focus(tree, self.navigator(tree).nearest(focus.zone, distance)),
            }
        }
        let mut differences = Differences { nodes: changes.objects.clone(), zones, announcement: None };
        if let Some(highlights) = highlights {
            self.set_highlights(tree, highlights, &mut differences);
        }
        differences
    }

    fn set_highlights(&mut self, tree: &Tree, mut highlights: Highlights, differences: &mut Differences) {
        let (had_selection, mut selected) = (self.highlights.selected.is_some(), FxHashSet::default());
        if let Some(ids) = &mut highlights.selected {
            ids.retain(|&id| tree.object(id).is_some() && selected.insert(id));
        } else if had_selection {
            highlights.selected = Some(Vec::new());
        }
        let changed: Vec<Id> = selected.symmetric_difference(&self.selected).copied().collect();
        if !had_selection && highlights.selected.is_some() {
            differences.nodes.extend(tree.objects().map(NodeRef::id));
        }
        (self.highlights, self.selected) = (highlights, selected);
        let shown_by_focus = self.focus().is_some_and(|focus| changed.contains(&focus));
        if had_selection && !changed.is_empty() && !shown_by_focus {
            differences.announcement = Some(self.status(tree));
        }
        differences.nodes.extend(changed);
    }

    /// Looks again at what is under the mouse, after the scene or the camera has moved.
    pub fn refresh_hover(&mut self, tree: &Tree) -> Option<Request> {
        let hover =
            self.mouse.filter(|_| !self.gestures.is_dragging()).and_then(|at| tree.hit(&self.camera(), at));
        (std::mem::replace(&mut self.hover, hover) != hover).then_some(Request::Hover(hover))
    }

    /// Acts on an input. For a pointer going down or up, `hit` is the object under it.
    pub fn handle(&mut self, tree: &Tree, input: &Input, hit: Option<Id>) -> Vec<Request> {
        let before = self.focus();
        let request = match *input {
            Input::KeyDown { chord, repeat } => {
                let cause = Cause { source: Source::Keyboard, modifiers: chord.modifiers(), repeat };
                self.keymap.command(chord).and_then(|command| self.command(tree, command, cause))
            }
            Input::PointerDown(pointer, at, _) if at.is_finite() => {
                self.gestures.down(pointer, at, hit);
                None
            }
            Input::PointerMove(pointer, at) if at.is_finite() => {
                self.mouse = (!matches!(pointer, Pointer::Touch(_))).then_some(at);
                match self.gestures.moved(pointer, at) {
                    Some(Gesture::Pan(by)) => self.rig.pan(by),
                    Some(Gesture::Pinch(from, to)) => self.rig.pinch(from, to),
                    _ => {}
                }
                None
            }
            Input::PointerUp(pointer, at, modifiers) => self.release(tree, pointer, at, modifiers, hit),
            Input::Assist(action, id) => self.assist(tree, action, id),
            _ => {
                match *input {
                    Input::PointerLeft => self.mouse = None,
                    Input::Zoom(at, factor) => self.rig.zoom(at, factor),
                    Input::Pan(by) => self.rig.pan(by),
                    Input::Interrupted => self.gestures = Gestures::default(),
                    _ => {}
                }
                None
            }
        };
        let moved = self.focus().filter(|&id| Some(id) != before).map(Request::Focus);
        [self.refresh_hover(tree), moved, request].into_iter().flatten().collect()
    }

    /// The marks for hover, targets, selection and focus, bottom first.
    pub fn marks(&mut self, tree: &Tree) -> Vec<Mark> {
        let targets = self.highlights.targets.iter().map(|&id| (id, Emphasis::Target));
        let selected = self.highlights.selected.iter().flatten().map(|&id| (id, Emphasis::Selected));
        let (hover, focus) =
            (self.hover.map(|id| (id, Emphasis::Hover)), self.focus.map(|f| (f.id, Emphasis::Focus)));
        self.marker.marks(
            tree,
            self.rig.camera,
            hover.into_iter().chain(targets).chain(selected).chain(focus),
        )
    }

    fn release(
        &mut self,
        tree: &Tree,
        pointer: Pointer,
        at: Point,
        modifiers: Modifiers,
        hit: Option<Id>,
    ) -> Option<Request> {
        let Gesture::Click(object) = self.gestures.up(pointer, hit)? else { return None };
        let source = if matches!(pointer, Pointer::Touch(_)) { Source::Touch } else { Source::Mouse };
        let cause = Cause { source, modifiers, repeat: false };
        let Some(id) = object else {
            let on_board = pointer != Pointer::Secondary && self.camera().viewport().contains(at);
            return on_board.then(|| Request::PressEmpty(self.camera().window_to_scene() * at, cause));
        };
        self.hold(tree.object(id)?);
        self.act(tree, pointer == Pointer::Secondary, cause)
    }

    fn assist(&mut self, tree: &Tree, action: Assist, id: Id) -> Option<Request> {
        let object = tree.object(id)?;
        self.reveal(object);
        if action != Assist::Reveal {
            self.hold(object);
        }
        matches!(action, Assist::Activate | Assist::Secondary)
            .then(|| self.act(tree, action == Assist::Secondary, Source::ScreenReader.into()))?
    }

    fn command(&mut self, tree: &Tree, command: Command, cause: Cause) -> Option<Request> {
        let (focus, view) =
            (self.focus().and_then(|id| tree.object(id)), self.camera().viewport().size.to_rect());
        match command {
            Command::Activate | Command::Secondary => {
                return self.act(tree, command == Command::Secondary, cause);
            }
            Command::Cancel => {
                self.gestures = Gestures::default();
                return Some(Request::Cancel(cause));
            }
            Command::Help => return Some(Request::Help),
            Command::NextPresenter => return (!cause.repeat).then_some(Request::NextPresenter),
            Command::ZoomIn => self.rig.zoom(self.zoom_anchor(view), 1.25),
            Command::ZoomOut => self.rig.zoom(self.zoom_anchor(view), 0.8),
            Command::ResetView => self.rig.reset(),
            Command::Pan(direction) => self.rig.pan(direction.vector() * -view.size().min_side() / 5.0),
            _ => {
                let (navigator, forward) = (self.navigator(tree), command != Command::PreviousStop);
                let is_tab = matches!(command, Command::NextStop | Command::PreviousStop);
                let to = match focus {
                    None => navigator.entry(forward),
                    Some(from) if is_tab => navigator.tab(from, forward, self.tab_wraps),
                    Some(from) => navigator.within_zone(from, command),
                };
                if to.is_some() || is_tab {
                    self.set_focus(tree, to);
                }
            }
        }
        None
    }

    /// Activates the focused object, unless it is disabled.
    fn act(&self, tree: &Tree, secondary: bool, cause: Cause) -> Option<Request> {
        let id = self.focus().filter(|&id| tree.object(id).is_some_and(|object| !object.is_disabled()))?;
        Some(if secondary { Request::Secondary(id, cause) } else { Request::Activate(id, cause) })
    }

    fn zoom_anchor(&self, view: Rect) -> Point {
        let focus = self.focus.filter(|focus| focus.layer == Layer::Board);
        focus
            .map(|focus| self.camera().scene_to_window() * focus.center)
            .filter(|&at| view.contains(at))
            .unwrap_or(view.center())
    }

    /// Focuses an object without moving the camera.
    fn hold(&mut self, object: NodeRef<'_>) {
        let zone = object.zone().map_or(object.layer().root(), NodeRef::id);
        self.focus = Some(Focus { id: object.id(), zone, layer: object.layer(), center: object.center() });
        self.zones.remember(object);
    }

    fn navigator<'a>(&'a self, tree: &'a Tree) -> Navigator<'a> {
        Navigator { tree, zones: &self.zones, selected: self.selected() }
    }
}
