//! What input comes to, for the game and the host to act on.

use palpable_scene::{Id, Point};

use crate::Cause;

/// Something that a player asked for, or that followed from it.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Activate an object.
    Activate(Id, Cause),
    /// Open an object's secondary action.
    Secondary(Id, Cause),
    /// Back out.
    Cancel(Cause),
    /// A press and release on no object, at this point in scene units.
    PressEmpty(Point, Cause),
    /// The mouse is now over this object, or none.
    Hover(Option<Id>),
    /// The player moved focus to this object.
    Focus(Id),
    /// List the keys.
    Help,
    /// Go on to the next presenter.
    NextPresenter,
}
