//! That states differ, reach the presenter, and show at any viewport.

use palpable_runtime::{Game, Launch};
use palpable_scene::{Size, Viewport};

use super::{Trial, during};
use crate::evidence::Evidence;
use crate::picture::Blocks;
use crate::player::Player;
use crate::tour::{Look, unpresented};
use crate::{Checked, Driver, ensure};

/// The viewports that states take in turn: the launch's width, height and scale factor, each times this.
const VIEWPORTS: [[f64; 3]; 4] = [[0.5, 0.55, 1.5], [0.4, 0.35, 2.0], [1.1, 0.5, 1.0], [0.45, 0.7, 1.25]];

impl<G: Game, D: Driver<G>> Trial<'_, G, D> {
    pub(super) async fn fit(&self) -> Checked {
        let states = self.tour.states.len();
        ensure(states > 1, || {
            "activating its objects changes nothing that shows; give the subject states".into()
        })?;
        let mut before = None::<(Look, Blocks)>;
        let mut fewest = usize::MAX;
        let launch = Launch { presenter: Some(self.fallback()), ..self.full_size() };
        self.in_each_state(&mut self.start_as(launch, 0).await?, async |player, _| {
            let now = (Look::of(player)?, Blocks::of(&player.expected()?));
            if let Some((look, picture)) = &before {
                fewest = fewest.min(now.1.probes(picture).len());
                ensure(now.0.differs_from(look) && fewest > 0, || {
                    "the game looks as it did in the state before".into()
                })?;
            }
            before = Some(now);
            Ok(())
        })
        .await?;
        Ok(format!("{states} states, each told from the one before by at least {fewest} probes"))
    }

    pub(super) async fn shown(&self, evidence: &mut Evidence) -> Checked {
        let mut plain = unpresented(self.subject).await?;
        let mut before = None::<Blocks>;
        let mut probes = 0;
        let mut player = self.start_as(self.full_size(), 0).await?;
        self.in_each_state(&mut player, async |player, at| {
            if at == self.tour.richest || at == 0 {
                evidence.pictures.insert(self.presenter.into(), player.screenshot().await?);
            }
            let (picture, expected) = player.must_show(self.presenter).await?;
            if let Some(before) = before.replace(expected.clone()) {
                probes += Blocks::of(&picture).must_have_left(&before, &expected)?;
            }
            let due = player.host().with_frame(|frame| (frame.camera, frame.marks.to_vec()));
            ensure(player.log.borrow().given == Some(due), || {
                "the presenter was given another camera or other marks".into()
            })?;
            plain.reach(&self.tour.states[at].script).await?;
            self.snapshot(player)
                .must_equal(&self.snapshot(&mut plain))
                .map_err(during("with this presenter"))
        })
        .await?;
        let rough: String = player.host().approximations().iter().map(|rough| format!("; {rough}")).collect();
        Ok(format!("{} pictures read back and {probes} probes looked at{rough}", self.tour.states.len()))
    }

    pub(super) async fn viewport(&self) -> Checked {
        let home = self.subject.launch.viewport();
        let is_fixed = self
            .launch()
            .presenters
            .iter()
            .any(|offer| offer.name() == self.presenter && offer.is_fixed_viewport());
        let mut player = self.start_as(self.full_size(), 0).await?;
        let mut seen = Vec::new();
        self.in_each_state(&mut player, async |player, at| {
            let [width, height, scale] = VIEWPORTS[at % VIEWPORTS.len()];
            let size = Size::new(home.size.width * width, home.size.height * height).ceil();
            let own = self.tour.states[at]
                .viewport
                .unwrap_or(Viewport { size, scale_factor: home.scale_factor * scale });
            let name = format!("{} x {} at {}", own.size.width, own.size.height, own.scale_factor);
            let changes = own != player.host().camera().viewport();
            resize(player, own, is_fixed && changes).await?;
            player.must_show(self.presenter).await.map_err(during(&name))?;
            resize(player, own, false).await?;
            seen.push(name);
            resize(player, home, is_fixed && own != home).await
        })
        .await?;
        resize(&mut player, Viewport { size: Size::ZERO, ..home }, false).await?;
        player.draw().await?;
        resize(&mut player, home, false).await?;
        player.must_show(self.presenter).await.map_err(during("after being minimised"))?;
        Ok(format!(
            "shown in {}, {}",
            seen.join(", "),
            if is_fixed { "remounted at each change" } else { "with no remount" }
        ))
    }
}

async fn resize<G: Game, D: Driver<G>>(
    player: &mut Player<G, D>,
    to: Viewport,
    remounts: bool,
) -> Checked<()> {
    let before = player.log.borrow().mounts.len();
    let line = format!("resize {} {} {}", to.size.width, to.size.height, to.scale_factor);
    player.reach(&line).await?;
    let mounts = player.log.borrow().mounts.len() - before;
    ensure(mounts == usize::from(remounts), || format!("`{line}` caused {mounts} mounts"))
}
