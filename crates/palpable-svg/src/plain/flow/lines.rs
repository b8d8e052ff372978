//! Breaks styled words into lines.

use super::alignment;
use crate::css::length::{Length, MEDIUM_FONT};
use crate::fonts::{Fonts, is_unspaced};
use crate::source::Source;

/// The sizes of `h1` to `h6`, and of a `font` with a `size` from 1 to 7.
const HEADINGS: [f64; 6] = [2.0, 1.5, 1.17, 1.0, 0.83, 0.67];
const FONT_SIZES: [f64; 7] = [10.0, 13.0, 16.0, 18.0, 24.0, 32.0, 48.0];

/// How the words directly in one element are set.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Look<'a> {
    pub(super) element: usize,
    pub(super) family: &'a str,
    pub(super) size: f64,
    pub(super) weight: u16,
    pub(super) style: &'a str,
    pub(super) decoration: &'a str,
    pub(super) color: &'a str,
    line_height: &'a str,
    white_space: &'a str,
    align: f64,
}

#[derive(Default)]
pub(super) struct Line<'a> {
    pub(super) runs: Vec<(String, Look<'a>)>,
    pub(super) width: f64,
    /// From 0 for the left to 1 for the right.
    pub(super) align: f64,
}

impl Line<'_> {
    pub(super) fn font_size(&self) -> f64 {
        self.runs.iter().map(|(_, look)| look.size).fold(0.0, f64::max)
    }

    pub(super) fn height(&self) -> f64 {
        self.runs.iter().map(|(_, look)| look.line_height()).fold(0.0, f64::max)
    }
}

impl<'a> Look<'a> {
    const INITIAL: Self = Self {
        element: 0,
        family: "serif",
        size: MEDIUM_FONT,
        weight: 400,
        style: "normal",
        decoration: "none",
        color: "black",
        line_height: "normal",
        white_space: "normal",
        align: 0.0,
    };

    /// That of a child element. HTML is painted by `color`, and SVG by `fill`.
    fn within(mut self, source: &'a Source<'a>, index: usize, paint: &str) -> Self {
        let element = &source.elements[index];
        let outer_size = self.size;
        self.element = index;
        self.take_default_style(element.node);
        for (property, value) in element.style.values() {
            match (property.name, value) {
                ("font-family", _) => self.family = value,
                ("font-size", "larger") => self.size = outer_size * 1.2,
                ("font-size", "smaller") => self.size = outer_size / 1.2,
                ("font-size", _) => {
                    self.size =
                        Length::read(value).map_or(self.size, |size| size.resolve(outer_size, outer_size));
                }
                ("font-style", _) => self.style = value,
                ("font-weight", "bold" | "bolder") => self.weight = 700,
                ("font-weight", _) => self.weight = value.parse().unwrap_or(400),
                ("line-height", _) => self.line_height = value,
                ("text-align", _) => self.align = alignment(Some(value)),
                ("text-decoration", _) => self.decoration = value,
                ("white-space", _) => self.white_space = value,
                (name, _) if name == paint => self.color = value,
                _ => {}
            }
        }
        self
    }

    fn take_default_style(&mut self, node: usvg::roxmltree::Node<'a, 'a>) {
        match node.tag_name().name() {
            "b" | "strong" | "th" => self.weight = 700,
            "i" | "em" => self.style = "italic",
            "u" => self.decoration = "underline",
            "s" | "del" | "strike" => self.decoration = "line-through",
            "small" | "sub" | "sup" => self.size /= 1.2,
            "code" => self.family = "monospace",
            "pre" => self.white_space = "pre",
            "font" => {
                self.family = node.attribute("face").unwrap_or(self.family);
                let step = node.attribute("size").and_then(|size| size.parse::<usize>().ok()?.checked_sub(1));
                self.size = step.and_then(|step| FONT_SIZES.get(step).copied()).unwrap_or(self.size);
            }
            tag => {
                if let Some(level) = heading_level(tag) {
                    self.size *= HEADINGS[level];
                    self.weight = 700;
                }
            }
        }
    }

    fn line_height(&self) -> f64 {
        let by_factor = self.line_height.parse::<f64>().map(|factor| factor * self.size).ok();
        let by_length = || Some(Length::read(self.line_height)?.resolve(self.size, self.size));
        by_factor.or_else(by_length).unwrap_or(1.17 * self.size)
    }
}

fn heading_level(tag: &str) -> Option<usize> {
    ["h1", "h2", "h3", "h4", "h5", "h6"].iter().position(|heading| *heading == tag)
}

pub(super) fn break_lines<'a>(
    source: &'a Source<'a>,
    index: usize,
    width: f64,
    fonts: &Fonts<'_>,
) -> Vec<Line<'a>> {
    let paint = if source.elements[index].tag == "flowRoot" { "fill" } else { "color" };
    let lineage: Vec<usize> = source.ancestors(index).chain([0]).collect();
    let look = lineage.iter().rev().fold(Look::INITIAL, |look, &at| look.within(source, at, paint));
    let mut setter =
        Setter { source, fonts, paint, width, lines: Vec::new(), line: Line::default(), space: None };
    setter.element(index, look);
    setter.end_line();
    setter.lines
}

struct Setter<'a, 'b> {
    source: &'a Source<'a>,
    fonts: &'b Fonts<'b>,
    paint: &'static str,
    width: f64,
    lines: Vec<Line<'a>>,
    line: Line<'a>,
    /// The look of a space that is owed before the next word.
    space: Option<Look<'a>>,
}

impl<'a> Setter<'a, '_> {
    fn element(&mut self, index: usize, outer: Look<'a>) {
        let source = self.source;
        let element = &source.elements[index];
        let look = outer.within(source, index, self.paint);
        let tag = element.node.tag_name().name();
        let is_block = matches!(tag, "div" | "p" | "li" | "tr" | "pre" | "hr" | "flowPara" | "flowDiv")
            || heading_level(tag).is_some();
        match tag {
            _ if !element.style.is_displayed() => return,
            "flowRegion" | "style" | "script" | "title" | "desc" => return,
            "img" | "svg" | "canvas" | "video" | "iframe" | "input" | "select" | "math" => {
                return source.notes.unsupported(format!("<{tag}> in a foreignObject"));
            }
            "table" => source.notes.unsupported("the layout of a table in a foreignObject"),
            "td" | "th" => self.space = Some(look),
            "br" => self.break_line(look),
            _ if is_block => self.end_line(),
            _ => {}
        }
        if tag == "flowPara" && !element.node.has_children() {
            self.break_line(look);
        }
        let mut children = source.children(index);
        for node in element.node.children() {
            if node.is_element()
                && let Some(child) = children.next()
            {
                self.element(child, look);
            } else if node.is_text() {
                self.words(node.text().unwrap_or_default(), look);
            }
        }
        if is_block {
            self.end_line();
        }
    }

    fn words(&mut self, text: &str, look: Look<'a>) {
        let keeps_breaks = look.white_space.starts_with("pre") || look.white_space == "break-spaces";
        for piece in text.split_inclusive(|letter: char| letter.is_ascii_whitespace() || is_unspaced(letter))
        {
            let word = piece.trim_ascii_end();
            if !word.is_empty() {
                self.word(word, look, self.space.is_some() || word.starts_with(is_unspaced));
            }
            if keeps_breaks && piece.ends_with('\n') {
                self.break_line(look);
            } else if word.len() < piece.len() {
                self.space = Some(look);
            }
        }
    }

    fn word(&mut self, word: &str, look: Look<'a>, may_start_line: bool) {
        let measure =
            |text: &str, look: Look<'_>| look.size * self.fonts.width(text, look.family, look.weight);
        let width = measure(word, look);
        let space = self.space.take().map(|look| (measure(" ", look), look));
        let wraps = may_start_line && !matches!(look.white_space, "nowrap" | "pre");
        if wraps && self.line.width + space.map_or(0.0, |(width, _)| width) + width > self.width {
            self.end_line();
        }
        if let Some((width, look)) = space.filter(|_| !self.line.runs.is_empty()) {
            self.push(" ", width, look);
        }
        self.push(word, width, look);
    }

    fn push(&mut self, text: &str, width: f64, look: Look<'a>) {
        self.line.width += width;
        self.line.align = look.align;
        match self.line.runs.last_mut() {
            Some((run, last)) if *last == look => *run += text,
            _ => self.line.runs.push((text.into(), look)),
        }
    }

    /// Ends the line even if it is empty.
    fn break_line(&mut self, look: Look<'a>) {
        if self.line.runs.is_empty() {
            self.push("", 0.0, look);
        }
        self.end_line();
    }

    fn end_line(&mut self) {
        if !self.line.runs.is_empty() {
            self.lines.push(std::mem::take(&mut self.line));
        }
    }
}
