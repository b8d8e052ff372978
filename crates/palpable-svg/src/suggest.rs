//! Selectors that are likely to pick a board's objects.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::names::labels;
use crate::source::Source;
use crate::survey::Survey;

/// A selector for `--objects`, and what it would pick.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// The selector.
    pub selector: String,
    /// How many objects it picks.
    pub count: usize,
    /// The first few of their labels.
    pub labels: Vec<String>,
    /// Whether it looks clearly better than the choice made without a selector.
    pub beats_default: bool,
}

/// The likeliest first.
pub(crate) fn suggest(source: &Source<'_>, survey: &Survey, default: &[usize]) -> Vec<Suggestion> {
    let named = default.iter().filter(|&&index| source.elements[index].name().is_some()).count();
    let to_beat =
        if 5 * named > 4 * default.len() { f64::INFINITY } else { 1.15 * score(source, survey, default) };
    let mut ranked: Vec<(f64, String, Vec<usize>)> = candidates(source, survey)
        .into_iter()
        .filter(|(_, picked)| picked.len() >= 2)
        .map(|(selector, picked)| (score(source, survey, &picked), selector, picked))
        .collect();
    // Of selectors that pick the same elements, one that names a group or a class says most about why.
    let vagueness = |selector: &str| (!selector.starts_with(['#', '.']), selector.len());
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(vagueness(&a.1).cmp(&vagueness(&b.1))));
    let mut seen = FxHashSet::default();
    let distinct = ranked.into_iter().filter(|(.., picked)| seen.insert(picked.clone())).take(8);
    distinct
        .map(|(score, selector, picked)| {
            let labels = labels(source, &picked).into_iter().take(4).collect();
            Suggestion { selector, count: picked.len(), labels, beats_default: score > to_beat }
        })
        .collect()
}

/// Each selector worth trying, with the elements that it picks.
fn candidates(source: &Source<'_>, survey: &Survey) -> BTreeMap<String, Vec<usize>> {
    let is_identifier = |name: &str| {
        !name.starts_with(|c: char| c.is_ascii_digit() || c == '-')
            && name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
    };
    let mut picks: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, element) in source
        .elements
        .iter()
        .enumerate()
        .skip(1)
        .filter(|(index, e)| e.in_picture && survey.extents[*index].bounds.is_some())
    {
        let parent = &source.elements[element.parent];
        let tag = element.tag;
        let mut selectors = vec![tag.to_owned()];
        match parent.id {
            _ if parent.tag == "svg" => selectors.push(format!("svg > {tag}")),
            Some(id) if is_identifier(id) => selectors.push(format!("#{id} > *")),
            Some(id) if !id.contains(['\'', ']']) => selectors.push(format!("[id='{id}'] > *")),
            _ => {}
        }
        if parent.tag == "g" && parent.parent == 0 && element.id.is_some() {
            selectors.push("svg > g > [id]".into());
        }
        selectors.extend(
            parent.classes().filter(|class| is_identifier(class)).map(|class| format!(".{class} > *")),
        );
        selectors
            .extend(element.classes().filter(|class| is_identifier(class)).map(|class| format!(".{class}")));
        let naming = element
            .node
            .attributes()
            .map(|a| a.name())
            .filter(|name| ["id", "name", "aria-label"].contains(name) || name.starts_with("data-"));
        selectors.extend(naming.map(|name| format!("{tag}[{name}]")));
        for selector in selectors {
            let picked = picks.entry(selector).or_default();
            if picked.last() != Some(&index) {
                picked.push(index);
            }
        }
    }
    picks
}

/// How well these elements would do as a board: many, alike, each with its own label, and covering it once.
fn score(source: &Source<'_>, survey: &Survey, picked: &[usize]) -> f64 {
    if picked.is_empty() {
        return 0.0;
    }
    let share = |holds: &dyn Fn(usize) -> bool| {
        picked.iter().filter(|&&index| holds(index)).count() as f64 / picked.len() as f64
    };
    let elements = &source.elements;
    let extents = &survey.extents;
    let page = extents[0]
        .bounds
        .map_or(survey.page, |drawn| drawn.intersect(survey.page))
        .area()
        .max(f64::MIN_POSITIVE);
    let depth = picked.iter().map(|&index| extents[index].area()).sum::<f64>() / page;
    let coverage = depth.min(0.7).sqrt() / (depth / 2.0).max(1.0);

    let is_named = |index: usize| elements[index].name().is_some() || elements[index].chosen_id().is_some();
    let distinct =
        labels(source, picked).into_iter().collect::<FxHashSet<_>>().len() as f64 / picked.len() as f64;
    let labelled = distinct
        * (0.3 + 0.7 * share(&|index| is_named(index) || elements[index].classes().next().is_some()).powi(4));
    // Shapes that nobody can see are there only to be pointed at.
    let made_to_be_hit =
        share(&|index| extents[index].faded || extents[index].painted == 0 || !elements[index].displayed);
    let backdrop = picked.iter().any(|&index| extents[index].area() >= 0.9 * page);
    let together = share(&|index| elements[index].parent == elements[picked[picked.len() / 2]].parent);
    let alike =
        share(&|index| elements[index].is_container() == elements[picked[picked.len() / 2]].is_container());
    (picked.len() as f64).ln_1p()
        * coverage
        * labelled
        * share(&|index| extents[index].shapes > 0)
        * (1.0 + 0.5 * made_to_be_hit.powi(4))
        * (0.5 + 0.5 * together)
        * (0.5 + 0.5 * alike)
        * if backdrop { 0.6 } else { 1.0 }
}
