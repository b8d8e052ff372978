//! Saved games and settings as files.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use palpable_runtime::{Storage, StorageError};

use crate::write_atomically;

/// Saved games as files in one folder.
#[derive(Clone, Debug)]
pub struct FileStorage {
    folder: Option<PathBuf>,
    extension: &'static str,
}

impl FileStorage {
    /// Keeps saves in `folder`, which is made at the first save.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), extension: "save" }
    }

    /// Keeps saves under the user's data folder, in `palpable/` and a folder named after the game.
    pub fn for_game(title: &str) -> Self {
        let name: String =
            title.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        Self {
            folder: dirs::data_dir().map(|data| data.join("palpable").join(name.to_lowercase())),
            extension: "save",
        }
    }

    /// Keeps the player's settings where every game finds them: under the user's config folder, in `palpable/`.
    pub fn for_settings() -> Self {
        Self { folder: dirs::config_dir().map(|config| config.join("palpable")), extension: "toml" }
    }

    fn path(&self, name: &str) -> Result<PathBuf, StorageError> {
        let folder = self.folder.as_ref().ok_or_else(|| StorageError {
            subject: name.into(),
            cause: "this user has no home folder".into(),
        })?;
        Ok(folder.join(name).with_extension(self.extension))
    }
}

fn failed(path: &Path, error: &io::Error) -> StorageError {
    StorageError { subject: path.display().to_string(), cause: error.to_string() }
}

impl Storage for FileStorage {
    fn save(&mut self, name: &str, text: &str) -> Result<(), StorageError> {
        let path = self.path(name)?;
        let made = self.folder.iter().try_for_each(std::fs::create_dir_all);
        made.and_then(|()| write_atomically(&path, text.as_bytes())).map_err(|error| failed(&path, &error))
    }

    fn load(&self, name: &str) -> Result<Option<String>, StorageError> {
        let path = self.path(name)?;
        match std::fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|error| failed(&path, &error)),
        }
    }

    fn snapshot(&self) -> Result<BTreeMap<String, String>, StorageError> {
        let paths =
            self.folder.iter().flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let saves =
            paths.filter(|path| path.extension().is_some_and(|extension| extension == self.extension));
        let names = saves.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        names.map(|name| Ok((name.clone(), self.load(&name)?.unwrap_or_default()))).collect()
    }
}
