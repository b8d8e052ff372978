//! The windowless platform: script lines in, speech out, in simulated or real time.
//!
//! [`run`] plays by standard input, and a [`Session`] answers lines from a program. Presenters are really
//! mounted, offscreen. What a desktop shares with it is here too: the [`Native`] platform, saved games in
//! [files](FileStorage) and the [`Recorder`].

mod error;
mod header;
mod input;
mod launching;
mod naming;
mod native;
mod outline;
mod recording;
mod script;
mod session;
mod storage;
mod terminal;

pub use self::error::RunError;
pub use self::launching::launch_game;
pub use self::naming::find;
pub use self::native::Native;
pub use self::outline::outline;
pub use self::recording::Recorder;
pub use self::script::Line;
pub use self::session::{Answer, Session};
pub use self::storage::FileStorage;
pub use self::terminal::{Terminal, run};
