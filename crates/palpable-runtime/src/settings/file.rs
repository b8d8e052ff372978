//! Settings as a TOML file that older and newer games share. Each line stands or falls by itself.

mod game_keys;
mod lines;

use palpable_interact::{Chord, ColorScheme, Command, Keymap, Settings, Verbosity};
use toml_edit::{Array, DocumentMut, Item, TableLike};

use self::lines::Sifted;
use super::options::{Value, options};

const VERSION: i64 = 1;
/// No more of a file is read. One that sets every key has about 70.
const MOST_LINES: usize = 500;
const MOST_BYTES: usize = 32 << 10;

/// A line of a settings file that is not used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct SettingsError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there, and what would be right.
    pub problem: String,
}

/// The name and rule of the first option that is out of range.
pub(crate) fn check_settings(settings: &Settings) -> Option<(&'static str, String)> {
    options(&mut settings.clone())
        .into_iter()
        .find(|(_, value)| !value.is_valid())
        .map(|(name, value)| (name, value.rule()))
}

/// Reads a file's choices over `defaults`, and lists the lines that it could not use.
///
/// `game` is the title of the game whose own keys are wanted.
pub fn read_settings(text: &str, game: &str, defaults: &Settings) -> (Settings, Vec<SettingsError>) {
    let mut settings = defaults.clone();
    if let Err(problem) = check_size(text) {
        return (settings, vec![problem]);
    }
    let sifted = Sifted::new(text.trim_start_matches('\u{FEFF}'));
    let mut problems: Vec<_> = sifted
        .broken
        .iter()
        .map(|(line, _, problem)| SettingsError { line: *line, problem: problem.clone() })
        .collect();
    let document = sifted.document();
    let mut bindings = Vec::new();
    for (line, name, item, is_a_key) in entries(document.as_table(), &sifted.text) {
        let command = Command::all().find(|command| is_a_key && is_named(name, command.id()));
        let read = match command {
            Some(command) => read_chords(name, item).map(|chords| bindings.push((line, command, chords))),
            None if name == "version" => Ok(()),
            None if is_named(name, game_keys::TABLE) && item.is_table_like() => {
                problems.extend(game_keys::read(item, game, &sifted.text, &mut settings));
                Ok(())
            }
            None => read_option(&mut settings, name, item),
        };
        if let Err(problem) = read {
            problems.push(SettingsError { line, problem });
        }
    }
    problems.extend(bind_all(&mut settings.keymap, bindings));
    problems.sort_by_key(|problem| problem.line);
    (settings, problems)
}

/// Writes what differs between `before` and `after` into a file's text, and keeps its every other line.
///
/// # Errors
///
/// If the text is too long to read, or writing would lose a part of it.
pub fn write_settings(
    text: &str,
    game: &str,
    before: &Settings,
    after: &Settings,
) -> Result<String, SettingsError> {
    check_size(text)?;
    if let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        return Err(SettingsError { line: line_at(text, at), problem: "save the file as UTF-8".into() });
    }
    let sifted = Sifted::new(text.trim_start_matches('\u{FEFF}'));
    let original = sifted.document();
    let mut document: DocumentMut = sifted.text.parse().expect("sifted text parses");
    document.entry("version").or_insert(toml_edit::value(VERSION));
    let keys = document.iter().map(|(name, _)| name).find(|name| is_named(name, "keys")).unwrap_or("keys");
    let keys = keys.to_owned();
    for ((_, old), (name, new)) in values(before).into_iter().zip(values(after)) {
        if old.to_string() != new.to_string() {
            refuse_to_replace(original.as_table(), &sifted.text, name, Item::is_value)?;
            let misplaced = document.get_mut(&keys).and_then(Item::as_table_like_mut);
            if !misplaced.is_some_and(|table| overwrite(table, name, &new)) {
                set(document.as_table_mut(), name, new);
            }
        }
    }
    for command in
        Command::all().filter(|&command| before.keymap.chords(command) != after.keymap.chords(command))
    {
        refuse_to_replace(original.as_table(), &sifted.text, &keys, Item::is_table_like)?;
        document.entry(&keys).or_insert(toml_edit::table());
        let chords: Array = after.keymap.chords(command).iter().map(Chord::to_string).collect();
        let table = document[&keys].as_table_like_mut().expect("anything else has been refused");
        set(table, command.id(), chords.into());
    }
    if before.game_keys != after.game_keys {
        refuse_to_replace(original.as_table(), &sifted.text, game_keys::TABLE, Item::is_table_like)?;
        game_keys::write(&mut document, game, before, after)?;
    }
    Ok(sifted.restore(&document))
}

/// Fails if the file has something called `id` of another form than this game writes, as a newer game's may be.
fn refuse_to_replace(
    root: &dyn TableLike,
    text: &str,
    id: &str,
    has_our_form: fn(&Item) -> bool,
) -> Result<(), SettingsError> {
    match root.iter().find(|(name, item)| is_named(name, id) && !has_our_form(item)) {
        Some((name, _)) => {
            let problem = format!("this game cannot change {name} as it is written there");
            Err(SettingsError { line: line_of(root, name, text), problem })
        }
        None => Ok(()),
    }
}

fn line_of(table: &dyn TableLike, name: &str, text: &str) -> usize {
    line_at(text, table.key(name).and_then(toml_edit::Key::span).map_or(0, |span| span.start))
}

fn check_size(text: &str) -> Result<(), SettingsError> {
    if text.len() > MOST_BYTES || text.lines().count() > MOST_LINES {
        let problem = format!("the file is over the limit of {MOST_LINES} lines or {} kB", MOST_BYTES >> 10);
        return Err(SettingsError { line: 1, problem });
    }
    Ok(())
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Whether a name as someone typed it is `id`, in any case and with any of `-`, `_` and a space between words.
fn is_named(typed: &str, id: &str) -> bool {
    let plain = |name: &str| name.to_lowercase().replace(['-', ' '], "_");
    plain(typed) == plain(id)
}

/// Each entry with its line, its name, and whether it is among the keys.
fn entries<'a>(root: &'a dyn TableLike, text: &str) -> Vec<(usize, &'a str, &'a Item, bool)> {
    let line = |table: &dyn TableLike, name| line_of(table, name, text);
    let mut entries = Vec::new();
    for (name, item) in root.iter() {
        match item.as_table_like().filter(|_| is_named(name, "keys")) {
            Some(keys) => {
                entries.extend(keys.iter().map(|(name, item)| (line(keys, name), name, item, true)))
            }
            None => entries.push((line(root, name), name, item, false)),
        }
    }
    entries
}

/// An option is also read from among the keys, where it lands when it is added at the end of the file.
fn read_option(settings: &mut Settings, name: &str, item: &Item) -> Result<(), String> {
    let mut changed = settings.clone();
    if let Some(table) = item.as_table() {
        let ids = options(&mut changed).map(|(id, _)| id);
        let names = table.iter().map(|(inner, _)| inner);
        let strays: Vec<&str> = names.filter(|inner| ids.iter().any(|id| is_named(inner, id))).collect();
        if !strays.is_empty() {
            return Err(format!("this game has no [{name}], so move {} above it", strays.join(" and ")));
        }
    }
    let (id, mut value) = options(&mut changed)
        .into_iter()
        .find(|(id, _)| is_named(name, id))
        .ok_or_else(|| format!("this game has no setting called {name:?}"))?;
    let read = match &mut value {
        Value::Flag(flag) => item.as_bool().map(|read| **flag = read),
        Value::Number(number, ..) => {
            item.as_float().or(item.as_integer().map(|whole| whole as f64)).map(|read| **number = read)
        }
        Value::Count(count, _) => {
            item.as_integer().and_then(|whole| whole.try_into().ok()).map(|read| **count = read)
        }
        Value::Verbosity(verbosity) => {
            let typed = item.as_str().unwrap_or_default().trim();
            Verbosity::ALL
                .into_iter()
                .find(|known| is_named(typed, known.id()))
                .map(|read| **verbosity = read)
        }
        Value::Theme(theme) => {
            let typed = item.as_str().unwrap_or_default().trim();
            ColorScheme::ALL.into_iter().find(|known| is_named(typed, known.id())).map(|read| **theme = read)
        }
        Value::Language(language) => item.as_str().map(|read| **language = read.into()),
    };
    if read.is_none() || !value.is_valid() {
        return Err(format!("{id} must be {}", value.rule()));
    }
    *settings = changed;
    Ok(())
}

fn read_chords(name: &str, item: &Item) -> Result<Vec<Chord>, String> {
    let texts: Option<Vec<&str>> = match item.as_array() {
        Some(list) => list.iter().map(toml_edit::Value::as_str).collect(),
        None => item.as_str().map(|only| vec![only]),
    };
    let texts = texts.ok_or_else(|| format!("{name} must be a key in quotes, or a list of them"))?;
    texts.into_iter().map(|text| text.parse::<Chord>().map_err(|error| error.to_string())).collect()
}

/// Binds each line's keys, but for a line that repeats an earlier one's key or takes an essential command's last.
fn bind_all(keymap: &mut Keymap, bindings: Vec<(usize, Command, Vec<Chord>)>) -> Vec<SettingsError> {
    let mut problems = Vec::new();
    let mut accepted: Vec<(usize, Command, Vec<Chord>)> = Vec::new();
    for (line, command, chords) in bindings {
        match chords.iter().find(|chord| accepted.iter().any(|(.., taken)| taken.contains(chord))) {
            Some(chord) => {
                problems.push(SettingsError { line, problem: format!("{chord} is given to two commands") })
            }
            None => accepted.push((line, command, chords)),
        }
    }
    loop {
        let mut bound = keymap.clone();
        for (_, command, chords) in &accepted {
            bound.bind(*command, chords);
        }
        let is_lost =
            |command: &Command| bound.chords(*command).is_empty() && !keymap.chords(*command).is_empty();
        let Some(lost) = Command::ESSENTIAL.into_iter().find(is_lost) else {
            *keymap = bound;
            return problems;
        };
        let usual = keymap.chords(lost);
        let takes_it = |(_, command, chords): &mut (usize, Command, Vec<Chord>)| {
            *command == lost || chords.iter().any(|chord| usual.contains(chord))
        };
        for (line, ..) in accepted.extract_if(.., takes_it) {
            problems
                .push(SettingsError { line, problem: format!("it would leave {} with no key", lost.id()) });
        }
    }
}

fn values(settings: &Settings) -> Vec<(&'static str, toml_edit::Value)> {
    let mut settings = settings.clone();
    let written = options(&mut settings).map(|(name, value)| match value {
        Value::Flag(flag) => (name, toml_edit::Value::from(*flag)),
        Value::Number(number, ..) => (name, (*number).into()),
        Value::Count(count, _) => (name, i64::from(*count).into()),
        Value::Verbosity(verbosity) => (name, verbosity.id().into()),
        Value::Theme(theme) => (name, theme.id().into()),
        Value::Language(language) => (name, language.as_str().into()),
    });
    written.into()
}

fn set(table: &mut dyn TableLike, id: &str, value: toml_edit::Value) {
    if !overwrite(table, id, &value) {
        table.insert(id, value.into());
    }
}

/// Gives a value to each entry that is called `id`, keeping its comment, and says whether there was any.
fn overwrite(table: &mut dyn TableLike, id: &str, value: &toml_edit::Value) -> bool {
    let mut is_written = false;
    for (_, item) in table.iter_mut().filter(|(name, _)| is_named(name.get(), id)) {
        let mut value = value.clone();
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = value.into();
        is_written = true;
    }
    is_written
}
