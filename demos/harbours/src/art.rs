//! The drawings, each about its middle.

use palpable::parts::Livery;
use palpable::{Color, Object, Rect, Shape, Stroke, Text};

use crate::island::{Building, Field};
use crate::{Good, Key};

pub(crate) const SEA: Color = Color::from_rgb8(18, 72, 112);
pub(crate) const SAND: Color = Color::from_rgb8(238, 220, 170);
pub(crate) const SHALLOWS: Color = Color::from_rgb8(44, 122, 160);
pub(crate) const INK: Color = Color::from_rgb8(30, 32, 38);
const PARCHMENT: Color = Color::from_rgb8(253, 247, 228);
const MADDER: Color = Color::from_rgb8(176, 26, 32);

const HOUSE: &str = "M-11 11V-3L0-14L11-3V11Z";
const HALL: &str = "M-15 13V-14H-9V-9H-3V-14H3V-9H9V-14H15V13Z";
const HARBOUR: &str = "M-16 4H-9V-7L0-18L9-7V4H16L11 15H-11Z";
const ROAD: Rect = Rect::new(-16.0, -4.5, 16.0, 4.5);

fn drawing(data: &str) -> Shape {
    Shape::from_svg(data).expect("the drawings are path data")
}

pub(crate) fn ground(good: Good) -> Color {
    match good {
        Good::Timber => Color::from_rgb8(46, 110, 62),
        Good::Stone => Color::from_rgb8(104, 108, 122),
        Good::Flax => Color::from_rgb8(112, 104, 186),
        Good::Barley => Color::from_rgb8(170, 112, 20),
    }
}

/// A fir, a heap of blocks, a flower or an ear, about 24 tall.
fn emblem(good: Good) -> Object<Key> {
    let data = match good {
        Good::Timber => "M0-13L6-5H3L9 2H5L11 9H2V13H-2V9H-11L-5 2H-9L-3-5H-6Z",
        Good::Stone => "M-13 2H-1V11H-13ZM1 2H13V11H1ZM-6-9H6V0H-6Z",
        Good::Flax => {
            "M0-4C-7-15 7-15 0-4C9-13 13 0 0-4C12 2 1 10 0-4C-1 10-12 2 0-4C-13 0-9-13 0-4ZM-1 0H1V13H-1Z"
        }
        Good::Barley => {
            "M0-14Q4-9 0-5Q-4-9 0-14ZM0-2Q1-9 8-9Q7-2 0-2Q-1-9-8-9Q-7-2 0-2ZM0 5Q1-2 8-2Q7 5 0 5Q-1-2-8-2Q-7 5 0 5Z\
             M-1-5H1V13H-1Z"
        }
    };
    Object::part(drawing(data)).fill(PARCHMENT)
}

/// A field's emblem, over its number with a dot for each way to roll that.
pub(crate) fn field(field: Field) -> [Object<Key>; 2] {
    let ink = if field.chances() == 5 { MADDER } else { INK };
    let number = Object::part(Text::new(field.number.to_string(), 19.0).bold().centered()).fill(ink);
    let dot = |nth| {
        let from_middle = f64::from(nth) - f64::from(field.chances() - 1) / 2.0;
        Object::part(Shape::circle(1.4)).fill(ink).at((4.0 * from_middle, 10.0))
    };
    let disc = Object::part(Shape::circle(17.0)).fill(PARCHMENT).child(number.at((0.0, -3.0)));
    [
        emblem(field.good).scale(0.9).at((0.0, -21.0)),
        disc.children((0..field.chances()).map(dot)).at((0.0, 11.0)),
    ]
}

pub(crate) fn ripples() -> Object<Key> {
    let waves = drawing("M-21-14q7-7 14 0t14 0t14 0M-21 2q7-7 14 0t14 0t14 0M-21 18q7-7 14 0t14 0t14 0");
    Object::part(waves).stroke(Stroke::round(2.5), PARCHMENT)
}

/// A card, or with no good its back.
pub(crate) fn card(good: Option<Good>) -> Object<Key> {
    let outline = Rect::new(-14.0, -19.0, 14.0, 19.0).to_rounded_rect(4.0);
    Object::part(outline).fill(good.map_or(INK, ground)).stroke(1.5, PARCHMENT).children(good.map(emblem))
}

/// A dark sloop.
pub(crate) fn smuggler() -> Object<Key> {
    let sloop = drawing("M-15 6H15L9 14H-10ZM1 4V-17Q12-6 13 4ZM-2 4V-12L-12 4Z");
    let halo = Object::part(sloop.clone()).stroke(Stroke::round(4.0), PARCHMENT);
    halo.child(Object::part(sloop).fill(INK))
}

pub(crate) fn building(livery: Livery, building: Building) -> Object<Key> {
    livery.piece(drawing(match building {
        Building::House => HOUSE,
        Building::Harbour => HARBOUR,
        Building::Hall => HALL,
    }))
}

pub(crate) fn road(livery: Livery) -> Object<Key> {
    livery.patterned(ROAD.to_rounded_rect(3.0), 10.0)
}

/// The outline of a piece that could be built.
fn ghost(shape: Shape) -> Object<Key> {
    let rim = Object::part(shape.clone()).stroke(Stroke::round(5.0), INK);
    rim.child(Object::part(shape).fill(INK).stroke(Stroke::round(2.0), Color::WHITE))
}

pub(crate) fn ghost_of_house() -> Object<Key> {
    ghost(drawing(HOUSE)).scale(0.72)
}

pub(crate) fn ghost_of_road() -> Object<Key> {
    ghost(ROAD.inflate(-6.0, -1.5).to_rounded_rect(3.0).into())
}

/// A ring around a house that could be improved.
pub(crate) fn halo() -> Object<Key> {
    let ring = |width, color| Object::part(Shape::circle(19.0)).stroke(width, color);
    ring(6.0, INK).child(ring(2.5, Color::WHITE))
}
