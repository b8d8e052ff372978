//! Moves as text.

mod reading;

use std::cell::RefCell;
use std::fmt;
use std::mem::{Discriminant, discriminant};
use std::rc::Rc;

use palpable_words::{Audience, Phrases, fold};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::walk::{Listed, Walk};
use crate::{Choice, Next, Seat, Step, TurnBased};

/// The most moves in a list.
const MOST_LISTED: usize = 1000;

/// Writes and reads the moves of one seat in one position.
///
/// A move is typed as the names of its choices, such as `e2, e4`, or in the game's [own notation](TurnBased::write).
/// Case, accents, spaces, punctuation and words like "to" do not count. Things with the same name are numbered.
pub struct Notation<'a, T: TurnBased> {
    state: &'a T,
    seat: Seat,
    phrases: &'a Phrases,
    audience: &'a Audience,
    /// What can be chosen after each chain that has been looked at.
    forks: RefCell<Forks<T>>,
}

type Forks<T> = FxHashMap<Vec<Step<<T as TurnBased>::Key>>, Rc<Fork<T>>>;

/// A move, or the start of one, that some text could mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meaning<K, M> {
    /// Its typed form.
    pub text: String,
    /// Its choices.
    pub steps: Vec<Step<K>>,
    /// The move, unless more must be chosen.
    pub choice: Option<Choice<M>>,
}

/// What can be chosen next, with the names of the objects and options.
struct Fork<T: TurnBased> {
    next: Next<T::Key, T::Move>,
    names: Vec<Name<T::Key>>,
    /// Those of the objects of its set.
    members: Vec<Name<T::Key>>,
}

struct Name<K> {
    step: Step<K>,
    written: String,
    /// What typed text is compared with: its name, that with its number if it has one, and its other names.
    squeezed: Vec<String>,
}

impl<'a, T: TurnBased> Notation<'a, T> {
    /// For a seat whose turn it is, in a language.
    pub fn new(state: &'a T, seat: Seat, phrases: &'a Phrases, audience: &'a Audience) -> Self {
        Self { state, seat, phrases, audience, forks: RefCell::default() }
    }

    /// Up to 1,000 legal moves, each once. If there are more, it has some of every variant of the move's enum.
    pub fn list(&self) -> Vec<Meaning<T::Key, T::Move>> {
        let mut kinds: Vec<(Discriminant<T::Move>, Vec<_>)> = Vec::new();
        for (place, listed) in Walk::list(self.state, self.seat, MOST_LISTED).into_iter().enumerate() {
            let kind = discriminant(&listed.choice.chosen);
            match kinds.iter_mut().find(|(known, _)| *known == kind) {
                Some((_, moves)) => moves.push((place, listed)),
                None => kinds.push((kind, vec![(place, listed)])),
            }
        }
        // The rarest kinds take their share first, and leave the rest of it to the others.
        kinds.sort_by_key(|(_, moves)| moves.len());
        let mut chosen = Vec::new();
        let kind_count = kinds.len();
        for (at, (_, moves)) in kinds.into_iter().enumerate() {
            let share = (MOST_LISTED - chosen.len()) / (kind_count - at);
            let count = moves.len();
            let spread: FxHashSet<usize> = (0..share).map(|nth| nth * count / share).collect();
            chosen.extend(
                moves.into_iter().enumerate().filter(|(at, _)| spread.contains(at)).map(|(_, one)| one),
            );
        }
        chosen.sort_by_key(|(place, _)| *place);
        let mut meanings = Vec::new();
        for (_, Listed { steps, choice }) in chosen {
            self.add_meaning(steps, Some(choice), &mut meanings);
        }
        meanings
    }

    /// The choices that lead to a move, and its typed form, if it is legal.
    pub fn describe(&self, choice: &Choice<T::Move>) -> Option<Meaning<T::Key, T::Move>> {
        let Listed { steps, choice } = Walk::find(self.state, self.seat, choice)?;
        Some(Meaning { text: self.write(&steps, Some(&choice)), steps, choice: Some(choice) })
    }

    /// Adds a move or the start of one, unless it is there already.
    fn add_meaning(
        &self,
        steps: Vec<Step<T::Key>>,
        choice: Option<Choice<T::Move>>,
        meanings: &mut Vec<Meaning<T::Key, T::Move>>,
    ) {
        let is_same = |known: &Meaning<T::Key, T::Move>| match (&known.choice, &choice) {
            (Some(known), Some(choice)) => known.chosen == choice.chosen,
            (None, None) => known.steps == steps,
            _ => false,
        };
        if !meanings.iter().any(is_same) {
            meanings.push(Meaning { text: self.write(&steps, choice.as_ref()), steps, choice });
        }
    }

    fn write(&self, steps: &[Step<T::Key>], choice: Option<&Choice<T::Move>>) -> String {
        if let Some(own) = choice.and_then(|choice| self.state.write(&choice.chosen)) {
            return self.phrases.format_for(&own, self.audience);
        }
        let mut parts = Vec::new();
        for (at, step) in steps.iter().enumerate() {
            let written = |names: &[Name<T::Key>], step: &Step<T::Key>| {
                names.iter().find(|name| name.step == *step).map(|name| name.written.clone())
            };
            match step {
                Step::Number(number) => parts.push(number.to_string()),
                Step::Set(keys) if keys.is_empty() => parts.push(self.phrases.text("typed.none")),
                Step::Set(keys) => {
                    let fork = self.fork(&steps[..at]);
                    parts.extend(
                        keys.iter().filter_map(|key| written(&fork.members, &Step::Object(key.clone()))),
                    );
                }
                _ => parts.extend(written(&self.fork(&steps[..at]).names, step)),
            }
        }
        if parts.is_empty() { self.phrases.text("typed.none") } else { parts.join(", ") }
    }

    fn fork(&self, steps: &[Step<T::Key>]) -> Rc<Fork<T>> {
        if let Some(known) = self.forks.borrow().get(steps) {
            return Rc::clone(known);
        }
        let next = Next::after(self.state, self.seat, steps);
        let objects = next.objects.iter().cloned().map(Step::Object);
        let names = self.names(objects.chain(next.options.iter().cloned().map(Step::Option)));
        let members = self.names(next.set.iter().flat_map(|set| &set.objects).cloned().map(Step::Object));
        let fork = Rc::new(Fork { next, names, members });
        self.forks.borrow_mut().insert(steps.into(), Rc::clone(&fork));
        fork
    }

    fn names(&self, steps: impl Iterator<Item = Step<T::Key>>) -> Vec<Name<T::Key>> {
        let mut names = Vec::new();
        let mut counts = FxHashMap::<String, usize>::default();
        for step in steps {
            let written = match &step {
                Step::Object(key) => self.phrases.format_for(&self.state.name(key), self.audience),
                Step::Option(label) => self.phrases.format_for(label, self.audience),
                Step::Number(_) | Step::Set(_) => continue,
            };
            let squeezed = squeeze(&written);
            *counts.entry(squeezed.clone()).or_default() += 1;
            names.push(Name { step, written, squeezed: vec![squeezed] });
        }
        let mut numbers = FxHashMap::<String, usize>::default();
        for name in &mut names {
            let plain = &name.squeezed[0];
            if counts[plain] > 1 || plain.is_empty() {
                let number = numbers.entry(plain.clone()).or_default();
                *number += 1;
                name.written = format!("{} #{number}", name.written);
                name.squeezed.push(squeeze(&name.written));
            }
            if let Step::Object(key) = &name.step {
                let others = self.state.other_names(key);
                name.squeezed.extend(
                    others.iter().map(|other| squeeze(&self.phrases.format_for(other, self.audience))),
                );
            }
            name.squeezed.retain(|squeezed| !squeezed.is_empty());
        }
        names
    }
}

/// Text without case, accents, punctuation or spaces, but for a number's sign or point and a space between numbers.
fn squeeze(text: &str) -> String {
    let characters: Vec<char> = fold(text).chars().collect();
    let mut squeezed = String::new();
    let mut is_after_gap = true;
    for (at, &character) in characters.iter().enumerate() {
        let is_before_digit = characters.get(at + 1).is_some_and(char::is_ascii_digit);
        let is_in_number = match character {
            '-' => is_before_digit && is_after_gap,
            '.' => is_before_digit && (is_after_gap || characters[at - 1].is_ascii_digit()),
            _ => false,
        };
        if character.is_whitespace() || (character.is_ascii_punctuation() && !is_in_number) {
            is_after_gap = true;
            continue;
        }
        if is_after_gap
            && character.is_ascii_digit()
            && squeezed.ends_with(|last: char| last.is_ascii_digit())
        {
            squeezed.push(' ');
        }
        squeezed.push(character);
        is_after_gap = false;
    }
    squeezed
}

/// Whether two texts differ only in what does not count when a move is typed.
pub(crate) fn is_alike(a: &str, b: &str) -> bool {
    squeeze(a) == squeeze(b)
}

impl<T: TurnBased> fmt::Debug for Notation<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Notation").field("seat", &self.seat).finish_non_exhaustive()
    }
}
