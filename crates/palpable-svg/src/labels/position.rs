//! Where each object lies among the others, in words: "row 3, seat 12".

use palpable_markup::name_words;
use rustc_hash::FxHashMap;

use crate::source::Source;
use crate::survey::Survey;

pub(super) struct Positions {
    /// Each object's row from the top and its place in that row from the left, both from 1.
    places: Vec<(usize, usize)>,
    rows: usize,
    noun: String,
}

impl Positions {
    pub(super) fn new(source: &Source<'_>, survey: &Survey<'_>, objects: &[usize]) -> Self {
        let middle = |at: usize| survey.bounds(objects[at]).center();
        let mut heights: Vec<f64> = objects.iter().map(|&index| survey.bounds(index).height()).collect();
        heights.sort_by(f64::total_cmp);
        let leeway = heights.get(heights.len() / 2).map_or(0.0, |height| height / 2.0);
        let mut order: Vec<usize> = (0..objects.len()).collect();
        order.sort_by(|&a, &b| middle(a).y.total_cmp(&middle(b).y));
        let mut places = vec![(0, 0); objects.len()];
        let mut rows = 0;
        let mut rest = &mut order[..];
        while let Some(&highest) = rest.first() {
            let length = rest.partition_point(|&at| middle(at).y <= middle(highest).y + leeway);
            let row;
            (row, rest) = rest.split_at_mut(length.max(1));
            row.sort_by(|&a, &b| middle(a).x.total_cmp(&middle(b).x));
            rows += 1;
            for (&at, place) in row.iter().zip(1..) {
                places[at] = (rows, place);
            }
        }
        Self { places, rows, noun: noun(source, objects).unwrap_or_else(|| "place".into()) }
    }

    pub(super) fn describe(&self, at: usize) -> String {
        let (row, place) = self.places[at];
        let noun = &self.noun;
        if self.rows == 1 { format!("{noun} {place}") } else { format!("row {row}, {noun} {place}") }
    }
}

/// The word that most of the ids and classes start with, such as "seat".
fn noun(source: &Source<'_>, objects: &[usize]) -> Option<String> {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    let mut named = 0;
    let is_one_word = |class: &&str| class.chars().all(char::is_alphabetic);
    for &index in objects {
        let name =
            source.elements[index].chosen_classes().find(is_one_word).or_else(|| source.chosen_id(index));
        named += usize::from(name.is_some());
        if let Some(word) = name.and_then(|name| name_words(name).next()).filter(|word| word.len() >= 3) {
            *counts.entry(word).or_default() += 1;
        }
    }
    counts
        .into_iter()
        .find(|(_, count)| *count >= 2 && 2 * count > named)
        .map(|(word, _)| word.to_lowercase())
}
