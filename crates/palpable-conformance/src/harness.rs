//! Plays a game in a test, as a player would.

mod snapshot;
mod turns;

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use palpable_headless::Session;
use palpable_interact::accesskit::Action;
use palpable_interact::{Summary, short_label};
use palpable_present::Status;
use palpable_runtime::{Game, Host, Launch};
use palpable_scene::{Id, Image, Point};
use palpable_script::{find, outline};
use pollster::block_on;

use crate::player::{Player, object_id};
use crate::{Checked, Way};

/// A game played headless, with a screen reader on, in simulated time and with saves of its own.
///
/// A test that calls `update` itself passes even if nobody can reach the object. This one goes through the real hit
/// test, focus and screen-reader tree, and gives back what the player would hear.
///
/// ```
/// # use palpable_conformance::Harness;
/// # use palpable_runtime::*;
/// # use palpable_scene::{Color, Object, Shape};
/// # struct Bell;
/// # impl Game for Bell {
/// #     type Key = &'static str;
/// #     type Message = ();
/// #     fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
/// #         if let Event::Activate { .. } = event {
/// #             context.announce("Ding.");
/// #         }
/// #     }
/// #     fn view(&self, view: &mut View<Self::Key>) {
/// #         view.add(Object::new("bell", "Bell", Shape::rect(80.0, 80.0)).fill(Color::BLACK));
/// #     }
/// # }
/// # let launch = Launch::new("Bell").offer(palpable_vello::VelloCpu::offer());
/// let mut game = Harness::new(launch, Bell);
/// game.click(&"bell");
/// game.press("Enter");
/// assert_eq!(game.transcript().matches("Ding.").count(), 2);
/// ```
///
/// # Panics
///
/// Each method panics, with the reason, at what a player could not do, such as a click on something covered. A frame
/// is drawn after each call, and a presenter that fails then is a panic too.
pub struct Harness<G: Game> {
    player: Player<G, Session<G>>,
    transcript: Vec<String>,
}

#[track_caller]
fn or_panic<T>(outcome: Checked<T>) -> T {
    match outcome {
        Ok(value) => value,
        Err(problem) => panic!("{problem}"),
    }
}

impl<G: Game> Harness<G> {
    /// Starts a game with no saves, on the presenters that the launch offers. A launch with no seed gets 0.
    #[track_caller]
    pub fn new(launch: Launch, game: G) -> Self {
        Self::with_saves(launch, game, BTreeMap::new())
    }

    /// Starts a game on the [saves](Self::saves) of an earlier one.
    #[track_caller]
    pub fn with_saves(launch: Launch, game: G, saves: BTreeMap<String, String>) -> Self {
        let launch = Launch { seed: launch.seed.or(Some(0)), ..launch };
        let start = async |launch| Session::sandboxed(launch, game, saves).map_err(|error| error.to_string());
        let mut harness =
            Self { player: or_panic(block_on(Player::start_by(launch, start))), transcript: Vec::new() };
        harness.player.attach_reader();
        harness.script("# the presenter may be mounting");
        harness
    }

    /// Clicks an object where the real hit test finds it, after panning to it if need be.
    #[track_caller]
    pub fn click(&mut self, key: &G::Key) {
        self.choose(Way::Click, key);
    }

    /// Clicks at a point in logical pixels.
    #[track_caller]
    pub fn click_at(&mut self, point: impl Into<Point>) {
        let Point { x, y } = point.into();
        self.script(&format!("click {x} {y}"));
    }

    /// Drags one object onto another.
    #[track_caller]
    pub fn drag(&mut self, from: &G::Key, to: &G::Key) {
        self.make_move(Way::Drag, from, to, &[]);
    }

    /// Presses keys that are written with spaces between, such as `Tab Right Shift+T Enter`.
    #[track_caller]
    pub fn press(&mut self, keys: &str) {
        self.script(&keys.split_whitespace().map(|key| format!("key {key}\n")).collect::<String>());
    }

    /// Types text.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) {
        self.script(&format!("type {text}"));
    }

    /// Moves focus to an object by Tab and the arrows.
    #[track_caller]
    pub fn walk_to(&mut self, key: &G::Key) {
        let id = self.id(key);
        self.act(async |player| player.walk_to(id).await.map(drop));
    }

    /// Acts as a screen reader on the node with this label, or this label up to its first comma.
    ///
    /// No platform passes on [`Action::ShowContextMenu`], so that goes by way of the menu, as a player would.
    #[track_caller]
    pub fn assist(&mut self, action: Action, label: &str) {
        let id = or_panic(self.player.reader.as_ref().expect("a harness has a reader").find(label));
        if action != Action::ShowContextMenu {
            return self.act(async |player| player.assist(id, action).await);
        }
        self.act(async |player| player.assist(id, Action::Focus).await);
        let subject = self.host().scene().tree().node(id).map_or("", |node| short_label(node.label()));
        let line = self.host().interaction().phrases.fill("menu.secondary", [("object", subject)]);
        self.act(async |player| player.open_menu(Way::ScreenReader).await);
        self.choose_labelled(Way::ScreenReader, &line);
    }

    /// Activates an object in one way.
    #[track_caller]
    pub fn choose(&mut self, way: Way, key: &G::Key) {
        self.choose_id(way, self.id(key));
    }

    /// Activates an object in one way, by its label or that up to its first comma. It need have no key.
    #[track_caller]
    pub fn choose_labelled(&mut self, way: Way, label: &str) {
        self.choose_id(way, or_panic(find(self.host().scene(), label, false)));
    }

    /// Steps a stepper that has a range to a value, in one way.
    #[track_caller]
    pub fn set_value(&mut self, way: Way, key: &G::Key, value: f64) {
        let id = self.id(key);
        self.act(async |player| player.set_value(way, id, value).await);
    }

    /// Does an action in one way, by its id or label: with its button if that can be reached, and else from the menu.
    #[track_caller]
    pub fn run_action(&mut self, way: Way, name: &str) {
        self.act(async |player| player.run_action(way, name).await);
    }

    #[track_caller]
    fn choose_id(&mut self, way: Way, id: Id) {
        self.act(async |player| player.choose(way, id).await);
    }

    /// Begins a move with an object. [`Way::Drag`] keeps the button down.
    #[track_caller]
    pub fn pick_up(&mut self, way: Way, key: &G::Key) {
        let id = self.id(key);
        if way == Way::Drag { self.act(async |player| player.grab(id).await) } else { self.choose(way, key) }
    }

    /// Ends a move on an object.
    #[track_caller]
    pub fn put_down(&mut self, way: Way, key: &G::Key) {
        let id = self.id(key);
        if way == Way::Drag {
            self.act(async |player| player.point(id, &["move", "up"]).await)
        } else {
            self.choose(way, key)
        }
    }

    /// Makes a whole move, and switches to each of `presenters` while the piece is held.
    #[track_caller]
    pub fn make_move(&mut self, way: Way, from: &G::Key, to: &G::Key, presenters: &[&str]) {
        self.pick_up(way, from);
        for name in presenters.iter() {
            self.switch_presenter(name);
        }
        self.put_down(way, to);
    }

    /// Switches to a presenter, which must mount.
    #[track_caller]
    pub fn switch_presenter(&mut self, name: &str) {
        self.script(&format!("presenter {name}"));
    }

    /// Lets time pass. Another thread that holds a sender first gets up to two real seconds.
    #[track_caller]
    pub fn wait(&mut self, time: Duration) {
        self.script(&format!("wait {}", time.as_secs_f64()));
    }

    /// Lets time pass until the game's state is as wanted, for at most a minute.
    #[track_caller]
    pub fn wait_until(&mut self, wanted: impl Fn(&G) -> bool) {
        self.act(async |player| {
            for _ in 0..600 {
                if wanted(player.host().game()) {
                    return Ok(());
                }
                player.play("wait 0.1").await?;
            }
            Err("the game was not as wanted after a minute".into())
        });
    }

    /// Plays the lines of a headless script.
    #[track_caller]
    pub fn script(&mut self, lines: &str) {
        let is_sabotage = lines.lines().any(|line| line.trim_start().starts_with("fail "));
        if is_sabotage {
            or_panic(block_on(self.player.play(lines)));
        }
        self.act(async |player| player.play(if is_sabotage { "" } else { lines }).await);
    }

    /// The game's state.
    pub fn game(&self) -> &G {
        self.host().game()
    }

    /// The game's host, with its scene and camera.
    pub fn host(&self) -> &Host<G> {
        self.player.driver.peek()
    }

    /// The focused object.
    pub fn focus(&self) -> Option<&G::Key> {
        self.host().focus()
    }

    /// The selected objects.
    pub fn selected(&self) -> Vec<G::Key> {
        self.host().selected().into_iter().cloned().collect()
    }

    /// An object's label.
    #[track_caller]
    pub fn label(&self, key: &G::Key) -> &str {
        self.host().scene().tree().node(self.id(key)).map_or("", |node| node.label())
    }

    /// What a player can read of how the game stands: any notices, the readouts, the selection and the possible moves.
    pub fn status(&self) -> Vec<String> {
        Summary::new(self.host().scene().tree(), self.host().interaction()).status
    }

    /// The presenter that is drawing.
    pub fn presenter(&self) -> Option<&str> {
        if let Status::Showing(name) = self.host().status() { Some(name) } else { None }
    }

    /// What has been said since the last call.
    pub fn said(&mut self) -> Vec<String> {
        self.transcript.extend_from_slice(&self.player.said);
        std::mem::take(&mut self.player.said)
    }

    /// All that has been said, a line each.
    pub fn transcript(&self) -> String {
        [&self.transcript[..], &self.player.said].concat().join("\n")
    }

    /// The game's sounds since the last call, each by its name and its side.
    pub fn sounds(&mut self) -> Vec<String> {
        self.player.host().take_sounds()
    }

    /// The screen reader's tree, as indented text.
    pub fn tree(&self) -> String {
        outline(&self.host().mirror_snapshot()).join("\n")
    }

    /// The presenter's own picture, once nothing is gliding.
    #[track_caller]
    pub fn screenshot(&mut self) -> Image {
        self.act(async |player| player.reach("").await);
        or_panic(block_on(self.player.screenshot()))
    }

    /// What the game has saved.
    #[track_caller]
    pub fn saves(&self) -> BTreeMap<String, String> {
        or_panic(self.host().storage().snapshot().map_err(|error| error.to_string()))
    }

    /// The run so far, as a script that `--headless` replays.
    pub fn recording(&mut self) -> &str {
        self.player.driver.script()
    }

    #[track_caller]
    fn id(&self, key: &G::Key) -> Id {
        or_panic(object_id(self.host(), key))
    }

    #[track_caller]
    fn act(&mut self, action: impl AsyncFnOnce(&mut Player<G, Session<G>>) -> Checked<()>) {
        let failures = self.host().failures().to_vec();
        or_panic(block_on(action(&mut self.player)));
        or_panic(block_on(self.player.draw()));
        or_panic(
            self.host().view_error().map_or(Ok(()), |error| Err(format!("the view was refused: {error}"))),
        );
        let now = self.host().failures();
        assert!(now == failures, "a presenter failed: {}", now.last().map_or("", String::as_str));
    }
}

impl<G: Game> fmt::Debug for Harness<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Harness").field("host", self.host()).finish_non_exhaustive()
    }
}
