//! What a platform reports, in types that name no windowing library.

use palpable_scene::{Id, Point, Vec2};

use crate::{Chord, KeyName, Modifiers};

/// One thing that a player did. Points are in logical pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A key went down, or is repeating.
    KeyDown {
        /// The key and its modifiers.
        chord: Chord,
        /// Whether it was already down.
        repeat: bool,
    },
    /// A key came up.
    KeyUp(KeyName),
    /// Text was typed.
    Text(String),
    /// An input method has composed this much. Empty text ends that.
    Compose(String),
    /// Something that edits text by itself, such as dictation, has made the focused field say this.
    SetText(String),
    /// Likewise, it has anchored the selection after this many characters, and put the caret after that many.
    SetCaret([usize; 2]),
    /// A mouse button or a finger went down.
    PointerDown(Pointer, Point, Modifiers),
    /// The mouse or a finger moved. For the mouse, give [`Pointer::Primary`] whatever is held.
    PointerMove(Pointer, Point),
    /// A mouse button or a finger came up.
    PointerUp(Pointer, Point, Modifiers),
    /// The mouse left the window.
    PointerLeft,
    /// A wheel or touchpad asked to multiply the zoom about a point.
    Zoom(Point, f64),
    /// A touchpad asked to slide the board.
    Pan(Vec2),
    /// A screen reader acted on an object.
    Assist(Assist, Id),
    /// The player asked for the action with this id or label, by some means of the platform's own.
    Action(String),
    /// The window lost the keyboard, or the system took a touch away: nothing is held any more.
    Interrupted,
}

/// A mouse button or a finger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// Usually the left button.
    Primary,
    /// Usually the right button.
    Secondary,
    /// The middle button, which pans wherever it is pressed.
    Middle,
    /// A finger, numbered so that two can be told apart.
    Touch(u64),
}

/// What a screen reader can ask of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assist {
    /// Move focus to it.
    Focus,
    /// Activate it.
    Activate,
    /// Open its secondary action.
    Secondary,
    /// Step it up.
    Increment,
    /// Step it down.
    Decrement,
    /// Bring it into view.
    Reveal,
}

/// The kind of input that a request came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// A mouse or touchpad.
    Mouse,
    /// A finger.
    Touch,
    /// The keyboard.
    Keyboard,
    /// A screen reader's action.
    ScreenReader,
    /// A switch, by scanning.
    Switch,
    /// A gamepad.
    Gamepad,
}

/// How a player asked for something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    /// The kind of input.
    pub source: Source,
    /// The modifiers that were held.
    pub modifiers: Modifiers,
    /// Whether it came from a key that is repeating, as an adjustment may. A held key never activates twice.
    pub repeat: bool,
}

/// What is held now, for games that poll.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputState {
    keys: Vec<KeyName>,
    pointers: Vec<Pointer>,
    position: Option<Point>,
}

impl Input {
    /// A key going down for the first time.
    pub fn key(chord: impl Into<Chord>) -> Self {
        Self::KeyDown { chord: chord.into(), repeat: false }
    }

    /// Whether it begins something that the player does, after which they no longer listen to what was being said.
    pub fn begins_action(&self) -> bool {
        match self {
            Self::Assist(action, _) => *action != Assist::Reveal,
            Self::KeyDown { .. } | Self::PointerDown(..) | Self::Action(_) => true,
            _ => false,
        }
    }
}

impl From<Source> for Cause {
    fn from(source: Source) -> Self {
        Self { source, modifiers: Modifiers::default(), repeat: false }
    }
}

impl InputState {
    /// Whether the key is down.
    pub fn is_key_down(&self, key: impl Into<Chord>) -> bool {
        self.keys.contains(&key.into().key())
    }

    /// The key that went down last of those that still are.
    pub fn last_key(&self) -> Option<KeyName> {
        self.keys.last().copied()
    }

    /// Whether the button or finger is down.
    pub fn is_pointer_down(&self, pointer: Pointer) -> bool {
        self.pointers.contains(&pointer)
    }

    /// Where the pointer last was in the window, unless it has left.
    pub fn position(&self) -> Option<Point> {
        self.position
    }

    /// Takes an input into account.
    pub fn track(&mut self, input: &Input) {
        match *input {
            Input::KeyDown { chord, .. } if !self.keys.contains(&chord.key()) => self.keys.push(chord.key()),
            Input::KeyUp(key) => self.keys.retain(|held| *held != key),
            Input::PointerMove(_, at) => self.position = Some(at),
            Input::PointerDown(pointer, at, _) | Input::PointerUp(pointer, at, _) => {
                self.position = Some(at);
                self.pointers.retain(|held| *held != pointer);
                if matches!(input, Input::PointerDown(..)) {
                    self.pointers.push(pointer);
                }
            }
            Input::PointerLeft => self.position = None,
            Input::Interrupted => {
                self.keys.clear();
                self.pointers.clear();
            }
            _ => {}
        }
    }
}
