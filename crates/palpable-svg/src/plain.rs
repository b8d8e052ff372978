//! The file as plain SVG for usvg: no style sheets, every value in a form that it reads, and an id on all that is
//! drawn, so that each shape that comes out can be traced to its element.

mod amend;
mod flow;
mod recentre;
mod text;

use std::fmt::Write;

use rustc_hash::FxHashMap;

use self::amend::{Amendments, is_geometry_of};
pub(crate) use self::amend::{Boxes, needs_box};
use crate::css::{Cascade, Property, Reader, Style};
use crate::fonts::Fonts;
use crate::limits::{Limit, MAX_BYTES, MAX_NESTING};
use crate::source::{Element, SVG, Source, page_size};

/// usvg drops a nested `svg`'s id, so an empty group inside it carries its place after this prefix.
pub(crate) const VIEWPORT_TAG: &str = "@svg";

/// The plain text, unless the file is plain as it stands. `shown` lists undisplayed elements to keep all the same.
pub(crate) fn write(
    source: &Source<'_>,
    shown: &[usize],
    boxes: &Boxes,
    fonts: &Fonts<'_>,
) -> Result<Option<String>, Limit> {
    let amendments = Amendments::new(source, shown, boxes);
    if source.elements[0].tag.is_empty() || (amendments.is_empty() && source.elements.iter().all(is_plain)) {
        return Ok(None);
    }
    let length = source.elements[0].node.range().len();
    let mut writer = Writer {
        source,
        fonts,
        amendments,
        text: String::with_capacity(length + 16 * source.elements.len()),
        cascade: None,
        copies: Vec::new(),
        is_restyled: FxHashMap::default(),
    };
    writer.element(0, None)?;
    Ok(Some(writer.text))
}

fn is_plain(element: &Element<'_>) -> bool {
    let has_key = element.id.is_some() || !(element.in_picture || element.node.has_attribute("id"));
    let is_root = element.node.parent_element().is_none();
    let is_rewritten = match element.tag {
        "style" | "switch" | "foreignObject" | "flowRoot" => true,
        "svg" => !is_root,
        "text" => !text::is_plain(element.node),
        _ => false,
    };
    let is_conditional = !element.is_bare && element.node.attributes().any(|own| is_condition(own.name()));
    (has_key || is_root) && !element.style.is_changed && !is_rewritten && !is_conditional
}

fn is_condition(attribute: &str) -> bool {
    matches!(attribute, "requiredExtensions" | "requiredFeatures" | "systemLanguage")
}

struct Writer<'a, 'b> {
    source: &'b Source<'a>,
    fonts: &'b Fonts<'b>,
    amendments: Amendments,
    text: String,
    /// Made again only if there are copies to style.
    cascade: Option<Cascade<'a>>,
    /// The elements that are being written again, each for a `use` that gives it other variables.
    copies: Vec<usize>,
    /// By element: whether a copy of it may take other values from the variables around it.
    is_restyled: FxHashMap<usize, bool>,
}

impl<'a> Writer<'a, '_> {
    /// Within a copy, `around` is the style of its parent there.
    fn element(&mut self, index: usize, around: Option<&Style<'a>>) -> Result<(), Limit> {
        let source = self.source;
        let element = &source.elements[index];
        let is_silent = matches!(element.tag, "" | "title" | "desc" | "metadata" | "style" | "script");
        if is_silent || element.is_passed_over {
            return Ok(());
        }
        Limit::Bytes.unless(self.text.len() as u64 <= 2 * MAX_BYTES)?;
        let restyled = around.map(|around| self.style_within(index, around)).transpose()?;
        let style = restyled.as_ref().unwrap_or(&element.style);
        let key = match around {
            None if element.in_picture || element.id.is_some() => Some(source.key(index)),
            _ => None,
        };
        if matches!(element.tag, "foreignObject" | "flowRoot") {
            self.text += "<g";
            self.attributes(index, style);
            self.text.push('>');
            flow::write(source, index, key.as_deref(), self.fonts, &mut self.text);
            self.text += "</g>";
            return Ok(());
        }
        let link = self.link(index, style)?;
        // A `switch` has made its choice.
        let tag = if element.tag == "switch" { "g" } else { element.tag };
        self.text.extend(["<", tag]);
        if index == 0 {
            attribute(&mut self.text, "xmlns", SVG);
        }
        for (name, value) in [("id", key.as_deref()), ("href", link.as_deref().or(element.href()))] {
            if let Some(value) = value {
                attribute(&mut self.text, name, value);
            }
        }
        self.attributes(index, style);
        if !element.node.has_children() {
            self.text += "/>";
            return Ok(());
        }
        self.text.push('>');
        self.children(index, restyled.as_ref())?;
        if tag == "svg" && index > 0 && around.is_none() {
            _ = write!(self.text, "<g id=\"{VIEWPORT_TAG}{index}\"/>");
        }
        self.text.extend(["</", tag, ">"]);
        Ok(())
    }

    fn style_within(&mut self, index: usize, parent: &Style<'a>) -> Result<Style<'a>, Limit> {
        let Source { elements, notes, .. } = self.source;
        let root = elements[0].node;
        let cascade = match &mut self.cascade {
            Some(cascade) => cascade,
            unmade => unmade.insert(Cascade::new(root.document(), page_size(root), notes)?),
        };
        cascade.style(elements[index].node, parent, notes)
    }

    fn children(&mut self, index: usize, around: Option<&Style<'a>>) -> Result<(), Limit> {
        let source = self.source;
        let element = &source.elements[index];
        let holds_text = matches!(element.tag, "text" | "tspan" | "textPath" | "a");
        let mut children = source.children(index);
        for node in element.node.children() {
            if node.is_element()
                && let Some(child) = children.next()
            {
                self.element(child, around)?;
            } else if holds_text && node.is_text() {
                text::write(source, index, node.text().unwrap_or_default(), &mut self.text);
            }
        }
        Ok(())
    }

    fn attributes(&mut self, index: usize, style: &Style<'_>) {
        let element = &self.source.elements[index];
        let amended = self.amendments.of(index);
        let is_amended = |name: &str| amended.iter().any(|amendment| amendment.name == name);
        for own in element.node.attributes() {
            let name = own.name();
            let is_replaced = matches!(name, "id" | "href" | "class" | "style")
                || Property::of_attribute(name).is_some()
                || (is_geometry_of(element.tag, name) && style.get(name).is_some())
                || is_amended(name);
            if name == "space" && own.namespace() == Some(usvg::roxmltree::NS_XML_URI) {
                attribute(&mut self.text, "xml:space", own.value());
            } else if own.namespace().is_none()
                && !is_replaced
                && !is_condition(name)
                && !name.starts_with("data-")
            {
                attribute(&mut self.text, name, own.value());
            }
        }
        let mut css = String::new();
        for (property, value) in style.values().filter(|(property, _)| !is_amended(property.name)) {
            match property.reader {
                Reader::Usvg => attribute(&mut self.text, property.name, value),
                Reader::Geometry if is_geometry_of(element.tag, property.name) => {
                    attribute(&mut self.text, property.name, value);
                }
                Reader::UsvgStyle => css.extend([property.name, ":", value, ";"]),
                _ => {}
            }
        }
        for amendment in amended {
            attribute(&mut self.text, amendment.name, &amendment.value);
        }
        // It then has a group of its own in usvg's tree.
        if element.tag == "svg" && index > 0 {
            css += "isolation:isolate";
        }
        if !css.is_empty() {
            attribute(&mut self.text, "style", &css);
        }
    }

    /// If a `use` gives other values to the variables in what it copies, writes that again and links to it.
    fn link(&mut self, index: usize, style: &Style<'a>) -> Result<Option<String>, Limit> {
        let source = self.source;
        let Some(target) = source.elements[index].copied_id().and_then(|id| source.find(id)) else {
            return Ok(None);
        };
        let original = &source.elements[target];
        if style.shares_place_with(&source.elements[original.parent].style) || self.copies.contains(&target) {
            return Ok(None);
        }
        let may_differ = |inner: &Element<'_>| inner.style.depends_on_place || inner.tag == "use";
        let inside = &source.elements[target..original.end];
        if !*self.is_restyled.entry(target).or_insert_with(|| inside.iter().any(may_differ)) {
            return Ok(None);
        }
        Limit::Nesting.unless(self.copies.len() < MAX_NESTING as usize)?;
        self.text += "<defs>";
        let start = self.text.len();
        let id = format!("@copy{start}");
        self.copies.push(target);
        self.element(target, Some(style))?;
        self.copies.pop();
        if let Some(after_tag) = self.text[start..].find([' ', '/', '>']) {
            self.text.insert_str(start + after_tag, &format!(" id=\"{id}\""));
        }
        self.text += "</defs>";
        Ok(Some(format!("#{id}")))
    }
}

fn attribute(text: &mut String, name: &str, value: &str) {
    text.extend([" ", name, "=\""]);
    // Path data is long and never needs escaping, which this finds out many bytes at a time.
    let is_special = |found: bool, byte: u8| found | (byte < b' ') | matches!(byte, b'<' | b'&' | b'"');
    if value.bytes().fold(false, is_special) {
        *text += &palpable_markup::escape(value);
    } else {
        *text += value;
    }
    text.push('"');
}
