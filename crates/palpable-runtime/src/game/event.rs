//! What a game is told.

use std::fmt;

use palpable_interact::Cause;
use palpable_scene::Point;

use crate::Game;

/// Something that happened, for [`Game::update`].
#[non_exhaustive]
pub enum Event<G: Game> {
    /// The player clicked, tapped or pressed Enter on an object.
    Activate {
        /// The object.
        key: G::Key,
        /// Whether the view already had it selected.
        again: bool,
        /// How it was asked for.
        cause: Cause,
    },
    /// The player asked for an object's secondary action, as with the right button.
    Secondary {
        /// The object.
        key: G::Key,
        /// How it was asked for.
        cause: Cause,
    },
    /// The player stepped a stepper.
    Adjust {
        /// The stepper.
        key: G::Key,
        /// By how many steps: 1 for up, -1 for down, and more for a slider or a number that was typed.
        by: i32,
        /// How it was asked for.
        cause: Cause,
    },
    /// The player changed a text field.
    Edit {
        /// The field.
        key: G::Key,
        /// All of its new text.
        text: String,
    },
    /// The pointer started to drag a movable object.
    Drag {
        /// The object.
        key: G::Key,
        /// How it was asked for.
        cause: Cause,
    },
    /// The pointer let go of the object that it was dragging.
    Drop {
        /// The object.
        key: G::Key,
        /// What it was let go over, which may be itself.
        onto: Option<G::Key>,
        /// How it was asked for.
        cause: Cause,
    },
    /// The player backed out, as with Escape.
    Cancel {
        /// How it was asked for.
        cause: Cause,
    },
    /// The player pressed and released on no object.
    PressEmpty {
        /// Where, in scene units.
        point: Point,
        /// How it was asked for.
        cause: Cause,
    },
    /// The player moved the mouse onto this object, or off all of them.
    Hover(Option<G::Key>),
    /// The player moved focus to this object.
    Focus(G::Key),
    /// A timer, another thread or an action sent this.
    Message(G::Message),
}

impl<G: Game> Event<G> {
    /// The same event under another game's keys, unless it is a message or its object has no such key.
    pub(crate) fn translate<H: Game>(&self, other: impl Fn(&G::Key) -> Option<H::Key>) -> Option<Event<H>> {
        Some(match *self {
            Self::Activate { ref key, again, cause } => Event::Activate { key: other(key)?, again, cause },
            Self::Secondary { ref key, cause } => Event::Secondary { key: other(key)?, cause },
            Self::Adjust { ref key, by, cause } => Event::Adjust { key: other(key)?, by, cause },
            Self::Edit { ref key, ref text } => Event::Edit { key: other(key)?, text: text.clone() },
            Self::Drag { ref key, cause } => Event::Drag { key: other(key)?, cause },
            Self::Drop { ref key, ref onto, cause } => {
                Event::Drop { key: other(key)?, onto: onto.as_ref().and_then(&other), cause }
            }
            Self::Cancel { cause } => Event::Cancel { cause },
            Self::PressEmpty { point, cause } => Event::PressEmpty { point, cause },
            Self::Hover(ref key) => Event::Hover(key.as_ref().and_then(other)),
            Self::Focus(ref key) => Event::Focus(other(key)?),
            Self::Message(_) => return None,
        })
    }
}

impl<G: Game<Message: fmt::Debug>> fmt::Debug for Event<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Activate { key, again, cause } => {
                write!(f, "Activate {{ key: {key:?}, again: {again}, cause: {cause:?} }}")
            }
            Self::Secondary { key, cause } => write!(f, "Secondary {{ key: {key:?}, cause: {cause:?} }}"),
            Self::Adjust { key, by, cause } => {
                write!(f, "Adjust {{ key: {key:?}, by: {by}, cause: {cause:?} }}")
            }
            Self::Edit { key, text } => write!(f, "Edit {{ key: {key:?}, text: {text:?} }}"),
            Self::Drag { key, cause } => write!(f, "Drag {{ key: {key:?}, cause: {cause:?} }}"),
            Self::Drop { key, onto, cause } => {
                write!(f, "Drop {{ key: {key:?}, onto: {onto:?}, cause: {cause:?} }}")
            }
            Self::Cancel { cause } => write!(f, "Cancel {{ cause: {cause:?} }}"),
            Self::PressEmpty { point, cause } => {
                write!(f, "PressEmpty {{ point: {point:?}, cause: {cause:?} }}")
            }
            Self::Hover(key) => write!(f, "Hover({key:?})"),
            Self::Focus(key) => write!(f, "Focus({key:?})"),
            Self::Message(message) => write!(f, "Message({message:?})"),
        }
    }
}
