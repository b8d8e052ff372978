//! Starts a game in a page.

use std::process::ExitCode;

use palpable_runtime::{Game, Launch, RunError, launch_game};
use palpable_web::web_sys::{self, Element};
use palpable_web::{Mounted, show_failure};

use crate::arguments::{self, Rest};
use crate::log_to_stderr;
use crate::offers::with_standard_presenters;

/// Plays a game in the page, on the standard [`presenters`](crate::presenters) and any that the launch offers.
///
/// It takes the place of what is in the first free element with the attribute `data-palpable`. A launch that cannot
/// start says why there.
pub fn run<G: Game>(launch: Launch, game: G) -> ExitCode {
    start(with_standard_presenters(launch), game, &[])
        .map_or_else(|error| error.status().into(), |()| ExitCode::SUCCESS)
}

/// As [`run`], on only the launch's own presenters, so that the page holds no code for the others.
pub fn start<G: Game>(launch: Launch, game: G, arguments: &[String]) -> Result<(), RunError> {
    log_to_stderr();
    let free = "[data-palpable]:not(:has([data-palpable-game]))";
    let Some(place) = web_sys::window().and_then(|window| window.document()?.query_selector(free).ok()?)
    else {
        let problem = "the page has no free element with the attribute data-palpable";
        log::error!("{problem}");
        return Err(RunError::Start(problem.into()));
    };
    place.replace_children_with_node_0();
    let mounted = launch_in(&place, launch, game, arguments);
    mounted.map(Mounted::detach).inspect_err(|error| show_failure(&place, &error.to_string()))
}

/// Plays a game at the end of an element, on the presenters that [`run`] would offer, until the result is dropped.
pub fn mount<G: Game>(parent: &Element, launch: Launch, game: G) -> Result<Mounted<G>, RunError> {
    log_to_stderr();
    launch_in(parent, with_standard_presenters(launch), game, &[])
}

/// The element's `data-arguments` stand for a command line, and its `data-fragment` for an address's fragment.
fn launch_in<G: Game>(
    parent: &Element,
    mut launch: Launch,
    mut game: G,
    given: &[String],
) -> Result<Mounted<G>, RunError> {
    launch.options.extend(game.options(&launch));
    let written = parent.get_attribute("data-arguments").unwrap_or_default();
    let fragment = parent.get_attribute("data-fragment").unwrap_or_default();
    let all = written.split_whitespace().map(Into::into).chain(arguments::of_fragment(&launch, &fragment));
    let rest = match arguments::apply(&mut launch, all).map_err(RunError::Input)? {
        Rest::Play(rest) if launch.headless.is_none() && launch.record.is_none() && !launch.real_saves => {
            [given, &rest].concat()
        }
        _ => return Err(RunError::Input("in a page, the toolkit takes only --presenter and --seed".into())),
    };
    if !launch_game(&mut game, &rest, &mut launch)? {
        return Err(RunError::Start(launch.languages[0].text("ended")));
    }
    Ok(Mounted::new(parent, launch, game)?)
}
