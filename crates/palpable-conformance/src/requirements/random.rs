//! A seeded player who does anything, and the invariants that must hold after each step.

use fastrand::Rng;
use palpable_interact::Command;
use palpable_present::Status;
use palpable_runtime::{Game, Launch};
use palpable_scene::{NodeRef, Point, Size};

use super::Trial;
use super::mirror::verify;
use crate::checked::guarded;
use crate::player::{Player, aim, name_of, reachable};
use crate::{Checked, Driver, ensure};

const KEYS: &str = "Tab Tab Shift+Tab Left Right Up Down Right Down Enter Enter Space Escape Escape Home End T G W / F1 + - 0";
/// The whole tree is compared after every step only while that means no more nodes than this.
const NODES_A_STEP: usize = 2000;
/// The picture is compared after each switch or failure, and otherwise this often.
const STEPS_A_PICTURE: usize = 25;

impl<G: Game, D: Driver<G>> Trial<'_, G, D> {
    pub(super) async fn random_play(&self) -> Checked {
        let mut player =
            self.start_as(Launch { inputs: self.subject.launch.inputs.clone(), ..self.launch() }, 0).await?;
        let mut random = Rng::with_seed(self.subject.seed);
        player.attach_reader();
        let mut steps = 0;
        let mut upsets = 0;
        let steps_a_tree = player.host().scene().tree().objects().count().div_ceil(NODES_A_STEP).max(1);
        while steps < self.subject.random_steps && !player.host().is_closed() {
            let upset = self.upset(&mut player, &mut random);
            let script = upset.clone().unwrap_or_else(|| input(&mut player, &mut random));
            steps += 1;
            upsets += usize::from(upset.is_some());
            let stepped = guarded(async {
                let before = upset.is_some().then(|| self.snapshot(&mut player));
                player.play(&script).await?;
                before.map_or(Ok(()), |before| self.snapshot(&mut player).must_equal(&before))?;
                self.invariants(
                    &mut player,
                    steps % steps_a_tree == 0,
                    upset.is_some() || steps % STEPS_A_PICTURE == 0,
                )
                .await
            });
            if let Err(problem) = stepped.await {
                let seed = self.subject.seed;
                let script = player.driver.script();
                return Err(format!(
                    "step {steps} of seed {seed}: {problem}.\nTo repeat it, give this to the game with --headless --presenter {}:\n{script}",
                    self.presenter
                ));
            }
        }
        Ok(format!("{steps} steps of seed {}, {upsets} of them switches or failures", self.subject.seed))
    }

    /// Now and then, a switch or a failure. Most of the time is spent on the presenter under test.
    fn upset(&self, player: &mut Player<G, D>, random: &mut Rng) -> Option<String> {
        let back = format!("presenter {}", self.presenter);
        if player.must_be_on(self.presenter).is_err() {
            return (random.u8(..4) == 0).then_some(back);
        }
        Some(match random.u8(..160) {
            0 | 1 => format!("presenter {}", random.choice(self.mountable)?),
            2 => "fail frame".into(),
            3 => "fail late".into(),
            4 => format!("fail mount\nfail late\n{back}"),
            _ => return None,
        })
    }

    async fn invariants(&self, player: &mut Player<G, D>, whole_tree: bool, picture: bool) -> Checked<()> {
        let status = {
            let host = player.host();
            let is_reachable = |id| host.interaction().can_reach(host.scene().tree(), id);
            ensure(host.interaction().focus().is_none_or(is_reachable), || {
                "focus is on something out of reach".into()
            })?;
            ensure(host.camera().visible().is_finite(), || "the camera is lost".into())?;
            host.status().clone()
        };
        ensure(player.log.borrow().alive() <= 1, || "two presenters are mounted".into())?;
        if whole_tree {
            verify(player)?;
        }
        match status {
            Status::Showing(name) if picture && name == self.presenter => {
                player.must_show(&name).await.map(drop)
            }
            Status::Showing(_) if picture => player.draw().await,
            Status::Showing(_) | Status::Unmounted => Ok(()),
            status => Err(format!("nothing is drawing: {status:?}")),
        }
    }
}

fn input<G: Game, D: Driver<G>>(player: &mut Player<G, D>, random: &mut Rng) -> String {
    let host = player.host();
    let Size { width, height } = host.camera().viewport().size;
    let home = host.launch().viewport();
    // In a small game, aiming at the Menu button would leave few steps for the game itself.
    let is_wanted = |object: &NodeRef<'_>| {
        !object.semantics().concealed && object.semantics().action != Command::Menu.id()
    };
    let objects: Vec<_> = reachable(&host).filter(is_wanted).map(|object| object.id()).collect();
    let object = |random: &mut Rng| {
        let targets = host.interaction().targets();
        let among = if !targets.is_empty() && random.bool() { targets } else { &objects };
        random.choice(among).copied()
    };
    let point = |random: &mut Rng| {
        let anywhere = Point::new(random.f64() * width, random.f64() * height);
        let Point { x, y } =
            object(random).filter(|_| random.u8(..4) > 0).and_then(|id| aim(&host, id)).unwrap_or(anywhere);
        format!("{x:.2} {y:.2}")
    };
    match random.u8(..24) {
        0..=3 => format!("click {}", point(random)),
        4 | 5 => format!("down {}\nmove {1}\nup {1}", point(random), point(random)),
        6 => format!("{} {}", ["down", "move", "up"][random.usize(..3)], point(random)),
        7 => format!("click {} {}", point(random), ["right", "touch"][random.usize(..2)]),
        8..=11 => object(random).map_or("leave".into(), |id| {
            format!(
                "{} {}",
                ["activate", "activate", "focus"][random.usize(..3)],
                serde_json::Value::from(name_of(&host, id))
            )
        }),
        12 => format!("zoom {} {:.2}", point(random), 0.6 + random.f64()),
        13 => format!("tick {:.2}", random.f64()),
        14 if random.bool() => "interrupt".into(),
        14 => {
            let size = (home.size * (0.6 + 0.4 * random.f64())).ceil();
            format!(
                "resize {} {} {}",
                size.width,
                size.height,
                home.scale_factor * [1.0, 1.25][random.usize(..2)]
            )
        }
        _ => format!("key {}", random.choice(KEYS.split(' ').collect::<Vec<_>>()).unwrap_or("Tab")),
    }
}
