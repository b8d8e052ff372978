//! Making a whole move by one means, and seeing that it was made.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use palpable_interact::{Command, Request};
use palpable_runtime::{Delivery, Game, Gesture, Inspector, Route};
use palpable_scene::Role;

use crate::player::object_id;
use crate::position::Headless;
use crate::{Checked, Way, ensure};

/// Among up to this many possible moves, a player at the keyboard goes from each to the next.
const MOST_TARGETS_CYCLED: usize = 12;
/// A hand-over takes at most this many gestures.
const MOST_FORMALITIES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::games) enum Means {
    Way(Way),
    /// Moves are typed, and all else is done by keyboard.
    Typed,
}

impl Means {
    pub(in crate::games) fn way(self) -> Way {
        match self {
            Self::Way(way) => way,
            Self::Typed => Way::Keyboard,
        }
    }

    /// Waits for the computer, and takes any hand-over.
    pub(in crate::games) async fn come_to_move<G: Game>(self, player: &mut Headless<G>) -> Checked<()> {
        if player.inspector().is_none() {
            return player.reach("").await;
        }
        for _ in 0..=MOST_FORMALITIES {
            player.rest().await?;
            let Some(gesture) = player.inspector().and_then(Inspector::formality) else { return Ok(()) };
            player.perform(self.way(), &gesture).await?;
        }
        Err("the game is never handed over".into())
    }

    pub(super) async fn make<G: Game>(self, player: &mut Headless<G>, route: &Route<G::Key>) -> Checked<()> {
        if player.inspector().is_none() {
            return self.make_plain(player, route).await;
        }
        if self == Self::Typed {
            type_in(player, &route.text).await?;
        } else {
            for at in 0..route.gestures.len() {
                self.choose(player, route, at).await?;
            }
        }
        ensure(player.inspector().is_some_and(|inspector| inspector.has_made(route)), || {
            format!(
                "it was not made; the player heard {:?}",
                player.said.last().map_or("nothing", String::as_str)
            )
        })
    }

    /// Makes one gesture of a route.
    pub(in crate::games) async fn choose<G: Game>(
        self,
        player: &mut Headless<G>,
        route: &Route<G::Key>,
        at: usize,
    ) -> Checked<()> {
        if let (Self::Way(Way::Keyboard), Gesture::Object(key)) = (self, &route.gestures[at]) {
            let id = object_id(player.driver.peek(), key)?;
            let targets = player.driver.peek().interaction().targets().to_vec();
            let has_key = player.key_for(Command::NextTarget).is_ok();
            if has_key && targets.contains(&id) && targets.len() <= MOST_TARGETS_CYCLED {
                for _ in targets {
                    if player.focus() != Some(id) {
                        player.command(Command::NextTarget).await?;
                    }
                }
            }
        }
        player.follow(self.way(), route, at).await
    }

    /// A game that is not of turns cannot say what has been done, so what it is asked is listened to.
    async fn make_plain<G: Game>(self, player: &mut Headless<G>, route: &Route<G::Key>) -> Checked<()> {
        let object = match &route.gestures[0] {
            Gesture::Object(key) => Some(object_id(player.driver.peek(), key)?),
            _ => None,
        };
        let asked = Rc::<RefCell<Vec<Request>>>::default();
        let kept = Rc::clone(&asked);
        player.host().set_filter(Some(Box::new(move |delivery| {
            if let Delivery::Request(request) = delivery {
                kept.borrow_mut().push(request.clone());
            }
            true
        })));
        self.choose(player, route, 0).await?;
        player.host().set_filter(None);
        let is_wanted = |request: &Request| match request {
            Request::Activate(id, _) => Some(*id) == object,
            Request::Action(id) => *id == route.text,
            _ => false,
        };
        ensure(asked.borrow().iter().any(is_wanted), || "the game was never asked for it".into())
    }
}

async fn type_in<G: Game>(player: &mut Headless<G>, text: &str) -> Checked<()> {
    let host = player.driver.peek();
    let focus = host.interaction().focus().and_then(|id| host.scene().tree().node(id));
    if !focus.is_some_and(|object| matches!(object.semantics().role, Some(Role::Field { .. }))) {
        match host.interaction().bindings(host.scene().tree()).keys("type").first() {
            Some(chord) => player.play(&format!("key {chord}")).await?,
            None => player.run_action(Way::Keyboard, "type").await?,
        }
    }
    player.play(&format!("type {text}\nkey Enter")).await
}

impl fmt::Display for Means {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Way(Way::Drag) => "dragging",
            Self::Way(Way::Click) => "mouse",
            Self::Way(Way::Keyboard) => "keyboard",
            Self::Way(Way::ScreenReader) => "screen reader",
            Self::Way(Way::Switch) => "one switch",
            Self::Way(Way::Touch) => "touch",
            Self::Way(Way::Gamepad) => "gamepad",
            Self::Typed => "typing",
        })
    }
}
