//! The rules of a turn-based game, with no picture, window or clock.
//!
//! A game implements [`TurnBased`]. A [`Match`] then plays it, keeps its moves and takes them back, [`Notation`]
//! writes and reads moves as text, and [`Search`] is an opponent. All of that would run on a server.
//!
//! ```
//! use palpable_rules::{Effects, Match, Moves, Outcome, Player, Seat, Setup, Turn, TurnBased, Words};
//! use serde::{Deserialize, Serialize};
//!
//! /// Take one, two or three stones. Whoever takes the last one wins.
//! #[derive(Clone, PartialEq, Serialize, Deserialize)]
//! struct Stones {
//!     left: u32,
//!     to_move: Seat,
//! }
//!
//! impl TurnBased for Stones {
//!     type Key = ();
//!     type Move = u32;
//!     type Seen = Self;
//!
//!     fn turn(&self) -> Turn {
//!         if self.left == 0 { Outcome::won_by(self.to_move.next(2)).into() } else { self.to_move.into() }
//!     }
//!
//!     fn moves(&self, _: Seat, offer: &mut Moves<Self>) {
//!         offer.number("Stones", 1..=self.left.min(3), |count, then| then.play(count));
//!     }
//!
//!     fn play(&mut self, seat: Seat, &count: &u32, _: &mut Effects<()>) {
//!         self.left -= count;
//!         self.to_move = seat.next(2);
//!     }
//!
//!     fn name(&self, _: &()) -> Words {
//!         "The heap".into()
//!     }
//! }
//!
//! let stones = Stones { left: 5, to_move: Seat(0) };
//! let mut game = Match::new(stones, Setup::new(7, [Player::Human; 2]))?;
//! assert!(game.play(Seat(0), 4.into()).is_err());
//! game.play(Seat(0), 3.into())?;
//! assert_eq!(game.state().left, 2);
//! # Ok::<(), palpable_rules::MatchError>(())
//! ```

mod bot;
mod chance;
mod deck;
mod history;
mod moves;
mod news;
mod notation;
mod search;
mod setup;
mod turn;
mod turn_based;
mod walk;

pub use palpable_words::Words;

pub use self::bot::{Bot, Playout};
pub use self::chance::Chance;
pub use self::deck::{Deck, Tag};
pub use self::history::{Match, MatchError, Play, Played, Record, Twin};
pub use self::moves::{Choice, END_TURN, Moves, Step};
pub use self::news::{Effects, Flight, News};
pub use self::notation::{Meaning, Notation};
pub use self::search::Search;
pub use self::setup::{Level, Occupant, Player, Setup, Variant};
pub use self::turn::{Outcome, Seat, Turn};
pub use self::turn_based::{Knowledge, TurnBased};
pub use self::walk::{Next, NumberQuestion, SetQuestion};
