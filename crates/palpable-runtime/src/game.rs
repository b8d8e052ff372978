//! What a game author implements.

pub(crate) mod action;
pub(crate) mod context;
pub(crate) mod embedding;
pub(crate) mod event;
pub(crate) mod inspector;
pub(crate) mod order;
pub(crate) mod routine;
pub(crate) mod sender;
pub(crate) mod slot;

use std::time::Duration;

use palpable_interact::Input;
use palpable_scene::{Key, Viewport};

use crate::{Action, Clock, Codec, Context, Event, GameOption, Inspector, KeyCommand, Launch, Routine, View};

/// A state, how events change it, and how it looks.
///
/// People play by mouse, touch, keys, a switch or a screen reader, and a game should not have to know which. So it
/// never handles input or draws. [`view`](Self::view) describes labelled objects, and [`update`](Self::update)
/// hears which of them the player chose. The other methods are optional.
///
/// ```
/// # use palpable_runtime::*;
/// # use palpable_shell::Manual;
/// # use palpable_interact::{Input, KeyName};
/// # use palpable_scene::{Color, Object, Shape};
/// struct Lamp {
///     is_lit: bool,
/// }
///
/// impl Game for Lamp {
///     type Key = ();
///     type Message = ();
///
///     fn update(&mut self, event: Event<Self>, _: &mut Context<Self>) {
///         if let Event::Activate { .. } = event {
///             self.is_lit = !self.is_lit;
///         }
///     }
///
///     fn view(&self, view: &mut View<()>) {
///         let label = if self.is_lit { "Lamp, on" } else { "Lamp, off" };
///         view.add(Object::new((), label, Shape::circle(40.0)).at((50.0, 50.0)).fill(Color::BLACK));
///     }
/// }
///
/// let mut host = Host::new(Launch::new("Lamp"), Lamp { is_lit: false }, Manual::default())?;
/// host.input(Input::key(KeyName::Tab));
/// host.input(Input::key(KeyName::Enter));
/// assert_eq!(host.take_speech(), ["Lamp, on"]);
/// # Ok::<(), LaunchError>(())
/// ```
///
/// The view is made again after any method that takes a [`Context`], unless that calls [`Context::keep_view`]. A
/// frame is drawn only if the view differs from the last.
pub trait Game: Sized + 'static {
    /// What names an object.
    type Key: Key;
    /// What timers, other threads and the game's own actions send it.
    type Message: Send + 'static;

    /// Responds to the player or to a message.
    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>);

    /// Describes the whole scene. It is matched with the last one by key.
    fn view(&self, view: &mut View<Self::Key>);

    /// Reads the arguments that the toolkit does not know, and may change the launch, before any window shows.
    fn launch(&mut self, arguments: &[String], _launch: &mut Launch) -> Start {
        arguments
            .first()
            .map_or(Start::Play, |unknown| Start::Refuse(format!("unknown argument {unknown:?}; try --help")))
    }

    /// Options that every game of this type takes, besides those that its launch [declares](Launch::option).
    fn options(&self, _launch: &Launch) -> Vec<GameOption> {
        Vec::new()
    }

    /// Runs once, before the first view and before any window shows.
    fn ready(&mut self, _context: &mut Context<Self>) {}

    /// Runs at the launch's step rate, after the [routines](Self::routines). A game with neither takes no steps.
    fn step(&mut self, _clock: Clock, context: &mut Context<Self>) {
        context.keep_view();
        context.has_step_hook = false;
    }

    /// Pure functions to run in order at each step. It is called once.
    fn routines() -> Vec<Routine<Self>> {
        Vec::new()
    }

    /// Sees each raw input before the toolkit does.
    fn input(&mut self, _input: &Input, context: &mut Context<Self>) {
        context.keep_view();
    }

    /// Runs after each frame is drawn. Frames are not replayed, so nothing that matters to play belongs here.
    fn rendered(&mut self, _now: Duration) {}

    /// Runs when the viewport has changed.
    fn resized(&mut self, _viewport: Viewport, _context: &mut Context<Self>) {}

    /// Runs when the player's settings have changed, such as the language. The view is made again anyway.
    fn settings_changed(&mut self, _context: &mut Context<Self>) {}

    /// Runs when one of the toolkit's panels, such as help, comes to cover the game or goes. Stop any clock meanwhile.
    fn covered(&mut self, _is_covered: bool, context: &mut Context<Self>) {
        context.keep_view();
    }

    /// Runs when another window or tab has changed a save that this game has read or written.
    ///
    /// Load it again to follow. A game that does not is saved under another name from then on, so that both are kept.
    fn save_changed(&mut self, _name: &str, context: &mut Context<Self>) {
        context.keep_view();
    }

    /// Runs once, however the game ends: the last chance to save.
    fn closing(&mut self, _context: &mut Context<Self>) {}

    /// Whatever the player can do now, other than choose an object. Each is in the menu, and may have a key.
    fn actions(&self) -> Vec<Action<Self::Message>> {
        Vec::new()
    }

    /// The short way to declare [actions](Self::actions) that have a key and are always available.
    fn commands(&self) -> Vec<KeyCommand<Self::Message>> {
        Vec::new()
    }

    /// The moves that can be typed now, for the script line `moves`, if it is a game of such moves.
    fn typed_moves(&self) -> Option<TypedMoves> {
        None
    }

    /// Makes a typed move, for the script line `play`.
    ///
    /// # Errors
    ///
    /// Why the text is not one legal move. Nothing must have changed.
    fn play_typed(&mut self, _text: &str, context: &mut Context<Self>) -> Result<(), String> {
        context.keep_view();
        Err("this game has no typed moves".into())
    }

    /// What lets the conformance kit play it to the end, if it is a game of turns.
    fn inspector(&self) -> Option<&dyn Inspector<Self>> {
        None
    }

    /// How messages from other threads are written to a recording. Without one, a run that has any cannot be replayed.
    fn codec() -> Option<Codec<Self::Message>> {
        None
    }
}

/// What a script is told of a turn-based game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypedMoves {
    /// The typed form of each legal move of the seat in view. There are none while it waits.
    pub moves: Vec<String>,
    /// The outcome in words, once the game has ended.
    pub over: Option<String>,
}

/// What a game makes of its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// Go on and play.
    Play,
    /// Stop with exit status 0, as after printing a version.
    Quit,
    /// Print this and stop with exit status 2.
    Refuse(String),
}
