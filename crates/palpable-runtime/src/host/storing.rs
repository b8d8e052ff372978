//! Keeping the player's settings, following what other programs store, and saying what is not being kept.

use std::rc::Rc;

use palpable_interact::{Input, KeyName, Phrases, Settings, Source};
use palpable_scene::Pace;

use super::Host;
use crate::Game;
use crate::settings::{TRIAL, check_settings};

impl<G: Game> Host<G> {
    /// The player's keys and options.
    pub fn settings(&self) -> &Settings {
        &self.interaction.settings
    }

    /// Changes what the settings are wherever the player has not chosen, as when the system's own preferences change.
    pub fn set_default_settings(&mut self, settings: Settings) {
        if settings != self.launch.settings {
            self.recording.spoil(self.context.now(), "the system's preferences changed");
            self.launch.settings = settings;
            self.reload_settings();
            self.refresh();
        }
    }

    /// Follows any saves and settings that another program has changed, and says whether the game is now another.
    ///
    /// This is done before each of the player's actions. A loop that is told of such a change can call it sooner.
    pub fn follow_storage(&mut self) -> bool {
        if self.is_closed() {
            return false;
        }
        if self.settings_store.has_changed() {
            self.recording.spoil(self.context.now(), "another program changed the settings");
            self.reload_settings();
        }
        let mut has_followed = false;
        for name in self.context.shared.saves.take_changed() {
            self.recording.spoil(self.context.now(), "another program changed a save");
            self.call(|game, context| game.save_changed(&name, context));
            has_followed |= self.context.shared.saves.has_followed(&name);
        }
        if has_followed {
            self.notify(self.interaction.phrases.text("save.followed"));
        }
        if has_followed || self.viewer.is_stale {
            self.refresh();
        }
        has_followed
    }

    fn reload_settings(&mut self) {
        self.load_settings();
        self.call(G::settings_changed);
    }

    pub(super) fn load_settings(&mut self) {
        let (settings, notice) = self.settings_store.read(&self.launch.settings, &self.launch.languages);
        self.use_settings(settings);
        if notice != self.settings_store.problems {
            self.settings_store.problems.clone_from(&notice);
            self.set_settings_notice(notice);
        }
    }

    /// Takes a change that the game or the overlay has asked for. One that a switch made may need to be proved first.
    pub(super) fn change_settings(&mut self, settings: Settings) {
        if let Some((name, rule)) = check_settings(&settings) {
            return self.viewer.mistakes.add(format!("the setting {name} must be {rule}"), true);
        }
        let is_by_switch = self.interaction.source() == Some(Source::Switch);
        if is_by_switch && self.settings_store.is_trying_speed(self.settings()) {
            self.keep_trial();
        }
        let before = self.interaction.settings.clone();
        if settings == before {
            return;
        }
        self.use_settings(settings.clone());
        self.call(G::settings_changed);
        let switch = self.context.input().last_key().unwrap_or(KeyName::Space);
        let proved = self.settings_store.end_trial(&before);
        if let Some(proved) = proved.as_ref().filter(|_| is_by_switch) {
            // Nothing else is changed while a trial is open, since the choice may have been a slip.
            return self.give_up_trial(proved.clone());
        }
        if is_by_switch && self.settings_store.try_out(&before, &settings, switch, self.context.now()) {
            let needed =
                ["trial.no-switch", "trial.faster", "trial.two-switches"][usize::from(settings.switches)];
            self.notify(self.interaction.phrases.fill(needed, [("seconds", TRIAL.as_secs())]));
        } else {
            self.store_settings(&proved.unwrap_or(before));
        }
    }

    /// Stores the settings on trial, if an input shows that the player can play with them.
    pub(super) fn prove_trial(&mut self, input: &Input) {
        if self.settings_store.is_proved_by(input, self.settings()) {
            self.keep_trial();
        }
    }

    /// Puts back what was on trial, if its time is up.
    pub(super) fn expire_trial(&mut self) {
        if self.settings_store.trial_ends().is_some_and(|end| end <= self.context.now())
            && let Some(proved) = self.settings_store.end_trial(&self.interaction.settings)
        {
            self.give_up_trial(proved);
        }
    }

    fn keep_trial(&mut self) {
        if let Some(before) = self.settings_store.end_trial(&self.interaction.settings) {
            self.store_settings(&before);
        }
    }

    fn give_up_trial(&mut self, proved: Settings) {
        self.use_settings(proved);
        self.call(G::settings_changed);
        self.notify(self.interaction.phrases.text("trial.undone"));
    }

    fn store_settings(&mut self, before: &Settings) {
        let phrases = &self.interaction.phrases;
        if let Err(cause) = self.settings_store.write(before, &self.interaction.settings, phrases) {
            self.set_settings_notice(Some(phrases.fill("settings-unsaved", [("cause", &cause)])));
        }
    }

    /// Says a problem with the settings, and shows it until the player next acts.
    fn set_settings_notice(&mut self, notice: Option<String>) {
        if let Some(text) = &notice {
            log::warn!("{text}");
            self.speech.announce(text.clone(), false, self.context.now());
        }
        self.settings_store.notice = notice;
    }

    fn use_settings(&mut self, settings: Settings) {
        let languages = &self.launch.languages;
        let phrases = Phrases::named(languages, &settings.language).unwrap_or(&languages[0]);
        self.context.shared.phrases.clone_from(phrases);
        self.interaction.phrases.clone_from(phrases);
        self.speech.has_captions = settings.captions;
        let pace = Pace { reduced_motion: settings.reduced_motion, step: self.launch.step.period() };
        self.viewer.scene.set_pace(pace);
        self.interaction.plate_style = self.launch.themes.chosen(&settings).plate_style();
        self.context.shared.settings = Rc::new(settings.clone());
        let has_new_volume = settings.volume != self.settings().volume;
        self.interaction.set_settings(settings);
        if has_new_volume {
            self.restart_loops();
        }
        self.viewer.is_stale = true;
    }
}
