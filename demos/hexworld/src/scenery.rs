//! The tiles, which are described once, and the tokens over them.

use std::sync::LazyLock;
use std::time::Duration;

use palpable::{Color, Layout, Object, Point, Shape, Stroke, TileMap, View};

use crate::world::World;
use crate::{COLUMNS, Expedition, Hex, Key};

static TILES: LazyLock<TileMap> = LazyLock::new(|| TileMap::hex(30.0));
const NIGHT: Color = Color::from_rgb8(12, 20, 28);

/// Each terrain's colour, and the drawing on it with its colour.
const TERRAINS: [([u8; 3], &str, [u8; 3]); 7] = [
    ([52, 112, 168], "M-13-1Q-7-7 0-2Q6 2 13-4Q7 6 0 1Q-7-4-13-1Z", [122, 172, 214]),
    ([112, 178, 208], "", [0; 3]),
    ([232, 214, 160], "M-9-4h3v3h-3zM5-7h3v3h-3zM0 6h3v3h-3z", [184, 160, 104]),
    ([160, 196, 112], "M-2 5L-6-2-1 3 0-5 2 3 7-1 3 5Z", [112, 154, 76]),
    ([92, 152, 92], "M-8-16L1 4H-6V9H-10V4H-17ZM8-8L17 11H10V16H6V11H-1Z", [30, 88, 56]),
    ([196, 176, 118], "M-18 5Q-8-14 3 5ZM-1 12Q9-6 19 12Z", [142, 116, 70]),
    ([168, 164, 168], "M-19 12L-5-16 3-1 8-8 19 12ZM-5-11L-10-1-6-3-4 1-1-3Z", [82, 78, 92]),
];

/// A boot, a bow and a book.
const EMBLEMS: [&str; 3] = [
    "M-7-10H2V1L10 4V9H-7Z",
    "M-5-11Q13 0-5 11ZM-10 0H11",
    "M0-6Q-5-10-11-7V7Q-5 4 0 8Q5 4 11 7V-7Q5-10 0-6V8",
];
const RUIN: &str = "M-15 14V10H-12V-6H-15V-9L0-17 6-14 3-10 7-6H2V10H7V0L12-4V10H15V14ZM-7 10H-3V-6H-7Z";

fn shape(data: &str) -> Shape {
    Shape::from_svg(data).expect("the drawings are path data")
}

pub(crate) fn middle(hex: Hex) -> Point {
    TILES.center((hex.0, hex.1))
}

pub(crate) fn show(view: &mut View<Key>, world: &World, expedition: &Expedition) {
    view.background(NIGHT);
    view.memo("world", (), |view| {
        let color = |[red, green, blue]: [u8; 3]| Color::from_rgb8(red, green, blue);
        let drawing =
            |data: &str, ink| (!data.is_empty()).then(|| Object::decoration(shape(data)).fill(color(ink)));
        let looks = TERRAINS.map(|(ground, data, ink)| (color(ground), drawing(data, ink)));
        let tile = |hex: Hex| {
            let terrain = world.at(hex);
            let place = (hex.0, hex.1);
            let (ground, drawing) = &looks[terrain as usize];
            TILES
                .tile(Key::Hex(hex), format!("{hex}, {}", terrain.name()), place)
                .scale(0.975)
                .fill(*ground)
                .children(drawing.clone())
        };
        view.add(
            Object::zone("World", Layout::Hex { columns: COLUMNS })
                .hotkey('p')
                .children(Hex::all().map(tile)),
        );
    });
    let call = |view: &mut View<Key>, hex: Hex, what: &str| {
        _ = view.amend(Key::Hex(hex)).label(format!("{hex}, {what}, {}", world.at(hex).name()))
    };
    for &(hex, found) in &expedition.ruins {
        call(view, hex, if found { "ruin, found" } else { "ruin" });
        let plate = Object::decoration(Shape::circle(22.0)).fill(NIGHT).at(middle(hex));
        let ruin = Object::part(shape(RUIN)).scale(0.9).at((0.0, -1.0));
        let gold = Color::from_rgb8(255, 205, 80);
        view.add(plate.child(if found { ruin.stroke(1.5, Color::WHITE) } else { ruin.fill(gold) }));
    }
    for (at, unit) in expedition.units.iter().enumerate() {
        call(view, unit.at, unit.name);
        let token = Object::decoration(Shape::circle(20.0))
            .fill(Color::from_rgb8(176, 36, 52))
            .stroke(3.0, Color::WHITE);
        let emblem = Object::part(shape(EMBLEMS[at])).stroke(Stroke::round(2.4), Color::WHITE);
        view.add(
            token.child(emblem).key(Key::Token(at)).at(middle(unit.at)).glide(Duration::from_millis(300)),
        );
        view.carries(Key::Hex(unit.at), Key::Token(at));
    }
}
