//! The properties that bear on a board, and the values that each takes.

use std::sync::LazyLock;

use cssparser::{CowRcStr, Parser};
use palpable_scene::Size;
use rustc_hash::FxHashMap;

use super::length::{Length, MEDIUM_FONT};
use super::{Parsed, color, transform, unreadable};

#[derive(Debug)]
pub(crate) struct Property {
    pub(crate) name: &'static str,
    pub(crate) reader: Reader,
    /// What it starts as, if it is inherited.
    pub(super) inherited: Option<&'static str>,
    grammar: Grammar,
}

/// Who acts on a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reader {
    /// usvg, from an attribute of the same name.
    Usvg,
    /// usvg, but only from `style`.
    UsvgStyle,
    /// usvg, on the shapes that have such an attribute.
    Geometry,
    /// The importer, and a file may give it as an attribute.
    Importer,
    /// The importer, and a file may give it only in CSS.
    ImporterStyle,
    /// Nobody, though a browser would, so it gets a note.
    Nobody,
}

#[derive(Clone, Copy, Debug)]
enum Grammar {
    Any,
    Color,
    Dashes,
    FontSize,
    /// One of these words, which spaces separate.
    Keyword(&'static str),
    /// A length or one of these words.
    Length(&'static str),
    /// `none` or a `url()`.
    Link,
    /// A link, or CSS's own functions.
    LinkOrFunctions,
    Paint,
    Path,
    Transform,
}

const fn inherited(name: &'static str, reader: Reader, grammar: Grammar, initial: &'static str) -> Property {
    Property { name, reader, inherited: Some(initial), grammar }
}

const fn own(name: &'static str, reader: Reader, grammar: Grammar) -> Property {
    Property { name, reader, inherited: None, grammar }
}

const DISPLAYS: &str = "none inline block inline-block flex inline-flex grid contents flow-root list-item table \
                        table-row table-cell";
const POINTER_EVENTS: &str =
    "auto none all fill stroke painted visible visibleFill visibleStroke visiblePainted bounding-box";
const FONT_SIZES: [(&str, f64); 8] = [
    ("xx-small", 9.0),
    ("x-small", 10.0),
    ("small", 13.0),
    ("medium", MEDIUM_FONT),
    ("large", 18.0),
    ("x-large", 24.0),
    ("xx-large", 32.0),
    ("xxx-large", 48.0),
];

static PROPERTIES: &[Property] = {
    use Grammar::{
        Any, Color, Dashes, FontSize, Keyword, Length, Link, LinkOrFunctions, Paint, Path, Transform,
    };
    use Reader::{Geometry, Importer, ImporterStyle, Nobody, Usvg, UsvgStyle};
    &[
        inherited("clip-rule", Usvg, Keyword("nonzero evenodd"), "nonzero"),
        inherited("color", Usvg, Color, "black"),
        inherited("color-interpolation-filters", Usvg, Any, "linearRGB"),
        inherited("direction", Usvg, Keyword("ltr rtl"), "ltr"),
        inherited("dominant-baseline", Usvg, Any, "auto"),
        inherited("fill", Usvg, Paint, "black"),
        inherited("fill-opacity", Usvg, Length(""), "1"),
        inherited("fill-rule", Usvg, Keyword("nonzero evenodd"), "nonzero"),
        inherited("font-family", Usvg, Any, "serif"),
        inherited("font-optical-sizing", Usvg, Any, "auto"),
        inherited("font-size", Usvg, FontSize, "16"),
        inherited("font-stretch", Usvg, Any, "normal"),
        inherited("font-style", Usvg, Keyword("normal italic oblique"), "normal"),
        inherited("font-variant", Usvg, Any, "normal"),
        inherited("font-variation-settings", Usvg, Any, "normal"),
        inherited("font-weight", Usvg, Length("normal bold bolder lighter"), "normal"),
        inherited("letter-spacing", Usvg, Length("normal"), "normal"),
        inherited("marker-end", Usvg, Link, "none"),
        inherited("marker-mid", Usvg, Link, "none"),
        inherited("marker-start", Usvg, Link, "none"),
        inherited("paint-order", Usvg, Any, "normal"),
        inherited("shape-rendering", Usvg, Any, "auto"),
        inherited("stroke", Usvg, Paint, "none"),
        inherited("stroke-dasharray", Usvg, Dashes, "none"),
        inherited("stroke-dashoffset", Usvg, Length(""), "0"),
        inherited("stroke-linecap", Usvg, Keyword("butt round square"), "butt"),
        inherited("stroke-linejoin", Usvg, Keyword("miter round bevel"), "miter"),
        inherited("stroke-miterlimit", Usvg, Length(""), "4"),
        inherited("stroke-opacity", Usvg, Length(""), "1"),
        inherited("stroke-width", Usvg, Length(""), "1"),
        inherited("text-anchor", Usvg, Keyword("start middle end"), "start"),
        inherited("text-rendering", Usvg, Any, "auto"),
        inherited("visibility", Usvg, Keyword("visible hidden collapse"), "visible"),
        inherited("word-spacing", Usvg, Length("normal"), "normal"),
        inherited("writing-mode", Usvg, Any, "lr-tb"),
        own("alignment-baseline", Usvg, Any),
        own("baseline-shift", Usvg, Any),
        own("clip-path", Usvg, LinkOrFunctions),
        own("display", Usvg, Keyword(DISPLAYS)),
        own("filter", Usvg, LinkOrFunctions),
        own("flood-color", Usvg, Color),
        own("flood-opacity", Usvg, Length("")),
        own("lighting-color", Usvg, Color),
        own("mask", Usvg, Link),
        own("mask-type", Usvg, Keyword("luminance alpha")),
        own("opacity", Usvg, Length("")),
        own("overflow", Usvg, Keyword("visible hidden scroll auto")),
        own("stop-color", Usvg, Color),
        own("stop-opacity", Usvg, Length("")),
        own("text-decoration", Usvg, Any),
        inherited("font-kerning", UsvgStyle, Keyword("auto normal none"), "auto"),
        inherited("image-rendering", UsvgStyle, Any, "auto"),
        own("background-color", UsvgStyle, Color),
        own("isolation", UsvgStyle, Keyword("auto isolate")),
        own("mix-blend-mode", UsvgStyle, Any),
        own("cx", Geometry, Length("")),
        own("cy", Geometry, Length("")),
        own("d", Geometry, Path),
        own("height", Geometry, Length("auto")),
        own("r", Geometry, Length("")),
        own("rx", Geometry, Length("auto")),
        own("ry", Geometry, Length("auto")),
        own("width", Geometry, Length("auto")),
        own("x", Geometry, Length("")),
        own("y", Geometry, Length("")),
        inherited("pointer-events", Importer, Keyword(POINTER_EVENTS), "auto"),
        own("transform-origin", Importer, Any),
        own("vector-effect", Importer, Keyword("none non-scaling-stroke")),
        inherited("color-scheme", ImporterStyle, Any, "normal"),
        inherited("line-height", ImporterStyle, Any, "normal"),
        inherited("text-align", ImporterStyle, Any, "start"),
        inherited("text-transform", ImporterStyle, Keyword("none uppercase lowercase"), "none"),
        inherited("white-space", ImporterStyle, Any, "normal"),
        own("align-items", ImporterStyle, Any),
        own("justify-content", ImporterStyle, Any),
        own("margin-left", ImporterStyle, Length("auto")),
        own("margin-top", ImporterStyle, Length("auto")),
        own("padding-left", ImporterStyle, Length("")),
        own("padding-top", ImporterStyle, Length("")),
        own("rotate", ImporterStyle, Any),
        own("scale", ImporterStyle, Any),
        own("transform", ImporterStyle, Transform),
        own("transform-box", ImporterStyle, Keyword("view-box fill-box stroke-box content-box border-box")),
        own("translate", ImporterStyle, Any),
        own("animation", Nobody, Any),
        own("animation-name", Nobody, Any),
        own("backdrop-filter", Nobody, Any),
        own("background-image", Nobody, Any),
        own("mask-image", Nobody, Any),
        own("offset-path", Nobody, Any),
        own("text-shadow", Nobody, Any),
    ]
};

pub(super) fn property(name: &str) -> Option<&'static Property> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Property>> =
        LazyLock::new(|| PROPERTIES.iter().map(|property| (property.name, property)).collect());
    BY_NAME.get(name).copied()
}

/// Whether an attribute of this name only says how an element looks.
pub(crate) fn is_property(name: &str) -> bool {
    property(name).is_some()
}

impl Property {
    /// The property that an attribute of this name gives, which the cascade then holds in its place.
    pub(crate) fn of_attribute(name: &str) -> Option<&'static Self> {
        property(name).filter(|property| matches!(property.reader, Reader::Usvg | Reader::Importer))
    }

    /// A value in the form that usvg reads, unless a browser would pass over it. A plain one is only borrowed.
    pub(super) fn read<'a>(&self, text: &'a str) -> Option<CowRcStr<'a>> {
        let keyword = |words: &'static str| words.split(' ').find(|word| word.eq_ignore_ascii_case(text));
        let parse = |read: fn(&mut Parser<'_>) -> Parsed<String>| {
            Parser::new(text).parse_entirely(read).ok().map(CowRcStr::from)
        };
        match self.grammar {
            _ if text.is_empty() => None,
            Grammar::Any => Some(text.into()),
            Grammar::Color | Grammar::Paint if color::is_plain(text) => Some(text.into()),
            Grammar::Paint | Grammar::Dashes | Grammar::Link | Grammar::LinkOrFunctions
                if text.eq_ignore_ascii_case("none") =>
            {
                Some("none".into())
            }
            Grammar::Color => parse(color::parse),
            Grammar::Paint => keyword("context-fill context-stroke").map(Into::into).or_else(|| parse(paint)),
            Grammar::Keyword(words) => keyword(words).map(Into::into),
            Grammar::Length(words) => keyword(words).map(Into::into).or_else(|| length(text)),
            Grammar::FontSize => {
                let named = FONT_SIZES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
                let relative = keyword("larger smaller").map(Into::into);
                named.map(|(_, size)| size.to_string().into()).or(relative).or_else(|| length(text))
            }
            Grammar::Dashes => parse(dashes),
            Grammar::Link => parse(link),
            Grammar::LinkOrFunctions => {
                let has_shape = text.contains('(') || text.ends_with("-box");
                parse(link).or_else(|| has_shape.then(|| text.into()))
            }
            Grammar::Path => parse(path),
            Grammar::Transform => transform::list(text, Size::ZERO).map(|_| text.into()),
        }
    }
}

fn length(text: &str) -> Option<CowRcStr<'_>> {
    if text.parse::<svgtypes::Length>().is_ok() {
        return Some(text.into());
    }
    Length::read(text)?.to_svg().map(Into::into)
}

fn dashes(input: &mut Parser<'_>) -> Parsed<String> {
    let mut lengths = Vec::new();
    while !input.is_exhausted() {
        let Some(length) = Length::parse(input)?.to_svg() else { return unreadable() };
        lengths.push(length);
        _ = input.try_parse(Parser::expect_comma);
    }
    Ok(lengths.join(" "))
}

fn link(input: &mut Parser<'_>) -> Parsed<String> {
    let url = input.expect_url()?;
    let needs_quotes = url.contains([' ', '(', ')']);
    Ok(if needs_quotes { format!("url(\"{url}\")") } else { format!("url({url})") })
}

fn paint(input: &mut Parser<'_>) -> Parsed<String> {
    let Ok(server) = input.try_parse(link) else { return color::parse(input) };
    if input.is_exhausted() || input.try_parse(|input| input.expect_ident_matching("none")).is_ok() {
        return Ok(server);
    }
    Ok(format!("{server} {}", color::parse(input)?))
}

fn path(input: &mut Parser<'_>) -> Parsed<String> {
    if input.try_parse(|input| input.expect_ident_matching("none")).is_ok() {
        return Ok(String::new());
    }
    input.expect_function_matching("path")?;
    input.parse_nested_block(|input| Ok(input.expect_string()?.to_string()))
}
