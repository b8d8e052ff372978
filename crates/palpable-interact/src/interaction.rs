//! What belongs to the host and outlives any presenter: focus, hover, the camera and a press in progress.

mod actions;
mod aim;
mod controls;
mod keys;
mod overlay;
mod pointer;
mod scanning;
mod scroll;
mod sync;
mod words;

use std::cell::OnceCell;
use std::rc::Rc;
use std::time::Duration;

use palpable_scene::{Camera, Id, Layer, NodeRef, Point, Tree, Viewport};
use rustc_hash::FxHashSet;

use crate::camera_controller::CameraController;
use crate::editor::{Edit, LineEditor};
use crate::field::{self, Field};
use crate::gesture::Gestures;
use crate::marks::Marker;
use crate::navigate::Navigator;
use crate::scan::{Choice, Scan};
use crate::scrolling::Scroller;
use crate::zones::Zones;
use crate::{
    ActionInfo, Assist, CameraRule, Highlights, Input, KeyName, OwnMark, Phrases, PlateStyle, Request,
    Settings, Source,
};

/// Turns [`Input`] into [`Request`]s, and keeps focus, hover and the camera.
#[derive(Debug, Default)]
pub struct Interaction {
    /// The player's keys and options.
    pub settings: Settings,
    /// The language that it speaks.
    pub phrases: Phrases,
    /// How tooltips, captions and scroll bars look.
    pub plate_style: PlateStyle,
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
    /// The last object to have focus outside a dialog, other than an action's button.
    subject: Option<Id>,
    /// The kind of input that the player last acted with.
    source: Option<Source>,
    actions: Rc<[ActionInfo]>,
    keys: keys::KeyState,
    last_tap: Option<aim::Tap>,
    /// What can scroll, outer ones first, unless the scene has changed since that was worked out.
    scrollers: OnceCell<Vec<Scroller>>,
    /// The gamepad's button that goes on to the next choice of a scan by two switches.
    advancing_button: Option<KeyName>,
    scan: Scan,
    /// When a scan by one switch next moves on.
    scan_at: Option<Duration>,
    now: Duration,
    requests: Vec<Request>,
    /// Nodes that the mirror must look at again though the scene has not changed.
    touched: Vec<Id>,
    tab_leaves: bool,
    /// Whether focus goes unmarked, because the player is pointing.
    is_focus_hidden: bool,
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

    /// The object that an action is about: the focused one, or the last to be so before focus went to a button.
    pub fn subject(&self, tree: &Tree) -> Option<Id> {
        let focus = self.focus().and_then(|id| tree.object(id));
        match focus {
            Some(object) if object.semantics().action.is_empty() => Some(object.id()),
            _ => self.subject.filter(|&id| focus.is_some() && self.zones.admits(tree, id)),
        }
    }

    /// The kind of input that the player last acted with.
    pub fn source(&self) -> Option<Source> {
        self.source
    }

    /// The modal zone that holds focus.
    pub fn modal(&self) -> Option<Id> {
        self.zones.modals.last().copied()
    }

    /// Whether the player can pan and zoom now.
    pub fn can_move_camera(&self) -> bool {
        !self.controller.is_locked() && self.modal().is_none()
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

    /// The game's own marks on an object.
    pub fn own_marks(&self, id: Id) -> &[OwnMark] {
        self.highlights.marks.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The objects that a switch would now choose among, while a scan is running.
    pub fn scanned(&self) -> Option<&[Id]> {
        self.scan.current().map(|choice| match choice {
            Choice::Object(id) => std::slice::from_ref(id),
            Choice::Group { objects, .. } => objects,
            Choice::Step(..) | Choice::Back | Choice::Cancel | Choice::Menu => &[],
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

    /// Changes the settings. A scan starts afresh if the number of switches changes.
    pub fn set_settings(&mut self, settings: Settings) {
        if settings.switches != self.settings.switches {
            self.advancing_button = None;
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
            None => {
                self.focus = None;
                self.field = None;
            }
        }
    }

    /// Moves focus to an object that the player has asked for by name, and zooms in if it is tiny.
    pub fn go_to(&mut self, tree: &Tree, id: Id) {
        self.set_focus(tree, Some(id));
        let Some(object) = tree.object(id).filter(|_| self.focus() == Some(id)) else { return };
        self.is_focus_hidden = false;
        self.requests.push(Request::Focus(id));
        if let Some(bounds) = object.main_bounds().filter(|_| object.layer() == Layer::Board) {
            self.controller.magnify(bounds);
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

    /// Shows an object that the player has not asked for. In a list, only that scrolls, and the panel around it stays.
    pub fn reveal_gently(&mut self, object: NodeRef<'_>) {
        let list = object.zone().filter(|zone| zone.semantics().scrolling);
        match list.zip(object.paint_bounds()) {
            Some((list, bounds)) => self.scroll_to([list].into_iter(), bounds),
            None => self.reveal(object),
        }
    }

    /// Acts on an input at the time `now`. For a pointer going down or up, `hit` is the object under it.
    pub fn handle(&mut self, tree: &Tree, input: &Input, hit: Option<Id>, now: Duration) -> Vec<Request> {
        self.reporting(tree, now, |this| match *input {
            Input::KeyDown { chord, repeat } => this.key_down(tree, chord, repeat),
            Input::KeyUp(_) => this.keys.swallows_text = false,
            Input::Text(ref text) => this.type_text(tree, text),
            Input::Compose(ref text) => this.edit(tree, Edit::Compose(text)),
            Input::SetText(ref text) => this.edit(tree, Edit::Replace(text)),
            Input::SetCaret(ends) => this.edit(tree, Edit::Select(ends)),
            Input::Assist(action, id) => this.assist(tree, action, id),
            Input::Action(ref name) => this.run(tree, name, Source::Keyboard.into()),
            _ => this.pointer(tree, input, hit),
        })
    }

    /// Runs an action by its id or label, or says why it cannot be.
    pub fn run_action(&mut self, tree: &Tree, name: &str) -> Vec<Request> {
        let source = self.source.unwrap_or(Source::Keyboard);
        self.reporting(tree, self.now, |this| this.run(tree, name, source.into()))
    }

    /// When [`Self::advance`] is next needed, for a scan.
    pub fn next_wake(&self) -> Option<Duration> {
        self.scan_at
    }

    /// Does what has come due by `now`.
    pub fn advance(&mut self, tree: &Tree, now: Duration) -> Vec<Request> {
        self.reporting(tree, now, |this| {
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
        let camera = self.camera();
        self.now = now;
        work(self);
        self.refresh_hover(tree);
        if self.camera() != camera {
            self.scrollers.take();
        }
        let mut requests = Vec::new();
        if self.hover != hover {
            requests.push(Request::Hover(self.hover));
            if let Some(node) = self.hover.and_then(|id| tree.node(id)).filter(|_| self.settings.speak_hover)
            {
                requests.push(Request::Answer(node.label().into()));
            }
        }
        if let Some(id) = self.focus().filter(|&id| Some(id) != focus) {
            requests.push(Request::Focus(id));
        }
        requests.append(&mut self.requests);
        requests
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
            self.note_source(Source::ScreenReader);
            self.hold(tree, object);
        }
        let cause = Source::ScreenReader.into();
        match action {
            Assist::Activate => self.activate(tree, cause),
            Assist::Secondary => self.secondary(tree, cause),
            Assist::Increment => self.adjust(tree, 1, cause),
            Assist::Decrement => self.adjust(tree, -1, cause),
            Assist::Focus | Assist::Reveal => {}
        }
    }

    fn note_source(&mut self, source: Source) {
        self.source = Some(source);
        self.is_focus_hidden = matches!(source, Source::Mouse | Source::Touch);
    }

    /// Focuses an object without moving the camera.
    fn hold(&mut self, tree: &Tree, object: NodeRef<'_>) {
        let (id, zone) = (object.id(), object.zone().map_or(object.layer().root(), NodeRef::id));
        self.focus = Some(Focus { id, zone, layer: object.layer(), center: object.center() });
        self.zones.remember(object);
        if self.modal().is_none() && object.semantics().action.is_empty() {
            self.subject = Some(id);
        }
        // The game's text is the truth; the editor only keeps the caret while they agree.
        let text = field::contents(object).map(|(text, _)| text);
        let kept = self.field.take().filter(|field| field.id == id && Some(field.editor.text()) == text);
        self.field = kept.or_else(|| {
            let text = text?;
            let family = object.children().find_map(|child| child.text()?.family());
            Some(Field { id, editor: LineEditor::new(tree.fonts(), family, text) })
        });
        if let Some(caret) = self.field.as_ref().map(|field| field.editor.caret()) {
            self.touched.push(id);
            self.scroll_to([object].into_iter(), field::stretch(object, caret - 0.5, caret + 0.5));
        }
    }

    fn navigator<'a>(&'a self, tree: &'a Tree) -> Navigator<'a> {
        Navigator { tree, zones: &self.zones, highlights: &self.highlights }
    }
}
