//! A match with other secrets, which one seat should not be able to tell from the true one.

use super::{CHECKPOINT_GAP, Match};
use crate::bot::random_choice;
use crate::walk::Walk;
use crate::{Chance, Effects, Knowledge, News, Next, Seat, TurnBased};

/// How many guesses are looked through for one that does not fit, and for one that the last move could have led from.
const GUESSES_AT_A_MISFIT: usize = 8;
const GUESSES_AT_THE_PAST: usize = 300;
/// How many of those are looked through for one with other news or other moves.
const MOST_CANDIDATES: usize = 12;
/// How far two states are played on, to see whether they differ.
const LONGEST_COMPARISON: usize = 200;

/// A match in which what one seat may not know has been dealt again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Twin<T: TurnBased> {
    /// The match. Its moves no longer lead to its state, so it is only to be looked at.
    pub game: Match<T>,
    /// Whether the last move was made anew on the other secrets, and so has news of its own.
    pub has_replayed: bool,
    /// Whether the seat's knowledge is the same as in the true match, as [`Knowledge::guess`] promises.
    pub fits: bool,
    /// Whether any seat would come to know something else.
    pub differs: bool,
    /// Whether the seat has other news of the last move, or other choices.
    pub is_telling: bool,
}

impl<T: TurnBased> Match<T> {
    /// The match as it was after this many of its moves.
    #[must_use]
    pub fn until(&self, moves: usize) -> Self {
        let moves = moves.min(self.played.len());
        let (state, chance) = self.position(moves);
        Self {
            setup: self.setup.clone(),
            state,
            chance,
            played: self.played[..moves].into(),
            undone: Vec::new(),
            checkpoints: self.checkpoints[..=moves / CHECKPOINT_GAP].into(),
        }
    }

    /// The match with what a seat may not know dealt again, from before the last move if that can come out alike.
    pub fn twin(&self, seat: Seat, chance: &mut Chance) -> Twin<T> {
        let seen = T::Seen::of(&self.state, Some(seat));
        let mut guess = seen.guess(chance);
        let mut fits = true;
        for _ in 0..GUESSES_AT_A_MISFIT {
            fits = T::Seen::of(&guess, Some(seat)) == seen;
            if !fits {
                break;
            }
            guess = seen.guess(chance);
        }
        let replayed = if fits { self.replayed(seat, &seen, chance) } else { None };
        let has_replayed = replayed.is_some();
        let game = replayed.unwrap_or_else(|| Self { state: guess, ..self.clone() });
        let differs = self.differs_from(game.state.clone(), chance);
        Twin { is_telling: self.tells_apart(&game, seat), game, has_replayed, fits, differs }
    }

    /// The last move, made on other secrets that leave the seat knowing what it does. One that gives them away is best.
    fn replayed(&self, seat: Seat, seen: &T::Seen, chance: &mut Chance) -> Option<Self> {
        let play = &self.played.last()?.play;
        let earlier = self.until(self.played.len() - 1);
        let seen_before = T::Seen::of(&earlier.state, Some(seat));
        let mut candidates = Vec::new();
        for _ in 0..GUESSES_AT_THE_PAST {
            let guess = seen_before.guess(chance);
            if !guess.turn().seats().contains(&play.seat)
                || Walk::find(&guess, play.seat, &play.choice).is_none()
            {
                continue;
            }
            let mut after = guess.clone();
            after.play(play.seat, &play.choice.chosen, &mut Effects::silent(&mut earlier.chance.clone()));
            if T::Seen::of(&after, Some(seat)) != *seen {
                continue;
            }
            let mut game = Self { state: guess, ..earlier.clone() };
            game.make(play.clone()).ok()?;
            if self.tells_apart(&game, seat) {
                return Some(game);
            }
            candidates.push(game);
            if candidates.len() == MOST_CANDIDATES {
                break;
            }
        }
        candidates.pop()
    }

    fn tells_apart(&self, other: &Self, seat: Seat) -> bool {
        other.latest_news(seat) != self.latest_news(seat) || other.choices(seat) != self.choices(seat)
    }

    fn latest_news(&self, seat: Seat) -> Vec<&News<T::Key>> {
        let news = self.played.last().into_iter().flat_map(|played| &played.news);
        news.filter(|news| news.is_for(Some(seat))).collect()
    }

    fn choices(&self, seat: Seat) -> Option<Next<T::Key, T::Move>> {
        self.state.turn().seats().contains(&seat).then(|| Next::after(&self.state, seat, &[]))
    }

    /// Plays on in both states alike, until some seat could tell them apart.
    fn differs_from(&self, mut other: T, chance: &mut Chance) -> bool {
        let mut state = self.state.clone();
        for _ in 0..LONGEST_COMPARISON {
            let mut seats = (0..self.setup.seats.len()).map(|seat| Some(Seat(seat)));
            if state.turn() != other.turn()
                || seats.any(|seat| T::Seen::of(&state, seat) != T::Seen::of(&other, seat))
            {
                return true;
            }
            let Some(&mover) = state.turn().seats().first() else { break };
            let Some(choice) = random_choice(&state, mover, chance) else { break };
            if Walk::find(&other, mover, &choice).is_none() {
                return true;
            }
            other.play(mover, &choice.chosen, &mut Effects::silent(&mut chance.clone()));
            state.play(mover, &choice.chosen, &mut Effects::silent(chance));
        }
        false
    }
}
