//! CSS's transforms, which have units and may be shares of a box.

use cssparser::{Parser, Token};
use palpable_scene::{Affine, Point, Rect, Size};

use super::length::{Length, MEDIUM_FONT};
use super::{Parsed, unreadable};

/// The transform that a list of functions comes to, where percentages are of `size`.
pub(crate) fn list(text: &str, size: Size) -> Option<Affine> {
    let mut input = Parser::new(text);
    let mut whole = Affine::IDENTITY;
    if text.eq_ignore_ascii_case("none") {
        return Some(whole);
    }
    while !input.is_exhausted() {
        let name = input.expect_function().ok()?.to_ascii_lowercase();
        whole *= input.parse_nested_block(|arguments| function(&name, arguments, size)).ok()?;
    }
    Some(whole).filter(Affine::is_finite)
}

/// The `translate`, `rotate` or `scale` property, as the function of the same name.
pub(crate) fn single(name: &str, text: &str, size: Size) -> Option<Affine> {
    if text.eq_ignore_ascii_case("none") {
        return Some(Affine::IDENTITY);
    }
    Parser::new(text).parse_entirely(|arguments| function(name, arguments, size)).ok()
}

/// The `transform` attribute, which has no units and a grammar of its own.
pub(crate) fn attribute(text: &str) -> Option<Affine> {
    let svgtypes::Transform { a, b, c, d, e, f } = text.parse().ok()?;
    Some(Affine::new([a, b, c, d, e, f]))
}

/// The point of `area` that a `transform-origin` names.
pub(crate) fn origin(text: &str, area: Rect) -> Option<Point> {
    let svgtypes::TransformOrigin { x_offset, y_offset, .. } = text.parse().ok()?;
    let along = |offset: svgtypes::Length, whole: f64| match offset.unit {
        svgtypes::LengthUnit::Percent => offset.number / 100.0 * whole,
        svgtypes::LengthUnit::Em => offset.number * MEDIUM_FONT,
        _ => offset.number,
    };
    Some(area.origin() + (along(x_offset, area.width()), along(y_offset, area.height())))
}

fn function(name: &str, input: &mut Parser<'_>, size: Size) -> Parsed<Affine> {
    let mut arguments = Vec::new();
    while !input.is_exhausted() {
        arguments.push(if name.starts_with("rotate") || name.starts_with("skew") {
            Length { pixels: radians(input)?, ..Length::default() }
        } else {
            Length::parse(input)?
        });
        _ = input.try_parse(Parser::expect_comma);
    }
    let across = |length: Length| length.resolve(size.width, MEDIUM_FONT);
    let down = |length: Length| length.resolve(size.height, MEDIUM_FONT);
    let number = |length: Length| length.resolve(1.0, MEDIUM_FONT);
    Ok(match (name, &arguments[..]) {
        ("matrix", &[a, b, c, d, e, f]) => Affine::new([a, b, c, d, e, f].map(number)),
        ("translate" | "translatex", &[x]) => Affine::translate((across(x), 0.0)),
        ("translatey", &[y]) => Affine::translate((0.0, down(y))),
        ("translatez", &[_]) => Affine::IDENTITY,
        ("translate", &[x, y]) | ("translate3d", &[x, y, _]) => Affine::translate((across(x), down(y))),
        ("scale", &[both]) => Affine::scale(number(both)),
        ("scalex", &[x]) => Affine::scale_non_uniform(number(x), 1.0),
        ("scaley", &[y]) => Affine::scale_non_uniform(1.0, number(y)),
        ("scale", &[x, y]) | ("scale3d", &[x, y, _]) => Affine::scale_non_uniform(number(x), number(y)),
        ("rotate" | "rotatez", &[angle]) => Affine::rotate(number(angle)),
        ("skew" | "skewx", &[x]) => Affine::skew(number(x).tan(), 0.0),
        ("skewy", &[y]) => Affine::skew(0.0, number(y).tan()),
        ("skew", &[x, y]) => Affine::skew(number(x).tan(), number(y).tan()),
        _ => return unreadable(),
    })
}

fn radians(input: &mut Parser<'_>) -> Parsed<f64> {
    match input.next()? {
        Token::Number { value: 0.0, .. } => Ok(0.0),
        Token::Dimension { value, unit, .. } => match &*unit.to_ascii_lowercase() {
            "deg" => Ok(f64::from(*value).to_radians()),
            "grad" => Ok((f64::from(*value) * 0.9).to_radians()),
            "rad" => Ok(f64::from(*value)),
            "turn" => Ok(f64::from(*value) * std::f64::consts::TAU),
            _ => unreadable(),
        },
        _ => unreadable(),
    }
}
