//! Hexapawn, played headless.

#![cfg(test)]

#[path = "../../../tests/demo_check.rs"]
mod demo_check;

use hexapawn::{game, launch};
use palpable::conformance::Way;

#[test]
fn it_passes_the_conformance_kit_and_the_audit() {
    let subject = palpable::subject(launch(), game);
    demo_check::must_pass(subject);
}

#[test]
fn a_finger_alone_plays_to_the_end_on_a_phone_and_starts_again() {
    for launch in Way::phones(&launch()) {
        let mut table = palpable::harness(launch, game());
        assert!(table.said()[0].starts_with("Your turn, as White. To win,"));
        while let Some(first) = table.moves().first() {
            table.play(Way::Touch, first);
        }
        table.script(&format!("where {}", table.status()[0]));
        table.run_action(Way::Touch, "new");
        assert_eq!(table.game().state(), game().state());
    }
}
