//! What elements are called, and whether a person chose it.

use palpable_markup::{is_automatic_name, name_words};
use rustc_hash::FxHashMap;

use crate::source::{Element, INKSCAPE, Source, fold_space, text_of};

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

fn is_tidy(id: &str) -> bool {
    id.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// An id as words: escapes undone, and separators as spaces.
pub(crate) fn tidy(id: &str) -> String {
    if is_tidy(id) {
        return id.into();
    }
    // Figma writes each byte of a name's UTF-8 as a character.
    let bytes: Option<Vec<u8>> = id.chars().map(|c| u8::try_from(c).ok()).collect();
    let id = bytes.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_else(|| id.into());
    let mut words = String::new();
    let mut rest = without_copy_mark(&id);
    while let Some(next) = rest.chars().next() {
        let escape = rest
            .strip_prefix("_x")
            .and_then(|tail| tail.split_once('_'))
            .filter(|(hex, _)| (2..=6).contains(&hex.len()));
        let escaped =
            escape.and_then(|(hex, tail)| Some((char::from_u32(u32::from_str_radix(hex, 16).ok()?)?, tail)));
        let (character, tail) = escaped.unwrap_or((next, &rest[next.len_utf8()..]));
        words.push(if character == '_' || (escaped.is_none() && matches!(character, '-' | '.')) {
            ' '
        } else {
            character
        });
        rest = tail;
    }
    fold_space(&words)
}

/// Illustrator ends a repeated name with `_1_`, or with an underscore, a long number and another.
fn without_copy_mark(id: &str) -> &str {
    let marked = id.strip_suffix('_').and_then(|id| id.rsplit_once('_'));
    marked
        .filter(|(name, number)| !name.is_empty() && number.bytes().all(|b| b.is_ascii_digit()))
        .map_or(id, |(name, _)| name)
}

/// Whether an id or a name is one that a program made up, such as `path2924`, `Vector 12` or a hash.
pub(crate) fn is_automatic(name: &str) -> bool {
    if is_tidy(name) { is_automatic_name(name) } else { is_automatic_name(&tidy(name)) }
}

impl<'a> Element<'a> {
    /// Its id, if a person chose that.
    pub(crate) fn chosen_id(&self) -> Option<&'a str> {
        // A program calls a group `g7`, but would have called a square `rect7`.
        let is_counted =
            |id: &str| id.strip_prefix(self.tag).is_some_and(|number| number.parse::<u32>().is_ok());
        let is_chosen =
            |id: &&str| !id.trim().is_empty() && !is_automatic(id) && (self.is_coordinate || !is_counted(id));
        self.node
            .attribute("id")
            .filter(is_chosen)
            .or_else(|| self.node.attribute("data-id").filter(is_chosen))
    }

    /// The names written on it, best first.
    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        let attribute = |namespace: Option<&str>, name: &str| {
            self.node
                .attributes()
                .find(|a| a.name() == name && a.namespace() == namespace)
                .map(|a| fold_space(a.value()))
        };
        // Most elements have no name at all, which one pass over their attributes shows.
        let may_have = self.node.has_children()
            || self.node.attributes().any(|a| {
                NAMES.iter().any(|(namespace, name)| *name == a.name() && *namespace == a.namespace())
            });
        let lookup = move |&(namespace, name)| {
            if name == "<title>" { self.child_text("title") } else { attribute(namespace, name) }
        };
        NAMES
            .iter()
            .take_while(move |_| may_have)
            .filter_map(lookup)
            .chain(self.labelled_by.clone())
            .filter(|name| !name.is_empty())
    }

    /// Its best name that says more than its id does.
    pub(crate) fn name(&self) -> Option<String> {
        self.names().find(|name| !self.repeats_id(name) && !is_automatic(name))
    }

    fn repeats_id(&self, name: &str) -> bool {
        self.node.attribute("id").is_some_and(|id| name.trim_start_matches('#') == id || name == tidy(id))
    }

    /// The words of the one `text` that it is or holds.
    fn caption(&self) -> Option<String> {
        let mut texts = self.node.descendants().filter(|node| node.has_tag_name("text"));
        texts.next().filter(|_| texts.next().is_none()).map(text_of)
    }

    pub(crate) fn is_layer(&self) -> bool {
        let is_layer_name =
            |name: &str| name_words(&tidy(name)).any(|word| LAYER.contains(&word.to_lowercase().as_str()));
        self.is_container()
            && (self.node.attribute((INKSCAPE, "groupmode")) == Some("layer")
                || self.node.attribute("id").is_some_and(is_layer_name))
    }
}

fn is_illustrator_style(class: &str) -> bool {
    class.strip_prefix("st").is_some_and(|number| number.parse::<u32>().is_ok())
}

/// A label for each of these elements: its name, else its id or the classes that tell it from the others.
pub(crate) fn labels(source: &Source<'_>, objects: &[usize]) -> Vec<String> {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for class in objects.iter().flat_map(|&index| source.elements[index].classes()) {
        *counts.entry(class).or_default() += 1;
    }
    let label = |&index: &usize| {
        let element = &source.elements[index];
        let by_class = || {
            let mut classes: Vec<&str> = element
                .classes()
                .filter(|class| !is_automatic(class) && !is_illustrator_style(class))
                .collect();
            classes.sort_by_key(|class| counts[class]);
            let telling = classes.iter().filter(|class| counts[*class] < objects.len()).count().max(1);
            Some(classes.into_iter().take(telling).map(tidy).collect::<Vec<_>>().join(", "))
        };
        let given = |name: &String| !name.is_empty();
        let written =
            || element.node.attribute("aria-label").map(fold_space).filter(given).or_else(|| element.name());
        written()
            .or_else(|| element.chosen_id().map(tidy).filter(given))
            .or_else(|| element.caption().filter(given))
            .or_else(|| by_class().filter(given))
            .or_else(|| element.names().next())
            .or_else(|| element.node.attribute("id").map(tidy).filter(given))
            .unwrap_or_else(|| format!("{} {index}", element.tag))
    };
    objects.iter().map(label).collect()
}
