//! Hands a game its own arguments, or those of the recording that it is to replay.

use std::path::Path;

use palpable_runtime::{Game, Launch, RunError, launch_game};

use crate::Recorder;
use crate::header::Header;

/// Runs [`Game::launch`], and says whether the game is to be played.
///
/// The launch keeps the arguments for a recording, and counts each file that they name among its inputs.
pub fn launch_afresh(
    game: &mut impl Game,
    arguments: &[String],
    launch: &mut Launch,
) -> Result<bool, RunError> {
    if launch.arguments.is_none() {
        launch.arguments = Some(arguments.to_vec());
        for (index, argument) in arguments.iter().enumerate() {
            if let Some(file) = file_in(argument) {
                launch.inputs.insert(argument_name(index), file.into());
            }
        }
    }
    // The game may take long to load its board.
    Recorder::output(launch)?;
    launch_game(game, arguments, launch)
}

/// As [`launch_afresh`], with the launch as it was recorded. A game that is given no arguments gets the recorded ones.
pub fn launch_replay(
    header: &Header,
    game: &mut impl Game,
    given: &[String],
    launch: &mut Launch,
) -> Result<bool, RunError> {
    header.apply(launch);
    let recorded = header.arguments().unwrap_or_default();
    if recorded.is_empty() || !given.is_empty() || launch.arguments.is_some() {
        return launch_afresh(game, given, launch);
    }
    // A game may choose its title by its arguments, so the title explains a refusal but cannot come before it.
    launch_afresh(game, recorded, launch).or_else(|error| {
        header.check_title(launch)?;
        Err(RunError::Input(format!("the recording was made with `{}`: {error}", recorded.join(" "))))
    })
}

/// What a message calls the file that an argument names.
pub(crate) fn argument_name(index: usize) -> String {
    format!("the file in argument {}", index + 1)
}

/// The file in `map.svg` or `--board=map.svg`, if there is one.
fn file_in(argument: &str) -> Option<&Path> {
    let value = match argument.split_once('=') {
        Some((option, value)) if option.starts_with('-') => value,
        _ => argument,
    };
    Some(Path::new(value)).filter(|path| path.is_file())
}
