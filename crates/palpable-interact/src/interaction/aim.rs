//! What the player meant by a press or a drop that was not exact. The hit test itself never changes.

use std::f64::consts::TAU;
use std::time::Duration;

use palpable_scene::{Id, NodeRef, Point, Rect, Role, Tree, Vec2};

use super::Interaction;
use crate::gesture::Press;
use crate::tolerance::Tolerance;
use crate::{Command, Pointer};

/// How long it takes to see that a dialog has come or gone.
const REACTION: Duration = Duration::from_millis(500);
/// A near miss takes a press only from an object with this many times the target's area.
const MUCH_LARGER: f64 = 3.0;
/// A target that the pointer is not on needs this much of it, or of the piece, to be covered.
const ENOUGH_OVERLAP: f64 = 0.3;
/// Overlap is measured at this many points each way.
const SAMPLES: u32 = 7;

/// A tap that acted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tap {
    at: Point,
    time: Duration,
    /// The dialog that was open before it.
    modal: Option<Id>,
}

impl Interaction {
    /// How long from now a tap at a point could still be taken for the second half of a double tap.
    pub fn double_tap_wait(&self, pointer: Pointer, at: Point, now: Duration) -> Duration {
        let tolerance = Tolerance::of(pointer, &self.settings);
        let Some(tap) = self.last_tap.filter(|tap| tap.at.distance(at) < 2.0 * tolerance.slop) else {
            return Duration::ZERO;
        };
        let wait =
            if tap.modal == self.modal() { tolerance.double_tap } else { tolerance.double_tap.max(REACTION) };
        (tap.time + wait).saturating_sub(now)
    }

    /// Notes a tap, and says whether it is to act: not if it would repeat or undo the last, or answer an unseen dialog.
    pub(super) fn admit_tap(&mut self, tree: &Tree, press: &Press) -> bool {
        if !self.double_tap_wait(press.pointer, press.start, press.began).is_zero() {
            let is_unseen = self.last_tap.is_some_and(|tap| tap.modal != self.modal());
            // Quick taps on a stepper or a pack of cards are meant.
            let is_once_only = press.object.and_then(|id| tree.object(id)).is_some_and(|object| {
                let semantics = object.semantics();
                let repeats = Command::with_id(&semantics.action).is_some_and(Command::repeats)
                    || self.actions.iter().any(|action| action.id == semantics.action && action.repeats);
                let is_toggle = matches!(semantics.role, Some(Role::Toggle(_)));
                (!semantics.action.is_empty() && !repeats)
                    || is_toggle
                    || self.selected.contains(&object.id())
            });
            if is_unseen || is_once_only || self.settings.tremor {
                return false;
            }
        }
        self.last_tap = Some(Tap { at: press.start, time: self.now, modal: self.modal() });
        true
    }

    /// The object that a press is for, given the one that is exactly under it.
    pub(super) fn aim(&self, tree: &Tree, pointer: Pointer, at: Point, exact: Option<Id>) -> Option<Id> {
        let margin = Tolerance::of(pointer, &self.settings).margin;
        let mut hit = exact.and_then(|id| self.past_what_flies(tree, at, id));
        if margin > 0.0 && !hit.is_some_and(|id| self.is_target(id)) {
            let near = self.target_near(tree, at, margin, hit);
            hit = near
                .or(hit)
                .or_else(|| tree.hit_near(&self.camera(), at, margin).filter(|_| exact.is_none()));
        }
        // A game's own modal zone may have no way to the menu in it.
        let is_menu = |id| tree.node(id).is_some_and(|node| node.semantics().action == Command::Menu.id());
        hit.filter(|&id| self.zones.admits(tree, id) || is_menu(id))
    }

    /// What lies under an object that is only passing over a point.
    fn past_what_flies(&self, tree: &Tree, at: Point, hit: Id) -> Option<Id> {
        let is_passing = |id: Id| {
            let Some(object) = tree.node(id) else { return false };
            let Some((way, bounds)) = object.way_to_rest().and_then(|way| Some((way, object.bounds()?)))
            else {
                return false;
            };
            !self.in_window(object, bounds + way).contains(at)
        };
        if !is_passing(hit) {
            return Some(hit);
        }
        tree.hit_all(&self.camera(), at).into_iter().find(|&id| !is_passing(id)).or(Some(hit))
    }

    /// The nearest target within `margin`, unless the press is on something that is about its size.
    fn target_near(&self, tree: &Tree, at: Point, margin: f64, hit: Option<Id>) -> Option<Id> {
        if self.targets().is_empty() {
            return None;
        }
        let area = |id| tree.node(id).and_then(|node| Some(self.in_window(node, node.bounds()?).area()));
        let is_control = |id| tree.node(id).is_some_and(|node| node.semantics().role.is_some());
        let wins = |&target: &Id| match hit {
            Some(hit) => !is_control(hit) && area(hit) >= area(target).map(|area| MUCH_LARGER * area),
            None => true,
        };
        for ring in 1..=8 {
            for spoke in 0..24 {
                let near =
                    at + Vec2::from_angle(TAU * f64::from(spoke) / 24.0) * margin * f64::from(ring) / 8.0;
                let target = tree.hit(&self.camera(), near).filter(|&id| self.is_target(id)).filter(wins);
                if target.is_some() {
                    return target;
                }
            }
        }
        None
    }

    /// The target that a carried piece has been let go on: the one that it covers most, or else the one under the pointer.
    pub(super) fn target_of_drop(&self, tree: &Tree, carried: Id, press: &Press) -> Option<Id> {
        let pointed = tree.hit_all(&self.camera(), press.at).into_iter().find(|&id| self.is_target(id));
        let piece = tree.node(carried)?;
        // The cards that lie on a card are carried with it, but it is that card which is put down.
        let Some(bounds) = piece.bounds() else { return pointed };
        let home = self.in_window(piece, bounds);
        // A piece that was not taken hold of itself trails far from where the player is looking.
        if !home.contains(press.start) {
            return pointed;
        }
        let shown = home + (press.at - press.start);
        let at_home = shown.intersect(home).area() / home.area();
        let mut best = pointed.map(|id| (self.overlap(tree, shown, id), id));
        for &id in self.targets() {
            let overlap = self.overlap(tree, shown, id);
            if overlap > ENOUGH_OVERLAP.max(at_home) && best.is_none_or(|(most, _)| overlap > most) {
                best = Some((overlap, id));
            }
        }
        best.map(|(_, id)| id)
    }

    /// How much of a box in the window lies on an object, as a share of the smaller of the two.
    fn overlap(&self, tree: &Tree, piece: Rect, id: Id) -> f64 {
        let Some(bounds) = tree.node(id).and_then(|node| Some(self.in_window(node, node.bounds()?))) else {
            return 0.0;
        };
        let shared = piece.intersect(bounds);
        if shared.is_zero_area() {
            return 0.0;
        }
        let mut on_it = 0;
        for sample in 0..SAMPLES * SAMPLES {
            let [across, down] =
                [sample % SAMPLES, sample / SAMPLES].map(|at| (f64::from(at) + 0.5) / f64::from(SAMPLES));
            let point = shared.origin() + Vec2::new(across * shared.width(), down * shared.height());
            on_it += u32::from(tree.hit_all(&self.camera(), point).contains(&id));
        }
        shared.area() * f64::from(on_it) / f64::from(SAMPLES * SAMPLES) / piece.area().min(bounds.area())
    }

    pub(super) fn in_window(&self, node: NodeRef<'_>, area: Rect) -> Rect {
        self.camera().layer_to_window(node.layer()).transform_rect_bbox(area)
    }
}
