//! Style sheets as a list of rules, filed so that an element is tried only on those that may match it.

use std::rc::Rc;

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, Parser, ParserState, QualifiedRuleParser, RuleBodyItemParser,
    RuleBodyParser, StyleSheetParser,
};
use palpable_scene::Size;
use rustc_hash::FxHashMap;
use selectors::parser::Component;
use usvg::roxmltree::Node;

use super::declaration::{self, Declaration};
use super::selector::{Selector, Selectors};
use super::{Parsed, condition, rest, unreadable};
use crate::limits::{Limit, MAX_SELECTOR_BYTES};
use crate::notes::Notes;

/// The layer of rules that are in none, which outranks the others.
const UNLAYERED: usize = usize::MAX;

pub(super) struct Rule<'a> {
    pub(super) selector: Selector,
    /// What looking at one element may cost, by the length of the selector.
    pub(super) step: u64,
    pub(super) layer: usize,
    pub(super) declarations: Rc<[Declaration<'a>]>,
}

#[derive(Default)]
pub(super) struct Sheet<'a> {
    /// In the order that they were written.
    pub(super) rules: Vec<Rule<'a>>,
    by_id: FxHashMap<String, Vec<usize>>,
    by_class: FxHashMap<String, Vec<usize>>,
    by_tag: FxHashMap<String, Vec<usize>>,
    for_any: Vec<usize>,
    layers: FxHashMap<String, usize>,
    selector_bytes: usize,
}

impl<'a> Sheet<'a> {
    /// Adds the rules of a `style` element that hold on a page of this size.
    pub(super) fn add(&mut self, style: Node<'a, 'a>, page: Size, notes: &Notes) -> Result<(), Limit> {
        let is_css = style.attribute("type").is_none_or(|kind| kind.is_empty() || kind == "text/css");
        if !is_css || !condition::media(&mut Parser::new(style.attribute("media").unwrap_or_default()), page)
        {
            return Ok(());
        }
        for text in style.children().filter(Node::is_text).filter_map(|text| text.text()) {
            let mut block =
                Block { sheet: self, page, notes, layer: UNLAYERED, selector: None, own: Vec::new() };
            StyleSheetParser::new(&mut Parser::new(text), &mut block).for_each(drop);
        }
        Limit::Styles.unless(self.selector_bytes <= MAX_SELECTOR_BYTES)
    }

    /// The rules that may match an element, in no order and perhaps with repeats.
    pub(super) fn candidates(&self, node: Node<'a, 'a>) -> impl Iterator<Item = usize> {
        let classes = node.attribute("class").unwrap_or_default().split_whitespace();
        let by_class = classes.filter_map(|class| self.by_class.get(class));
        let by_id = node.attribute("id").and_then(|id| self.by_id.get(id));
        let by_tag = self.by_tag.get(node.tag_name().name());
        by_class.chain(by_id).chain(by_tag).chain([&self.for_any]).flatten().copied()
    }

    fn file(&mut self, rule: Rule<'a>) {
        let mut id = None;
        let mut class = None;
        let mut tag = None;
        for part in rule.selector.iter() {
            match part {
                Component::ID(name) => id = Some(name.0.clone()),
                Component::Class(name) => class = Some(name.0.clone()),
                Component::LocalName(name) => tag = Some(name.name.0.clone()),
                _ => {}
            }
        }
        let shelf = match (id, class, tag) {
            (Some(id), _, _) => self.by_id.entry(id).or_default(),
            (_, Some(class), _) => self.by_class.entry(class).or_default(),
            (_, _, Some(tag)) => self.by_tag.entry(tag).or_default(),
            _ => &mut self.for_any,
        };
        shelf.push(self.rules.len());
        self.rules.push(rule);
    }

    fn layer(&mut self, name: &str) -> usize {
        let next = self.layers.len();
        *self.layers.entry(name.trim().into()).or_insert(next)
    }
}

/// The inside of a sheet or of a pair of braces, as it is read.
struct Block<'a, 'b> {
    sheet: &'b mut Sheet<'a>,
    page: Size,
    notes: &'b Notes,
    layer: usize,
    /// What its declarations are for.
    selector: Option<&'b str>,
    /// Those read since the last nested rule.
    own: Vec<Declaration<'a>>,
}

impl<'a> Block<'a, '_> {
    fn read_inner(&mut self, input: &mut Parser<'a>, selector: Option<&str>, layer: usize) {
        self.flush();
        let mut inner =
            Block { sheet: self.sheet, page: self.page, notes: self.notes, layer, selector, own: Vec::new() };
        RuleBodyParser::new(input, &mut inner).for_each(drop);
        inner.flush();
    }

    fn flush(&mut self) {
        let Some(text) = self.selector.filter(|_| !self.own.is_empty()) else { return };
        let declarations: Rc<[_]> = std::mem::take(&mut self.own).into();
        self.sheet.selector_bytes += text.len();
        if self.sheet.selector_bytes > MAX_SELECTOR_BYTES {
            return;
        }
        let Ok(selectors) = Selectors::parse(text) else {
            return self.notes.unsupported(format!("the selector {text:?}"));
        };
        let step = 1 + (text.len() / selectors.each().len() / 64) as u64;
        for selector in selectors.each().iter().cloned() {
            self.sheet.file(Rule { selector, step, layer: self.layer, declarations: declarations.clone() });
        }
    }
}

impl<'a> QualifiedRuleParser<'a> for Block<'a, '_> {
    type Prelude = String;
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'a>) -> Parsed<String> {
        let own = rest(input);
        let Some(outer) = self.selector else { return Ok(own.into()) };
        self.sheet.selector_bytes += outer.len().saturating_mul(own.matches('&').count() + 1);
        if self.sheet.selector_bytes > MAX_SELECTOR_BYTES {
            return unreadable();
        }
        let outer = format!(":is({outer})");
        let parts = Parser::new(own).parse_comma_separated(|part| Parsed::Ok(rest(part)))?;
        let nest = |part: &str| {
            if part.contains('&') { part.replace('&', &outer) } else { format!("{outer} {part}") }
        };
        Ok(parts.into_iter().map(nest).collect::<Vec<_>>().join(","))
    }

    fn parse_block(&mut self, selector: String, _: &ParserState, input: &mut Parser<'a>) -> Parsed<()> {
        self.read_inner(input, Some(&selector), self.layer);
        Ok(())
    }
}

impl<'a> AtRuleParser<'a> for Block<'a, '_> {
    /// The layer of the rules inside.
    type Prelude = usize;
    type AtRule = ();
    type Error = ();

    fn parse_prelude(&mut self, name: CowRcStr<'a>, input: &mut Parser<'a>) -> Parsed<usize> {
        let holds = match &*name.to_ascii_lowercase() {
            "media" => condition::media(input, self.page),
            "supports" => condition::supports(input),
            "layer" => {
                let layers = rest(input).split(',').map(|name| self.sheet.layer(name));
                return Ok(layers.collect::<Vec<_>>().pop().unwrap_or(self.layer));
            }
            "container" | "font-face" | "import" | "scope" => {
                self.notes.unsupported(format!("CSS's @{name}"));
                false
            }
            _ => false,
        };
        if holds { Ok(self.layer) } else { unreadable() }
    }

    fn parse_block(&mut self, layer: usize, _: &ParserState, input: &mut Parser<'a>) -> Parsed<()> {
        self.read_inner(input, self.selector, layer);
        Ok(())
    }
}

impl<'a> DeclarationParser<'a> for Block<'a, '_> {
    type Declaration = ();
    type Error = ();

    fn parse_value(&mut self, name: CowRcStr<'a>, input: &mut Parser<'a>, _: &ParserState) -> Parsed<()> {
        declaration::parse(name, input, &mut self.own)
    }
}

impl<'a> RuleBodyItemParser<'a, (), ()> for Block<'a, '_> {
    fn parse_declarations(&self) -> bool {
        self.selector.is_some()
    }

    fn parse_qualified(&self) -> bool {
        true
    }
}
