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
    let (mut order, mut sources) = (Vec::from_iter(entry), FxHashMap::<Id, Vec<Id>>::default());
    sources.extend(entry.map(|entry| (entry, Vec::new())));
    for at in 0.. {
        let Some(&from) = order.get(at) else { break };
        let arrows: Vec<Stride> = host.scene().tree().node(from).into_iter().flat_map(strides).collect();
        for stride in arrows.into_iter().map(Some).chain([None]) {
            host.input(Input::Assist(Assist::Focus, from));
            if exhibit.wants_speech() && stride.is_none() {
                exhibit.walk.extend(host.take_speech());
            }
            let commands = stride.map_or(vec![Command::NextStop], Stride::commands);
            let Some(to) = press(host, &commands).filter(|&to| to != from) else { continue };
            if matches!(stride, Some(Stride::Arrow(_))) {
                exhibit.add_arrow(still, from, to);
            }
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
