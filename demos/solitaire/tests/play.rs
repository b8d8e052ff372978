//! Solitaire, played headless.

#![cfg(test)]

#[path = "../../../tests/demo_check.rs"]
mod demo_check;

use palpable::conformance::{Harness, Way};
use palpable::turns::{TableKey, Tabletop};
use palpable::{Launch, harness};
use solitaire::{Felt, Key, Play, game, launch};

type Table = Harness<Tabletop<Felt>>;

/// A deal that following the hints wins.
fn winnable() -> Tabletop<Felt> {
    game().option("deal", 1)
}

fn follow_hint(table: &mut Table, way: Way, presenters: &[&str]) -> Play {
    let play = table.game().state().hint().unwrap();
    table.play_across(way, &table.game().write(play).unwrap(), presenters);
    play
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_deal_is_won_in_every_way() {
    let saves = Way::ALL.map(|way| {
        let mut table = harness(way.suit(Launch { scale_factor: 0.4, ..launch() }), winnable());
        let mut moves = 0;
        while table.game().mover().is_some() {
            let presenters: &[&str] = if moves == 0 { &["vello", "egui", "vello-cpu"] } else { &[] };
            moves += usize::from(follow_hint(&mut table, way, presenters) != Play::Draw);
        }
        table.wait_until(Tabletop::is_over);
        assert!(
            table.transcript().contains("The rest is easy.") && table.transcript().contains("You win!"),
            "{way:?}"
        );
        table.saves()
    });
    assert!(saves.iter().all(|save| *save == saves[0]));
}

#[test]
fn it_passes_the_conformance_kit_and_the_audit() {
    let mut table = harness(Launch { scale_factor: 0.1, ..launch() }, winnable());
    let mut hints = Vec::new();
    while table.game().mover().is_some() {
        let hint = table.game().write(table.game().state().hint().unwrap()).unwrap();
        table.script(&format!("play {hint}"));
        hints.push(hint);
    }
    let subject = palpable::subject(launch(), winnable).moves(hints);
    demo_check::must_pass(subject);
}

#[test]
fn a_game_is_resumed_and_can_be_undone_to_its_start() {
    let mut table = harness(launch(), winnable());
    let start = table.game().state().clone();
    for _ in 0..12 {
        _ = follow_hint(&mut table, Way::ScreenReader, &[]);
    }
    let mut resumed = Harness::with_saves(launch(), game(), table.saves());
    assert!(resumed.said()[0].starts_with("Deal 1 is as you left it."));
    assert_eq!(resumed.game().state(), table.game().state());
    resumed.run_action(Way::Click, "new");
    resumed.press(&"u ".repeat(13));
    assert_eq!(*resumed.game().state(), start);
}

#[test]
fn a_move_can_be_typed_as_it_is_announced() {
    let mut table = harness(launch(), winnable());
    table.script("play 2 of spades to column 1");
    assert!(table.transcript().contains("2 of spades to column 1."));
}

#[test]
fn a_save_that_cannot_be_read_is_kept_and_reported() {
    for text in ["{", r#"{"version":1,"number":1,"deck":[0,0],"plays":[]}"#] {
        let mut table = Harness::with_saves(launch(), game(), [("game".into(), text.into())].into());
        assert!(table.said().iter().any(|said| said.starts_with("The saved game could not be opened")));
        table.press("s");
        assert_eq!(table.saves()["game-kept-1"], text);
    }
}

#[test]
fn only_the_seven_cards_that_are_face_up_can_be_heard_named_or_found() {
    let mut table = harness(launch(), winnable());
    let scene = table.host().scene();
    let keys = scene
        .tree()
        .objects()
        .filter(|object| matches!(scene.key(object.id()), Some(TableKey::Game(Key::Card(_)))));
    let cards_in = |text: String| {
        ["spades", "hearts", "clubs", "diamonds"]
            .map(|suit| text.matches(&format!(" of {suit}")).count())
            .iter()
            .sum::<usize>()
    };
    assert_eq!((keys.count(), cards_in(table.tree())), (7, 7));
    table.press("/");
    table.type_text("of");
    assert_eq!(cards_in(table.tree()), 7, "the dialog lists them, and hides the board");
}

#[test]
fn a_finger_alone_wins_on_a_phone_and_deals_again() {
    for launch in Way::phones(&Launch { scale_factor: 0.5, ..launch() }) {
        let mut table = harness(launch, winnable());
        while table.game().mover().is_some() {
            follow_hint(&mut table, Way::Touch, &[]);
        }
        table.wait_until(Tabletop::is_over);
        table.script("where You win!");
        table.run_action(Way::Touch, "new");
        assert!(!table.game().is_over());
    }
}
