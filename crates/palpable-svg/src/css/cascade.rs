//! Which declaration wins, for each property of each element.

use std::rc::Rc;

use cssparser::{CowRcStr, Delimiter, Parser};
use palpable_scene::Size;
use rustc_hash::FxHashMap;
use usvg::roxmltree::{Document, Node};

use super::declaration::{self, Declaration, Sets, Value};
use super::property::{Property, Reader};
use super::selector::Matcher;
use super::sheet::Sheet;
use super::substitute::{Variables, substitute};
use crate::limits::Limit;
use crate::notes::Notes;

/// What an element itself sets. What it only inherits is left to whoever reads it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Style<'a> {
    values: Vec<(&'static Property, CowRcStr<'a>)>,
    variables: Option<Rc<Variables>>,
    is_dark: bool,
    /// Whether a value came from `var()` or `light-dark()`, so that a copy elsewhere may differ.
    pub(crate) depends_on_place: bool,
    /// Whether it is other than the element's attributes as they stand.
    pub(crate) is_changed: bool,
}

impl<'a> Style<'a> {
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(property, _)| property.name == name).map(|(_, value)| &**value)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = (&'static Property, &str)> {
        self.values.iter().map(|(property, value)| (*property, &**value))
    }

    pub(crate) fn is_displayed(&self) -> bool {
        self.get("display") != Some("none")
    }

    /// The id in a `url(#id)` value.
    pub(crate) fn link(&self, name: &str) -> Option<&str> {
        match svgtypes::Paint::from_str(self.get(name).filter(|value| value.starts_with("url("))?) {
            Ok(svgtypes::Paint::FuncIRI(id, _)) => Some(id),
            _ => None,
        }
    }

    /// Whether variables and colour schemes come out the same inside both.
    pub(crate) fn shares_place_with(&self, other: &Self) -> bool {
        self.is_dark == other.is_dark
            && self.variables.as_ref().map(Rc::as_ptr) == other.variables.as_ref().map(Rc::as_ptr)
    }

    fn set(&mut self, property: &'static Property, value: Option<CowRcStr<'a>>) {
        self.values.retain(|(known, _)| !std::ptr::eq(*known, property));
        self.values.extend(value.map(|value| (property, value)));
    }
}

pub(crate) struct Cascade<'a> {
    sheet: Sheet<'a>,
    matcher: Matcher,
    /// By the text of a `style` attribute, since drawing programs repeat long ones.
    inline: FxHashMap<&'a str, Rc<[Declaration<'a>]>>,
}

impl<'a> Cascade<'a> {
    pub(crate) fn new(document: &'a Document<'a>, page: Size, notes: &Notes) -> Result<Self, Limit> {
        let mut sheet = Sheet::default();
        for style in document.descendants().filter(|node| node.tag_name().name() == "style") {
            sheet.add(style, page, notes)?;
        }
        Ok(Self { sheet, matcher: Matcher::default(), inline: FxHashMap::default() })
    }

    /// The style of an element that lies in one styled as `parent`.
    pub(crate) fn style(
        &mut self,
        node: Node<'a, 'a>,
        parent: &Style<'a>,
        notes: &Notes,
    ) -> Result<Style<'a>, Limit> {
        let mut style =
            Style { variables: parent.variables.clone(), is_dark: parent.is_dark, ..Style::default() };
        let blocks = self.blocks(node)?;
        if !blocks.is_empty() {
            style.is_changed = true;
            style.enter(weakest_first(&blocks));
        }
        for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let Some(property) = Property::of_attribute(attribute.name()) else { continue };
            let sets = Sets::new(property, attribute.value().trim(), None);
            let is_as_written =
                matches!(&sets, Some(Sets::Property(_, Value::Ready(value))) if *value == attribute.value());
            style.is_changed |= !is_as_written;
            if let Some(sets) = sets {
                style.apply(&sets, parent, notes);
            }
        }
        for sets in weakest_first(&blocks) {
            style.apply(sets, parent, notes);
        }
        // A variable can be far longer than the text that uses it.
        if style.depends_on_place || !style.shares_place_with(parent) {
            let values: usize = style.values().map(|(_, value)| value.len()).sum();
            let variables = style.variables.as_ref().filter(|_| !style.shares_place_with(parent));
            self.matcher.charge((values + variables.map_or(0, |own| own.bytes())) as u64 / 4)?;
        }
        Ok(style)
    }

    /// The declarations of each rule that matches, the weakest first, and then of the `style` attribute.
    fn blocks(&mut self, node: Node<'a, 'a>) -> Result<Vec<Rc<[Declaration<'a>]>>, Limit> {
        let rules = &self.sheet.rules;
        let mut matched = Vec::new();
        if !rules.is_empty() {
            for at in self.sheet.candidates(node) {
                if self.matcher.matches(&rules[at].selector, rules[at].step, node)? {
                    self.matcher.charge(4 * rules[at].declarations.len() as u64)?;
                    matched.push(at);
                }
            }
        }
        matched.sort_unstable_by_key(|&at| (rules[at].layer, rules[at].selector.specificity(), at));
        let mut blocks: Vec<_> = matched.into_iter().map(|at| rules[at].declarations.clone()).collect();
        if let Some(text) = node.attribute("style") {
            blocks.push(self.inline.entry(text).or_insert_with(|| declarations(text)).clone());
        }
        Ok(blocks)
    }
}

fn weakest_first<'a, 'b>(blocks: &'b [Rc<[Declaration<'a>]>]) -> impl Iterator<Item = &'b Sets<'a>> {
    let all = || blocks.iter().flat_map(|block| block.iter());
    let normal = all().filter(|declaration| !declaration.is_important);
    let important = all().filter(|declaration| declaration.is_important);
    normal.chain(important).map(|declaration| &declaration.sets)
}

fn declarations(text: &str) -> Rc<[Declaration<'_>]> {
    let mut input = Parser::new(text);
    let mut declarations = Vec::new();
    while !input.is_exhausted() {
        _ = input.parse_until_after(Delimiter::Semicolon, |input| {
            let name = input.expect_ident_cloned()?;
            input.expect_colon()?;
            declaration::parse(name, input, &mut declarations)
        });
    }
    declarations.into()
}

impl<'a> Style<'a> {
    /// Takes on the variables and the colour scheme, which the other values depend on.
    fn enter<'b>(&mut self, weakest_first: impl Iterator<Item = &'b Sets<'b>>) {
        let mut declared = Vec::new();
        for sets in weakest_first {
            match sets {
                Sets::Variable(name, text) => declared.push((&**name, *text)),
                Sets::Property(Property { name: "color-scheme", .. }, Value::Ready(schemes)) => {
                    self.is_dark = schemes.contains("dark") && !schemes.contains("light");
                }
                _ => {}
            }
        }
        if !declared.is_empty() {
            self.variables = Some(Variables::new(declared.into_iter(), self.variables.take()).into());
        }
    }

    fn apply(&mut self, sets: &Sets<'a>, parent: &Self, notes: &Notes) {
        let (property, value) = match sets {
            Sets::Variable(..) => return,
            Sets::Unread(property, text) => return notes.unsupported(format!("{}: {text}", property.name)),
            Sets::Property(property, value) => (*property, value),
        };
        let value = match value {
            Value::Ready(value) => Some(value.clone()),
            Value::Inherit if property.inherited.is_none() => {
                parent.get(property.name).map(|value| value.to_owned().into())
            }
            Value::Initial => property.inherited.map(Into::into),
            Value::Inherit | Value::Unset => None,
            Value::Pending(text, shorthand) => {
                self.depends_on_place = true;
                let lookup = &mut |name: &str| self.variables.as_ref()?.get(name);
                let Some(text) = substitute(text, Some(self.is_dark), lookup) else {
                    return self.set(property, None);
                };
                match Sets::new(property, text.trim(), *shorthand) {
                    Some(Sets::Property(_, Value::Ready(value))) => Some(value.to_string().into()),
                    Some(Sets::Unread(_, text)) => {
                        notes.unsupported(format!("{}: {text}", property.name));
                        None
                    }
                    _ => None,
                }
            }
        };
        if property.reader == Reader::Nobody && value.as_ref().is_some_and(|value| *value != "none") {
            notes.unsupported(format!("CSS's {}", property.name));
        }
        self.set(property, value);
    }
}
