//! Gives a game its arguments, and says why a run ended badly.

use crate::{Game, Launch, LaunchError, Start};

/// Runs [`Game::launch`], and says whether the game is to be played.
///
/// # Errors
///
/// The game refuses its arguments, or leaves a launch that breaks a rule.
pub fn launch_game(
    game: &mut impl Game,
    arguments: &[String],
    launch: &mut Launch,
) -> Result<bool, RunError> {
    match game.launch(arguments, launch) {
        Start::Play => {
            launch.check()?;
            Ok(true)
        }
        Start::Quit => Ok(false),
        Start::Refuse(reason) => Err(RunError::Input(reason)),
    }
}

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
