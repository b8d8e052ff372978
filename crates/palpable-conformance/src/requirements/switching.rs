//! That presenters come, go and fail by the rules.

use palpable_interact::Command;
use palpable_present::{Failure, Offer, Status};
use palpable_runtime::Game;
use palpable_vello::VelloCpu;

use super::{Trial, during};
use crate::checked::unmeasured;
use crate::player::Player;
use crate::{Checked, Driver, ensure};

/// A count is a leak if it rises with all but [`RESTS`] of this many mounts. Other threads move it too, but not in step.
const LEAKY_ROUNDS: usize = 16;
const RESTS: usize = 3;

impl<G: Game, D: Driver<G>> Trial<'_, G, D> {
    pub(super) async fn offered(&self) -> Checked {
        // Only that the others are asked for matters here, and a GPU is slow to start.
        let mut launch = self.launch();
        for offer in &mut launch.presenters {
            if offer.name() != self.presenter && offer.name() != self.fallback() {
                *offer =
                    Offer::new(offer.name(), |_| Err::<VelloCpu, _>(Failure::new("it is not under test")));
            }
        }
        let mut player = self.start_as(launch, 0).await?;
        let names = self.subject.launch.presenter_names();
        let twice = names.iter().enumerate().find(|(at, name)| names[..*at].contains(name));
        twice.map_or(Ok(()), |(_, name)| Err(format!("two presenters are registered as {name:?}")))?;
        let before = self.snapshot(&mut player);
        ensure(player.play("presenter no such presenter").await.is_err(), || {
            "an unknown presenter was accepted".into()
        })?;
        ensure(player.log.borrow().mounts.len() == 1, || {
            "asking for an unknown presenter mounted one".into()
        })?;
        player.must_be_on(self.presenter)?;
        self.snapshot(&mut player).must_equal(&before).map_err(during("on a refusal"))?;
        let round = names.iter().cycle().skip_while(|name| *name != self.presenter).skip(1).take(names.len());
        for name in round {
            let was_on = player.must_be_on(name).is_ok();
            let mounts = player.log.borrow().mounts.len();
            player.command(Command::NextPresenter).await?;
            let tried = player.log.borrow().mounts.get(mounts).map(|mount| mount.name.clone());
            ensure(tried.as_ref() == (!was_on).then_some(name), || {
                format!(
                    "the key for the next presenter should offer {name}, but offered {}",
                    tried.as_deref().unwrap_or("none")
                )
            })?;
        }
        Ok(format!("the player is offered {}; an unknown name mounted nothing", names.join(", ")))
    }

    pub(super) async fn switching(&self) -> Checked {
        let mut player = self.start(self.tour.richest).await?;
        player.draw().await?;
        let before = self.snapshot(&mut player);
        ensure(!before.selected.is_empty() || !self.tour.can_select, || {
            unmeasured("nothing is selected in any state; give the subject one in which something is")
        })?;
        let fallback = self.fallback();
        let mut others: Vec<&String> = self.mountable.iter().filter(|name| *name != self.presenter).collect();
        if fallback != self.presenter && !others.contains(&&fallback) {
            others.push(&fallback);
        }
        for (from, to) in
            others.iter().flat_map(|other| [(self.presenter, other.as_str()), (other, self.presenter)])
        {
            player.play(&format!("presenter {to}")).await?;
            player.must_be_on(to)?;
            self.snapshot(&mut player).must_equal(&before).map_err(during(format!("from {from} to {to}")))?;
            player.draw().await?;
        }
        if others.is_empty() {
            remount(&mut player).await?;
            self.snapshot(&mut player).must_equal(&before)?;
        }
        player.must_show(self.presenter).await.map_err(during("on coming back"))?;
        let most = player.log.borrow().most_alive;
        ensure(most == 1, || format!("{most} presenters were mounted at once"))?;
        let route =
            others.iter().map(|name| format!("to {name} and back")).reduce(|a, b| format!("{a}, {b}"));
        let route = route.unwrap_or_else(|| "a remount, there being no other presenter,".into());
        Ok(format!(
            "{route} kept {} objects, {} selected, and focus on {}",
            before.objects.len(),
            before.selected.len(),
            before.focus.as_deref().unwrap_or("nothing")
        ))
    }

    pub(super) async fn disposal(&self) -> Checked {
        let mut player = self.start(0).await?;
        let mut rounds = Vec::<Vec<(&str, usize)>>::new();
        loop {
            player.draw().await?;
            player.must_be_on(self.presenter)?;
            player.host().suspend();
            rounds.push(player.driver.resources());
            must_be_freed(&mut player)?;
            let first = &rounds[0];
            ensure(!first.is_empty(), || unmeasured("this platform counts no resources"))?;
            let last = &rounds[rounds.len() - 1];
            let rests = |at: usize| rounds.windows(2).filter(|pair| pair[1][at].1 <= pair[0][at].1).count();
            match (0..first.len()).find(|&at| rests(at) < RESTS) {
                Some(at) if rounds.len() > LEAKY_ROUNDS && last[at].1 > first[at].1 + LEAKY_ROUNDS / 2 => {
                    return Err(format!(
                        "{} rose from {} to {} over {LEAKY_ROUNDS} mounts",
                        first[at].0, first[at].1, last[at].1
                    ));
                }
                Some(_) if rounds.len() <= LEAKY_ROUNDS => remount(&mut player).await?,
                _ => {
                    let names: String = first.iter().map(|(name, _)| format!(", {name}")).collect();
                    return Ok(format!(
                        "{} mounts, each disposed once; no growth in what they were lent{names}",
                        rounds.len()
                    ));
                }
            }
        }
    }

    pub(super) async fn failure(&self) -> Checked {
        let mut player = self.start(self.tour.richest).await?;
        let fallback = self.fallback();
        let before = self.snapshot(&mut player);
        let back = format!("presenter {}", self.presenter);
        let mut failures = vec!["fail late".to_owned(), "fail frame".into()];
        if cfg!(panic = "unwind") {
            failures.push("fail panic".into());
        }
        if fallback != self.presenter {
            failures.push(format!("presenter {fallback}\nfail mount\n{back}"));
        }
        for script in &failures {
            let checked = async {
                player.play(&back).await?;
                player.must_be_on(self.presenter)?;
                player.said.clear();
                player.play(script).await?;
                player.must_show(&fallback).await?;
                must_have_told(&mut player, self.presenter)?;
                self.snapshot(&mut player).must_equal(&before)
            };
            checked.await.map_err(during(format!("after `{}`", script.replace('\n', "; "))))?;
        }
        player.play(&back).await?;
        self.stale_reports(&mut player).await?;
        self.total_failure(&mut player, &fallback)
            .await
            .map_err(during("when the fallback could not mount"))?;
        self.snapshot(&mut player).must_equal(&before)?;
        Ok(format!(
            "{fallback} took over after {} kinds of failure; stale reports were ignored; with no fallback the status was Failed, and a request recovered",
            failures.len()
        ))
    }

    async fn stale_reports(&self, player: &mut Player<G, D>) -> Checked<()> {
        let mounts = player.log.borrow().mounts.len();
        for mount in player.log.borrow().mounts.iter().filter(|mount| !mount.is_alive) {
            mount.alarm.raise(Failure::new("stale"));
        }
        player.said.clear();
        player.play("tick 0").await?;
        player.must_be_on(self.presenter)?;
        let is_quiet = player.said.is_empty() && player.log.borrow().mounts.len() == mounts;
        ensure(is_quiet, || "a report from a disposed mount was acted on".into())
    }

    async fn total_failure(&self, player: &mut Player<G, D>, fallback: &str) -> Checked<()> {
        player.play("fail mount\nfail late").await?;
        let status = player.host().status().clone();
        let names = |reasons: &[String], name: &str| reasons.iter().any(|reason| reason.starts_with(name));
        let is_failed = matches!(&status, Status::Failed(reasons) if names(reasons, self.presenter) && names(reasons, fallback));
        ensure(is_failed, || format!("the status is {status:?}"))?;
        must_have_told(player, fallback)?;
        ensure(
            player.host().request_presenter("no such presenter").is_err()
                && *player.host().status() == status,
            || "a refusal hid the failure".into(),
        )?;
        player.play(&format!("presenter {}", self.presenter)).await?;
        player.must_show(self.presenter).await.map(drop)
    }
}

async fn remount<G: Game, D: Driver<G>>(player: &mut Player<G, D>) -> Checked<()> {
    let target = player.driver.target();
    player.host().resume(target);
    player.play("# mounting").await
}

fn must_be_freed<G: Game, D: Driver<G>>(player: &mut Player<G, D>) -> Checked<()> {
    player.host().failures().last().map_or(Ok(()), |failure| Err(failure.clone()))?;
    player.log.borrow().mounts.iter().try_for_each(|mount| {
        ensure(mount.disposals == 1 && !mount.is_alive, || {
            format!("a mount was disposed {} times", mount.disposals)
        })?;
        ensure(mount.alarm.copies() == 0, || {
            "something of a disposed mount lives on, and holds its alarm".into()
        })
    })
}

fn must_have_told<G: Game, D: Driver<G>>(player: &mut Player<G, D>, failed: &str) -> Checked<()> {
    let is_told = player.said.iter().any(|line| line.contains(&format!("{failed} failed")));
    ensure(is_told, || format!("the player was not told that {failed} failed, but {:?}", player.said))
}
