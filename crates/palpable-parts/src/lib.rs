//! Things that many games have on the table, which draw, place and name themselves.

mod card;
mod card_art;
mod hand;

pub use self::card::{Card, Suit};
pub use self::hand::Hand;
