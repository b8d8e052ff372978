//! Edits a file's text, so that each shape that comes out of usvg can be traced to its element.

use std::fmt::Write;
use std::ops::Range;

use palpable_markup::escape;

use crate::source::{Element, Source};

/// usvg drops a nested `svg`'s id, so an empty group inside it carries its place after this prefix.
pub(crate) const VIEWPORT_TAG: &str = "@svg";

const NESTED_VIEWPORTS: &str =
    "svg svg[width='0'], svg svg[height='0'] { display: none !important } svg svg { isolation: isolate }";

#[derive(Default)]
pub(crate) struct Edits {
    replacements: Vec<(Range<usize>, String)>,
    /// A style sheet to go with them. usvg tries every rule on every element, so it has only those that are needed.
    pub(crate) rules: String,
}

impl Edits {
    /// `shown` lists undisplayed elements to keep all the same.
    pub(crate) fn new(source: &Source<'_>, shown: &[usize]) -> Self {
        let mut edits = Self::default();
        for (index, element) in source.elements.iter().enumerate() {
            edits.identify(source, index);
            // usvg removes an element with a broken filter or mask, and an undisplayed one.
            if element.declared.link("filter").is_some_and(|id| source.find(id).is_none()) {
                edits.force(element, "filter", "none");
            }
            if source.has_void_mask(index) {
                edits.force(element, "mask", "none");
            }
            edits.plain_transform(element);
            if element.tag == "svg" {
                edits.size_viewport(element, index);
            }
        }
        for &index in shown.iter() {
            edits.force(&source.elements[index], "display", "inline");
        }
        edits
    }

    fn add_rule(&mut self, rule: &str) {
        if !self.rules.contains(rule) {
            self.rules.insert_str(0, rule);
        }
    }

    fn force(&mut self, element: &Element<'_>, property: &str, value: &str) {
        self.set(element, &format!("data-palpable-{property}"), "");
        self.add_rule(&format!("[data-palpable-{property}] {{ {property}: {value} !important }}"));
    }

    fn set(&mut self, element: &Element<'_>, name: &str, value: &str) {
        let node = element.node;
        let text = element.node.document().input_text();
        let range = node
            .attribute_node(name)
            .filter(|attribute| attribute.namespace().is_none())
            .map(|attribute| attribute.range());
        let after_tag = || {
            text[node.range()]
                .find(|c: char| c.is_whitespace() || c == '/' || c == '>')
                .map(|at| node.range().start + at)
        };
        self.replacements.extend(
            range
                .or_else(|| after_tag().map(|at| at..at))
                .map(|range| (range, format!(" {name}=\"{value}\""))),
        );
    }

    fn append(&mut self, element: &Element<'_>, markup: &str) {
        let range = element.node.range();
        let text = element.node.document().input_text();
        if let Some(at) = text[range.clone()].rfind("</") {
            self.replacements.push((range.start + at..range.start + at, markup.into()));
        }
    }

    /// Gives an element its key as its id. One whose id was a repeat keeps the styles written for that id.
    fn identify(&mut self, source: &Source<'_>, index: usize) {
        let element = &source.elements[index];
        let repeated = element.node.attribute("id");
        if element.id.is_some() || index == 0 || !(element.in_picture || repeated.is_some()) {
            return;
        }
        self.set(element, "id", &source.key(index));
        let Some(id) = repeated.filter(|id| !id.is_empty() && source.css.contains(id)) else { return };
        for rule in &source.sheet.rules {
            let selector = rule.selector.to_string();
            let old = format!("[id='{id}']");
            for declaration in rule.declarations.iter().filter(|_| selector.contains(&old)) {
                let selector = selector.replace(&old, &format!("[id='@{index}']"));
                let importance = if declaration.important { "!important" } else { "" };
                _ = writeln!(
                    self.rules,
                    "{selector} {{ {}: {} {importance} }}",
                    declaration.name, declaration.value
                );
            }
        }
    }

    /// Writes a transform as usvg reads one: with no CSS units, and with a clipped `use`'s position in it,
    /// since usvg leaves the clip of a symbol behind.
    fn plain_transform(&mut self, element: &Element<'_>) {
        let written = element.declared.get("transform").unwrap_or_default();
        // Each unit and each one-way translation has one of these letters, and no plain transform but a skew does.
        if element.tag != "use" && !written.bytes().any(|letter| matches!(letter, b'p' | b'g' | b'X' | b'Y'))
        {
            return;
        }
        let position = ["x", "y"].map(|axis| element.node.attribute(axis).unwrap_or("0").parse::<f64>());
        let mut plain = written
            .replace("px", "")
            .replace("deg", "")
            .replace("translateX", "translate")
            .replace("translateY(", "translate(0 ");
        if let ("use", Some(_), [Ok(x), Ok(y)]) = (element.tag, element.declared.link("clip-path"), position)
        {
            _ = write!(plain, " translate({x} {y})");
            for axis in ["x", "y"] {
                self.set(element, axis, "0");
            }
        }
        if plain != written {
            let style = element.node.attribute("style").unwrap_or_default().trim_end().trim_end_matches(';');
            self.set(element, "style", &escape(&format!("transform:{plain} !important;{style}")));
        }
    }

    fn size_viewport(&mut self, element: &Element<'_>, index: usize) {
        let sizes = ["width", "height"].map(|side| (side, element.node.attribute(side).map(str::trim)));
        if index > 0 {
            self.add_rule(NESTED_VIEWPORTS);
            // usvg clips a nested viewport only if both of its sizes are written out.
            for (side, _) in sizes.iter().filter(|(_, size)| size.is_none()) {
                self.set(element, side, "100%");
            }
            self.append(element, &format!("<g id=\"{VIEWPORT_TAG}{index}\"/>"));
        } else {
            // A share of no container is the whole view box.
            let partial = |size: &str| size != "100%" && (size.ends_with('%') || size == "auto");
            for (side, _) in sizes.iter().filter(|(_, size)| size.is_some_and(partial)) {
                self.set(element, side, "100%");
            }
        }
    }

    /// The edited text, unless nothing needs editing.
    pub(crate) fn apply(mut self, text: &str) -> Option<String> {
        self.replacements.first()?;
        self.replacements.sort_by_key(|(range, _)| range.start);
        // An entity used twice gives two elements one place in the text, which can take only one of each edit.
        let mut made = rustc_hash::FxHashSet::default();
        let mut edited = String::with_capacity(text.len() + 16 * self.replacements.len());
        let mut done = 0;
        for (range, replacement) in &self.replacements {
            if range.start >= done && made.insert((range.start, replacement.split('=').next())) {
                edited.extend([&text[done..range.start], replacement]);
                done = range.end;
            }
        }
        Some(edited + &text[done..])
    }
}
