//! Soft shadows, made once as a small image that every presenter stretches alike.

use kurbo::{Affine, Point, Rect, Vec2};
use peniko::{Color, Extend};

use crate::recent::Recent;
use crate::{Image, Paint, Shape};

pub(crate) type Shadows = Recent<([u64; 8], [u32; 4]), (Shape, Paint)>;

/// A soft shadow under a shape's box, rounded as the shape is. It is never hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    /// How far the shadow lies from the shape, in the object's own units.
    pub offset: Vec2,
    /// The standard deviation of the blur.
    pub blur: f64,
    /// The colour where the shadow is darkest.
    pub color: Color,
}

/// Past this many standard deviations a shadow is under one level in 255.
const SPREAD: f64 = 3.0;

impl Shadow {
    /// A shadow of translucent black.
    pub fn new(offset: impl Into<Vec2>, blur: f64) -> Self {
        Self { offset: offset.into(), blur, color: Color::from_rgba8(0, 0, 0, 100) }
    }

    /// The outline and paint of this shadow under a rounded rectangle. Like shadows share one image.
    pub(crate) fn resolve(&self, caster: Rect, radius: f64, known: &mut Shadows) -> (Shape, Paint) {
        let sizes =
            [caster.x0, caster.y0, caster.x1, caster.y1, radius, self.offset.x, self.offset.y, self.blur];
        let key = (sizes.map(f64::to_bits), self.color.components.map(f32::to_bits));
        known.get(&key).unwrap_or_else(|| known.keep(key, self.draw(caster, radius)))
    }

    #[expect(clippy::cast_possible_truncation, reason = "sizes are clamped, and levels are within a byte")]
    fn draw(&self, caster: Rect, radius: f64) -> (Shape, Paint) {
        let (caster, radius) = (caster + self.offset, radius.min(caster.size().min_side() / 2.0));
        if self.blur == 0.0 {
            return (caster.to_rounded_rect(radius).into(), self.color.into());
        }
        let area = caster.inflate(SPREAD * self.blur, SPREAD * self.blur);
        let [columns, rows] =
            [area.width(), area.height()].map(|side| (3.0 * side / self.blur).clamp(2.0, 256.0) as u32);
        let from_pixels =
            Affine::scale_non_uniform(area.width() / f64::from(columns), area.height() / f64::from(rows))
                .then_translate(area.origin().to_vec2());
        let [red, green, blue, alpha] = self.color.to_rgba8().to_u8_array();
        // A blurred corner looks rounder than the one that casts it.
        let radius = radius.hypot(1.5 * self.blur).min(caster.size().min_side() / 2.0);
        let pixel = |i: u32| {
            let at = from_pixels * Point::new(f64::from(i % columns) + 0.5, f64::from(i / columns) + 0.5);
            let t =
                (0.5 - distance_to_rounded(caster, radius, at) / (2.0 * SPREAD * self.blur)).clamp(0.0, 1.0);
            // The fourth smoothstep is within 0.02 of the normal distribution over this spread.
            let level = t.powi(4) * (35.0 - t * (84.0 - t * (70.0 - 20.0 * t)));
            [red, green, blue, (level * f64::from(alpha)).round() as u8]
        };
        let image = Image::from_rgba(columns, rows, (0..columns * rows).flat_map(pixel).collect())
            .expect("a shadow is 2 to 256 pixels a side");
        (area.into(), Paint::image(&image, Extend::Pad, from_pixels))
    }
}

/// Distance from a rounded rectangle's outline, negative inside.
fn distance_to_rounded(rect: Rect, radius: f64, point: Point) -> f64 {
    let from_center = point - rect.center();
    let x = from_center.x.abs() - rect.width() / 2.0 + radius;
    let y = from_center.y.abs() - rect.height() / 2.0 + radius;
    x.max(0.0).hypot(y.max(0.0)) + x.max(y).min(0.0) - radius
}
