//! The windowless platform: script lines in, speech out, in simulated or real time.
//!
//! [`run`] plays by standard input, and a [`Session`] answers lines from a program. Presenters are really
//! mounted, offscreen.

mod input;
mod session;
mod terminal;

pub use self::session::{Answer, Session};
pub use self::terminal::{Terminal, run};
