//! An island game of building and trading, for three or four. `--seats human,human,bot` shares it round one screen.

mod appraisal;
mod art;
mod goods;
mod island;
mod labels;
mod offers;
mod rules;
mod table;
mod turn;

use std::time::Duration;

use palpable::Launch;
use palpable::turns::{Player, Tabletop};

pub use self::goods::{Good, Goods};
pub use self::rules::{Deal, Harbours, Key, Move, Seen};
pub use self::table::Chart;

/// The window that it is played in.
pub fn launch() -> Launch {
    let launch = Launch::new("Harbours").size(1000.0, 820.0);
    launch.words("en", include_str!("../words/en.ftl")).words("es", include_str!("../words/es.ftl"))
}

/// The game, for one person and three bots.
pub fn game() -> Tabletop<Chart> {
    Tabletop::new(Harbours::default(), Chart)
        .players([Player::Human, Player::BOT, Player::BOT, Player::BOT])
        .pace(Duration::from_millis(1100))
        .marking_first_choices()
}
