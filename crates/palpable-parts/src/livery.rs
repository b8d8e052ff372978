//! Players' colours.

use palpable_scene::kurbo::BezPath;
use palpable_scene::{Affine, Color, Object, Shape, Stroke};
use palpable_words::Words;

const DARK: Color = Color::from_rgb8(16, 18, 24);

struct Design {
    phrase: &'static str,
    color: Color,
    ink: Color,
    /// Path data, 20 across.
    symbol: &'static str,
}

const fn design(
    phrase: &'static str,
    [red, green, blue]: [u8; 3],
    ink: Color,
    symbol: &'static str,
) -> Design {
    Design { phrase, color: Color::from_rgb8(red, green, blue), ink, symbol }
}

const DESIGNS: [Design; 6] = [
    design("livery.red", [204, 52, 36], Color::WHITE, "M-9 0A9 9 0 0 1 9 0A9 9 0 0 1-9 0Z"),
    design("livery.blue", [28, 92, 214], Color::WHITE, "M-8-8H8V8H-8Z"),
    design("livery.yellow", [255, 212, 48], DARK, "M0-10L10 8H-10Z"),
    design("livery.white", [248, 248, 244], DARK, "M0-11L10 0L0 11L-10 0Z"),
    design("livery.purple", [122, 52, 172], Color::WHITE, "M0-11L3-3H11L5 2L7 10L0 5L-7 10L-5 2L-11-3H-3Z"),
    design("livery.green", [64, 200, 140], DARK, "M-3-10H3V-3H10V3H3V10H-3V3H-10V-3H-3Z"),
];

/// A player's colour, with a symbol for those who cannot tell it from the others.
///
/// ```
/// # use palpable_parts::Livery;
/// # use palpable_scene::Shape;
/// let pawn = Livery::of(1).piece(Shape::circle(20.0)).labelled("pawn", "Your pawn");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Livery(usize);

impl Livery {
    /// How many there are.
    pub const COUNT: usize = DESIGNS.len();

    /// That of a player, counted from 0. After the sixth they come round again.
    pub fn of(player: usize) -> Self {
        Self(player % Self::COUNT)
    }

    /// Its colour.
    pub fn color(self) -> Color {
        DESIGNS[self.0].color
    }

    /// A colour that can be read on that.
    pub fn ink(self) -> Color {
        DESIGNS[self.0].ink
    }

    /// What it is called, such as "red circles".
    pub fn name(self) -> Words {
        Words::built_in(DESIGNS[self.0].phrase)
    }

    /// Its symbol about its middle, this far across.
    pub fn symbol(self, across: f64) -> BezPath {
        let symbol = BezPath::from_svg(DESIGNS[self.0].symbol).expect("the symbols are path data");
        Affine::scale(across / 20.0) * symbol
    }

    /// A shape in its colour with the symbol in the middle, and a double edge that shows on any ground.
    pub fn piece<K>(self, shape: impl Into<Shape>) -> Object<K> {
        let shape = shape.into();
        let bounds = shape.bounds();
        let symbol = Object::part(self.symbol(0.5 * bounds.size().min_side())).fill(self.ink());
        self.edged(shape).child(symbol.at(bounds.center()))
    }

    /// As [`Self::piece`], with the symbol again and again at this pitch, for a road or a territory.
    pub fn patterned<K>(self, shape: impl Into<Shape>, pitch: f64) -> Object<K> {
        let shape = shape.into();
        let bounds = shape.bounds();
        let pitch = pitch.max(bounds.size().max_side() / 100.0);
        let symbol = self.symbol(0.55 * pitch);
        let offsets = |side: f64| {
            let reach = (0..50).take_while(|&step| f64::from(step) * pitch < side / 2.0).last().unwrap_or(0);
            (-reach..=reach).map(move |step| f64::from(step) * pitch)
        };
        let mut pattern = BezPath::new();
        for down in offsets(bounds.height()) {
            for across in offsets(bounds.width()) {
                pattern.extend(Affine::translate((across, down)) * &symbol);
            }
        }
        let pattern = Object::part(pattern).fill(self.ink()).at(bounds.center());
        self.edged(shape.clone()).child(Object::group().clip(shape).child(pattern))
    }

    fn edged<K>(self, shape: Shape) -> Object<K> {
        let line = (0.05 * shape.bounds().size().min_side()).clamp(1.2, 2.5);
        let body = Object::part(shape.clone()).fill(self.color()).stroke(Stroke::round(line), DARK);
        Object::part(shape).stroke(Stroke::round(3.0 * line), Color::WHITE).child(body)
    }
}
