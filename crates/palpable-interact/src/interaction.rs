//! What belongs to the host and outlives any presenter: focus, hover, the camera and a press in progress.

mod keys;
mod overlay;
mod pointer;
mod scanning;
mod sync;
mod words;

use std::time::Duration;

use palpable_scene::{Camera, Id, Layer, NodeRef, Point, Rect, Role, Tree, Vec2, Viewport};
use rustc_hash::FxHashSet;

use crate::camera_controller::CameraController;
use crate::editor::LineEditor;
use crate::field::{self, Field};
use crate::gesture::Gestures;
use crate::marks::Marker;
use crate::navigate::Navigator;
use crate::scan::{Choice, Scan};
use crate::zones::Zones;
use crate::{Assist, CameraRule, Cause, Cue, Highlights, Input, Phrases, Request, Settings, Source};

/// Turns [`Input`] into [`Request`]s, and keeps focus, hover and the camera.
#[derive(Debug, Default)]
pub struct Interaction {
    /// The player's keys and options.
    pub settings: Settings,
    /// The language that it speaks.
    pub phrases: Phrases,
    /// Text to show at the top of the window.
    pub caption: Option<String>,
    /// What stands wrong, such as a game that is not being saved.
    pub(crate) notices: Vec<String>,
    pub(crate) zones: Zones,
    pub(crate) field: Option<Field>,
    controller: CameraController,
    gestures: Gestures,
    marker: Marker,
    focus: Option<Focus>,
    pub(crate) hover: Option<Id>,
    pub(crate) mouse: Option<Point>,
    /// How many times the player has put something down on one of its targets.
    pub(crate) placings: u64,
    revision: u64,
    highlights: Highlights,
    selected: FxHashSet<Id>,
    /// Each modal zone that is open, outermost first, with what had focus before it.
    returns: Vec<(Id, Option<Id>)>,
    /// The object whose description shows: the last to be hovered or moved to by key.
    explained: Option<Id>,
    keys: keys::KeyState,
    scan: Scan,
    /// When a scan by one switch next moves on.
    scan_at: Option<Duration>,
    now: Duration,
    requests: Vec<Request>,
    /// Nodes that the mirror must look at again though the scene has not changed.
    touched: Vec<Id>,
    tab_leaves: bool,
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
}

impl Interaction {
    /// With nothing focused, under a camera whose scene units are logical pixels.
    pub fn new(viewport: Viewport) -> Self {
        Self { controller: CameraController::new(viewport), ..Self::default() }
    }

    /// The focused object.
    pub fn focus(&self) -> Option<Id> {
        self.focus.map(|focus| focus.id)
    }

    /// The camera.
    pub fn camera(&self) -> Camera {
        self.controller.camera
    }

    /// The selected objects that a player can reach.
    pub fn selected(&self) -> &[Id] {
        self.highlights.selected.as_deref().unwrap_or_default()
    }

    /// Whether an object is selected, or `None` in a game with no selection.
    pub fn is_selected(&self, id: Id) -> Option<bool> {
        self.highlights.selected.is_some().then(|| self.selected.contains(&id))
    }

    /// Whether a move may go to an object.
    pub fn is_target(&self, id: Id) -> bool {
        self.highlights.targets.contains(&id)
    }

    /// Where a move may go.
    pub fn targets(&self) -> &[Id] {
        &self.highlights.targets
    }

    /// The objects that a switch would now choose among, while a scan is running.
    pub fn scanned(&self) -> Option<&[Id]> {
        self.scan.current().map(|choice| match choice {
            Choice::Object(id) => std::slice::from_ref(id),
            Choice::Group { objects, .. } => objects,
            Choice::Back | Choice::Cancel | Choice::Settings => &[],
        })
    }

    /// Whether focus can go to an object: it shows, and no modal zone shuts it out.
    pub fn can_reach(&self, tree: &Tree, id: Id) -> bool {
        self.zones.admits(tree, id)
    }

    /// Where Tab would land at each stop, in order.
    pub fn tab_stops(&self, tree: &Tree) -> Vec<Id> {
        let navigator = self.navigator(tree);
        self.zones.stops().into_iter().filter_map(|stop| navigator.land(stop)).collect()
    }

    /// A number that differs whenever an object, a zone, the selection or the targets may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn has_selection(&self) -> bool {
        self.highlights.selected.is_some()
    }

    /// Changes the settings. A scan starts afresh if its switches or its speed change.
    pub fn set_settings(&mut self, settings: Settings) {
        if (settings.switches, settings.scan_seconds) != (self.settings.switches, self.settings.scan_seconds)
        {
            self.scan = Scan::default();
            self.scan_at = None;
        }
        self.settings = settings;
    }

    /// Sets the messages that stay at the top of the window and in a screen reader's tree.
    pub fn set_notices(&mut self, notices: Vec<String>) {
        if notices != self.notices {
            self.notices = notices;
            self.revision += 1;
        }
    }

    /// Makes Tab past the last stop give up focus, for a board that is one part of a larger window.
    pub fn let_tab_leave(&mut self) {
        self.tab_leaves = true;
    }

    /// Sets what the game asks of the camera.
    pub fn set_camera_rule(&mut self, rule: CameraRule) {
        self.controller.set_rule(rule);
    }

    /// Changes the viewport. An empty one leaves the camera as it was.
    pub fn resize(&mut self, viewport: Viewport) {
        if !viewport.is_empty() {
            self.controller.resize(viewport);
        }
    }

    /// Moves focus to an object and brings it into view, or takes focus away. A modal zone keeps focus in itself.
    pub fn set_focus(&mut self, tree: &Tree, id: Option<Id>) {
        match id.and_then(|id| tree.object(id)) {
            Some(object) if self.zones.admits(tree, object.id()) => {
                self.hold(tree, object);
                self.reveal(object);
            }
            Some(object) => {
                if let Some((_, before)) = self.returns.first_mut() {
                    *before = Some(object.id());
                }
            }
            None => (self.focus, self.field) = (None, None),
        }
    }

    /// Pans or scrolls, if need be, to show an object.
    pub fn reveal(&mut self, object: NodeRef<'_>) {
        if let Some(bounds) =
            object.paint_bounds().filter(|_| object.lineage().skip(1).any(|node| node.semantics().scrolling))
        {
            self.scroll_to(object.lineage().skip(1), bounds);
        } else if let Some(bounds) = object.main_bounds().filter(|_| object.layer() == Layer::Board) {
            self.controller.reveal(bounds);
        }
    }

    /// Acts on an input at the time `now`. For a pointer going down or up, `hit` is the object under it.
    pub fn handle(&mut self, tree: &Tree, input: &Input, hit: Option<Id>, now: Duration) -> Vec<Request> {
        self.reporting(tree, now, |this| match *input {
            Input::KeyDown { chord, repeat } => this.key_down(tree, chord, repeat),
            Input::KeyUp(_) => this.keys.swallows_text = false,
            Input::Text(ref text) => this.type_text(tree, text),
            Input::Compose(ref text) => this.edit(tree, crate::editor::Edit::Compose(text)),
            Input::SetText(ref text) => this.edit(tree, crate::editor::Edit::Replace(text)),
            Input::SetCaret(ends) => this.edit(tree, crate::editor::Edit::Select(ends)),
            Input::Assist(action, id) => this.assist(tree, action, id),
            _ => this.pointer(tree, input, hit),
        })
    }

    /// When [`Self::advance`] is next needed, for a long press or a scan.
    pub fn next_wake(&self) -> Option<Duration> {
        self.gestures.long_press_at().into_iter().chain(self.scan_at).min()
    }

    /// Does what has come due by `now`.
    pub fn advance(&mut self, tree: &Tree, now: Duration) -> Vec<Request> {
        self.reporting(tree, now, |this| {
            if let Some(object) = this.gestures.take_long_press(now).and_then(|id| tree.object(id)) {
                this.hold(tree, object);
                this.act(tree, true, Source::Touch.into());
            }
            if this.scan_at.take_if(|at| *at <= now).is_some() {
                this.scan.advance(true);
                this.offer_choice(tree);
            }
        })
    }

    /// What has been asked for since input was last handled, such as scrolling to a new focus.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Runs `work`, and gives the requests that came of it, after any change of hover or focus.
    fn reporting(&mut self, tree: &Tree, now: Duration, work: impl FnOnce(&mut Self)) -> Vec<Request> {
        let focus = self.focus();
        let hover = self.hover;
        self.now = now;
        work(self);
        self.refresh_hover(tree);
        let hovered = (self.hover != hover).then_some(Request::Hover(self.hover));
        let spoken = self
            .hover
            .filter(|_| hovered.is_some() && self.settings.speak_hover)
            .and_then(|id| tree.node(id));
        let moved = self.focus().filter(|&id| Some(id) != focus).map(Request::Focus);
        [hovered, spoken.map(|node| Request::Answer(node.label().into())), moved]
            .into_iter()
            .flatten()
            .chain(self.take_requests())
            .collect()
    }

    fn refresh_hover(&mut self, tree: &Tree) {
        let under =
            self.mouse.filter(|_| !self.gestures.is_dragging()).and_then(|at| tree.hit(&self.camera(), at));
        let hover = under.filter(|&id| self.zones.admits(tree, id));
        if std::mem::replace(&mut self.hover, hover) != hover {
            self.explained = hover;
        }
    }

    fn assist(&mut self, tree: &Tree, action: Assist, id: Id) {
        let Some(object) = tree.object(id).filter(|_| self.zones.admits(tree, id)) else { return };
        self.reveal(object);
        if action != Assist::Reveal {
            self.hold(tree, object);
        }
        match action {
            Assist::Activate | Assist::Secondary => {
                self.act(tree, action == Assist::Secondary, Source::ScreenReader.into())
            }
            Assist::Increment | Assist::Decrement => {
                _ = self.adjust(tree, action == Assist::Increment, Source::ScreenReader.into())
            }
            Assist::Focus | Assist::Reveal => {}
        }
    }

    /// Activates the focused object, if it can be.
    fn act(&mut self, tree: &Tree, secondary: bool, cause: Cause) {
        let Some(object) = self.focus().and_then(|id| tree.object(id)) else { return };
        self.keys.activated = !secondary;
        if object.is_disabled() {
            self.requests.push(Request::Cue(Cue::Refuse, Some(object.id())));
        } else if object.semantics().role == Some(Role::Readout) {
            self.requests.push(Request::Answer(object.label().into()));
        } else {
            self.requests.push(if secondary {
                Request::Secondary(object.id(), cause)
            } else {
                Request::Activate(object.id(), cause)
            });
        }
    }

    /// Steps the focused object, and says whether it is a stepper.
    fn adjust(&mut self, tree: &Tree, up: bool, cause: Cause) -> bool {
        let stepper = self
            .focus()
            .and_then(|id| tree.object(id))
            .filter(|node| matches!(node.semantics().role, Some(Role::Stepper(_))));
        let enabled = stepper.filter(|node| !node.is_disabled());
        self.requests.extend(enabled.map(|node| Request::Adjust(node.id(), if up { 1 } else { -1 }, cause)));
        stepper.is_some()
    }

    /// Focuses an object without moving the camera.
    fn hold(&mut self, tree: &Tree, object: NodeRef<'_>) {
        let (id, zone) = (object.id(), object.zone().map_or(object.layer().root(), NodeRef::id));
        self.focus = Some(Focus { id, zone, layer: object.layer(), center: object.center() });
        self.zones.remember(object);
        // The game's text is the truth; the editor only keeps the caret while they agree.
        let text = field::contents(object).map(|(text, _)| text);
        let kept = self.field.take().filter(|field| field.id == id && Some(field.editor.text()) == text);
        self.field = kept.or_else(|| Some(Field { id, editor: LineEditor::new(tree.fonts(), text?) }));
        if let Some(caret) = self.field.as_ref().map(|field| field.editor.caret()) {
            self.touched.push(id);
            self.scroll_to([object].into_iter(), field::stretch(object, caret - 0.5, caret + 0.5));
        }
    }

    /// Has each of `around` that scrolls, innermost first, show a box of its layer.
    fn scroll_to<'a>(&mut self, around: impl Iterator<Item = NodeRef<'a>>, mut area: Rect) {
        for (node, (window, _)) in
            around.filter(|node| node.semantics().scrolling).filter_map(|node| Some((node, node.clip()?)))
        {
            let window = window.bounds();
            let own = node.to_layer().inverse().transform_rect_bbox(area);
            let least = |start: f64, end: f64| (end + 6.0).max(0.0).min(start - 6.0);
            let by = Vec2::new(
                least(own.x0 - window.x0, own.x1 - window.x1),
                least(own.y0 - window.y0, own.y1 - window.y1),
            );
            if by != Vec2::ZERO && by.is_finite() {
                self.requests.push(Request::Scroll(node.id(), by));
            }
            area = node.to_layer().transform_rect_bbox(own - by);
        }
    }

    fn navigator<'a>(&'a self, tree: &'a Tree) -> Navigator<'a> {
        Navigator { tree, zones: &self.zones, highlights: &self.highlights }
    }
}
