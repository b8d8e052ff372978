//! Text on a plate over the picture: tooltips and captions.

use palpable_scene::{Affine, Color, Fonts, Layer, Mark, Point, Rect, Region, Text, Vec2, Viewport};

const PADDING: Vec2 = Vec2::new(12.0, 7.0);
/// The least room between a plate and the window's edge or the object that it is about.
const GAP: f64 = 10.0;

/// How tooltips, captions and scroll bars look.
#[derive(Clone, Debug, PartialEq)]
pub struct PlateStyle {
    /// What text stands on.
    pub ground: Color,
    /// The text.
    pub text: Color,
    /// The edge, and scroll bars.
    pub edge: Color,
    /// The family of the text, unless it is the default.
    pub font: Option<String>,
    /// The size of text, before the player's own scale.
    pub text_size: f64,
    /// The radius of the corners.
    pub radius: f64,
}

impl Default for PlateStyle {
    fn default() -> Self {
        let ink = Color::WHITE;
        Self { ground: Color::BLACK, text: ink, edge: ink, font: None, text_size: 16.0, radius: 6.0 }
    }
}

/// What a plate says and where, which is all that its marks depend on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plate {
    pub(crate) text: String,
    /// The box in the window that it is about, or none for a caption at the top.
    pub(crate) beside: Option<Rect>,
    pub(crate) viewport: Viewport,
    pub(crate) scale: f64,
    pub(crate) style: PlateStyle,
}

impl Plate {
    pub(crate) fn marks(&self, fonts: &Fonts) -> Vec<Mark> {
        let window = self.viewport.size.to_rect().inflate(-GAP, -GAP);
        let widest = if self.beside.is_some() { 320.0 } else { 720.0 } * self.scale;
        let style = &self.style;
        let mut text = Text::new(&*self.text, 0.94 * style.text_size * self.scale)
            .wrap((window.width() - 2.0 * PADDING.x).min(widest).max(32.0));
        if let Some(family) = &style.font {
            text = text.font(family);
        }
        let plate = fonts.measure(&text).inflate(PADDING.x, PADDING.y);
        let (middle, top) = self.beside.map_or((window.center().x, window.y0), |about| {
            let fits_below = about.y1 + GAP + plate.height() <= window.y1;
            (about.center().x, if fits_below { about.y1 + GAP } else { about.y0 - GAP - plate.height() })
        });
        let corner = Point::new(
            (middle - plate.width() / 2.0).min(window.x1 - plate.width()).max(window.x0),
            top.max(window.y0),
        );
        let by = corner - plate.origin();
        let mark = |region: Region, color| Mark { layer: Layer::Screen, region, color };
        vec![
            mark((plate + by).inflate(1.0, 1.0).to_rounded_rect(style.radius + 1.0).into(), style.edge),
            mark((plate + by).to_rounded_rect(style.radius).into(), style.ground),
            mark((Affine::translate(by) * fonts.outline(&text)).into(), style.text),
        ]
    }
}
