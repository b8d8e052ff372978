//! The eight points of the compass.

use std::f64::consts::TAU;

use palpable_scene::Vec2;

use crate::{Command, Direction};

/// The way that an arrow or a diagonal key points, with north at the top of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names are the headings")]
pub enum Heading {
    North,
    Northeast,
    East,
    Southeast,
    South,
    Southwest,
    West,
    Northwest,
}

impl Heading {
    /// Each, clockwise from the top.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::Northeast,
        Self::East,
        Self::Southeast,
        Self::South,
        Self::Southwest,
        Self::West,
        Self::Northwest,
    ];

    /// The nearest to the way that an offset points.
    #[expect(clippy::cast_possible_truncation, reason = "it is a count of eighths of a turn")]
    pub fn of(offset: Vec2) -> Self {
        let eighths = (8.0 * offset.x.atan2(-offset.y) / TAU).round().rem_euclid(8.0);
        Self::ALL[eighths as usize]
    }

    /// The way back.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 4) % 8]
    }

    /// The id of the toolkit's phrase for it.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::North => "heading.north",
            Self::Northeast => "heading.northeast",
            Self::East => "heading.east",
            Self::Southeast => "heading.southeast",
            Self::South => "heading.south",
            Self::Southwest => "heading.southwest",
            Self::West => "heading.west",
            Self::Northwest => "heading.northwest",
        }
    }

    /// The way that a command steps, if it is one step.
    pub(crate) fn of_step(command: Command) -> Option<Self> {
        match command {
            Command::Move(direction) => Some(direction.into()),
            Command::Diagonal(across, down) => Some(Self::of(across.vector() + down.vector())),
            _ => None,
        }
    }
}

impl From<Direction> for Heading {
    fn from(direction: Direction) -> Self {
        Self::of(direction.vector())
    }
}
