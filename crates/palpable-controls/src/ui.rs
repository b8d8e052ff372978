//! The controls themselves.

use palpable_scene::{Baseline, Color, Fonts, Object, Rect, Role, Shape, Size, Stroke, Text, Vec2, Viewport};

use crate::Block;

/// Makes controls for one view, at the player's text scale and contrast. Sizes are in logical pixels.
///
/// A button that is only a picture cannot be reached by keys or read aloud. These controls are scene objects, so
/// they are hit, focused and spoken like any other, and a press on one reaches the game by its key. Each is a
/// [`Block`], which knows its size, so that rows and columns can lay them out.
///
/// ```
/// # use palpable_controls::Ui;
/// # use palpable_scene::{Fonts, Viewport};
/// // A game is given one by `view.panel(..)` or `view.ui()`.
/// let ui = Ui::new(Fonts::default(), Viewport::new(400.0, 300.0), 1.0, false);
/// let undo = ui.button("undo", "Undo");
/// let one_high = undo.size.height;
/// let controls = ui.column([ui.readout("score", "Score: 3"), undo]);
/// assert!(controls.size.height > one_high);
/// ```
#[derive(Clone, Debug)]
pub struct Ui {
    fonts: Fonts,
    pub(crate) viewport: Size,
    /// The size of text. Every other measure follows from it.
    pub(crate) em: f64,
    /// The most that a control or a row may span.
    pub(crate) width: f64,
    pub(crate) theme: Theme,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Theme {
    pub(crate) ground: Color,
    pub(crate) ink: Color,
    pub(crate) edge: Color,
    face: Color,
    accent: Color,
}

const USUAL: Theme = Theme {
    ground: Color::from_rgb8(22, 31, 45),
    ink: Color::from_rgb8(242, 246, 250),
    edge: Color::from_rgb8(138, 158, 184),
    face: Color::from_rgb8(44, 62, 88),
    accent: Color::from_rgb8(255, 205, 80),
};
const STARK: Theme = Theme {
    ground: Color::BLACK,
    ink: Color::WHITE,
    edge: Color::WHITE,
    face: Color::BLACK,
    accent: Color::from_rgb8(255, 255, 0),
};

impl Ui {
    /// Controls that may span the whole viewport. A game gets one from its view.
    pub fn new(fonts: Fonts, viewport: Viewport, text_scale: f64, high_contrast: bool) -> Self {
        let theme = if high_contrast { STARK } else { USUAL };
        Self { fonts, viewport: viewport.size, em: 16.0 * text_scale, width: viewport.size.width, theme }
    }

    /// The same, for a narrower place such as a side panel. Text wraps and rows break to fit.
    #[must_use]
    pub fn within(&self, width: f64) -> Self {
        Self { width: width.min(self.width).max(4.0 * self.em), ..self.clone() }
    }

    /// A button.
    pub fn button<K>(&self, key: K, label: &str) -> Block<K> {
        self.control(key, label, label, 0.0, Role::Button)
    }

    /// A switch that is on or off. Flip it when it is activated.
    pub fn toggle<K>(&self, key: K, label: &str, on: bool) -> Block<K> {
        let block = self.control(key, label, label, 1.7, Role::Toggle(on));
        let em = self.em;
        let place = (1.3 * self.em, block.size.height / 2.0);
        let tick =
            Shape::polyline([(-0.32, 0.0), (-0.08, 0.26), (0.34, -0.28)].map(|(x, y)| (x * em, y * em)));
        let frame =
            Object::part(Rect::new(-0.55, -0.55, 0.55, 0.55).scale_from_origin(em).to_rounded_rect(0.2 * em))
                .at(place);
        let frame =
            frame.fill(if on { self.theme.accent } else { self.theme.ground }).stroke(1.5, self.theme.edge);
        block.map(|object| {
            object.child(
                frame.child(Object::part(tick).stroke(Stroke::round(0.16 * em), Color::BLACK).visible(on)),
            )
        })
    }

    /// A value to step: the arrows, or a click on either half, send an adjustment.
    ///
    /// Screen readers are told its limits if it is [given a range](Object::range).
    pub fn stepper<K>(&self, key: K, label: &str, value: &str) -> Block<K> {
        let block = self.control(key, label, &format!("{label}: {value}"), 1.4, Role::Stepper(value.into()));
        let size = Size::new(block.size.width + 1.4 * self.em, block.size.height);
        let em = self.em;
        let sign = |text, x| {
            Object::part(Text::new(text, 1.2 * em).bold().centered())
                .fill(self.theme.accent)
                .at((x, size.height / 2.0))
        };
        let signs = [sign("−", 1.1 * em), sign("+", size.width - 1.1 * em)];
        Block { object: block.object.figure(self.outline(size)).children(signs), size }
    }

    /// Text, such as a score, that focus can reach but that is never activated.
    pub fn readout<K>(&self, key: K, text: &str) -> Block<K> {
        let words = Text::new(text, self.em).wrap(self.width);
        let lines = self.fonts.measure(&words);
        let room = 0.15 * self.em;
        let plate =
            Object::new(key, text, (lines + Vec2::new(0.0, room)).inflate(2.0, room).to_rounded_rect(room))
                .fill(self.theme.ground);
        let object =
            plate.role(Role::Readout).child(Object::part(words).fill(self.theme.ink).at((0.0, room)));
        Block { object, size: Size::new(lines.width(), lines.height() + 2.0 * room) }
    }

    /// One line of text to edit, under its label. Keep the text of each edit in the game's state.
    pub fn field<K>(&self, key: K, label: &str, text: &str) -> Block<K> {
        let em = self.em;
        let width = self.width.min(22.0 * self.em);
        let frame = Rect::new(-0.6 * em, -1.1 * em, width - 0.6 * em, 1.1 * em);
        let words = Text::new(text, em).baseline(Baseline::Middle);
        // Room for the caret after the last letter.
        let end = Object::part(Shape::rect(1.2 * em, 0.1))
            .fill(Color::TRANSPARENT)
            .at((self.fonts.measure(&words).x1, 0.0));
        let field = Object::new(key, label, frame)
            .fill(Color::BLACK)
            .stroke(3.0, self.theme.edge)
            .role(Role::Field { text: text.into(), size: em });
        let field = field
            .scrolling(frame)
            .children([Object::part(words).fill(self.theme.ink), end])
            .at((-frame.x0, -frame.y0));
        self.column([
            self.caption(label, 0.9),
            Block { object: Object::group().child(field), size: frame.size() },
        ])
    }

    /// Silent text, for a name that something else already speaks.
    pub(crate) fn caption<K>(&self, text: &str, scale: f64) -> Block<K> {
        let text = Text::new(text, scale * self.em).bold().wrap(self.width);
        Block {
            size: self.fonts.measure(&text).size(),
            object: Object::decoration(text).fill(self.theme.ink),
        }
    }

    fn outline(&self, size: Size) -> Shape {
        Shape::rounded_rect(size.width, size.height, 0.4 * self.em)
    }

    /// A plate with text on it, and `indent` ems left free before the text.
    fn control<K>(&self, key: K, label: &str, shown: &str, indent: f64, role: Role) -> Block<K> {
        let em = self.em;
        let spare = if matches!(role, Role::Stepper(_)) { 2.0 * indent } else { indent };
        let text =
            Text::new(shown, em).baseline(Baseline::Middle).wrap((self.width - (1.5 + spare) * em).max(em));
        let lines = self.fonts.measure(&text);
        // Never under the 24 pixels that a target needs.
        let size = Size::new(lines.width() + (1.5 + indent) * em, (lines.height() + 0.9 * em).max(24.0));
        let plate = Object::new(key, label, self.outline(size))
            .fill(self.theme.face)
            .stroke(1.5, self.theme.edge)
            .role(role);
        Block {
            object: plate
                .child(Object::part(text).fill(self.theme.ink).at(((0.75 + indent) * em, size.height / 2.0))),
            size,
        }
    }
}
