//! Conquest, played headless.

#![cfg(test)]

#[path = "../../../tests/demo_check.rs"]
mod demo_check;

use conquest::{Key, Map, Order, Scenery, War, game, game_on, launch};
use palpable::conformance::{Harness, Way};
use palpable::svg::Import;
use palpable::turns::{Level, Player, Seat, Tabletop};
use palpable::{Launch, harness};

type Table = Harness<Tabletop<Scenery>>;

/// The first seat's most promising attack, and whether it is ahead there.
fn best_attack(war: &War) -> Option<(usize, usize, bool)> {
    let own = (0..war.armies.len()).filter(|&from| war.armies[from].owner == Seat(0));
    let lead = |&(from, to): &(usize, usize)| {
        i64::from(war.armies[from].troops) - 1 - i64::from(war.armies[to].troops)
    };
    let best = own.flat_map(|from| war.enemies(from).map(move |to| (from, to))).max_by_key(lead)?;
    Some((best.0, best.1, lead(&best) > 0))
}

/// Reinforces the best front and attacks while it is ahead. The first attack goes round the presenters.
fn play_out(launch: Launch, way: Way, conquest: Tabletop<Scenery>, mut presenters: &[&str]) -> Table {
    let conquest = conquest.players([Player::Human, Player::Bot(Level::Easy)]).option("rounds", 3);
    let mut table = harness(way.suit(Launch { scale_factor: 0.5, ..launch }), conquest);
    while !table.moves().is_empty() {
        let war = table.game().state();
        let (order, across) = match best_attack(war) {
            Some((land, ..)) if war.to_place > 0 => {
                (Order::Reinforce { land, troops: (war.to_place - 1).max(1) }, &[][..])
            }
            Some((from, to, true)) if war.attacks_left > 0 => (
                Order::Attack { from, to, troops: war.armies[from].troops - 1 },
                std::mem::take(&mut presenters),
            ),
            _ => (Order::EndTurn, &[][..]),
        };
        table.play_across(way, &table.game().write(order).unwrap(), across);
    }
    assert!(table.game().is_over());
    table
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_game_is_played_to_its_end_in_every_way() {
    let tables = Way::ALL.map(|way| play_out(launch(), way, game(), &["vello", "egui", "vello-cpu"]));
    for table in &tables {
        assert!(table.game().state() == tables[0].game().state() && table.transcript().contains("You take"));
    }
    assert!(tables[0].status()[0].contains(" lands "), "{}", tables[0].transcript());
}

#[test]
fn it_passes_the_conformance_kit_and_the_audit() {
    let (from, to, _) = best_attack(harness(launch(), game()).game().state()).unwrap();
    let subject = palpable::subject(launch(), game)
        .state("troop dialog", format!("activate Land({from})"))
        .state("attacking", format!("activate Confirm\nactivate Land({from})"))
        .state("after a battle", format!("activate Land({to})\nactivate Confirm"));
    demo_check::must_pass(subject);
}

#[test]
fn any_map_is_joined_up_by_its_borders_and_by_ferries_and_played_by_keys() {
    let svg = r#"<svg viewBox="0 0 400 100"><path id="west" d="M0 0H90V40H40V60H90V100H0Z"/><path id="east" d="M90 0H180V100H90V60H40V40H90Z"/>
        <circle id="under" cx="300" cy="50" r="5"/><circle id="isle" cx="300" cy="50" r="30"/><circle id="skerry" cx="370" cy="50" r="20"/></svg>"#;
    let map = Map::new(Import::default().read(svg.as_bytes()).unwrap()).unwrap();
    let mut table = play_out(launch(), Way::Keyboard, game_on(map), &[]);
    table.walk_to(&Key::Land(2).into());
    table.press("b");
    let neighbours = table.said().pop().unwrap();
    assert!(
        neighbours.starts_with("east") && neighbours.contains("; skerry") && !neighbours.contains("west"),
        "{neighbours}"
    );
}

#[test]
fn the_panel_goes_under_the_map_in_a_narrow_window() {
    let mut table = harness(launch(), game());
    let corner = |table: &Table| {
        let status = table.host().scene().tree().objects().find(|object| object.label() == table.status()[0]);
        status.unwrap().bounds().unwrap().origin()
    };
    assert!(corner(&table).x > 900.0);
    table.script("resize 480 800");
    assert!(corner(&table).x < 40.0 && corner(&table).y > 300.0);
}

#[test]
fn a_finger_alone_plays_to_the_end_on_a_phone_and_starts_again() {
    for launch in Way::phones(&launch()) {
        let mut table = play_out(launch, Way::Touch, game(), &[]);
        table.script(&format!("where {}", table.status()[0]));
        table.run_action(Way::Touch, "new");
        assert!(table.game().state().to_place > 0 && !table.game().is_over());
    }
}
