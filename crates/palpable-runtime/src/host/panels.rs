//! Help, find and settings: opening them, passing them input, and keeping what the player sets.

use std::mem::discriminant;

use palpable_controls::{Gesture, Outcome, Panel, PanelFacts, read_settings, write_settings};
use palpable_interact::{Chord, Phrases, Settings};
use palpable_scene::{Id, Key, NodeRef, Object, Pace, Tree};

use super::Host;
use crate::{Game, View};

/// Sets the names of a panel's controls apart from those of a game's memos.
const PREFIX: &str = "\0";
/// What the settings are stored under.
const STORED: &str = "settings";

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
    /// The player's keys and options.
    pub fn settings(&self) -> &Settings {
        &self.interaction.settings
    }

    /// Changes what the settings are wherever the player has not chosen, as when the system's own preferences change.
    pub fn set_default_settings(&mut self, settings: Settings) {
        (self.launch.settings, self.stale) = (settings, true);
        self.load_settings();
        self.refresh();
    }

    /// Opens a panel in place of any other, or closes it if it is open.
    pub(super) fn toggle_panel(&mut self, panel: Panel) {
        if self.close_panel().is_some_and(|closed| discriminant(&closed) == discriminant(&panel)) {
            return;
        }
        let (tree, phrases) = (self.scene().tree(), &self.interaction.phrases);
        let own = self.game.commands().into_iter().map(|command| (command.chord, command.label));
        let hotkeys = self
            .interaction
            .hotkeys(tree)
            .into_iter()
            .map(|(chord, zone)| (chord, phrases.say("go-to", &[zone.label()])));
        let objects = matches!(panel, Panel::Find(_)).then(|| tree.objects()).into_iter().flatten();
        let idle = [("cues", self.voices.is_mute()), ("self_voice", !self.platform.has_voice())];
        self.panel = Some(Open {
            idle_settings: idle.into_iter().filter_map(|(name, is_idle)| is_idle.then_some(name)).collect(),
            panel,
            languages: self.launch.languages.iter().map(Phrases::language).collect(),
            game_keys: own.chain(hotkeys).collect(),
            reachable: objects.map(NodeRef::id).filter(|&id| self.interaction.can_reach(tree, id)).collect(),
        });
        self.stale = true;
    }

    pub(super) fn close_panel(&mut self) -> Option<Panel> {
        let open = self.panel.take()?;
        self.stale = true;
        self.refresh();
        Some(open.panel)
    }

    pub(super) fn panel_gesture(&mut self, id: Id, gesture: Gesture) {
        let (tree, mut settings) = (self.viewer.scene.tree(), self.interaction.settings.clone());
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
        self.follow(outcome, settings);
    }

    /// Gives a key to the settings panel if that is waiting for one, and says whether it was.
    pub(super) fn panel_captures(&mut self, chord: Chord) -> bool {
        let Some(open) = &mut self.panel else { return false };
        let mut settings = self.interaction.settings.clone();
        let outcome = open.panel.capture(chord, &mut settings, &self.interaction.phrases);
        outcome.map(|outcome| self.follow(outcome, settings)).is_some()
    }

    /// Starts from the stored settings, or from the launch's if those are bad.
    pub(super) fn load_settings(&mut self) {
        let stored = self.stored_settings().map(|(_, settings)| settings);
        self.use_settings(stored.clone().unwrap_or_else(|_| self.launch.settings.clone()));
        if let Err(cause) = stored {
            self.stage.notices.push(self.interaction.phrases.say("settings-unread", &[&cause]));
        }
    }

    fn follow(&mut self, outcome: Outcome, settings: Settings) {
        self.stale = true;
        if settings != self.interaction.settings {
            if let Err(cause) = self.store_settings(&settings) {
                self.stage.notices.push(self.interaction.phrases.say("settings-unsaved", &[&cause]));
            }
            self.use_settings(settings);
        }
        match outcome {
            Outcome::Stay => {}
            Outcome::Say(text) => self.answer(text),
            Outcome::Close(found) => {
                found
                    .into_iter()
                    .for_each(|id| self.interaction.set_focus(self.viewer.scene.tree(), Some(id)));
                self.close_panel();
                found.into_iter().for_each(|id| self.respond(palpable_interact::Request::Focus(id)));
            }
        }
    }

    fn use_settings(&mut self, settings: Settings) {
        let languages = &self.launch.languages;
        let phrases =
            languages.iter().find(|phrases| phrases.language() == settings.language).unwrap_or(&languages[0]);
        for speaker in [&mut self.context.phrases, &mut self.interaction.phrases, &mut self.stage.phrases] {
            speaker.clone_from(phrases);
        }
        self.viewer
            .scene
            .set_pace(Pace { reduced_motion: settings.reduced_motion, step: self.launch.step.period() });
        self.interaction.settings = settings;
    }

    fn stored_settings(&self) -> Result<(String, Settings), String> {
        let text =
            self.platform_settings.load(STORED).map_err(|error| error.to_string())?.unwrap_or_default();
        let settings =
            read_settings(&text, &self.launch.settings).map_err(|error| format!("settings.toml, {error}"))?;
        Ok((text, settings))
    }

    /// Writes only what changed, into the file as it is now, because other games share it.
    fn store_settings(&mut self, settings: &Settings) -> Result<(), String> {
        let text = write_settings(&self.stored_settings()?.0, &self.interaction.settings, settings);
        self.platform_settings.save(STORED, &text).map_err(|error| error.to_string())
    }
}
