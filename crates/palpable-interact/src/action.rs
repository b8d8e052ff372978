//! What the toolkit knows of an action.

use palpable_scene::Id;

use crate::{Chord, Command, Phrases, fold};

/// An action without its message: all that a button, the menu, help and the keyboard need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActionInfo {
    /// What scripts, buttons and the settings file call it.
    pub id: String,
    /// What the player sees and hears.
    pub label: String,
    /// Its keys, unless the player chooses others.
    pub keys: Vec<Chord>,
    /// The path data of its icon.
    pub icon: Option<&'static str>,
    /// Why it cannot be done now.
    pub unavailable: Option<String>,
    /// Whether holding its key does it again and again.
    pub repeats: bool,
    /// Whether it can be done while a dialog that has no button for it is open.
    pub works_in_dialogs: bool,
    /// Whether it only tells the player something, and so is listed with the reading commands.
    pub is_question: bool,
    /// Whether it is the toolkit's, and not the game's.
    pub is_built_in: bool,
    /// The zone that it goes to, if it is a zone's hotkey.
    pub zone: Option<Id>,
}

impl ActionInfo {
    /// An action with no key, whose id is its label in lower case with hyphens: "End turn" is `end-turn`.
    pub fn new(label: impl Into<String>) -> Self {
        let label = label.into();
        Self {
            id: id_of(&label),
            label,
            keys: Vec::new(),
            icon: None,
            unavailable: None,
            repeats: false,
            works_in_dialogs: false,
            is_question: false,
            is_built_in: false,
            zone: None,
        }
    }

    /// The action or the [`Command`] with this id or label. Case, accents and punctuation count only to break a tie.
    pub fn find(name: &str, actions: &[Self], phrases: &Phrases) -> Option<Self> {
        if let Some(exact) = actions.iter().find(|action| action.id == name || action.label == name) {
            return Some(exact.clone());
        }
        let loose = id_of(name);
        let commands: Vec<Self> = Command::all().map(|command| Self::of_command(command, phrases)).collect();
        let all = || actions.iter().chain(&commands);
        let by_id = all().find(|action| id_of(&action.id) == loose);
        by_id.or_else(|| all().find(|action| id_of(&action.label) == loose)).cloned()
    }

    fn of_command(command: Command, phrases: &Phrases) -> Self {
        let action = Self::new(phrases.text(command.id()));
        Self { id: command.id().into(), works_in_dialogs: true, is_built_in: true, ..action }
    }
}

fn id_of(label: &str) -> String {
    let folded = fold(label);
    let words: Vec<&str> =
        folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { folded } else { words.join("-") }
}
