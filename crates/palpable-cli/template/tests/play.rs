use game::{Lamps, launch};
use palpable::conformance::Way;

#[test]
fn it_passes_the_conformance_kit_and_the_audit() {
    palpable::subject(launch(), Lamps::default)
        .check()
        .assert_passed();
}

#[test]
fn it_can_be_won_and_started_again_in_every_way() {
    for way in Way::ALL {
        let mut game = palpable::harness(way.suit(launch()), Lamps::default());
        for lamp in [0, 2, 4, 6, 8] {
            game.choose(way, &lamp);
        }
        assert!(game.transcript().contains("All lit. You win."));
        game.run_action(way, "new");
        assert_eq!(game.game().lit, [false; 9]);
    }
}

#[test]
fn it_can_be_won_by_touch_on_a_phone() {
    for launch in Way::phones(&launch()) {
        let mut game = palpable::harness(launch, Lamps::default());
        for lamp in [0, 2, 4, 6, 8] {
            game.choose(Way::Touch, &lamp);
        }
        assert_eq!(game.status(), ["All lit. You win."]);
    }
}
