//! Something to say, in no language yet.

use std::borrow::Cow;

/// Something to say, which becomes text only when its language and its listener are known.
///
/// A line of a game's log may be heard by the player that it is about, read by another, and read again after the
/// language has changed. So it is kept as the id of a Fluent message, with what fills its blanks. A game in one
/// language can use plain text instead: any string is `Words`.
///
/// ```
/// # use palpable_words::{Phrases, Words};
/// let english = Phrases::english().with_game("drawn = You draw { $count ->\n [one] a card\n *[other] { $count } cards\n }");
/// assert_eq!(english.format(&Words::new("drawn").with("count", 1)), "You draw a card");
/// assert_eq!(english.format(&"Pass".into()), "Pass");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Words {
    pub(crate) source: Source,
    pub(crate) text: Cow<'static, str>,
    pub(crate) blanks: Vec<(&'static str, Value)>,
}

/// What the text of some [`Words`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Plain,
    /// The id of one of the game's messages.
    Game,
    /// The id of one of the toolkit's.
    Toolkit,
}

/// What fills a blank.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A number, which can choose a plural.
    Number(i64),
    /// Other words, or plain text.
    Words(Words),
    /// Several things, as in "a, b and c".
    List(Vec<Self>),
    /// The name of one of an [`Audience`](crate::Audience).
    ///
    /// A blank called `who` also fills `who-is`, with `you` for the listener and `other` for anyone else.
    Person(usize),
}

impl Words {
    /// The game's message with this id. `piece.pawn` is the attribute `pawn` of the message `piece`.
    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self { source: Source::Game, text: id.into(), blanks: Vec::new() }
    }

    /// The toolkit's message with this id.
    pub fn built_in(id: impl Into<Cow<'static, str>>) -> Self {
        Self { source: Source::Toolkit, ..Self::new(id) }
    }

    /// Fills the blank that the message calls `$name`.
    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.blanks.push((name, value.into()));
        self
    }

    /// The message's id, or the plain text. It is the same in every language.
    pub fn id(&self) -> &str {
        &self.text
    }
}

impl From<&'static str> for Words {
    fn from(text: &'static str) -> Self {
        Self { source: Source::Plain, ..Self::new(text) }
    }
}

impl From<String> for Words {
    fn from(text: String) -> Self {
        Self { source: Source::Plain, ..Self::new(text) }
    }
}

impl From<Words> for Value {
    fn from(words: Words) -> Self {
        Self::Words(words)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Words(text.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Value {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl<T: Into<Self>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

fn saturated(number: impl TryInto<i64>) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Value {
            fn from(number: $number) -> Self {
                Self::Number(saturated(number))
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, usize, i32, i64);
