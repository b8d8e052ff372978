//! People who share a screen, and bots that play at the same time as they do.

use std::time::Duration;

use palpable::conformance::{Harness, Way};
use palpable::turns::{Level, Player, Seat, TableKey, Tabletop, TurnBased};
use palpable::{Game, harness};

use super::stall::{Stall, hand, launch, market, stash};

type Table = Harness<Tabletop<Stall>>;

/// Everything that the person at the screen could be told, and how many of a seat's gems are named in it.
fn gems_told(table: &mut Table, seat: Seat) -> usize {
    table.said();
    table.press("v y Shift+y . [ [ [ w");
    let told = format!("{} {}", table.tree(), table.said().join(" "));
    let state = table.game().state();
    let is_own =
        |name: &String| state.hands.iter().flatten().filter(|tag| state.name(tag).id() == name).count() == 1;
    let names = hand(table, seat).into_iter().map(|tag| state.name(&tag).id().to_owned());
    names.filter(is_own).filter(|name| told.contains(name)).count()
}

fn hot_seat() -> Table {
    harness(launch(), market(&[Player::Human; 2]))
}

#[test]
fn nothing_of_one_seat_is_left_for_the_next_and_each_gets_its_own_focus_and_history_back() {
    let mut table = hot_seat();
    assert_eq!(table.game().mover(), Some(Seat(0)), "the first move needs no hand-over");
    assert!(gems_told(&mut table, Seat(0)) > 0 && gems_told(&mut table, Seat(1)) == 0);
    let kept = hand(&table, Seat(0))[2];
    table.click(&hand(&table, Seat(0))[0].into());
    table.walk_to(&kept.into());
    table.press("j");
    assert_eq!(table.said().last().unwrap(), "I am Player 2");
    assert_eq!(table.game().typed_moves().unwrap().moves, [""; 0]);
    assert_eq!([0, 1].map(|seat| gems_told(&mut table, Seat(seat))), [0, 0]);
    assert!(
        table
            .host()
            .scene()
            .tree()
            .objects()
            .filter(|object| object.label().starts_with("Face down"))
            .count()
            == 5
    );

    table.press("Escape Enter");
    assert!(table.said().contains(&"Player 1 has moved. Your turn.".into()));
    assert_ne!(table.focus(), Some(&kept.into()));
    table.press("Tab Shift+Tab");
    assert_ne!(table.focus(), Some(&kept.into()), "nor does the zone remember it");
    assert!(gems_told(&mut table, Seat(0)) == 0 && gems_told(&mut table, Seat(1)) > 0);

    stash(&mut table, Way::Keyboard);
    table.press("Enter");
    assert_eq!(table.focus(), Some(&TableKey::Game(kept)));
    table.said();
    table.press("[ [");
    let history = table.said();
    assert!(history[0] == "Player 2 has moved." && history[1].starts_with("You: "), "{history:?}");
}

#[test]
fn a_player_who_has_drawn_can_look_before_handing_over_and_a_reload_shows_nobodys_hand() {
    let mut table = hot_seat();
    for _ in 0..2 {
        stash(&mut table, Way::Click);
        table.press("Enter");
    }
    table.play(Way::Click, "draw");
    assert!(
        table
            .said()
            .iter()
            .any(|said| said.starts_with("You draw") && said.ends_with("Pass the game to Player 2."))
    );
    assert!(gems_told(&mut table, Seat(0)) > 0);
    table.press("u");
    assert_eq!(table.said(), ["That would take back a roll or a secret"]);

    let mut reloaded = Harness::with_saves(launch(), market(&[Player::Human; 2]), table.saves());
    table.run_action(Way::Click, "hand-over");
    for table in [&mut table, &mut reloaded] {
        assert_eq!([0, 1].map(|seat| gems_told(table, Seat(seat))), [0, 0]);
        table.press("Enter");
        assert!(table.said().iter().any(|said| said.contains("A gem is drawn. Your turn.")));
    }
}

#[test]
fn seats_cannot_change_hands_in_the_middle_of_a_game_with_secrets() {
    let mut table = hot_seat();
    table.script("do players");
    assert!(table.tree().contains("Go on with this game"));
    table.script("activate Table.Setup(Player(Seat(0), Bot(Easy)))");
    assert!(!table.tree().contains("Go on with this game"));
}

#[test]
fn a_bot_that_moves_meanwhile_does_not_disturb_a_half_made_choice() {
    let mut table =
        harness(launch(), market(&[Player::Human, Player::Bot(Level::Easy), Player::Bot(Level::Random)]));
    let first = hand(&table, Seat(0))[0];
    table.script(&format!("activate {first:?}"));
    table.wait(Duration::from_secs(5));
    assert_eq!((table.game().current_match().played().len(), table.selected()), (2, vec![first.into()]));
    assert_eq!(table.transcript().matches("Your turn").count(), 1);
    table.press("j");
    assert_eq!(hand(&table, Seat(0)).len(), 2);
    assert!(!table.transcript().contains("Nothing selected"));
}

#[test]
fn every_kind_of_choice_is_made_in_every_way() {
    for way in Way::ALL {
        let players = [Player::Human, Player::Bot(Level::Random)];
        let mut table = harness(way.suit(launch()), market(&players).option("turns", 6));
        stash(&mut table, way);
        let gem = table.moves().remove(0);
        for text in [&gem, "trade 1 0 2 0 0 1", "roll"] {
            table.moves();
            table.play(way, text);
        }
        assert!(table.moves().is_empty() && table.game().is_over(), "{way:?}");
    }
}

#[test]
fn it_passes_the_kit() {
    let subject = palpable::subject(launch(), || market(&[Player::Human; 2])).presenter("vello-cpu");
    subject
        .state("a gem chosen", "key Tab\nkey Enter")
        .state("handing over", "do done")
        .state("setup", "key Enter\ndo players")
        .check()
        .assert_passed();
}
