//! Tests a game on the presenters that it is played on.

use std::cell::Cell;
use std::io::Write;
use std::time::{Duration, Instant};

use palpable_conformance::{Harness, Progress, Subject};
use palpable_runtime::{Game, Launch};

use crate::offers::with_standard_presenters;

/// A check shows how far it has got no more often than this.
const QUIET_TIME: Duration = Duration::from_secs(10);

/// A game to check, on the presenters that [`run`](crate::run) would offer it.
///
/// In a test: `palpable::subject(launch, MyGame::default).check().assert_passed()`.
pub fn subject<G: Game>(launch: Launch, game: impl Fn() -> G + 'static) -> Subject<G> {
    let title = launch.title.clone();
    let subject = Subject::new(with_standard_presenters(launch), game);
    // A browser has neither this clock nor a terminal.
    if cfg!(target_family = "wasm") { subject } else { subject.on_progress(show_now_and_then(title)) }
}

fn show_now_and_then(title: String) -> impl Fn(Progress<'_>) {
    let last_shown = Cell::new(Instant::now());
    move |Progress { done, total, doing }| {
        if last_shown.get().elapsed() >= QUIET_TIME {
            last_shown.set(Instant::now());
            // A test runner would hold back what `eprintln` writes until the test has ended.
            _ = writeln!(std::io::stderr(), "Checking {}: {done} of {total}, {doing}", title.escape_debug());
        }
    }
}

/// A game to play in a test, on the presenters that [`run`](crate::run) would offer it.
///
/// It starts on the fallback unless the launch names a presenter, so that it is the same on every machine.
#[track_caller]
pub fn harness<G: Game>(launch: Launch, game: G) -> Harness<G> {
    let launch = with_standard_presenters(launch);
    let first =
        launch.presenter.clone().or(launch.fallback.clone()).or(launch.presenter_names().into_iter().next());
    Harness::new(Launch { presenter: first, ..launch }, game)
}
