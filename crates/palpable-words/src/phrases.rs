//! One language: the toolkit's words in it, and a game's.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use fluent_bundle::FluentArgs;

use crate::catalogue::Catalogue;
use crate::words::Source;
use crate::{Value, Words, fold};

/// A game that makes up a new id each time must not fill the memory.
const MOST_MISTAKES: usize = 20;

/// One language, in which [`Words`] become text.
///
/// ```
/// # use palpable_words::Phrases;
/// let pirate = Phrases::english().with("language", "Pirate").with("nothing-selected", "Empty hands");
/// assert_eq!(pirate.text("nothing-selected"), "Empty hands");
/// ```
#[derive(Clone, Debug)]
pub struct Phrases {
    language: Arc<Language>,
    /// The messages that were asked for but are missing, or could not be filled.
    mistakes: Arc<Mutex<BTreeSet<String>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Language {
    tag: Option<String>,
    /// A message is taken from the first that has it.
    toolkit: Vec<Arc<Catalogue>>,
    game: Vec<Arc<Catalogue>>,
    replaced: BTreeMap<String, String>,
}

/// The people that words may be about, and which of them is listening.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Audience {
    /// Their names, by [`Value::Person`].
    pub names: Vec<String>,
    /// The one who is "you".
    pub listener: Option<usize>,
}

impl Default for Phrases {
    fn default() -> Self {
        Self::english()
    }
}

impl PartialEq for Phrases {
    fn eq(&self, other: &Self) -> bool {
        self.language == other.language
    }
}

impl Eq for Phrases {}

impl Phrases {
    /// English.
    pub fn english() -> Self {
        static ENGLISH: LazyLock<Arc<Catalogue>> =
            LazyLock::new(|| Catalogue::new("en", include_str!("../phrases/en.ftl")).into());
        let language = Language {
            tag: Some("en".into()),
            toolkit: vec![Arc::clone(&ENGLISH)],
            game: Vec::new(),
            replaced: BTreeMap::new(),
        };
        Self { language: language.into(), mistakes: Arc::default() }
    }

    /// Spanish. It is model-translated.
    pub fn spanish() -> Self {
        Self::new("es", include_str!("../phrases/es.ftl"))
    }

    /// Another language, from its tag and the toolkit's words in Fluent. Those that it lacks are in English.
    ///
    /// ```
    /// # use palpable_words::Phrases;
    /// let french = Phrases::new("fr", "language = Français\nhelp = Aide");
    /// assert_eq!([french.text("help"), french.text("menu")], ["Aide", "Menu"]);
    /// ```
    pub fn new(tag: &str, fluent: &str) -> Self {
        Self::english().changed(|language| {
            language.tag = Some(tag.into());
            language.toolkit.insert(0, Catalogue::new(tag, fluent).into());
        })
    }

    /// Adds a game's words in this language, written in Fluent.
    #[must_use]
    pub fn with_game(self, fluent: &str) -> Self {
        let catalogue = Catalogue::new(self.language_tag().unwrap_or("en"), fluent);
        self.changed(|language| language.game.insert(0, catalogue.into()))
    }

    /// Takes any of the game's words that it lacks from another language.
    #[must_use]
    pub fn or_game_of(self, other: &Self) -> Self {
        self.changed(|language| language.game.extend(other.language.game.iter().cloned()))
    }

    /// Replaces one of the toolkit's phrases by plain text, in which `{0}` and `{1}` stand for its blanks in order.
    ///
    /// The phrase `language` is the name that the settings show. To change that makes it a language with no tag.
    #[must_use]
    pub fn with(self, id: impl Into<String>, text: impl Into<String>) -> Self {
        let id = id.into();
        self.changed(|language| {
            if id == "language" {
                language.tag = None;
            }
            language.replaced.insert(id, text.into());
        })
    }

    /// The language that a player means by `name`: its own name, the phrase `language.alias`, or its tag.
    ///
    /// Case and accents do not count, nor does a region after a tag.
    ///
    /// ```
    /// # use palpable_words::Phrases;
    /// let languages = [Phrases::english(), Phrases::spanish()];
    /// for name in ["español", "Espanol", "Spanish", "es-MX"] {
    ///     assert_eq!(Phrases::named(&languages, name), Some(&languages[1]));
    /// }
    /// ```
    pub fn named<'a>(languages: &'a [Self], name: &str) -> Option<&'a Self> {
        let name = fold(name).replace('_', "-");
        let without_region = name.split('-').next().unwrap_or_default();
        let exact = languages.iter().find(|phrases| phrases.is_called(&name));
        exact.or_else(|| languages.iter().find(|phrases| phrases.is_called(without_region)))
    }

    /// The language's name for itself.
    pub fn language(&self) -> String {
        self.text("language")
    }

    /// The tag that tells screen readers which voice to use, such as `es`.
    pub fn language_tag(&self) -> Option<&str> {
        self.language.tag.as_deref()
    }

    /// The toolkit's phrase with this id, if there is one.
    pub fn get(&self, id: &str) -> Option<String> {
        self.look_up(&Words::built_in(id.to_owned()), &Audience::default())
    }

    /// One of the toolkit's phrases that has no blanks.
    pub fn text(&self, id: &str) -> String {
        self.format(&Words::built_in(id.to_owned()))
    }

    /// One of the toolkit's phrases with its blanks filled. What fills one is never itself searched for blanks.
    pub fn fill<V: Into<Value>, const N: usize>(&self, id: &str, blanks: [(&'static str, V); N]) -> String {
        let mut words = Words::built_in(id.to_owned());
        for (name, value) in blanks {
            words = words.with(name, value);
        }
        self.format(&words)
    }

    /// Words as text. A message that is missing gives its id, and is [a mistake](Self::mistakes).
    pub fn format(&self, words: &Words) -> String {
        self.format_for(words, &Audience::default())
    }

    /// Words as text, with the names of the people that they are about.
    pub fn format_for(&self, words: &Words, audience: &Audience) -> String {
        self.look_up(words, audience).unwrap_or_else(|| {
            self.note_mistake(format!("there is no message {:?}; add it to the launch's words", words.text));
            words.text.to_string()
        })
    }

    /// Texts one after another, each as a sentence. Empty ones are left out.
    pub fn sentences(&self, texts: impl IntoIterator<Item = String>) -> String {
        let mut sentences = Vec::new();
        for text in texts.into_iter().filter(|text| !text.is_empty()) {
            let is_ended = text.ends_with(['.', '!', '?', '…', '。']);
            sentences.push(if is_ended { text } else { self.fill("list.sentence", [("text", text)]) });
        }
        sentences.join(" ")
    }

    /// What is wrong with its Fluent files.
    pub fn errors(&self) -> Vec<String> {
        let catalogues = self.language.toolkit.iter().chain(&self.language.game);
        catalogues.flat_map(|catalogue| catalogue.errors.clone()).collect()
    }

    /// The messages that it or its copies have been asked for, but that are missing or could not be filled.
    pub fn mistakes(&self) -> Vec<String> {
        self.mistakes.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    fn changed(mut self, change: impl FnOnce(&mut Language)) -> Self {
        change(Arc::make_mut(&mut self.language));
        self
    }

    fn note_mistake(&self, mistake: String) {
        let mut mistakes = self.mistakes.lock().unwrap_or_else(PoisonError::into_inner);
        if mistakes.len() < MOST_MISTAKES {
            mistakes.insert(mistake);
        }
    }

    fn is_called(&self, wanted: &str) -> bool {
        let mut names = vec![self.language()];
        if let Some(tag) = self.language_tag() {
            names.push(tag.into());
            // The English that it falls back on has another language's alias.
            let alias = self.language.toolkit[0].format("language.alias", &FluentArgs::new());
            names.extend(alias.map(|(alias, _)| alias));
        }
        names.iter().any(|name| fold(name) == wanted)
    }

    fn look_up(&self, words: &Words, audience: &Audience) -> Option<String> {
        let catalogues = match words.source {
            Source::Plain => return Some(words.text.to_string()),
            Source::Game => &self.language.game,
            Source::Toolkit => match self.language.replaced.get(&*words.text) {
                Some(text) => return Some(self.fill_in_order(text, words, audience)),
                None => &self.language.toolkit,
            },
        };
        let blanks = self.blanks(words, audience);
        let (text, errors) =
            catalogues.iter().find_map(|catalogue| catalogue.format(&words.text, &blanks))?;
        for error in errors {
            self.note_mistake(format!("in the message {:?}: {error}", words.text));
        }
        Some(text)
    }

    fn blanks(&self, words: &Words, audience: &Audience) -> FluentArgs<'static> {
        let mut blanks = FluentArgs::new();
        for (name, value) in &words.blanks {
            match value {
                Value::Number(number) => blanks.set(*name, *number),
                other => blanks.set(*name, self.spell(other, audience)),
            }
            if let Value::Person(person) = value {
                blanks.set(
                    format!("{name}-is"),
                    if audience.listener == Some(*person) { "you" } else { "other" },
                );
            }
        }
        blanks
    }

    fn spell(&self, value: &Value, audience: &Audience) -> String {
        match value {
            Value::Number(number) => number.to_string(),
            Value::Words(words) => self.format_for(words, audience),
            Value::Person(person) if audience.listener == Some(*person) => self.text("seat.you"),
            Value::Person(person) => match audience.names.get(*person) {
                Some(name) => name.clone(),
                None => self.fill("seat.person", [("number", person + 1)]),
            },
            Value::List(items) => {
                let mut list = items.first().map(|first| self.spell(first, audience)).unwrap_or_default();
                for (at, item) in items.iter().enumerate().skip(1) {
                    let id = if at + 1 == items.len() { "list.and" } else { "list.middle" };
                    list = self.fill(id, [("first", list), ("second", self.spell(item, audience))]);
                }
                list
            }
        }
    }

    fn fill_in_order(&self, text: &str, words: &Words, audience: &Audience) -> String {
        let mut pieces = text.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            if let Some((at, rest)) = piece.split_once('}')
                && let Some((_, value)) = at.parse().ok().and_then(|at: usize| words.blanks.get(at))
            {
                filled += &self.spell(value, audience);
                filled += rest;
            } else {
                filled += "{";
                filled += piece;
            }
        }
        filled
    }
}
