//! The steps that lead to a fault, cut down and written as a script.

use palpable_runtime::{Game, Gesture};

use crate::checked::{guarded, minimise};
use crate::position::{Headless, Position};
use crate::{Checked, Subject};

/// The most shorter games that are tried.
const MOST_TRIES: usize = 80;

/// One thing that a person does, with all that the computer does in reply.
#[derive(Clone, Debug)]
pub(super) enum Step<K> {
    Typed(String),
    Gesture(Gesture<K>),
}

impl<K> Step<K> {
    /// Gives the lines of script for it.
    pub(super) async fn take<G: Game<Key = K>>(&self, player: &mut Headless<G>) -> Checked<Vec<String>> {
        let line = match self {
            Self::Typed(text) => {
                let line = format!("play {text}");
                player.play(&line).await?;
                line
            }
            Self::Gesture(gesture) => player.dispatch(gesture).await?,
        };
        let waited = player.rest().await?;
        Ok(if waited > 0.0 { vec![line, format!("wait {waited}")] } else { vec![line] })
    }
}

/// Plays steps on a new game, up to where somebody can move again, and gives that game and its script.
pub(super) async fn replay<G: Game>(
    subject: &Subject<G>,
    deal: u64,
    steps: &[Step<G::Key>],
) -> Checked<(Headless<G>, Vec<String>)> {
    let mut player = Position { deal, ..Position::start() }.reach(subject, subject.launch.clone()).await?;
    let mut lines = player.pass_formalities().await?;
    for step in steps {
        lines.extend(step.take(&mut player).await?);
        lines.extend(player.pass_formalities().await?);
    }
    Ok((player, lines))
}

/// The fewest of `steps` that still show a fault. Those that the rules no longer allow show none.
pub(super) async fn shrink<K: Clone>(
    steps: Vec<Step<K>>,
    mut shows_it: impl AsyncFnMut(&[Step<K>]) -> Checked<bool>,
) -> Checked<Vec<Step<K>>> {
    minimise(steps, MOST_TRIES, async |fewer| Ok(guarded(shows_it(fewer)).await.unwrap_or(false))).await
}

pub(super) async fn how_to_repeat<G: Game>(
    subject: &Subject<G>,
    deal: u64,
    steps: &[Step<G::Key>],
) -> Checked {
    let seed = subject.launch.seed.unwrap_or_default().wrapping_add(deal);
    let (_, lines) = replay(subject, deal, steps).await?;
    if lines.is_empty() {
        return Ok(format!("It is so at the start of seed {seed}."));
    }
    Ok(format!("This script leads there from seed {seed}:\n{}", lines.join("\n")))
}
