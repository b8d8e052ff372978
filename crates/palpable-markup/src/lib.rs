//! What is known of SVG without reading or writing a whole file: paints as markup, and the names that editors make up.

mod naming;

use std::fmt::Write;

use base64::Engine;
use palpable_scene::color::Srgb;
use palpable_scene::peniko::{Extend, GradientKind, ImageData};
use palpable_scene::{Affine, BlendMode, Color, Fill, Gradient, Image, Mix, Paint, Rect};

pub use self::naming::{is_automatic_name, name_words};

/// The gradient or pattern, called `id`, for a paint that `to_user` takes to a shape with these `bounds`.
///
/// `image_id` is asked for the id of an [`image`] with any pixels that are needed. A colour needs no markup.
pub fn paint_server(
    id: &str,
    paint: &Paint,
    to_user: Affine,
    bounds: Rect,
    image_id: impl FnOnce(&ImageData) -> String,
) -> String {
    let pattern = |image: &ImageData, transform: Affine| {
        let picture = image_id(image);
        let transform = matrix("patternTransform", transform);
        format!(
            r##"<pattern id="{id}" patternUnits="userSpaceOnUse" width="{}" height="{}"{transform}><use href="#{picture}"/></pattern>"##,
            image.width, image.height
        )
    };
    match paint {
        Paint::Solid(_) => String::new(),
        Paint::Image(placed) => pattern(&placed.0.image, to_user * placed.1),
        Paint::Gradient(placed) => gradient(id, &placed.0, to_user * placed.1).unwrap_or_else(|| {
            let from_pixels = Affine::scale_non_uniform(bounds.width() / 256.0, bounds.height() / 256.0)
                .then_translate(bounds.origin().to_vec2());
            let image =
                Image::of_gradient(&placed.0, (to_user * placed.1).inverse() * from_pixels, [256, 256]);
            pattern(image.expect("the size is fixed").data(), from_pixels)
        }),
    }
}

/// An `image` element that holds its own pixels.
pub fn image(id: &str, pixels: &ImageData) -> String {
    let ImageData { width, height, .. } = *pixels;
    let png = Image::from_rgba(width, height, pixels.data.data().to_vec()).map(|image| image.to_png());
    let data = base64::engine::general_purpose::STANDARD.encode(png.unwrap_or_default());
    format!(r#"<image id="{id}" width="{width}" height="{height}" href="data:image/png;base64,{data}"/>"#)
}

/// The CSS for a group that is drawn apart and blended.
pub fn blend_style(blend: BlendMode) -> String {
    let mode = match blend.mix {
        Mix::Multiply => "multiply",
        Mix::Screen => "screen",
        Mix::Overlay => "overlay",
        Mix::Darken => "darken",
        Mix::Lighten => "lighten",
        Mix::ColorDodge => "color-dodge",
        Mix::ColorBurn => "color-burn",
        Mix::HardLight => "hard-light",
        Mix::SoftLight => "soft-light",
        Mix::Difference => "difference",
        Mix::Exclusion => "exclusion",
        Mix::Hue => "hue",
        Mix::Saturation => "saturation",
        Mix::Color => "color",
        Mix::Luminosity => "luminosity",
        Mix::Normal => "normal",
    };
    format!("isolation:isolate;mix-blend-mode:{mode}")
}

/// SVG has no sweep gradient.
fn gradient(id: &str, gradient: &Gradient, transform: Affine) -> Option<String> {
    let (tag, position) = match gradient.kind {
        GradientKind::Linear(at) => (
            "linearGradient",
            format!(r#"x1="{}" y1="{}" x2="{}" y2="{}""#, at.start.x, at.start.y, at.end.x, at.end.y),
        ),
        GradientKind::Radial(at) => {
            let (from, to) = (at.start_center, at.end_center);
            (
                "radialGradient",
                format!(
                    r#"fx="{}" fy="{}" fr="{}" cx="{}" cy="{}" r="{}""#,
                    from.x, from.y, at.start_radius, to.x, to.y, at.end_radius
                ),
            )
        }
        GradientKind::Sweep(_) => return None,
    };
    let spread = match gradient.extend {
        Extend::Pad => "pad",
        Extend::Repeat => "repeat",
        Extend::Reflect => "reflect",
    };
    let transform = matrix("gradientTransform", transform);
    let mut markup = format!(
        r#"<{tag} id="{id}" gradientUnits="userSpaceOnUse" {position} spreadMethod="{spread}"{transform}>"#
    );
    for stop in gradient.stops.iter() {
        let color = stop.color.to_alpha_color::<Srgb>();
        _ = write!(
            markup,
            r#"<stop offset="{}" stop-color="{}" stop-opacity="{}"/>"#,
            stop.offset,
            hex(color.with_alpha(1.0)),
            color.components[3]
        );
    }
    Some(format!("{markup}</{tag}>"))
}

/// Text as XML character data. What XML cannot hold becomes U+FFFD.
pub fn escape(text: &str) -> String {
    text.chars().fold(String::new(), |mut out, c| {
        match c {
            '<' | '>' | '&' | '"' | '\t' | '\n' | '\r' => _ = write!(out, "&#{};", u32::from(c)),
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => out.push(char::REPLACEMENT_CHARACTER),
            _ => out.push(c),
        }
        out
    })
}

/// An attribute for a transform, with a space before it. The identity needs none.
pub fn matrix(attribute: &str, transform: Affine) -> String {
    if transform == Affine::IDENTITY {
        String::new()
    } else {
        format!(r#" {attribute}="matrix({})""#, spaced(&transform.as_coeffs()))
    }
}

/// Numbers as an attribute lists them.
pub fn spaced(numbers: &[f64]) -> String {
    numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" ")
}

/// A value for `fill-rule` or `clip-rule`.
pub fn rule_name(rule: Fill) -> &'static str {
    if rule == Fill::NonZero { "nonzero" } else { "evenodd" }
}

/// A colour as CSS writes it.
pub fn hex(color: Color) -> String {
    format!("{:x}", color.to_rgba8())
}
