//! Saves and settings in local storage.

use std::collections::BTreeMap;

use palpable_runtime::{Storage, StorageError, StorageErrorKind};
use wasm_bindgen::JsValue;

use crate::dom;

/// The items whose names start with this.
pub(crate) struct LocalStorage(pub(crate) String);

impl LocalStorage {
    /// A browser that keeps nothing for this page has nothing to load either.
    fn open() -> Option<web_sys::Storage> {
        dom::window().local_storage().ok()?
    }
}

fn failed(kind: StorageErrorKind, cause: impl ToString) -> StorageError {
    StorageError::new("local storage", kind, cause)
}

fn thrown(thrown: JsValue) -> StorageError {
    let kind = match dom::property(&thrown, "name").as_string().as_deref() {
        Some("QuotaExceededError") => StorageErrorKind::Full,
        Some("SecurityError") => StorageErrorKind::Forbidden,
        _ => StorageErrorKind::Other,
    };
    failed(kind, dom::failure(thrown))
}

impl Storage for LocalStorage {
    fn save(&mut self, name: &str, text: &str) -> Result<(), StorageError> {
        let storage = Self::open()
            .ok_or_else(|| failed(StorageErrorKind::Forbidden, "the browser allows this page none"))?;
        storage.set_item(&format!("{}{name}", self.0), text).map_err(thrown)
    }

    fn load(&self, name: &str) -> Result<Option<String>, StorageError> {
        Self::open()
            .map_or(Ok(None), |storage| storage.get_item(&format!("{}{name}", self.0)).map_err(thrown))
    }

    fn snapshot(&self) -> Result<BTreeMap<String, String>, StorageError> {
        let keys = (0..).map_while(|at| Self::open()?.key(at).ok()?);
        let names = keys.filter_map(|key| Some(key.strip_prefix(&self.0)?.to_owned()));
        names.map(|name| Ok((name.clone(), self.load(&name)?.unwrap_or_default()))).collect()
    }
}
