//! How the demos are checked. The template tries every presenter in every run.

use palpable::Game;
use palpable::conformance::Subject;

/// Holds it to the whole kit. Only a thorough run tries the presenters that need a GPU, which is slow in software.
#[track_caller]
pub(crate) fn must_pass<G: Game>(subject: Subject<G>) {
    let is_thorough = std::env::var_os("PALPABLE_THOROUGH").is_some_and(|value| value == "1");
    let subject = if is_thorough { subject } else { subject.presenter("vello-cpu") };
    subject.check().assert_passed();
}
