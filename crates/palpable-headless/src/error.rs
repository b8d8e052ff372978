//! Why a run ended badly.

use palpable_runtime::LaunchError;

/// Why a game could not be run to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The launch breaks a rule.
    #[error(transparent)]
    Launch(#[from] LaunchError),
    /// Something that the run needs could not be had.
    #[error("{0}")]
    Start(String),
    /// The arguments or the script are wrong.
    #[error("{0}")]
    Input(String),
}

impl RunError {
    /// The exit status: 2 for bad input, and 1 for the rest.
    pub fn status(&self) -> u8 {
        if matches!(self, Self::Input(_)) { 2 } else { 1 }
    }
}
