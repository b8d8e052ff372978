//! Writes a selector that picks just the given elements.

use cssparser::serialize_identifier;

use crate::css::Selectors;
use crate::source::Source;
use crate::survey::Survey;

/// A plain selector may have this many exceptions.
const MOST_EXCEPTIONS: usize = 3;

/// The plainest that does. The elements are in document order.
pub(super) fn selector(source: &Source<'_>, survey: &Survey<'_>, elements: &[usize]) -> String {
    let Some(&sample) = elements.get(elements.len() / 2) else { return ":not(*)".into() };
    let drawn = || {
        let all = source.elements.iter().enumerate().skip(1);
        all.filter(|(index, element)| element.in_picture && survey.extents[*index].bounds.is_some())
            .map(|(index, element)| (index, element.node))
    };
    let mut nearest: Option<(String, Vec<usize>)> = None;
    for form in forms(source, sample) {
        let Some(picked) = Selectors::parse(&form).ok().and_then(|parsed| parsed.filter(drawn()).ok()) else {
            continue;
        };
        if picked == elements {
            return form;
        }
        let has_all = elements.iter().all(|index| picked.binary_search(index).is_ok());
        let extra: Vec<usize> =
            picked.into_iter().filter(|index| elements.binary_search(index).is_err()).collect();
        if has_all && nearest.as_ref().is_none_or(|(_, fewest)| extra.len() < fewest.len()) {
            nearest = Some((form, extra));
        }
    }
    match nearest {
        Some((form, extra)) if extra.len() <= MOST_EXCEPTIONS.max(elements.len()) => {
            format!("{form}:not({})", list(source, &extra))
        }
        _ => list(source, elements),
    }
}

/// Selectors that pick an element and its like, the plainest first.
fn forms(source: &Source<'_>, index: usize) -> Vec<String> {
    let element = &source.elements[index];
    let parent = &source.elements[element.parent];
    let tag = element.tag;
    let class = |class| format!(".{}", identifier(class));
    let mut around: Vec<String> = parent.classes().take(3).map(class).collect();
    match source.chosen_id(element.parent).and(parent.id) {
        _ if element.parent == 0 => around.push("svg".into()),
        Some(id) => around.insert(0, format!("#{}", identifier(id))),
        None => {}
    }
    let attributes = element.node.attributes().filter(|own| own.namespace().is_none()).map(|own| own.name());
    let attributes =
        attributes.filter(|name| matches!(*name, "id" | "name" | "aria-label") || name.starts_with("data-"));
    let mut own: Vec<String> =
        attributes.take(4).map(|name| format!("{tag}[{}]", identifier(name))).collect();
    own.insert(0, tag.into());
    own.push(format!("{tag}:has(> title)"));

    let mut forms: Vec<String> = element.classes().take(4).map(class).collect();
    if element.parent != 0 {
        forms.extend(around.iter().map(|around| format!("{around} > *")));
    }
    forms.extend(own.iter().cloned());
    around.push(parent.tag.into());
    around.push(path(source, element.parent));
    for around in around {
        forms.extend(
            own.iter().map(String::as_str).chain(["[id]", "*"]).map(|own| format!("{around} > {own}")),
        );
    }
    forms
}

fn list(source: &Source<'_>, elements: &[usize]) -> String {
    elements.iter().map(|&index| path(source, index)).collect::<Vec<_>>().join(", ")
}

/// A selector for one element.
fn path(source: &Source<'_>, index: usize) -> String {
    let element = &source.elements[index];
    match element.id {
        _ if index == 0 => ":root".into(),
        Some(id) if !source.is_repeated(id) => format!("#{}", identifier(id)),
        _ => format!("{} > :nth-child({})", path(source, element.parent), element.place + 1),
    }
}

fn identifier(name: &str) -> String {
    let mut escaped = String::new();
    _ = serialize_identifier(name, &mut escaped);
    escaped
}
