//! Chooses what to do next in a game that does not say what its moves are.

use fastrand::Rng;
use palpable_runtime::{Game, Gesture, Host, Route};
use palpable_scene::NodeRef;
use rustc_hash::FxHashSet;

use crate::player::{is_activated, name_of, open_actions, reachable};

/// Objects have this many steps to themselves, so that an action such as "New game" has something to act on.
const STEPS_BEFORE_ACTIONS: usize = 4;

pub(super) struct Explorer {
    random: Rng,
    tried: FxHashSet<String>,
    steps: usize,
}

impl Explorer {
    pub(super) fn new(seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), tried: FxHashSet::default(), steps: 0 }
    }

    /// Something of a kind that has not been tried, or else a possible move, or else any object.
    pub(super) fn next<G: Game>(&mut self, host: &Host<G>) -> Option<Route<G::Key>> {
        self.steps += 1;
        let has_key = |object: &NodeRef<'_>| host.scene().key(object.id()).is_some();
        let mut objects: Vec<_> =
            reachable(host).filter(|object| is_activated(*object)).filter(has_key).collect();
        self.random.shuffle(&mut objects);
        let actions = open_actions(host);
        let untried = actions.iter().find(|action| !self.tried.contains(&action.label));
        let action = if objects.is_empty() {
            untried.or(self.random.choice(&actions))
        } else {
            untried.filter(|_| self.steps > STEPS_BEFORE_ACTIONS && self.steps.is_multiple_of(2))
        };
        if let Some(action) = action {
            return Some(self.route(
                action.label.clone(),
                action.id.clone(),
                Gesture::Action(action.id.clone()),
            ));
        }
        let is_target = |object: &&NodeRef<'_>| host.interaction().is_target(object.id());
        let is_movable = |object: &&NodeRef<'_>| host.interaction().carried_for(**object).is_some();
        let object = objects
            .iter()
            .find(is_target)
            .or_else(|| objects.iter().find(|object| !self.tried.contains(&kind(host, **object))))
            .or_else(|| objects.iter().find(is_movable).filter(|_| self.random.bool()))
            .or(objects.first())?;
        let key = host.scene().key(object.id())?.clone();
        Some(self.route(kind(host, *object), name_of(host, object.id()), Gesture::Object(key)))
    }

    fn route<K>(&mut self, kind: String, text: String, gesture: Gesture<K>) -> Route<K> {
        self.tried.insert(kind.clone());
        let chosen = String::new();
        Route {
            kind,
            text,
            gestures: vec![gesture],
            has_destination: false,
            seat: 0,
            moves_before: 0,
            chosen,
        }
    }
}

fn kind<G: Game>(host: &Host<G>, object: NodeRef<'_>) -> String {
    let sort = match object.semantics().role {
        Some(_) => "Control",
        None if host.interaction().is_target(object.id()) => "Possible move",
        None => "Object",
    };
    match object.zone().map(NodeRef::label).filter(|zone| !zone.is_empty()) {
        Some(zone) => format!("{sort} in {}", zone.replace(char::is_numeric, "").trim()),
        None => sort.into(),
    }
}
