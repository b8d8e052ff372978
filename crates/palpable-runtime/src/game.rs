//! What a game author implements.

pub(crate) mod context;
pub(crate) mod routine;
pub(crate) mod sender;
pub(crate) mod slot;

use std::fmt;
use std::time::Duration;

use palpable_interact::{Cause, Chord, Input};
use palpable_scene::{Key, Point, Viewport};

use crate::{Clock, Codec, Context, Launch, Routine, View};

/// A state, how events change it, and how it looks.
///
/// People play by mouse, touch, keys, a switch or a screen reader, and a game should not have to know which. So it
/// never handles input or draws. [`view`](Self::view) describes labelled objects, and [`update`](Self::update)
/// hears which of them the player chose. The other methods are optional.
///
/// ```
/// # use palpable_runtime::*;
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
    /// What timers, other threads and the game's own key commands send it.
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

    /// Runs when another window or tab has changed a save that this game has read or written.
    ///
    /// Load it again to follow. A game that does not is saved under another name from then on, so that both are kept.
    fn save_changed(&mut self, _name: &str, context: &mut Context<Self>) {
        context.keep_view();
    }

    /// Runs once, however the game ends: the last chance to save.
    fn closing(&mut self, _context: &mut Context<Self>) {}

    /// The game's own keys, which come before the toolkit's and are listed in its help.
    fn commands(&self) -> Vec<KeyCommand<Self::Message>> {
        Vec::new()
    }

    /// How messages from other threads are written to a recording. Without one, a run that has any cannot be replayed.
    fn codec() -> Option<Codec<Self::Message>> {
        None
    }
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

/// Something that happened, for [`Game::update`].
#[non_exhaustive]
pub enum Event<G: Game> {
    /// The player clicked, tapped or pressed Enter on an object.
    Activate {
        /// The object.
        key: G::Key,
        /// Whether the view already had it selected.
        again: bool,
        /// How it was asked for.
        cause: Cause,
    },
    /// The player asked for an object's secondary action, as with the right button.
    Secondary {
        /// The object.
        key: G::Key,
        /// How it was asked for.
        cause: Cause,
    },
    /// The player stepped a stepper.
    Adjust {
        /// The stepper.
        key: G::Key,
        /// 1 for up, or -1 for down.
        by: i32,
        /// How it was asked for.
        cause: Cause,
    },
    /// The player changed a text field.
    Edit {
        /// The field.
        key: G::Key,
        /// All of its new text.
        text: String,
    },
    /// The pointer started to drag a movable object.
    Drag {
        /// The object.
        key: G::Key,
        /// How it was asked for.
        cause: Cause,
    },
    /// The pointer let go of the object that it was dragging.
    Drop {
        /// The object.
        key: G::Key,
        /// What it was let go over.
        onto: Option<G::Key>,
        /// How it was asked for.
        cause: Cause,
    },
    /// The player backed out, as with Escape.
    Cancel {
        /// How it was asked for.
        cause: Cause,
    },
    /// The player pressed and released on no object.
    PressEmpty {
        /// Where, in scene units.
        point: Point,
        /// How it was asked for.
        cause: Cause,
    },
    /// The player moved the mouse onto this object, or off all of them.
    Hover(Option<G::Key>),
    /// The player moved focus to this object.
    Focus(G::Key),
    /// A timer, another thread or a key command sent this.
    Message(G::Message),
}

/// One of a game's own keys.
#[derive(Clone, Debug)]
pub struct KeyCommand<M> {
    pub(crate) chord: Chord,
    pub(crate) label: String,
    pub(crate) message: M,
}

impl<M> KeyCommand<M> {
    /// Pressing `chord` sends `message`. Help calls it `label`.
    pub fn new(chord: impl Into<Chord>, label: impl Into<String>, message: M) -> Self {
        Self { chord: chord.into(), label: label.into(), message }
    }
}

impl<G: Game<Message: fmt::Debug>> fmt::Debug for Event<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Activate { key, again, cause } => {
                write!(f, "Activate {{ key: {key:?}, again: {again}, cause: {cause:?} }}")
            }
            Self::Secondary { key, cause } => write!(f, "Secondary {{ key: {key:?}, cause: {cause:?} }}"),
            Self::Adjust { key, by, cause } => {
                write!(f, "Adjust {{ key: {key:?}, by: {by}, cause: {cause:?} }}")
            }
            Self::Edit { key, text } => write!(f, "Edit {{ key: {key:?}, text: {text:?} }}"),
            Self::Drag { key, cause } => write!(f, "Drag {{ key: {key:?}, cause: {cause:?} }}"),
            Self::Drop { key, onto, cause } => {
                write!(f, "Drop {{ key: {key:?}, onto: {onto:?}, cause: {cause:?} }}")
            }
            Self::Cancel { cause } => write!(f, "Cancel {{ cause: {cause:?} }}"),
            Self::PressEmpty { point, cause } => {
                write!(f, "PressEmpty {{ point: {point:?}, cause: {cause:?} }}")
            }
            Self::Hover(key) => write!(f, "Hover({key:?})"),
            Self::Focus(key) => write!(f, "Focus({key:?})"),
            Self::Message(message) => write!(f, "Message({message:?})"),
        }
    }
}
