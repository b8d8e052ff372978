//! Which things are alike.

use std::hash::Hash;

use palpable_markup::name_words;
use palpable_scene::Size;
use rustc_hash::FxHashMap;

use super::things::Thing;
use crate::source::Source;
use crate::survey::Survey;

/// What this many in ten of some things have, they all are taken to have.
const NEARLY_ALL: usize = 8;

/// Lists of things, by their places in the list of all.
pub(super) struct Families {
    /// Things of one build, in groups of one kind.
    kin: Vec<Vec<usize>>,
    /// Those that also share a class, and a size if most of them do.
    families: Vec<Vec<usize>>,
}

impl Families {
    pub(super) fn new(source: &Source<'_>, survey: &Survey<'_>, things: &[Thing]) -> Self {
        let classes = leading_classes(source);
        let mut kinds: FxHashMap<_, usize> = FxHashMap::default();
        let mut kind_of = vec![0; source.elements.len()];
        for (index, element) in source.elements.iter().enumerate().skip(1) {
            if element.in_picture && element.is_container() {
                // `row-A` and `row-B` are of one kind.
                let stem = source.chosen_id(index).and_then(|id| name_words(id).next());
                let class = classes[index].or_else(|| name_words(element.chosen_classes().next()?).next());
                let next = kinds.len() + 1;
                kind_of[index] = *kinds.entry((kind_of[element.parent], class, stem)).or_insert(next);
            }
        }
        let all: Vec<usize> = (0..things.len()).collect();
        let kin = split(&all, |at| {
            let index = things[at].element;
            (kind_of[source.elements[index].parent], build(source, index))
        });
        let mut families = Vec::new();
        for family in kin.iter().flat_map(|kin| split(kin, |at| classes[things[at].element])) {
            let size = |at: usize| survey.bounds(things[at].element).size();
            let common = common_size(family.iter().map(|&at| size(at)), 6);
            families.extend(split(&family, |at| common.is_some_and(|common| is_same_size(common, size(at)))));
        }
        Self { kin, families }
    }

    pub(super) fn kin(&self) -> &[Vec<usize>] {
        &self.kin
    }

    pub(super) fn all(&self) -> &[Vec<usize>] {
        &self.families
    }

    pub(super) fn of(&self, thing: usize) -> &[usize] {
        self.families.iter().find(|family| family.binary_search(&thing).is_ok()).map_or(&[], Vec::as_slice)
    }
}

/// Lists of those with equal keys, in the order that they come.
fn split<K: Hash + Eq>(things: &[usize], key: impl Fn(usize) -> K) -> Vec<Vec<usize>> {
    let mut places: FxHashMap<K, usize> = FxHashMap::default();
    let mut lists: Vec<Vec<usize>> = Vec::new();
    for &at in things {
        let place = *places.entry(key(at)).or_insert(lists.len());
        if place == lists.len() {
            lists.push(Vec::new());
        }
        lists[place].push(at);
    }
    lists
}

/// By element: the start of its commonest class, if a few others have that. `q3` and `q4` are one class.
fn leading_classes<'a>(source: &Source<'a>) -> Vec<Option<&'a str>> {
    let stems =
        |index: usize| source.elements[index].chosen_classes().filter_map(|class| name_words(class).next());
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for stem in (0..source.elements.len()).flat_map(stems) {
        *counts.entry(stem).or_default() += 1;
    }
    let leading =
        |index| stems(index).filter(|stem| counts[stem] >= 3).max_by_key(|stem| (counts[stem], *stem));
    (0..source.elements.len()).map(leading).collect()
}

/// What sort of element it is, as far as a person can see. A copy is what it copies.
fn build<'a>(source: &Source<'a>, index: usize) -> &'a str {
    let element = &source.elements[index];
    let copied = element.copied_id().and_then(|id| source.find(id));
    match copied.map_or(element.tag, |copied| source.elements[copied].tag) {
        "circle" | "ellipse" => "circle",
        "path" | "polygon" | "polyline" | "rect" | "line" => "path",
        other => other,
    }
}

/// Whether they are the same but for a little, or for a quarter turn.
pub(super) fn is_same_size(first: Size, second: Size) -> bool {
    let is_close = |a: f64, b: f64| (a - b).abs() <= 0.15 * a.max(b);
    is_close(first.min_side(), second.min_side()) && is_close(first.max_side(), second.max_side())
}

/// The size that so many in ten have, if there is one.
fn common_size(sizes: impl Iterator<Item = Size>, in_ten: usize) -> Option<Size> {
    let mut sizes: Vec<Size> = sizes.collect();
    let middle = sizes.len().checked_sub(1)? / 2;
    let median = *sizes.select_nth_unstable_by(middle, |a, b| a.area().total_cmp(&b.area())).1;
    let sharing = sizes.iter().filter(|size| is_same_size(median, **size)).count();
    (10 * sharing >= in_ten * sizes.len()).then_some(median)
}

/// What nearly all of some places have in common.
pub(super) struct Traits<'a> {
    source: &'a Source<'a>,
    survey: &'a Survey<'a>,
    build: &'a str,
    /// The size that every one of them has, if there is one.
    pub(super) size: Option<Size>,
    /// The least and most area that they have.
    areas: (f64, f64),
    looks: Vec<Look<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Look<'a> {
    Class(&'a str),
    /// No colour is a paint of another kind.
    Fill(Option<[u8; 3]>),
    Stroke(Option<[u8; 3]>),
    Filled(bool),
    Stroked(bool),
}

impl<'a> Traits<'a> {
    pub(super) fn new(source: &'a Source<'a>, survey: &'a Survey<'a>, elements: &[usize]) -> Self {
        let mut counts: FxHashMap<Look<'a>, usize> = FxHashMap::default();
        for look in elements.iter().flat_map(|&index| looks(source, survey, index)) {
            *counts.entry(look).or_default() += 1;
        }
        counts.retain(|_, count| 10 * *count >= NEARLY_ALL * elements.len());
        let areas = || elements.iter().map(|&index| survey.extents[index].area());
        Self {
            source,
            survey,
            build: elements.first().map_or("", |&index| build(source, index)),
            size: common_size(elements.iter().map(|&index| survey.bounds(index).size()), 10),
            areas: (areas().fold(f64::INFINITY, f64::min), areas().fold(0.0, f64::max)),
            looks: counts.into_keys().collect(),
        }
    }

    /// Whether an element is like them. One that is itself marked need only be of a fitting size.
    pub(super) fn admit(&self, index: usize, is_marked: bool) -> bool {
        let size = self.survey.bounds(index).size();
        let (least, most) = self.areas;
        if is_marked {
            return (least / 16.0..=most * 16.0).contains(&size.area());
        }
        let fits = self
            .size
            .map_or((least / 2.0..=most * 2.0).contains(&size.area()), |common| is_same_size(common, size));
        fits && {
            let own = looks(self.source, self.survey, index);
            self.looks.iter().all(|look| own.contains(look))
        }
    }

    /// Whether an element is of their build and size, whatever its colour or class.
    pub(super) fn admit_twin(&self, index: usize) -> bool {
        let is_kept = |look: &Look<'_>| match look {
            Look::Filled(_) | Look::Stroked(_) => looks(self.source, self.survey, index).contains(look),
            _ => true,
        };
        build(self.source, index) == self.build
            && self.size.is_some_and(|size| is_same_size(size, self.survey.bounds(index).size()))
            && self.looks.iter().all(is_kept)
    }
}

fn looks<'a>(source: &Source<'a>, survey: &Survey<'_>, index: usize) -> Vec<Look<'a>> {
    let color = |paint: &usvg::Paint| match paint {
        usvg::Paint::Color(color) => Some([color.red, color.green, color.blue]),
        _ => None,
    };
    let mut looks: Vec<Look<'a>> = source.elements[index].chosen_classes().map(Look::Class).collect();
    if let Some(path) = survey.main_shape(index).and_then(|shape| shape.path()) {
        looks.extend([Look::Filled(path.fill().is_some()), Look::Stroked(path.stroke().is_some())]);
        looks.extend(path.fill().map(|fill| Look::Fill(color(fill.paint()))));
        looks.extend(path.stroke().map(|stroke| Look::Stroke(color(stroke.paint()))));
    }
    looks
}
