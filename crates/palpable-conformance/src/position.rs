//! A moment of a game that can be come back to, and playing on from there with no presenter.

use std::collections::BTreeMap;

use palpable_headless::Session;
use palpable_interact::{Assist, Input};
use palpable_runtime::{Game, Gesture, Inspector, Launch, Picking, Standing};
use palpable_script::{find, public_name};

use crate::player::{Player, object_id};
use crate::{Checked, Subject, ensure};

/// The computer is waited for this many seconds at a time.
const PAUSE: f64 = 0.5;
/// It is stuck if it makes no move in this many pauses, and never stops if it makes this many moves in a row.
const LONGEST_THOUGHT: usize = 240;
const MOST_REPLIES: usize = 5000;

/// A game that offers nothing to do, as under a title screen, is given this many seconds.
pub(crate) const PATIENT_RESTS: usize = 10;

pub(crate) type Saves = BTreeMap<String, String>;
pub(crate) type Headless<G> = Player<G, Session<G>>;

#[derive(Clone, Debug)]
pub(crate) struct Position<K> {
    /// Added to the launch's seed.
    pub(crate) deal: u64,
    pub(crate) saves: Saves,
    /// Played on those, with a wait after each for what it sets gliding.
    pub(crate) scripts: Vec<String>,
    /// Made after those.
    pub(crate) gestures: Vec<Gesture<K>>,
}

impl<K> Position<K> {
    pub(crate) fn start() -> Self {
        Self { deal: 0, saves: Saves::new(), scripts: Vec::new(), gestures: Vec::new() }
    }
}

impl<K: Clone> Position<K> {
    pub(crate) fn and_then(&self, gestures: &[Gesture<K>]) -> Self {
        Self { gestures: [&self.gestures, gestures].concat(), ..self.clone() }
    }

    /// A new game that stands here.
    pub(crate) async fn reach<G: Game<Key = K>>(
        &self,
        subject: &Subject<G>,
        launch: Launch,
    ) -> Checked<Headless<G>> {
        let launch = Launch {
            presenters: Vec::new(),
            presenter: None,
            fallback: None,
            picking: Picking::Reference,
            // They would be read again for a recording that nobody takes.
            inputs: Default::default(),
            seed: launch.seed.map(|seed| seed.wrapping_add(self.deal)),
            ..launch
        };
        let start = async |launch| {
            let mut session = Session::sandboxed(launch, (subject.game)(), self.saves.clone())
                .map_err(|error| error.to_string())?;
            session.perform("").map(|()| session)
        };
        let mut player = Player::start_by(launch, start).await?;
        player.reach("").await?;
        for script in &self.scripts {
            player.reach(script).await?;
        }
        for gesture in &self.gestures {
            player.pass_formalities().await?;
            player.dispatch(gesture).await?;
            player.rest().await?;
        }
        Ok(player)
    }
}

impl<G: Game> Headless<G> {
    pub(crate) fn inspector(&self) -> Option<&dyn Inspector<G>> {
        self.driver.peek().game().inspector()
    }

    pub(crate) fn standing(&self) -> Option<Standing> {
        self.inspector().map(Inspector::standing)
    }

    pub(crate) fn saves(&self) -> Checked<Saves> {
        self.driver.peek().storage().snapshot().map_err(|error| error.to_string())
    }

    /// Makes a gesture by the shortest means, and gives the script line for it. A stepper is left as it is.
    pub(crate) async fn dispatch(&mut self, gesture: &Gesture<G::Key>) -> Checked<String> {
        let waited = self.wait_for(gesture).await?;
        let id = match gesture {
            Gesture::Object(key) => object_id(self.driver.peek(), key)?,
            Gesture::Labelled(label) => find(self.driver.peek().scene(), label, false)?,
            Gesture::Value(..) => return Ok(String::new()),
            Gesture::Action(id) => {
                let line = format!("do {id}");
                return self.play(&line).await.map(|()| line);
            }
        };
        let name = public_name(self.driver.peek().scene(), id).unwrap_or_default();
        self.host().input(Input::Assist(Assist::Activate, id));
        self.listen();
        let line = format!("activate {}", serde_json::Value::from(name));
        Ok(if waited > 0.0 { format!("wait {waited}\n{line}") } else { line })
    }

    /// In a game that is not of turns, lets some time pass if an object cannot be chosen yet, and gives the seconds.
    pub(crate) async fn wait_for(&mut self, gesture: &Gesture<G::Key>) -> Checked<f64> {
        let mut waited = 0.0;
        let (Gesture::Object(key), None) = (gesture, self.inspector()) else { return Ok(waited) };
        for _ in 0..PATIENT_RESTS {
            let host = self.driver.peek();
            let tree = host.scene().tree();
            let object = host.scene().id(key).and_then(|id| tree.object(id));
            if object.is_some_and(|object| {
                !object.is_disabled() && host.interaction().can_reach(tree, object.id())
            }) {
                break;
            }
            waited += self.rest().await?;
        }
        Ok(waited)
    }

    /// Waits until the computer has moved and nothing glides, and gives the seconds that the computer took.
    pub(crate) async fn rest(&mut self) -> Checked<f64> {
        let mut waited = 0.0;
        if let Some(first) = self.standing() {
            let mut idle = 0;
            while let Some(before) = self.standing().filter(|standing| standing.is_waiting) {
                self.play(&format!("wait {PAUSE}")).await?;
                waited += PAUSE;
                idle = if self.standing() == Some(before) { idle + 1 } else { 0 };
                ensure(idle < LONGEST_THOUGHT, || "the computer never moves".into())?;
                ensure(before.moves < first.moves + MOST_REPLIES, || "the computer never stops".into())?;
            }
        } else if !self.host().is_closed() {
            waited = 2.0 * PAUSE;
            self.play(&format!("wait {waited}")).await?;
        }
        self.reach("").await.map(|()| waited)
    }

    /// Waits for the computer and takes any hand-over, so that somebody can move. It gives the lines for that.
    pub(crate) async fn pass_formalities(&mut self) -> Checked<Vec<String>> {
        let mut lines = Vec::new();
        while self.inspector().is_some() {
            let waited = self.rest().await?;
            if waited > 0.0 {
                lines.push(format!("wait {waited}"));
            }
            let Some(gesture) = self.inspector().and_then(Inspector::formality) else { break };
            lines.push(self.dispatch(&gesture).await?);
            ensure(lines.len() < 10, || "the game is never handed over".into())?;
        }
        Ok(lines)
    }
}
