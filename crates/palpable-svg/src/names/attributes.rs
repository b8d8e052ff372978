//! The attributes of an author's own that tell elements apart, such as `data-nom`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Quality;
use crate::source::{Source, is_drawn_by};

/// This many of an attribute's values are enough to judge it by.
const SAMPLE: usize = 500;

pub(crate) struct TellingAttribute<'a> {
    pub(crate) name: &'a str,
    /// What most of its values have.
    pub(crate) quality: Quality,
}

/// Those whose values mostly differ among these elements, the best for a label first.
pub(crate) fn telling_attributes<'a>(
    source: &Source<'a>,
    elements: impl Iterator<Item = usize>,
) -> Vec<TellingAttribute<'a>> {
    let mut values: FxHashMap<&str, (usize, Vec<&str>)> = FxHashMap::default();
    for index in elements.filter(|&index| !source.elements[index].is_bare) {
        let own = source.elements[index].node.attributes().filter(|own| own.namespace().is_none());
        for attribute in own.filter(|own| !is_svgs(own.name())) {
            let order = values.len();
            let (_, seen) = values.entry(attribute.name()).or_insert((order, Vec::new()));
            if seen.len() < SAMPLE {
                seen.push(attribute.value().trim());
            }
        }
    }
    let mut telling = Vec::new();
    for (name, (order, seen)) in values {
        let distinct = seen.iter().collect::<FxHashSet<_>>().len();
        let mut qualities: Vec<Quality> = seen.iter().map(|value| Quality::of(value)).collect();
        qualities.sort_unstable();
        let is_brief = seen.iter().map(|value| value.len()).sum::<usize>() <= 80 * seen.len();
        let quality = if is_brief { qualities[seen.len() / 2] } else { Quality::Data };
        if distinct >= 2 && 10 * distinct >= 7 * seen.len() {
            let says_name =
                ["name", "nom", "label", "title"].iter().any(|word| name.to_lowercase().contains(word));
            telling.push((
                std::cmp::Reverse((quality, says_name, distinct)),
                order,
                TellingAttribute { name, quality },
            ));
        }
    }
    telling.sort_by_key(|(rank, order, _)| (*rank, *order));
    telling.into_iter().map(|(.., attribute)| attribute).collect()
}

/// Whether SVG or HTML gives this attribute a meaning.
fn is_svgs(name: &str) -> bool {
    is_drawn_by(name)
        || matches!(name, "viewBox" | "pathLength" | "textLength" | "tabindex" | "role" | "target")
        || ["on", "aria-", "stroke-", "font-"].iter().any(|prefix| name.starts_with(prefix))
}
