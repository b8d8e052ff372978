//! One pass over the chains that rules offer, for one purpose.

use std::ops::RangeInclusive;

use palpable_words::Words;
use rustc_hash::FxHashSet;

use crate::{Chance, Choice, Moves, Seat, Step, TurnBased};

/// How many values are tried under one number or set, and those inside it, in the search for a bare move.
const TRIES_FOR_A_MOVE: usize = 200_000;
/// How many are tried for each move that is wanted in a list, since some lead nowhere.
const TRIES_FOR_EACH_LISTED: usize = 50;
/// How many moves stand in for a sample whose values all led nowhere.
const LISTED_FOR_A_SAMPLE: usize = 20;

/// A legal move with the choices that lead to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Listed<K, M> {
    pub(crate) steps: Vec<Step<K>>,
    pub(crate) choice: Choice<M>,
}

/// What can be chosen after some choices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Next<K, M> {
    /// Objects, in the order that they were offered.
    pub objects: Vec<K>,
    /// Named options, likewise.
    pub options: Vec<Words>,
    /// A number.
    pub number: Option<NumberQuestion>,
    /// Some of a set.
    pub set: Option<SetQuestion<K>>,
    /// The move that the choices make as they are.
    pub complete: Option<Choice<M>>,
}

/// A number to choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumberQuestion {
    /// What it is the number of.
    pub label: Words,
    /// What it can be.
    pub range: RangeInclusive<u32>,
}

/// Objects to choose some of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetQuestion<K> {
    /// All of them.
    pub objects: Vec<K>,
    /// How many.
    pub count: RangeInclusive<usize>,
}

impl<K, M> Default for Next<K, M> {
    fn default() -> Self {
        Self { objects: Vec::new(), options: Vec::new(), number: None, set: None, complete: None }
    }
}

impl<K: Clone + Eq + std::hash::Hash, M> Next<K, M> {
    /// What a seat can choose after `steps`. An object or an option that leads to no move is left out.
    pub fn after<T: TurnBased<Key = K, Move = M>>(state: &T, seat: Seat, steps: &[Step<K>]) -> Self {
        let mut walk = Walk::new(Goal::Next, Plan::Ask);
        walk.prefix = steps.into();
        walk.run(state, seat);
        let mut next = walk.next;
        let mut known = FxHashSet::default();
        next.objects.retain(|key| known.insert(key.clone()));
        next
    }

    /// Whether there is anything more to choose.
    pub fn goes_on(&self) -> bool {
        !self.objects.is_empty() || !self.options.is_empty() || self.number.is_some() || self.set.is_some()
    }
}

/// How far along a chain one is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub(crate) steps: usize,
    pub(crate) amounts: usize,
}

/// Which values of a number or a set are gone into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plan {
    /// One, at random.
    One,
    /// The ends and a few at random. Those inside it get one each.
    Several,
    /// All, as far as the walk's allowance goes.
    Every,
    /// The one in the walk's prefix.
    Follow,
    /// The one among the walk's given amounts.
    Given,
    /// None: the question is what is wanted.
    Ask,
}

enum Goal<M> {
    /// Moves without their choices, as fast as can be.
    Bare,
    List,
    Next,
    Find(M),
}

pub(crate) struct Walk<T: TurnBased> {
    goal: Goal<T::Move>,
    plan: Plan,
    pub(crate) keeps_steps: bool,
    /// Only chains that start so are wanted.
    pub(crate) prefix: Vec<Step<T::Key>>,
    pub(crate) given: Vec<u32>,
    pub(crate) chance: Chance,
    /// The chain that was last gone along.
    steps: Vec<Step<T::Key>>,
    amounts: Vec<u32>,
    /// What each outermost number or set may use, and what the present one has left.
    allowance: Allowance,
    left: Allowance,
    pub(crate) bare: Vec<T::Move>,
    listed: Vec<Listed<T::Key, T::Move>>,
    next: Next<T::Key, T::Move>,
}

#[derive(Clone, Copy, Default)]
struct Allowance {
    tries: usize,
    moves: usize,
}

impl<T: TurnBased> Walk<T> {
    /// A walk to [run](Self::run) again and again, which leaves one move for each chain of objects and options.
    pub(crate) fn bare(chance: Chance) -> Self {
        Self { chance, keeps_steps: false, ..Self::new(Goal::Bare, Plan::One) }
    }

    /// A seat's moves, with at most `most` under any one number or set.
    pub(crate) fn list(state: &T, seat: Seat, most: usize) -> Vec<Listed<T::Key, T::Move>> {
        let mut walk = Self::new(Goal::List, Plan::Every);
        walk.allowance = Allowance { tries: TRIES_FOR_EACH_LISTED * most.max(1000), moves: most };
        walk.run(state, seat);
        walk.listed
    }

    /// A seat's moves, with only some values of each number or set. It is empty only if there are none.
    pub(crate) fn sample(state: &T, seat: Seat, plan: Plan, chance: Chance) -> Vec<Listed<T::Key, T::Move>> {
        let mut walk = Self { chance, ..Self::new(Goal::List, plan) };
        walk.run(state, seat);
        if walk.listed.is_empty() { Self::list(state, seat, LISTED_FOR_A_SAMPLE) } else { walk.listed }
    }

    /// The choices that lead to a move, if it is legal.
    pub(crate) fn find(state: &T, seat: Seat, choice: &Choice<T::Move>) -> Option<Listed<T::Key, T::Move>> {
        let mut walk = Self::new(Goal::Find(choice.chosen.clone()), Plan::Given);
        walk.given.clone_from(&choice.amounts);
        walk.run(state, seat);
        if walk.listed.is_empty() {
            walk.plan = Plan::Every;
            walk.allowance = Allowance { tries: TRIES_FOR_A_MOVE, moves: 1 };
            walk.run(state, seat);
        }
        walk.listed.pop()
    }

    fn new(goal: Goal<T::Move>, plan: Plan) -> Self {
        Self {
            goal,
            plan,
            keeps_steps: true,
            prefix: Vec::new(),
            given: Vec::new(),
            chance: Chance::new(0),
            steps: Vec::new(),
            amounts: Vec::new(),
            allowance: Allowance::default(),
            left: Allowance::default(),
            bare: Vec::new(),
            listed: Vec::new(),
            next: Next::default(),
        }
    }

    #[inline]
    pub(crate) fn run(&mut self, state: &T, seat: Seat) {
        state.moves(seat, &mut Moves { walk: self, place: Some(Place::default()) });
    }

    /// Goes one step on from a place, unless that leads to nothing that is wanted.
    pub(crate) fn take_step(&mut self, from: Place, step: Step<T::Key>, amounts: &[u32]) -> Option<Place> {
        if self.prefix.get(from.steps).is_some_and(|wanted| *wanted != step) || self.has_found() {
            return None;
        }
        self.steps.truncate(from.steps);
        self.steps.push(step);
        self.amounts.truncate(from.amounts);
        self.amounts.extend_from_slice(amounts);
        Some(Place { steps: self.steps.len(), amounts: self.amounts.len() })
    }

    /// How to unfold a number or a set that comes at this place.
    #[inline]
    pub(crate) fn plan(&mut self, place: Place) -> Plan {
        let is_outermost = place.amounts == 0;
        match self.plan {
            Plan::One => Plan::One,
            _ if place.steps < self.prefix.len() => Plan::Follow,
            Plan::Several if !is_outermost => Plan::One,
            Plan::Every if is_outermost => {
                self.left = self.allowance;
                Plan::Every
            }
            plan => plan,
        }
    }

    /// Counts one more try, and says whether it is allowed.
    pub(crate) fn may_go_on(&mut self) -> bool {
        self.left.tries = self.left.tries.saturating_sub(1);
        self.left.tries > 0 && self.left.moves > 0 && !self.has_found()
    }

    /// Where to note a number or a set, if it is the very next choice. A later one is taken to lead to some move.
    pub(crate) fn question_at(&mut self, place: Place) -> Option<&mut Next<T::Key, T::Move>> {
        if place.steps == self.prefix.len() {
            return Some(&mut self.next);
        }
        self.note_next_step();
        None
    }

    #[inline]
    pub(crate) fn arrive(&mut self, place: Place, chosen: T::Move) {
        if self.keeps_steps { self.keep(place, chosen) } else { self.bare.push(chosen) }
    }

    fn keep(&mut self, place: Place, chosen: T::Move) {
        let choice = |chosen| Choice { chosen, amounts: self.amounts[..place.amounts].into() };
        match &self.goal {
            Goal::Find(wanted) if *wanted != chosen || self.has_found() => {}
            Goal::Bare | Goal::List | Goal::Find(_) => {
                self.listed.push(Listed { steps: self.steps[..place.steps].into(), choice: choice(chosen) });
                self.left.moves = self.left.moves.saturating_sub(1);
            }
            Goal::Next if place.steps == self.prefix.len() => self.next.complete = Some(choice(chosen)),
            Goal::Next if place.steps > self.prefix.len() => self.note_next_step(),
            Goal::Next => {}
        }
    }

    fn has_found(&self) -> bool {
        matches!(self.goal, Goal::Find(_)) && !self.listed.is_empty()
    }

    fn note_next_step(&mut self) {
        match &self.steps[self.prefix.len()] {
            Step::Object(key) if self.next.objects.last() != Some(key) => self.next.objects.push(key.clone()),
            Step::Option(label) if !self.next.options.contains(label) => {
                self.next.options.push(label.clone())
            }
            _ => {}
        }
    }
}
