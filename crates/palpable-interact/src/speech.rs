//! What is said about each action, whoever speaks it.

mod narrator;

pub use self::narrator::Narrator;

/// How much is said beyond the game's own news.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verbosity {
    /// News replaces a changed label, and possible moves are not counted.
    Brief,
    /// A changed label follows the news, unless that tells of the move that changed it.
    #[default]
    Normal,
    /// A changed label is always said, possible moves are named, and each step says where it is.
    Full,
}

impl Verbosity {
    /// Each, from the least to the most.
    pub const ALL: [Self; 3] = [Self::Brief, Self::Normal, Self::Full];

    /// Its name in the settings file.
    pub fn id(self) -> &'static str {
        match self {
            Self::Brief => "brief",
            Self::Normal => "normal",
            Self::Full => "full",
        }
    }
}

/// Words that wait to be spoken around what is said of the focus.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Speech {
    /// What has happened, and answers to the player's questions. They come first.
    pub news: Vec<String>,
    /// What the player can do now, such as "2 possible moves". They come last.
    pub hints: Vec<String>,
    /// Whether the news should interrupt the screen reader.
    pub is_urgent: bool,
}

impl Speech {
    /// Adds what is to be said after this.
    pub fn append(&mut self, later: Self) {
        self.news.extend(later.news);
        self.hints.extend(later.hints);
        self.is_urgent |= later.is_urgent;
    }
}

/// All that is said about one action.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Utterance {
    /// The news and the hints.
    pub(crate) speech: Speech,
    /// The names of the zones that focus has entered, then the focused object's label and state.
    pub(crate) focus: Vec<String>,
    pub(crate) change: FocusChange,
}

/// What has become of the focused object since the last utterance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum FocusChange {
    #[default]
    None,
    /// It is another object.
    Moved,
    /// Its label or its state as a place of the game differs.
    Renamed,
    /// It is a control with another value, which every screen reader says by itself.
    Adjusted,
}

impl Utterance {
    /// Its texts, in the order that they are spoken.
    pub fn into_lines(self) -> Vec<String> {
        [self.speech.news, self.focus, self.speech.hints].concat()
    }
}

/// Joins texts into one, with a full stop after each that has no ending of its own.
pub(crate) fn sentences(texts: &[String]) -> String {
    let mut joined = String::new();
    for text in texts.iter().filter(|text| !text.is_empty()) {
        if joined.ends_with(char::is_alphanumeric) {
            joined.push('.');
        }
        if !joined.is_empty() {
            joined.push(' ');
        }
        joined.push_str(text);
    }
    joined
}
