//! Help, find and settings, built from the controls alone.

use palpable_interact::{Chord, Command, KeyName, Keymap, Phrases, Settings, Verbosity, short_label};
use palpable_scene::{Id, Object};

use crate::options::{Value, options};
use crate::{Block, Ui};

/// The most matches that find lists.
const MOST_FOUND: usize = 30;

/// One of the toolkit's own dialogs. Its controls are known by name, whatever keys the game uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Panel {
    /// The keys.
    Help,
    /// Finding an object by what has been typed.
    Find(String),
    /// The options, and the command that is waiting for its new key.
    Settings(Option<Command>),
}

/// What the panels show.
#[derive(Clone, Copy, Debug)]
pub struct PanelFacts<'a> {
    /// The language that is in use.
    pub phrases: &'a Phrases,
    /// The names of all the languages on offer.
    pub languages: &'a [String],
    /// The game's own keys and its zones' hotkeys, with what each does.
    pub game_keys: &'a [(Chord, String)],
    /// The names of the settings that would do nothing on this platform.
    pub idle_settings: &'a [&'a str],
    /// The objects that find can go to, with their labels.
    pub places: &'a [(Id, String)],
}

/// Something done to one of a panel's controls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// It was activated.
    Activate,
    /// It was stepped.
    Adjust(i32),
    /// Its text was edited.
    Edit(String),
}

/// What the host must do about a gesture, besides showing the panel and the settings as they now are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Nothing more.
    Stay,
    /// Speak this.
    Say(String),
    /// Close the panel, and move focus to this object if there is one.
    Close(Option<Id>),
}

impl Panel {
    /// The dialog.
    pub fn view(&self, ui: &Ui, settings: &Settings, facts: PanelFacts<'_>) -> Object<String> {
        let say = |id| facts.phrases.format(id, &[]);
        let close = |ui: &Ui| ui.button("close".into(), &say("close"));
        match self {
            Self::Help => ui.dialog(&say("help"), |ui| {
                let lines = help(&settings.keymap, facts)
                    .into_iter()
                    .zip(0..)
                    .map(|(line, at): (_, u32)| ui.readout(format!("line {at}"), &line));
                ui.column([ui.list(&say("keys"), ui.viewport.height - 11.0 * ui.em, lines), close(ui)])
            }),
            Self::Find(query) => ui.dialog(&say("find"), |ui| {
                let found = find(query, facts.places)
                    .into_iter()
                    .map(|(id, label)| ui.button(format!("found {}", id.to_bits()), label));
                let mut list = ui.list(&say("found"), 10.0 * ui.em, found);
                // The field stays put while the matches change.
                list.size.height = 10.0 * ui.em;
                ui.column([ui.field("query".into(), &say("find-field"), query), list, close(ui)])
            }),
            Self::Settings(_) => ui.dialog(&say("settings"), |ui| {
                let mut copy = settings.clone();
                let controls = options(&mut copy)
                    .into_iter()
                    .filter(|(name, _)| !facts.idle_settings.contains(name))
                    .map(|(name, value)| option(ui, name, &value, facts));
                // A switch can only step a value up, and going round from the slowest scan would give the fastest.
                let faster =
                    (settings.switches == 1).then(|| ui.button("faster".into(), &say("scan-faster")));
                let key = |command: Command| {
                    ui.button(
                        format!("key {}", command.id()),
                        &key_line(&settings.keymap, command, facts.phrases),
                    )
                };
                let keys = Object::zone(say("keys"), palpable_scene::Layout::List);
                let keys = ui.column(Command::all().map(key)).map(|column| keys.child(column));
                ui.column(
                    controls
                        .chain(faster)
                        .chain([keys, ui.row([ui.button("reset".into(), &say("reset-keys")), close(ui)])]),
                )
            }),
        }
    }

    /// Responds to a gesture on the control called `name`.
    pub fn handle(
        &mut self,
        name: &str,
        gesture: Gesture,
        settings: &mut Settings,
        facts: PanelFacts<'_>,
    ) -> Outcome {
        let (kind, subject) = name.split_once(' ').unwrap_or((name, ""));
        let say = |id, values: &[&str]| Outcome::Say(facts.phrases.format(id, values));
        match (kind, gesture, &mut *self) {
            ("close", ..) => Outcome::Close(None),
            ("found", ..) => Outcome::Close(subject.parse().ok().map(Id::from_bits)),
            ("query", Gesture::Edit(text), Self::Find(query)) => {
                let before = find(query, facts.places).first().map(|(id, _)| *id);
                *query = text;
                match find(query, facts.places).first() {
                    Some((id, label)) if Some(*id) != before => Outcome::Say(label.clone()),
                    None if before.is_some() && !query.trim().is_empty() => say("none-found", &[]),
                    _ => Outcome::Stay,
                }
            }
            ("query", _, Self::Find(query)) => find(query, facts.places)
                .first()
                .map_or_else(|| say("none-found", &[]), |(id, _)| Outcome::Close(Some(*id))),
            ("key", _, Self::Settings(waiting)) => {
                *waiting = Command::all().find(|command| command.id() == subject);
                say("press-key", &[&facts.phrases.format(subject, &[])])
            }
            ("faster", ..) => {
                step_option(settings, "scan_seconds", Some(-1), facts);
                Outcome::Say(format!(
                    "{}, {}",
                    facts.phrases.format("setting.scan_seconds", &[]),
                    settings.scan_seconds
                ))
            }
            ("reset", ..) => {
                settings.keymap = Keymap::default();
                Outcome::Stay
            }
            ("option", gesture, _) => {
                let by = if let Gesture::Adjust(by) = gesture { Some(by) } else { None };
                let stops_at_top = subject == "scan_seconds";
                step_option(settings, subject, by.or(stops_at_top.then_some(1)), facts);
                Outcome::Stay
            }
            _ => Outcome::Stay,
        }
    }

    /// Takes a key as a command's new one, if one is waiting for it. No command loses its last key.
    pub fn capture(&mut self, chord: Chord, settings: &mut Settings, phrases: &Phrases) -> Option<Outcome> {
        let Self::Settings(waiting) = self else { return None };
        let command = waiting.take()?;
        Some(match settings.keymap.bound(chord) {
            _ if chord == KeyName::Escape.into() => {
                Outcome::Say(key_line(&settings.keymap, command, phrases))
            }
            Some(other) if other != command && settings.keymap.chords(other).len() == 1 => Outcome::Say(
                phrases.format("key-taken", &[&phrases.chord(chord), &phrases.format(other.id(), &[])]),
            ),
            _ => {
                settings.keymap.bind(command, &[chord]);
                Outcome::Stay
            }
        })
    }
}

fn key_line(keymap: &Keymap, command: Command, phrases: &Phrases) -> String {
    line(&keymap.chords(command), &phrases.format(command.id(), &[]), phrases)
}

fn line(chords: &[Chord], name: &str, phrases: &Phrases) -> String {
    let keys =
        chords.iter().map(|&chord| phrases.chord(chord)).reduce(|a, b| phrases.format("or", &[&a, &b]));
    phrases.format("key-line", &[name, &keys.unwrap_or_else(|| phrases.format("no-key", &[]))])
}

/// The game's keys, then those of the toolkit's that the game has left it.
fn help(keymap: &Keymap, facts: PanelFacts<'_>) -> Vec<String> {
    let own = facts.game_keys.iter().map(|(chord, name)| line(&[*chord], name, facts.phrases));
    let toolkit = Command::all().filter_map(|command| {
        let free: Vec<Chord> = keymap
            .chords(command)
            .into_iter()
            .filter(|chord| facts.game_keys.iter().all(|(taken, _)| taken != chord))
            .collect();
        (!free.is_empty()).then(|| line(&free, &facts.phrases.format(command.id(), &[]), facts.phrases))
    });
    own.chain(toolkit).collect()
}

/// Labels that are the query up to their comma, then start with it, then have a word that does, then hold it.
fn find<'a>(query: &str, places: &'a [(Id, String)]) -> Vec<&'a (Id, String)> {
    let query = query.trim().to_lowercase();
    if query.is_empty() {
        return Vec::new();
    }
    let word = format!(" {query}");
    let rank = |label: &str| {
        let label = Some(label.to_lowercase()).filter(|label| label.contains(&query))?;
        let tests = [short_label(&label) == query, label.starts_with(&query), label.contains(&word), true];
        tests.iter().position(|&holds| holds)
    };
    let mut found: Vec<_> = places.iter().filter_map(|place| Some((rank(&place.1)?, place))).collect();
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().take(MOST_FOUND).map(|(_, place)| place).collect()
}

fn option(ui: &Ui, name: &str, value: &Value<'_>, facts: PanelFacts<'_>) -> Block<String> {
    let phrases = facts.phrases;
    let key = format!("option {name}");
    let label = phrases.format(&format!("setting.{name}"), &[]);
    let choice = |at: usize, count: usize| ((at + 1) as f64, 1.0..=count as f64);
    let (text, (number, limits)) = match value {
        Value::Flag(on) => return ui.toggle(key, &label, **on),
        Value::Number(number, limits, _) => (number.to_string(), (**number, limits.clone())),
        Value::Count(count, most) => (count.to_string(), (f64::from(**count), 0.0..=f64::from(*most))),
        Value::Verbosity(verbosity) => {
            let text = phrases.format(&format!("speech.{}", verbosity.id()), &[]);
            (text, choice(**verbosity as usize, Verbosity::ALL.len()))
        }
        Value::Language(_) => (phrases.language(), choice(language_at(facts), facts.languages.len())),
    };
    ui.stepper(key, &label, &text).map(|stepper| stepper.range(number, limits))
}

/// The place of the language in use among those on offer.
fn language_at(facts: PanelFacts<'_>) -> usize {
    facts.languages.iter().position(|name| *name == facts.phrases.language()).unwrap_or(0)
}

fn step_option(settings: &mut Settings, name: &str, by: Option<i32>, facts: PanelFacts<'_>) {
    if let Some((_, value)) = options(settings).into_iter().find(|(known, _)| *known == name) {
        step(value, by, facts);
    }
}

/// Steps an option. With no direction it goes up and round, so that one switch reaches every value.
fn step(value: Value<'_>, by: Option<i32>, facts: PanelFacts<'_>) {
    let next = |at: usize, count: usize| match by {
        Some(by) => at.saturating_add_signed(by as isize).min(count - 1),
        None => (at + 1) % count,
    };
    match value {
        Value::Flag(flag) => *flag ^= true,
        Value::Number(number, range, _) if by.is_none() && *number >= *range.end() => {
            *number = *range.start()
        }
        Value::Number(number, range, step) => {
            *number = (*number + step * f64::from(by.unwrap_or(1))).clamp(*range.start(), *range.end())
        }
        Value::Count(count, most) => {
            *count = next((*count).into(), usize::from(most) + 1).try_into().unwrap_or(most)
        }
        Value::Verbosity(verbosity) => {
            *verbosity = Verbosity::ALL[next(*verbosity as usize, Verbosity::ALL.len())];
        }
        Value::Language(language) => {
            language.clone_from(&facts.languages[next(language_at(facts), facts.languages.len())]);
        }
    }
}
