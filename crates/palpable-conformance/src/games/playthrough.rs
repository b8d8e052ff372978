//! One game played through, with all that the requirements and the audit want to come back to.

use palpable_runtime::{Game, Gesture, Inspector, Route};

use super::exploring::Explorer;
use super::repeating::Step;
use super::resumable::board_in_words;
use super::unsaid::Listener;
use crate::checked::during;
use crate::player::open_actions;
use crate::position::{Headless, PATIENT_RESTS, Position};
use crate::screen::{Features, Screen};
use crate::{Checked, Finding, Subject};

/// A game that people have not finished in this many moves is given up.
const MOST_MOVES: usize = 1000;
/// A game that is not of turns is explored for as many steps as the budget has stops, within these bounds.
const FEWEST_STEPS: usize = 16;
const MOST_STEPS: usize = 60;

pub(super) struct Playthrough<G: Game> {
    pub(super) deal: u64,
    /// The moves that people made, in order.
    pub(super) turns: Vec<Turn<G>>,
    /// The first move of each kind that was on offer.
    pub(super) samples: Vec<Task<G::Key>>,
    /// The ids of the game's actions, each with the first position at which it could be done.
    pub(super) actions: Vec<(Position<G::Key>, Vec<String>)>,
    /// The first position with no dialog, where the toolkit's own actions should be in reach.
    pub(super) open_position: Option<Position<G::Key>>,
    pub(super) screens: Vec<Screen<G::Key>>,
    /// What was unsaid, with the steps that lead to it.
    pub(super) silences: Vec<(Finding, Vec<Step<G::Key>>)>,
    /// How many changes of an object's picture were listened to.
    pub(super) changes: usize,
    /// The game as it was left.
    pub(super) end: Headless<G>,
}

/// A move, and where it can be made.
#[derive(Clone)]
pub(super) struct Task<K> {
    pub(super) position: Position<K>,
    pub(super) route: Route<K>,
}

pub(super) struct Turn<G: Game> {
    pub(super) task: Task<G::Key>,
    pub(super) step: Step<G::Key>,
    /// What the board said before it.
    pub(super) board: Vec<String>,
    /// In a game of turns, whether another stands where this one did before it.
    pub(super) is_like: Option<Likeness<G>>,
}

pub(super) type Likeness<G> = Box<dyn Fn(&G) -> bool>;

impl<G: Game> Playthrough<G> {
    pub(super) async fn play(subject: &Subject<G>, deal: u64, listens: bool) -> Checked<Self> {
        let start = Position { deal, ..Position::start() };
        let mut playthrough = Self {
            deal,
            turns: Vec::new(),
            samples: Vec::new(),
            actions: Vec::new(),
            open_position: None,
            screens: Vec::new(),
            silences: Vec::new(),
            changes: 0,
            end: start.reach(subject, subject.launch.clone()).await?,
        };
        let mut listener = listens.then(Listener::default);
        if playthrough.end.inspector().is_some() {
            playthrough.play_turns(subject, &mut listener).await?;
            playthrough.look_aside(subject, listens).await?;
        } else {
            playthrough.explore(subject, start, &mut listener).await?;
        }
        playthrough.changes += listener.map_or(0, |listener| listener.changes);
        Ok(playthrough)
    }

    pub(super) fn is_of_turns(&self) -> bool {
        self.end.inspector().is_some()
    }

    pub(super) fn steps(&self) -> Vec<Step<G::Key>> {
        self.turns.iter().map(|turn| turn.step.clone()).collect()
    }

    async fn play_turns(&mut self, subject: &Subject<G>, listener: &mut Option<Listener>) -> Checked<()> {
        self.end.pass_formalities().await?;
        loop {
            let position = Position { deal: self.deal, saves: self.end.saves()?, ..Position::start() };
            self.note_position(
                &position,
                &format!("after {} moves", self.end.standing().map_or(0, |now| now.moves)),
            );
            let Some(inspector) = self.end.inspector() else { break };
            if inspector.standing().is_over || self.turns.len() == MOST_MOVES {
                break;
            }
            let route = match subject.given_moves.get(self.turns.len()) {
                Some(text) => Some(inspector.route(text).map_err(during("a given move"))?),
                None => inspector.advice(),
            };
            // A game that is stuck is not finishable, and a leak may be why.
            let Some(route) = route else { break };
            for sample in inspector.samples() {
                if self.samples.iter().all(|known| known.route.kind != sample.kind) {
                    self.samples.push(Task { position: position.clone(), route: sample });
                }
            }
            let step = Step::Typed(route.text.clone());
            self.take_turn(Task { position, route }, step, listener).await?;
            self.end.pass_formalities().await?;
        }
        Ok(())
    }

    /// Activates objects and does actions, each kind at least once.
    async fn explore(
        &mut self,
        subject: &Subject<G>,
        mut position: Position<G::Key>,
        listener: &mut Option<Listener>,
    ) -> Checked<()> {
        let mut explorer = Explorer::new(subject.seed ^ self.deal);
        for _ in 0..subject.budget.stops.clamp(FEWEST_STEPS, MOST_STEPS) {
            self.note_position(&position, &format!("after {} steps", self.turns.len()));
            let mut route = explorer.next(self.end.driver.peek());
            for _ in 0..PATIENT_RESTS {
                if route.is_none() {
                    self.end.rest().await?;
                    route = explorer.next(self.end.driver.peek());
                }
            }
            let Some(route) = route else { break };
            let task = Task { position: position.clone(), route };
            if self.samples.iter().all(|known| known.route.kind != task.route.kind) {
                self.samples.push(task.clone());
            }
            let gesture = task.route.gestures[0].clone();
            self.take_turn(task, Step::Gesture(gesture.clone()), listener).await?;
            let has_quit = self.end.host().is_closed();
            if has_quit {
                self.turns.pop();
            } else {
                position.gestures.push(gesture);
            }
            // Time that the position does not hold would make it another game.
            if has_quit || listener.as_ref().is_some_and(|listener| listener.has_waited) {
                self.end = position.reach(subject, subject.launch.clone()).await?;
            }
        }
        Ok(())
    }

    async fn take_turn(
        &mut self,
        task: Task<G::Key>,
        step: Step<G::Key>,
        listener: &mut Option<Listener>,
    ) -> Checked<()> {
        let board = board_in_words(self.end.driver.peek());
        let is_like = self.end.inspector().map(Inspector::likeness);
        self.turns.push(Turn { task, step: step.clone(), board, is_like });
        let Some(listener) = listener else { return step.take(&mut self.end).await.map(drop) };
        for finding in listener.follow(&mut self.end, &step).await? {
            self.note_silence(finding, self.steps());
        }
        Ok(())
    }

    fn note_silence(&mut self, finding: Finding, steps: Vec<Step<G::Key>>) {
        if self.silences.iter().all(|(known, _)| (known.rule, &known.key) != (finding.rule, &finding.key)) {
            self.silences.push((finding, steps));
        }
    }

    fn note_position(&mut self, position: &Position<G::Key>, name: &str) {
        let host = self.end.driver.peek();
        let is_new = |id: &String| self.actions.iter().all(|(_, known)| !known.contains(id));
        let actions: Vec<String> =
            open_actions(host).into_iter().map(|action| action.id).filter(is_new).collect();
        if !actions.is_empty() {
            self.actions.push((position.clone(), actions));
        }
        if host.interaction().modal().is_none() && self.open_position.is_none() {
            self.open_position = Some(position.clone());
        }
        self.note_screen(name.into(), position.clone(), Features::of(host));
    }

    fn note_screen(&mut self, name: String, position: Position<G::Key>, features: Features) {
        if self.screens.iter().all(|known| known.features != features) {
            self.screens.push(Screen { name, position, features });
        }
    }

    /// Goes part of the way through each kind of move, and does each action, to see what screens those lead to.
    async fn look_aside(&mut self, subject: &Subject<G>, listens: bool) -> Checked<()> {
        for Task { position, route } in self.samples.clone() {
            let mut player = position.reach(subject, subject.launch.clone()).await?;
            self.note_screen("a hand-over".into(), position.clone(), Features::of(player.driver.peek()));
            player.pass_formalities().await?;
            for made in 1..route.gestures.len() {
                player.dispatch(&route.gestures[made - 1]).await?;
                let name = format!("choice {made} of {:?}", route.text);
                self.note_screen(
                    name,
                    position.and_then(&route.gestures[..made]),
                    Features::of(player.driver.peek()),
                );
            }
        }
        let mut actions = Vec::new();
        for (position, ids) in &self.actions {
            actions.extend(ids.iter().map(|id| (position.clone(), id.clone())));
        }
        let first_actions = self.actions.first().map_or(0, |(_, ids)| ids.len());
        for (at, (position, id)) in actions.into_iter().enumerate() {
            let mut player = position.reach(subject, subject.launch.clone()).await?;
            player.pass_formalities().await?;
            // A game that is over opens with nobody at the screen, and so with nothing of theirs to take back.
            if !open_actions(player.driver.peek()).iter().any(|action| action.id == id) {
                for (_, ids) in &mut self.actions {
                    ids.retain(|known| *known != id);
                }
                continue;
            }
            let gesture = Gesture::Action(id.clone());
            let step = Step::Gesture(gesture.clone());
            // Only at the start is the action its own whole script.
            if listens && at < first_actions {
                for finding in Listener::default().follow(&mut player, &step).await? {
                    self.note_silence(finding, vec![step.clone()]);
                }
            } else {
                player.dispatch(&gesture).await?;
            }
            self.note_screen(
                format!("after {id:?}"),
                position.and_then(&[gesture]),
                Features::of(player.driver.peek()),
            );
        }
        Ok(())
    }
}
