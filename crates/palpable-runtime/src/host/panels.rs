//! Help, find and settings: opening them, and passing them input.

use std::mem::discriminant;

use palpable_controls::{Gesture, Outcome, Panel, PanelFacts};
use palpable_interact::{Chord, Phrases, Settings};
use palpable_scene::{Id, Key, NodeRef, Object, Tree};

use super::Host;
use crate::{Game, View};

/// Sets the names of a panel's controls apart from those of a game's memos.
const PREFIX: &str = "\0";

/// A panel, with what the game offered when it opened.
pub(super) struct Open {
    panel: Panel,
    languages: Vec<String>,
    game_keys: Vec<(Chord, String)>,
    idle_settings: Vec<&'static str>,
    reachable: Vec<Id>,
}

impl Open {
    pub(super) fn awaits_key(&self) -> bool {
        matches!(self.panel, Panel::Settings(Some(_)))
    }

    pub(super) fn places(&self, tree: &Tree) -> Vec<(Id, String)> {
        self.reachable.iter().filter_map(|&id| Some((id, tree.object(id)?.label().into()))).collect()
    }

    pub(super) fn view<K: Key>(
        &self,
        view: &mut View<K>,
        settings: &Settings,
        phrases: &Phrases,
        places: &[(Id, String)],
    ) {
        let facts = PanelFacts {
            phrases,
            languages: &self.languages,
            game_keys: &self.game_keys,
            idle_settings: &self.idle_settings,
            places,
        };
        let dialog =
            self.panel.view(&view.ui(), settings, facts).keys_to_names(&|name| format!("{PREFIX}{name}"));
        view.screen(|view| view.add(Object::named(format!("{PREFIX}panel")).z(i32::MAX).child(dialog)));
    }
}

impl<G: Game> Host<G> {
    /// Opens a panel in place of any other, or closes it if it is open.
    pub(super) fn toggle_panel(&mut self, panel: Panel) {
        if self.close_panel().is_some_and(|closed| discriminant(&closed) == discriminant(&panel)) {
            return;
        }
        let tree = self.scene().tree();
        let phrases = &self.interaction.phrases;
        let own = self.game.commands().into_iter().map(|command| (command.chord, command.label));
        let hotkeys = self
            .interaction
            .hotkeys(tree)
            .into_iter()
            .map(|(chord, zone)| (chord, phrases.format("go-to", &[zone.label()])));
        let objects = matches!(panel, Panel::Find(_)).then(|| tree.objects()).into_iter().flatten();
        let idle = [("cues", self.voices.is_mute()), ("self_voice", !self.platform.has_voice())];
        self.panel = Some(Open {
            idle_settings: idle.into_iter().filter_map(|(name, is_idle)| is_idle.then_some(name)).collect(),
            panel,
            languages: self.launch.languages.iter().map(Phrases::language).collect(),
            game_keys: own.chain(hotkeys).collect(),
            reachable: objects.map(NodeRef::id).filter(|&id| self.interaction.can_reach(tree, id)).collect(),
        });
        self.viewer.is_stale = true;
    }

    pub(super) fn close_panel(&mut self) -> Option<Panel> {
        let open = self.panel.take()?;
        self.viewer.is_stale = true;
        self.refresh();
        Some(open.panel)
    }

    pub(super) fn panel_gesture(&mut self, id: Id, gesture: Gesture, is_by_switch: bool) {
        let tree = self.viewer.scene.tree();
        let mut settings = self.interaction.settings.clone();
        let name = tree.node(id).and_then(NodeRef::name).and_then(|name| name.strip_prefix(PREFIX));
        let Some((open, name)) = self.panel.as_mut().zip(name) else { return };
        let places = &open.places(tree);
        let facts = PanelFacts {
            phrases: &self.interaction.phrases,
            languages: &open.languages,
            game_keys: &open.game_keys,
            idle_settings: &open.idle_settings,
            places,
        };
        let outcome = open.panel.handle(name, gesture, &mut settings, facts);
        self.follow(outcome, settings, is_by_switch);
    }

    /// Gives a key to the settings panel if that is waiting for one, and says whether it was.
    pub(super) fn panel_captures(&mut self, chord: Chord) -> bool {
        let Some(open) = &mut self.panel else { return false };
        let mut settings = self.interaction.settings.clone();
        let outcome = open.panel.capture(chord, &mut settings, &self.interaction.phrases);
        outcome.map(|outcome| self.follow(outcome, settings, false)).is_some()
    }

    fn follow(&mut self, outcome: Outcome, settings: Settings, is_by_switch: bool) {
        self.viewer.is_stale = true;
        self.change_settings(settings, is_by_switch);
        match outcome {
            Outcome::Stay => {}
            Outcome::Say(text) => self.speech.answer(text, self.context.now),
            Outcome::Close(None) => _ = self.close_panel(),
            Outcome::Close(Some(found)) => {
                self.interaction.set_focus(self.viewer.scene.tree(), Some(found));
                self.close_panel();
                self.respond(palpable_interact::Request::Focus(found));
            }
        }
    }
}
