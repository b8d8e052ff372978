//! A saved game of a known type and version.

use std::borrow::Cow;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::saves::Unreadable;
use crate::{Context, Game};

/// Takes a save of one version to the next, or says why it cannot.
pub type Migration = fn(Value) -> Result<Value, String>;

/// A place to save a game, which loses nothing and tells the player whenever the game is not being kept.
///
/// A save outlives the program that wrote it. It may be from an older or a newer version, be damaged, or be in use
/// by a second window. A slot migrates an older one, and keeps any other under a name of its own before it writes.
///
/// ```
/// # use palpable_runtime::*;
/// # use serde::{Deserialize, Serialize};
/// #[derive(Default, Serialize, Deserialize)]
/// struct Score {
///     points: u32,
///     lives: u8,
/// }
///
/// // Version 1 had no lives.
/// const SAVE: Slot<Score> = Slot::new("score").migrations(&[|mut old| {
///     old["lives"] = 3.into();
///     Ok(old)
/// }]);
///
/// impl Game for Score {
///     # type Key = ();
///     # type Message = ();
///     # fn view(&self, _: &mut View<()>) {}
///     fn ready(&mut self, context: &mut Context<Self>) {
///         *self = SAVE.load(context).unwrap_or_default();
///     }
///
///     fn save_changed(&mut self, _name: &str, context: &mut Context<Self>) {
///         self.ready(context);
///     }
///
///     fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
///         if let Event::Activate { .. } = event {
///             self.points += 1;
///             SAVE.save(self, context);
///         }
///     }
/// }
/// ```
#[derive(Debug)]
pub struct Slot<T> {
    name: Cow<'static, str>,
    migrations: &'static [Migration],
    check: fn(&T) -> Result<(), String>,
}

impl<T: Serialize + DeserializeOwned> Slot<T> {
    /// A slot at version 1, with a name of letters, digits, `-` and `_`.
    pub const fn new(name: &'static str) -> Self {
        Self { name: Cow::Borrowed(name), migrations: &[], check: |_| Ok(()) }
    }

    /// A slot whose name is worked out as the game runs.
    pub fn named(name: String) -> Self {
        Self { name: name.into(), ..Self::new("") }
    }

    /// Gives the steps from version 1 to 2, from 2 to 3, and so on. Add one whenever the type changes.
    #[must_use]
    pub const fn migrations(mut self, migrations: &'static [Migration]) -> Self {
        self.migrations = migrations;
        self
    }

    /// Refuses a save that has the right form but makes no sense. The error is told to the player as the cause.
    #[must_use]
    pub const fn check(mut self, check: fn(&T) -> Result<(), String>) -> Self {
        self.check = check;
        self
    }

    /// The saved value, or `None` if there is none that can be used. The player is then told why.
    pub fn load<G: Game>(&self, context: &mut Context<G>) -> Option<T> {
        self.load_as(context, Ok)
    }

    /// As [`Self::load`], giving what `make` makes of the value. If that fails, its error is told as the cause.
    pub fn load_as<G: Game, U>(
        &self,
        context: &mut Context<G>,
        make: impl FnOnce(T) -> Result<U, String>,
    ) -> Option<U> {
        let read = match context.shared.saves.load(&self.name) {
            Ok(text) => self.read(&text?).and_then(|saved| make(saved).map_err(Unreadable::Refused)),
            Err(error) => Err(Unreadable::Storage(error)),
        };
        read.map_err(|why| context.shared.saves.set_aside(&self.name, why)).ok()
    }

    /// Saves a value, whole or not at all, and says whether it did. If not the player is told, until it works again.
    ///
    /// # Panics
    ///
    /// If the slot's name is not allowed, or the value has no form in JSON, as a map with tuples for keys has not.
    pub fn save<G: Game>(&self, value: &T, context: &mut Context<G>) -> bool {
        if let Err(error) = crate::StorageError::check_name(&self.name) {
            panic!("{error}");
        }
        let value = serde_json::to_value(value).expect("a saved type can be written as JSON");
        let mut fields = match value {
            Value::Object(fields) if !fields.contains_key("version") && !fields.contains_key("value") => {
                fields
            }
            other => Map::from_iter([("value".to_owned(), other)]),
        };
        fields.insert("version".into(), (self.migrations.len() + 1).into());
        context.shared.saves.save(&self.name, &Value::Object(fields).to_string()).is_ok()
    }

    /// Has the next save first keep what the slot holds, as when a new game takes the place of an unfinished one.
    pub fn put_aside<G: Game>(&self, context: &mut Context<G>) {
        context.shared.saves.disown(&self.name);
    }

    fn read(&self, text: &str) -> Result<T, Unreadable> {
        let damaged = |error: serde_json::Error| {
            log::warn!("the save {:?} cannot be read: {error}", self.name);
            Unreadable::Damaged
        };
        let mut fields: Map<String, Value> =
            serde_json::from_str(text.trim_start_matches('\u{FEFF}')).map_err(damaged)?;
        let version = fields.remove("version").unwrap_or_default();
        let version: std::num::NonZeroUsize = serde_json::from_value(version).map_err(damaged)?;
        let steps = self.migrations.get(version.get() - 1..).ok_or(Unreadable::Newer)?;
        let mut value = fields.remove("value").unwrap_or(Value::Object(fields));
        for migrate in steps {
            value = migrate(value).map_err(Unreadable::Refused)?;
        }
        let saved = serde_json::from_value(value).map_err(damaged)?;
        (self.check)(&saved).map_err(Unreadable::Refused)?;
        Ok(saved)
    }
}
