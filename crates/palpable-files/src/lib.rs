//! How Palpable's programs write files and read lines, so that nothing is lost.
//!
//! [`Output`] is the one place that decides whether a file that a user has named may be replaced.

mod atomic;
mod interrupt;
mod output;
mod text;

pub use self::atomic::write_atomically;
pub use self::interrupt::{Interruptible, defer_interruptions};
pub use self::output::{Output, OutputError, OutputKind};
pub use self::text::{complain, decoded, printable, printable_json, read_line};
