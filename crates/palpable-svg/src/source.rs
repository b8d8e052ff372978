//! The file's own elements, which hold the names and structure that usvg drops.

use std::borrow::Cow;
use std::cell::Cell;

use rustc_hash::FxHashMap;
use simplecss::StyleSheet;
use usvg::roxmltree::{Document, Node};

use crate::limits::{Limit, MAX_NESTING, MAX_RULES};
use crate::style::{Declared, Inherited, check_styles, relevant_rules};

const SVG: &str = "http://www.w3.org/2000/svg";
pub(crate) const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
/// The most elements that one `aria-labelledby` is followed to.
const MOST_LABELS: usize = 8;
const CONTAINERS: [&str; 4] = ["svg", "g", "a", "switch"];
const LEAVES: [&str; 9] =
    ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "image"];

pub(crate) struct Source<'a> {
    /// Every element, in document order. The root is first.
    pub(crate) elements: Vec<Element<'a>>,
    /// The first element with each id.
    ids: FxHashMap<&'a str, usize>,
    /// Elements are mostly looked for in order, so the one found last shows where to try before hashing.
    latest: Cell<usize>,
    pub(crate) css: &'a str,
    pub(crate) sheet: StyleSheet<'a>,
}

pub(crate) struct Element<'a> {
    pub(crate) node: Node<'a, 'a>,
    /// Its name, or nothing if it is not an SVG element.
    pub(crate) tag: &'a str,
    pub(crate) parent: usize,
    /// One past its last descendant.
    pub(crate) end: usize,
    /// Its id, unless an earlier element has the same.
    pub(crate) id: Option<&'a str>,
    /// Whether it is drawn where it stands, or would be if displayed, unlike a definition.
    pub(crate) in_picture: bool,
    /// Whether neither it nor an ancestor has `display: none`.
    pub(crate) displayed: bool,
    /// Whether its id is one of a row such as `f7`, `g7`, `h7`.
    pub(crate) is_coordinate: bool,
    /// The text that its `aria-labelledby` points to.
    pub(crate) labelled_by: Option<String>,
    pub(crate) declared: Declared<'a>,
    pub(crate) inherited: Inherited<'a>,
}

/// The text of all the document's style sheets.
pub(crate) fn style_text(document: &Document<'_>) -> String {
    let sheets = document.descendants().filter(|node| node.has_tag_name("style"));
    sheets
        .flat_map(|sheet| sheet.children().filter(Node::is_text).filter_map(|text| text.text()).chain(["\n"]))
        .collect()
}

impl<'a> Source<'a> {
    pub(crate) fn new(document: &'a Document<'a>, css: &'a str) -> Result<Self, Limit> {
        Limit::Styles.unless(css.matches('{').count() <= MAX_RULES)?;
        let whole = StyleSheet::parse(css);
        let sheet = relevant_rules(whole.clone());
        let count = document.descendants().filter(Node::is_element).count();
        let mut deepest = None;
        let mut elements = Vec::<Element<'a>>::with_capacity(count);
        let mut ids = FxHashMap::with_capacity_and_hasher(count, Default::default());
        let mut open: Vec<usize> = Vec::new();
        for node in document.descendants().filter(Node::is_element) {
            let index = elements.len();
            while let Some(closed) = open.pop_if(|&mut last| Some(elements[last].node) != node.parent()) {
                elements[closed].end = index;
            }
            if Some(open.len()) > deepest {
                let depth = u32::try_from(*deepest.insert(open.len())).unwrap_or(u32::MAX);
                Limit::Nesting.unless(depth < MAX_NESTING).and(check_styles(&sheet, count as u64, depth))?;
            }
            let above = open.last().map(|&parent| &elements[parent]);
            let declared = Declared::of(node, &sheet);
            let tag = svg_tag(node);
            let drawn = CONTAINERS.contains(&tag) || LEAVES.contains(&tag) || tag == "use";
            elements.push(Element {
                node,
                tag,
                parent: open.last().copied().unwrap_or_default(),
                end: index + 1,
                id: node.attribute("id").filter(|id| {
                    !id.is_empty() && !is_place(id) && *ids.entry(*id).or_insert(index) == index
                }),
                in_picture: drawn && above.is_none_or(|above| above.in_picture && above.is_container()),
                displayed: declared.is_displayed() && above.is_none_or(|above| above.displayed),
                inherited: above.map_or(Inherited::INITIAL, |above| above.inherited).with(&declared),
                declared,
                is_coordinate: false,
                labelled_by: None,
            });
            open.push(index);
        }
        for index in open {
            elements[index].end = count;
        }
        for index in 0..count {
            let node = elements[index].node;
            let labels = node
                .attribute("aria-labelledby")
                .map(|list| list.split_whitespace().filter_map(|id| ids.get(id)));
            elements[index].labelled_by = labels.map(|labels| {
                labels
                    .take(MOST_LABELS)
                    .map(|&label| text_of(elements[label].node))
                    .collect::<Vec<_>>()
                    .join(" ")
            });
            let rank = elements[index].id.and_then(|id| id.strip_prefix('g'));
            elements[index].is_coordinate =
                rank.is_some_and(|rank| ids.contains_key(format!("f{rank}").as_str()));
        }
        Ok(Self { elements, ids, latest: Cell::new(0), css, sheet: whole })
    }

    /// The element's id, or `@N` for one that has none of its own.
    pub(crate) fn key(&self, index: usize) -> Cow<'a, str> {
        self.elements[index].id.map_or_else(|| format!("@{index}").into(), Cow::Borrowed)
    }

    /// The element with this key.
    pub(crate) fn find(&self, key: &str) -> Option<usize> {
        if key.is_empty() || is_place(key) {
            return key.get(1..)?.parse().ok().filter(|&index| index < self.elements.len());
        }
        let mut near = self.latest.get()..self.elements.len().min(self.latest.get() + 3);
        let found = near.find(|&at| self.elements[at].id == Some(key)).or_else(|| self.ids.get(key).copied());
        found.inspect(|&at| self.latest.set(at))
    }

    pub(crate) fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        let end = self.elements[index].end;
        let within = move |child: usize| Some(child).filter(|&child| child < end);
        std::iter::successors(within(index + 1), move |&child| within(self.elements[child].end))
    }

    /// Whether the element's mask is empty, so that it paints nothing but is still hit.
    pub(crate) fn has_void_mask(&self, index: usize) -> bool {
        let mask = self.elements[index].declared.link("mask").and_then(|id| self.find(id));
        mask.is_some_and(|mask| self.children(mask).next().is_none())
    }

    /// The elements around this one, nearest first, without the root.
    pub(crate) fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        let up = |&index: &usize| Some(self.elements[index].parent).filter(|&parent| parent > 0);
        std::iter::successors(up(&index), up)
    }

    /// The style of each shape in the copy that a `use` makes, in order.
    pub(crate) fn copied_styles(&self, index: usize) -> Vec<Inherited<'a>> {
        let mut styles = Vec::new();
        self.copy(index, self.elements[self.elements[index].parent].inherited, &mut Vec::new(), &mut styles);
        styles
    }

    fn copy(
        &self,
        index: usize,
        above: Inherited<'a>,
        path: &mut Vec<usize>,
        styles: &mut Vec<Inherited<'a>>,
    ) {
        let element = &self.elements[index];
        if !element.declared.is_displayed() || path.contains(&index) {
            return;
        }
        let style = above.with(&element.declared);
        let tag = element.tag;
        path.push(index);
        if tag == "use" {
            let target = element.copied_id().and_then(|id| self.find(id));
            if let Some(target) = target {
                self.copy(target, style, path, styles);
            }
        } else if LEAVES.contains(&tag) {
            styles.push(style);
        } else if element.is_container() || tag == "symbol" {
            let drawn = self.children(index).filter(|&child| self.elements[child].tag != "symbol");
            for child in drawn {
                self.copy(child, style, path, styles);
            }
        }
        path.pop();
    }
}

impl<'a> Element<'a> {
    pub(crate) fn href(&self) -> Option<&'a str> {
        self.node.attributes().find(|attribute| attribute.name() == "href").map(|link| link.value().trim())
    }

    /// The id of what it copies, if it is a `use`.
    pub(crate) fn copied_id(&self) -> Option<&'a str> {
        (self.tag == "use").then(|| self.href()?.strip_prefix('#'))?
    }

    pub(crate) fn is_container(&self) -> bool {
        CONTAINERS.contains(&self.tag)
    }

    pub(crate) fn classes(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.node.attribute("class").unwrap_or_default().split_whitespace()
    }

    /// The text of its first child with this name, with white space folded.
    pub(crate) fn child_text(&self, tag: &str) -> Option<String> {
        self.node.children().find(|child| svg_tag(*child) == tag).map(text_of)
    }
}

/// All the text in an element, with white space folded.
pub(crate) fn text_of(node: Node<'_, '_>) -> String {
    match node.text().filter(|_| node.first_child() == node.last_child()) {
        Some(only) => fold_space(only),
        None => fold_space(
            &node.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect::<String>(),
        ),
    }
}

pub(crate) fn fold_space(text: &str) -> String {
    text.split_whitespace().fold(String::with_capacity(text.len()), |mut folded, word| {
        folded.extend([if folded.is_empty() { "" } else { " " }, word]);
        folded
    })
}

fn svg_tag<'a>(node: Node<'a, 'a>) -> &'a str {
    if matches!(node.tag_name().namespace(), None | Some(SVG)) { node.tag_name().name() } else { "" }
}

/// Whether this has the form of a key made from an element's place.
pub(crate) fn is_place(key: &str) -> bool {
    key.strip_prefix('@')
        .is_some_and(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
}
