//! That a seat is shown nothing which depends on what it must not know.

use palpable_runtime::{Game, Gesture, Inspector, Redeal, Retelling};
use palpable_scene::{Frame, Image, Layer, key_text};
use palpable_script::outline;
use rustc_hash::FxHashSet;

use super::playthrough::Playthrough;
use super::repeating::{Step, how_to_repeat, replay, shrink};
use super::{Games, Judgement};
use crate::checked::unmeasured;
use crate::picture::Renderer;
use crate::player::{is_activated, open_actions, reachable};
use crate::position::{Headless, Position};
use crate::{Checked, Subject, ensure, spread};

/// Pictures are compared at this many pixels a side, to the last bit.
const PICTURE_SIDE: f64 = 500.0;
/// News is looked at this long after it starts, while things are in flight, and again this much later.
const IN_FLIGHT: f64 = 0.2;
const AFTERWARDS: f64 = 4.0;
/// The most objects that are chosen wrongly, to hear why they are refused.
const MOST_REFUSED: usize = 8;

/// The rules alone are quick to ask, and so are asked at this many times as many moments.
const MOMENTS_FOR_EACH_STOP: usize = 10;

/// All that reaches a seat, by channel.
#[derive(Default)]
struct Perception {
    keys: Vec<String>,
    moves: Vec<String>,
    tree: Vec<String>,
    speech: Vec<String>,
    sounds: Vec<String>,
    pictures: Vec<Image>,
}

/// Two games that are given the same input, one on the true secrets and one on others.
struct Pair<G: Game> {
    truth: Headless<G>,
    twin: Headless<G>,
    renderer: Renderer,
    tally: Tally,
    /// The first moment at which a seat was given other knowledge, whether or not that showed.
    misfit: Option<Probe>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    deals: usize,
    different: usize,
    replayed: usize,
}

/// A seat at one moment of a game.
#[derive(Clone, Copy, PartialEq)]
struct Probe {
    moves: usize,
    seat: usize,
    /// Whether it is shown as at a hand-over, where nobody may see more than that seat.
    is_onlooker: bool,
}

impl Probe {
    fn deal<G: Game>(self, game: &dyn Inspector<G>, seed: u64) -> Redeal<G> {
        game.deal_again(self.moves, self.seat, self.is_onlooker, seed ^ (self.moves * 64 + self.seat) as u64)
    }
}

impl<G: Game> Games<'_, G> {
    pub(super) async fn nothing_leaked(&self) -> Checked<Judgement> {
        if !self.playthroughs[0].end.standing().is_some_and(|standing| standing.has_secrets) {
            return Ok(Judgement::NotApplicable("the game declares no secrets"));
        }
        let mut pair = Pair::new(self.subject).await?;
        for playthrough in &self.playthroughs {
            let Some(inspector) = playthrough.end.inspector() else { continue };
            for probe in probes(inspector, self.subject.budget.stops, self.subject.seed) {
                if let Some(leak) = pair.leak(inspector, probe, self.subject.seed).await? {
                    let script = self.shortest_way_to(playthrough, probe).await?;
                    let who = if probe.is_onlooker {
                        "an onlooker".into()
                    } else {
                        format!("seat {}", probe.seat + 1)
                    };
                    return Err(format!("with other secrets, {who} {leak}.\n{script}"));
                }
            }
        }
        if let Some(Probe { moves, seat, .. }) = pair.misfit {
            return Err(format!(
                "with other secrets, seat {} after {moves} moves gets other knowledge, which a bot could use: Knowledge::of keeps something that guess deals anew",
                seat + 1
            ));
        }
        let Tally { deals, different, replayed } = pair.tally;
        ensure(different > 0, || {
            unmeasured("dealing again changed nothing, so Knowledge::guess deals no secret")
        })?;
        Ok(Judgement::Held(format!(
            "{deals} deals changed nothing for their seat; {different} had other secrets, and {replayed} made the last move anew"
        )))
    }

    async fn shortest_way_to(&self, playthrough: &Playthrough<G>, probe: Probe) -> Checked {
        let count =
            playthrough.turns.iter().take_while(|turn| turn.task.route.moves_before < probe.moves).count();
        let sort = playthrough
            .end
            .inspector()
            .and_then(|game| game.sorts_played().into_iter().nth(probe.moves.checked_sub(1)?));
        let shows_it = async |steps: &[Step<G::Key>]| {
            let (player, _) = replay(self.subject, playthrough.deal, steps).await?;
            let Some(inspector) = player.inspector() else { return Ok(false) };
            let last_alike = inspector.sorts_played().iter().rposition(|other| Some(other) == sort.as_ref());
            let probe = Probe { moves: last_alike.map_or(0, |at| at + 1), ..probe };
            Ok(Pair::new(self.subject).await?.leak(inspector, probe, self.subject.seed).await?.is_some())
        };
        let steps = shrink(playthrough.steps()[..count].into(), shows_it).await?;
        how_to_repeat(self.subject, playthrough.deal, &steps).await
    }
}

/// Every seat, at the start, after the first move of each sort, at some other moments, and where the rules are telling.
fn probes<G: Game>(game: &dyn Inspector<G>, stops: usize, seed: u64) -> Vec<Probe> {
    let standing = game.standing();
    let mut sorts = game.sorts_played();
    // The end of a game may rightly show everything.
    sorts.truncate(standing.moves.saturating_sub(usize::from(standing.is_over)));
    let mut known = FxHashSet::default();
    let firsts = (1..=sorts.len()).filter(|&moves| known.insert(&sorts[moves - 1]));
    let mut probes = Vec::new();
    for moves in [0].into_iter().chain(spread(firsts, 2 * stops)) {
        probes.extend((0..standing.seats).map(|seat| Probe { moves, seat, is_onlooker: false }));
    }
    for (at, moves) in spread(1..=sorts.len(), stops).into_iter().enumerate() {
        probes.push(Probe {
            moves,
            seat: at % standing.seats,
            is_onlooker: standing.seats > 1 && at % 3 == 0,
        });
    }
    let moments = spread(1..=sorts.len(), stops.saturating_mul(MOMENTS_FOR_EACH_STOP));
    let mut all = moments
        .into_iter()
        .flat_map(|moves| (0..standing.seats).map(move |seat| Probe { moves, seat, is_onlooker: false }));
    probes.extend(all.find(|probe| probe.deal(game, seed).is_telling));
    probes.sort_by_key(|probe| (probe.moves, probe.is_onlooker, probe.seat));
    probes.dedup();
    probes
}

impl<G: Game> Pair<G> {
    async fn new(subject: &Subject<G>) -> Checked<Self> {
        let mut launch = subject.launch.clone();
        launch.scale_factor = PICTURE_SIDE / launch.size.max_side();
        Ok(Self {
            truth: Position::start().reach(subject, launch.clone()).await?,
            twin: Position::start().reach(subject, launch).await?,
            renderer: Renderer::new(),
            tally: Tally::default(),
            misfit: None,
        })
    }

    /// What a seat could tell of its secrets, if anything.
    async fn leak(&mut self, game: &dyn Inspector<G>, probe: Probe, seed: u64) -> Checked<Option<String>> {
        let redeal = probe.deal(game, seed);
        self.tally.deals += 1;
        self.tally.different += usize::from(redeal.differs);
        self.tally.replayed += usize::from(redeal.has_replayed);
        let truth = perceive(&mut self.truth, redeal.truth, &mut self.renderer).await?;
        let twin = perceive(&mut self.twin, redeal.twin, &mut self.renderer).await?;
        let mut differences = truth.differences(&twin);
        if differences.is_empty() {
            differences.extend(self.refusals().await?);
        }
        if !redeal.fits {
            self.misfit.get_or_insert(probe);
        }
        let moment =
            if probe.moves == 0 { "at the start".into() } else { format!("after move {}", probe.moves) };
        Ok((!differences.is_empty())
            .then(|| format!("{moment} gets other {}", differences.join("; and other "))))
    }

    /// Asks each question, and chooses what is not on offer, before a move is begun and after its first choice.
    async fn refusals(&mut self) -> Checked<Option<String>> {
        let host = self.truth.driver.peek();
        let Some(inspector) = self.truth.inspector() else { return Ok(None) };
        let objects = reachable(host).filter(|object| is_activated(*object));
        let keys =
            objects.filter_map(|object| host.scene().key(object.id())).filter(|key| !inspector.offers(key));
        let wrong: Vec<G::Key> = spread(keys.cloned(), MOST_REFUSED);
        let questions = open_actions(host).into_iter().filter(|action| action.is_question && !action.repeats);
        let mut gestures: Vec<_> = questions.map(|action| Gesture::Action(action.id)).collect();
        gestures.extend(wrong.iter().cloned().map(Gesture::Object));
        let long_route = inspector.samples().into_iter().find(|route| route.gestures.len() > 1);
        gestures.extend(long_route.map(|route| route.gestures[0].clone()));
        for gesture in gestures {
            if let Some(difference) = self.compare_speech(&gesture).await? {
                return Ok(Some(difference));
            }
        }
        for key in wrong {
            if self.truth.inspector().is_some_and(|inspector| !inspector.offers(&key))
                && let Some(difference) = self.compare_speech(&Gesture::Object(key)).await?
            {
                return Ok(Some(difference));
            }
        }
        Ok(None)
    }

    async fn compare_speech(&mut self, gesture: &Gesture<G::Key>) -> Checked<Option<String>> {
        let mut heard = Vec::new();
        for player in [&mut self.truth, &mut self.twin] {
            player.said.clear();
            // A first choice may have taken the object off the screen.
            let problem = player.dispatch(gesture).await.err();
            heard.push([player.said.clone(), Vec::from_iter(problem)].concat());
        }
        Ok(first_difference("speech", &heard[0], &heard[1]))
    }
}

async fn perceive<G: Game>(
    player: &mut Headless<G>,
    retelling: Retelling<G>,
    renderer: &mut Renderer,
) -> Checked<Perception> {
    let mut perception = Perception::default();
    player.said.clear();
    player.host().take_sounds();
    player.host().apply(retelling);
    for seconds in [IN_FLIGHT, AFTERWARDS] {
        let is_moving = player.driver.peek().scene().tree().is_moving();
        player.play(&format!("wait {seconds}")).await?;
        if is_moving || seconds == AFTERWARDS {
            perception.pictures.push(player.host().with_frame(|frame: Frame<'_>| renderer.draw(frame))?);
        }
    }
    perception.sounds = player.host().take_sounds();
    perception.speech = std::mem::take(&mut player.said);
    let host = player.driver.peek();
    let nodes = Layer::ALL.into_iter().flat_map(|layer| host.scene().tree().root(layer).subtree());
    perception.keys = nodes.filter_map(|node| host.scene().key(node.id())).map(key_text).collect();
    perception.moves = host.game().typed_moves().unwrap_or_default().moves;
    perception.tree = outline(&host.mirror_snapshot());
    Ok(perception)
}

impl Perception {
    fn differences(&self, other: &Self) -> Vec<String> {
        let channels = [
            ("keys", &self.keys, &other.keys),
            ("moves", &self.moves, &other.moves),
            ("lines in the tree", &self.tree, &other.tree),
            ("speech", &self.speech, &other.speech),
            ("sounds", &self.sounds, &other.sounds),
        ];
        let mut differences: Vec<String> = channels
            .into_iter()
            .filter_map(|(name, truth, twin)| first_difference(name, truth, twin))
            .collect();
        if !self.pictures.iter().map(Image::rgba).eq(other.pictures.iter().map(Image::rgba)) {
            differences.push("pixels".into());
        }
        differences
    }
}

fn first_difference(channel: &str, truth: &[String], twin: &[String]) -> Option<String> {
    let same = truth.iter().zip(twin).take_while(|(a, b)| a == b).count();
    let quote =
        |lines: &[String]| lines.get(same).map_or("nothing".into(), |line| format!("{:?}", line.trim()));
    (truth != twin).then(|| format!("{channel}: {} for {}", quote(twin), quote(truth)))
}
