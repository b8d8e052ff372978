//! Starts a game in a window or a terminal.

use std::io::Write;
use std::process::ExitCode;

use palpable_files::complain;
use palpable_headless::Terminal;
use palpable_runtime::{Game, Launch, RunError};

use crate::arguments::{self, Rest};
use crate::offers::with_standard_presenters;
use crate::{attach_console, log_to_stderr};

/// Plays a game as the program's arguments ask, on the standard [`presenters`](crate::presenters) and any that the launch offers.
///
/// With no display it says so and plays in the terminal. The exit status is 1 for a launch that cannot
/// start and 2 for bad arguments.
pub fn run<G: Game>(launch: Launch, game: G) -> ExitCode {
    attach_console();
    let mut launch = with_standard_presenters(launch);
    launch.options.extend(game.options(&launch));
    let outcome = match arguments::apply(&mut launch, std::env::args_os().skip(1)) {
        Ok(Rest::Help) => Ok(_ = writeln!(std::io::stdout(), "{}", arguments::help(&launch))),
        Ok(Rest::Play(rest)) => start(launch, game, &rest),
        Err(problem) => Err(RunError::Input(problem)),
    };
    outcome.map_or_else(
        |error| {
            complain(&error.to_string());
            error.status().into()
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Plays a game exactly as launched, for a program that reads its own arguments. [`Game::launch`] gets `arguments`.
pub fn start<G: Game>(mut launch: Launch, mut game: G, arguments: &[String]) -> Result<(), RunError> {
    attach_console();
    log_to_stderr();
    let wants_window = launch.headless.is_none();
    #[cfg(feature = "window")]
    let desktop = wants_window.then(palpable_winit::Desktop::connect).flatten();
    #[cfg(not(feature = "window"))]
    let desktop: Option<std::convert::Infallible> = None;
    #[cfg(windows)]
    let _console = if desktop.is_none() { crate::console::TypingConsole::open() } else { None };
    if desktop.is_none() {
        // Someone at a terminal expects an opponent to answer without being told to wait.
        let real_time = std::io::IsTerminal::is_terminal(&std::io::stdin());
        launch.headless.get_or_insert(palpable_runtime::Headless { json: false, real_time });
    }
    let mut terminal = Terminal::default();
    if !terminal.launch(&mut game, arguments, &mut launch)? {
        return Ok(());
    }
    match desktop {
        #[cfg(feature = "window")]
        Some(desktop) if launch.headless.is_none() => return desktop.run(launch, game),
        None if wants_window => {
            complain(&format!("There is no display, so {} plays here in the terminal.", launch.title))
        }
        _ => {}
    }
    terminal.play(launch, game)
}
