//! What a file calls its elements, and whether a person chose it.

mod attributes;
mod wording;

use palpable_markup::name_words;
use usvg::roxmltree::Node;

pub(crate) use self::attributes::{TellingAttribute, telling_attributes};
pub(crate) use self::wording::{Quality, is_automatic, speakable, tidy};
use crate::source::{Element, INKSCAPE, Source, fold_space, text_of};

/// The most elements that one `aria-labelledby` is followed to.
const MOST_LABELS: usize = 8;

/// "Layer" in the languages that drawing programs most often save it in.
const LAYER: [&str; 12] = [
    "layer",
    "layers",
    "ebene",
    "calque",
    "capa",
    "livello",
    "laag",
    "camada",
    "warstwa",
    "слой",
    "レイヤー",
    "图层",
];

/// Where names are written, best first: attributes by namespace, and the `title` child.
const NAMES: [(Option<&str>, &str); 10] = [
    (None, "aria-label"),
    (None, "<title>"),
    (None, "name"),
    (None, "data-name"),
    (Some(INKSCAPE), "label"),
    (None, "title"),
    (Some("http://www.w3.org/1999/xlink"), "title"),
    (None, "data-title"),
    (None, "data-label"),
    (Some("http://www.serif.com/"), "id"),
];

impl<'a> Source<'a> {
    /// An element's id, if a person chose that.
    pub(crate) fn chosen_id(&self, index: usize) -> Option<&'a str> {
        let element = &self.elements[index];
        // A program calls a group `g7`, but would have called a square `rect7`. Beside `f7`, it is a square too.
        let is_counted = |id: &str| {
            let number = id.strip_prefix(element.tag).filter(|number| number.parse::<u32>().is_ok());
            number.is_some_and(|number| element.tag != "g" || self.find(&format!("f{number}")).is_none())
        };
        let is_chosen = |id: &str| !id.trim().is_empty() && !is_counted(id) && !is_automatic(id);
        let id = element.id.or_else(|| element.node.attribute("id"));
        id.filter(|id| *element.has_chosen_id.get_or_init(|| is_chosen(id)))
    }

    /// The names written on an element, best first, without any markup or data.
    pub(crate) fn names(&self, index: usize) -> impl Iterator<Item = String> {
        let element = &self.elements[index];
        let node = element.node;
        let lookup = move |&(namespace, name): &(Option<&str>, &str)| {
            if name == "<title>" {
                return element.child_text("title");
            }
            let own = node.attributes().find(|own| own.name() == name && own.namespace() == namespace)?;
            Some(fold_space(own.value()))
        };
        let labelled_by = node.attribute("aria-labelledby").map(|list| {
            let labels = list.split_whitespace().filter_map(|id| self.find(id)).take(MOST_LABELS);
            labels.map(|label| text_of(self.elements[label].node)).collect::<Vec<_>>().join(" ")
        });
        // A map's data may be kept as elements inside its `desc`.
        let described =
            node.children().filter(|child| child.has_tag_name("desc") || child.has_tag_name("metadata"));
        let in_data = described
            .flat_map(|data| data.children())
            .filter(|field| field.has_tag_name("name"))
            .map(text_of);
        let written = NAMES.iter().filter_map(lookup).chain(labelled_by).chain(in_data);
        written.map(speakable).filter(|name| !name.is_empty())
    }

    /// An element's best name that says more than its id does.
    pub(crate) fn name(&self, index: usize) -> Option<String> {
        let element = Some(&self.elements[index]).filter(|element| !element.is_bare)?;
        let id = element.node.attribute("id");
        let repeats_id =
            |name: &str| id.is_some_and(|id| name.trim_start_matches('#') == id || name == tidy(id));
        self.names(index).find(|name| !repeats_id(name) && !is_automatic(name) && !is_numbered_layer(name))
    }
}

impl<'a> Element<'a> {
    pub(crate) fn is_layer(&self) -> bool {
        self.is_container()
            && (self.node.attribute((INKSCAPE, "groupmode")) == Some("layer")
                || self.node.attribute("id").is_some_and(|id| name_words(id).any(is_layer_word)))
    }

    /// The words of its `desc`, unless that holds data.
    pub(crate) fn description(&self) -> Option<String> {
        let desc = self.node.children().find(|child| child.has_tag_name("desc"))?;
        let is_prose = |child: Node<'_, '_>| {
            !child.is_element() || matches!(child.tag_name().name(), "b" | "br" | "div" | "i" | "p" | "span")
        };
        desc.children().all(is_prose).then(|| text_of(desc))
    }

    /// Its classes, but for those that a program numbered for their styles.
    pub(crate) fn chosen_classes(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_numbered_style =
            |class: &str| class.strip_prefix("st").is_some_and(|number| number.parse::<u32>().is_ok());
        let numbered = || self.classes().zip(0..u32::BITS);
        let chosen = *self.chosen_classes.get_or_init(|| {
            let chosen = numbered().filter(|(class, _)| !is_numbered_style(class) && !is_automatic(class));
            chosen.map(|(_, bit)| 1 << bit).sum()
        });
        numbered().filter(move |(_, bit)| chosen & (1 << bit) != 0).map(|(class, _)| class)
    }
}

fn is_layer_word(word: &str) -> bool {
    LAYER.iter().any(|layer| word.chars().flat_map(char::to_lowercase).eq(layer.chars()))
}

fn is_numbered_layer(name: &str) -> bool {
    name.ends_with(|letter: char| letter.is_ascii_digit())
        && name_words(name).next().is_some()
        && name_words(name).all(is_layer_word)
}
