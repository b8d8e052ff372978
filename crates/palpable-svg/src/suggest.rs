//! Selectors that are likely to pick a board's objects.

use crate::ImportError;
use crate::labels::labels;
use crate::places::{Places, Reading};
use crate::source::Source;
use crate::survey::Survey;

const MOST_SUGGESTIONS: usize = 8;
const SAMPLE_LABELS: usize = 4;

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

pub(crate) struct Suggester<'a> {
    source: &'a Source<'a>,
    survey: &'a Survey<'a>,
    places: Places<'a>,
    default: Reading,
}

impl<'a> Suggester<'a> {
    pub(crate) fn new(source: &'a Source<'a>, survey: &'a Survey<'a>) -> Self {
        let places = Places::new(source, survey);
        Self { source, survey, default: places.choose().chosen, places }
    }

    /// The likeliest first.
    pub(crate) fn all(&self) -> Result<Vec<Suggestion>, ImportError> {
        let mut readings: Vec<Reading> = self.places.families().collect();
        readings.retain(|reading| reading.elements != self.default.elements);
        readings.insert(0, self.default.clone());
        readings.retain(|reading| reading.elements.len() >= 2);
        readings.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        readings.iter().take(MOST_SUGGESTIONS).map(|reading| self.describe(reading)).collect()
    }

    /// All that are like the thing with this key.
    pub(crate) fn like(&self, key: &str) -> Result<Suggestion, ImportError> {
        let reading = self.source.find(key).and_then(|element| self.places.like(element));
        self.describe(&reading.ok_or_else(|| ImportError::NoSuchArt(key.into()))?)
    }

    fn describe(&self, reading: &Reading) -> Result<Suggestion, ImportError> {
        let labels = labels(self.source, self.survey, &reading.elements, None)?;
        Ok(Suggestion {
            selector: self.places.selector(reading),
            count: reading.elements.len(),
            labels: labels.into_iter().take(SAMPLE_LABELS).map(|label| label.words).collect(),
            beats_default: reading.weight > 1.15 * self.default.weight,
        })
    }
}
