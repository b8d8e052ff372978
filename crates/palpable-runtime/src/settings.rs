//! The player's settings as they are stored, which every game shares.

mod file;
mod options;

use std::time::Duration;

use palpable_interact::{Command, Input, KeyName, Phrases, Settings};

pub(crate) use self::file::check_settings;
pub use self::file::{SettingsError, read_settings, write_settings};
use crate::Storage;

/// What the settings are stored under.
const STORED: &str = "settings";
/// How many of a file's problems are told. The rest are counted.
const MOST_TOLD: usize = 3;
/// How long a player has to show that they can still play.
pub(crate) const TRIAL: Duration = Duration::from_secs(20);

pub(crate) struct SettingsStore {
    storage: Box<dyn Storage>,
    /// The title of the game, under which its own keys are kept.
    game: String,
    /// The stored text as this game last read or wrote it.
    text: Option<String>,
    trial: Option<Trial>,
    /// What could not be used of the stored text when it was last read.
    pub(crate) problems: Option<String>,
    /// A problem that is shown until the player next acts.
    pub(crate) notice: Option<String>,
}

/// A change, made by switch, that may have left the player with no way to undo it. It is not stored until it has not.
struct Trial {
    switches: u8,
    scan_seconds: f64,
    /// The key of the switch that made the change.
    switch: KeyName,
    ends: Duration,
}

impl SettingsStore {
    pub(crate) fn new(storage: Box<dyn Storage>, game: &str) -> Self {
        Self { storage, game: game.into(), text: None, trial: None, problems: None, notice: None }
    }

    /// The stored choices over `defaults`, and what could not be used, in words.
    pub(crate) fn read(&mut self, defaults: &Settings, languages: &[Phrases]) -> (Settings, Option<String>) {
        self.trial = None;
        self.text = match self.storage.load(STORED) {
            Ok(text) => text,
            Err(error) => {
                let phrases = Phrases::named(languages, &defaults.language).unwrap_or(&languages[0]);
                return (
                    defaults.clone(),
                    Some(phrases.fill("settings-unread", [("cause", &error.in_words(phrases))])),
                );
            }
        };
        let (settings, problems) =
            read_settings(self.text.as_deref().unwrap_or_default(), &self.game, defaults);
        let language = Phrases::named(languages, &settings.language);
        let phrases = language.unwrap_or(&languages[0]);
        let mut told: Vec<String> = problems.iter().take(MOST_TOLD).map(ToString::to_string).collect();
        if problems.len() > MOST_TOLD {
            told.push(phrases.fill("and-more", [("count", problems.len() - MOST_TOLD)]));
        }
        if language.is_none() && settings.language != defaults.language {
            told.push(phrases.fill("no-language", [("language", &settings.language)]));
        }
        let notice =
            (!told.is_empty()).then(|| phrases.fill("settings-unused", [("lines", &told.join("; "))]));
        (settings, notice)
    }

    /// Whether another game or an editor has changed the stored text.
    pub(crate) fn has_changed(&self) -> bool {
        self.storage.load(STORED).is_ok_and(|text| text != self.text)
    }

    /// Writes only what differs, into the text as it is now, because other games share it.
    pub(crate) fn write(
        &mut self,
        before: &Settings,
        after: &Settings,
        phrases: &Phrases,
    ) -> Result<(), String> {
        let in_words = |error: crate::StorageError| error.in_words(phrases);
        loop {
            let stored = self.storage.load(STORED).map_err(in_words)?;
            let text = write_settings(stored.as_deref().unwrap_or_default(), &self.game, before, after)
                .map_err(|problem| problem.to_string())?;
            if self.storage.replace(STORED, stored.as_deref(), &text).map_err(in_words)? {
                // Another's change that this game has yet to read must still be noticed.
                if stored == self.text {
                    self.text = Some(text);
                }
                return Ok(());
            }
        }
    }

    /// Puts a change that a switch made on trial if it needs one, and says whether it did.
    pub(crate) fn try_out(
        &mut self,
        before: &Settings,
        after: &Settings,
        switch: KeyName,
        now: Duration,
    ) -> bool {
        let needs_more = after.switches != before.switches && after.switches != 1;
        let is_faster = after.switches == 1 && after.scan_seconds < before.scan_seconds;
        if needs_more || is_faster {
            let Settings { switches, scan_seconds, .. } = *before;
            // A scan must have time to come round.
            let rounds = Duration::from_secs_f64(if is_faster { 30.0 * after.scan_seconds } else { 0.0 });
            self.trial = Some(Trial { switches, scan_seconds, switch, ends: now + TRIAL + rounds });
        }
        needs_more || is_faster
    }

    /// Whether an input shows that the player has what the settings on trial need.
    pub(crate) fn is_proved_by(&self, input: &Input, settings: &Settings) -> bool {
        let Some(trial) = self.trial.as_ref().filter(|_| input.begins_action()) else { return false };
        match input {
            // A second button may be only a second switch, but the directional pad shows that it is a whole gamepad.
            Input::KeyDown { chord, .. } if chord.is_pad() && settings.switches == 0 => {
                chord.key() != trial.switch
                    && matches!(settings.keymap.command(*chord), Some(Command::Move(_)))
            }
            Input::KeyDown { chord, .. }
                if chord.is_pad() || [KeyName::Space, KeyName::Enter].contains(&chord.key()) =>
            {
                settings.switches == 2 && chord.key() != trial.switch
            }
            _ => true,
        }
    }

    /// Whether the trial is of a scan's speed, which any choice by switch proves.
    pub(crate) fn is_trying_speed(&self, settings: &Settings) -> bool {
        self.trial.as_ref().is_some_and(|trial| trial.switches == settings.switches)
    }

    pub(crate) fn trial_ends(&self) -> Option<Duration> {
        self.trial.as_ref().map(|trial| trial.ends)
    }

    /// Ends any trial, and gives the settings as they would be without it.
    pub(crate) fn end_trial(&mut self, settings: &Settings) -> Option<Settings> {
        let Trial { switches, scan_seconds, .. } = self.trial.take()?;
        Some(Settings { switches, scan_seconds, ..settings.clone() })
    }
}
