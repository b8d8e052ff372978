//! Things that many games have on the table, which draw, place and name themselves.

mod card;
mod card_art;
mod counter;
mod dice;
mod hand;
mod hex_board;
mod livery;
mod outline;
mod pile;
mod plate;
mod player_panel;
mod score_sheet;
mod square_board;
mod track;

pub use self::card::{Card, Suit};
pub use self::counter::Counter;
pub use self::dice::Dice;
pub use self::hand::Hand;
pub use self::hex_board::{Corner, Edge, Face, HexBoard, Place};
pub use self::livery::Livery;
pub use self::outline::OutlineError;
pub use self::pile::Pile;
pub use self::player_panel::PlayerPanel;
pub use self::score_sheet::ScoreSheet;
pub use self::square_board::{Cell, SquareBoard};
pub use self::track::{Runner, Track};
