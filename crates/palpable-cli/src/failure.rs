//! How a command ends badly.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::Path;

use palpable::runtime::RunError;
use palpable_files::OutputError;

/// One line for standard error, unless the output has said it all, and the exit status.
#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) status: u8,
    pub(crate) message: String,
}

impl Failure {
    pub(crate) fn input(message: impl Display) -> Self {
        Self { status: 2, message: message.to_string() }
    }

    pub(crate) fn in_file(path: &Path, problem: impl Display) -> Self {
        Self::input(format_args!("{}: {problem}", path.display()))
    }

    pub(crate) fn cannot(message: impl Display) -> Self {
        Self { status: 1, message: message.to_string() }
    }
}

/// A failure to write the output. A reader that has had enough and closed the pipe is none.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self {
            status: u8::from(error.kind() != ErrorKind::BrokenPipe),
            message: format!("cannot write the output: {error}"),
        }
    }
}

impl From<OutputError> for Failure {
    fn from(error: OutputError) -> Self {
        Self::input(error)
    }
}

impl From<RunError> for Failure {
    fn from(error: RunError) -> Self {
        Self { status: error.status(), message: error.to_string() }
    }
}
