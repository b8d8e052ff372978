//! The file's own elements, which hold the names and structure that usvg drops.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use palpable_scene::Size;
use rustc_hash::{FxHashMap, FxHashSet};
use usvg::roxmltree::{Document, Node};

use crate::css::length::{Length, MEDIUM_FONT};
use crate::css::{Cascade, Style, is_property};
use crate::hit_style::HitStyle;
use crate::limits::{Limit, MAX_NESTING};
use crate::notes::Notes;

pub(crate) const SVG: &str = "http://www.w3.org/2000/svg";
pub(crate) const HTML: &str = "http://www.w3.org/1999/xhtml";
pub(crate) const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";

pub(crate) struct Source<'a> {
    /// Every element, in document order. The root is first.
    pub(crate) elements: Vec<Element<'a>>,
    /// The first element with each id.
    ids: FxHashMap<&'a str, usize>,
    repeated_ids: FxHashSet<&'a str>,
    /// Elements are mostly looked for in order, so the one found last shows where to try before hashing.
    latest: Cell<usize>,
    pub(crate) notes: Notes,
}

pub(crate) struct Element<'a> {
    pub(crate) node: Node<'a, 'a>,
    /// Its name, or nothing if it is not an SVG element.
    pub(crate) tag: &'a str,
    pub(crate) parent: usize,
    /// How many elements come before it in its parent.
    pub(crate) place: usize,
    /// One past its last descendant.
    pub(crate) end: usize,
    /// Its id, unless an earlier element has the same.
    pub(crate) id: Option<&'a str>,
    class: &'a str,
    /// Whether it has no children, and no attributes but those that SVG draws by. Most of a large board is so.
    pub(crate) is_bare: bool,
    /// Whether it is drawn where it stands, or would be if displayed, unlike a definition.
    pub(crate) in_picture: bool,
    /// Whether a condition, or a `switch` around it, leaves it out.
    pub(crate) is_passed_over: bool,
    /// Whether neither it nor an ancestor has `display: none`.
    pub(crate) displayed: bool,
    pub(crate) style: Style<'a>,
    pub(crate) hit_style: HitStyle,
    /// Whether a person chose its id, once that has been asked.
    pub(crate) has_chosen_id: OnceCell<bool>,
    /// A bit for each of its classes that a person chose, once that has been asked.
    pub(crate) chosen_classes: OnceCell<u32>,
}

impl<'a> Source<'a> {
    pub(crate) fn new(document: &'a Document<'a>) -> Result<Self, Limit> {
        let notes = Notes::default();
        let mut cascade = Cascade::new(document, page_size(document.root_element()), &notes)?;
        let count = document.descendants().filter(Node::is_element).count();
        let mut elements = Vec::<Element<'a>>::with_capacity(count);
        let mut ids = FxHashMap::with_capacity_and_hasher(count, Default::default());
        let unstyled = Style::default();
        let mut open: Vec<usize> = Vec::new();
        for node in document.descendants().filter(Node::is_element) {
            let index = elements.len();
            let mut place = 0;
            while let Some(closed) = open.pop_if(|&mut last| Some(elements[last].node) != node.parent()) {
                elements[closed].end = index;
                place = elements[closed].place + 1;
            }
            Limit::Nesting.unless(open.len() < MAX_NESTING as usize)?;
            let above = open.last().map(|&parent| &elements[parent]);
            let style = cascade.style(node, above.map_or(&unstyled, |above| &above.style), &notes)?;
            let tag = svg_tag(node);
            let is_bare = !node.has_children()
                && node.attributes().all(|own| own.namespace().is_none() && is_drawn_by(own.name()));
            let is_passed_over = !(is_bare || meets_conditions(node))
                || (above.is_some_and(|above| above.tag == "switch") && comes_after_choice(node));
            let is_in_place = above.is_none_or(|above| above.in_picture && is_container(above.tag));
            elements.push(Element {
                node,
                tag,
                parent: open.last().copied().unwrap_or_default(),
                place,
                end: index + 1,
                id: node.attribute("id").filter(|id| {
                    !id.is_empty() && !is_place(id) && *ids.entry(*id).or_insert(index) == index
                }),
                in_picture: is_drawn(tag) && is_in_place && !is_passed_over,
                is_passed_over,
                class: node.attribute("class").unwrap_or_default(),
                is_bare,
                displayed: style.is_displayed() && above.is_none_or(|above| above.displayed),
                hit_style: above.map_or(HitStyle::INITIAL, |above| above.hit_style).with(&style),
                style,
                has_chosen_id: OnceCell::new(),
                chosen_classes: OnceCell::new(),
            });
            open.push(index);
        }
        for index in open {
            elements[index].end = count;
        }
        let unclaimed = elements.iter().filter(|element| element.id.is_none());
        let repeated_ids = unclaimed.filter_map(|element| element.node.attribute("id")).collect();
        Ok(Self { elements, ids, repeated_ids, latest: Cell::new(0), notes })
    }

    /// The value of an inherited property, unless nothing sets it.
    pub(crate) fn inherited(&self, index: usize, property: &str) -> Option<&str> {
        let mut lineage = [index].into_iter().chain(self.ancestors(index)).chain([0]);
        lineage.find_map(|at| self.elements[at].style.get(property))
    }

    /// The size that an element's percentages are of.
    pub(crate) fn viewport(&self, index: usize) -> Size {
        let svg = self.ancestors(index).find(|&at| self.elements[at].tag == "svg").unwrap_or(0);
        let svg = self.elements[svg].node;
        view_box(svg).map_or_else(|| page_size(svg), |area| Size::new(area.w, area.h))
    }

    /// The element's id, or `@N` for one that has none of its own.
    pub(crate) fn key(&self, index: usize) -> Cow<'a, str> {
        self.elements[index].id.map_or_else(|| format!("@{index}").into(), Cow::Borrowed)
    }

    pub(crate) fn is_repeated(&self, id: &str) -> bool {
        self.repeated_ids.contains(id)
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
        let mask = self.elements[index].style.link("mask").and_then(|id| self.find(id));
        mask.is_some_and(|mask| self.children(mask).next().is_none())
    }

    /// The elements around this one, nearest first, without the root.
    pub(crate) fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        let up = |&index: &usize| Some(self.elements[index].parent).filter(|&parent| parent > 0);
        std::iter::successors(up(&index), up)
    }

    /// The style of each shape in the copy that a `use` makes, in order.
    pub(crate) fn copied_styles(&self, index: usize) -> Vec<HitStyle> {
        let mut styles = Vec::new();
        self.copy(index, self.elements[self.elements[index].parent].hit_style, &mut Vec::new(), &mut styles);
        styles
    }

    fn copy(&self, index: usize, above: HitStyle, path: &mut Vec<usize>, styles: &mut Vec<HitStyle>) {
        let element = &self.elements[index];
        if !element.style.is_displayed() || element.is_passed_over || path.contains(&index) {
            return;
        }
        let style = above.with(&element.style);
        let tag = element.tag;
        path.push(index);
        if tag == "use" {
            let target = element.copied_id().and_then(|id| self.find(id));
            if let Some(target) = target {
                self.copy(target, style, path, styles);
            }
        } else if is_leaf(tag) {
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
        let links = self.node.attributes().filter(|attribute| attribute.name() == "href");
        links.min_by_key(|link| link.namespace().is_some()).map(|link| link.value().trim())
    }

    /// The id of what it copies, if it is a `use`.
    pub(crate) fn copied_id(&self) -> Option<&'a str> {
        (self.tag == "use").then(|| self.href()?.strip_prefix('#'))?
    }

    pub(crate) fn is_container(&self) -> bool {
        is_container(self.tag)
    }

    pub(crate) fn classes(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.class.split_whitespace()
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

fn is_container(tag: &str) -> bool {
    matches!(tag, "svg" | "g" | "a" | "switch")
}

fn is_leaf(tag: &str) -> bool {
    let is_shape = matches!(tag, "path" | "rect" | "circle" | "ellipse" | "line" | "polyline" | "polygon");
    is_shape || matches!(tag, "text" | "image" | "foreignObject" | "flowRoot")
}

fn is_drawn(tag: &str) -> bool {
    is_container(tag) || is_leaf(tag) || tag == "use"
}

/// Whether an attribute says only what is drawn and how, and so holds no name or condition.
pub(crate) fn is_drawn_by(attribute: &str) -> bool {
    let is_geometry =
        matches!(attribute, "d" | "points" | "transform" | "x1" | "y1" | "x2" | "y2" | "dx" | "dy");
    is_geometry || matches!(attribute, "id" | "class" | "style" | "href") || is_property(attribute)
}

/// As in a browser set to English, which has every `requiredFeatures`.
fn meets_conditions(node: Node<'_, '_>) -> bool {
    node.attributes().all(|attribute| match attribute.name() {
        "requiredExtensions" => attribute.value().trim() == HTML,
        "systemLanguage" => {
            attribute.value().split(',').any(|tag| tag.trim().split('-').next() == Some("en"))
        }
        _ => true,
    })
}

/// Whether a `switch` has found what to draw before it comes to this child.
fn comes_after_choice(node: Node<'_, '_>) -> bool {
    let is_choice = |earlier: Node<'_, '_>| is_drawn(svg_tag(earlier)) && meets_conditions(earlier);
    is_drawn(svg_tag(node)) && meets_conditions(node) && node.prev_siblings().skip(1).any(is_choice)
}

pub(crate) fn view_box(svg: Node<'_, '_>) -> Option<svgtypes::ViewBox> {
    svg.attribute("viewBox")?.parse().ok()
}

/// The size that an `svg` says that it has, or else its view box's, or else a browser's default.
pub(crate) fn page_size(svg: Node<'_, '_>) -> Size {
    let side = |name| {
        let length = Length::read(svg.attribute(name)?).filter(|length| length.share == 0.0)?;
        Some(length.resolve(0.0, MEDIUM_FONT))
    };
    let natural = view_box(svg).map_or(Size::new(300.0, 150.0), |area| Size::new(area.w, area.h));
    Size::new(side("width").unwrap_or(natural.width), side("height").unwrap_or(natural.height))
}
