//! The states that a subject is checked in, one after another.

use palpable_headless::Session;
use palpable_runtime::{Game, Gesture, Host, Inspector, Route};
use palpable_scene::{Frame, Id, NodeRef};

use crate::picture::{Blocks, Renderer};
use crate::player::{Player, is_activated, name_of, reachable};
use crate::position::Position;
use crate::subject::State;
use crate::{Checked, Driver, Subject};

/// How many states are looked for after the start, and how many objects are tried for each.
const STATES_SOUGHT: usize = 3;
const OBJECTS_TRIED: usize = 100;

pub(crate) struct Tour {
    pub(crate) states: Vec<State>,
    /// The last state that has a selection, or else the last of all.
    pub(crate) richest: usize,
    /// Whether something could be selected in any of them.
    pub(crate) can_select: bool,
}

/// What a state looks like, whatever has focus.
pub(crate) struct Look {
    picture: Blocks,
    marked: (Vec<Id>, Vec<Id>),
}

/// The subject's game, with no presenter.
pub(crate) async fn unpresented<G: Game>(subject: &Subject<G>) -> Checked<Player<G, Session<G>>> {
    Position::start().reach(subject, subject.launch.clone()).await
}

impl Look {
    pub(crate) fn of<G: Game, D: Driver<G>>(player: &mut Player<G, D>) -> Checked<Self> {
        let host = player.host();
        let picture = Renderer::new().draw(Frame::new(host.scene().tree(), host.camera()))?;
        let marked = (host.interaction().selected().into(), host.interaction().targets().into());
        Ok(Self { picture: Blocks::of(&picture), marked })
    }

    pub(crate) fn differs_from(&self, other: &Self) -> bool {
        self.marked != other.marked || !self.picture.probes(&other.picture).is_empty()
    }
}

impl Tour {
    /// The way to the state at this place.
    pub(crate) fn position<K>(&self, state: usize) -> Position<K> {
        Position {
            scripts: self.states[..=state].iter().map(|state| state.script.clone()).collect(),
            ..Position::start()
        }
    }

    pub(crate) async fn plan<G: Game>(subject: &Subject<G>) -> Checked<Self> {
        let mut states = vec![State::new("start", "")];
        states.extend(if subject.states.is_empty() {
            discover(subject).await?
        } else {
            subject.states.clone()
        });
        let mut player = unpresented(subject).await?;
        let mut richest = None;
        let mut can_select = false;
        for (at, state) in states.iter().enumerate() {
            player
                .reach(&state.script)
                .await
                .map_err(|problem| format!("state {:?}: {problem}", state.name))?;
            richest = (!player.host().selected().is_empty()).then_some(at).or(richest);
            can_select |= could_select(player.driver.peek());
        }
        Ok(Self { richest: richest.unwrap_or(states.len() - 1), states, can_select })
    }
}

/// Every tabletop has a selection, but only a move of two objects uses it.
fn could_select<G: Game>(host: &Host<G>) -> bool {
    match host.game().inspector() {
        Some(_) => !pieces(host).is_empty(),
        None => {
            reachable(host).next().is_some_and(|object| host.interaction().is_selected(object.id()).is_some())
        }
    }
}

/// In a game of turns, some objects that are held until a place is chosen for them.
fn pieces<G: Game>(host: &Host<G>) -> Vec<Id> {
    let routes = host.game().inspector().map(Inspector::samples).unwrap_or_default();
    let piece = |route: &Route<G::Key>| match route.gestures.first() {
        Some(Gesture::Object(key)) if route.has_destination => host.scene().id(key),
        _ => None,
    };
    routes.iter().filter_map(piece).collect()
}

/// Activates objects until the game looks different, a few times over.
async fn discover<G: Game>(subject: &Subject<G>) -> Checked<Vec<State>> {
    let mut player = unpresented(subject).await?;
    let mut states = Vec::new();
    let mut used = Vec::new();
    'states: while states.len() < STATES_SOUGHT {
        let before = Look::of(&mut player)?;
        let mut script = String::new();
        for (id, name, label) in candidates(&mut player, &used) {
            let line = format!("activate {}\n", serde_json::Value::from(name));
            if player.reach(&line).await.is_err() || player.host().is_closed() {
                break 'states;
            }
            script += &line;
            if Look::of(&mut player)?.differs_from(&before) {
                states.push(State::new(
                    format!("{} activated", palpable_interact::short_label(&label)),
                    script,
                ));
                used.push(id);
                continue 'states;
            }
        }
        break;
    }
    Ok(states)
}

/// What is likeliest to do something: pieces, targets, then what can be moved, then the rest.
fn candidates<G: Game>(player: &mut Player<G, Session<G>>, used: &[Id]) -> Vec<(Id, String, String)> {
    let host = player.host();
    let is_fresh = |object: &NodeRef<'_>| {
        let action = &object.semantics().action;
        let is_games_action =
            !action.is_empty() && host.action(action).is_some_and(|action| !action.is_built_in);
        let acts = is_activated(*object) || (is_games_action && !object.is_disabled());
        acts && !object.semantics().concealed && !used.contains(&object.id())
    };
    let mut objects: Vec<NodeRef<'_>> = reachable(&host).filter(is_fresh).collect();
    let pieces = if host.selected().is_empty() { pieces(&host) } else { Vec::new() };
    objects.sort_by_cached_key(|object| {
        (
            !pieces.contains(&object.id()),
            !host.interaction().is_target(object.id()),
            host.interaction().carried_for(*object).is_none(),
        )
    });
    let describe = |object: NodeRef<'_>| (object.id(), name_of(&host, object.id()), object.label().into());
    objects.into_iter().take(OBJECTS_TRIED).map(describe).collect()
}
