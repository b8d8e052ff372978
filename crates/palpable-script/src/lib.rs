//! The script lines that play any game: what they say, what they call objects, and how they make presenters fail.
//!
//! A terminal, a recording and a test in a browser all speak this one language.

mod line;
mod naming;
mod outline;
mod sabotage;
mod writing;

pub use self::line::{HELP, LATE_HEADER, Line, is_blank};
pub use self::naming::{action_input, find, public_name};
pub use self::outline::outline;
pub use self::sabotage::{Sabotage, Saboteur};
pub use self::writing::line_for;
