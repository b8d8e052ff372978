//! One exhibit for each thing that a scene can show.

use palpable::kurbo::BezPath;
use palpable::scene::peniko::Extend;
use palpable::{
    Align, Anchor, Atlas, Cap, Color, Fill, Gradient, Image, Join, Mix, Object, Rect, Shadow, Shape, Stroke,
    Text, TileMap,
};

/// The side of each exhibit's cell.
pub(crate) const CELL: f64 = 160.0;
pub(crate) const COLUMNS: usize = 6;

const NAVY: Color = Color::from_rgb8(29, 53, 87);
const TEAL: Color = Color::from_rgb8(42, 157, 143);
const SAND: Color = Color::from_rgb8(233, 196, 106);
const CORAL: Color = Color::from_rgb8(231, 111, 81);

type Part = Object<String>;

/// The exhibits in rows, each a labelled object made of parts about the middle of its cell.
pub(crate) fn exhibits() -> Vec<Part> {
    let exhibit = |(at, (title, parts)): (usize, (&str, Vec<Part>))| {
        let caption = Object::decoration(Text::new(title, 13.0).align(Align::Center))
            .fill(NAVY)
            .at((CELL / 2.0, CELL - 26.0));
        let cell = (CELL * (at % COLUMNS) as f64, CELL * (at / COLUMNS) as f64);
        Object::compound(title.into(), title)
            .at(cell)
            .child(Object::group().at((CELL / 2.0, 70.0)).children(parts))
            .child(caption)
    };
    [shapes(), paints(), figures(), groups()].into_iter().flatten().enumerate().map(exhibit).collect()
}

fn star() -> Shape {
    Shape::polygon(
        (0..5)
            .map(|i| f64::from(i) * 144_f64.to_radians())
            .map(|angle| (55.0 * angle.sin(), -55.0 * angle.cos())),
    )
}

fn tile() -> Part {
    Object::part(Shape::rounded_rect(110.0, 100.0, 12.0).anchor(Anchor::Center))
}

fn discs() -> [Part; 3] {
    [(CORAL, -20.0, 14.0), (TEAL, 20.0, 14.0), (SAND, 0.0, -20.0)]
        .map(|(color, x, y)| Object::part(Shape::circle(34.0)).fill(color).at((x, y)))
}

fn shapes() -> Vec<(&'static str, Vec<Part>)> {
    let mut wave = BezPath::new();
    wave.move_to((-55.0, 30.0));
    wave.curve_to((-30.0, -120.0), (30.0, 120.0), (55.0, -30.0));
    let corner = |(cap, join, y)| {
        let stroke = Stroke::new(12.0).cap(cap).join(join);
        Object::part(Shape::polyline([(-45.0, 10.0), (0.0, -14.0), (45.0, 10.0)]))
            .stroke(stroke, TEAL)
            .at((0.0, y))
    };
    vec![
        (
            "Rectangles",
            vec![
                Object::part(Shape::rect(70.0, 50.0)).fill(SAND).at((-55.0, -50.0)),
                tile().scale(0.7).at((16.0, 14.0)).fill(TEAL).stroke(4.0, NAVY),
            ],
        ),
        (
            "Circle, ellipse",
            vec![
                Object::part(Shape::ellipse(60.0, 28.0)).fill(CORAL),
                Object::part(Shape::circle(45.0)).stroke(6.0, NAVY),
            ],
        ),
        ("Nonzero", vec![Object::part(star()).fill(CORAL)]),
        ("Even-odd", vec![Object::part(star()).fill(CORAL).fill_rule(Fill::EvenOdd)]),
        (
            "Caps, joins",
            [
                (Cap::Butt, Join::Miter, -34.0),
                (Cap::Round, Join::Round, 0.0),
                (Cap::Square, Join::Bevel, 34.0),
            ]
            .map(corner)
            .into(),
        ),
        (
            "Dashes",
            vec![Object::part(wave).stroke(Stroke::round(7.0).dashes([14.0, 12.0, 0.0, 12.0], 0.0), NAVY)],
        ),
    ]
}

fn paints() -> Vec<(&'static str, Vec<Part>)> {
    let stops = [CORAL, SAND, TEAL];
    let stripes =
        Gradient::new_linear((0.0, 0.0), (16.0, 10.0)).with_stops([NAVY, TEAL]).with_extend(Extend::Reflect);
    vec![
        ("Linear", vec![tile().fill(Gradient::new_linear((-55.0, -50.0), (55.0, 50.0)).with_stops(stops))]),
        (
            "Radial",
            vec![tile().fill(
                Gradient::new_two_point_radial((-18.0, -18.0), 0.0, (0.0, 0.0), 60.0).with_stops(stops),
            )],
        ),
        (
            "Sweep",
            vec![
                tile().fill(
                    Gradient::new_sweep((0.0, 0.0), 0.0, std::f32::consts::TAU)
                        .with_stops([CORAL, SAND, TEAL, CORAL]),
                ),
            ],
        ),
        ("Gradient stroke", vec![Object::part(Shape::circle(42.0)).stroke(18.0, stripes)]),
        ("Translucent", discs().map(|disc| disc.opacity(0.6)).into()),
        ("Shadow", vec![tile().scale(0.8).fill(SAND).shadow(Shadow::new((5.0, 8.0), 7.0))]),
    ]
}

fn figures() -> Vec<(&'static str, Vec<Part>)> {
    let gem = |i: u32| {
        let from_middle = (i % 32).abs_diff(16) + (i / 32).abs_diff(16);
        [40, u8::try_from(220 - 6 * from_middle).unwrap_or(0), 200, if from_middle < 15 { 255 } else { 0 }]
    };
    let sheet =
        Image::from_rgba(32, 32, (0..32 * 32).flat_map(gem).collect()).expect("32 x 32 pixels are given");
    let atlas = Atlas::new(sheet).frame("gem", [0, 0, 32, 32]).expect("the frame is the whole sheet");
    let tiles = |map: TileMap| {
        let tile = |at: usize| {
            map.tile(String::new(), "Tile", (at % 5, at / 5))
                .into_parts()
                .fill([TEAL, TEAL, SAND, CORAL][at * 7 % 11 % 4])
        };
        vec![Object::group().at((-52.0, -48.0)).children((0..25).map(tile))]
    };
    vec![
        (
            "Wrapped text",
            vec![
                Object::part(Text::new("Shaped once, sharp at any zoom", 19.0).wrap(130.0).centered())
                    .fill(NAVY),
            ],
        ),
        (
            "Stroked text",
            vec![
                Object::part(Text::new("♞K", 62.0).bold().centered())
                    .fill(SAND)
                    .stroke(Stroke::round(2.0), NAVY),
            ],
        ),
        ("Right to left", vec![Object::part(Text::new("שלום\nمرحبا", 36.0).centered()).fill(NAVY)]),
        (
            "Sprites",
            vec![
                Object::part(atlas.sprite("gem").size(96.0, 96.0).hit_by_alpha()),
                Object::part(atlas.sprite("gem")).at((48.0, -36.0)),
            ],
        ),
        ("Square tiles", tiles(TileMap::square(20.0))),
        ("Hex tiles", tiles(TileMap::hex(12.0))),
    ]
}

fn groups() -> Vec<(&'static str, Vec<Part>)> {
    let [first, second, third] = discs();
    let card = |turn: i32| {
        Object::part(Rect::new(-26.0, -95.0, 26.0, -20.0).to_rounded_rect(6.0))
            .fill(SAND)
            .stroke(2.0, NAVY)
            .rotate(f64::from(turn) * 0.22)
            .at((0.0, 55.0))
    };
    vec![
        ("Turned", (-2..=2).map(card).collect()),
        ("Paint order", vec![first.z(1), second, third.z(-1)]),
        ("Clip", vec![Object::group().clip(star()).children(discs())]),
        (
            "Nested clips",
            vec![
                Object::group()
                    .clip(Shape::circle(44.0))
                    .child(Object::group().clip(Shape::ellipse(70.0, 26.0)).rotate(0.5).children(discs())),
            ],
        ),
        ("Group opacity", vec![Object::group().opacity(0.5).children(discs())]),
        ("Multiply", discs().map(|disc| disc.blend(Mix::Multiply)).into()),
    ]
}
