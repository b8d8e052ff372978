//! Hearts for four. `--seats human,human,bot,bot` shares it round one screen.

mod rules;
mod table;

use std::time::Duration;

use palpable::Launch;
use palpable::turns::{Player, Tabletop};

pub use self::rules::{Hearts, Key, Play, Seen};
pub use self::table::Baize;

/// The window that it is played in.
pub fn launch() -> Launch {
    let launch = Launch::new("Hearts").size(1060.0, 780.0);
    launch.words("en", include_str!("../words/en.ftl")).words("es", include_str!("../words/es.ftl"))
}

/// The game, for one person and three bots.
pub fn game() -> Tabletop<Baize> {
    Tabletop::new(Hearts::default(), Baize)
        .players([Player::Human, Player::BOT, Player::BOT, Player::BOT])
        .pace(Duration::from_millis(1200))
        .marking_first_choices()
}
