//! What is asked of whole games, whichever presenter draws them.

mod appearance;
mod effort;
mod exploring;
mod finishable;
mod leaks;
mod playthrough;
mod repeating;
mod resumable;
mod unsaid;
mod walkthrough;

use palpable_runtime::Game;

pub use self::effort::{Effort, MoveEffort};
use self::playthrough::Playthrough;
pub(crate) use self::walkthrough::Moment;
use crate::evidence::Evidence;
use crate::screen::Screen;
use crate::{Checked, Requirement, Subject};

/// What came of a requirement that did not fail.
pub(crate) enum Judgement {
    Held(String),
    /// It does not apply to this game, for this reason.
    NotApplicable(&'static str),
}

/// The games that have been played of a subject.
pub(crate) struct Games<'a, G: Game> {
    subject: &'a Subject<G>,
    playthroughs: Vec<Playthrough<G>>,
}

impl<'a, G: Game> Games<'a, G> {
    /// Has bots play a game of turns, and explores any other. Only if it `listens` does it look for what is unsaid.
    pub(crate) async fn play(subject: &'a Subject<G>, listens: bool) -> Checked<Self> {
        let count = if subject.given_moves.is_empty() { subject.budget.games.max(1) } else { 1 };
        let mut playthroughs = Vec::new();
        for deal in 0..count as u64 {
            playthroughs.push(Playthrough::play(subject, deal, listens).await?);
        }
        Ok(Self { subject, playthroughs })
    }

    pub(crate) fn screens(&self) -> Vec<&Screen<G::Key>> {
        self.playthroughs.iter().flat_map(|playthrough| &playthrough.screens).collect()
    }

    pub(crate) async fn judge(
        &self,
        requirement: Requirement,
        evidence: &mut Evidence,
        progress: &dyn Fn(&str),
    ) -> Checked<Judgement> {
        match requirement {
            Requirement::Finishable => self.finishable(evidence, progress).await,
            Requirement::NothingUnsaid => self.nothing_unsaid(evidence).await,
            Requirement::NothingLeaked => self.nothing_leaked().await,
            Requirement::Resumable => self.resumable().await,
            Requirement::Effort => effort::judge(&evidence.efforts, self.subject.effort_limit),
            other => unreachable!("{other:?} is not asked of whole games"),
        }
    }
}
