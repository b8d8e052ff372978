//! What keys do: to a scan, then the focused control, then the game's actions, then the toolkit's commands.

use palpable_scene::{Id, Layer, Layout, NodeRef, Tree};

use super::Interaction;
use super::controls::Typed;
use crate::explore::Explorer;
use crate::field::edit_for;
use crate::gesture::Gestures;
use crate::navigate::{Move, round};
use crate::{ActionInfo, Cause, Chord, Command, Direction, Heading, KeyName, Request, Source, Verbosity};

/// What a key is bound to.
enum Meaning {
    Action(ActionInfo),
    Command(Command),
}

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
    pub(super) typed: Typed,
    has_gamepad: bool,
}

impl Interaction {
    /// Whether a key means anything now.
    pub fn wants_key(&self, tree: &Tree, chord: Chord) -> bool {
        let is_claimed =
            self.is_switch(chord) || self.edits_with(chord) || self.typed_by(tree, chord).is_some();
        is_claimed || self.meaning(tree, chord).is_some()
    }

    /// Whether a gamepad has been used.
    pub fn has_gamepad(&self) -> bool {
        self.keys.has_gamepad
    }

    /// Whether the focused text field takes this key.
    pub fn edits_with(&self, chord: Chord) -> bool {
        self.field.is_some() && !self.is_switch(chord) && edit_for(chord).is_some()
    }

    /// Says that the key that just went down was used elsewhere, so that what it types is not text.
    pub fn swallow_text(&mut self) {
        self.keys.swallows_text = true;
    }

    fn meaning(&self, tree: &Tree, chord: Chord) -> Option<Meaning> {
        let bindings = self.bindings(tree);
        for chord in [Some(chord), chord.alternative()].into_iter().flatten() {
            let owner = bindings.action(chord);
            match self.actions(tree).into_iter().find(|action| Some(&*action.id) == owner) {
                // A game may have taken the arrows, and its dialogs still need them.
                Some(action) if self.is_shut_out(tree, &action) => {
                    return Some(
                        self.settings.keymap.command(chord).map_or(Meaning::Action(action), Meaning::Command),
                    );
                }
                Some(action) => return Some(Meaning::Action(action)),
                None if let Some(command) = bindings.keymap.command(chord) => {
                    return Some(Meaning::Command(command));
                }
                None => {}
            }
        }
        None
    }

    pub(super) fn key_down(&mut self, tree: &Tree, chord: Chord, repeat: bool) {
        let source = match (self.is_switch(chord), chord.is_pad()) {
            (true, _) => Source::Switch,
            (false, true) => Source::Gamepad,
            (false, false) => Source::Keyboard,
        };
        let cause = Cause { source, modifiers: chord.modifiers(), repeat };
        self.note_source(source);
        self.keys.has_gamepad |= chord.is_pad();
        self.keys.swallows_text = !self.edits_with(chord);
        if source == Source::Switch {
            if !repeat {
                self.switch(tree, chord.key());
            }
        } else if self.edits_with(chord) {
            if let Some(Some(edit)) = edit_for(chord) {
                self.edit(tree, edit);
            }
        } else if let Some(character) = self.typed_by(tree, chord) {
            self.type_ahead(tree, character, cause);
        } else {
            match self.meaning(tree, chord) {
                Some(Meaning::Action(action)) if action.repeats || !repeat => {
                    self.run(tree, &action.id, cause)
                }
                Some(Meaning::Command(command)) if command.repeats() || !repeat => {
                    let asks_for_default = command == Command::Activate && chord.key() != KeyName::Space;
                    if !(asks_for_default && self.press_default(tree, cause)) {
                        self.command(tree, command, cause);
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn cancel(&mut self, cause: Cause) {
        self.gestures = Gestures::default();
        self.explained = None;
        self.keys.activated = false;
        self.requests.push(Request::Cancel(cause));
    }

    pub(super) fn command(&mut self, tree: &Tree, command: Command, cause: Cause) {
        let streak =
            self.keys.streak.filter(|(last, ..)| *last == command && self.keys.left_at == self.focus());
        let (times, from) = streak.map_or((0, self.focus()), |(_, times, from)| (times + 1, from));
        self.keys.streak = Some((command, times, from));
        match command {
            Command::Activate => self.activate(tree, cause),
            Command::Secondary => self.secondary(tree, cause),
            Command::Cancel => self.cancel(cause),
            Command::ZoomIn | Command::ZoomOut | Command::ResetView | Command::Pan(_) => {
                self.move_camera(tree, command)
            }
            Command::NextPresenter | Command::Repeat | Command::Older | Command::Newer => {
                self.requests.push(Request::Command(command));
            }
            Command::ListTargets => {
                let targets = self.explorer(tree).list(self.navigator(tree).targets(), "no-targets");
                self.requests.push(Request::Answer(targets));
            }
            Command::Move(direction)
                if self.is_on_stepper(tree) && self.can_adjust_by(tree, direction, cause) =>
            {
                self.adjust(
                    tree,
                    if matches!(direction, Direction::Right | Direction::Up) { 1 } else { -1 },
                    cause,
                );
            }
            _ if command.opens_panel() => self.requests.push(Request::Action(command.id().into())),
            _ if command.reads() => {
                let answer =
                    self.focused(tree).map(|object| self.explorer(tree).answer(object, command, times));
                self.requests.push(Request::Answer(answer.unwrap_or_else(|| self.phrases.text("nowhere"))));
            }
            _ => self.navigate(tree, command),
        }
        self.keys.left_at = self.focus();
    }

    fn move_camera(&mut self, tree: &Tree, command: Command) {
        self.controller.measure(tree);
        let view = self.camera().viewport().size.to_rect();
        let subject =
            self.subject(tree).and_then(|id| tree.object(id)).filter(|object| object.layer() == Layer::Board);
        let subject = subject.map(|object| self.camera().scene_to_window() * object.center());
        let anchor = subject.filter(|&at| view.contains(at)).unwrap_or(self.controller.clear().center());
        match command {
            Command::ZoomIn => self.controller.zoom(anchor, 1.25),
            Command::ZoomOut => self.controller.zoom(anchor, 0.8),
            Command::Pan(direction) => {
                self.controller.pan(direction.vector() * -view.size().min_side() / 5.0)
            }
            _ => self.controller.reset(),
        }
    }

    /// Whether an arrow steps a stepper. Up and Down do so only on a keyboard in a form, where Tab leads on from it.
    fn can_adjust_by(&self, tree: &Tree, direction: Direction, cause: Cause) -> bool {
        let zone = self.focused(tree).and_then(|object| self.zones.around(object));
        let has_tab = cause.source != Source::Gamepad && zone.is_some_and(|zone| zone.layout == Layout::Form);
        has_tab || matches!(direction, Direction::Left | Direction::Right)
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
                let to = navigator.tab(
                    from,
                    forward,
                    !self.tab_leaves || !self.returns.is_empty() || self.source != Some(Source::Keyboard),
                );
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
            (Command::Diagonal(..), Some(from))
                if matches!(
                    from.zone().and_then(NodeRef::layout),
                    None | Some(Layout::List | Layout::Form)
                ) =>
            {
                Err("no-rows")
            }
            (_, Some(from)) => Ok(navigator.within_zone(from, command)),
        };
        match outcome {
            Ok(to) => {
                self.go(tree, to);
                self.say_heading(tree, command, focus.map(NodeRef::id));
            }
            Err(phrase) => self.requests.push(Request::Answer(self.phrases.text(phrase))),
        }
    }

    /// On a board with routes, says which way a step has really gone, or which way a neighbour lies.
    fn say_heading(&mut self, tree: &Tree, command: Command, before: Option<Id>) {
        let from = match command {
            Command::NextNeighbour => self.keys.streak.and_then(|(.., center)| center),
            _ => before.filter(|_| Heading::of_step(command).is_some()),
        };
        let routed = |id: Option<Id>| tree.object(id.filter(|&id| self.highlights.routes.has(id))?);
        if let (Some(from), Some(to)) = (routed(from), routed(self.focus()))
            && from.id() != to.id()
            && self.settings.speech != Verbosity::Brief
        {
            let heading = Heading::of(to.center() - from.center());
            self.requests.push(Request::Hint(self.phrases.text(heading.phrase())));
        }
    }

    pub(super) fn go(&mut self, tree: &Tree, (to, cue): Move) {
        if to.is_some() {
            self.set_focus(tree, to);
            self.explained = to;
        }
        if let Some(cue) = cue {
            self.requests.push(Request::Cue(cue, self.focus()));
        }
    }

    pub(crate) fn explorer<'a>(&'a self, tree: &'a Tree) -> Explorer<'a> {
        Explorer {
            navigator: self.navigator(tree),
            phrases: &self.phrases,
            gap: 0.5 / self.controller.home().zoom(),
        }
    }
}
