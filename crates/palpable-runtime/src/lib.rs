//! A game is a state, an `update` and a `view`. This crate runs one, on any platform and presenter.
//!
//! Implement [`Game`], choose a [`Launch`], and hand both to a loop. The loop drives a [`Host`], which owns
//! the scene, focus and camera, and switches among [`Presenter`]s by the rules of a [`Switch`].

mod announcer;
mod caption;
mod clock;
mod game;
mod host;
mod journal;
mod launch;
mod placing;
mod platform;
mod presenter;
mod saves;
mod selection;
mod settings;
mod sound;
mod stage;
mod storage;
mod switch;
mod view;
mod viewer;

pub use raw_window_handle;

pub use self::announcer::NewsLog;
pub use self::clock::{Clock, Step};
pub use self::game::context::{Context, Timer};
pub use self::game::routine::{Patch, Routine};
pub use self::game::sender::{Codec, SendError, Sender};
pub use self::game::slot::{Migration, Slot};
pub use self::game::{Event, Game, KeyCommand, Start};
pub use self::host::{Host, UnknownPresenter};
pub use self::journal::Entry;
pub use self::launch::{Capacities, Headless, Launch, LaunchError, MAX_VIEWPORT_SIDE, Picking};
pub use self::placing::{Placing, Rules};
pub use self::platform::{Manual, Platform};
pub use self::presenter::{
    Alarm, Approximation, Failure, Mount, Offer, Pending, PixelSink, Presenter, Sabotage, Target, Window,
    ready,
};
pub use self::selection::{MultiSelection, Selection};
pub use self::sound::{Sound, Speaker, Voice};
pub use self::storage::{Storage, StorageError, StorageErrorKind};
pub use self::switch::{Attempt, Status, Switch, SwitchEffect, SwitchMessage};
pub use self::view::View;
