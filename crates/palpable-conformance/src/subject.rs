//! What is checked: a game, some of its states, and what is excused.

use std::collections::BTreeMap;
use std::fmt;

use palpable_runtime::{Game, Launch};
use palpable_scene::{Size, Viewport};

use crate::{Effort, Finding, Requirement, Rule};

/// A game to check, on each presenter that its launch offers.
///
/// With no [states](Self::state) given, it finds some by activating objects.
#[must_use]
pub struct Subject<G> {
    pub(crate) launch: Launch,
    pub(crate) game: Box<dyn Fn() -> G>,
    pub(crate) states: Vec<State>,
    pub(crate) waivers: Vec<Waiver>,
    pub(crate) waived_requirements: Vec<(Requirement, String)>,
    pub(crate) only: Vec<String>,
    pub(crate) may_be_missing: Vec<String>,
    pub(crate) sizes: Vec<Size>,
    pub(crate) saved: Vec<(String, BTreeMap<String, String>)>,
    pub(crate) budget: Budget,
    pub(crate) given_moves: Vec<String>,
    pub(crate) effort_limit: Option<Effort>,
    pub(crate) seed: u64,
    pub(crate) random_steps: usize,
    pub(crate) progress: Box<dyn Fn(Progress<'_>)>,
}

/// How much of whole games a check plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// How many games the bots play to the end.
    pub games: usize,
    /// How many moves of each game every way makes from the start, besides one of each kind and the last.
    pub moves: usize,
    /// At how many moments of each game it is stopped and resumed, and its secrets are dealt again.
    pub stops: usize,
}

impl Budget {
    /// For every run of the tests.
    pub const QUICK: Self = Self { games: 1, moves: 2, stops: 12 };
    /// Every way plays whole games. It is the default if `PALPABLE_THOROUGH=1` is in the environment.
    pub const THOROUGH: Self = Self { games: 2, moves: usize::MAX, stops: 200 };
}

/// How far a check has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress<'a> {
    /// The steps that are over.
    pub done: usize,
    /// All the steps.
    pub total: usize,
    /// The step that is starting.
    pub doing: &'a str,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(crate) name: String,
    /// Leads here from the state before.
    pub(crate) script: String,
    pub(crate) viewport: Option<Viewport>,
}

#[derive(Clone, Debug)]
pub(crate) struct Waiver {
    pub(crate) scope: Scope,
    pub(crate) reason: String,
}

#[derive(Clone, Debug)]
pub(crate) enum Scope {
    Object(Rule, String),
    Group(String),
}

impl Waiver {
    pub(crate) fn has_reason(&self) -> bool {
        !self.reason.trim().is_empty()
    }

    pub(crate) fn excuses(&self, finding: &Finding) -> bool {
        let is_in_scope = match &self.scope {
            Scope::Object(rule, key) => finding.rule == *rule && finding.key == *key,
            Scope::Group(id) => finding.group == id,
        };
        is_in_scope && self.has_reason()
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Object(rule, key) => write!(f, "{rule} for {key:?}"),
            Self::Group(id) => write!(f, "the group {id}"),
        }
    }
}

impl State {
    pub(crate) fn new(name: impl Into<String>, script: impl Into<String>) -> Self {
        Self { name: name.into(), script: script.into(), viewport: None }
    }
}

impl<G: Game> Subject<G> {
    /// `game` makes the game afresh, as often as needed. A launch with no seed gets 0.
    pub fn new(launch: Launch, game: impl Fn() -> G + 'static) -> Self {
        let is_thorough = std::env::var_os("PALPABLE_THOROUGH").is_some_and(|value| value == "1");
        Self {
            launch: Launch { seed: launch.seed.or(Some(0)), ..launch },
            game: Box::new(game),
            states: Vec::new(),
            waivers: Vec::new(),
            waived_requirements: Vec::new(),
            only: Vec::new(),
            may_be_missing: Vec::new(),
            sizes: Vec::new(),
            saved: Vec::new(),
            budget: if is_thorough { Budget::THOROUGH } else { Budget::QUICK },
            given_moves: Vec::new(),
            effort_limit: None,
            seed: 0,
            random_steps: 150,
            progress: Box::new(|_| {}),
        }
    }

    /// Adds the state that a headless script leads to from the one before. The game's start comes first.
    pub fn state(mut self, name: impl Into<String>, script: impl Into<String>) -> Self {
        self.states.push(State::new(name, script));
        self
    }

    /// Adds a state with a viewport of its own to be shown in. Other states are given one by the kit.
    pub fn state_in(
        mut self,
        name: impl Into<String>,
        script: impl Into<String>,
        viewport: Viewport,
    ) -> Self {
        self.states.push(State { viewport: Some(viewport), ..State::new(name, script) });
        self
    }

    /// Excuses one object, by its key as a [`Finding`](crate::Finding) gives it, from one rule.
    ///
    /// It is still reported, with the reason. A blank reason excuses nothing.
    pub fn waive(mut self, rule: Rule, key: impl Into<String>, reason: impl Into<String>) -> Self {
        self.waivers.push(Waiver { scope: Scope::Object(rule, key.into()), reason: reason.into() });
        self
    }

    /// Excuses every finding of a [`Group`](crate::Group), by its id, such as `small-target/board`.
    pub fn waive_group(mut self, id: impl Into<String>, reason: impl Into<String>) -> Self {
        self.waivers.push(Waiver { scope: Scope::Group(id.into()), reason: reason.into() });
        self
    }

    /// Lets the check pass though a requirement does not. It is reported as waived, with the reason.
    pub fn waive_requirement(mut self, requirement: Requirement, reason: impl Into<String>) -> Self {
        self.waived_requirements.push((requirement, reason.into()));
        self
    }

    /// Lets the check pass where these presenters cannot mount, as on a machine with no GPU.
    pub fn allow_missing(mut self, presenters: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.may_be_missing.extend(presenters.into_iter().map(Into::into));
        self
    }

    /// Has the audit look at this size, and any others so named, in place of the launch's.
    pub fn size(mut self, width: f64, height: f64) -> Self {
        self.sizes.push(Size::new(width, height));
        self
    }

    /// Has the audit also look at the game as it opens on these [saves](crate::Harness::saves).
    pub fn saved(mut self, name: impl Into<String>, saves: BTreeMap<String, String>) -> Self {
        self.saved.push((name.into(), saves));
        self
    }

    /// Sets how much of whole games is played.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Gives the typed moves that people make first, for a game such as a puzzle that the bots cannot finish.
    ///
    /// Only that one game is then played.
    pub fn moves(self, moves: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { given_moves: moves.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets the most that any one move may cost a player.
    pub fn effort_limit(self, limit: Effort) -> Self {
        Self { effort_limit: Some(limit), ..self }
    }

    /// Checks only this presenter and any others so named.
    pub fn presenter(mut self, name: impl Into<String>) -> Self {
        self.only.push(name.into());
        self
    }

    /// Sets the seed of sampled points and of the random player, and that player's steps on each presenter.
    pub fn random(self, seed: u64, steps: usize) -> Self {
        Self { seed, random_steps: steps, ..self }
    }

    /// Has `report` called before each step.
    pub fn on_progress(self, report: impl Fn(Progress<'_>) + 'static) -> Self {
        Self { progress: Box::new(report), ..self }
    }
}

impl<G> fmt::Debug for Subject<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subject")
            .field("title", &self.launch.title)
            .field("states", &self.states)
            .finish_non_exhaustive()
    }
}
