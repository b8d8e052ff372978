//! Words in the player's language.
//!
//! [`Words`] are something to say, in no language yet. [`Phrases`] are one language, written in
//! [Fluent](https://projectfluent.org), and turn them into text.

mod catalogue;
mod fold;
mod phrases;
mod words;

pub use self::fold::fold;
pub use self::phrases::{Audience, Phrases};
pub use self::words::{Value, Words};
