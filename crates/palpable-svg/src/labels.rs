//! What each object is called: what a sighted person would read, or else where it lies.

mod position;

use rustc_hash::FxHashMap;

use self::position::Positions;
use crate::ImportError;
use crate::captions::{Caption, Lies, captions};
use crate::names::{Quality, TellingAttribute, is_automatic, speakable, telling_attributes, tidy};
use crate::source::{Element, Source, fold_space};
use crate::survey::Survey;

pub(crate) struct Label {
    pub(crate) words: String,
    pub(crate) is_made_up: bool,
}

/// One thing that an object could be called.
struct Candidate {
    words: String,
    quality: Quality,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// It was asked for, or is an `aria-label`.
    Given,
    Name,
    Id,
    Drawn(Lies),
    Class,
}

impl Candidate {
    fn new(words: String, origin: Origin) -> Option<Self> {
        let quality = Quality::of(&words);
        let is_heard = quality > Quality::Data
            || (matches!(origin, Origin::Given | Origin::Drawn(_)) && !words.is_empty());
        is_heard.then_some(Self { words, quality, origin })
    }
}

/// A label for each of these elements, which are in document order. `from` is `text`, `title` or an attribute.
pub(crate) fn labels(
    source: &Source<'_>,
    survey: &Survey<'_>,
    objects: &[usize],
    from: Option<&str>,
) -> Result<Vec<Label>, ImportError> {
    let captions = captions(source, survey, objects);
    let attributes = telling_attributes(source, objects.iter().copied());
    let mut chosen: Vec<Option<Candidate>> =
        objects.iter().map(|&index| written(source, index, &attributes)).collect();
    if let Some(from) = from {
        take_from(source, objects, &captions, from, &mut chosen)?;
    }
    prefer_drawn(captions, &mut chosen);
    if chosen.iter().any(Option::is_none) {
        name_by_class(source, objects, &mut chosen);
    }
    Ok(tell_apart(source, survey, objects, chosen))
}

/// The best that the file's markup calls an element.
fn written(source: &Source<'_>, index: usize, attributes: &[TellingAttribute<'_>]) -> Option<Candidate> {
    let Element { node, is_bare, .. } = source.elements[index];
    let aria_label = if is_bare { None } else { node.attribute("aria-label") };
    if let Some(given) = aria_label.and_then(|label| Candidate::new(fold_space(label), Origin::Given)) {
        return Some(given);
    }
    let name = source.name(index).and_then(|name| Candidate::new(name, Origin::Name));
    // `data-cell-id` and its like are a program's own bookkeeping, however short.
    let is_bookkeeping = |own: &TellingAttribute<'_>| {
        own.name != "data-id" && own.name.to_lowercase().ends_with("id") && own.quality < Quality::Words
    };
    let attribute = attributes.iter().filter(|own| !is_bookkeeping(own)).find_map(|own| {
        let value = speakable(fold_space(node.attribute(own.name).filter(|value| !is_automatic(value))?));
        let is_name = own.quality >= Quality::Words;
        let words = if is_name { value.clone() } else { tidy(&value) };
        let found = Candidate::new(words, if is_name { Origin::Name } else { Origin::Id })?;
        Some(Candidate { quality: Quality::of(&value).min(own.quality), ..found })
    });
    let first = name.or_else(|| {
        let id = source.chosen_id(index)?;
        let words = tidy(id);
        // Its own escapes aside, an id is as good as it was written.
        let quality = Quality::of(if id.contains("_x") { &words } else { id });
        (quality > Quality::Data && !words.is_empty()).then_some(Candidate {
            words,
            quality,
            origin: Origin::Id,
        })
    });
    match (first, attribute) {
        (Some(first), Some(attribute)) if attribute.quality > first.quality => Some(attribute),
        (first, attribute) => first.or(attribute),
    }
}

fn take_from(
    source: &Source<'_>,
    objects: &[usize],
    captions: &[Option<Caption>],
    from: &str,
    chosen: &mut [Option<Candidate>],
) -> Result<(), ImportError> {
    let local_name = from.rsplit(':').next().unwrap_or(from);
    let mut is_found = objects.is_empty();
    for ((&index, caption), chosen) in objects.iter().zip(captions).zip(chosen) {
        let element = &source.elements[index];
        let attribute = element.node.attributes().find(|own| own.name() == local_name).map(|own| own.value());
        let words = match from {
            "text" => caption.as_ref().map(|caption| caption.words.clone()),
            "id" => attribute.map(tidy),
            "title" => element.child_text("title").or(attribute.map(fold_space)).map(speakable),
            _ => attribute.map(fold_space).map(speakable),
        };
        if let Some(given) = words.and_then(|words| Candidate::new(words, Origin::Given)) {
            *chosen = Some(given);
            is_found = true;
        }
    }
    if is_found { Ok(()) } else { Err(ImportError::NoSuchLabels(from.into())) }
}

/// The words that are drawn beat a machine's name, but not a person's.
fn prefer_drawn(captions: Vec<Option<Caption>>, chosen: &mut [Option<Candidate>]) {
    let drawn =
        |caption: Option<Caption>| caption.and_then(|own| Candidate::new(own.words, Origin::Drawn(own.lies)));
    let drawn: Vec<Option<Candidate>> = captions.into_iter().map(drawn).collect();
    let is_repeated = repeats(&drawn);
    let names = || chosen.iter().flatten().filter(|name| name.origin == Origin::Name);
    let are_names_machines =
        5 * names().filter(|name| name.quality < Quality::Words).count() >= names().count();
    let mut wins = Vec::new();
    for ((drawn, written), is_repeated) in drawn.iter().zip(&*chosen).zip(is_repeated) {
        wins.push(match (drawn, written) {
            (None, _) => false,
            (Some(_), None) => true,
            (Some(drawn), Some(written)) => match written.origin {
                _ if is_repeated && drawn.quality <= Quality::Code => false,
                Origin::Name if are_names_machines => drawn.quality >= written.quality,
                Origin::Name => {
                    drawn.origin == Origin::Drawn(Lies::Within) && drawn.quality > written.quality
                }
                Origin::Id if written.quality == Quality::Words => false,
                Origin::Id if drawn.origin == Origin::Drawn(Lies::Within) => {
                    written.quality <= Quality::Numbered || drawn.quality >= written.quality
                }
                Origin::Id => drawn.quality >= written.quality,
                _ => false,
            },
        });
    }
    // Loose words that only a few of the objects have are more likely about something else.
    let is_the_rule = 2 * wins.iter().filter(|wins| **wins).count() >= wins.len();
    for ((drawn, chosen), wins) in drawn.into_iter().zip(chosen).zip(wins) {
        let Some(drawn) = drawn.filter(|_| wins) else { continue };
        let is_sure = match drawn.origin {
            Origin::Drawn(Lies::Within) => true,
            Origin::Drawn(Lies::On) => chosen.is_none(),
            _ => false,
        };
        if is_sure || is_the_rule {
            *chosen = Some(drawn);
        }
    }
}

/// Names those that have nothing better by their classes, if one of them is theirs alone: `square dark a1`.
fn name_by_class(source: &Source<'_>, objects: &[usize], chosen: &mut [Option<Candidate>]) {
    // What a `use` copies says as much as a class does.
    let kinds = |index: usize| {
        let element = &source.elements[index];
        let copied = element.copied_id().and_then(|id| source.chosen_id(source.find(id)?));
        element.chosen_classes().chain(copied)
    };
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for class in objects.iter().flat_map(|&index| kinds(index)) {
        *counts.entry(class).or_default() += 1;
    }
    for (&index, chosen) in objects.iter().zip(chosen).filter(|(_, chosen)| chosen.is_none()) {
        let mut classes: Vec<&str> = kinds(index).collect();
        classes.sort_by_key(|class| counts[class]);
        classes.retain(|class| {
            (counts[class] == 1 || 4 * counts[class] < 3 * objects.len())
                && Quality::of(class) > Quality::Data
        });
        if classes.first().is_some_and(|rarest| counts[rarest] == 1) {
            let words: Vec<String> = classes.into_iter().map(tidy).collect();
            *chosen = Candidate::new(words.join(", "), Origin::Class);
        }
    }
}

/// Whether each has the same words as another.
fn repeats(candidates: &[Option<Candidate>]) -> Vec<bool> {
    let mut first: FxHashMap<&str, usize> = FxHashMap::default();
    first.reserve(candidates.iter().flatten().count());
    let mut is_repeated = vec![false; candidates.len()];
    for (at, candidate) in candidates.iter().enumerate() {
        let Some(candidate) = candidate else { continue };
        let earlier = *first.entry(&candidate.words).or_insert(at);
        if earlier != at {
            is_repeated[earlier] = true;
            is_repeated[at] = true;
        }
    }
    is_repeated
}

/// Says where an object lies if it has no name, or one that it shares and that its author did not write for it.
fn tell_apart(
    source: &Source<'_>,
    survey: &Survey<'_>,
    objects: &[usize],
    chosen: Vec<Option<Candidate>>,
) -> Vec<Label> {
    let is_repeated = repeats(&chosen);
    let positions = std::cell::LazyCell::new(|| Positions::new(source, survey, objects));
    let label = |(at, candidate): (usize, Option<Candidate>)| match candidate {
        None => Label { words: positions.describe(at), is_made_up: true },
        Some(own) if is_repeated[at] && !matches!(own.origin, Origin::Given | Origin::Name) => {
            Label { words: format!("{}, {}", own.words, positions.describe(at)), is_made_up: false }
        }
        Some(own) => Label { words: own.words, is_made_up: false },
    };
    chosen.into_iter().enumerate().map(label).collect()
}
