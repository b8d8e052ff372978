//! Saved games and settings as files.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use palpable_files::{decoded, write_atomically};
use palpable_runtime::{Storage, StorageError, StorageErrorKind};

/// The extension of a file that people edit by hand.
const SETTINGS: &str = "toml";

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
        Self { folder: dirs::config_dir().map(|config| config.join("palpable")), extension: SETTINGS }
    }

    fn folder(&self, name: &str) -> Result<&Path, StorageError> {
        let homeless = || StorageError::new(name, StorageErrorKind::Other, "this user has no home folder");
        self.folder.as_deref().ok_or_else(homeless)
    }

    fn path(&self, name: &str) -> Result<PathBuf, StorageError> {
        Ok(self.folder(name)?.join(name).with_extension(self.extension))
    }

    /// Makes the folder, and keeps every other game's writes out of it until the result is dropped.
    fn lock(&self, name: &str) -> Result<File, StorageError> {
        let folder = self.folder(name)?;
        std::fs::create_dir_all(folder).map_err(|error| failed(folder, &error))?;
        // Windows cannot lock a folder.
        let opened = if cfg!(windows) { File::create(folder.join(".lock")) } else { File::open(folder) };
        let lock = opened.map_err(|error| failed(folder, &error))?;
        // Some network drives have no locks, and must still be saved to.
        _ = lock.lock();
        Ok(lock)
    }

    fn write(&self, name: &str, text: &str) -> Result<(), StorageError> {
        let path = self.path(name)?;
        write_atomically(&path, text.as_bytes()).map_err(|error| failed(&path, &error))
    }

    /// A save is exactly the text that was saved. Settings are as an editor left them, and every sound line counts.
    fn read(&self, path: &Path) -> io::Result<String> {
        if self.extension != SETTINGS {
            return std::fs::read_to_string(path);
        }
        let mut bytes = Vec::new();
        decoded(File::open(path)?).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

fn failed(path: &Path, error: &io::Error) -> StorageError {
    let kind = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => StorageErrorKind::Full,
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => StorageErrorKind::Forbidden,
        ErrorKind::InvalidData | ErrorKind::IsADirectory => StorageErrorKind::Damaged,
        _ => StorageErrorKind::Other,
    };
    StorageError::new(path.display(), kind, error)
}

impl Storage for FileStorage {
    fn save(&mut self, name: &str, text: &str) -> Result<(), StorageError> {
        let _lock = self.lock(name)?;
        self.write(name, text)
    }

    fn load(&self, name: &str) -> Result<Option<String>, StorageError> {
        let path = self.path(name)?;
        match self.read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|error| failed(&path, &error)),
        }
    }

    fn snapshot(&self) -> Result<BTreeMap<String, String>, StorageError> {
        let mut saves = BTreeMap::new();
        for entry in self.folder.iter().flat_map(std::fs::read_dir).flatten().flatten() {
            let path = entry.path();
            if path.extension().is_some_and(|extension| extension == self.extension)
                && let Some(name) = path.file_stem().and_then(|name| name.to_str())
            {
                match self.read(&path) {
                    Ok(text) => _ = saves.insert(name.to_owned(), text),
                    // No game reads a damaged save once that has been put aside.
                    Err(_) if name.contains("-kept-") => {}
                    Err(error) => return Err(failed(&path, &error)),
                }
            }
        }
        Ok(saves)
    }

    fn replace(&mut self, name: &str, expected: Option<&str>, text: &str) -> Result<bool, StorageError> {
        let _lock = self.lock(name)?;
        if self.load(name)?.as_deref() != expected {
            return Ok(false);
        }
        self.write(name, text).map(|()| true)
    }

    fn rename(&mut self, name: &str, to: &str) -> Result<(), StorageError> {
        let _lock = self.lock(name)?;
        let (from, to) = (self.path(name)?, self.path(to)?);
        if to.exists() {
            return Err(failed(&to, &ErrorKind::AlreadyExists.into()));
        }
        std::fs::rename(&from, to).map_err(|error| failed(&from, &error))
    }
}
