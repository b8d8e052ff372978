//! The land: what lies on each hex, and how far things are.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// The world's size in hexes.
pub const COLUMNS: usize = 400;
/// The world's size in hexes.
pub const ROWS: usize = 250;

/// A column and a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hex(pub usize, pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    Sea,
    Shallows,
    Sand,
    Plain,
    Forest,
    Hills,
    Mountain,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct World(Vec<Terrain>);

/// Where the expedition starts.
pub(crate) const CAMP: Hex = Hex(COLUMNS / 2, ROWS / 2);

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "E{} S{}", self.0 + 1, self.1 + 1)
    }
}

impl Hex {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| Self(column, row)))
    }

    fn neighbours(self) -> impl Iterator<Item = Self> {
        let inset = (self.1 % 2).cast_signed();
        let steps = [(1, 0), (-1, 0), (inset, -1), (inset - 1, -1), (inset, 1), (inset - 1, 1)];
        let step = move |(across, down)| {
            Some(Self(self.0.checked_add_signed(across)?, self.1.checked_add_signed(down)?))
        };
        steps.into_iter().filter_map(step).filter(|hex| hex.0 < COLUMNS && hex.1 < ROWS)
    }

    /// Its middle, where neighbours are 1 apart.
    fn place(self) -> (f64, f64) {
        (self.0 as f64 + (self.1 % 2) as f64 / 2.0, self.1 as f64 * 0.75_f64.sqrt())
    }

    /// How far off another is, in words such as "7 hexes north-east".
    pub(crate) fn bearing(self, to: Self) -> String {
        let (east, south) = (to.place().0 - self.place().0, to.place().1 - self.place().1);
        let part = |along: f64, across: f64, names: [&'static str; 2]| {
            (along.abs() > 0.42 * across.abs()).then(|| names[usize::from(along > 0.0)])
        };
        let way: Vec<&str> = [part(south, east, ["north", "south"]), part(east, south, ["west", "east"])]
            .into_iter()
            .flatten()
            .collect();
        format!("{:.0} hexes {}", east.hypot(south), way.join("-"))
    }
}

impl Terrain {
    pub(crate) fn name(self) -> &'static str {
        ["sea", "shallows", "sand", "plain", "forest", "hills", "mountain"][self as usize]
    }

    /// The steps that it takes to enter, unless it cannot be.
    fn cost(self) -> Option<u32> {
        [None, Some(2), Some(1), Some(1), Some(2), Some(2), None][self as usize]
    }
}

impl World {
    pub(crate) fn new(seed: u64) -> Self {
        let terrain = |hex: Hex| {
            let (x, y) = hex.place();
            let camp = CAMP.place();
            let wild = 0.5 * noise(seed, x / 17.0, y / 17.0)
                + 0.32 * noise(seed ^ 1, x / 6.0, y / 6.0)
                + 0.18 * noise(seed ^ 2, x / 2.2, y / 2.2);
            // The camp is always on open ground.
            let tame = (1.3 - (x - camp.0).hypot(y - camp.1) / 4.0).clamp(0.0, 1.0);
            match wild + (0.52 - wild) * tame {
                ..0.36 => Terrain::Sea,
                ..0.42 => Terrain::Shallows,
                ..0.45 => Terrain::Sand,
                0.66.. => Terrain::Mountain,
                0.6.. => Terrain::Hills,
                _ if tame < 0.9 && noise(seed ^ 3, x / 3.0, y / 3.0) > 0.52 => Terrain::Forest,
                _ => Terrain::Plain,
            }
        };
        Self(Hex::all().map(terrain).collect())
    }

    pub(crate) fn at(&self, hex: Hex) -> Terrain {
        self.0[hex.1 * COLUMNS + hex.0]
    }

    /// Each hex within so many steps, with the steps that it takes.
    pub(crate) fn within(&self, from: Hex, steps: u32) -> BTreeMap<Hex, u32> {
        let mut reached = BTreeMap::new();
        let mut frontier = BTreeSet::from([(0, from)]);
        while let Some((taken, hex)) = frontier.pop_first().filter(|(taken, _)| *taken <= steps) {
            if *reached.entry(hex).or_insert(taken) == taken {
                let onward = hex.neighbours().filter(|next| !reached.contains_key(next));
                frontier.extend(onward.filter_map(|next| Some((taken + self.at(next).cost()?, next))));
            }
        }
        reached
    }
}

/// Smooth chance, from 0 to 1.
#[expect(clippy::cast_possible_truncation, reason = "coordinates are small and not negative")]
fn noise(seed: u64, x: f64, y: f64) -> f64 {
    let corner = |x: f64, y: f64| {
        fastrand::Rng::with_seed(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ ((x as u64) << 32 | y as u64))
            .f64()
    };
    let blend = |a: f64, b: f64, t: f64| a + (b - a) * t * t * (3.0 - 2.0 * t);
    let row = |y| blend(corner(x, y), corner(x + 1.0, y), x.fract());
    blend(row(y), row(y + 1.0), y.fract())
}
