//! Information-set Monte Carlo tree search.

use std::fmt;
use std::task::Poll;

use crate::walk::{Plan, Walk};
use crate::{Bot, Chance, Choice, Effects, Knowledge, Level, Playout, Seat, TurnBased};

/// The work of one call, counted in moves offered.
const WORK_OF_A_SLICE: usize = 50_000;
/// A move in the tree costs this many times what it does in a playout, since it is listed with its choices.
const WORK_IN_THE_TREE: usize = 6;
/// The least that a game costs if it ends in an appraisal, which is no move but takes time.
const WORK_OF_AN_APPRAISAL: usize = 500;
/// How much a move that has been tried less is preferred.
const CURIOSITY: f64 = 0.8;
const ROOT: usize = 0;

/// The bot that every game has.
///
/// Again and again it guesses the secrets, plays the game out at random, and learns which moves tend to win. It knows
/// nothing else of the game, so it suits those that random play ends within a few hundred moves.
pub struct Search<T: TurnBased> {
    seen: T::Seen,
    seat: Seat,
    chance: Chance,
    playout: Playout<T>,
    /// How much work it may do in all.
    budget: usize,
    nodes: Vec<Node<T::Move>>,
}

struct Node<M> {
    /// The move that leads here, and who makes it. The root has none.
    entry: Option<(Seat, Choice<M>)>,
    children: Vec<usize>,
    visits: f64,
    /// How often it could have been chosen. In another guess, it may not be legal.
    chances: f64,
    /// The sum of what its games were worth to the seat that moves.
    reward: f64,
}

impl<M> Node<M> {
    fn new(entry: Option<(Seat, Choice<M>)>) -> Self {
        Self { entry, children: Vec::new(), visits: 0.0, chances: 1.0, reward: 0.0 }
    }

    fn promise(&self) -> f64 {
        // Systems' own logarithms differ in the last bit, which is enough to break a tie another way.
        self.reward / self.visits + CURIOSITY * (libm::log(self.chances) / self.visits).sqrt()
    }
}

impl<T: TurnBased> Search<T> {
    /// A search for the move of `seat`, which knows `seen`.
    pub fn new(seen: T::Seen, seat: Seat, level: Level, mut chance: Chance) -> Self {
        let budget = match level {
            Level::Random => 1,
            Level::Easy => 5_000,
            Level::Normal => 40 * WORK_OF_A_SLICE,
            Level::Hard => 400 * WORK_OF_A_SLICE,
        };
        let playout = Playout::new(Chance::new(chance.seed()));
        Self { seen, seat, chance, playout, budget, nodes: vec![Node::new(None)] }
    }

    /// Plays one guessed game: down the tree, one new move, and then at random.
    fn try_a_game(&mut self) {
        let work_before = self.playout.work;
        let mut state = self.seen.guess(&mut self.chance);
        let mut path = Vec::new();
        let mut at = ROOT;
        while at == ROOT || (self.nodes[at].visits > 0.0 && state.appraise(self.seat).is_none()) {
            let seat = if at == ROOT { Some(self.seat) } else { state.turn().seats().first().copied() };
            let Some(child) = seat.and_then(|seat| self.descend(at, &state, seat)) else { break };
            if let Some((seat, choice)) = &self.nodes[child].entry {
                state.play(*seat, &choice.chosen, &mut Effects::silent(&mut self.chance));
            }
            path.push(child);
            at = child;
        }
        let outcome = self.playout.finish(&mut state);
        for at in path {
            let node = &mut self.nodes[at];
            node.visits += 1.0;
            if let Some((seat, _)) = node.entry {
                let appraisal = state.appraise(seat);
                node.reward += appraisal.unwrap_or_else(|| outcome.reward(seat));
                if appraisal.is_some() {
                    self.playout.work = self.playout.work.max(work_before + WORK_OF_AN_APPRAISAL);
                }
            }
        }
    }

    /// The child to go to: a move that has not been tried, or else the most promising.
    fn descend(&mut self, at: usize, state: &T, seat: Seat) -> Option<usize> {
        // A node must get the same sample of numbers each time, or it would never run out of new moves.
        let moves = Walk::sample(state, seat, Plan::Several, Chance::new(at as u64));
        self.playout.work += WORK_IN_THE_TREE * (moves.len() + 1);
        if at == ROOT && moves.len() <= 1 {
            self.budget = 0;
        }
        let mut tried = Vec::new();
        let mut untried = Vec::new();
        for listed in moves {
            let is_same = |&child: &usize| {
                let entry = self.nodes[child].entry.as_ref();
                entry.is_some_and(|(mover, choice)| *mover == seat && choice.chosen == listed.choice.chosen)
            };
            match self.nodes[at].children.iter().copied().find(is_same) {
                Some(child) if tried.contains(&child) => {}
                Some(child) => tried.push(child),
                None => untried.push(listed.choice),
            }
        }
        for &child in &tried {
            self.nodes[child].chances += 1.0;
        }
        if untried.is_empty() {
            return tried
                .into_iter()
                .max_by(|&a, &b| self.nodes[a].promise().total_cmp(&self.nodes[b].promise()));
        }
        let choice = untried.swap_remove(self.chance.index(untried.len()));
        let child = self.nodes.len();
        self.nodes.push(Node::new(Some((seat, choice))));
        self.nodes[at].children.push(child);
        Some(child)
    }

    fn best(&self) -> Option<Choice<T::Move>> {
        let children = self.nodes[ROOT].children.iter().map(|&child| &self.nodes[child]);
        let best = children.max_by(|a, b| (a.visits + a.reward).total_cmp(&(b.visits + b.reward)))?;
        best.entry.clone().map(|(_, choice)| choice)
    }
}

impl<T: TurnBased> Bot<T::Move> for Search<T> {
    fn think(&mut self) -> Poll<Option<Choice<T::Move>>> {
        let pause_at = self.playout.work + WORK_OF_A_SLICE;
        while self.playout.work < self.budget {
            if self.playout.work >= pause_at {
                return Poll::Pending;
            }
            self.try_a_game();
        }
        Poll::Ready(self.best())
    }
}

impl<T: TurnBased> fmt::Debug for Search<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("nodes", &self.nodes.len()).finish_non_exhaustive()
    }
}
