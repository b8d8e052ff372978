//! Runs one game: input in, state, scene, and frames and speech out. A platform's loop drives it.

mod frames;
mod input;
mod mail;
mod panels;
mod reader;
mod refresh;
mod requests;
mod speech;
mod storing;
mod time;
mod trials;

use std::collections::VecDeque;
use std::fmt;
use std::sync::mpsc;

use palpable_interact::{Input, Interaction, Mirror, Narrator, Request};
use palpable_scene::{Camera, Id, Mark, Rect, Scene, SceneError, Vec2, Viewport};

use crate::announcer::Announcer;
use crate::caption::Caption;
use crate::clock::Stepper;
use crate::game::sender::Mail;
use crate::journal::Journal;
use crate::settings::SettingsStore;
use crate::sound::Voices;
use crate::stage::Stage;
use crate::view::Surroundings;
use crate::viewer::Viewer;
use crate::{
    Attempt, Context, Entry, Game, Launch, LaunchError, Pending, Picking, Platform, Routine, Sender, Status,
    SwitchMessage, Target,
};

/// A game with its scene, focus, camera and presenter.
///
/// A loop calls [`input`](Self::input) and [`resize`](Self::resize) as things happen, [`tick`](Self::tick)
/// when woken or at [`next_wake`](Self::next_wake), and [`present`](Self::present) when it
/// [needs a frame](Self::needs_frame).
///
/// ```
/// # use palpable_runtime::*;
/// # use palpable_interact::{Input, KeyName};
/// # use palpable_scene::{Color, Object, Shape};
/// struct Counter(u32);
///
/// impl Game for Counter {
///     type Key = ();
///     type Message = ();
///
///     fn update(&mut self, event: Event<Self>, _: &mut Context<Self>) {
///         self.0 += u32::from(matches!(event, Event::Activate { .. }));
///     }
///
///     fn view(&self, view: &mut View<()>) {
///         view.add(Object::new((), format!("Count {}", self.0), Shape::circle(20.0)).fill(Color::BLACK));
///     }
/// }
///
/// let mut host = Host::new(Launch::new("Counter"), Counter(0), Manual::default())?;
/// host.input(Input::key(KeyName::Tab));
/// host.input(Input::key(KeyName::Enter));
/// assert_eq!(host.take_speech(), ["Count 1"]);
/// # Ok::<(), LaunchError>(())
/// ```
pub struct Host<G: Game> {
    game: G,
    context: Context<G>,
    platform: Box<dyn Platform>,
    settings_store: SettingsStore,
    /// What could not be used of the stored settings when they were last read.
    settings_problems: Option<String>,
    settings_notice: Option<String>,
    panel: Option<panels::Open>,
    launch: Launch,
    viewer: Viewer<G::Key>,
    interaction: Interaction,
    stage: Stage,
    stepper: Stepper,
    routines: Vec<Routine<G>>,
    /// `None` once the game has closed.
    inbox: Option<mpsc::Receiver<Mail<G>>>,
    /// Input that waits behind a pick.
    backlog: VecDeque<Input>,
    picking: Option<(Attempt, Pending<Vec<Option<Id>>>)>,
    announcer: Announcer,
    narrator: Narrator,
    voices: Voices,
    mirror: Option<Mirror>,
    journal: Option<Journal>,
    replaying: bool,
    /// What the game has been kept from hearing, during a rehearsal.
    rehearsed: Option<Vec<Request>>,
    /// Whether the state may have changed since the last view.
    stale: bool,
    /// What the last view was made in.
    surroundings: Option<Surroundings>,
    view_error: Option<SceneError<G::Key>>,
    caption: Caption,
    /// Whether the viewport has no pixels, so that the camera keeps its last one.
    minimised: bool,
    /// The camera and marks of the last frame.
    drawn: Option<(Camera, Vec<Mark>)>,
    drawn_carried: Option<(Id, Vec2)>,
    /// A box in logical pixels around what the scene has changed since then.
    damage: Option<Rect>,
}

impl<G: Game> Host<G> {
    /// Checks the launch, then runs [`Game::ready`] and the first view. Nothing is drawn until [`Self::resume`].
    pub fn new(launch: Launch, game: G, platform: impl Platform + 'static) -> Result<Self, LaunchError> {
        launch.check()?;
        let (sender, inbox) = Sender::new(platform.waker());
        let interaction = Interaction::new(launch.viewport());
        let seed = launch.seed.unwrap_or_else(|| platform.seed());
        let mut context = Context::new(interaction.camera(), seed, platform.storage(), sender);
        context.presenters = launch.presenter_names();
        let mut host = Self {
            game,
            context,
            viewer: Viewer::new(&launch),
            interaction,
            stage: Stage::new(&launch, platform.waker()),
            stepper: Stepper::new(launch.step),
            routines: G::routines(),
            inbox: Some(inbox),
            backlog: VecDeque::new(),
            picking: None,
            announcer: Announcer::new(launch.capacities.announcements),
            narrator: Narrator::default(),
            voices: Voices::new(platform.speaker(), launch.capacities.sounds),
            mirror: None,
            journal: launch.record.is_some().then(Journal::default),
            replaying: false,
            rehearsed: None,
            stale: true,
            surroundings: None,
            view_error: None,
            caption: Caption::default(),
            panel: None,
            settings_store: SettingsStore::new(platform.settings()),
            settings_problems: None,
            settings_notice: None,
            drawn_carried: None,
            minimised: false,
            drawn: None,
            damage: None,
            platform: Box::new(platform),
            launch,
        };
        host.load_settings();
        if host.launch.picking == Picking::Presenter {
            host.record(|| Entry::Unreplayable("presses went through a presenter's own pick".into()));
        }
        host.call(G::ready);
        host.refresh();
        Ok(host)
    }

    /// The game's state.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The scene of the last good view.
    pub fn scene(&self) -> &Scene<G::Key> {
        &self.viewer.scene
    }

    /// Why the latest view was refused, if it was.
    pub fn view_error(&self) -> Option<&SceneError<G::Key>> {
        self.view_error.as_ref()
    }

    /// The launch that it started from.
    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    /// The camera.
    pub fn camera(&self) -> Camera {
        self.interaction.camera()
    }

    /// The focused object.
    pub fn focus(&self) -> Option<&G::Key> {
        self.scene().key(self.interaction.focus()?)
    }

    /// The objects that the view shows as selected.
    pub fn selected(&self) -> Vec<&G::Key> {
        self.interaction.selected().iter().filter_map(|&id| self.scene().key(id)).collect()
    }

    /// What is drawing.
    pub fn status(&self) -> &Status {
        self.stage.switch.status()
    }

    /// The latest failures of presenters, their disposal included, oldest first.
    pub fn failures(&self) -> &[String] {
        &self.stage.failures
    }

    /// A way for other threads to reach the game.
    pub fn sender(&self) -> Sender<G> {
        self.context.sender()
    }

    /// Whether the game has ended. It then takes no input.
    pub fn is_closed(&self) -> bool {
        self.inbox.is_none()
    }

    /// Lends somewhere to draw, and mounts a presenter there.
    pub fn resume(&mut self, target: Target) {
        if !self.is_closed() {
            self.stage.send(SwitchMessage::Suspend);
            self.stage.target = Some(target);
            self.switch(SwitchMessage::Resume);
        }
    }

    /// Unmounts the presenter and takes back what it drew on. The game goes on.
    pub fn suspend(&mut self) {
        self.stage.send(SwitchMessage::Suspend);
        self.stage.target = None;
    }

    /// Switches presenter. One that is not on offer is refused, and nothing changes.
    pub fn request_presenter(&mut self, name: &str) -> Result<(), UnknownPresenter> {
        if !self.context.presenters.iter().any(|known| known == name) {
            return Err(UnknownPresenter { name: name.into(), offered: self.context.presenters.clone() });
        }
        self.switch(SwitchMessage::Request(name.into()));
        Ok(())
    }

    /// Changes the viewport. While it is empty no frames are drawn, and the game keeps the last one.
    pub fn resize(&mut self, viewport: Viewport) {
        let was_minimised =
            std::mem::replace(&mut self.minimised, viewport.is_empty() || !viewport.size.is_finite());
        self.drawn.take_if(|_| was_minimised);
        if self.minimised || viewport == self.stage.viewport || self.is_closed() {
            return;
        }
        self.tick();
        self.record(|| Entry::Resize(viewport));
        self.interaction.resize(viewport);
        self.stage.viewport = viewport;
        self.call(|game, context| game.resized(viewport, context));
        self.switch(SwitchMessage::Resized);
    }

    /// Runs [`Game::closing`] and unmounts the presenter, unless that has been done.
    pub fn close(&mut self) {
        if self.inbox.take().is_some() {
            if let Some(journal) = &mut self.journal {
                journal.tick(self.context.now);
            }
            self.call(G::closing);
            self.refresh();
            self.voices.stop_if(|_, _| true);
            self.suspend();
        }
    }

    fn switch(&mut self, message: SwitchMessage) {
        self.stage.send(message);
        self.refresh();
    }

    /// Runs one of the game's methods.
    fn call(&mut self, method: impl FnOnce(&mut G, &mut Context<G>)) {
        self.context.focus = self.focus().cloned();
        (self.context.camera, self.context.view_kept) = (self.camera(), false);
        let was_stepping = self.context.stepping;
        method(&mut self.game, &mut self.context);
        self.stale |= !self.context.view_kept;
        if self.context.stepping && !was_stepping {
            self.stepper.restart(self.context.now);
        }
    }

    fn record(&mut self, entry: impl FnOnce() -> Entry) {
        if let Some(journal) = &mut self.journal {
            journal.add(self.context.now, entry());
        }
    }
}

/// A request for a presenter that is not on offer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no presenter called {name:?}; choose from {}", offered.join(", "))]
pub struct UnknownPresenter {
    /// What was asked for.
    pub name: String,
    /// What is on offer.
    pub offered: Vec<String>,
}

impl<G: Game> fmt::Debug for Host<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host")
            .field("title", &self.launch.title)
            .field("status", self.status())
            .finish_non_exhaustive()
    }
}
