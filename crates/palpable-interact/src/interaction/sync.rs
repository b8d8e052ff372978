//! Following a change of the scene or of the highlights.

use palpable_scene::{Changes, Id, NodeRef, Tree};
use rustc_hash::FxHashSet;

use super::{Differences, Interaction};
use crate::gesture::Gestures;
use crate::scan::Scan;
use crate::{Cue, Highlights, Request, Verbosity};

impl Interaction {
    /// Follows a change of the scene or, if given, of the highlights.
    pub fn sync(&mut self, tree: &Tree, changes: &Changes, highlights: Option<Highlights>) -> Differences {
        let zones = self.zones.sync(tree, changes);
        self.marker.sync(tree, changes);
        self.controller.sync(tree, changes);
        self.scrollers.take();
        if !zones.is_empty() {
            self.scan = Scan::default();
            self.scan_at = None;
            self.follow_modals(tree);
        }
        if let Some(focus) = self.focus {
            let to_window = |layer, point| self.camera().layer_to_window(layer) * point;
            let distance = |node: NodeRef<'_>| {
                to_window(node.layer(), node.center()).distance(to_window(focus.layer, focus.center))
            };
            match tree.object(focus.id).filter(|_| self.zones.admits(tree, focus.id)) {
                Some(object) if changes.objects.contains(&focus.id) => self.hold(tree, object),
                Some(_) => {}
                None => self.set_focus(tree, self.navigator(tree).nearest(focus.zone, distance)),
            }
        }
        if let Some(highlights) = highlights {
            self.set_highlights(tree, highlights);
        }
        self.refresh_hover(tree);
        let nodes: Vec<Id> = changes.objects.iter().copied().chain(self.touched.drain(..)).collect();
        if !nodes.is_empty() || !zones.is_empty() {
            self.revision += 1;
        }
        Differences { nodes, zones }
    }

    /// Forgets everywhere that focus has been, and takes it back to the start unless a dialog holds it.
    pub fn forget_places(&mut self, tree: &Tree) {
        self.zones.forget_places();
        self.subject = None;
        for (_, before) in &mut self.returns {
            *before = None;
        }
        if self.modal().is_none() && self.focus.is_some() {
            self.set_focus(tree, self.navigator(tree).entry(true));
        }
    }

    fn follow_modals(&mut self, tree: &Tree) {
        let kept = self
            .returns
            .iter()
            .zip(&self.zones.modals)
            .take_while(|((open, _), modal)| open == *modal)
            .count();
        // A dialog that takes another's place gives focus back to where the first one took it from.
        let before = self.returns.drain(kept..).next().map(|(_, before)| before);
        let opened = self.zones.modals[kept..]
            .iter()
            .map(|&modal| (modal, before.unwrap_or(self.focus.map(|focus| focus.id))));
        self.returns.extend(opened);
        if self.returns.len() > kept {
            self.gestures = Gestures::default();
            self.set_focus(tree, self.navigator(tree).entry(true));
        } else if let Some(before) =
            before.filter(|before| before.is_none_or(|id| self.zones.admits(tree, id)))
        {
            self.set_focus(tree, before);
        }
    }

    fn set_highlights(&mut self, tree: &Tree, mut highlights: Highlights) {
        let had_selection = self.highlights.selected.is_some();
        let mut selected = FxHashSet::default();
        if let Some(ids) = &mut highlights.selected {
            ids.retain(|&id| tree.object(id).is_some() && selected.insert(id));
        } else if had_selection {
            highlights.selected = Some(Vec::new());
        }
        highlights.targets.retain(|&id| tree.object(id).is_some());
        let changed: Vec<Id> = selected.symmetric_difference(&self.selected).copied().collect();
        let retargeted = highlights.targets != self.highlights.targets;
        if retargeted {
            self.touched.extend(highlights.targets.iter().chain(&self.highlights.targets));
        }
        if highlights.marks != self.highlights.marks {
            let marked = highlights.marks.keys().chain(self.highlights.marks.keys());
            self.touched
                .extend(marked.filter(|&id| highlights.marks.get(id) != self.highlights.marks.get(id)));
        }
        // A selection that ends with its move needs no word: the move is the news.
        let was_placed = self.keys.activated
            && self.focus().is_some_and(|focus| self.is_target(focus))
            && (highlights.targets.is_empty() || selected.is_empty());
        self.placings += u64::from(was_placed);
        if highlights.links != self.highlights.links {
            self.zones.forget_roads();
        }
        self.highlights = highlights;
        self.selected = selected;
        if had_selection && !changed.is_empty() {
            let is_said_by_focus = self.focus().is_some_and(|focus| changed.contains(&focus));
            let is_out_of_reach = |id: &Id| !self.zones.admits(tree, *id);
            if !was_placed && !is_said_by_focus && !changed.iter().all(is_out_of_reach) {
                self.requests.push(Request::Hint(self.status(tree)));
            }
            if let Some(&id) = changed.iter().find(|id| self.selected.contains(id)) {
                self.requests.push(Request::Cue(Cue::Select, Some(id)));
            }
        }
        if retargeted {
            let moves = match self.settings.speech {
                Verbosity::Brief => None,
                // What is left after a move is no news.
                Verbosity::Normal if was_placed => None,
                Verbosity::Normal => self.explorer(tree).counted_targets(),
                Verbosity::Full => self.explorer(tree).named_targets(),
            };
            self.requests.extend(moves.map(Request::Hint));
        }
        self.touched.extend(changed);
    }
}
