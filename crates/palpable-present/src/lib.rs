//! What draws a scene, and how one presenter takes over from another.
//!
//! To write a presenter, implement [`Presenter`] and name it in an [`Offer`]. It is given whole frames of the
//! scene, and knows nothing of games, input or screen readers. A [`Stage`] keeps one presenter mounted, by the
//! rules of a [`Switch`], and falls back to another when that fails.

mod presenter;
mod stage;
mod switch;

pub use raw_window_handle;

pub use self::presenter::{
    Alarm, Approximation, Failure, Mount, Offer, Pending, PixelSink, Presenter, Target, Window, ready,
};
pub use self::stage::{Fallback, Stage};
pub use self::switch::{Attempt, Status, Switch, SwitchEffect, SwitchMessage};
