//! Finding the way to an object with nothing but keys.

use std::collections::VecDeque;

use palpable_interact::{Command, Direction};
use palpable_runtime::Game;
use palpable_scene::{Id, Layout, NodeRef, Point, Role, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Player;
use crate::{Checked, Driver, ensure};

/// The most keys that one walk presses before it gives up.
const LONGEST_WALK: usize = 20_000;
/// The most neighbours that are gone round.
const MOST_NEIGHBOURS: usize = 16;

/// One way on from an object within its zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stride {
    Arrow(Direction),
    /// Going round the neighbours, as far as this one.
    Neighbour(usize),
}

/// Where each stride that has been tried leads.
#[derive(Default)]
struct Trails {
    ends: FxHashMap<(Id, Stride), Id>,
    middles: FxHashMap<Id, Point>,
}

/// The strides that move focus from an object, and do not edit it.
pub(crate) fn strides(object: NodeRef<'_>) -> impl Iterator<Item = Stride> + use<> {
    use Direction::{Down, Left, Right, Up};
    let keeps_sideways = matches!(object.semantics().role, Some(Role::Stepper(_) | Role::Field { .. }));
    let is_graph = object.zone().and_then(NodeRef::layout) == Some(Layout::Graph);
    let arrows = [Up, Down, Left, Right].into_iter().take(if keeps_sideways { 2 } else { 4 });
    arrows.map(Stride::Arrow).chain((1..=MOST_NEIGHBOURS * usize::from(is_graph)).map(Stride::Neighbour))
}

impl Stride {
    pub(crate) fn commands(self) -> Vec<Command> {
        match self {
            Self::Arrow(direction) => vec![Command::Move(direction)],
            // Another command comes first, so that an earlier round is not carried on.
            Self::Neighbour(nth) => {
                [Command::Where].into_iter().chain(vec![Command::NextNeighbour; nth]).collect()
            }
        }
    }

    /// How unlikely it is to be the way to something at `offset`.
    fn doubt(self, offset: Vec2) -> f64 {
        match self {
            Self::Arrow(direction) => 2.0 * offset.length() - offset.dot(direction.vector()),
            Self::Neighbour(_) => 2.5 * offset.length(),
        }
    }
}

impl<G: Game, D: Driver<G>> Player<G, D> {
    /// The line that presses a command's key.
    pub(crate) fn key_for(&mut self, command: Command) -> Checked<String> {
        let holds_gamepad = self.holds_gamepad;
        let host = self.host();
        let keymap = host.interaction().bindings(host.scene().tree()).keymap;
        let button =
            keymap.gamepad().into_iter().find(|(_, bound)| *bound == command).map(|(button, _)| button);
        let chord = if holds_gamepad { button } else { keymap.chords(command).first().copied() };
        chord
            .map(|chord| format!("key {chord}"))
            .ok_or_else(|| format!("no key is bound to {}", command.id()))
    }

    pub(crate) async fn command(&mut self, command: Command) -> Checked<()> {
        let line = self.key_for(command)?;
        self.play(&line).await
    }

    /// Moves focus to an object by Tab and then by arrows, and counts the presses.
    pub(crate) async fn walk_to(&mut self, goal: Id) -> Checked<usize> {
        let name = self.name(goal);
        let mut stops = FxHashSet::default();
        while !self.is_at_stop_of(goal) {
            ensure(stops.insert(self.focus()), || format!("Tab never comes to {name}"))?;
            self.command(Command::NextStop).await?;
        }
        let mut trails = Trails::default();
        for presses in stops.len()..stops.len() + LONGEST_WALK {
            let Some(here) = self.focus().filter(|&here| here != goal) else {
                return ensure(self.focus().is_some(), || "focus was lost".into()).map(|()| presses);
            };
            let Some(stride) = self.next_stride(here, goal, &mut trails) else { break };
            for command in stride.commands() {
                self.command(command).await?;
            }
            trails.ends.insert((here, stride), self.focus().unwrap_or(here));
        }
        Err(format!("no arrow keys lead to {name}"))
    }

    fn is_at_stop_of(&mut self, goal: Id) -> bool {
        let host = self.host();
        let stop = |id: Id| {
            let zone = host.scene().tree().node(id)?.zone()?;
            Some(if zone.layout().is_none_or(|layout| layout == Layout::Form) { id } else { zone.id() })
        };
        host.interaction().focus().is_some_and(|focus| stop(focus) == stop(goal))
    }

    /// The first stride on the known way to the most promising one that has not been tried.
    fn next_stride(&mut self, here: Id, goal: Id, trails: &mut Trails) -> Option<Stride> {
        let host = self.host();
        let mut middle = |id| {
            *trails
                .middles
                .entry(id)
                .or_insert_with(|| host.scene().tree().node(id).map(NodeRef::center).unwrap_or_default())
        };
        let goal = middle(goal);
        let mut best = None::<(f64, Stride)>;
        let mut queue = VecDeque::from([(here, None)]);
        let mut seen = FxHashSet::from_iter([here]);
        while let Some((id, first)) = queue.pop_front() {
            let offset = goal - middle(id);
            for stride in host.scene().tree().node(id).into_iter().flat_map(strides) {
                let first = first.unwrap_or(stride);
                match trails.ends.get(&(id, stride)) {
                    Some(&to) => queue.extend(seen.insert(to).then_some((to, Some(first)))),
                    None if best.is_none_or(|(least, _)| stride.doubt(offset) < least) => {
                        best = Some((stride.doubt(offset), first))
                    }
                    None => {}
                }
            }
        }
        best.map(|(_, stride)| stride)
    }
}
