//! Keys, and how they are written.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::Phrases;
use crate::gamepad::{BUTTONS, MOST_BUTTONS};

/// The keys whose names cannot be in the id of a Fluent message, and what stands for them there.
const SPELT: [(&str, &str); 7] = [
    (".", "full-stop"),
    ("/", "slash"),
    ("[", "left-bracket"),
    ("]", "right-bracket"),
    ("+", "plus"),
    ("-", "minus"),
    ("=", "equals"),
];

/// A key of the keyboard, by what it means in the player's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are those on the keys")]
pub enum KeyName {
    Up,
    Down,
    Left,
    Right,
    Enter,
    Space,
    Escape,
    Tab,
    Home,
    End,
    PageUp,
    PageDown,
    Backspace,
    Delete,
    Menu,
    /// F1 to F24.
    F(u8),
    /// A key that types this, in lower case.
    Character(char),
    /// A gamepad's button, by its number on the W3C's standard gamepad. It is written as `PadA`, `PadUp` or `Pad20`.
    Pad(u8),
}

/// Each key's name, then others that people use for it.
const NAMES: [(KeyName, &[&str]); 15] = [
    (KeyName::Up, &["Up", "ArrowUp"]),
    (KeyName::Down, &["Down", "ArrowDown"]),
    (KeyName::Left, &["Left", "ArrowLeft"]),
    (KeyName::Right, &["Right", "ArrowRight"]),
    (KeyName::Enter, &["Enter", "Return"]),
    (KeyName::Space, &["Space", "Spacebar"]),
    (KeyName::Escape, &["Escape", "Esc"]),
    (KeyName::Tab, &["Tab"]),
    (KeyName::Home, &["Home"]),
    (KeyName::End, &["End"]),
    (KeyName::PageUp, &["PageUp", "Page_Up", "PgUp"]),
    (KeyName::PageDown, &["PageDown", "Page_Down", "PgDn"]),
    (KeyName::Backspace, &["Backspace"]),
    (KeyName::Delete, &["Delete", "Del"]),
    (KeyName::Menu, &["Menu", "ContextMenu"]),
];

/// The modifier keys that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifiers {
    /// Control.
    pub ctrl: bool,
    /// Alt, or Option.
    pub alt: bool,
    /// Shift.
    pub shift: bool,
    /// The Windows or Command key.
    pub meta: bool,
}

/// A key with its modifiers, written as `Shift+Tab`, `Ctrl+Z` or `F2`, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chord {
    key: KeyName,
    modifiers: Modifiers,
}

/// Text that names no key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a key; write one like Right, Enter, Shift+Tab, Ctrl+Z or F2")]
pub struct ChordError(String);

impl Chord {
    /// How it is said. Each key is the phrase `key.` and its name, if there is one.
    ///
    /// ```
    /// # use palpable_interact::{Chord, Phrases};
    /// let chord: Chord = "Shift+Left".parse().unwrap();
    /// assert_eq!(chord.in_words(&Phrases::spanish()), "Mayús+Izquierda");
    /// assert_eq!(Chord::from('+').in_words(&Phrases::english()), "Plus");
    /// ```
    pub fn in_words(self, phrases: &Phrases) -> String {
        let held = self.modifiers().to_string();
        let key = Self::from(self.key()).to_string();
        let word = |name: &str| {
            let phrase = |name| phrases.get(&format!("key.{name}"));
            let spelt = SPELT.iter().find(|(sign, _)| *sign == name);
            phrase(name).or_else(|| phrase(spelt?.1)).unwrap_or_else(|| name.into())
        };
        if let KeyName::Pad(_) = self.key() {
            return phrases.fill("pad-button", [("button", word(key.trim_start_matches("Pad")))]);
        }
        held.split_terminator('+').chain([&*key]).map(word).collect::<Vec<_>>().join("+")
    }

    /// A key with modifiers. Shift is dropped from a symbol, since layouts differ on which symbols need it.
    pub fn new(key: KeyName, mut modifiers: Modifiers) -> Self {
        let KeyName::Character(character) = key else { return Self { key, modifiers } };
        modifiers.shift &= character.is_alphabetic();
        let lower = character.to_lowercase().next().unwrap_or(character);
        Self { key: if lower == ' ' { KeyName::Space } else { KeyName::Character(lower) }, modifiers }
    }

    /// The key.
    pub fn key(self) -> KeyName {
        self.key
    }

    /// The modifiers.
    pub fn modifiers(self) -> Modifiers {
        self.modifiers
    }

    /// Whether it is a gamepad's button.
    pub fn is_pad(self) -> bool {
        matches!(self.key, KeyName::Pad(_))
    }

    /// What it may stand for, if it means nothing itself.
    ///
    /// Command does on a Mac what Ctrl does elsewhere, and many layouts need Option or `AltGr` to type a bracket.
    pub(crate) fn alternative(self) -> Option<Self> {
        let held = self.modifiers;
        let is_symbol = matches!(self.key, KeyName::Character(character) if character.is_ascii_punctuation());
        if held.meta {
            Some(Self::new(self.key, Modifiers { meta: false, ctrl: true, ..held }))
        } else if held.alt && is_symbol {
            Some(self.key.into())
        } else {
            None
        }
    }

    /// The same press read by its place on a US keyboard, such as `KeyW`, if what it types is no Latin letter.
    ///
    /// That is how W is pressed in a Russian layout, and Option+R on a Mac.
    ///
    /// ```
    /// # use palpable_interact::Chord;
    /// assert_eq!(Chord::from('ц').by_place("KeyW"), Some('w'.into()));
    /// assert_eq!(Chord::from('é').by_place("Digit2"), None);
    /// ```
    pub fn by_place(self, code: &str) -> Option<Self> {
        let KeyName::Character(typed) = self.key else { return None };
        let is_latin = typed < '\u{250}' || ('\u{1E00}'..'\u{1F00}').contains(&typed);
        if typed.is_ascii() || (is_latin && !self.modifiers.alt) {
            return None;
        }
        let character = match code {
            "BracketLeft" => '[',
            "BracketRight" => ']',
            "Period" => '.',
            "Comma" => ',',
            "Slash" => '/',
            "Minus" => '-',
            "Equal" => '=',
            _ => code.strip_prefix("Key").or(code.strip_prefix("Digit"))?.parse().ok()?,
        };
        Some(Self::new(KeyName::Character(character), self.modifiers))
    }
}

impl From<KeyName> for Chord {
    fn from(key: KeyName) -> Self {
        Self::new(key, Modifiers::default())
    }
}

impl From<char> for Chord {
    fn from(character: char) -> Self {
        KeyName::Character(character).into()
    }
}

impl Modifiers {
    /// Whether a key under these types nothing. Ctrl with Alt is how Windows reports the right Alt key, which types.
    pub fn is_shortcut(self) -> bool {
        self.meta || (self.ctrl && !self.alt)
    }

    /// Takes any leading `Ctrl+`, `Alt+`, `Shift+` and `Meta+` off `text`.
    pub fn strip(mut text: &str) -> (Self, &str) {
        let mut modifiers = Self::default();
        while let Some((name, rest)) = text.split_once('+') {
            match name.trim().to_ascii_lowercase().as_str() {
                "ctrl" | "control" => modifiers.ctrl = true,
                "alt" | "option" => modifiers.alt = true,
                "shift" => modifiers.shift = true,
                "meta" | "super" | "cmd" | "command" => modifiers.meta = true,
                _ => break,
            }
            text = rest;
        }
        (modifiers, text.trim())
    }
}

impl FromStr for Chord {
    type Err = ChordError;

    fn from_str(text: &str) -> Result<Self, ChordError> {
        let (modifiers, name) = Modifiers::strip(text);
        let named =
            NAMES.iter().find(|(_, names)| names.iter().any(|known| known.eq_ignore_ascii_case(name)));
        let function =
            name.strip_prefix(['F', 'f']).and_then(|n| n.parse().ok()).filter(|n| (1..=24).contains(n));
        let character = name.parse::<char>().ok().filter(|character| !character.is_control());
        let key =
            named.map(|(key, _)| *key).or(function.map(KeyName::F)).or(character.map(KeyName::Character));
        let key = key.or_else(|| pad_button(name));
        key.map(|key| Self::new(key, modifiers)).ok_or_else(|| ChordError(text.into()))
    }
}

fn pad_button(name: &str) -> Option<KeyName> {
    let name = name.to_ascii_lowercase();
    let name = name.strip_prefix("pad")?;
    let named =
        (0..).zip(BUTTONS).find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(button, _)| button);
    named.or(name.parse().ok()).filter(|&button| button < MOST_BUTTONS).map(KeyName::Pad)
}

impl Display for Modifiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [(self.ctrl, "Ctrl+"), (self.alt, "Alt+"), (self.shift, "Shift+"), (self.meta, "Meta+")];
        names.iter().filter(|(held, _)| *held).try_for_each(|(_, name)| f.write_str(name))
    }
}

impl Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.modifiers)?;
        match self.key {
            KeyName::F(number) => write!(f, "F{number}"),
            KeyName::Character(character) => write!(f, "{}", character.to_ascii_uppercase()),
            KeyName::Pad(button) => match BUTTONS.get(usize::from(button)) {
                Some(name) => write!(f, "Pad{name}"),
                None => write!(f, "Pad{button}"),
            },
            key => NAMES
                .iter()
                .filter(|(known, _)| *known == key)
                .try_for_each(|(_, names)| f.write_str(names[0])),
        }
    }
}
