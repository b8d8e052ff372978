//! Where saved games are kept.

use std::collections::BTreeMap;

/// Named texts that outlast a run. A map of strings is one that lives in memory.
pub trait Storage {
    /// Stores `text` whole, or leaves what was there.
    fn save(&mut self, name: &str, text: &str) -> Result<(), StorageError>;

    /// The text stored under `name`, if there is any.
    fn load(&self, name: &str) -> Result<Option<String>, StorageError>;

    /// Everything that is stored, for a recording to start from.
    fn snapshot(&self) -> Result<BTreeMap<String, String>, StorageError>;
}

/// Why something could not be saved or loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{subject}: {cause}")]
pub struct StorageError {
    /// The name or file at fault.
    pub subject: String,
    /// What went wrong.
    pub cause: String,
}

impl StorageError {
    pub(crate) fn check_name(name: &str) -> Result<&str, Self> {
        let allowed = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        if (1..=100).contains(&name.len()) && name.chars().all(allowed) {
            return Ok(name);
        }
        Err(Self {
            subject: format!("{name:?}"),
            cause: "a save's name is 1 to 100 bytes of letters, digits, - and _".into(),
        })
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
