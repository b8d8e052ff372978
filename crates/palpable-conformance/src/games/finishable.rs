//! That each way of playing, alone, can do everything.

mod actions;
mod means;

use palpable_runtime::{Game, Gesture, Launch};
use palpable_scene::{Size, key_text};

pub(super) use self::means::Means;
use super::effort::{self, Effort};
use super::playthrough::{Playthrough, Task};
use super::{Games, Judgement};
use crate::cause::{NEVER_HIT, NO_WAY_THERE};
use crate::checked::{during, unmeasured};
use crate::evidence::Evidence;
use crate::position::{Headless, Position};
use crate::{Checked, Way, ensure};

const PHONE: Size = Size::new(390.0, 720.0);
const DESKTOP: Size = Size::new(1280.0, 800.0);
/// The toolkit's own actions that a player needs in every game.
const BUILT_IN: [&str; 3] = ["settings", "help", "find"];
/// Of a game that is not of turns, each way repeats at most this many steps, besides one of each kind.
const MOST_STEPS_REPEATED: usize = 10;

/// One game, played again by one means at one size.
struct Attempt<'a, G: Game> {
    games: &'a Games<'a, G>,
    playthrough: &'a Playthrough<G>,
    means: Means,
    launch: Launch,
    evidence: &'a mut Evidence,
    moves: usize,
}

impl<G: Game> Games<'_, G> {
    pub(super) async fn finishable(
        &self,
        evidence: &mut Evidence,
        progress: &dyn Fn(&str),
    ) -> Checked<Judgement> {
        evidence.moments = self.walkthrough().await?;
        let first = &self.playthroughs[0];
        ensure(!first.turns.is_empty(), || unmeasured("there is nothing for a person to do"))?;
        let mut all_means: Vec<Means> = Way::ALL.map(Means::Way).into();
        if first.is_of_turns() {
            all_means.push(Means::Typed);
        }
        let mut moves = 0;
        for playthrough in &self.playthroughs {
            ensure(playthrough.end.standing().is_none_or(|standing| standing.is_over), || {
                format!(
                    "the bots did not finish in {} moves; if the rules let it end, give the subject moves that do",
                    playthrough.turns.len()
                )
            })?;
            for size in [DESKTOP, PHONE] {
                for &means in &all_means {
                    progress(&format!("finishable by {means}"));
                    let launch =
                        means.way().suit(Launch { size, scale_factor: 1.0, ..self.subject.launch.clone() });
                    let mut attempt = Attempt { games: self, playthrough, means, launch, evidence, moves: 0 };
                    attempt
                        .run()
                        .await
                        .map_err(during(format!("by {means} at {} x {}", size.width, size.height)))?;
                    moves += attempt.moves;
                }
            }
        }
        let actions: usize = first.actions.iter().map(|(_, ids)| ids.len()).sum();
        let ending = if first.is_of_turns() {
            ", finished and started again"
        } else {
            "; it does not say when it is over"
        };
        Ok(Judgement::Held(format!(
            "{} ways at 2 sizes made {moves} moves of {} kinds and reached {actions} actions{ending}",
            all_means.len(),
            first.samples.len()
        )))
    }
}

impl<G: Game> Attempt<'_, G> {
    async fn run(&mut self) -> Checked<()> {
        let playthrough = self.playthrough;
        let budget = self.games.subject.budget.moves;
        let most = if playthrough.is_of_turns() { budget } else { budget.min(MOST_STEPS_REPEATED) };
        let opening = &playthrough.turns[..playthrough.turns.len().min(most)];
        let mut player = self.start(&Position { deal: playthrough.deal, ..Position::start() }).await?;
        for (at, turn) in opening.iter().enumerate() {
            // Some ways are slow, and only a game of turns is sure to wait for them.
            if at > 0 && !playthrough.is_of_turns() {
                player = self.start(&turn.task.position).await?;
            }
            self.make(&mut player, &turn.task).await?;
        }
        let is_new =
            |sample: &&Task<G::Key>| opening.iter().all(|turn| turn.task.route.kind != sample.route.kind);
        for sample in playthrough.samples.iter().filter(is_new) {
            self.make(&mut self.start(&sample.position).await?, sample).await?;
        }
        if playthrough.is_of_turns() {
            if let Some(last) = playthrough.turns[opening.len()..].last() {
                player = self.start(&last.task.position).await?;
                self.make(&mut player, &last.task).await?;
            }
            self.start_again(&mut player).await?;
        }
        // These are the clicks and the keys that other means have made.
        if matches!(self.means, Means::Typed | Means::Way(Way::Drag)) {
            return Ok(());
        }
        for (position, ids) in &playthrough.actions {
            let mut player = self.start(position).await?;
            self.means.come_to_move(&mut player).await?;
            actions::reach(&mut player, self.means.way(), ids).await?;
        }
        if let Some(position) = &playthrough.open_position {
            let mut player = self.start(position).await?;
            self.means.come_to_move(&mut player).await?;
            actions::reach(&mut player, self.means.way(), &BUILT_IN.map(String::from)).await?;
        }
        Ok(())
    }

    async fn start(&self, position: &Position<G::Key>) -> Checked<Headless<G>> {
        let mut player = position.reach(self.games.subject, self.launch.clone()).await?;
        if self.means.way() == Way::ScreenReader {
            player.attach_reader();
        }
        Ok(player)
    }

    async fn make(&mut self, player: &mut Headless<G>, Task { route, .. }: &Task<G::Key>) -> Checked<()> {
        self.means.come_to_move(player).await?;
        if let [gesture @ Gesture::Object(key)] = &route.gestures[..]
            && self.is_reported(key)
        {
            return player.dispatch(gesture).await.map(drop);
        }
        // A player who needs longer can stop the clock.
        if self.means == Means::Way(Way::Switch)
            && player.inspector().is_some()
            && player.host().action("stop-clock").is_some()
        {
            player.play("do stop-clock").await?;
        }
        player.wait_for(&route.gestures[0]).await?;
        player.pressed.clear();
        player.said.clear();
        self.means.make(player, route).await.map_err(during(format!("making {:?}", route.text)))?;
        self.moves += 1;
        let presses = player.pressed.len();
        let words = player.said.iter().flat_map(|text| text.split_whitespace()).count();
        let cost = match self.means {
            Means::Way(Way::Keyboard) => Effort { keys: presses, words, ..Effort::default() },
            Means::Way(Way::Switch) => Effort { switch_presses: presses, ..Effort::default() },
            _ => return Ok(()),
        };
        effort::note(&mut self.evidence.efforts, &route.kind, cost);
        Ok(())
    }

    /// Whether the audit has already found that an object cannot be reached in this way.
    fn is_reported(&self, key: &G::Key) -> bool {
        let cause = match self.means.way() {
            Way::Drag | Way::Click | Way::Touch => &NEVER_HIT,
            Way::Keyboard | Way::Gamepad => &NO_WAY_THERE,
            Way::ScreenReader | Way::Switch => return false,
        };
        let key = key_text(key);
        self.evidence.findings.iter().any(|found| found.group == cause.id && found.key == key)
    }

    async fn start_again(&self, player: &mut Headless<G>) -> Checked<()> {
        self.means.come_to_move(player).await?;
        let end = player
            .standing()
            .filter(|standing| standing.is_over)
            .ok_or("the last move did not end the game")?;
        player.run_action(self.means.way(), "new").await.map_err(during("starting again"))?;
        ensure(player.standing().is_some_and(|standing| standing.moves < end.moves), || {
            "no new game started".into()
        })
    }
}
