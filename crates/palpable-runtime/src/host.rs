//! Runs one game: input in, state, scene, and frames and speech out. A platform's loop drives it.

mod actions;
mod filter;
mod frames;
mod input;
mod mail;
mod media;
mod passes;
mod reader;
mod requests;
mod storing;
mod time;

use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;
use std::sync::mpsc;

use palpable_interact::{Input, Interaction};
use palpable_present::{Stage, Status, Target};
use palpable_scene::{Camera, Scene, SceneError, Viewport};

pub use self::filter::{Delivery, Filter};
use crate::clock::Stepper;
use crate::frames::Frames;
use crate::game::context::Shared;
use crate::game::order::Handle;
use crate::game::sender::Mail;
use crate::recording::Recording;
use crate::settings::SettingsStore;
use crate::sound::Voices;
use crate::speech::SpeechOutput;
use crate::viewer::Viewer;
use crate::{
    Context, Entry, Game, Launch, LaunchError, Overlay, Picking, Platform, Routine, Sender, Storage,
};

/// A game with its scene, focus, camera and presenter.
///
/// A loop calls [`input`](Self::input) and [`resize`](Self::resize) as things happen, [`tick`](Self::tick)
/// when woken or at [`next_wake`](Self::next_wake), and [`present`](Self::present) when it
/// [needs a frame](Self::needs_frame).
///
/// ```
/// # use palpable_runtime::*;
/// # use palpable_shell::Manual;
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
    overlay: Overlay,
    context: Context<G>,
    platform: Box<dyn Platform>,
    launch: Launch,
    stepper: Stepper,
    routines: Vec<Routine<G>>,
    /// `None` once the game has closed.
    inbox: Option<mpsc::Receiver<Mail<G>>>,
    /// Input that waits behind a pick.
    backlog: VecDeque<Input>,
    filter: Option<Filter>,
    interaction: Interaction,
    viewer: Viewer<G::Key>,
    stage: Stage,
    frames: Frames,
    speech: SpeechOutput,
    voices: Voices,
    recording: Recording,
    settings_store: SettingsStore,
    /// What the player has copied or cut, until the platform takes it.
    copied: Option<String>,
}

impl<G: Game> Host<G> {
    /// Checks the launch, then runs [`Game::ready`] and the first view. Nothing is drawn until [`Self::resume`].
    ///
    /// # Errors
    ///
    /// If the launch [breaks a rule](Launch::check).
    pub fn new(launch: Launch, game: G, platform: impl Platform + 'static) -> Result<Self, LaunchError> {
        launch.check()?;
        let (sender, inbox) = Sender::new(platform.waker());
        let interaction = Interaction::new(launch.viewport());
        let seed = launch.seed.unwrap_or_else(|| platform.seed());
        let mut context =
            Context::new(Shared::new(interaction.camera(), seed, platform.storage(), Rc::default()), sender);
        context.shared.presenters = launch.presenter_names();
        let stage = Stage::new(
            launch.presenters.clone(),
            launch.presenter.as_deref(),
            launch.fallback.as_deref(),
            launch.viewport(),
            platform.waker(),
        );
        let mut host = Self {
            game,
            overlay: platform.overlay(),
            context,
            stepper: Stepper::new(launch.step),
            routines: G::routines(),
            inbox: Some(inbox),
            backlog: VecDeque::new(),
            filter: None,
            interaction,
            viewer: Viewer::new(&launch),
            stage,
            frames: Frames::default(),
            speech: SpeechOutput::new(launch.capacities.announcements),
            voices: Voices::new(platform.speaker(), launch.capacities.sounds),
            recording: Recording::new(launch.record.is_some()),
            settings_store: SettingsStore::new(platform.settings(), &launch.title),
            copied: None,
            platform: Box::new(platform),
            launch,
        };
        host.load_settings();
        if host.launch.picking == Picking::Presenter {
            host.recording.spoil(host.context.shared.now, "presses went through a presenter's own pick");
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
        self.viewer.error()
    }

    /// What the author has got wrong so far: keys that are none, buttons for no action, and fonts that are not there.
    ///
    /// Each is also logged, and shown over the game. A missing font is shown only in a debug build, since a
    /// player's machine may well lack one. The harness panics at any, and a script answers with an error.
    pub fn mistakes(&self) -> &[String] {
        self.viewer.mistakes.all()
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

    /// Focus, selection, targets and the camera, by id.
    pub fn interaction(&self) -> &Interaction {
        &self.interaction
    }

    /// Where the game's saves are.
    pub fn storage(&self) -> &dyn Storage {
        self.context.shared.saves.storage()
    }

    /// What is drawing.
    pub fn status(&self) -> &Status {
        self.stage.status()
    }

    /// The latest failures of presenters, their disposal included, oldest first.
    pub fn failures(&self) -> &[String] {
        self.stage.failures()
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
            self.stage.resume(target);
            self.refresh();
        }
    }

    /// Unmounts the presenter and takes back what it drew on. The game goes on.
    pub fn suspend(&mut self) {
        self.stage.suspend();
    }

    /// Switches presenter. One that is not on offer is refused, and nothing changes.
    pub fn request_presenter(&mut self, name: &str) -> Result<(), UnknownPresenter> {
        if !self.context.shared.presenters.iter().any(|known| known == name) {
            return Err(UnknownPresenter {
                name: name.into(),
                offered: self.context.shared.presenters.clone(),
            });
        }
        self.stage.request(name);
        self.refresh();
        Ok(())
    }

    /// Changes the viewport. While it is empty no frames are drawn, and the game keeps the last one.
    pub fn resize(&mut self, viewport: Viewport) {
        self.frames.set_minimised(viewport.is_empty() || !viewport.size.is_finite());
        if self.frames.is_minimised() || viewport == self.stage.viewport() || self.is_closed() {
            return;
        }
        self.tick();
        self.recording.add(self.context.now(), Entry::Resize(viewport));
        self.interaction.resize(viewport);
        self.call(|game, context| game.resized(viewport, context));
        self.stage.resize(viewport);
        self.refresh();
    }

    /// Runs [`Game::closing`] and unmounts the presenter, unless that has been done.
    pub fn close(&mut self) {
        if self.is_closed() {
            return;
        }
        self.inbox = None;
        self.recording.tick(self.context.now());
        self.call(G::closing);
        self.run_passes();
        self.voices.stop_if(|_, _| true);
        self.stage.suspend();
    }

    /// Brings everything up to date with the game's state, and ends the game if it has asked for that.
    fn refresh(&mut self) {
        self.run_passes();
        if self.context.shared.quitting {
            self.close();
        }
    }

    /// Runs one of the game's methods.
    fn call(&mut self, method: impl FnOnce(&mut G, &mut Context<G>)) {
        let subject = self.interaction.subject(self.scene().tree());
        self.context.focus = subject.and_then(|id| self.scene().key(id)).cloned();
        self.with_context(|host| method(&mut host.game, &mut host.context));
    }

    /// Runs one of the overlay's methods.
    fn call_overlay(&mut self, method: impl FnOnce(&mut Overlay, &mut Context<Overlay>)) {
        let focus = self.interaction.focus().and_then(|id| self.scene().tree().node(id)?.name()).cloned();
        self.with_context(|host| {
            let wrap_mail = |mail| Mail::Overlay(Box::new(mail));
            host.context.lend(focus, Handle::Name, wrap_mail, |context| method(&mut host.overlay, context));
        });
    }

    fn with_context(&mut self, work: impl FnOnce(&mut Self)) {
        self.context.shared.camera = self.camera();
        self.context.shared.is_view_kept = false;
        let was_stepping = self.context.shared.stepping;
        work(self);
        self.viewer.is_stale |= !self.context.shared.is_view_kept;
        if self.context.shared.stepping && !was_stepping {
            self.stepper.restart(self.context.now());
        }
    }

    /// Announces something of the toolkit's own, and shows it for a while if there is a window.
    fn notify(&mut self, text: String) {
        match self.stage.target() {
            Some(Target::Window(_)) => self.speech.announce_and_show(text, self.context.now()),
            _ => self.speech.announce(text, false, self.context.now()),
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
