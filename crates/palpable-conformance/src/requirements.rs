//! What every presenter is held to, with every game.

mod keyboard;
mod mirror;
mod picking;
mod pressing;
mod random;
mod showing;
mod switching;

use std::marker::PhantomData;

use palpable_runtime::{Game, Launch};

use crate::checked::during;
use crate::evidence::Evidence;
use crate::player::{Player, Snapshot};
use crate::tour::Tour;
use crate::{Checked, Driver, Requirement, Subject};

/// Requirements that are not about detail draw at most this many pixels a side, which spares a software GPU.
const COARSE: f64 = 480.0;

/// A subject on one presenter.
pub(crate) struct Trial<'a, G, D> {
    subject: &'a Subject<G>,
    tour: &'a Tour,
    presenter: &'a str,
    /// The presenters under test that can mount, this one included.
    mountable: &'a [String],
    driver: PhantomData<D>,
}

impl<'a, G: Game, D: Driver<G>> Trial<'a, G, D> {
    pub(crate) fn new(
        subject: &'a Subject<G>,
        tour: &'a Tour,
        presenter: &'a str,
        mountable: &'a [String],
    ) -> Self {
        Self { subject, tour, presenter, mountable, driver: PhantomData }
    }

    pub(crate) async fn run(&self, requirement: Requirement, evidence: &mut Evidence) -> Checked {
        match requirement {
            Requirement::Fit => self.fit().await,
            Requirement::Offered => self.offered().await,
            Requirement::Shown => self.shown(evidence).await,
            Requirement::Switching => self.switching().await,
            Requirement::Disposal => self.disposal().await,
            Requirement::Failure => self.failure().await,
            Requirement::Viewport => self.viewport().await,
            Requirement::Agreement => self.agreement(evidence).await,
            Requirement::Press => self.press().await,
            Requirement::Keyboard => self.keyboard().await,
            Requirement::Mirror => self.mirror().await,
            Requirement::RandomPlay => self.random_play().await,
            other => unreachable!("{other:?} is not asked of presenters"),
        }
    }

    fn launch(&self) -> Launch {
        let launch = &self.subject.launch;
        Launch { scale_factor: launch.scale_factor.min(COARSE / launch.size.max_side()), ..self.full_size() }
    }

    fn full_size(&self) -> Launch {
        // Its files would be read again at each start, for a recording that only the random player takes.
        Launch {
            presenter: Some(self.presenter.into()),
            inputs: Default::default(),
            ..self.subject.launch.clone()
        }
    }

    fn fallback(&self) -> String {
        self.subject
            .launch
            .fallback
            .clone()
            .unwrap_or_else(|| self.subject.launch.presenters[0].name().into())
    }

    /// The presenter for input in a state. After the first, it is the game that is on trial, and a GPU is slow to start.
    fn presenter_for(&self, state: usize) -> String {
        if state == 0 { self.presenter.into() } else { self.fallback() }
    }

    /// A new game on the launch's presenter, played as far as a state.
    async fn start_as(&self, launch: Launch, state: usize) -> Checked<Player<G, D>> {
        let presenter = launch.presenter.clone().unwrap_or_default();
        let mut player = Player::start(launch, (self.subject.game)()).await?;
        for state in &self.tour.states[..=state] {
            player.reach(&state.script).await?;
        }
        player.must_be_on(&presenter).map(|()| player)
    }

    async fn start(&self, state: usize) -> Checked<Player<G, D>> {
        self.start_as(self.launch(), state).await
    }

    fn snapshot<E: Driver<G>>(&self, player: &mut Player<G, E>) -> Snapshot {
        player.snapshot(&self.subject.launch.presenter_names())
    }

    /// Plays through the states, and checks each by its number.
    async fn in_each_state(
        &self,
        player: &mut Player<G, D>,
        mut check: impl AsyncFnMut(&mut Player<G, D>, usize) -> Checked<()>,
    ) -> Checked<()> {
        for (at, state) in self.tour.states.iter().enumerate() {
            player.reach(&state.script).await?;
            check(player, at).await.map_err(|problem| format!("in state {:?}, {problem}", state.name))?;
        }
        Ok(())
    }
}
