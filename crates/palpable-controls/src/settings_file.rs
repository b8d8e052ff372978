//! Settings as a versioned TOML file.

use palpable_interact::{Chord, Command, Settings, Verbosity};
use toml_edit::{Array, Document, DocumentMut, Item, TableLike};

use crate::options::{Value, options};

const VERSION: i64 = 1;

/// What is wrong with a settings file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct SettingsError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there, and what would be right.
    pub problem: String,
}

/// The name and rule of the first option that is out of range.
pub fn check_settings(settings: &Settings) -> Option<(&'static str, String)> {
    options(&mut settings.clone())
        .into_iter()
        .find(|(_, value)| !value.is_valid())
        .map(|(name, value)| (name, value.rule()))
}

/// Reads a file's choices over `defaults`.
pub fn read_settings(text: &str, defaults: &Settings) -> Result<Settings, SettingsError> {
    let error = |span: Option<std::ops::Range<usize>>, problem| SettingsError {
        line: 1 + text.bytes().take(span.map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count(),
        problem,
    };
    let document =
        Document::parse(text).map_err(|bad| error(bad.span(), bad.message().replace('\n', "; ")))?;
    let mut settings = defaults.clone();
    let each = |table: &dyn TableLike, read: &mut dyn FnMut(&str, &Item) -> Result<(), String>| {
        table.iter().try_for_each(|(name, item)| {
            read(name, item).map_err(|problem| error(table.key(name).and_then(toml_edit::Key::span), problem))
        })
    };
    each(document.as_table(), &mut |name, item| match name {
        "version" if item.as_integer().is_some_and(|version| (1..=VERSION).contains(&version)) => Ok(()),
        "version" => Err(format!("this game reads only version {VERSION}")),
        "keys" if item.is_table_like() => Ok(()),
        _ => read_option(&mut settings, name, item),
    })?;
    let mut taken = Vec::new();
    if let Some(keys) = document.get("keys").and_then(Item::as_table_like) {
        each(keys, &mut |name, item| read_keys(&mut settings, name, item, &mut taken))?;
    }
    Ok(settings)
}

fn read_option(settings: &mut Settings, name: &str, item: &Item) -> Result<(), String> {
    let (_, mut value) = options(settings)
        .into_iter()
        .find(|(known, _)| *known == name)
        .ok_or_else(|| format!("there is no setting called {name:?}"))?;
    let read = match &mut value {
        Value::Flag(flag) => item.as_bool().map(|read| **flag = read),
        Value::Number(number, ..) => {
            item.as_float().or(item.as_integer().map(|whole| whole as f64)).map(|read| **number = read)
        }
        Value::Count(count, _) => {
            item.as_integer().and_then(|whole| whole.try_into().ok()).map(|read| **count = read)
        }
        Value::Verbosity(verbosity) => {
            let named = Verbosity::ALL.into_iter().find(|known| item.as_str() == Some(known.id()));
            named.map(|read| **verbosity = read)
        }
        Value::Language(language) => item.as_str().map(|read| **language = read.into()),
    };
    read.filter(|()| value.is_valid()).ok_or_else(|| format!("{name} must be {}", value.rule()))
}

fn read_keys(settings: &mut Settings, name: &str, item: &Item, taken: &mut Vec<Chord>) -> Result<(), String> {
    let command = Command::all()
        .find(|command| command.id() == name)
        .ok_or_else(|| format!("there is no command called {name:?}"))?;
    let texts: Option<Vec<&str>> = item
        .as_array()
        .map_or_else(|| Some(vec![item.as_str()?]), |list| list.iter().map(|key| key.as_str()).collect());
    let texts = texts.ok_or_else(|| format!("{name} must be a key in quotes, or a list of them"))?;
    let chords = texts
        .into_iter()
        .map(str::parse)
        .collect::<Result<Vec<Chord>, _>>()
        .map_err(|error| error.to_string())?;
    if let Some(chord) = chords.iter().find(|chord| taken.contains(chord)) {
        return Err(format!("{chord} is given to two commands"));
    }
    taken.extend(&chords);
    settings.keymap.bind(command, &chords);
    Ok(())
}

/// Writes what differs between `before` and `after` into a file's text, keeping its other lines and comments.
pub fn write_settings(text: &str, before: &Settings, after: &Settings) -> String {
    let mut document: DocumentMut = text.parse().unwrap_or_default();
    let set = |item: &mut Item, mut value: toml_edit::Value| {
        item.as_value().into_iter().for_each(|old| *value.decor_mut() = old.decor().clone());
        *item = value.into();
    };
    set(&mut document["version"], VERSION.into());
    let values = |settings: &Settings| {
        options(&mut settings.clone()).map(|(name, value)| match value {
            Value::Flag(flag) => (name, toml_edit::Value::from(*flag)),
            Value::Number(number, ..) => (name, (*number).into()),
            Value::Count(count, _) => (name, i64::from(*count).into()),
            Value::Verbosity(verbosity) => (name, verbosity.id().into()),
            Value::Language(language) => (name, language.as_str().into()),
        })
    };
    for ((_, old), (name, new)) in values(before).into_iter().zip(values(after)) {
        if old.to_string() != new.to_string() {
            set(&mut document[name], new);
        }
    }
    for command in
        Command::all().filter(|&command| before.keymap.chords(command) != after.keymap.chords(command))
    {
        let chords: Array = after.keymap.chords(command).iter().map(Chord::to_string).collect();
        set(&mut document["keys"].or_insert(toml_edit::table())[command.id()], chords.into());
    }
    document.to_string()
}
