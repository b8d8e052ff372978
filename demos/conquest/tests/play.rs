//! Conquest, played headless.

#![cfg(test)]

use conquest::{Conquest, Key, Map, Phase, launch};
use palpable::conformance::{Harness, Way};
use palpable::svg::Import;
use palpable::{Launch, harness};

/// Reinforces the best front and attacks while it is ahead. The first attack goes round the presenters.
fn play_out(way: Way, conquest: Conquest, presenters: &[&str]) -> Harness<Conquest> {
    play_out_on(launch(), way, conquest, presenters)
}

fn play_out_on(launch: Launch, way: Way, conquest: Conquest, mut presenters: &[&str]) -> Harness<Conquest> {
    let mut game = harness(way.suit(Launch { scale_factor: 0.5, ..launch }), conquest);
    loop {
        let Conquest { map, war, .. } = game.game();
        match (war.phase, war.best_attack(map, true)) {
            (Phase::Over, _) => return game,
            (Phase::Computer(_), _) => {
                game.wait_until(|conquest| !matches!(conquest.war.phase, Phase::Computer(_)))
            }
            (Phase::Reinforce(_), Some((front, ..))) => {
                game.choose(way, &Key::Land(front));
                game.choose(way, &Key::Confirm);
            }
            (_, Some((from, to, 1..))) => {
                game.make_move(way, &Key::Land(from), &Key::Land(to), std::mem::take(&mut presenters));
                game.choose(way, &Key::Confirm);
            }
            _ => game.run_action(way, "end-turn"),
        }
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_game_is_played_to_its_end_in_every_way() {
    let games = Way::ALL.map(|way| play_out(way, Conquest::default(), &["vello", "egui", "vello-cpu"]));
    assert!(
        games
            .iter()
            .all(|game| game.game().war == games[0].game().war && game.transcript().contains("You take"))
    );
    assert!(games[0].status()[0].contains(" lands "), "{}", games[0].transcript());
}

#[test]
fn it_passes_the_conformance_kit_and_the_audit() {
    let game = harness(launch(), Conquest::default());
    let (from, to, _) = game.game().war.best_attack(&game.game().map, true).unwrap();
    palpable::subject(launch(), Conquest::default)
        .state("troop dialog", format!("activate Land({from})"))
        .state("attacking", format!("activate Place\nactivate Land({from})"))
        .state("after a battle", format!("activate Land({to})\nactivate Attack"))
        .check()
        .assert_passed();
}

#[test]
fn any_map_is_joined_up_by_its_borders_and_by_ferries_and_played_by_keys() {
    let svg = r#"<svg viewBox="0 0 400 100"><path id="west" d="M0 0H90V40H40V60H90V100H0Z"/><path id="east" d="M90 0H180V100H90V60H40V40H90Z"/>
        <circle id="under" cx="300" cy="50" r="5"/><circle id="isle" cx="300" cy="50" r="30"/><circle id="skerry" cx="370" cy="50" r="20"/></svg>"#;
    let map = Map::new(Import::default().read(svg.as_bytes()).unwrap()).unwrap();
    let mut game = play_out(Way::Keyboard, Conquest::on(map), &[]);
    game.walk_to(&Key::Land(2));
    game.press("b");
    let neighbours = game.said().pop().unwrap();
    assert!(
        neighbours.starts_with("east") && neighbours.contains("; skerry") && !neighbours.contains("west"),
        "{neighbours}"
    );
}

#[test]
fn the_panel_goes_under_the_map_in_a_narrow_window() {
    let mut game = harness(launch(), Conquest::default());
    let corner = |game: &Harness<Conquest>| {
        game.host()
            .scene()
            .tree()
            .objects()
            .find(|object| object.label() == game.status()[0])
            .unwrap()
            .bounds()
            .unwrap()
            .origin()
    };
    assert!(corner(&game).x > 900.0);
    game.script("resize 480 800");
    assert!(corner(&game).x < 40.0 && corner(&game).y > 350.0);
}

#[test]
fn a_finger_alone_plays_to_the_end_on_a_phone_and_starts_again() {
    for launch in Way::phones(&launch()) {
        let mut game = play_out_on(launch, Way::Touch, Conquest::default(), &[]);
        game.script(&format!("where {}", game.status()[0]));
        game.run_action(Way::Touch, "new");
        assert!(matches!(game.game().war.phase, Phase::Reinforce(_)));
    }
}
