//! The computer as a player.

use std::fmt;
use std::task::Poll;

use crate::walk::{Plan, Walk};
use crate::{Chance, Choice, Effects, Outcome, Seat, Turn, TurnBased};

/// A game that goes on longer than this in a playout counts as a draw.
const LONGEST_PLAYOUT: usize = 2000;
/// What making a move costs, where offering one costs 1.
const WORK_OF_A_MOVE: usize = 8;

/// Chooses one move, a little at a time.
///
/// A page has no threads, so a bot that thought all at once would freeze the game. This one is called between
/// frames until it answers, and is cancelled by being dropped. Count its work and not the time, so that it chooses
/// alike on every machine.
pub trait Bot<M> {
    /// Thinks for about a millisecond. When it is ready it gives its move, or `None` if there is none.
    fn think(&mut self) -> Poll<Option<Choice<M>>>;

    /// Thinks to the end, for a test or a server.
    fn decide(&mut self) -> Option<Choice<M>> {
        loop {
            if let Poll::Ready(choice) = self.think() {
                return choice;
            }
        }
    }
}

/// A bot that has made up its mind.
impl<M> Bot<M> for Option<Choice<M>> {
    fn think(&mut self) -> Poll<Self> {
        Poll::Ready(self.take())
    }
}

/// Any legal move of a seat.
pub(crate) fn random_choice<T: TurnBased>(
    state: &T,
    seat: Seat,
    chance: &mut Chance,
) -> Option<Choice<T::Move>> {
    let mut moves = Walk::sample(state, seat, Plan::One, Chance::new(chance.seed()));
    (!moves.is_empty()).then(|| moves.swap_remove(chance.index(moves.len())).choice)
}

/// Plays games to their end at random, with no news and no history.
pub struct Playout<T: TurnBased> {
    walk: Walk<T>,
    /// How much it has done, counted in moves offered.
    pub(crate) work: usize,
}

impl<T: TurnBased> Playout<T> {
    /// It takes both its moves and the game's dice from `chance`.
    pub fn new(chance: Chance) -> Self {
        Self { walk: Walk::bare(chance), work: 0 }
    }

    /// Plays on until the game ends. It gives a draw if that is stuck, can be [appraised](TurnBased::appraise), or is
    /// not over after 2,000 moves.
    pub fn finish(&mut self, state: &mut T) -> Outcome {
        for _ in 0..LONGEST_PLAYOUT {
            let seat = match state.turn() {
                Turn::Over(outcome) => return outcome,
                Turn::One(seat) => seat,
                Turn::Several(seats) if let Some(&first) = seats.first() => first,
                Turn::Several(_) => break,
            };
            if state.appraise(seat).is_some() {
                break;
            }
            let Some(chosen) = self.choose(state, seat) else { break };
            state.play(seat, &chosen, &mut Effects::silent(&mut self.walk.chance));
        }
        Outcome::draw()
    }

    #[inline]
    fn choose(&mut self, state: &T, seat: Seat) -> Option<T::Move> {
        self.walk.bare.clear();
        self.walk.run(state, seat);
        let count = self.walk.bare.len();
        self.work += WORK_OF_A_MOVE + count;
        if count == 0 {
            return random_choice(state, seat, &mut self.walk.chance).map(|choice| choice.chosen);
        }
        let at = self.walk.chance.index(count);
        Some(self.walk.bare.swap_remove(at))
    }
}

impl<T: TurnBased> fmt::Debug for Playout<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playout").field("work", &self.work).finish_non_exhaustive()
    }
}
