//! What each kind of move costs a player.

use serde::Serialize;

use super::Judgement;
use crate::checked::unmeasured;
use crate::{Checked, ensure};

/// What one move costs, or the most that it may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Effort {
    /// Presses of the keyboard.
    pub keys: usize,
    /// Presses of one switch.
    pub switch_presses: usize,
    /// Words that are heard while it is made by keyboard, its own news included.
    pub words: usize,
}

/// The most that any move of one kind has cost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveEffort {
    /// The kind of move.
    pub kind: String,
    /// What it has cost.
    #[serde(flatten)]
    pub effort: Effort,
}

impl Effort {
    fn most(self, other: Self) -> Self {
        Self {
            keys: self.keys.max(other.keys),
            switch_presses: self.switch_presses.max(other.switch_presses),
            words: self.words.max(other.words),
        }
    }
}

pub(super) fn note(efforts: &mut Vec<MoveEffort>, kind: &str, effort: Effort) {
    match efforts.iter_mut().find(|known| known.kind == kind) {
        Some(known) => known.effort = known.effort.most(effort),
        None => efforts.push(MoveEffort { kind: kind.into(), effort }),
    }
}

pub(super) fn judge(efforts: &[MoveEffort], limit: Option<Effort>) -> Checked<Judgement> {
    let Some(limit) = limit else { return Ok(Judgement::NotApplicable("no effort_limit is set")) };
    ensure(!efforts.is_empty(), || unmeasured("no move was made"))?;
    let mut most = Effort::default();
    for MoveEffort { kind, effort } in efforts {
        ensure(effort.keys > 0 && effort.switch_presses > 0, || {
            unmeasured(&format!("{kind:?} was not made both by keys and by switch"))
        })?;
        let costs = [
            ("keys", effort.keys, limit.keys),
            ("switch presses", effort.switch_presses, limit.switch_presses),
            ("words", effort.words, limit.words),
        ];
        for (what, cost, allowed) in costs {
            ensure(cost <= allowed, || format!("{kind:?} takes {cost} {what}, and {allowed} are allowed"))?;
        }
        most = most.most(*effort);
    }
    let Effort { keys, switch_presses, words } = most;
    Ok(Judgement::Held(format!(
        "no move takes over {keys} keys, {switch_presses} switch presses or {words} words"
    )))
}
