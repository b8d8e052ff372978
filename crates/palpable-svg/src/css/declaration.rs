//! One `name: value`, checked as far as it can be before its element is known.

use cssparser::{CowRcStr, Delimiter, Parser, parse_important};

use super::property::{Property, property};
use super::{Parsed, rest};

#[derive(Clone, Debug)]
pub(super) struct Declaration<'a> {
    pub(super) sets: Sets<'a>,
    pub(super) is_important: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Sets<'a> {
    /// A custom property, by its name.
    Variable(CowRcStr<'a>, &'a str),
    Property(&'static Property, Value<'a>),
    /// Nothing, since its value has a function that is not understood. A browser may know it.
    Unread(&'static Property, &'a str),
}

#[derive(Clone, Debug)]
pub(super) enum Value<'a> {
    Ready(CowRcStr<'a>),
    Inherit,
    Initial,
    Unset,
    /// It has `var()` or `light-dark()`, and so depends on its element. It may be for a shorthand, named here.
    Pending(&'a str, Option<&'static Shorthand>),
}

#[derive(Debug)]
pub(super) struct Shorthand {
    name: &'static str,
    longhands: &'static [&'static str],
    /// One longhand's part of the value, unless the value is not understood.
    pub(super) part: for<'a> fn(&'a str, &str) -> Option<&'a str>,
}

static SHORTHANDS: [Shorthand; 5] = [
    Shorthand { name: "marker", longhands: &["marker-start", "marker-mid", "marker-end"], part: whole },
    Shorthand { name: "background", longhands: &["background-color"], part: whole },
    Shorthand { name: "margin", longhands: &["margin-top", "margin-left"], part: side },
    Shorthand { name: "padding", longhands: &["padding-top", "padding-left"], part: side },
    Shorthand {
        name: "font",
        longhands: &["font-style", "font-variant", "font-weight", "font-stretch", "font-size", "font-family"],
        part: font,
    },
];

fn whole<'a>(value: &'a str, _: &str) -> Option<&'a str> {
    Some(value)
}

fn side<'a>(value: &'a str, longhand: &str) -> Option<&'a str> {
    let sides: Vec<&str> = value.split_whitespace().collect();
    let left = sides.get(3).or(sides.get(1)).or(sides.first());
    if longhand.ends_with("top") { sides.first().copied() } else { left.copied() }
}

fn font<'a>(value: &'a str, longhand: &str) -> Option<&'a str> {
    let font = svgtypes::FontShorthand::from_str(value).ok()?;
    let part = match longhand {
        "font-style" => font.font_style,
        "font-variant" => font.font_variant,
        "font-weight" => font.font_weight,
        "font-stretch" => font.font_stretch,
        "font-size" => Some(font.font_size),
        _ => Some(font.font_family),
    };
    Some(part.unwrap_or("normal"))
}

impl<'a> Sets<'a> {
    /// What a value for this property sets, if it is one that any browser could read.
    pub(super) fn new(
        property: &'static Property,
        text: &'a str,
        shorthand: Option<&'static Shorthand>,
    ) -> Option<Self> {
        let is = |word: &str| text.eq_ignore_ascii_case(word);
        let has_function = text.contains('(');
        let value = if is("inherit") || (property.name == "color" && is("currentcolor")) {
            Value::Inherit
        } else if is("initial") {
            Value::Initial
        } else if is("unset") || is("revert") || is("revert-layer") {
            Value::Unset
        } else if has_function && (text.contains("var(") || text.contains("light-dark(")) {
            Value::Pending(text, shorthand)
        } else {
            let part = shorthand.map_or(Some(text), |shorthand| (shorthand.part)(text, property.name));
            match part.and_then(|part| property.read(part)) {
                Some(value) => Value::Ready(value),
                None => return has_function.then_some(Self::Unread(property, text)),
            }
        };
        Some(Self::Property(property, value))
    }
}

/// Reads what follows the colon, and adds a declaration for each property that it sets.
pub(super) fn parse<'a>(
    name: CowRcStr<'a>,
    input: &mut Parser<'a>,
    declarations: &mut Vec<Declaration<'a>>,
) -> Parsed<()> {
    let is_variable = name.starts_with("--");
    // What comes before a block is the selector of a nested rule, such as `g:hover`.
    let end = if is_variable { Delimiter::Bang } else { Delimiter::Bang | Delimiter::CurlyBracketBlock };
    let text = input.parse_until_before(end, |input| Parsed::Ok(rest(input)))?;
    let text = without_comment(text);
    let is_important = input.try_parse(parse_important).is_ok();
    input.expect_exhausted()?;
    let mut add = |sets: Option<Sets<'a>>| {
        declarations.extend(sets.map(|sets| Declaration { sets, is_important }));
    };
    if is_variable {
        add(Some(Sets::Variable(name, text)));
    } else if let Some(property) = property(&name).or_else(|| property(&name.to_ascii_lowercase())) {
        add(Sets::new(property, text, None));
    } else if let Some(shorthand) = SHORTHANDS.iter().find(|known| known.name.eq_ignore_ascii_case(&name)) {
        for longhand in shorthand.longhands.iter().filter_map(|name| property(name)) {
            add(Sets::new(longhand, text, Some(shorthand)));
        }
    }
    Ok(())
}

/// A value without the comments around it.
fn without_comment(mut text: &str) -> &str {
    while let Some((_, after)) = text.strip_prefix("/*").and_then(|comment| comment.split_once("*/")) {
        text = after.trim_start();
    }
    while let Some((before, _)) = text.strip_suffix("*/").and_then(|comment| comment.rsplit_once("/*")) {
        text = before.trim_end();
    }
    text
}
