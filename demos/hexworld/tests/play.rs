//! Hexworld, played headless.

#![cfg(test)]

#[path = "../../../tests/demo_check.rs"]
mod demo_check;

use hexworld::{COLUMNS, Hex, Hexworld, Key, ROWS, launch};
use palpable::conformance::{Budget, Way};
use palpable::{Launch, harness};

#[test]
#[ignore = "needs a GPU adapter"]
fn three_days_are_played_in_every_way() {
    let expeditions = Way::ALL.map(|way| {
        let mut game = harness(way.suit(Launch { scale_factor: 0.5, ..launch() }), Hexworld::default());
        game.choose(way, &Key::Unit(0));
        for (day, steps) in [[(0, -1), (1, 0)], [(1, 0), (0, 1)], [(-1, 0), (0, -1)]].into_iter().enumerate()
        {
            for (unit, (across, down)) in steps.into_iter().enumerate() {
                let from = game.game().expedition.units[unit].at;
                let to = Hex(from.0.strict_add_signed(across), from.1.strict_add_signed(down));
                let presenters: &[&str] = if day + unit == 0 { &["vello", "egui", "vello-cpu"] } else { &[] };
                game.make_move(way, &Key::Hex(from), &Key::Hex(to), presenters);
                assert_eq!(game.game().expedition.units[unit].at, to, "{way:?}: {}", game.transcript());
            }
            game.run_action(way, "end-day");
        }
        game.game().expedition.clone()
    });
    assert!(expeditions.iter().all(|expedition| *expedition == expeditions[0] && expedition.day == 4));
}

#[test]
fn a_hundred_thousand_hexes_pass_the_conformance_kit_and_the_audit() {
    let subject = palpable::subject(launch(), Hexworld::default)
        // Each new start builds the whole world, so even this takes minutes.
        .budget(Budget::QUICK)
        .state("scout held", "key n\nkey Enter")
        .state("moved", "key 9\nkey Enter");
    demo_check::must_pass(subject);
}

#[test]
fn the_six_keys_go_round_a_hex_of_a_hundred_thousand() {
    let mut game = harness(launch(), Hexworld::default());
    assert_eq!(
        (COLUMNS * ROWS, game.host().scene().object(&Key::Hex(Hex(399, 249))).is_some()),
        (100_000, true)
    );
    game.press("n");
    let start = game.focus().copied();
    game.said();
    game.press("9 Right 3 1 Left 7");
    assert_eq!(game.focus().copied(), start);
    assert_eq!(game.said().into_iter().collect::<std::collections::BTreeSet<_>>().len(), 6);
}

#[test]
fn a_finger_alone_moves_each_unit_on_a_phone_and_ends_the_day() {
    for launch in Way::phones(&launch()) {
        let mut game = harness(launch, Hexworld::default());
        for (unit, (across, down)) in [(0, -1), (1, 0)].into_iter().enumerate() {
            let from = game.game().expedition.units[unit].at;
            let to = Hex(from.0.strict_add_signed(across), from.1.strict_add_signed(down));
            game.choose(Way::Touch, &Key::Unit(unit));
            game.make_move(Way::Touch, &Key::Hex(from), &Key::Hex(to), &[]);
            assert_eq!(game.game().expedition.units[unit].at, to);
        }
        game.run_action(Way::Touch, "end-day");
        assert_eq!(game.game().expedition.day, 2);
    }
}
