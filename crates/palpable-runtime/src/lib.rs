//! A game is a state, an `update` and a `view`. This crate runs one, on any platform and presenter.
//!
//! Implement [`Game`], choose a [`Launch`], and hand both to a loop. The loop drives a [`Host`], which owns
//! the scene, focus and camera, and keeps a presenter drawing them.

mod clock;
mod corner;
mod frames;
mod game;
mod host;
mod launch;
mod mistakes;
mod overlay;
mod placing;
mod platform;
mod recording;
mod saves;
mod selection;
mod settings;
mod sound;
mod speech;
mod starting;
mod storage;
mod view;
mod viewer;

pub use self::clock::{Clock, Step};
pub use self::game::action::{Action, KeyCommand};
pub use self::game::context::{Context, Timer};
pub use self::game::embedding::Embedding;
pub use self::game::event::Event;
pub use self::game::inspector::{Gesture, Inspector, Redeal, Retelling, Route, Standing};
pub use self::game::routine::{Patch, Routine};
pub use self::game::sender::{Codec, SendError, Sender};
pub use self::game::slot::{Migration, Slot};
pub use self::game::{Game, Start, TypedMoves};
pub use self::host::{Delivery, Filter, Host, UnknownPresenter};
pub use self::launch::{Capacities, GameOption, Headless, Launch, LaunchError, MAX_VIEWPORT_SIDE, Picking};
pub use self::overlay::Overlay;
pub use self::placing::{Placing, Rules};
pub use self::platform::{Abilities, Platform};
pub use self::recording::Entry;
pub use self::selection::{MultiSelection, Selection};
pub use self::settings::{SettingsError, read_settings, write_settings};
#[cfg(feature = "sound-files")]
pub use self::sound::file::SoundError;
pub use self::sound::{Sound, Speaker, Voice};
pub use self::speech::NewsLog;
pub use self::starting::{RunError, launch_game};
pub use self::storage::{Storage, StorageError, StorageErrorKind};
pub use self::view::View;
pub use self::view::marker::Marker;
