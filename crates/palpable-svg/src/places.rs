//! Which elements are objects, when nobody has said.
//!
//! The picture is first cut into [things](things), each of which a person would point at as one. Captions, lines and
//! backdrops are set aside. The places are the things that the file marks, together with all that are like them, or
//! else the most board-like [family](family) of unmarked things.

mod family;
mod marks;
mod selector;
mod things;

use std::cell::{LazyCell, OnceCell};

use self::family::{Families, Traits};
use self::marks::Mark;
use self::things::{Role, Thing};
use crate::captions::{Lies, captions};
use crate::diagram;
use crate::names::Quality;
use crate::nearby::Nearby;
use crate::source::Source;
use crate::survey::Survey;

/// Another reading is worth naming if it has this share of the chosen one's weight.
const CLOSE: f64 = 0.6;

/// This many things of one size show what a place looks like, wherever else it may lie.
const FEWEST_FOR_TWINS: usize = 6;

/// A set of elements that could be the board's objects.
#[derive(Clone, Default)]
pub(crate) struct Reading {
    /// In document order.
    pub(crate) elements: Vec<usize>,
    /// How well they would do as a board.
    pub(crate) weight: f64,
}

pub(crate) struct Places<'a> {
    source: &'a Source<'a>,
    survey: &'a Survey<'a>,
    /// In document order. All other lists hold places in this one.
    things: Vec<Thing>,
    /// Not needed where every thing is marked.
    families: OnceCell<Families>,
    /// Whether lines join its places.
    is_diagram: bool,
}

/// The likeliest reading, and others that a person might have meant.
pub(crate) struct Choice {
    pub(crate) chosen: Reading,
    pub(crate) others: Vec<Reading>,
}

impl<'a> Places<'a> {
    pub(crate) fn new(source: &'a Source<'a>, survey: &'a Survey<'a>) -> Self {
        let things = things::things(source, survey);
        let mut places = Self { source, survey, things, families: OnceCell::new(), is_diagram: false };
        places.mark_captioned();
        places.set_aside_holders();
        places
    }

    pub(crate) fn choose(&self) -> Choice {
        let seeds = self.seeds();
        let is_settled = |at: usize| seeds.binary_search(&at).is_ok() || !self.things[at].may_be_place();
        if (0..self.things.len()).all(is_settled) {
            return Choice { chosen: self.reading(&seeds), others: Vec::new() };
        }
        let (marked, left_out) = self.with_their_like(&seeds);
        let mut chosen = self.reading(&marked);
        let mut is_chosen = vec![false; self.things.len()];
        for &at in &marked {
            is_chosen[at] = true;
        }
        let fewest = if marked.is_empty() { 2 } else { 3 };
        let mut rivals = Vec::new();
        for family in self.kinship().all() {
            let family: Vec<usize> =
                family.iter().copied().filter(|&at| self.things[at].may_be_place()).collect();
            if family.len() >= fewest && 2 * family.iter().filter(|&&at| is_chosen[at]).count() < family.len()
            {
                rivals.push((self.reading(&family).weight, family));
            }
        }
        let (weight, rival) = rivals.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let mut rival = match weight > CLOSE * chosen.weight {
            true => self.reading(&self.with_their_like(&rival).0),
            false => Reading::default(),
        };
        // Whoever named a shape meant it to be played.
        let is_named = seeds.iter().any(|&at| self.things[at].mark == Mark::Name);
        if rival.weight > chosen.weight && !is_named {
            std::mem::swap(&mut chosen, &mut rival);
        }
        let mut others = Vec::new();
        if !rival.elements.is_empty() && rival.weight > CLOSE * chosen.weight {
            others.push(rival);
        }
        if !left_out.is_empty() && others.is_empty() {
            let mut together = [marked, left_out].concat();
            together.sort_unstable();
            others.push(self.reading(&together));
        }
        Choice { chosen, others }
    }

    /// Every family, as a reading.
    pub(crate) fn families(&self) -> impl Iterator<Item = Reading> {
        self.kinship().all().iter().map(|family| self.reading(family))
    }

    /// Every thing's element.
    pub(crate) fn elements(&self) -> Vec<usize> {
        self.things.iter().map(|thing| thing.element).collect()
    }

    /// The things that are like this element, if it is one.
    pub(crate) fn like(&self, element: usize) -> Option<Reading> {
        let at = self.things.binary_search_by_key(&element, |thing| thing.element).ok()?;
        let mut family = self.kinship().of(at).to_vec();
        family.retain(|&other| self.things[other].role == self.things[at].role);
        Some(self.reading(&self.with_their_like(&family).0))
    }

    /// A selector for just these elements.
    pub(crate) fn selector(&self, reading: &Reading) -> String {
        selector::selector(self.source, self.survey, &reading.elements)
    }

    fn kinship(&self) -> &Families {
        self.families.get_or_init(|| Families::new(self.source, self.survey, &self.things))
    }

    fn with(&self, is_wanted: impl Fn(&Thing) -> bool) -> Vec<usize> {
        (0..self.things.len()).filter(|&at| is_wanted(&self.things[at])).collect()
    }

    fn elements_of(&self, things: &[usize]) -> Vec<usize> {
        things.iter().map(|&at| self.things[at].element).collect()
    }

    fn area(&self, things: &[usize]) -> f64 {
        things.iter().map(|&at| self.survey.extents[self.things[at].element].area()).sum()
    }

    /// Words drawn on a shape mark it as a name would.
    fn mark_captioned(&mut self) {
        if self.survey.extents[0].texts() == 0 {
            return;
        }
        let shapes = self.with(|thing| thing.role == Role::Place);
        if shapes.iter().all(|&at| self.things[at].mark > Mark::None) {
            return;
        }
        for (caption, &at) in
            captions(self.source, self.survey, &self.elements_of(&shapes)).iter().zip(&shapes)
        {
            if caption.as_ref().is_some_and(|caption| caption.lies != Lies::Beside || caption.is_centred) {
                self.things[at].mark = self.things[at].mark.max(Mark::Caption);
            }
        }
    }

    /// Of the shapes that no line joins, a box around places is a backdrop, and words on a line are its caption.
    fn set_aside_holders(&mut self) {
        let marked = self.with(|thing| thing.role == Role::Place && thing.mark > Mark::None);
        let elements = self.elements_of(&marked);
        let links = diagram::links(self.source, self.survey, &elements);
        self.is_diagram = !links.is_empty();
        let mut is_linked = vec![false; marked.len()];
        for end in links.iter().flat_map(|link| link.ends) {
            is_linked[end] = true;
        }
        let is_in_doubt = |at: &usize| {
            !is_linked[*at] && (!links.is_empty() || self.things[marked[*at]].mark == Mark::Caption)
        };
        let doubtful: Vec<usize> = (0..marked.len()).filter(is_in_doubt).collect();
        if doubtful.is_empty() {
            return;
        }
        let bounds = |at: usize| self.survey.bounds(elements[at]);
        let nearby = Nearby::new((0..marked.len()).map(bounds));
        let lines = Nearby::new(links.iter().map(|link| link.line.bounds));
        for at in doubtful {
            let is_inside =
                |other: &usize| bounds(at).contains_rect(bounds(*other)) && bounds(at) != bounds(*other);
            let held: Vec<usize> = nearby.touching(bounds(at)).filter(is_inside).collect();
            let is_box = self.survey.main_shape(elements[at]).is_some_and(|shape| shape.is_box());
            if is_box && (held.len() >= 2 || held.iter().any(|&other| is_linked[other])) {
                self.things[marked[at]].role = Role::Backdrop;
            } else if lines.touching(bounds(at)).any(|link| links[link].line.runs_through(bounds(at))) {
                self.things[marked[at]].role = Role::Caption;
            }
        }
    }

    /// The things that the file marks as its places. A weaker mark counts only where it is the commoner.
    fn seeds(&self) -> Vec<usize> {
        let places = |mark| self.with(|thing| thing.role == Role::Place && thing.mark == mark);
        let mut seeds = places(Mark::Name);
        let identified = places(Mark::Id);
        // Shapes that nobody can see, all over the board, are there to be pointed at.
        let is_unseen = |at: &usize| self.survey.extents[self.things[*at].element].is_unseen();
        let targets: Vec<usize> = identified.iter().copied().filter(is_unseen).collect();
        if targets.len() >= seeds.len().max(8) && self.area(&targets) >= 0.5 * self.survey.drawn_area() {
            return targets;
        }
        for weaker in [identified, places(Mark::Caption)] {
            let are_specks = 4 * seeds.len() >= weaker.len() && 20.0 * self.area(&weaker) < self.area(&seeds);
            if weaker.len() > seeds.len() && !are_specks {
                seeds.extend(weaker);
            }
        }
        let is_named_in_words = |thing: &Thing| {
            thing.mark == Mark::Name
                && self.source.name(thing.element).is_some_and(|name| Quality::of(&name) > Quality::Data)
        };
        if !self.is_diagram {
            let is_scenery = |thing: &Thing| matches!(thing.role, Role::Line | Role::Caption);
            seeds.extend(self.with(|thing| is_scenery(thing) && is_named_in_words(thing)));
        }
        if seeds.len() < 2 {
            seeds = self.for_want_of_places(seeds);
        }
        seeds.sort_unstable();
        seeds
    }

    /// The largest family of marked scenery, such as a line's stations. If there is none, all that is marked.
    fn for_want_of_places(&self, seeds: Vec<usize>) -> Vec<usize> {
        let is_marked = |at: &usize| self.things[*at].mark >= Mark::Id && self.things[*at].role != Role::Part;
        let families =
            self.kinship().kin().iter().map(|kin| kin.iter().copied().filter(is_marked).collect::<Vec<_>>());
        let largest = families.max_by_key(Vec::len).unwrap_or_default();
        let is_named = seeds.iter().any(|&at| self.things[at].mark == Mark::Name);
        if largest.len() >= 4 && !is_named {
            return largest;
        }
        let is_wanted = |at: &usize| is_marked(at) || seeds.contains(at);
        (0..self.things.len()).filter(is_wanted).collect()
    }

    /// The seeds with all that are like them, and apart from those, any that are too many to be sure of.
    fn with_their_like(&self, seeds: &[usize]) -> (Vec<usize>, Vec<usize>) {
        let mut is_seed = vec![false; self.things.len()];
        for &at in seeds {
            is_seed[at] = true;
        }
        let mut strangers = self.with(|thing| thing.role == Role::Place);
        strangers.retain(|&at| !is_seed[at]);
        let mut chosen = seeds.to_vec();
        let mut left_out = Vec::new();
        for kin in self.kinship().kin().iter().filter(|_| !strangers.is_empty()) {
            let (own, mut others): (Vec<usize>, Vec<usize>) = kin.iter().partition(|&&at| is_seed[at]);
            if own.is_empty() || (others.is_empty() && own.len() < FEWEST_FOR_TWINS) {
                continue;
            }
            let traits = Traits::new(self.source, self.survey, &self.elements_of(&own));
            let are_identical = traits.size.is_some() && own.len() > 1;
            others.retain(|&at| self.things[at].role == Role::Place);
            others.retain(|&at| traits.admit(self.things[at].element, self.things[at].mark >= Mark::Id));
            if are_identical || others.len() <= 2 * own.len() {
                chosen.extend(others);
            } else {
                left_out.extend(others);
            }
            // A seat is a seat in whichever group it lies, and whatever its colour.
            if are_identical && own.len() >= FEWEST_FOR_TWINS && 8 * own.len() >= seeds.len() {
                chosen.extend(self.twins(&own, &traits, &strangers));
            }
        }
        chosen.sort_unstable();
        chosen.dedup();
        left_out.retain(|at| chosen.binary_search(at).is_err());
        (chosen, left_out)
    }

    /// Those `strangers` that are just like these things, and lie on none of them as a highlight would.
    fn twins(&self, things: &[usize], traits: &Traits<'_>, strangers: &[usize]) -> Vec<usize> {
        let bounds = |at: usize| self.survey.bounds(self.things[at].element);
        let taken = LazyCell::new(|| Nearby::new(things.iter().map(|&at| bounds(at))));
        let is_twin = |at: &usize| {
            traits.admit_twin(self.things[*at].element)
                && taken.around(bounds(*at).center(), 0.0).next().is_none()
        };
        strangers.iter().copied().filter(is_twin).collect()
    }

    /// Things do well as a board if they are many, marked, and cover it once.
    fn reading(&self, things: &[usize]) -> Reading {
        let count = things.len() as f64;
        let worth = |thing: &Thing| {
            let marked = match thing.mark {
                Mark::None => 1.0,
                Mark::Caption | Mark::Id => 2.0,
                Mark::Name => 3.0,
            };
            if thing.role == Role::Place { marked } else { 0.4 * marked }
        };
        let worth = things.iter().map(|&at| worth(&self.things[at])).sum::<f64>() / count.max(1.0);
        let depth = self.area(things) / self.survey.drawn_area();
        let coverage = depth.min(0.7).sqrt() / (depth / 2.0).max(1.0);
        Reading { elements: self.elements_of(things), weight: count.ln_1p() * coverage * worth }
    }
}
