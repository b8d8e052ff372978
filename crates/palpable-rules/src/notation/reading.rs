//! Finds every move that typed text could mean.

use super::{Fork, MOST_LISTED, Meaning, Notation, squeeze};
use crate::walk::{Listed, Walk};
use crate::{Step, TurnBased};

/// Longer text is no move.
const LONGEST_TEXT: usize = 1000;
/// Text that can be split in more ways than this is too unclear to play.
const MOST_TRIES: usize = 5000;

struct Reader<'n, 'a, T: TurnBased> {
    notation: &'n Notation<'a, T>,
    fillers: Vec<String>,
    none: String,
    tries: usize,
    meanings: Vec<Meaning<T::Key, T::Move>>,
}

impl<T: TurnBased> Notation<'_, T> {
    /// All that some text could mean. Play it only if there is one meaning, and that is a whole move.
    pub fn read(&self, text: &str) -> Vec<Meaning<T::Key, T::Move>> {
        let text = text.trim();
        let Some(mut meanings) = self.follow_from(&[], text) else { return Vec::new() };
        for Listed { steps, choice } in Walk::list(self.state, self.seat, MOST_LISTED) {
            if self.state.may_mean(text, &choice.chosen, self.phrases) {
                self.add_meaning(steps, Some(choice), &mut meanings);
            }
        }
        narrow(meanings, text)
    }

    /// As [`Self::read`], for a player who has already made some choices. The text may go on from those.
    pub fn read_after(&self, steps: &[Step<T::Key>], text: &str) -> Vec<Meaning<T::Key, T::Move>> {
        if steps.is_empty() {
            return self.read(text);
        }
        let mut meanings = self.follow_from(steps, text).unwrap_or_default();
        for afresh in self.read(text) {
            self.add_meaning(afresh.steps, afresh.choice, &mut meanings);
        }
        meanings
    }

    /// The chains that go on from `steps` by the names in some text, unless that is empty, too long or too unclear.
    fn follow_from(&self, steps: &[Step<T::Key>], text: &str) -> Option<Vec<Meaning<T::Key, T::Move>>> {
        if text.len() > LONGEST_TEXT {
            return None;
        }
        let squeezed = Some(squeeze(text)).filter(|squeezed| !squeezed.is_empty())?;
        let mut reader = Reader {
            notation: self,
            fillers: self.phrases.text("typed.fillers").split_whitespace().map(squeeze).collect(),
            none: squeeze(&self.phrases.text("typed.none")),
            tries: 0,
            meanings: Vec::new(),
        };
        reader.follow(steps, &squeezed);
        (reader.tries <= MOST_TRIES).then_some(reader.meanings)
    }
}

/// Leaves one meaning, if the text is its very typed form or it is the start of all the others.
fn narrow<K: PartialEq, M>(mut meanings: Vec<Meaning<K, M>>, text: &str) -> Vec<Meaning<K, M>> {
    let exact = meanings.iter().position(|meaning| meaning.choice.is_some() && meaning.text == text);
    let starts_all = |start: &Meaning<K, M>| {
        start.choice.is_none() && meanings.iter().all(|other| other.steps.starts_with(&start.steps))
    };
    match exact.or_else(|| meanings.iter().position(starts_all)) {
        Some(at) => vec![meanings.swap_remove(at)],
        None => meanings,
    }
}

impl<T: TurnBased> Reader<'_, '_, T> {
    /// Reads `rest` as the choices that come after `steps`.
    fn follow(&mut self, steps: &[Step<T::Key>], rest: &str) {
        self.tries += 1;
        if self.tries > MOST_TRIES {
            return;
        }
        let fork = self.notation.fork(steps);
        let is_whole = fork.next.complete.is_some();
        if (rest.is_empty() && !steps.is_empty()) || (steps.is_empty() && is_whole && rest == self.none) {
            if is_whole || fork.next.goes_on() {
                self.notation.add_meaning(steps.into(), fork.next.complete.clone(), &mut self.meanings);
            }
            return;
        }
        for rest in self.with_and_without_filler(rest, !steps.is_empty()) {
            for name in &fork.names {
                for after in name.squeezed.iter().filter_map(|squeezed| strip(rest, squeezed)) {
                    self.follow(&then(steps, name.step.clone()), after);
                }
            }
            let digits = rest.split(|character: char| !character.is_ascii_digit()).next().unwrap_or_default();
            if let Some(question) = &fork.next.number
                && let Some(number) = digits.parse().ok().filter(|number| question.range.contains(number))
                && let Some(after) = strip(rest, digits)
            {
                self.follow(&then(steps, Step::Number(number)), after);
            }
            if fork.next.set.is_some() {
                if let Some(after) = strip(rest, &self.none) {
                    self.follow(&then(steps, Step::Set(Vec::new())), after);
                }
                self.follow_set(steps, &fork, &[], rest);
            }
        }
    }

    /// Reads one more member of a set, and then either what follows the set or yet another.
    fn follow_set(&mut self, steps: &[Step<T::Key>], fork: &Fork<T>, members: &[usize], rest: &str) {
        self.tries += 1;
        let Some(set) = fork.next.set.as_ref().filter(|_| self.tries <= MOST_TRIES) else { return };
        for (at, name) in fork.members.iter().enumerate().filter(|(at, _)| !members.contains(at)) {
            for after in name.squeezed.iter().filter_map(|squeezed| strip(rest, squeezed)) {
                let mut members = [members, &[at]].concat();
                members.sort_unstable();
                if set.count.contains(&members.len()) {
                    let keys = members.iter().map(|&at| set.objects[at].clone()).collect();
                    self.follow(&then(steps, Step::Set(keys)), after);
                }
                if members.len() < *set.count.end() {
                    for after in self.with_and_without_filler(after, true) {
                        self.follow_set(steps, fork, &members, after);
                    }
                }
            }
        }
    }

    fn with_and_without_filler<'t>(&self, rest: &'t str, may_have_one: bool) -> Vec<&'t str> {
        let mut readings = vec![rest];
        if may_have_one {
            readings.extend(self.fillers.iter().filter_map(|filler| strip(rest, filler)));
        }
        readings
    }
}

fn then<K: Clone>(steps: &[Step<K>], step: Step<K>) -> Vec<Step<K>> {
    [steps, &[step]].concat()
}

/// What is left of some text after a name at its start. A name never ends in the middle of a number.
fn strip<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    let rest = text.strip_prefix(name)?;
    let is_digit = |character: char| character.is_ascii_digit();
    (!(name.ends_with(is_digit) && rest.starts_with(is_digit))).then(|| rest.trim_start())
}
