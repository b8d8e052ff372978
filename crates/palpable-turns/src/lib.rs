//! Makes a whole game of turn-based rules and a picture.
//!
//! The rules are a [`TurnBased`](palpable_rules::TurnBased), and the look is a [`Picture`]. A [`Tabletop`] joins
//! them into a [`Game`](palpable_runtime::Game) with every way to move, a log, undo, saving, seats and bots.

mod choosing;
mod clock;
mod computer;
mod hints;
mod key;
mod narrator;
mod opening;
mod picture;
mod playback;
mod saves;
mod seating;
mod setup_form;
mod standard;
mod tabletop;

pub use self::key::{Control, Setting, TableKey};
pub use self::opening::Opening;
pub use self::picture::{CloseUp, Intent, Picture, Response, Viewpoint};
pub use self::tabletop::{TableMessage, Tabletop};
