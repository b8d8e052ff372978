//! What the toolkit puts around every game: a Menu button, and the menu, help, find and settings behind it.
//!
//! It is a [`Game`](palpable_runtime::Game) like any other, written on the same API, which each platform lays over
//! the one that is played.

mod find;
mod help;
mod keys;
mod manual;
mod menu;
mod options;
mod panels;
mod reading;

pub use self::manual::Manual;
pub use self::panels::panels;
