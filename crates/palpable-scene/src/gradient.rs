//! Gradients as bitmaps, for outputs that have no gradients of their own.

use std::f64::consts::TAU;

use kurbo::{Affine, Point};
use peniko::color::Srgb;
use peniko::{Color, Extend, Gradient, GradientKind, InterpolationAlphaSpace, RadialGradientPosition};

use crate::{Image, ImageError};

const RAMP: u16 = 512;

impl Image {
    /// One row of a gradient's colours, from its start to its end.
    pub fn ramp(gradient: &Gradient) -> Self {
        let colors = (0..RAMP).flat_map(|i| {
            color_at(gradient, (f32::from(i) + 0.5) / f32::from(RAMP)).to_rgba8().to_u8_array()
        });
        Self::from_rgba(RAMP.into(), 1, colors.collect()).expect("a ramp has a fixed size")
    }

    /// A gradient drawn out. `from_pixels` takes the image's pixels to the gradient's coordinates.
    #[expect(clippy::cast_possible_truncation, reason = "the place in the ramp is clamped")]
    pub fn of_gradient(
        gradient: &Gradient,
        from_pixels: Affine,
        [width, height]: [u32; 2],
    ) -> Result<Self, ImageError> {
        let ramp = Self::ramp(gradient);
        let pixel = |i: u32| {
            let point = from_pixels * Point::new(f64::from(i % width) + 0.5, f64::from(i / width) + 0.5);
            let Some(t) = position(gradient.kind, point) else { return [0; 4] };
            let t = match gradient.extend {
                Extend::Pad => t,
                Extend::Repeat => t.rem_euclid(1.0),
                Extend::Reflect => 1.0 - (t.rem_euclid(2.0) - 1.0).abs(),
            };
            ramp.pixel(((t * f64::from(RAMP)) as u32).min(u32::from(RAMP) - 1), 0)
        };
        let mut rgba = Vec::with_capacity(crate::image::byte_count(width, height)?);
        rgba.extend((0..width * height).flat_map(pixel));
        Self::from_rgba(width, height, rgba)
    }
}

fn color_at(gradient: &Gradient, t: f32) -> Color {
    let after = gradient.stops.iter().position(|stop| stop.offset > t).unwrap_or(gradient.stops.len());
    match (gradient.stops[..after].last(), gradient.stops.get(after)) {
        (Some(from), Some(to)) => {
            let space = gradient.interpolation_cs;
            let hue = gradient.hue_direction;
            let t = (t - from.offset) / (to.offset - from.offset);
            match gradient.interpolation_alpha_space {
                InterpolationAlphaSpace::Premultiplied => {
                    from.color.interpolate(to.color, space, hue).eval(t)
                }
                InterpolationAlphaSpace::Unpremultiplied => {
                    from.color.interpolate_unpremultiplied(to.color, space, hue).eval(t)
                }
            }
            .to_alpha_color::<Srgb>()
        }
        (from, to) => from.or(to).map_or(Color::TRANSPARENT, |stop| stop.color.to_alpha_color()),
    }
}

/// How far along a gradient a point is, unless no colour reaches it.
fn position(kind: GradientKind, point: Point) -> Option<f64> {
    match kind {
        GradientKind::Linear(line) => {
            Some((point - line.start).dot(line.end - line.start) / (line.end - line.start).hypot2())
        }
        GradientKind::Sweep(sweep) => {
            let angle = (point - sweep.center).atan2().rem_euclid(TAU);
            Some((angle - f64::from(sweep.start_angle)) / f64::from(sweep.end_angle - sweep.start_angle))
        }
        GradientKind::Radial(RadialGradientPosition {
            start_center,
            start_radius,
            end_center,
            end_radius,
        }) => {
            // The last of the circles between the two that passes through the point.
            let offset = point - start_center;
            let drift = end_center - start_center;
            let radius = f64::from(start_radius);
            let growth = f64::from(end_radius - start_radius);
            let linear = -2.0 * (offset.dot(drift) + radius * growth);
            let roots = kurbo::common::solve_quadratic(
                offset.hypot2() - radius * radius,
                linear,
                drift.hypot2() - growth * growth,
            );
            roots.into_iter().rfind(|t| radius + t * growth >= 0.0)
        }
    }
}
