//! Text on a plate over the picture: tooltips and captions.

use palpable_scene::{Affine, Color, Fonts, Layer, Mark, Point, Rect, Region, Text, Viewport};

const PADDING: (f64, f64) = (10.0, 6.0);
/// The least room between a plate and the window's edge or the object that it is about.
const GAP: f64 = 10.0;

/// What a plate says and where, which is all that its marks depend on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plate {
    pub(crate) text: String,
    /// The box in the window that it is about, or none for a caption at the top.
    pub(crate) beside: Option<Rect>,
    pub(crate) viewport: Viewport,
    pub(crate) scale: f64,
}

impl Plate {
    pub(crate) fn marks(&self, fonts: &Fonts) -> Vec<Mark> {
        let window = self.viewport.size.to_rect().inflate(-GAP, -GAP);
        let widest = if self.beside.is_some() { 320.0 } else { 720.0 } * self.scale;
        let text = Text::new(&*self.text, 15.0 * self.scale)
            .wrap((window.width() - 2.0 * PADDING.0).min(widest).max(32.0));
        let plate = fonts.measure(&text).inflate(PADDING.0, PADDING.1);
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
            mark((plate + by).inflate(1.0, 1.0).to_rounded_rect(7.0).into(), Color::WHITE),
            mark((plate + by).to_rounded_rect(6.0).into(), Color::from_rgb8(10, 14, 22)),
            mark((Affine::translate(by) * fonts.outline(&text)).into(), Color::WHITE),
        ]
    }
}
