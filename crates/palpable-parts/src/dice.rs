//! Dice.

use std::time::Duration;

use palpable_runtime::View;
use palpable_scene::{Key, Layout, Motion, Object, Rect, Role, Shape, Text};
use palpable_words::Words;

use crate::plate::{cells, fitted};

const TUMBLE: Duration = Duration::from_millis(300);
const STAGGER: Duration = Duration::from_millis(70);

/// The pips of each face, as columns and rows from -1 to 1.
const PIPS: [&[(i8, i8)]; 6] = [
    &[(0, 0)],
    &[(-1, 1), (1, -1)],
    &[(-1, 1), (0, 0), (1, -1)],
    &[(-1, -1), (1, -1), (-1, 1), (1, 1)],
    &[(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    &[(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
];

/// Dice in a row, which tumble when they are thrown. Each is heard as "Die 1, showing 4".
///
/// ```
/// # use palpable_parts::Dice;
/// # use palpable_runtime::View;
/// # use palpable_scene::Rect;
/// # fn view(view: &mut View<u8>, throws_so_far: u32) {
/// let dice = Dice::within(Rect::new(0.0, 0.0, 100.0, 48.0)).throw(throws_so_far);
/// view.add(dice.zone(view, [(0, 4), (1, 6)]));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Dice {
    area: Rect,
    throw: u32,
    is_choosable: bool,
}

impl Dice {
    /// Dice that are only read, as large as this area allows.
    pub fn within(area: Rect) -> Self {
        Self { area, throw: 0, is_choosable: false }
    }

    /// Numbers the throw, so that a die tumbles even if it comes up the same.
    pub fn throw(self, throw: u32) -> Self {
        Self { throw, ..self }
    }

    /// The same, as things that a player can choose, to hold them or throw them again.
    pub fn choosable(self) -> Self {
        Self { is_choosable: true, ..self }
    }

    /// The zone, with each die's key and number. One to six are pips, and any other is written.
    pub fn zone<K: Key>(self, view: &View<K>, dice: impl IntoIterator<Item = (K, u32)>) -> Object<K> {
        let dice: Vec<(K, u32)> = dice.into_iter().collect();
        let cells = cells(view, self.area, dice.len());
        let mut zone = Object::zone(view.phrases().text("dice"), Layout::List);
        for (((key, number), cell), nth) in dice.into_iter().zip(cells).zip(0_u32..) {
            let label = Words::built_in("dice.die").with("place", nth + 1).with("number", number);
            let die = face(view, number, cell.size().min_side())
                .labelled(key, view.phrases().format(&label))
                .flip(self.throw.rotate_left(16) ^ number, Motion::new(TUMBLE).delay(STAGGER * nth))
                .at(cell.center());
            zone = zone.child(if self.is_choosable { die } else { die.role(Role::Readout) });
        }
        zone
    }
}

fn face<K: Key>(view: &View<K>, number: u32, side: f64) -> Object<K> {
    let theme = view.theme();
    let outline = Rect::from_center_size((0.0, 0.0), (side, side)).to_rounded_rect(0.2 * side);
    let die = Object::part(outline).fill(theme.surface).stroke(1.5 * theme.line_width, theme.text);
    let Some(pips) = (number as usize).checked_sub(1).and_then(|at| PIPS.get(at)) else {
        return die.child(fitted(
            view,
            Text::new(number.to_string(), 0.55 * side).bold().centered(),
            0.8 * side,
        ));
    };
    let pip = |&(column, row): &(i8, i8)| {
        let place = (0.26 * side * f64::from(column), 0.26 * side * f64::from(row));
        Object::part(Shape::circle(0.095 * side)).fill(theme.text).at(place)
    };
    die.children(pips.iter().map(pip))
}
