//! Things that only one kind of input can do: a key, a drag or a swipe.

use palpable_interact::{Chord, Command};
use palpable_runtime::{Delivery, Game, Gesture, Host};
use palpable_scene::{Id, Layer, NodeRef, Point, Vec2};

use crate::cause::{DRAG_ONLY, FIXED_SHORTCUT, KEY_ONLY, SWIPE_ONLY};
use crate::player::{button_of, is_activated, open_actions, reachable};
use crate::position::{Headless, Position};
use crate::{Checked, Finding, Subject, spread};

const CHARACTERS: &str = "abcdefghijklmnopqrstuvwxyz0123456789,.;/[]-=";
const OTHER_KEYS: &str =
    "Backspace Delete Home End PageUp PageDown F3 F4 F5 F6 F7 F8 F9 F11 F12 Ctrl+N Ctrl+R Ctrl+S Ctrl+Z";
const SWIPES: [(&str, Vec2); 4] = [
    ("left", Vec2::new(-1.0, 0.0)),
    ("right", Vec2::new(1.0, 0.0)),
    ("up", Vec2::new(0.0, -1.0)),
    ("down", Vec2::new(0.0, 1.0)),
];
/// How many objects are tried as another way to do something, how many are dragged, and onto how many others.
const MOST_TRIED: usize = 30;
const MOST_DRAGGED: usize = 2;
const MOST_DESTINATIONS: usize = 6;

/// How a game stands, as far as an input could have changed that.
#[derive(PartialEq)]
struct Effect {
    labels: Vec<String>,
    places: Vec<Point>,
    news: Option<String>,
    has_quit: bool,
}

impl Effect {
    fn on<G: Game>(player: &Headless<G>) -> Self {
        let host = player.driver.peek();
        let objects = || host.scene().tree().objects();
        Self {
            labels: objects().map(|object| object.label().into()).collect(),
            places: objects().filter(|object| object.layer() == Layer::Board).map(NodeRef::center).collect(),
            news: host.news_log().lines.back().cloned(),
            has_quit: host.is_closed(),
        }
    }

    fn is_board_of(&self, other: &Self) -> bool {
        self.labels == other.labels && self.places == other.places
    }
}

/// The actions that have no button, where there is no menu to list them.
pub(super) fn unlisted_actions<G: Game>(host: &Host<G>) -> Vec<Finding> {
    if button_of(host, Command::Menu.id()).is_some() {
        return Vec::new();
    }
    let unlisted = open_actions(host).into_iter().filter(|action| button_of(host, &action.id).is_none());
    unlisted
        .map(|action| Finding::of(&action.id, &KEY_ONLY, "it has no button, and there is no menu".into()))
        .collect()
}

/// Tries inputs at one position, each on a game of its own.
pub(super) struct Prober<'a, G: Game> {
    pub(super) subject: &'a Subject<G>,
    pub(super) position: Position<G::Key>,
}

impl<G: Game> Prober<'_, G> {
    /// Finds what the game does with raw keys and swipes, and with drags, that it offers in no other way.
    pub(super) async fn findings(&self) -> Checked<Vec<Finding>> {
        let player = self.start().await?;
        // A tabletop reads no raw input, and takes a drag for two choices.
        if player.inspector().is_some() {
            return Ok(Vec::new());
        }
        let mut findings = self.raw_inputs(&player).await?;
        let host = player.driver.peek();
        let movable = reachable(host).filter(|object| host.interaction().carried_for(*object).is_some());
        for object in spread(movable.filter(|object| is_activated(*object)), MOST_DRAGGED) {
            if self.is_only_dragged(object.id()).await? {
                let message = "a drag moves it, and clicks on it and on its destination do not".into();
                findings.push(Finding::on(host, object, &DRAG_ONLY, message));
            }
        }
        Ok(findings)
    }

    async fn start(&self) -> Checked<Headless<G>> {
        self.position.reach(self.subject, self.subject.launch.clone()).await
    }

    async fn raw_inputs(&self, player: &Headless<G>) -> Checked<Vec<Finding>> {
        let host = player.driver.peek();
        let before = Effect::on(player);
        let bindings = host.interaction().bindings(host.scene().tree());
        let mut keys: Vec<String> = CHARACTERS.chars().map(String::from).collect();
        keys.extend(OTHER_KEYS.split(' ').map(String::from));
        keys.retain(|key| key.parse::<Chord>().is_ok_and(|chord| bindings.action(chord).is_none()));
        let window = host.camera().viewport().size;
        let from = window.to_rect().center();
        let ends = SWIPES.map(|(name, direction)| (name, from + direction * window.min_side() * 0.4));
        let swipe = |to: Point| {
            format!("down {} {} touch\nmove {2} {3} touch\nup {2} {3} touch\n", from.x, from.y, to.x, to.y)
        };
        let press = |key: &String| format!("key {key}\n");

        let all: String = keys.iter().map(press).chain(ends.iter().map(|&(_, to)| swipe(to))).collect();
        if self.raw_effect(&all, &before).await?.is_none() {
            return Ok(Vec::new());
        }
        let alternatives = self.alternatives(host).await?;
        let mut findings = Vec::new();
        for key in &keys {
            let Some(effect) = self.raw_effect(&press(key), &before).await? else { continue };
            let name = format!("key {key}");
            let is_only_news = effect.is_board_of(&before);
            let does_the_same =
                |other: &Effect| if is_only_news { *other == effect } else { other.is_board_of(&effect) };
            // Any player can close a window.
            if !effect.has_quit && !alternatives.iter().any(does_the_same) {
                findings.push(Finding::of(&name, &KEY_ONLY, "no action or object does the same".into()));
            }
            if key.len() == 1 {
                findings.push(Finding::of(&name, &FIXED_SHORTCUT, "the game reads it as raw input".into()));
            }
        }
        for (name, to) in ends {
            let Some(effect) = self.raw_effect(&swipe(to), &before).await? else { continue };
            let tapped = self.raw_effect(&format!("click {} {} touch", to.x, to.y), &before).await?;
            if !alternatives.iter().chain(&tapped).any(|other| other.is_board_of(&effect)) {
                let message = "no action, object or tap does the same".into();
                findings.push(Finding::of(&format!("swipe {name}"), &SWIPE_ONLY, message));
            }
        }
        Ok(findings)
    }

    /// What comes of the first line of a script that changes anything when only `Game::input` hears it.
    async fn raw_effect(&self, script: &str, before: &Effect) -> Checked<Option<Effect>> {
        let mut player = self.start().await?;
        player.host().set_filter(Some(Box::new(|delivery| matches!(delivery, Delivery::Input(_)))));
        let mut revision = player.host().interaction().revision();
        for line in script.lines() {
            player.play(line).await?;
            let host = player.driver.peek();
            let has_news = host.news_log().lines.back() != before.news.as_ref();
            let now = host.interaction().revision();
            if (std::mem::replace(&mut revision, now) != now || has_news) && Effect::on(&player) != *before {
                break;
            }
            if host.is_closed() {
                break;
            }
        }
        Ok(Some(Effect::on(&player)).filter(|effect| effect != before))
    }

    /// What comes of each action, and of activating some objects.
    async fn alternatives(&self, host: &Host<G>) -> Checked<Vec<Effect>> {
        let mut gestures: Vec<_> =
            open_actions(host).into_iter().map(|action| Gesture::Action(action.id)).collect();
        let mut objects: Vec<_> = reachable(host).filter(|object| is_activated(*object)).collect();
        objects.sort_by_key(|object| object.semantics().role.is_none());
        let keys = objects.into_iter().filter_map(|object| host.scene().key(object.id()));
        gestures.extend(keys.take(MOST_TRIED).cloned().map(Gesture::Object));
        let mut effects = Vec::new();
        for gesture in gestures {
            let mut player = self.start().await?;
            player.dispatch(&gesture).await?;
            effects.push(Effect::on(&player));
        }
        Ok(effects)
    }

    async fn is_only_dragged(&self, id: Id) -> Checked<bool> {
        let mut player = self.start().await?;
        let before = Effect::on(&player);
        if player.grab(id).await.is_err() {
            return Ok(false);
        }
        let host = player.driver.peek();
        let mut destinations = host.interaction().targets().to_vec();
        if destinations.is_empty() {
            destinations.extend(reachable(host).filter(|object| is_activated(*object)).map(NodeRef::id));
        }
        for destination in spread(destinations.into_iter().filter(|&other| other != id), MOST_DESTINATIONS) {
            let mut dragger = self.start().await?;
            dragger.grab(id).await?;
            let is_dropped = dragger.point(destination, &["move", "up"]).await.is_ok();
            dragger.reach("").await?;
            if is_dropped && !Effect::on(&dragger).is_board_of(&before) {
                let mut clicker = self.start().await?;
                clicker.point(id, &["move", "click"]).await?;
                // The first click may have opened a dialog over the destination.
                _ = clicker.point(destination, &["move", "click"]).await;
                clicker.reach("").await?;
                return Ok(Effect::on(&clicker).is_board_of(&before));
            }
        }
        Ok(false)
    }
}
