//! How rules offer their moves.

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;
use palpable_words::Words;
use serde::{Deserialize, Serialize};

use crate::TurnBased;
use crate::walk::{NumberQuestion, Place, Plan, SetQuestion, Walk};

/// How many values of a number, and how many sets, a search tries.
const NUMBERS_TRIED: u32 = 5;
const SETS_TRIED: u32 = 24;

/// The id of the toolkit's phrase for the option that [ends a turn](Moves::end_turn).
pub const END_TURN: &str = "turn.end";

/// One choice on the way to a move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step<K> {
    /// An object of the picture.
    Object(K),
    /// A named option.
    Option(Words),
    /// A number.
    Number(u32),
    /// Some of a set of objects, in the order that they were offered.
    Set(Vec<K>),
}

/// A move, with the numbers and sets that were chosen on the way to it. A bare move becomes one by `into()`.
///
/// Those let a match check a trade without listing every other trade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice<M> {
    /// The move.
    #[serde(rename = "move")]
    pub chosen: M,
    /// Each number; and for each set, its size and then the place of each member.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) amounts: Vec<u32>,
}

impl<M> From<M> for Choice<M> {
    fn from(chosen: M) -> Self {
        Self { chosen, amounts: Vec::new() }
    }
}

/// Takes a game's legal moves, each as a chain of choices that ends in [`play`](Self::play).
///
/// A player does not pick a move from a list. They choose a piece, then a square, then perhaps what to promote to.
/// Given those steps, the toolkit leads a pointer, a keyboard, a switch or typed text through them. Chains that
/// start alike are merged.
///
/// ```
/// # use palpable_rules::*;
/// # #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
/// # enum Move { Pass, Walk(u8, u8), Send(u8, u32), Discard(Vec<u8>) }
/// # fn moves<T: TurnBased<Key = u8, Move = Move>>(offer: &mut Moves<T>, from: u8, to: u8, hand: &[u8]) {
/// offer.option("Pass").play(Move::Pass);
/// offer.object(from).object(to).play(Move::Walk(from, to));
/// offer.object(to).number("Troops", 1..=20, |troops, then| then.play(Move::Send(to, troops)));
/// offer.option("Discard").some_of(hand, 1..=3, |cards, then| then.play(Move::Discard(cards.into())));
/// # }
/// ```
///
/// A number or a set is unfolded only when it is reached, so a trade need not list every bundle. After any one
/// chain of choices there can be only one number and one set; put an option before each of several.
pub struct Moves<'a, T: TurnBased> {
    pub(crate) walk: &'a mut Walk<T>,
    /// `None` if nothing that starts this way is wanted.
    pub(crate) place: Option<Place>,
}

impl<T: TurnBased> Moves<'_, T> {
    /// The moves that go on by choosing an object.
    #[inline]
    pub fn object(&mut self, key: T::Key) -> Moves<'_, T> {
        self.step(|| Step::Object(key), &[])
    }

    /// The moves that go on by a named option. One that starts a move is a button, and later ones are a dialog.
    #[inline]
    pub fn option(&mut self, label: impl Into<Words>) -> Moves<'_, T> {
        self.step(|| Step::Option(label.into()), &[])
    }

    /// Ends a chain with the move that it makes.
    #[inline]
    pub fn play(&mut self, chosen: T::Move) {
        if let Some(place) = self.place {
            self.walk.arrive(place, chosen);
        }
    }

    /// Offers a move as the option "End turn", which has the same key in every game.
    #[inline]
    pub fn end_turn(&mut self, chosen: T::Move) {
        self.option(Words::built_in(END_TURN)).play(chosen);
    }

    /// Whether any move that starts this way is wanted. If none is, costly work on them can be skipped.
    pub fn is_wanted(&self) -> bool {
        self.place.is_some()
    }

    /// The moves that go on by choosing a number. `then` offers what follows each.
    #[inline]
    pub fn number(
        &mut self,
        label: impl Into<Words>,
        range: RangeInclusive<u32>,
        mut then: impl FnMut(u32, &mut Moves<T>),
    ) {
        let Some(place) = self.place.filter(|_| !range.is_empty()) else { return };
        let plan = self.walk.plan(place);
        let mut go = |moves: &mut Self, number| {
            if range.contains(&number) {
                then(number, &mut moves.step(|| Step::Number(number), &[number]));
            }
        };
        match plan {
            Plan::One => {
                let number = self.walk.chance.roll(range.clone());
                go(self, number);
            }
            Plan::Several if range.end() - range.start() >= NUMBERS_TRIED => {
                go(self, *range.end());
                go(self, *range.start());
                for _ in 2..NUMBERS_TRIED {
                    let number = self.walk.chance.roll(range.clone());
                    go(self, number);
                }
            }
            Plan::Several => range.clone().for_each(|number| go(self, number)),
            Plan::Every => {
                for number in range.clone() {
                    if !self.walk.may_go_on() {
                        break;
                    }
                    go(self, number);
                }
            }
            Plan::Follow => {
                if let Step::Number(number) = self.walk.prefix[place.steps] {
                    go(self, number);
                }
            }
            Plan::Given => {
                if let Some(&number) = self.walk.given.get(place.amounts) {
                    go(self, number);
                }
            }
            Plan::Ask => {
                if let Some(next) = self.walk.question_at(place) {
                    next.number
                        .get_or_insert_with(|| NumberQuestion { label: label.into(), range: range.clone() });
                }
            }
        }
    }

    /// The moves that go on by choosing some of these objects. `then` offers what follows each set.
    pub fn some_of(
        &mut self,
        objects: &[T::Key],
        count: RangeInclusive<usize>,
        mut then: impl FnMut(&[T::Key], &mut Moves<T>),
    ) {
        let count = *count.start()..=objects.len().min(*count.end());
        let Some(place) = self.place.filter(|_| !count.is_empty()) else { return };
        let plan = self.walk.plan(place);
        let mut go = |moves: &mut Self, members: &[usize]| {
            let is_set = members.is_sorted_by(|a, b| a < b) && members.iter().all(|&at| at < objects.len());
            if is_set && count.contains(&members.len()) {
                let chosen: Vec<T::Key> = members.iter().map(|&at| objects[at].clone()).collect();
                let amounts = std::iter::once(members.len()).chain(members.iter().copied());
                let amounts: Vec<u32> = amounts.filter_map(|amount| u32::try_from(amount).ok()).collect();
                then(&chosen, &mut moves.step(|| Step::Set(chosen.clone()), &amounts));
            }
        };
        match plan {
            Plan::One | Plan::Several => {
                for _ in 0..if plan == Plan::One { 1 } else { SETS_TRIED } {
                    let members = self.random_set(objects.len(), &count);
                    go(self, &members);
                }
            }
            Plan::Every => {
                for members in count.clone().flat_map(|size| (0..objects.len()).combinations(size)) {
                    if !self.walk.may_go_on() {
                        break;
                    }
                    go(self, &members);
                }
            }
            Plan::Follow => {
                if let Step::Set(chosen) = &self.walk.prefix[place.steps] {
                    let members: Vec<usize> = objects.iter().positions(|key| chosen.contains(key)).collect();
                    go(self, &members);
                }
            }
            Plan::Given => {
                if let Some([size, rest @ ..]) = self.walk.given.get(place.amounts..) {
                    let members: Vec<usize> =
                        rest.iter().take(*size as usize).map(|&at| at as usize).collect();
                    go(self, &members);
                }
            }
            Plan::Ask => {
                if let Some(next) = self.walk.question_at(place) {
                    next.set
                        .get_or_insert_with(|| SetQuestion { objects: objects.into(), count: count.clone() });
                }
            }
        }
    }

    fn random_set(&mut self, objects: usize, count: &RangeInclusive<usize>) -> Vec<usize> {
        let size = count.start() + self.walk.chance.index(count.end() - count.start() + 1);
        let mut members: Vec<usize> = (0..objects).collect();
        self.walk.chance.shuffle(&mut members);
        members.truncate(size);
        members.sort_unstable();
        members
    }

    #[inline]
    fn step(&mut self, step: impl FnOnce() -> Step<T::Key>, amounts: &[u32]) -> Moves<'_, T> {
        let place = match self.place {
            Some(place) if self.walk.keeps_steps => self.walk.take_step(place, step(), amounts),
            unchanged => unchanged,
        };
        Moves { walk: self.walk, place }
    }
}

impl<T: TurnBased> fmt::Debug for Moves<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Moves").field("is_wanted", &self.is_wanted()).finish_non_exhaustive()
    }
}
