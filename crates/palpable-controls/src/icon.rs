//! Small line drawings for controls.

use palpable_scene::{Color, Object, Shape, Stroke};

/// The side of the square that an icon is described in.
const SIDE: f64 = 24.0;

/// A line drawing: SVG path data in a square of 24 units, which is stroked in the colour of the text beside it.
///
/// ```
/// # use palpable_controls::Icon;
/// const TRIANGLE: Icon = Icon("M12 4L21 20H3Z");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon(pub &'static str);

impl Icon {
    /// Three bars.
    pub const MENU: Self = Self("M4 6H20M4 12H20M4 18H20");
    /// A cross.
    pub const CLOSE: Self = Self("M6 6L18 18M18 6L6 18");
    /// A tick.
    pub const CHECK: Self = Self("M5 13L10 18L19 7");
    /// A chevron that points left.
    pub const LEFT: Self = Self("M15 5L8 12L15 19");
    /// A chevron that points right.
    pub const RIGHT: Self = Self("M9 5L16 12L9 19");
    /// A chevron that points up.
    pub const UP: Self = Self("M5 15L12 8L19 15");
    /// A chevron that points down.
    pub const DOWN: Self = Self("M5 9L12 16L19 9");
    /// A plus sign.
    pub const PLUS: Self = Self("M12 5V19M5 12H19");
    /// A minus sign.
    pub const MINUS: Self = Self("M5 12H19");
    /// A magnifying glass.
    pub const SEARCH: Self = Self("M4 10.5A6.5 6.5 0 1 0 17 10.5A6.5 6.5 0 1 0 4 10.5ZM15.5 15.5L20.5 20.5");
    /// Four corners.
    pub const FIT: Self = Self("M4 9V4H9M15 4H20V9M20 15V20H15M9 20H4V15");
    /// Two sliders.
    pub const SETTINGS: Self = Self(
        "M3 7.5H6M12 7.5H21M6 7.5A3 3 0 1 0 12 7.5A3 3 0 1 0 6 7.5ZM3 16.5H12M18 16.5H21M12 16.5A3 3 0 1 0 18 16.5A3 3 0 1 0 12 16.5Z",
    );
    /// A question mark in a ring.
    pub const HELP: Self = Self(
        "M2.5 12A9.5 9.5 0 1 0 21.5 12A9.5 9.5 0 1 0 2.5 12ZM9.3 9.6A2.7 2.7 0 1 1 13.3 11.9Q12 12.6 12 13.6M12 16.9V17",
    );
    /// An arrow that turns back.
    pub const UNDO: Self = Self("M8.5 4.5L4 9L8.5 13.5M4 9H14.5A5.25 5.25 0 0 1 14.5 19.5H10");
    /// An arrow that turns forward.
    pub const REDO: Self = Self("M15.5 4.5L20 9L15.5 13.5M20 9H9.5A5.25 5.25 0 0 0 9.5 19.5H14");
    /// An arrow that goes round.
    pub const RESTART: Self = Self("M19.7 14.2A8 8 0 1 1 18.6 7.5L20 9.5M20.3 4.3V9.7H14.9");
    /// Two arrows that pass each other.
    pub const FLIP: Self = Self("M8 20V4M4 8L8 4L12 8M16 4V20M12 16L16 20L20 16");
    /// A light bulb.
    pub const HINT: Self = Self("M9 16.5C9 14 6 13 6 9A6 6 0 0 1 18 9C18 13 15 14 15 16.5ZM10 20.5H14");
    /// A speech bubble.
    pub const SPEECH: Self = Self(
        "M6 4.5H18Q20.5 4.5 20.5 7V14Q20.5 16.5 18 16.5H11L6.5 20.5V16.5H6Q3.5 16.5 3.5 14V7Q3.5 4.5 6 4.5Z",
    );
    /// A list with bullets.
    pub const LIST: Self = Self("M4 6H4.1M9 6H20M4 12H4.1M9 12H20M4 18H4.1M9 18H20");
    /// A clock.
    pub const CLOCK: Self = Self("M2.5 12A9.5 9.5 0 1 0 21.5 12A9.5 9.5 0 1 0 2.5 12ZM12 7V12L15.5 14");
    /// A flag.
    pub const FLAG: Self = Self("M5.5 21V4H19L16 8.5L19 13H5.5");
    /// Two sheets, one over the other.
    pub const LAYERS: Self = Self("M12 4L21 9L12 14L3 9ZM3 14.5L12 19.5L21 14.5");
    /// Two people.
    pub const PEOPLE: Self = Self(
        "M5.5 8A3.5 3.5 0 1 0 12.5 8A3.5 3.5 0 1 0 5.5 8ZM2.5 20Q2.5 14.5 9 14.5T15.5 20M15.5 4.8A3.4 3.4 0 0 1 15.5 11.2M18 15Q21.5 16.2 21.5 20",
    );
    /// A keyboard.
    pub const KEYBOARD: Self = Self("M3 6.5H21V17.5H3ZM7 10.5H7.1M12 10.5H12.1M17 10.5H17.1M8 14H16");
    /// An open book.
    pub const BOOK: Self = Self("M12 7Q8 4.5 3 5.5V18.5Q8 17.5 12 20Q16 17.5 21 18.5V5.5Q16 4.5 12 7V20");
    /// Three dots.
    pub const MORE: Self = Self(
        "M4.5 12A0.6 0.6 0 1 0 4.5 11.99M11.4 12A0.6 0.6 0 1 0 11.4 11.99M18.3 12A0.6 0.6 0 1 0 18.3 11.99",
    );

    /// It fills a square from the origin. Path data that cannot be read is drawn as a crossed box.
    pub(crate) fn draw<K>(self, side: f64, color: Color) -> Object<K> {
        let shape = Shape::from_svg(self.0).or_else(|_| Shape::from_svg("M3 3H21V21H3ZL21 21M21 3L3 21"));
        let shape = shape.expect("the crossed box is sound");
        Object::part(shape).stroke(Stroke::round(2.0), color).scale(side / SIDE)
    }
}
