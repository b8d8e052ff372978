//! The conditions of `@media` and `@supports`, for a light screen the size of the board.

use cssparser::{Parser, Token};
use palpable_scene::Size;

use super::declaration::{self, Sets};
use super::length::{Length, MEDIUM_FONT};
use super::selector::Selectors;
use super::{Parsed, rest, unreadable};

/// The features that are not sizes, each with its value.
const FEATURES: [(&str, &str); 9] = [
    ("any-hover", "hover"),
    ("any-pointer", "fine"),
    ("color", "8"),
    ("color-gamut", "srgb"),
    ("forced-colors", "none"),
    ("hover", "hover"),
    ("pointer", "fine"),
    ("prefers-color-scheme", "light"),
    ("prefers-reduced-motion", "no-preference"),
];

/// Whether any of a list of media queries holds. An empty list does.
pub(super) fn media(input: &mut Parser<'_>, page: Size) -> bool {
    input.is_exhausted()
        || input.parse_comma_separated_ignoring_errors(|input| query(input, page)).contains(&true)
}

pub(super) fn supports(input: &mut Parser<'_>) -> bool {
    input.parse_entirely(|input| condition(input, &is_supported)) == Ok(true)
}

fn query(input: &mut Parser<'_>, page: Size) -> Parsed<bool> {
    let test = |input: &mut Parser<'_>| Ok(feature(&rest(input).to_ascii_lowercase(), page));
    if let Ok(holds) = input.try_parse(|input| condition(input, &test)) {
        return Ok(holds);
    }
    let is_negated = takes(input, "not");
    takes(input, "only");
    let medium = input.expect_ident()?.to_ascii_lowercase();
    let holds = !takes(input, "and") || condition(input, &test)?;
    Ok((holds && matches!(&*medium, "all" | "screen")) != is_negated)
}

fn takes(input: &mut Parser<'_>, word: &str) -> bool {
    input.try_parse(|input| input.expect_ident_matching(word)).is_ok()
}

type Test<'a> = &'a dyn Fn(&mut Parser<'_>) -> Parsed<bool>;

/// Tests in brackets, joined by `not`, `and` and `or`.
fn condition(input: &mut Parser<'_>, test: Test<'_>) -> Parsed<bool> {
    if takes(input, "not") {
        return Ok(!bracketed(input, test)?);
    }
    let mut holds = bracketed(input, test)?;
    loop {
        if takes(input, "and") {
            holds &= bracketed(input, test)?;
        } else if takes(input, "or") {
            holds |= bracketed(input, test)?;
        } else {
            return Ok(holds);
        }
    }
}

fn bracketed(input: &mut Parser<'_>, test: Test<'_>) -> Parsed<bool> {
    match input.next()? {
        Token::ParenthesisBlock => input.parse_nested_block(|input| {
            input.try_parse(|input| condition(input, test)).or_else(|_| test(input))
        }),
        Token::Function(name) if name.eq_ignore_ascii_case("selector") => {
            input.parse_nested_block(|input| Ok(Selectors::parse(rest(input)).is_ok()))
        }
        _ => unreadable(),
    }
}

fn is_supported(input: &mut Parser<'_>) -> Parsed<bool> {
    let name = input.expect_ident_cloned()?;
    input.expect_colon()?;
    let mut declarations = Vec::new();
    declaration::parse(name, input, &mut declarations)?;
    Ok(declarations.iter().any(|declaration| !matches!(declaration.sets, Sets::Unread(..))))
}

fn feature(text: &str, page: Size) -> bool {
    let size = |term: &str| match term.trim() {
        "width" => Some(page.width),
        "height" => Some(page.height),
        length => Length::read(length).map(|length| length.resolve(0.0, MEDIUM_FONT)),
    };
    let Some((name, wanted)) = text.split_once(':') else {
        let is_on =
            |(name, value): &(&str, &str)| *name == text && !matches!(*value, "none" | "no-preference");
        return range(text, &size).unwrap_or_else(|| FEATURES.iter().any(is_on));
    };
    let name = name.trim();
    let wanted = wanted.trim();
    if let Some(name) = name.strip_prefix("min-") {
        size(name).zip(size(wanted)).is_some_and(|(size, least)| size >= least)
    } else if let Some(name) = name.strip_prefix("max-") {
        size(name).zip(size(wanted)).is_some_and(|(size, most)| size <= most)
    } else if name == "orientation" {
        (wanted == "landscape") == (page.width > page.height)
    } else {
        FEATURES.contains(&(name, wanted))
    }
}

/// A comparison such as `width > 30em` or `100px <= width < 400px`.
fn range(text: &str, size: &dyn Fn(&str) -> Option<f64>) -> Option<bool> {
    let terms: Vec<f64> =
        text.split(['<', '>']).map(|term| size(term.trim_start_matches('='))).collect::<Option<_>>()?;
    let mut holds = true;
    for ((at, sign), pair) in text.match_indices(['<', '>']).zip(terms.windows(2)) {
        let allows_equal = text[at + 1..].starts_with('=');
        let is_strictly_so = if sign == "<" { pair[0] < pair[1] } else { pair[0] > pair[1] };
        holds &= is_strictly_so || (allows_equal && pair[0] == pair[1]);
    }
    Some(holds)
}
