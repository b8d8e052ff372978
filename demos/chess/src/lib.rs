//! Chess for two, or against the computer with `--computer`.

mod board;
mod notation;
mod opponent;
mod pieces;
mod rules;

use palpable::Launch;
use palpable::turns::Tabletop;

pub use self::board::Wood;
pub use self::notation::Text;
pub use self::rules::{Chess, Key};

/// The window that it is played in.
pub fn launch() -> Launch {
    let launch = Launch { layout: 2, ..Launch::new("Chess").size(1020.0, 720.0) };
    launch
        .flag("computer", "have the computer play Black")
        .words("en", include_str!("../words/en.ftl"))
        .words("es", include_str!("../words/es.ftl"))
}

/// The game, for two people.
pub fn game() -> Tabletop<Wood> {
    Tabletop::new(Chess::default(), Wood::default()).with_field()
}
