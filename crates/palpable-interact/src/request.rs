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
    /// A finger rested on an object. That is its secondary action or, if it has none, a slow tap.
    LongPress(Id, Cause),
    /// Run the action with this id, which is available.
    Action(String),
    /// Step a stepper by this many steps.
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
    /// Speak and show this answer to a question that was asked from a menu or a button.
    ShownAnswer(String),
    /// Say and show why something cannot be done.
    Refuse(String),
    /// Put this on the clipboard.
    Copy(String),
    /// Speak this after all else that is said of the action.
    Hint(String),
    /// Sound a cue, from where an object lies.
    Cue(Cue, Option<Id>),
    /// Scroll a node's children, in its own units.
    Scroll(Id, Vec2),
    /// Carry out a command that belongs to the host, such as repeating what was said.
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
