//! Where the keys lead from every object, found by pressing them.

use palpable_headless::Session;
use palpable_interact::{Assist, Command, Input};
use palpable_runtime::{Game, Host};
use palpable_scene::Id;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Finding;
use crate::cause::{NO_WAY_BACK, NO_WAY_THERE};
use crate::evidence::Exhibit;
use crate::player::{Stride, reachable, strides};
use crate::rehearsal::Rehearsal;

/// Explores with `walker`, a game in the same state as `still`, and puts the arrows and their speech in the exhibit.
pub(super) fn unreachable<G: Game>(
    walker: &mut Session<G>,
    still: &Host<G>,
    exhibit: &mut Exhibit,
) -> Vec<Finding> {
    let host = walker.host();
    host.blur();
    host.take_speech();
    let entry = press(host, &[Command::NextStop]);
    let mut order = Vec::from_iter(entry);
    let mut sources = FxHashMap::<Id, Vec<Id>>::default();
    sources.extend(entry.map(|entry| (entry, Vec::new())));
    for at in 0.. {
        let Some(&from) = order.get(at) else { break };
        for to in ways_on(host, from, still, exhibit).into_iter().filter(|&to| to != from) {
            if !sources.contains_key(&to) {
                order.push(to);
            }
            sources.entry(to).or_default().push(from);
        }
        host.take_journal();
    }
    let mut returning = FxHashSet::from_iter(entry);
    let mut stack = Vec::from_iter(entry);
    while let Some(id) = stack.pop() {
        stack.extend(sources[&id].iter().filter(|&&source| returning.insert(source)));
    }
    let finding = |object: palpable_scene::NodeRef<'_>| {
        if sources.contains_key(&object.id()) {
            Finding::on(still, object, &NO_WAY_BACK, "no keys lead back from it to the first object".into())
        } else {
            Finding::on(still, object, &NO_WAY_THERE, "no sequence of Tab and arrows leads to it".into())
        }
    };
    reachable(still).filter(|object| !returning.contains(&object.id())).map(finding).collect()
}

/// Where each arrow, Tab and a round of the neighbours lead from an object.
fn ways_on<G: Game>(host: &mut Host<G>, from: Id, still: &Host<G>, exhibit: &mut Exhibit) -> Vec<Id> {
    let mut ends = Vec::new();
    let mut neighbours = 0;
    let strides: Vec<Stride> = host.scene().tree().node(from).into_iter().flat_map(strides).collect();
    for stride in strides {
        let Stride::Arrow(direction) = stride else {
            neighbours += 1;
            continue;
        };
        host.input(Input::Assist(Assist::Focus, from));
        if let Some(to) = press(host, &[Command::Move(direction)]).filter(|&to| to != from) {
            exhibit.add_arrow(still, from, to);
            ends.push(to);
        }
    }
    host.input(Input::Assist(Assist::Focus, from));
    let mut round = Vec::new();
    for nth in 1..=neighbours {
        let commands = if nth == 1 { Stride::Neighbour(1).commands() } else { vec![Command::NextNeighbour] };
        let Some(to) = press(host, &commands).filter(|to| !round.contains(to)) else { break };
        round.push(to);
    }
    ends.append(&mut round);
    host.input(Input::Assist(Assist::Focus, from));
    if exhibit.wants_speech() {
        exhibit.walk.extend(host.take_speech());
    }
    ends.extend(press(host, &[Command::NextStop]));
    ends
}

/// Presses the commands' keys, with the game kept from acting on them, and gives the focus.
fn press<G: Game>(host: &mut Host<G>, commands: &[Command]) -> Option<Id> {
    let rehearsal = Rehearsal::begin(host);
    for &command in commands {
        if let Some(&chord) = host.interaction().bindings(host.scene().tree()).keymap.chords(command).first()
        {
            host.input(Input::key(chord));
        }
    }
    rehearsal.end(host);
    host.interaction().focus()
}
