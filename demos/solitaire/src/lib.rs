//! Klondike. `--deal NUMBER` picks the deal; otherwise the last game is resumed.

mod felt;
mod klondike;

use palpable::Launch;
use palpable::turns::Tabletop;
use serde_json::{Value, json};

pub use self::felt::Felt;
pub use self::klondike::{Key, Klondike, Pile, Play, Seen};

/// The window that it is played in.
pub fn launch() -> Launch {
    let launch = Launch { layout: 2, ..Launch::new("Solitaire").size(1150.0, 800.0) };
    launch.words("en", include_str!("../words/en.ftl")).words("es", include_str!("../words/es.ftl"))
}

/// The game.
pub fn game() -> Tabletop<Felt> {
    Tabletop::new(Klondike::default(), Felt).focus_following_news().migrations(&[from_version_1])
}

/// Version 1 held the deal's number, its deck and its plays.
fn from_version_1(old: Value) -> Result<Value, String> {
    let plays = old["plays"].as_array().ok_or("it has no moves")?;
    let plays: Vec<Value> = plays.iter().map(|play| json!({ "seat": 0, "move": play })).collect();
    let setup = json!({
        "seed": 0,
        "seats": [{ "player": "human" }],
        "options": { "deal": old["number"] },
        "position": old["deck"].to_string(),
    });
    Ok(json!({ "format": 1, "setup": setup, "plays": plays }))
}
