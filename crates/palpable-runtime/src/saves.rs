//! A game's saves. Nothing is written over unless this run has read it or kept a copy.

use std::cell::RefCell;
use std::collections::BTreeMap;

use palpable_interact::{Phrases, Speech};

use crate::{Storage, StorageError, StorageErrorKind};

/// How many names are tried for a copy before the storage is taken to be out of order.
const MOST_COPIES: u32 = 10_000;

pub(crate) struct Saves {
    storage: Box<dyn Storage>,
    /// Each save that this run has read or written. A game may load through a shared `Context`.
    known: RefCell<BTreeMap<String, Known>>,
    /// What is wrong with each save, for as long as it is.
    troubles: BTreeMap<String, Trouble>,
    /// What the player has yet to be told.
    reports: Vec<Report>,
}

#[derive(Clone, Default)]
struct Known {
    /// What the save held when this run last read or wrote it.
    text: Option<String>,
    /// What another program has put there since, once the game has been told of that.
    passed_over: Option<String>,
    /// Whether it was last read because another program had changed it.
    is_shared: bool,
    /// The name that this run saves under instead, since the other program's is the one that goes on.
    diverted_to: Option<String>,
}

#[derive(Clone, PartialEq)]
enum Trouble {
    Unread { why: Unreadable, copy: Option<String> },
    Unsaved(StorageError),
    Diverted { copy: String },
}

/// Why a save is of no use to the game.
#[derive(Clone, PartialEq)]
pub(crate) enum Unreadable {
    Storage(StorageError),
    Newer,
    Damaged,
    /// The game's own check refused it, in these words.
    Refused(String),
}

enum Report {
    New(Trouble),
    StillUnsaved,
    SavedAgain,
    Kept { copy: String },
}

impl Saves {
    pub(crate) fn new(storage: Box<dyn Storage>) -> Self {
        Self { storage, known: RefCell::default(), troubles: BTreeMap::new(), reports: Vec::new() }
    }

    pub(crate) fn storage(&self) -> &dyn Storage {
        &*self.storage
    }

    pub(crate) fn load(&self, name: &str) -> Result<Option<String>, StorageError> {
        let text = self.storage.load(StorageError::check_name(name)?)?;
        let mut known = self.known.borrow_mut();
        let is_shared = known.get(name).is_some_and(|known| known.passed_over.is_some());
        known.insert(name.into(), Known { text: text.clone(), is_shared, ..Known::default() });
        Ok(text)
    }

    pub(crate) fn save(&mut self, name: &str, text: &str) -> Result<(), StorageError> {
        let written = self.write(StorageError::check_name(name)?, text);
        let trouble = match &written {
            Ok(diverted_to) => diverted_to.clone().map(|copy| Trouble::Diverted { copy }),
            Err(error) => Some(Trouble::Unsaved(error.clone())),
        };
        self.set_trouble(name, trouble);
        written.map(drop)
    }

    /// Keeps a save that the game cannot use, so that the game can start afresh, and tells the player.
    pub(crate) fn set_aside(&mut self, name: &str, why: Unreadable) {
        // A program that is still writing it would have each of its moves copied.
        let is_shared = self.known.get_mut().get(name).is_some_and(|known| known.is_shared);
        let copy = if is_shared { None } else { self.keep(name).ok().flatten() };
        if copy.is_none() {
            self.disown(name);
        }
        self.set_trouble(name, Some(Trouble::Unread { why, copy }));
    }

    /// Has the next save keep whatever is there by then.
    pub(crate) fn disown(&mut self, name: &str) {
        self.known.get_mut().remove(name);
    }

    /// Whether a save has failed or gone under another name, which a replay would not repeat.
    pub(crate) fn is_failing(&self) -> bool {
        self.troubles.values().any(|trouble| !matches!(trouble, Trouble::Unread { .. }))
    }

    /// The saves that another program has changed since the last call.
    pub(crate) fn take_changed(&mut self) -> Vec<String> {
        let mut changed = Vec::new();
        for (name, known) in self.known.get_mut() {
            // Following would lose the moves that this run alone has.
            if matches!(self.troubles.get(name), Some(Trouble::Unsaved(_) | Trouble::Diverted { .. })) {
                continue;
            }
            if let Ok(now @ Some(_)) = self.storage.load(name)
                && now != known.text
                && now != known.passed_over
            {
                known.passed_over = now;
                self.troubles.remove(name);
                changed.push(name.clone());
            }
        }
        changed
    }

    /// Whether the game has read a save again since it was told of a change.
    pub(crate) fn has_followed(&self, name: &str) -> bool {
        self.known.borrow().get(name).is_some_and(|known| known.passed_over.is_none())
            && !self.troubles.contains_key(name)
    }

    /// What stands wrong, to show for as long as it does.
    pub(crate) fn notices(&self, phrases: &Phrases) -> Vec<String> {
        let mut notices: Vec<_> = self.troubles.values().map(|trouble| trouble.in_words(phrases)).collect();
        notices.dedup();
        notices
    }

    /// What has gone wrong or right since the last call. A trouble that lasts is recalled in a word at each save.
    pub(crate) fn take_speech(&mut self, phrases: &Phrases) -> Speech {
        let mut speech = Speech::default();
        for report in self.reports.drain(..) {
            match report {
                Report::New(trouble) => speech.news.push(trouble.in_words(phrases)),
                Report::StillUnsaved => speech.hints = vec![phrases.text("save.still-unsaved")],
                Report::SavedAgain => speech.news.push(phrases.text("save.saved-again")),
                Report::Kept { copy } => speech.news.push(phrases.fill("save.kept", [("copy", &copy)])),
            }
        }
        speech
    }

    /// Gives the name that it wrote under, if that is not the save's own.
    fn write(&mut self, name: &str, text: &str) -> Result<Option<String>, StorageError> {
        if !self.known.get_mut().contains_key(name)
            && let Some(copy) = self.keep(name)?
        {
            self.reports.push(Report::Kept { copy });
        }
        let mut known = self.known.get_mut().get(name).cloned().unwrap_or_default();
        if let Some(copy) = &known.diverted_to {
            self.storage.save(copy, text)?;
        } else if self.replace(name, known.text.as_deref(), text)? {
            known = Known { text: Some(text.into()), ..Known::default() };
        } else {
            known.diverted_to = Some(self.copy(name, text)?);
        }
        self.known.get_mut().insert(name.into(), known.clone());
        Ok(known.diverted_to)
    }

    /// Writes a save that is as this run knows it, or has been deleted, or has been spoiled and can be kept.
    fn replace(&mut self, name: &str, known: Option<&str>, text: &str) -> Result<bool, StorageError> {
        match self.storage.replace(name, known, text) {
            Ok(false) => self.storage.replace(name, None, text),
            Err(_) if self.storage.load(name).is_err() => {
                if let Some(copy) = self.keep(name)? {
                    self.reports.push(Report::Kept { copy });
                }
                self.storage.replace(name, None, text)
            }
            outcome => outcome,
        }
    }

    /// Keeps whatever a save holds under another name, which it gives. The save may then be written over.
    fn keep(&mut self, name: &str) -> Result<Option<String>, StorageError> {
        let text = match self.storage.load(name) {
            Ok(text) => text,
            Err(error) => {
                let is_free = |copy: &String| self.storage.load(copy) == Ok(None);
                let copy = copy_names(name).find(is_free).ok_or(error)?;
                self.storage.rename(name, &copy)?;
                self.known.get_mut().insert(name.into(), Known::default());
                return Ok(Some(copy));
            }
        };
        let copy = text.as_deref().map(|text| self.copy(name, text)).transpose()?;
        self.known.get_mut().insert(name.into(), Known { text, ..Known::default() });
        Ok(copy)
    }

    /// Puts a text under the first name for a copy that is free or holds it already.
    fn copy(&mut self, name: &str, text: &str) -> Result<String, StorageError> {
        for copy in copy_names(name) {
            let is_kept = match self.storage.load(&copy) {
                Ok(Some(held)) => held == text,
                Ok(None) => self.storage.replace(&copy, None, text)?,
                Err(_) => false,
            };
            if is_kept {
                return Ok(copy);
            }
        }
        Err(StorageError::new(name, StorageErrorKind::Full, "there are too many copies of it"))
    }

    fn set_trouble(&mut self, name: &str, trouble: Option<Trouble>) {
        let before = self.troubles.remove(name);
        let report = match (&before, &trouble) {
            (Some(Trouble::Unsaved(_)), Some(Trouble::Unsaved(_))) => Some(Report::StillUnsaved),
            (Some(Trouble::Unsaved(_)), None) => Some(Report::SavedAgain),
            (_, Some(new)) if before != trouble => Some(Report::New(new.clone())),
            _ => None,
        };
        self.reports.extend(report);
        if let Some(trouble) = trouble {
            self.troubles.insert(name.into(), trouble);
        }
    }
}

fn copy_names(name: &str) -> impl Iterator<Item = String> {
    (1..=MOST_COPIES).map(move |number| format!("{name}-kept-{number}"))
}

impl Trouble {
    fn in_words(&self, phrases: &Phrases) -> String {
        match self {
            Self::Unsaved(error) => phrases.fill("save.unsaved", [("cause", &error.in_words(phrases))]),
            Self::Diverted { copy } => phrases.fill("save.diverted", [("copy", copy)]),
            Self::Unread { why, copy } => {
                let why = match why {
                    Unreadable::Storage(error) => error.in_words(phrases),
                    Unreadable::Newer => phrases.text("storage.newer"),
                    Unreadable::Damaged => phrases.text("storage.damaged"),
                    Unreadable::Refused(words) => words.clone(),
                };
                match copy {
                    Some(copy) => phrases.fill("save.unread-and-kept", [("cause", &why), ("copy", copy)]),
                    None => phrases.fill("save.unread", [("cause", &why)]),
                }
            }
        }
    }
}
