//! What is settled before the first move: who plays, and by which options.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use palpable_words::Words;
use serde::{Deserialize, Serialize};

/// How a match begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// What all of its [chance](crate::Chance) follows from.
    pub seed: u64,
    /// Who is in each seat.
    pub seats: Vec<Occupant>,
    /// The value of each [`Variant`], by its id. A match fills in the defaults.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, u32>,
    /// A position to start from, in a form of the game's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    /// How many seconds a person has for each move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<u32>,
}

/// Who is in a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occupant {
    /// A person, or the computer.
    pub player: Player,
    /// What they have asked to be called, if anything.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
}

/// A person, or the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// A person at this screen.
    Human,
    /// The computer.
    Bot(Level),
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// It makes any legal move.
    Random,
    /// It overlooks things.
    Easy,
    /// It thinks for a moment.
    Normal,
    /// It thinks ten times as long.
    Hard,
}

impl Setup {
    /// These players, with the game's default options.
    pub fn new(seed: u64, players: impl IntoIterator<Item = Player>) -> Self {
        let seats = players.into_iter().map(Occupant::from).collect();
        Self { seed, seats, options: BTreeMap::new(), position: None, seconds: None }
    }

    /// The value of a [`Variant`]. Only one that is [given once](Variant::once) can have none.
    pub fn option(&self, id: &str) -> Option<u32> {
        self.options.get(id).copied()
    }
}

impl From<Player> for Occupant {
    fn from(player: Player) -> Self {
        Self { player, name: String::new() }
    }
}

impl Player {
    /// The computer at its usual level.
    pub const BOT: Self = Self::Bot(Level::Normal);
    /// Each kind of player.
    pub const ALL: [Self; 5] =
        [Self::Human, Self::Bot(Level::Random), Self::Bot(Level::Easy), Self::BOT, Self::Bot(Level::Hard)];

    /// What `--seats` calls it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Bot(Level::Random) => "random",
            Self::Bot(Level::Easy) => "easy",
            Self::Bot(Level::Normal) => "bot",
            Self::Bot(Level::Hard) => "hard",
        }
    }
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|player| player.id().eq_ignore_ascii_case(text.trim()));
        known.ok_or_else(|| format!("{text:?} is not one of {}", Self::ALL.map(Self::id).join(", ")))
    }
}

/// One of a game's options. It is in the new-game dialog, on the command line and in a page's address.
///
/// ```
/// # use palpable_rules::Variant;
/// let rounds = Variant::number("rounds", "Rounds", 1..=10, 4);
/// let draw = Variant::one_of("draw", "Cards to draw", ["One", "Three"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant {
    /// What [`Setup::option`] and the command line call it.
    pub id: &'static str,
    /// What the player sees and hears.
    pub label: Words,
    /// The values that it can have.
    pub values: RangeInclusive<u32>,
    /// What each value is called, unless they are numbers.
    pub names: Vec<Words>,
    /// Its value unless another is chosen.
    pub default: Option<u32>,
}

impl Variant {
    /// A number.
    pub fn number(
        id: &'static str,
        label: impl Into<Words>,
        values: RangeInclusive<u32>,
        default: u32,
    ) -> Self {
        Self { id, label: label.into(), values, names: Vec::new(), default: Some(default) }
    }

    /// One of a few named things. Its value is the place in the list, and the first is the default.
    pub fn one_of(
        id: &'static str,
        label: impl Into<Words>,
        names: impl IntoIterator<Item = impl Into<Words>>,
    ) -> Self {
        let names: Vec<Words> = names.into_iter().map(Into::into).collect();
        let last = u32::try_from(names.len().saturating_sub(1)).unwrap_or(u32::MAX);
        Self { names, ..Self::number(id, label, 0..=last, 0) }
    }

    /// A number, such as that of a deal, that only the command line or an address gives, and that the next game drops.
    pub fn once(id: &'static str, label: impl Into<Words>, values: RangeInclusive<u32>) -> Self {
        Self { default: None, ..Self::number(id, label, values, 0) }
    }
}
