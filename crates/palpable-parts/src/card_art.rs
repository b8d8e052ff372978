//! The faces and backs of cards, drawn about their middles.

use std::f64::consts::PI;
use std::sync::LazyLock;
use std::time::Duration;

use palpable_scene::kurbo::RoundedRect;
use palpable_scene::{Baseline, Color, Object, Rect, Shape, Size, Stroke, Text};

use crate::{Card, Suit};

const TURNING: Duration = Duration::from_millis(320);
const PAPER: Color = Color::from_rgb8(253, 251, 245);
const INKS: [Color; 2] = [Color::from_rgb8(26, 30, 40), Color::from_rgb8(190, 24, 42)];
const GOLD: Color = Color::from_rgb8(232, 184, 74);

/// The suits, each about 20 across, and then the jack's cap, the queen's tiara and the king's crown.
const DRAWINGS: [&str; 7] = [
    "M0-11C4-5 10-2 10 3C10 8 3 9 1 4Q1 9 4 11H-4Q-1 9-1 4C-3 9-10 8-10 3C-10-2-4-5 0-11Z",
    "M0 10C-4 4-10 1-10-4C-10-11-1-11 0-4C1-11 10-11 10-4C10 1 4 4 0 10Z",
    "M-2.6-1.8A5 5 0 1 1 2.6-1.8A5 5 0 1 1 1 4Q1 9 4 11H-4Q-1 9-1 4A5 5 0 1 1-2.6-1.8Z",
    "M0-11Q3-5 8.500 0Q3 5 0 11Q-3 5-8.500 0Q-3-5 0-11Z",
    "M-22 12Q-20-8-3-9Q8-9 12 0Q12-16 25-22Q26-6 17 5L22 12Z",
    "M-19 12L-24-8Q-16-1-12 1L-12-15Q-7-6-4-2L0-21 4-2Q7-6 12-15L12 1Q16-1 24-8L19 12Z",
    "M-21 12L-25-11-12-2-3-12V-16H-7V-21H-3V-25H3V-21H7V-16H3V-12L12-2 25-11 21 12Z",
];

/// The pips of each number: columns from -1 to 1, and rows from -6 to 6.
const PIPS: [&[(i8, i8)]; 9] = [
    &[(0, -6), (0, 6)],
    &[(0, -6), (0, 0), (0, 6)],
    &[(-1, -6), (1, -6), (-1, 6), (1, 6)],
    &[(-1, -6), (1, -6), (0, 0), (-1, 6), (1, 6)],
    &[(-1, -6), (1, -6), (-1, 0), (1, 0), (-1, 6), (1, 6)],
    &[(-1, -6), (1, -6), (0, -3), (-1, 0), (1, 0), (-1, 6), (1, 6)],
    &[(-1, -6), (1, -6), (0, -3), (-1, 0), (1, 0), (0, 3), (-1, 6), (1, 6)],
    &[(-1, -6), (1, -6), (-1, -2), (1, -2), (0, 0), (-1, 2), (1, 2), (-1, 6), (1, 6)],
    &[(-1, -6), (1, -6), (0, -4), (-1, -2), (1, -2), (-1, 2), (1, 2), (0, 4), (-1, 6), (1, 6)],
];

fn drawing(at: usize) -> Shape {
    static SHAPES: LazyLock<[Shape; 7]> =
        LazyLock::new(|| DRAWINGS.map(|data| Shape::from_svg(data).expect("the drawings are path data")));
    SHAPES[at].clone()
}

fn blank<K>() -> Object<K> {
    Object::part(Card::outline(0.0)).fill(PAPER).stroke(1.0, Color::from_rgb8(40, 48, 52))
}

impl Suit {
    /// Its sign, about 20 across.
    pub fn pip<K>(self, color: Color) -> Object<K> {
        Object::decoration(drawing(self as usize)).fill(color)
    }
}

impl Card {
    /// The size that cards are drawn at.
    pub const SIZE: Size = Size::new(100.0, 140.0);

    /// The outline of a card about its middle, or of a line this far inside that.
    pub fn outline(inset: f64) -> RoundedRect {
        Rect::from_center_size((0.0, 0.0), Self::SIZE)
            .inflate(-inset, -inset)
            .to_rounded_rect(8.0 - inset / 2.0)
    }

    /// Its face, as a part about its middle. The top quarter tells which card it is.
    pub fn face<K>(self) -> Object<K> {
        let ink = INKS[usize::from(self.suit().is_red())];
        let rank = self.rank();
        let pip = || self.suit().pip(ink);
        let index = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"][usize::from(rank - 1)];
        let corner = [
            Object::decoration(Text::new(index, 23.0).bold().baseline(Baseline::Middle))
                .fill(ink)
                .at((-43.0, -54.0)),
            pip().at((33.0, -54.0)),
        ];
        let middle = match rank {
            1 => vec![pip().scale(2.8).at((0.0, 12.0))],
            2..=10 => {
                let placed = |&(x, y): &(i8, i8)| {
                    pip()
                        .scale(0.92)
                        .rotate(if y > 0 { PI } else { 0.0 })
                        .at((f64::from(x) * 24.0, 14.0 + f64::from(y) * 6.3))
                };
                PIPS[usize::from(rank - 2)].iter().map(placed).collect()
            }
            _ => vec![
                Object::decoration(Rect::new(-41.0, -36.0, 41.0, 61.0).to_rounded_rect(5.0)).fill(ink),
                Object::decoration(Rect::new(-37.0, -32.0, 37.0, 57.0).to_rounded_rect(3.0))
                    .stroke(1.0, GOLD),
                Object::decoration(drawing(usize::from(rank - 7)))
                    .fill(GOLD)
                    .stroke(Stroke::round(1.5), GOLD)
                    .at((0.0, -1.0)),
                pip().fill(PAPER).scale(1.4).at((0.0, 35.0)),
            ],
        };
        blank().children(corner).children(middle)
    }

    /// The face of a card that may be known, and else a back. With a key, it turns over when that changes.
    pub fn face_or_back<K>(card: Option<Self>) -> Object<K> {
        card.map_or_else(Self::back, Self::face).flip(card.is_some(), TURNING)
    }

    /// The back of any card, likewise.
    pub fn back<K>() -> Object<K> {
        let navy = Color::from_rgb8(30, 58, 112);
        let pale = Color::from_rgb8(150, 180, 228);
        let star = |size| Suit::Diamonds.pip(GOLD).scale(size).child(Suit::Diamonds.pip(navy).scale(0.55));
        let stars =
            [(0.0, 0.0, 2.6), (-24.0, -42.0, 0.9), (24.0, -42.0, 0.9), (-24.0, 42.0, 0.9), (24.0, 42.0, 0.9)];
        let ground = [
            Object::decoration(Self::outline(4.0)).fill(navy),
            Object::decoration(Self::outline(9.0)).stroke(1.2, pale),
            Object::decoration(Shape::circle(33.0)).stroke(1.2, pale),
        ];
        blank().children(ground).children(stars.map(|(x, y, size)| star(size).at((x, y))))
    }
}
