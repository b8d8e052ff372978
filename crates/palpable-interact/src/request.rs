//! What input comes to, for the game and the host to act on.

use palpable_scene::{Id, Point, Vec2};

use crate::{Cause, Command};

/// Something that a player asked for, or that followed from it.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Activate an object.
    Activate(Id, Cause),
    /// Open an object's secondary action.
    Secondary(Id, Cause),
    /// Step a stepper up or down by one.
    Adjust(Id, i32, Cause),
    /// Give a text field this text.
    Edit(Id, String),
    /// The pointer has started to drag an object.
    Drag(Id, Cause),
    /// The pointer has let go of an object, over another or over none.
    Drop(Id, Option<Id>, Cause),
    /// Back out.
    Cancel(Cause),
    /// A press and release on no object, at this point in scene units.
    PressEmpty(Point, Cause),
    /// The mouse is now over this object, or none.
    Hover(Option<Id>),
    /// The player moved focus to this object.
    Focus(Id),
    /// Speak this answer to the player's question.
    Answer(String),
    /// Speak this after all else that is said of the action.
    Hint(String),
    /// Sound a cue, from where an object lies.
    Cue(Cue, Option<Id>),
    /// Scroll a node's children, in its own units.
    Scroll(Id, Vec2),
    /// Carry out a command that belongs to the host, such as help.
    Command(Command),
}

/// A short sound that says what a key came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// Focus can go no farther.
    Edge,
    /// Something was selected.
    Select,
    /// Something was refused.
    Refuse,
    /// Focus went round to the other end.
    Wrap,
}
