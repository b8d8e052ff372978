//! Chess, played headless.

#![cfg(test)]

use chess::{Chess, Key, launch};
use cozy_chess::Piece;
use palpable::conformance::{Harness, Way};
use palpable::headless::Session;
use palpable::{Launch, harness};

fn square(name: &str) -> Key {
    Key::Square(name.parse().unwrap())
}

fn typed(moves: &str) -> Harness<Chess> {
    let mut game = harness(launch(), Chess::default());
    game.press("m");
    for text in moves.split(',') {
        game.type_text(text);
        game.press("Enter");
    }
    game
}

fn written(game: &Chess) -> String {
    game.record.moves().iter().map(|played| &*played.written).collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_game_with_a_promotion_is_played_to_mate_in_every_way() {
    for way in Way::ALL {
        let mut game = harness(way.suit(Launch { scale_factor: 0.5, ..launch() }), Chess::default());
        for (at, step) in
            "h2h4 g7g5 h4g5 g8f6 g5f6 f8g7 f6g7 f7f5 g7h8 e8f7 h1h7 f7g6 h8g7".split(' ').enumerate()
        {
            let presenters: &[&str] = [&["vello"][..], &["egui"], &["vello-cpu"], &[]][at.min(3)];
            game.make_move(way, &square(&step[..2]), &square(&step[2..]), presenters);
            if step == "g7h8" {
                game.choose(way, &Key::Promote(Piece::Queen));
            }
        }
        assert_eq!(
            written(game.game()),
            "h4 g5 hxg5 Nf6 gxf6 Bg7 fxg7 f5 gxh8=Q+ Kf7 Rxh7+ Kg6 Qg7#",
            "{way:?}"
        );
        assert!(
            game.transcript().contains("White pawn from g7 takes rook on h8 and becomes a queen. Check."),
            "{way:?}"
        );
        assert!(game.transcript().contains("White queen h8 to g7. Checkmate. White wins."), "{way:?}");
    }
}

#[test]
fn it_passes_the_conformance_kit_and_the_audit() {
    let moves =
        |squares: &str| squares.split(' ').map(|square| format!("activate {square}\n")).collect::<String>();
    palpable::subject(launch(), Chess::default)
        .state("pawn held", moves("h2"))
        .state("promoting", moves("h4 g7 g5 h4 g5 g8 f6 g5 f6 f8 g7 f6 g7 f7 f5 g7 h8"))
        .state("in check, turned", moves("Queen") + "key f")
        .check()
        .assert_passed();
}

#[test]
fn moves_are_read_as_people_type_them() {
    let mut game = typed("E4,a7 a6,e4-e5,D5,exd6,b8c6,nf3,b6,Bc4,bb7,0-0");
    assert_eq!(written(game.game()), "e4 a6 e5 d5 exd6 Nc6 Nf3 b6 Bc4 Bb7 O-O");
    assert!(
        game.transcript().contains("takes en passant on d6")
            && game.transcript().contains("White castles kingside")
    );
    assert_eq!([game.label(&square("g1")), game.label(&square("d5"))], ["g1, white king", "d5, empty"]);
    game.type_text("Ke2");
    game.press("Enter");
    assert_eq!(game.said().last().unwrap(), "Ke2 is not a legal move here");
}

#[test]
fn a_repeated_position_is_a_draw_and_undo_brings_back_an_abandoned_game() {
    let mut game = typed("Nf3,Nf6,Ng1,Ng8,Nf3,Nf6,Ng1,Ng8");
    assert_eq!(game.status()[0].as_str(), "A draw by repetition");
    for action in ["new", "undo", "undo"] {
        game.run_action(Way::Click, action);
    }
    assert_eq!((game.game().record.moves().len(), game.status()[0].as_str()), (7, "Black to move"));
}

#[test]
fn the_arrows_follow_a_turned_board() {
    let mut game = harness(launch(), Chess::default());
    game.click(&square("e2"));
    game.press("f Down");
    assert_eq!(game.focus(), Some(&square("e3")));
}

#[test]
fn the_computer_mates_in_one_on_its_own_thread_and_the_run_replays() {
    let mut game = typed("f3,e5,g4");
    game.click(&Key::Computer);
    game.wait_until(|chess| chess.record.ending().is_some());
    assert_eq!(written(game.game()), "f3 e5 g4 Qh4#");
    let (mut replayed, _) = Session::replay(launch(), Chess::default(), game.recording()).unwrap();
    assert_eq!(replayed.host().game().record, game.game().record);
}

#[test]
fn a_finger_alone_plays_to_mate_on_a_phone_sees_that_and_starts_again() {
    for launch in Way::phones(&launch()) {
        let mut game = harness(launch, Chess::default());
        for step in "h2h4 g7g5 h4g5 g8f6 g5f6 f8g7 f6g7 f7f5 g7h8 e8f7 h1h7 f7g6 h8g7".split(' ') {
            game.make_move(Way::Touch, &square(&step[..2]), &square(&step[2..]), &[]);
            if step == "g7h8" {
                game.choose(Way::Touch, &Key::Promote(Piece::Queen));
            }
        }
        game.script("where Checkmate. White wins");
        game.run_action(Way::Touch, "new");
        game.choose(Way::Touch, &Key::Computer);
        game.run_action(Way::Touch, "settings");
        game.choose_labelled(Way::Touch, "Allow for an unsteady hand");
        assert!(game.game().record.moves().is_empty() && game.host().settings().tremor);
    }
}
