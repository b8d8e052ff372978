//! The first line of a recording: all that a run starts from.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use palpable_runtime::{Launch, Platform, RunError};
use palpable_scene::Size;
use serde::{Deserialize, Serialize};

use crate::launching::argument_name;

/// The version of the script format.
const VERSION: u32 = 3;
/// The first version whose games had a Menu button and the present controls.
const WITH_MENU: u32 = 3;

/// The first line of a recording: the game, its arguments, seed, size, saves and settings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    version: u32,
    /// Version 1 does not say.
    game: Option<Identity>,
    seed: u64,
    size: [f64; 2],
    scale_factor: f64,
    /// Version 1 does not say.
    pub(crate) system: Option<System>,
    /// The saved games at the start. A replay works on these, and leaves the real ones alone.
    pub(crate) saves: BTreeMap<String, String>,
    /// The player's settings file at the start, likewise.
    pub(crate) settings: Option<String>,
}

/// Which game was played. A replay is refused unless it is of the same.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Identity {
    title: String,
    layout: u32,
    /// There are none to know of if a test set the game up by itself.
    arguments: Option<Vec<String>>,
    inputs: BTreeMap<String, Fingerprint>,
}

/// What the machine gave the game. A replay is given the same.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct System {
    /// A game may lay itself out differently in a window.
    pub(crate) window: bool,
    high_contrast: bool,
    reduced_motion: bool,
    /// Before version 3 it does not say.
    dark: Option<bool>,
    /// The settings panel has a row for each of these two only where it works.
    pub(crate) sound: bool,
    pub(crate) voice: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Fingerprint {
    /// Only for messages. A file that has been moved or renamed is still the same.
    file: String,
    /// A pipe has none, since it cannot be read twice.
    checksum: Option<String>,
}

impl Header {
    /// How a game that is about to start stands. This fixes the launch's seed.
    pub(crate) fn new(
        launch: &mut Launch,
        platform: &impl Platform,
        saves: BTreeMap<String, String>,
    ) -> Self {
        Self {
            version: VERSION,
            game: Some(Identity::of(launch)),
            seed: *launch.seed.get_or_insert_with(|| platform.seed()),
            size: [launch.size.width, launch.size.height],
            scale_factor: launch.scale_factor,
            system: Some(System {
                window: launch.headless.is_none(),
                high_contrast: launch.settings.high_contrast,
                reduced_motion: launch.settings.reduced_motion,
                dark: Some(launch.settings.is_system_dark),
                sound: platform.speaker().is_some(),
                voice: platform.has_voice(),
            }),
            saves,
            // A file that cannot be read is reported by the game, which then uses the defaults, as the replay will.
            settings: platform.settings().load("settings").unwrap_or_default(),
        }
    }

    /// Whether a line is meant as a header, readable or not.
    pub fn is_header(line: &str) -> bool {
        json_in(line).is_some()
    }

    /// The header in a line, if that is one.
    pub fn parse(line: &str) -> Result<Option<Self>, RunError> {
        let Some(json) = json_in(line) else { return Ok(None) };
        let unreadable = |cause: String| RunError::Input(format!("the recording cannot be read: {cause}"));
        let value: serde_json::Value =
            serde_json::from_str(json).map_err(|error| unreadable(error.to_string()))?;
        if let Some(version) = value["version"].as_u64()
            && version > VERSION.into()
        {
            return Err(unreadable(format!("it is version {version}, and this game reads up to {VERSION}")));
        }
        let header: Self = serde_json::from_value(value).map_err(|error| unreadable(error.to_string()))?;
        if header.version > 1 && header.game.is_none() {
            return Err(unreadable("it does not say which game it is of".into()));
        }
        Ok(Some(header))
    }

    pub(crate) fn to_line(&self) -> String {
        let json = serde_json::to_string(self).expect("a header has only text, numbers and maps of them");
        format!("replay {json}\n")
    }

    /// The game's own arguments, if the recording knows them.
    pub fn arguments(&self) -> Option<&[String]> {
        self.game.as_ref()?.arguments.as_deref()
    }

    /// Makes the launch as it was in the recorded run.
    pub fn apply(&self, launch: &mut Launch) {
        launch.seed = Some(self.seed);
        launch.size = Size::new(self.size[0], self.size[1]);
        launch.scale_factor = self.scale_factor;
        // With no button, Tab goes round as it did and the board lies where it lay.
        launch.menu_button &= self.version >= WITH_MENU;
        if let Some(system) = self.system {
            launch.settings.is_system_dark = system.dark.unwrap_or(true);
            launch.settings.high_contrast = system.high_contrast;
            launch.settings.reduced_motion = system.reduced_motion;
            launch.headless = if system.window { None } else { Some(launch.headless.unwrap_or_default()) };
        }
    }

    /// Refuses a recording of another game, whose arguments would mean nothing to this one.
    pub(crate) fn check_title(&self, launch: &Launch) -> Result<(), RunError> {
        match &self.game {
            Some(game) if game.title != launch.title => {
                Err(refusal(&[format!("it is of {:?}, and this is {:?}", game.title, launch.title)]))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a replay that would not be the recorded run. Where it cannot tell, it warns.
    pub fn check(&self, launch: &Launch) -> Result<(), RunError> {
        let Some(recorded) = &self.game else {
            log::warn!(
                "this recording is version 1, which does not say what game, arguments or board it is of; \
                 it is the same run only if you have given the same"
            );
            if launch.layout > 0 {
                log::warn!(
                    "the layout of {} has changed since this was recorded, so its clicks and keys may reach other objects",
                    launch.title
                );
            }
            return Ok(());
        };
        self.check_title(launch)?;
        let differences = recorded.differences(&Identity::of(launch));
        if differences.is_empty() { Ok(()) } else { Err(refusal(&differences)) }
    }
}

fn json_in(line: &str) -> Option<&str> {
    let (command, json) = line.trim().split_once(char::is_whitespace)?;
    let is_header = command.eq_ignore_ascii_case("replay") && json.trim_start().starts_with('{');
    is_header.then_some(json)
}

fn refusal(differences: &[String]) -> RunError {
    RunError::Input(format!("the recording is not replayed: {}", differences.join("; ")))
}

impl Identity {
    fn of(launch: &Launch) -> Self {
        Self {
            title: launch.title.clone(),
            layout: launch.layout,
            arguments: launch.arguments.clone(),
            inputs: launch.inputs.iter().map(|(name, path)| (name.clone(), Fingerprint::of(path))).collect(),
        }
    }

    fn differences(&self, now: &Self) -> Vec<String> {
        let mut found = Vec::new();
        if self.layout != now.layout {
            found
                .push(format!("it is of layout {}, and the game now has layout {}", self.layout, now.layout));
        }
        if let (Some(recorded), Some(given)) = (&self.arguments, &now.arguments)
            && self.without_files(recorded) != now.without_files(given)
        {
            found.push(format!("it was made with {}, and this run has {}", listed(recorded), listed(given)));
        }
        let names: BTreeSet<&String> = self.inputs.keys().chain(now.inputs.keys()).collect();
        for name in names {
            match (self.inputs.get(name), now.inputs.get(name)) {
                (Some(then), Some(now)) if then.checksum != now.checksum => found.push(format!(
                    "{name}, {}, differs from the {} that it was made with",
                    now.file, then.file
                )),
                (Some(then), None) => found.push(format!("it needs {name}, {}", then.file)),
                (None, Some(now)) if self.arguments.is_some() => {
                    found.push(format!("it was made without {name}, {}", now.file))
                }
                _ => {}
            }
        }
        found
    }

    /// The arguments, with `None` for each that names a file. Files are compared by what they hold.
    fn without_files<'a>(&self, arguments: &'a [String]) -> Vec<Option<&'a String>> {
        let is_file = |index| self.inputs.contains_key(&argument_name(index));
        arguments.iter().enumerate().map(|(index, argument)| (!is_file(index)).then_some(argument)).collect()
    }
}

fn listed(arguments: &[String]) -> String {
    if arguments.is_empty() { "no arguments".into() } else { format!("`{}`", arguments.join(" ")) }
}

impl Fingerprint {
    fn of(path: &Path) -> Self {
        let checksum = if path.is_file() { checksum(path).ok() } else { None };
        Self { file: path.file_name().unwrap_or_default().to_string_lossy().into(), checksum }
    }
}

/// FNV-1a, since the standard library's hashes may change between releases.
fn checksum(path: &Path) -> io::Result<String> {
    let mut file = BufReader::new(File::open(path)?);
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    loop {
        let chunk = file.fill_buf()?;
        if chunk.is_empty() {
            return Ok(format!("{hash:016x}"));
        }
        // Git on Windows changes the endings of lines, and the board is still the same.
        for &byte in chunk.iter().filter(|&&byte| byte != b'\r') {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
        let length = chunk.len();
        file.consume(length);
    }
}
