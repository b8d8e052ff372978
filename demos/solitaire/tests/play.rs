//! Solitaire, played headless.

#![cfg(test)]

use palpable::conformance::{Harness, Way};
use palpable::{Launch, harness};
use solitaire::{Key, Play, Solitaire, launch};

/// A deal that following the hints wins.
const WINNABLE: u32 = 1;

fn follow_hint(game: &mut Harness<Solitaire>, way: Way, presenters: &[&str]) -> Play {
    let play = game.game().table.hint().unwrap();
    match play {
        Play::Draw => game.choose(way, &Key::Stock),
        Play::Move(card, pile) => {
            game.make_move(way, &Key::Card(card), &game.game().table.key_of(pile), presenters)
        }
    }
    play
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_deal_is_won_in_every_way() {
    let saves = Way::ALL.map(|way| {
        let mut game =
            harness(way.suit(Launch { scale_factor: 0.4, ..launch() }), Solitaire::with_deal(WINNABLE));
        let mut moves = 0;
        for _ in 0..400 {
            if game.transcript().contains("The rest is easy") || game.game().table.is_won() {
                break;
            }
            let presenters: &[&str] = if moves == 0 { &["vello", "egui", "vello-cpu"] } else { &[] };
            moves += usize::from(follow_hint(&mut game, way, presenters) != Play::Draw);
        }
        game.wait_until(|solitaire| solitaire.table.is_won());
        assert!(game.said().last().unwrap().ends_with("You win!"), "{way:?}");
        game.saves()
    });
    assert!(saves.iter().all(|save| *save == saves[0]));
}

#[test]
fn it_passes_the_conformance_kit_and_the_audit() {
    palpable::subject(launch(), || Solitaire::with_deal(WINNABLE)).check().assert_passed();
}

#[test]
fn a_game_is_resumed_and_can_be_undone_to_its_start() {
    let mut game = harness(launch(), Solitaire::with_deal(WINNABLE));
    let start = game.game().table.clone();
    for _ in 0..12 {
        _ = follow_hint(&mut game, Way::ScreenReader, &[]);
    }
    let mut resumed = Harness::with_saves(launch(), Solitaire::default(), game.saves());
    assert_eq!(
        (resumed.said(), &resumed.game().table),
        (vec![format!("Deal {WINNABLE} is as you left it.")], &game.game().table)
    );
    resumed.run_action(Way::Click, "new");
    resumed.press(&"u ".repeat(13));
    assert_eq!(resumed.game().table, start);
}

#[test]
fn a_save_that_cannot_be_read_is_kept_and_reported() {
    for text in ["{", r#"{"version":1,"number":1,"deck":[0,0],"plays":[]}"#] {
        let mut game =
            Harness::with_saves(launch(), Solitaire::default(), [("game".into(), text.into())].into());
        assert!(game.said()[0].starts_with("The saved game could not be opened"));
        game.press("s");
        assert_eq!(game.saves()["game-kept-1"], text);
    }
}

#[test]
fn only_the_seven_cards_that_are_face_up_can_be_heard_named_or_found() {
    let mut game = harness(launch(), Solitaire::with_deal(WINNABLE));
    let scene = game.host().scene();
    let keys = scene.tree().objects().filter(|object| matches!(scene.key(object.id()), Some(Key::Card(_))));
    let cards_in = |text: String| {
        ["spades", "hearts", "clubs", "diamonds"]
            .map(|suit| text.matches(&format!(" of {suit}")).count())
            .iter()
            .sum::<usize>()
    };
    assert_eq!((keys.count(), cards_in(game.tree())), (7, 7));
    assert_eq!(palpable::svg::export(scene, &game.host().camera(), "").matches("Card(Card(").count(), 7);
    game.press("/");
    game.type_text("of");
    assert_eq!(cards_in(game.tree()), 7, "the dialog lists them, and hides the board");
}

#[test]
fn a_finger_alone_wins_on_a_phone_and_deals_again() {
    for launch in Way::phones(&Launch { scale_factor: 0.5, ..launch() }) {
        let mut game = harness(launch, Solitaire::with_deal(WINNABLE));
        while !game.transcript().contains("The rest is easy") && !game.game().table.is_won() {
            follow_hint(&mut game, Way::Touch, &[]);
        }
        game.wait_until(|solitaire| solitaire.table.is_won());
        game.script("where You win!");
        game.run_action(Way::Touch, "new");
        assert!(!game.game().table.is_won());
    }
}
