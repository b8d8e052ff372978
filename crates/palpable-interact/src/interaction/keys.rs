//! What keys do: to a scan, then a text field, then the toolkit's commands.

use palpable_scene::{Id, Layer, Layout, NodeRef, Tree};

use super::Interaction;
use crate::editor::Edit;
use crate::explore::Explorer;
use crate::field::edit_for;
use crate::navigate::{Move, round};
use crate::zones::Stop;
use crate::{Cause, Chord, Command, Cue, Direction, KeyName, Request, Source};

#[derive(Debug, Default)]
pub(super) struct KeyState {
    /// Whether the key that is down was a command, so that what it types is not text.
    pub(super) swallows_text: bool,
    /// Whether the latest thing asked of the game was an activation.
    pub(super) activated: bool,
    /// The last command, how many times in a row it came before, and where focus was at the first of those.
    streak: Option<(Command, usize, Option<Id>)>,
    /// Where the last command left focus.
    left_at: Option<Id>,
}

impl Interaction {
    /// Whether a switch or the focused text field takes this key, before the game's own commands.
    pub fn claims_key(&self, chord: Chord) -> bool {
        self.is_switch(chord) || self.edits_with(chord)
    }

    /// Whether the focused text field takes this key.
    pub fn edits_with(&self, chord: Chord) -> bool {
        self.field.is_some() && !self.is_switch(chord) && edit_for(chord).is_some()
    }

    /// Says that the key that just went down was used elsewhere, so that what it types is not text.
    pub fn swallow_text(&mut self) {
        self.keys.swallows_text = true;
    }

    /// Each zone that has a hotkey and can be reached, with that key.
    pub fn hotkeys<'a>(&self, tree: &'a Tree) -> Vec<(Chord, NodeRef<'a>)> {
        let zones = self.zones.open().into_iter().filter_map(|id| tree.node(id));
        zones.filter_map(|zone| Some((zone.semantics().hotkey.parse().ok()?, zone))).collect()
    }

    pub(super) fn key_down(&mut self, tree: &Tree, chord: Chord, repeat: bool) {
        let edit = self.field.as_ref().filter(|_| !self.is_switch(chord)).and_then(|_| edit_for(chord));
        self.keys.swallows_text = edit.is_none();
        if self.is_switch(chord) {
            if !repeat {
                self.switch(tree, chord.key() == KeyName::Enter && self.settings.switches > 1);
            }
        } else if let Some(edit) = edit {
            if let Some(edit) = edit {
                self.edit(tree, edit);
            }
        } else if let Some((_, zone)) = self.hotkeys(tree).into_iter().find(|(hotkey, _)| *hotkey == chord) {
            self.go(tree, (self.navigator(tree).land(Stop::Zone(zone.id())), None));
        } else if let Some(command) = self.settings.keymap.command(chord) {
            let streak =
                self.keys.streak.filter(|(last, ..)| *last == command && self.keys.left_at == self.focus());
            self.keys.streak = Some(
                streak.map_or((command, 0, self.focus()), |(_, times, from)| (command, times + 1, from)),
            );
            self.command(
                tree,
                command,
                Cause { source: Source::Keyboard, modifiers: chord.modifiers(), repeat },
            );
            self.keys.left_at = self.focus();
        }
    }

    pub(super) fn type_text(&mut self, tree: &Tree, text: &str) {
        if !self.keys.swallows_text {
            self.edit(tree, Edit::Insert(text));
        }
    }

    pub(super) fn edit(&mut self, tree: &Tree, edit: Edit<'_>) {
        let Some((field, object)) =
            self.field.as_mut().and_then(|field| tree.object(field.id).map(|object| (field, object)))
        else {
            return;
        };
        let before = field.editor.text().to_owned();
        field.editor.apply(edit);
        if field.editor.text() == before {
            self.hold(tree, object);
        } else {
            self.touched.push(field.id);
            self.requests.push(Request::Edit(field.id, field.editor.text().into()));
        }
    }

    pub(super) fn cancel(&mut self, cause: Cause) {
        self.gestures = Default::default();
        self.explained = Default::default();
        self.keys.activated = Default::default();
        self.requests.push(Request::Cancel(cause));
    }

    fn command(&mut self, tree: &Tree, command: Command, cause: Cause) {
        let view = self.camera().viewport().size.to_rect();
        let focus = self
            .focus
            .filter(|focus| focus.layer == Layer::Board)
            .map(|focus| self.camera().scene_to_window() * focus.center);
        let anchor = focus.filter(|&at| view.contains(at)).unwrap_or(view.center());
        match command {
            Command::Activate | Command::Secondary => self.act(tree, command == Command::Secondary, cause),
            Command::Cancel => self.cancel(cause),
            Command::ZoomIn => self.controller.zoom(anchor, 1.25),
            Command::ZoomOut => self.controller.zoom(anchor, 0.8),
            Command::ResetView => self.controller.reset(),
            Command::Pan(direction) => {
                self.controller.pan(direction.vector() * -view.size().min_side() / 5.0)
            }
            Command::Help | Command::Find | Command::Settings | Command::NextPresenter if cause.repeat => {}
            Command::Help
            | Command::Find
            | Command::Settings
            | Command::NextPresenter
            | Command::Repeat
            | Command::Older
            | Command::Newer => {
                self.requests.push(Request::Command(command));
            }
            Command::Where
            | Command::Details
            | Command::ReadRow
            | Command::ReadColumn
            | Command::ReadDiagonals
            | Command::ReadNeighbours => {
                let times = self.keys.streak.map_or(0, |(_, times, _)| times);
                let answer = self
                    .focus()
                    .and_then(|id| tree.object(id))
                    .map(|object| self.explorer(tree).answer(object, command, times));
                self.requests
                    .push(Request::Answer(answer.unwrap_or_else(|| self.phrases.format("nowhere", &[]))));
            }
            Command::ListTargets => self.requests.push(Request::Answer(
                self.explorer(tree).list(self.navigator(tree).targets(), "no-targets"),
            )),
            Command::Move(direction)
                if self.can_adjust_by(tree, direction)
                    && self.adjust(tree, matches!(direction, Direction::Right | Direction::Up), cause) => {}
            _ => self.navigate(tree, command),
        }
    }

    /// Whether an arrow steps a stepper. Up and Down do so only in a form, where Tab leads on from it.
    fn can_adjust_by(&self, tree: &Tree, direction: Direction) -> bool {
        let zone = self.focus().and_then(|id| self.zones.around(tree.object(id)?));
        matches!(direction, Direction::Left | Direction::Right)
            || zone.is_some_and(|zone| zone.layout == Layout::Form)
    }

    fn navigate(&mut self, tree: &Tree, command: Command) {
        let navigator = self.navigator(tree);
        let focus = self.focus().and_then(|id| tree.object(id));
        let forward =
            !matches!(command, Command::PreviousStop | Command::PreviousTarget | Command::PreviousOfKind);
        let among = |objects: Vec<Id>, forward, if_none| {
            if objects.is_empty() { Err(if_none) } else { Ok(round(&objects, self.focus(), forward)) }
        };
        let narrowed = self.settings.only_targets && !navigator.targets().is_empty();
        let outcome = match (command, focus) {
            (Command::NextTarget | Command::PreviousTarget, _) => {
                among(navigator.targets(), forward, "no-targets")
            }
            (Command::Move(direction), _) if narrowed => {
                among(navigator.targets(), direction.is_forward(), "no-targets")
            }
            (_, None) => Ok((navigator.entry(forward), None)),
            (Command::NextStop | Command::PreviousStop, Some(from)) => {
                let to = navigator.tab(from, forward, !self.tab_leaves || !self.returns.is_empty());
                if to.is_none() {
                    return self.set_focus(tree, None);
                }
                Ok((to, None))
            }
            (Command::NextOfKind | Command::PreviousOfKind, Some(from)) => among(
                Some(self.explorer(tree).of_its_kind(from))
                    .filter(|alike| alike.len() > 1)
                    .unwrap_or_default(),
                forward,
                "no-others",
            ),
            (Command::NextNeighbour, Some(from)) => {
                let center = self.keys.streak.and_then(|(.., center)| tree.object(center?)).unwrap_or(from);
                among(self.explorer(tree).neighbours(center), true, "no-neighbours")
            }
            (_, Some(from)) => Ok(navigator.within_zone(from, command)),
        };
        match outcome {
            Ok(to) => self.go(tree, to),
            Err(phrase) => self.requests.push(Request::Answer(self.phrases.format(phrase, &[]))),
        }
    }

    pub(super) fn go(&mut self, tree: &Tree, (to, cue): Move) {
        if to.is_some() {
            self.set_focus(tree, to);
            self.explained = to;
        }
        self.requests.extend(cue.map(|cue: Cue| Request::Cue(cue, self.focus.map(|focus| focus.id))));
    }

    pub(crate) fn explorer<'a>(&'a self, tree: &'a Tree) -> Explorer<'a> {
        Explorer {
            navigator: self.navigator(tree),
            phrases: &self.phrases,
            gap: 0.5 / self.controller.home().zoom(),
        }
    }
}
