//! A short territory game against the computer. `--board FILE.svg` plays it on any map.

mod map;
mod scenery;
mod war;

use std::time::Duration;

use palpable::Launch;
use palpable::svg::Import;
use palpable::turns::{Player, Tabletop};

pub use self::map::Map;
pub use self::scenery::Scenery;
pub use self::war::{Army, Key, Order, War};

/// Long enough to hear each of the computer's moves.
const PACE: Duration = Duration::from_millis(1800);

/// The window that it is played in.
pub fn launch() -> Launch {
    Launch { layout: 2, ..Launch::new("Conquest").size(1240.0, 720.0) }
        .option("board", "FILE", "play on this SVG map")
        .option("objects", "SELECTOR", "choose which of its shapes are lands")
        .words("en", include_str!("../words/en.ftl"))
        .words("es", include_str!("../words/es.ftl"))
}

/// The game on its own map.
pub fn game() -> Tabletop<Scenery> {
    thread_local! {
        // Finding the borders takes a while, and a check starts the game a hundred times.
        static MARCHES: Map = {
            let map = Import::default().read(include_bytes!("../assets/marches.svg")).and_then(Map::new);
            map.expect("the built-in map is sound")
        };
    }
    game_of(Scenery { map: MARCHES.with(Map::clone), draws_names: true })
}

/// The game on another map.
pub fn game_on(map: Map) -> Tabletop<Scenery> {
    game_of(Scenery { map, draws_names: false })
}

fn game_of(scenery: Scenery) -> Tabletop<Scenery> {
    Tabletop::new(War::on(&scenery.map), scenery).players([Player::Human, Player::BOT]).pace(PACE)
}
