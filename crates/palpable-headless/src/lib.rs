//! The windowless platform: script lines in, speech out, in simulated or real time.
//!
//! [`run`] plays by standard input, and a [`Session`] answers lines from a program. Presenters are really
//! mounted, offscreen. What a desktop shares with it is here too: the [`Native`] platform, saved games in
//! [files](FileStorage), the [`Recorder`], and the rule for which files an [`Output`] may replace.

mod error;
mod files;
mod header;
mod input;
mod interrupt;
mod launching;
mod naming;
mod native;
mod outline;
mod output;
mod recording;
mod script;
mod session;
mod storage;
mod terminal;
mod text;

pub use self::error::RunError;
pub use self::files::write_atomically;
pub use self::interrupt::{Interruptible, defer_interruptions};
pub use self::launching::launch_game;
pub use self::naming::find;
pub use self::native::Native;
pub use self::outline::outline;
pub use self::output::{Output, OutputError, OutputKind};
pub use self::recording::Recorder;
pub use self::script::Line;
pub use self::session::{Answer, Session};
pub use self::storage::FileStorage;
pub use self::terminal::{Terminal, run};
pub use self::text::{complain, decoded, printable, printable_json, read_line};
