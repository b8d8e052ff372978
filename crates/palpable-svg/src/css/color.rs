//! Every form of colour, as the sRGB that usvg reads.

use cssparser::{Parser, Token};
use palpable_markup::hex;
use palpable_scene::color::{ColorSpaceTag, DynamicColor, HueDirection, parse_color};

use super::length::Length;
use super::{Parsed, rest, unreadable};

/// The system's colours, as a browser has them in a light scheme.
const SYSTEM: [(&str, &str); 15] = [
    ("accentcolor", "#0075ff"),
    ("accentcolortext", "#fff"),
    ("activetext", "#f00"),
    ("buttonborder", "#000"),
    ("buttonface", "#efefef"),
    ("buttontext", "#000"),
    ("canvas", "#fff"),
    ("canvastext", "#000"),
    ("field", "#fff"),
    ("fieldtext", "#000"),
    ("graytext", "#808080"),
    ("linktext", "#00e"),
    ("mark", "#ff0"),
    ("marktext", "#000"),
    ("visitedtext", "#551a8b"),
];

/// Whether usvg would read this just as a browser does.
pub(super) fn is_plain(text: &str) -> bool {
    match text.strip_prefix('#') {
        Some(digits) => {
            matches!(digits.len(), 3 | 4 | 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        }
        None => {
            text.bytes().all(|letter| letter.is_ascii_lowercase()) && text.parse::<svgtypes::Color>().is_ok()
        }
    }
}

/// A colour in hex, or `currentColor`.
pub(super) fn parse(input: &mut Parser<'_>) -> Parsed<String> {
    if input.try_parse(|input| input.expect_ident_matching("currentcolor")).is_ok() {
        return Ok("currentColor".into());
    }
    let color = absolute(input)?;
    // SVG 1.1 lets a printer's colour follow, which screens ignore.
    if input.try_parse(|input| input.expect_function_matching("icc-color")).is_ok() {
        input.parse_nested_block(|input| Parsed::Ok(rest(input)))?;
    }
    Ok(hex(color.to_alpha_color()))
}

fn absolute(input: &mut Parser<'_>) -> Parsed<DynamicColor> {
    input.skip_whitespace();
    let start = input.position();
    match input.next()? {
        Token::Function(name) if name.eq_ignore_ascii_case("color-mix") => {
            return input.parse_nested_block(mix);
        }
        Token::Function(name) => {
            let name = name.to_ascii_lowercase();
            let relative = input.parse_nested_block(|input| {
                if input.try_parse(|input| input.expect_ident_matching("from")).is_ok() {
                    return relative(&name, input).map(Some);
                }
                rest(input);
                Ok(None)
            });
            if let Some(color) = relative? {
                return Ok(color);
            }
        }
        _ => {}
    }
    let text = input.slice_from(start);
    let system = SYSTEM.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    parse_color(system.map_or(text, |(_, color)| color)).or_else(|_| unreadable())
}

/// What follows `from` in a colour such as `hsl(from teal h s calc(l + 10))`.
fn relative(function: &str, input: &mut Parser<'_>) -> Parsed<DynamicColor> {
    let origin = absolute(input)?;
    let (opening, names) = match function {
        "color" => {
            let space = input.expect_ident()?.to_ascii_lowercase();
            (format!("color({space} "), if space.starts_with("xyz") { "xyz" } else { "rgb" })
        }
        _ => (format!("{function}("), function.trim_start_matches("ok")),
    };
    let Ok(blank) = parse_color(&format!("{opening}0 0 0)")) else { return unreadable() };
    let mut channels = origin.convert(blank.cs).components;
    if function.starts_with("rgb") {
        channels = [channels[0] * 255.0, channels[1] * 255.0, channels[2] * 255.0, channels[3]];
    }
    // Each channel's letter becomes its number, and then each sum is worked out.
    let mut numbers = String::new();
    for piece in rest(input).split_inclusive(|letter: char| !letter.is_ascii_alphanumeric()) {
        let word = piece.trim_end_matches(|letter: char| !letter.is_ascii_alphanumeric());
        let channel =
            if word == "alpha" { Some(3) } else { names.find(word).filter(|at| word.len() == 1 && *at < 3) };
        numbers += &channel.map_or(word.to_owned(), |at| channels[at].to_string());
        numbers += &piece[word.len()..];
    }
    let mut input = Parser::new(&numbers);
    let mut plain = opening;
    while !input.is_exhausted() {
        let start = input.position();
        match input.try_parse(Length::parse).ok().and_then(Length::to_svg) {
            Some(number) => plain.extend([" ", &number]),
            None => {
                input.next()?;
                plain += input.slice_from(start);
            }
        }
    }
    if !plain.contains('/') {
        plain += &format!(" / {}", channels[3]);
    }
    parse_color(&(plain + ")")).or_else(|_| unreadable())
}

fn mix(input: &mut Parser<'_>) -> Parsed<DynamicColor> {
    input.expect_ident_matching("in")?;
    let space: ColorSpaceTag = input.expect_ident()?.parse().or_else(|_| unreadable())?;
    input.expect_comma()?;
    let (first, first_share) = ingredient(input)?;
    input.expect_comma()?;
    let (second, second_share) = ingredient(input)?;
    let first_share = first_share.unwrap_or(second_share.map_or(0.5, |share| 1.0 - share));
    let second_share = second_share.unwrap_or(1.0 - first_share);
    let total = first_share + second_share;
    if total <= 0.0 {
        return unreadable();
    }
    let mixed = first.interpolate(second, space, HueDirection::Shorter).eval(second_share / total);
    Ok(mixed.multiply_alpha(total.min(1.0)))
}

fn ingredient(input: &mut Parser<'_>) -> Parsed<(DynamicColor, Option<f32>)> {
    let before = input.try_parse(Parser::expect_percentage).ok();
    let color = absolute(input)?;
    let after = input.try_parse(Parser::expect_percentage).ok();
    Ok((color, before.or(after)))
}
