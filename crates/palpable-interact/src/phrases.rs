//! Everything that the toolkit says, so that all of it can be replaced.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use crate::{Chord, KeyName, fold};

/// One language's phrases, by id. In a phrase, `{0}` and `{1}` stand for what it is about.
///
/// ```
/// # use palpable_interact::Phrases;
/// let pirate = Phrases::english().with("language", "Pirate").with("nothing-selected", "Empty hands");
/// assert_eq!(pirate.format("nothing-selected", &[]), "Empty hands");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrases(Arc<BTreeMap<Cow<'static, str>, Cow<'static, str>>>);

impl Default for Phrases {
    fn default() -> Self {
        Self::english()
    }
}

impl Phrases {
    /// English.
    pub fn english() -> Self {
        static ENGLISH: LazyLock<Phrases> =
            LazyLock::new(|| Phrases::read(include_str!("../phrases/en.txt")));
        ENGLISH.clone()
    }

    /// Spanish. It is model-translated.
    pub fn spanish() -> Self {
        Self::read(include_str!("../phrases/es.txt"))
    }

    /// The language that a player means by `name`: its own name, its `alias.` phrase or its tag.
    ///
    /// Case and accents do not count, nor does a region after a tag.
    ///
    /// ```
    /// # use palpable_interact::Phrases;
    /// let languages = [Phrases::english(), Phrases::spanish()];
    /// for name in ["español", "Espanol", "Spanish", "es-MX"] {
    ///     assert_eq!(Phrases::named(&languages, name), Some(&languages[1]));
    /// }
    /// ```
    pub fn named<'a>(languages: &'a [Self], name: &str) -> Option<&'a Self> {
        let name = fold(name).replace('_', "-");
        let is_called = |phrases: &Self, wanted: &str| {
            let own = phrases.language();
            let alias = phrases.0.get(&*format!("alias.{own}")).map(|alias| &**alias);
            [Some(&*own), alias, phrases.language_tag()]
                .into_iter()
                .flatten()
                .any(|known| fold(known) == wanted)
        };
        let without_region = name.split('-').next().unwrap_or_default();
        let exact = languages.iter().find(|phrases| is_called(phrases, &name));
        exact.or_else(|| languages.iter().find(|phrases| is_called(phrases, without_region)))
    }

    /// Replaces one phrase. The phrase `language` is the name that the settings show.
    #[must_use]
    pub fn with(mut self, id: impl Into<String>, text: impl Into<String>) -> Self {
        Arc::make_mut(&mut self.0).insert(id.into().into(), text.into().into());
        self
    }

    /// The phrase with this id, as it is written.
    pub fn get(&self, id: &str) -> Option<&str> {
        self.0.get(id).map(|text| &**text)
    }

    /// Each id with its phrase.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(id, text)| (&**id, &**text))
    }

    /// The language's name for itself.
    pub fn language(&self) -> String {
        self.format("language", &[])
    }

    /// The tag that tells screen readers which voice to use, such as `es`. It is the phrase `tag.` and the name.
    ///
    /// ```
    /// # use palpable_interact::Phrases;
    /// let french = Phrases::english().with("language", "Français");
    /// assert_eq!(french.language_tag(), None);
    /// assert_eq!(french.with("tag.Français", "fr").language_tag(), Some("fr"));
    /// ```
    pub fn language_tag(&self) -> Option<&str> {
        self.0.get(&*format!("tag.{}", self.language())).map(|tag| &**tag)
    }

    /// A phrase with its blanks filled. What fills one is never itself searched for blanks.
    pub fn format(&self, id: &str, values: &[&str]) -> String {
        debug_assert!(self.0.contains_key(id), "there is no phrase {id:?}");
        let mut pieces = self.0.get(id).map_or(id, |text| text).split('{');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |said, piece| {
            let filled = piece
                .split_once('}')
                .and_then(|(at, rest)| Some((*values.get(at.parse::<usize>().ok()?)?, rest)));
            let (value, rest) = filled.unwrap_or(("{", piece));
            said + value + rest
        })
    }

    /// A chord in words. Each key is the phrase `key.` and its name, if there is one.
    ///
    /// ```
    /// # use palpable_interact::Phrases;
    /// assert_eq!(Phrases::spanish().chord("Shift+Left".parse().unwrap()), "Mayús+Izquierda");
    /// assert_eq!(Phrases::english().chord('+'.into()), "Plus");
    /// ```
    pub fn chord(&self, chord: Chord) -> String {
        let held = chord.modifiers().to_string();
        let key = Chord::from(chord.key()).to_string();
        let word = |name: &str| self.0.get(&*format!("key.{name}")).map_or(name, |word| word).to_owned();
        if let KeyName::Pad(_) = chord.key() {
            return self.format("pad-button", &[&word(key.trim_start_matches("Pad"))]);
        }
        held.split_terminator('+').chain([&*key]).map(word).collect::<Vec<_>>().join("+")
    }

    fn read(file: &'static str) -> Self {
        let entries = file.lines().filter_map(|line| line.split_once(" = "));
        Self(Arc::new(entries.map(|(id, text)| (id.into(), text.into())).collect()))
    }
}
