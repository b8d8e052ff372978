//! Words that flow in a box, laid out as an ordinary `text`: HTML labels in a `foreignObject`, as draw.io and Mermaid
//! write them, and Inkscape's `flowRoot`.

mod lines;

use std::fmt::Write;

use palpable_scene::{Rect, Size};

use self::lines::{Line, Look, break_lines};
use super::{attribute, text};
use crate::css::length::Length;
use crate::css::transform;
use crate::fonts::Fonts;
use crate::source::{Element, Source};

/// How far the baseline lies below the middle of a line, as a share of the font's size. Common fonts hardly differ.
const BASELINE: f64 = 0.346;

/// The box that the words are set in.
struct Frame {
    area: Rect,
    /// Where the block of lines lies across it and down it, from 0 to 1. With no `across` the block fills the width.
    across: Option<f64>,
    down: f64,
    background: Option<String>,
}

pub(super) fn write(
    source: &Source<'_>,
    index: usize,
    key: Option<&str>,
    fonts: &Fonts<'_>,
    out: &mut String,
) {
    let frame = match source.elements[index].tag {
        "flowRoot" => flow_region(source, index),
        _ => Some(html_frame(source, index)),
    };
    let Some(frame) = frame else {
        return source.notes.unsupported("text that flows in other than a rectangle");
    };
    let lines = break_lines(source, index, frame.area.width(), fonts);
    let widest = lines.iter().map(|line| line.width).fold(0.0, f64::max);
    let height: f64 = lines.iter().map(Line::height).sum();
    let width = if frame.across.is_some() { widest } else { frame.area.width() };
    let left = frame.area.x0 + frame.across.unwrap_or(0.0) * (frame.area.width() - width);
    let mut top = frame.area.y0 + frame.down * (frame.area.height() - height);
    let Some(first) = lines.first() else { return };
    if let Some(color) = &frame.background {
        let x = left + first.align * (width - widest);
        _ = write!(
            out,
            r#"<rect x="{x}" y="{top}" width="{widest}" height="{height}" stroke="none" fill="{color}"/>"#
        );
    }
    *out += "<text xml:space=\"preserve\"";
    if let Some(key) = key {
        attribute(out, "id", key);
    }
    let is_html = source.elements[index].tag == "foreignObject";
    if is_html {
        *out += r#" stroke="none" fill-opacity="1" dominant-baseline="auto""#;
    }
    out.push('>');
    for line in &lines {
        let x = left + line.align * width;
        let drop = line.height() / 2.0 + BASELINE * line.font_size();
        // A browser sets HTML on whole pixels.
        let y = top + if is_html { drop.floor() } else { drop };
        let anchor = match line.align {
            0.0 => "start",
            1.0 => "end",
            _ => "middle",
        };
        _ = write!(out, r#"<tspan x="{x}" y="{y}" text-anchor="{anchor}">"#);
        for (words, look) in &line.runs {
            write_run(source, words, look, out);
        }
        *out += "</tspan>";
        top += line.height();
    }
    *out += "</text>";
}

fn write_run(source: &Source<'_>, words: &str, look: &Look<'_>, out: &mut String) {
    _ = write!(out, r#"<tspan font-size="{}" font-weight="{}""#, look.size, look.weight);
    attribute(out, "font-family", look.family);
    attribute(out, "font-style", look.style);
    attribute(out, "text-decoration", look.decoration);
    attribute(out, "fill", look.color);
    out.push('>');
    text::write(source, look.element, words, out);
    *out += "</tspan>";
}

/// The `x`, `y`, `width` and `height` of an element.
fn own_area(element: &Element<'_>, viewport: Size) -> Rect {
    let length = |name, whole| {
        let written = element.style.get(name).or(element.node.attribute(name));
        written.and_then(Length::read).map_or(0.0, |length| length.resolve(whole, 16.0))
    };
    Rect::from_origin_size(
        (length("x", viewport.width), length("y", viewport.height)),
        (length("width", viewport.width), length("height", viewport.height)),
    )
}

fn flow_region(source: &Source<'_>, index: usize) -> Option<Frame> {
    let region = source.children(index).find(|&child| source.elements[child].tag == "flowRegion")?;
    let shape = &source.elements[source.children(region).next()?];
    let linked = shape.copied_id().and_then(|id| source.find(id)).map(|at| &source.elements[at]);
    let shape = Some(linked.unwrap_or(shape)).filter(|shape| shape.tag == "rect")?;
    let placed = shape.node.attribute("transform").and_then(transform::attribute).unwrap_or_default();
    let area = placed.transform_rect_bbox(own_area(shape, source.viewport(index)));
    Some(Frame { area, across: None, down: 0.0, background: None })
}

/// Follows the elements that wrap all of the words, each of which may move them.
fn html_frame(source: &Source<'_>, index: usize) -> Frame {
    let area = own_area(&source.elements[index], source.viewport(index));
    let mut frame = Frame { area, across: None, down: 0.0, background: None };
    let mut outer = index;
    while let Some(inner) = sole_content(source, outer) {
        let style = &source.elements[inner].style;
        let length = |name, whole| Some(Length::read(style.get(name)?)?.resolve(whole, 16.0));
        let Size { width, height } = frame.area.size();
        if frame.across.is_none() {
            let inset =
                |names: [&'static str; 2]| names.iter().filter_map(|name| length(name, width)).sum::<f64>();
            let left = inset(["margin-left", "padding-left"]);
            let top = inset(["margin-top", "padding-top"]);
            let size = (
                length("width", width).unwrap_or(width - left),
                length("height", height).unwrap_or(height - top),
            );
            frame.area = Rect::from_origin_size(frame.area.origin() + (left, top), size);
            if matches!(style.get("display"), Some("flex" | "inline-flex")) {
                frame.across = Some(alignment(style.get("justify-content")));
                frame.down = alignment(style.get("align-items"));
            }
        }
        if let Some(color) = style.get("background-color") {
            frame.background = Some(color.into());
        }
        outer = inner;
    }
    frame
}

fn sole_content(source: &Source<'_>, index: usize) -> Option<usize> {
    let mut texts = source.elements[index].node.children().filter(|node| node.is_text());
    let mut children = source.children(index);
    let has_words = texts.any(|words| !words.text().unwrap_or_default().trim().is_empty());
    children.next().filter(|_| children.next().is_none() && !has_words)
}

/// From 0 for the start to 1 for the end.
fn alignment(value: Option<&str>) -> f64 {
    match value.and_then(|value| value.split_whitespace().next_back()) {
        Some("center" | "middle") => 0.5,
        Some("end" | "flex-end" | "right") => 1.0,
        _ => 0.0,
    }
}
