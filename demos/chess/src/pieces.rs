//! The pieces, drawn about the middle of a square of 100.

use std::sync::LazyLock;

use cozy_chess::Piece;
use palpable::{Color, Gradient, Object, Shape, Stroke};

const BASE: &str = "M-26 39V33Q-26 28-20 27H20Q26 28 26 33V39Z";

/// Each piece's body, and the lines on it.
const DRAWINGS: [[&str; 2]; 6] = [
    ["M-17 27Q-7 16-7 2H-13Q-13-4-7-6A13 13 0 1 1 7-6Q13-4 13 2H7Q7 16 17 27Z", "M-4 2H4"],
    [
        "M-18 27Q-19 12-3 1Q0-3-1-8Q-7-2-14-1L-20 5Q-29 5-31-3Q-24-13-18-24Q-15-28-11-29L-9-39-1-30Q25-26 23 10L21 27Z",
        "M-14-17L-12-19M5-22Q16-13 16 12M-26-2L-25-3",
    ],
    [
        "M-17 27Q-8 21-8 13H-13Q-14 8-10 6Q-23-9-3-28A5.5 5.5 0 1 1 3-28Q23-9 10 6Q14 8 13 13H8Q8 21 17 27Z",
        "M6-16L-1-6M-7 6H7",
    ],
    [
        "M-19 27L-14 20-13-11-20-17V-33H-11V-26H-5V-33H5V-26H11V-33H20V-17L13-11 14 20 19 27Z",
        "M-10-11H10M-11 20H11",
    ],
    [
        "M-20 27Q-16 21-18 14L-28-16A4.5 4.5 0 1 1-25-17L-14-1-14-26A4.5 4.5 0 1 1-11-26L-5-3-1.5-31A4.5 4.5 0 1 1 1.5-31L5-3 11-26\
         A4.5 4.5 0 1 1 14-26L14-1 25-17A4.5 4.5 0 1 1 28-16L18 14Q16 21 20 27Z",
        "M-14 14Q0 10 14 14M-13 21Q0 18 13 21",
    ],
    [
        "M-20 27Q-17 21-19 14Q-34-3-26-12Q-16-21-6-9Q-10-18-3-23V-28H-9V-34H-3V-41H3V-34H9V-28H3V-23Q10-18 6-9Q16-21 26-12\
         Q34-3 19 14Q17 21 20 27Z",
        "M-15 14Q0 10 15 14M-14 21Q0 18 14 21M-4-5Q-1 1 0 8Q1 1 4-5",
    ],
];

fn shape(data: &str) -> Shape {
    Shape::from_svg(data).expect("the drawings are path data")
}

/// A piece, as a part of its square.
pub(crate) fn draw<K>(piece: Piece, is_white: bool) -> Object<K> {
    static SHAPES: LazyLock<(Shape, [[Shape; 2]; 6])> =
        LazyLock::new(|| (shape(BASE), DRAWINGS.map(|pair| pair.map(shape))));
    let base = &SHAPES.0;
    let [body, lines] = &SHAPES.1[piece as usize];
    let tones = if is_white {
        [[255, 253, 246], [226, 214, 192], [38, 32, 30]]
    } else {
        [[78, 76, 88], [24, 23, 29], [214, 208, 198]]
    };
    let [lit, shaded, detail] = tones.map(|[red, green, blue]| Color::from_rgb8(red, green, blue));
    let solid = |shape| {
        let light = Gradient::new_linear((-22.0, -20.0), (24.0, 10.0)).with_stops([lit, shaded]);
        Object::part(shape).fill(light).stroke(Stroke::round(2.4), Color::from_rgb8(22, 19, 20))
    };
    let shadow =
        Object::decoration(Shape::ellipse(30.0, 5.0)).at((2.0, 40.0)).fill(Color::BLACK.with_alpha(0.22));
    Object::group().children([
        shadow,
        solid(body),
        solid(base),
        Object::part(lines).stroke(Stroke::round(2.0), detail),
    ])
}
