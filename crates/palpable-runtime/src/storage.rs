//! Where saved games and settings are kept.

use std::collections::BTreeMap;

/// Named texts that outlast a run. A map of strings is one that lives in memory.
pub trait Storage {
    /// Stores `text` whole, or leaves what was there.
    fn save(&mut self, name: &str, text: &str) -> Result<(), StorageError>;

    /// The text stored under `name`, if there is any.
    fn load(&self, name: &str) -> Result<Option<String>, StorageError>;

    /// Everything that is stored, for a recording to start from.
    fn snapshot(&self) -> Result<BTreeMap<String, String>, StorageError>;

    /// Stores `text` only if `name` still holds `expected`, and says whether it did.
    ///
    /// A storage that programs share should let no other write between the look and the write.
    fn replace(&mut self, name: &str, expected: Option<&str>, text: &str) -> Result<bool, StorageError> {
        if self.load(name)?.as_deref() != expected {
            return Ok(false);
        }
        self.save(name, text).map(|()| true)
    }

    /// Moves something that cannot be loaded to a name that is free. By default that cannot be done.
    fn rename(&mut self, name: &str, _to: &str) -> Result<(), StorageError> {
        Err(StorageError::new(name, StorageErrorKind::Other, "it cannot be moved"))
    }
}

/// Why something could not be saved or loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{subject}: {cause}")]
pub struct StorageError {
    /// The name or file at fault.
    pub subject: String,
    /// What went wrong, for putting it in the player's words.
    pub kind: StorageErrorKind,
    /// What went wrong, in the system's words.
    pub cause: String,
}

/// The causes of a [`StorageError`] that a player can do something about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StorageErrorKind {
    /// There is no room.
    Full,
    /// The system or the browser does not allow it.
    Forbidden,
    /// What is there is not text.
    Damaged,
    /// Anything else.
    Other,
}

impl StorageError {
    /// An error about the name or file `subject`.
    pub fn new(subject: impl ToString, kind: StorageErrorKind, cause: impl ToString) -> Self {
        Self { subject: subject.to_string(), kind, cause: cause.to_string() }
    }

    /// The cause in the player's language, where there are plain words for it.
    pub(crate) fn in_words(&self, phrases: &palpable_interact::Phrases) -> String {
        match self.kind {
            StorageErrorKind::Full => phrases.text("storage.full"),
            StorageErrorKind::Forbidden => phrases.text("storage.forbidden"),
            StorageErrorKind::Damaged => phrases.text("storage.damaged"),
            StorageErrorKind::Other => self.cause.clone(),
        }
    }

    pub(crate) fn check_name(name: &str) -> Result<&str, Self> {
        let allowed = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        if (1..=100).contains(&name.len()) && name.chars().all(allowed) {
            return Ok(name);
        }
        let rule = "a save's name is 1 to 100 bytes of letters, digits, - and _";
        Err(Self::new(format_args!("{name:?}"), StorageErrorKind::Other, rule))
    }
}

impl Storage for BTreeMap<String, String> {
    fn save(&mut self, name: &str, text: &str) -> Result<(), StorageError> {
        self.insert(name.into(), text.into());
        Ok(())
    }

    fn load(&self, name: &str) -> Result<Option<String>, StorageError> {
        Ok(self.get(name).cloned())
    }

    fn snapshot(&self) -> Result<Self, StorageError> {
        Ok(self.clone())
    }
}
