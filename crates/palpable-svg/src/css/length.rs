//! Lengths and numbers, with any unit and with `calc()`.

use cssparser::{Parser, Token};

use super::{Parsed, unreadable};

/// The size of text that nothing has styled.
pub(crate) const MEDIUM_FONT: f64 = 16.0;

/// The absolute units, in pixels.
const UNITS: [(&str, f64); 8] = [
    ("px", 1.0),
    ("pt", 96.0 / 72.0),
    ("pc", 16.0),
    ("in", 96.0),
    ("cm", 96.0 / 2.54),
    ("mm", 96.0 / 25.4),
    ("q", 96.0 / 101.6),
    ("rem", MEDIUM_FONT),
];

/// A sum of what is absolute and what is not. A bare number counts as pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Length {
    pub(crate) pixels: f64,
    pub(crate) ems: f64,
    /// A percentage, as a share of 1.
    pub(crate) share: f64,
}

impl Length {
    pub(crate) fn read(text: &str) -> Option<Self> {
        Parser::new(text).parse_entirely(Self::parse).ok()
    }

    pub(super) fn parse(input: &mut Parser<'_>) -> Parsed<Self> {
        input.skip_whitespace();
        let start = input.position();
        let token = input.next()?.clone();
        // cssparser's own numbers have only seven digits, too few for a surveyed map.
        let number = || svgtypes::NumberListParser::from(input.slice_from(start)).next().and_then(Result::ok);
        let unit = match &token {
            Token::Number { .. } => Self { pixels: 1.0, ..Self::default() },
            Token::Percentage { .. } => Self { share: 0.01, ..Self::default() },
            Token::Dimension { unit, .. } => Self::unit(&unit.to_ascii_lowercase())?,
            Token::Function(name) if name.eq_ignore_ascii_case("calc") => {
                return input.parse_nested_block(sum);
            }
            Token::Function(name) => {
                let name = name.to_ascii_lowercase();
                return input.parse_nested_block(|input| compare(&name, input));
            }
            Token::ParenthesisBlock => return input.parse_nested_block(sum),
            _ => return unreadable(),
        };
        number().map_or_else(unreadable, |number| Ok(unit.times(number)))
    }

    fn unit(name: &str) -> Parsed<Self> {
        match (name, UNITS.iter().find(|(unit, _)| *unit == name)) {
            (_, Some(&(_, pixels))) => Ok(Self { pixels, ..Self::default() }),
            ("em", _) => Ok(Self { ems: 1.0, ..Self::default() }),
            ("ex" | "ch", _) => Ok(Self { ems: 0.5, ..Self::default() }),
            _ => unreadable(),
        }
    }

    /// In pixels, where 100% is `whole`.
    pub(crate) fn resolve(self, whole: f64, font_size: f64) -> f64 {
        self.pixels + self.ems * font_size + self.share * whole
    }

    /// As SVG writes it, which is possible only with one kind of unit.
    pub(super) fn to_svg(self) -> Option<String> {
        match self {
            Self { pixels, ems: 0.0, share: 0.0 } => Some(pixels.to_string()),
            Self { pixels: 0.0, ems, share: 0.0 } => Some(format!("{ems}em")),
            Self { pixels: 0.0, ems: 0.0, share } => Some(format!("{}%", share * 100.0)),
            _ => None,
        }
    }

    fn times(self, factor: f64) -> Self {
        Self { pixels: self.pixels * factor, ems: self.ems * factor, share: self.share * factor }
    }

    fn number(self) -> Option<f64> {
        (self.ems == 0.0 && self.share == 0.0).then_some(self.pixels)
    }
}

/// `min()`, `max()` and `clamp()`, of what is absolute.
fn compare(name: &str, input: &mut Parser<'_>) -> Parsed<Length> {
    let terms = input.parse_comma_separated(|input| sum(input)?.number().map_or_else(unreadable, Ok))?;
    let pixels = match (name, &terms[..]) {
        ("min", _) => terms.into_iter().fold(f64::INFINITY, f64::min),
        ("max", _) => terms.into_iter().fold(f64::NEG_INFINITY, f64::max),
        ("clamp", &[least, wanted, most]) => wanted.min(most).max(least),
        _ => return unreadable(),
    };
    Ok(Length { pixels, ..Length::default() })
}

fn sum(input: &mut Parser<'_>) -> Parsed<Length> {
    let mut total = product(input)?;
    while let Ok(operator) = input.next() {
        let term = match operator {
            Token::Delim('+') => product(input)?,
            Token::Delim('-') => product(input)?.times(-1.0),
            _ => return unreadable(),
        };
        total.pixels += term.pixels;
        total.ems += term.ems;
        total.share += term.share;
    }
    Ok(total)
}

fn product(input: &mut Parser<'_>) -> Parsed<Length> {
    let mut total = Length::parse(input)?;
    loop {
        if input.try_parse(|input| input.expect_delim('*')).is_ok() {
            let factor = Length::parse(input)?;
            total = match (total.number(), factor.number()) {
                (_, Some(number)) => total.times(number),
                (Some(number), None) => factor.times(number),
                (None, None) => return unreadable(),
            };
        } else if input.try_parse(|input| input.expect_delim('/')).is_ok() {
            let Some(divisor) = Length::parse(input)?.number().filter(|divisor| *divisor != 0.0) else {
                return unreadable();
            };
            total = total.times(divisor.recip());
        } else {
            return Ok(total);
        }
    }
}
