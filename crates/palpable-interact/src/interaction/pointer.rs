//! What the mouse and fingers do.

use palpable_scene::{Id, NodeRef, Point, Role, Tree, Vec2};

use super::Interaction;
use crate::editor::Edit;
use crate::field::contents;
use crate::gesture::{Drag, Gesture, Gestures};
use crate::{Cause, Input, Modifiers, Pointer, Request, Source};

/// How many logical pixels a wheel scrolls for a turn that would zoom by a factor of e.
const WHEEL_TRAVEL: f64 = 260.0;

impl Interaction {
    pub(super) fn pointer(&mut self, tree: &Tree, input: &Input, hit: Option<Id>) {
        let hit = hit.filter(|&id| self.zones.admits(tree, id));
        let is_free = self.returns.is_empty();
        match *input {
            Input::PointerDown(pointer, at, _) if at.is_finite() => {
                let object = hit.and_then(|id| tree.object(id));
                let movable = object
                    .filter(|_| !matches!(pointer, Pointer::Secondary | Pointer::Middle))
                    .and_then(|object| self.carried_for(object));
                let drag = match (movable, self.scroller(tree, at)) {
                    (Some(node), _) => Drag::Carry(node),
                    (_, Some(node)) if matches!(pointer, Pointer::Touch(_)) => Drag::Scroll(node),
                    _ if is_free && (hit.is_none() || pointer == Pointer::Middle) => Drag::Pan,
                    _ => Drag::Nothing,
                };
                self.gestures.down(pointer, at, hit, drag, self.now);
            }
            Input::PointerMove(pointer, at) if at.is_finite() => {
                self.mouse = (!matches!(pointer, Pointer::Touch(_))).then_some(at);
                match self.gestures.moved(pointer, at) {
                    Some(Gesture::Pan(by)) => self.controller.pan(by),
                    Some(Gesture::Scroll(node, by)) => self.requests.push(Request::Scroll(node, -by)),
                    Some(Gesture::Pinch(from, to)) if is_free => self.controller.pinch(from, to),
                    Some(Gesture::Lift(id)) => {
                        if let Some(object) = tree.object(id) {
                            self.hold(tree, object);
                        }
                        self.requests.push(Request::Drag(id, cause(pointer, Modifiers::default())));
                    }
                    _ => {}
                }
            }
            Input::PointerUp(pointer, at, modifiers) => match self.gestures.up(pointer, hit) {
                Some(Gesture::Click(object)) => {
                    self.click(tree, pointer, at, cause(pointer, modifiers), object)
                }
                Some(Gesture::Drop(held, carried)) => {
                    self.drop(tree, held, carried, at, hit, cause(pointer, modifiers))
                }
                _ => {}
            },
            Input::Zoom(at, factor) => match self.scroller(tree, at) {
                Some(node) if factor > 0.0 => {
                    self.requests.push(Request::Scroll(node, Vec2::new(0.0, -factor.ln() * WHEEL_TRAVEL)))
                }
                _ if is_free => self.controller.zoom(at, factor),
                _ => {}
            },
            Input::Pan(by) if is_free => self.controller.pan(by),
            Input::PointerLeft => self.mouse = None,
            Input::Interrupted if self.gestures.carried().is_some() => self.cancel(Source::Mouse.into()),
            Input::Interrupted => self.gestures = Gestures::default(),
            _ => {}
        }
    }

    /// The node that dragging an object would carry, if it can be dragged.
    pub fn carried_for(&self, object: NodeRef<'_>) -> Option<Id> {
        let is_own = |node: &NodeRef<'_>| node.id() == object.id() || !node.is_object();
        let part = || {
            object
                .subtree()
                .find(|node| node.semantics().movable && node.is_shown() && is_own(node))
                .map(NodeRef::id)
        };
        let given = self.highlights.carried.iter().find(|(place, _)| *place == object.id());
        given.map(|(_, piece)| *piece).or_else(part).filter(|_| !object.is_disabled())
    }

    /// The node that is being dragged, and how far from its place in logical pixels.
    pub fn carried(&self) -> Option<(Id, Vec2)> {
        self.gestures.carried()
    }

    /// The innermost zone at a point that scrolls.
    fn scroller(&self, tree: &Tree, at: Point) -> Option<Id> {
        let shows_point = |zone: &NodeRef<'_>| {
            let to_window = self.camera().layer_to_window(zone.layer()) * zone.to_layer();
            zone.semantics().scrolling
                && zone
                    .clip()
                    .is_some_and(|(window, _)| to_window.transform_rect_bbox(window.bounds()).contains(at))
        };
        self.zones.open().into_iter().filter_map(|id| tree.node(id)).rfind(shows_point).map(NodeRef::id)
    }

    fn click(&mut self, tree: &Tree, pointer: Pointer, at: Point, cause: Cause, object: Option<Id>) {
        let Some(object) = object.and_then(|id| tree.object(id)) else {
            let on_board = pointer != Pointer::Secondary
                && self.returns.is_empty()
                && self.camera().viewport().contains(at);
            return self
                .requests
                .extend(on_board.then(|| Request::PressEmpty(self.camera().window_to_scene() * at, cause)));
        };
        self.hold(tree, object);
        let point = self.camera().layer_to_window(object.layer()).inverse() * at;
        match (&object.semantics().role, contents(object)) {
            _ if pointer == Pointer::Secondary => self.act(tree, true, cause),
            (_, Some((_, size))) => {
                self.edit(tree, Edit::Point((object.content_to_layer().inverse() * point).x / size))
            }
            (Some(Role::Stepper(_)), _) => {
                _ = self.adjust(
                    tree,
                    object.bounds().is_some_and(|bounds| point.x >= bounds.center().x),
                    cause,
                )
            }
            _ => self.act(tree, false, cause),
        }
    }

    /// Lets go over a target if one is under the point, even beneath something else, or else over what is on top.
    fn drop(&mut self, tree: &Tree, held: Id, carried: Id, at: Point, hit: Option<Id>, cause: Cause) {
        let is_carried =
            |id: Id| tree.node(id).is_some_and(|node| node.lineage().any(|above| above.id() == carried));
        let target = tree.hit_all(&self.camera(), at).into_iter().find(|&id| self.is_target(id));
        let onto = target.or(hit).filter(|&id| !is_carried(id));
        if let Some(object) = onto.and_then(|id| tree.object(id)) {
            self.hold(tree, object);
        }
        self.keys.activated = true;
        self.requests.push(Request::Drop(held, onto, cause));
    }
}

fn cause(pointer: Pointer, modifiers: Modifiers) -> Cause {
    Cause {
        source: if matches!(pointer, Pointer::Touch(_)) { Source::Touch } else { Source::Mouse },
        modifiers,
        repeat: false,
    }
}
