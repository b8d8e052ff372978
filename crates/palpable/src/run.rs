//! Starts a game on the platform that suits.

use std::process::ExitCode;

use palpable_headless::{RunError, printable};
use palpable_runtime::{Game, Launch, Offer, Start, UnknownPresenter};

use crate::arguments::{self, Rest};
use crate::log_to_stderr;

/// The presenters that this build has: `vello-cpu`, `vello` and `egui`, as its features allow.
pub fn presenters() -> Vec<Offer> {
    vec![
        palpable_vello::VelloCpu::offer(),
        #[cfg(feature = "vello")]
        palpable_vello::Vello::offer(),
        #[cfg(feature = "egui")]
        palpable_egui::Egui::offer(),
    ]
}

pub(crate) fn with_standard_presenters(mut launch: Launch) -> Launch {
    let own = std::mem::replace(&mut launch.presenters, presenters());
    own.into_iter().fold(launch, Launch::offer)
}

/// Plays a game as the program's arguments ask, on the standard [`presenters`] and any that the launch offers.
///
/// With no display it says so and plays in the terminal. The exit status is 1 for a launch that cannot
/// start and 2 for bad arguments.
pub fn run<G: Game>(launch: Launch, game: G) -> ExitCode {
    let mut launch = with_standard_presenters(launch);
    let built_in = launch.presenter.clone();
    let outcome = match arguments::apply(&mut launch, std::env::args_os().skip(1)) {
        Ok(Rest::Help) => {
            println!("{}", arguments::help(&launch));
            Ok(())
        }
        Ok(Rest::Play(rest)) => match (
            launch.presenter.clone().filter(|name| Some(name) != built_in.as_ref()),
            launch.presenter_names(),
        ) {
            (Some(name), offered) if !offered.contains(&name) => {
                Err(RunError::Input(UnknownPresenter { name, offered }.to_string()))
            }
            _ => start(launch, game, &rest),
        },
        Err(problem) => Err(RunError::Input(problem)),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("{}", printable(&error.to_string()));
            error.status().into()
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Plays a game exactly as launched, for a program that reads its own arguments. [`Game::launch`] gets `arguments`.
pub fn start<G: Game>(mut launch: Launch, mut game: G, arguments: &[String]) -> Result<(), RunError> {
    log_to_stderr();
    let wants_window = launch.headless.is_none();
    #[cfg(feature = "window")]
    let desktop = wants_window.then(palpable_winit::Desktop::connect).flatten();
    #[cfg(not(feature = "window"))]
    let desktop: Option<std::convert::Infallible> = None;
    if desktop.is_none() {
        // Someone at a terminal expects an opponent to answer without being told to wait.
        let real_time = std::io::IsTerminal::is_terminal(&std::io::stdin());
        launch.headless.get_or_insert(palpable_runtime::Headless { json: false, real_time });
    }
    match game.launch(arguments, &mut launch) {
        Start::Play => launch.check()?,
        Start::Quit => return Ok(()),
        Start::Refuse(reason) => return Err(RunError::Input(reason)),
    }
    match desktop {
        #[cfg(feature = "window")]
        Some(desktop) if launch.headless.is_none() => return desktop.run(launch, game),
        None if wants_window => {
            eprintln!("There is no display, so {} plays here in the terminal.", printable(&launch.title))
        }
        _ => {}
    }
    palpable_headless::run(launch, game)
}
