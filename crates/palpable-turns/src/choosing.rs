//! A move that a player is part of the way through.

use palpable_rules::{Choice, Next, Seat, Step, TurnBased};
use palpable_words::Words;

/// The choices made so far, and what can come next.
pub(crate) struct Choosing<T: TurnBased> {
    pub(crate) steps: Vec<Step<T::Key>>,
    pub(crate) next: Next<T::Key, T::Move>,
    /// The options that a move could start with, while a dialog asks what comes next.
    pub(crate) first_options: Vec<Words>,
    /// The members of the next set that have been chosen.
    pub(crate) members: Vec<T::Key>,
    /// Where the stepper of the next number stands, once it has been moved.
    pub(crate) number: Option<u32>,
}

/// What has come of a choice.
pub(crate) enum Progress<M> {
    /// There is more to choose, or the player has thought again.
    Unfinished,
    Finished(Choice<M>),
    Refused(Words),
}

/// A position, and the seat that is choosing in it.
pub(crate) struct Mover<'a, T> {
    pub(crate) state: &'a T,
    pub(crate) seat: Seat,
}

impl<T: TurnBased> Choosing<T> {
    /// With nothing to choose.
    pub(crate) fn idle() -> Self {
        Self {
            steps: Vec::new(),
            next: Next::default(),
            first_options: Vec::new(),
            members: Vec::new(),
            number: None,
        }
    }

    /// At the start of a move.
    pub(crate) fn new(mover: &Mover<T>) -> Self {
        Self::after(mover, Vec::new())
    }

    fn after(mover: &Mover<T>, steps: Vec<Step<T::Key>>) -> Self {
        let mut after = Self { next: Next::after(mover.state, mover.seat, &steps), steps, ..Self::idle() };
        if after.needs_dialog() && after.next.goes_on() {
            after.first_options = Next::after(mover.state, mover.seat, &[]).options;
        }
        after
    }

    /// Keeps as much as is still on offer, since another seat has moved meanwhile.
    pub(crate) fn refresh(&mut self, mover: &Mover<T>) {
        self.next = Next::after(mover.state, mover.seat, &self.steps);
        self.members.retain(|key| self.next.set.as_ref().is_some_and(|set| set.objects.contains(key)));
        if !self.next.goes_on() {
            *self = Self::new(mover);
        }
    }

    /// Whether what comes next is asked in a dialog, since the board has no part in it.
    pub(crate) fn needs_dialog(&self) -> bool {
        !self.steps.is_empty() && self.next.objects.is_empty() && self.next.set.is_none()
    }

    /// Whether options come next, and nothing on the board.
    pub(crate) fn has_only_options(&self) -> bool {
        self.next.objects.is_empty() && self.next.set.is_none() && !self.next.options.is_empty()
    }

    /// The objects that have been chosen.
    pub(crate) fn held(&self) -> Vec<T::Key> {
        let mut held = Vec::new();
        for step in &self.steps {
            match step {
                Step::Object(key) => held.push(key.clone()),
                Step::Set(keys) => held.extend_from_slice(keys),
                Step::Option(_) | Step::Number(_) => {}
            }
        }
        held.extend_from_slice(&self.members);
        held
    }

    /// The objects that can be chosen next.
    pub(crate) fn targets(&self) -> Vec<T::Key> {
        let members =
            self.next.set.iter().flat_map(|set| &set.objects).filter(|key| !self.members.contains(key));
        self.next.objects.iter().chain(members).cloned().collect()
    }

    /// Whether an object can be chosen next, or put back.
    pub(crate) fn offers(&self, key: &T::Key) -> bool {
        self.targets().contains(key) || self.held().contains(key)
    }

    /// Goes to the end of these choices. If they lead nowhere, it stays where it is.
    pub(crate) fn go_to(&mut self, mover: &Mover<T>, steps: Vec<Step<T::Key>>) -> Progress<T::Move> {
        let after = Self::after(mover, steps);
        if after.next.goes_on() {
            *self = after;
            return Progress::Unfinished;
        }
        match after.next.complete {
            Some(choice) => Progress::Finished(choice),
            None => Progress::Refused(
                mover
                    .state
                    .why_not(mover.seat, &after.steps)
                    .unwrap_or_else(|| Words::built_in("move.refused")),
            ),
        }
    }

    /// Makes one more choice.
    pub(crate) fn take(&mut self, mover: &Mover<T>, step: Step<T::Key>) -> Progress<T::Move> {
        self.go_to(mover, self.and_then(step))
    }

    /// Ends a set, or a move that could have gone on.
    pub(crate) fn finish(&mut self, mover: &Mover<T>) -> Progress<T::Move> {
        if let Some(reason) = self.why_not_finish() {
            return Progress::Refused(reason);
        }
        match (&self.next.set, &self.next.complete) {
            (Some(set), _) if set.count.contains(&self.members.len()) => {
                let members = set.objects.iter().filter(|key| self.members.contains(key));
                self.take(mover, Step::Set(members.cloned().collect()))
            }
            (_, Some(choice)) => Progress::Finished(choice.clone()),
            _ => Progress::Unfinished,
        }
    }

    /// Whether there is anything to [finish](Self::finish), now or once enough has been chosen.
    pub(crate) fn has_finish(&self) -> bool {
        self.next.set.is_some() || self.next.complete.is_some()
    }

    pub(crate) fn why_not_finish(&self) -> Option<Words> {
        let count = &self.next.set.as_ref()?.count;
        let may_stop = self.members.is_empty() && self.next.complete.is_some();
        (!may_stop && !count.contains(&self.members.len())).then(|| self.how_many()).flatten()
    }

    /// How many of a set are wanted, if a set comes next.
    pub(crate) fn how_many(&self) -> Option<Words> {
        let (least, most) = self.next.set.as_ref()?.count.clone().into_inner();
        Some(if least == most {
            Words::built_in("move.choose").with("count", most)
        } else {
            Words::built_in("move.choose-between").with("least", least).with("most", most)
        })
    }

    /// Follows a click, a tap or Enter on an object.
    pub(crate) fn activate(&mut self, mover: &Mover<T>, key: T::Key) -> Progress<T::Move> {
        let step = Step::Object(key.clone());
        if self.members.is_empty() && self.next.objects.contains(&key) {
            return self.take(mover, step);
        }
        if let Some(set) = self.next.set.as_ref().filter(|set| set.objects.contains(&key)) {
            if self.members.contains(&key) {
                self.members.retain(|member| *member != key);
            } else if self.members.len() < *set.count.end() {
                self.members.push(key);
            } else {
                return Progress::Refused(Words::built_in("move.too-many").with("count", *set.count.end()));
            }
            return Progress::Unfinished;
        }
        if let Some((_, earlier)) = self.steps.split_last().filter(|(last, _)| **last == step) {
            *self = Self::after(mover, earlier.into());
            return Progress::Unfinished;
        }
        let reason = mover.state.why_not(mover.seat, &self.and_then(step.clone()));
        if !self.members.is_empty() {
            return Progress::Refused(reason.unwrap_or_else(|| Words::built_in("move.refused")));
        }
        let afresh = Self::after(mover, vec![step]);
        if afresh.next.goes_on() {
            *self = afresh;
            return Progress::Unfinished;
        }
        // A miss for which the rules have a reason must not make some other whole move.
        match (reason, afresh.next.complete) {
            (Some(reason), _) => Progress::Refused(reason),
            (None, Some(choice)) => Progress::Finished(choice),
            (None, None) => Progress::Refused(self.why_not_start(mover, &afresh.steps)),
        }
    }

    /// Follows the start of a drag. It picks an object up, but never makes a whole move.
    pub(crate) fn lift(&mut self, mover: &Mover<T>, key: T::Key) -> Progress<T::Move> {
        let is_member = self.next.set.as_ref().is_some_and(|set| set.objects.contains(&key));
        let step = Step::Object(key.clone());
        if is_member || self.steps.last() == Some(&step) {
            return Progress::Unfinished;
        }
        let steps = if self.next.objects.contains(&key) { self.and_then(step) } else { vec![step] };
        let lifted = Self::after(mover, steps);
        if !lifted.next.objects.is_empty() {
            *self = lifted;
        } else if !lifted.next.goes_on() && lifted.next.complete.is_none() {
            *self = Self::new(mover);
            return Progress::Refused(self.why_not_start(mover, &lifted.steps));
        }
        Progress::Unfinished
    }

    /// Follows the end of a drag.
    pub(crate) fn drop(&mut self, mover: &Mover<T>, key: T::Key, onto: Option<T::Key>) -> Progress<T::Move> {
        let is_held = self.steps.last() == Some(&Step::Object(key.clone()));
        let Some(onto) = onto else {
            *self = Self::new(mover);
            return Progress::Unfinished;
        };
        if !is_held {
            // A tap that slips must choose an object as any other does.
            let is_offered = self.targets().contains(&key) || self.members.contains(&key);
            return if onto == key && is_offered { self.activate(mover, key) } else { Progress::Unfinished };
        }
        if self.next.objects.contains(&onto) {
            return self.take(mover, Step::Object(onto));
        }
        if onto == key {
            return Progress::Unfinished;
        }
        let reason = mover.state.why_not(mover.seat, &self.and_then(Step::Object(onto)));
        *self = Self::new(mover);
        Progress::Refused(reason.unwrap_or_else(|| Words::built_in("cannot-place")))
    }

    fn why_not_start(&self, mover: &Mover<T>, steps: &[Step<T::Key>]) -> Words {
        let usual = if self.steps.is_empty() { "move.refused" } else { "cannot-place" };
        mover.state.why_not(mover.seat, steps).unwrap_or_else(|| Words::built_in(usual))
    }

    fn and_then(&self, step: Step<T::Key>) -> Vec<Step<T::Key>> {
        [&self.steps[..], &[step]].concat()
    }
}
