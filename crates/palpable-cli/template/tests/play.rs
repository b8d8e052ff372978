use game::{game, launch};
use palpable::conformance::Way;
use palpable::turns::Player;

#[test]
fn it_passes_the_conformance_kit_and_the_audit() {
    // These two need a GPU, which a build machine may lack.
    let subject = palpable::subject(launch(), game).allow_missing(["vello", "egui"]);
    subject.check().assert_passed();
}

#[test]
fn it_can_be_won_and_started_again_in_every_way() {
    for way in Way::ALL {
        let for_two = game().players([Player::Human; 2]);
        let mut table = palpable::harness(way.suit(launch()), for_two);
        for pit in ["a1", "a2", "a3"] {
            table.play(way, pit);
        }
        assert_eq!(table.status()[0], "Player 1 wins");
        table.run_action(way, "new");
        assert_eq!(table.game().state().rows, [3, 4, 5]);
    }
}

#[test]
fn a_finger_plays_the_computer_to_the_end_on_a_phone() {
    for launch in Way::phones(&launch()) {
        let mut table = palpable::harness(launch, game());
        while let Some(first) = table.moves().first() {
            table.play(Way::Touch, first);
        }
        assert!(table.game().is_over());
    }
}
