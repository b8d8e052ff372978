//! That a game which is stopped and started again is the same game.

use palpable_runtime::{Game, Host, Inspector};
use palpable_scene::{Layer, NodeRef, Role};

use super::playthrough::{Likeness, Playthrough};
use super::repeating::{how_to_repeat, replay};
use super::{Games, Judgement};
use crate::checked::unmeasured;
use crate::position::{Headless, Position};
use crate::{Checked, ensure, spread};

/// The label of each piece and place.
pub(super) fn board_in_words<G: Game>(host: &Host<G>) -> Vec<String> {
    let is_piece = |object: &NodeRef<'_>| {
        object.layer() == Layer::Board && object.semantics().role != Some(Role::Readout)
    };
    host.scene().tree().objects().filter(is_piece).map(|object| object.label().into()).collect()
}

impl<G: Game> Games<'_, G> {
    pub(super) async fn resumable(&self) -> Checked<Judgement> {
        let mut stops = 0;
        for playthrough in &self.playthroughs {
            if !playthrough.is_of_turns() && !self.keeps_its_board(playthrough).await? {
                continue;
            }
            for at in spread(0..playthrough.turns.len(), self.subject.budget.stops) {
                stops += 1;
                if let Err(problem) = self.stop_at(playthrough, at).await {
                    let script =
                        how_to_repeat(self.subject, playthrough.deal, &playthrough.steps()[..at]).await?;
                    return Err(format!("{problem}.\n{script}"));
                }
            }
        }
        if stops == 0 && !self.playthroughs[0].is_of_turns() {
            return Ok(Judgement::NotApplicable("the game does not save its board"));
        }
        ensure(stops > 0, || unmeasured("no person had a move"))?;
        Ok(Judgement::Held(format!("stopped at {stops} moves, it went on as the same game")))
    }

    /// Whether a game that is not of turns ever opens on its saves as anything but a new one.
    async fn keeps_its_board(&self, playthrough: &Playthrough<G>) -> Checked<bool> {
        let steps = playthrough.steps();
        for count in [steps.len(), steps.len() / 4] {
            let (player, _) = replay(self.subject, playthrough.deal, &steps[..count]).await?;
            let resumed = self.start_again(player, playthrough.deal).await?;
            if playthrough
                .turns
                .first()
                .is_some_and(|first| first.board != board_in_words(resumed.driver.peek()))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    async fn stop_at(&self, playthrough: &Playthrough<G>, at: usize) -> Checked<()> {
        let turn = &playthrough.turns[at];
        let player = turn.task.position.reach(self.subject, self.subject.launch.clone()).await?;
        let mut resumed = self.start_again(player, playthrough.deal).await?;
        let Some(is_like) = &turn.is_like else { return must_show(&resumed, &turn.board) };
        ensure(is_like(resumed.driver.peek().game()), || "started again, it is in another position".into())?;
        must_show(&resumed, &turn.board)?;

        // This time it is stopped before the computer can reply.
        resumed.play(&format!("play {}", turn.task.route.text)).await?;
        let resumed = self.start_again(resumed, playthrough.deal).await?;
        let at_the_end: Option<Likeness<G>> = playthrough.end.inspector().map(Inspector::likeness);
        let is_like = playthrough.turns.get(at + 1).map_or(&at_the_end, |next| &next.is_like);
        ensure(is_like.as_ref().is_some_and(|is_like| is_like(resumed.driver.peek().game())), || {
            format!("started again after {:?}, it comes to another position", turn.task.route.text)
        })
    }

    async fn start_again(&self, mut player: Headless<G>, deal: u64) -> Checked<Headless<G>> {
        player.host().close();
        let position = Position { deal, saves: player.saves()?, ..Position::start() };
        let mut resumed = position.reach(self.subject, self.subject.launch.clone()).await?;
        resumed.pass_formalities().await?;
        Ok(resumed)
    }
}

fn must_show<G: Game>(resumed: &Headless<G>, board: &[String]) -> Checked<()> {
    let now = board_in_words(resumed.driver.peek());
    let same = now.iter().zip(board).take_while(|(a, b)| a == b).count();
    let quote = |labels: &[String]| labels.get(same).map_or("nothing".into(), |label| format!("{label:?}"));
    ensure(now == board, || format!("started again, it has {} in place of {}", quote(&now), quote(board)))
}
