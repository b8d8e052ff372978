//! Taking moves back and making them again.

use palpable_words::Words;

use super::{CHECKPOINT_GAP, Match, Play};
use crate::{Chance, Effects, Knowledge, Seat, TurnBased};

/// How many guesses at the secrets a move must come out the same in, to have shown none.
const GUESSES: usize = 32;

impl<T: TurnBased> Match<T> {
    /// The place among the moves of the last one that a person chose.
    pub fn last_choice(&self) -> Option<usize> {
        self.played.iter().rposition(|played| !played.play.automatic)
    }

    /// Why the person in a seat cannot take back the last move that a person chose, with all that followed it.
    ///
    /// People at an open board may take back each other's moves. Nobody may take back a roll or a secret.
    pub fn why_not_undo(&self, seat: Option<Seat>) -> Option<Words> {
        let Some(first) = self.last_choice() else { return Some(Words::built_in("undo.nothing")) };
        if T::UNDOES_FREELY {
            return None;
        }
        let is_anothers = self.played[first..].iter().any(|played| Some(played.play.seat) != seat);
        if T::Seen::HAS_SECRETS && is_anothers {
            return Some(Words::built_in("undo.not-yours"));
        }
        (first..self.played.len()).any(|at| self.has_revealed(at)).then(|| Words::built_in("undo.revealed"))
    }

    /// Goes back to before the last move that a person chose.
    ///
    /// # Errors
    ///
    /// [Why that is not allowed](Self::why_not_undo). Nothing changes.
    pub fn undo(&mut self, seat: Option<Seat>) -> Result<(), Words> {
        if let Some(reason) = self.why_not_undo(seat) {
            return Err(reason);
        }
        let first = self.last_choice().unwrap_or_default();
        (self.state, self.chance) = self.position(first);
        self.checkpoints.truncate(first / CHECKPOINT_GAP + 1);
        self.undone.extend(self.played.drain(first..).rev().map(|played| played.play));
        Ok(())
    }

    /// Whether there is a move to [make again](Self::redo).
    pub fn can_redo(&self) -> bool {
        self.undone.last().is_some_and(|play| self.allows(play.seat, &play.choice))
    }

    /// Makes again all that the last undo took back.
    pub fn redo(&mut self) {
        while let Some(play) = self.undone.pop() {
            if self.make(play).is_err() {
                self.undone.clear();
            }
            if self.undone.last().is_some_and(|next| !next.automatic) {
                break;
            }
        }
    }

    /// Whether the move at this place showed its maker something that they could not have known before.
    pub fn has_revealed(&self, at: usize) -> bool {
        let Some(played) = self.played.get(at) else { return false };
        if played.has_revealed || !T::Seen::HAS_SECRETS {
            return played.has_revealed;
        }
        let Play { seat, choice, .. } = &played.play;
        let seen_after = |mut state: T| {
            state.play(*seat, &choice.chosen, &mut Effects::silent(&mut Chance::new(0)));
            T::Seen::of(&state, Some(*seat))
        };
        let before = self.state_after(at);
        let seen_before = T::Seen::of(&before, Some(*seat));
        let truth = seen_after(before);
        let mut chance = Chance::new(self.setup.seed ^ at as u64);
        (0..GUESSES).any(|_| seen_after(seen_before.guess(&mut chance)) != truth)
    }
}
