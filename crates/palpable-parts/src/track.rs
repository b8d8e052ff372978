//! Numbered spaces that players move along.

use std::ops::RangeInclusive;
use std::time::Duration;

use palpable_runtime::View;
use palpable_scene::{Key, Layout, Object, Rect, Role, Shape, Text};

use crate::Livery;
use crate::plate::{cells, clauses, fitted, plate};

const GLIDE: Duration = Duration::from_millis(350);

/// A row of numbered spaces with players' pieces on them. A space is heard as its number, and who is there.
///
/// ```
/// # use palpable_parts::{Livery, Runner, Track};
/// # use palpable_runtime::View;
/// # use palpable_scene::Rect;
/// # #[derive(Clone, Debug, PartialEq, Eq, Hash)]
/// # enum Key { Space(u32), Pawn(usize) }
/// # fn view(view: &mut View<Key>) {
/// let first = Runner { key: Key::Pawn(0), name: "Player 1".into(), livery: Livery::of(0), space: 3 };
/// let track = Track::new(Rect::new(0.0, 0.0, 440.0, 70.0), 0..=10);
/// view.add(track.zone(view, "Points", Key::Space, &[first]));
/// # }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Track {
    area: Rect,
    spaces: RangeInclusive<u32>,
    is_choosable: bool,
}

/// A piece on a [`Track`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Runner<K> {
    /// What it is known by as it glides.
    pub key: K,
    /// Whose it is.
    pub name: String,
    /// Its colours.
    pub livery: Livery,
    /// Where it is. Beyond either end, it stands at that end.
    pub space: u32,
}

impl Track {
    /// Spaces that are only read, filling an area.
    pub fn new(area: Rect, spaces: RangeInclusive<u32>) -> Self {
        Self { area, spaces, is_choosable: false }
    }

    /// The same, with spaces that a player can choose.
    pub fn choosable(self) -> Self {
        Self { is_choosable: true, ..self }
    }

    /// The zone, with the key of each space and the pieces.
    pub fn zone<K: Key>(
        self,
        view: &View<K>,
        label: impl Into<String>,
        key: impl Fn(u32) -> K,
        runners: &[Runner<K>],
    ) -> Object<K> {
        let mut zone = Object::zone(label, Layout::List);
        let cells = cells(view, self.area, self.spaces.clone().count());
        for (number, cell) in self.spaces.clone().zip(cells) {
            let is_here =
                |runner: &&Runner<K>| runner.space.clamp(*self.spaces.start(), *self.spaces.end()) == number;
            let here: Vec<&Runner<K>> = runners.iter().filter(is_here).collect();
            let names = here.iter().map(|runner| runner.name.clone());
            let label = clauses(view, [number.to_string()].into_iter().chain(names));
            let numeral = Text::new(number.to_string(), 0.24 * cell.height()).bold().centered();
            let space = plate(view, cell.size())
                .labelled(key(number), label)
                .child(fitted(view, numeral, 0.8 * cell.width()).at((0.0, -0.32 * cell.height())))
                .children(pieces(&here, cell))
                .at(cell.center());
            zone = zone.child(if self.is_choosable { space } else { space.role(Role::Readout) });
        }
        zone
    }
}

/// The pieces on one space, in as square a block as they fill, under its number.
fn pieces<K: Key>(here: &[&Runner<K>], cell: Rect) -> Vec<Object<K>> {
    let across = (1..).find(|across| across * across >= here.len()).unwrap_or(1);
    let pitch = (0.9 * cell.width()).min(0.6 * cell.height()) / across as f64;
    let from_middle = |at: usize| (at as f64 - (across - 1) as f64 / 2.0) * pitch;
    let piece = |(at, runner): (usize, &&Runner<K>)| {
        let place = (from_middle(at % across), 0.15 * cell.height() + from_middle(at / across));
        runner.livery.piece(Shape::circle(0.38 * pitch)).key(runner.key.clone()).glide(GLIDE).at(place)
    };
    here.iter().enumerate().map(piece).collect()
}
