//! Chess, played headless.

#![cfg(test)]

#[path = "../../../tests/demo_check.rs"]
mod demo_check;

use chess::{Key, Wood, game, launch};
use palpable::conformance::{Harness, Way};
use palpable::headless::Session;
use palpable::turns::{TableKey, Tabletop};
use palpable::{Launch, harness};

const MATE: &str = "h4 g5 hxg5 Nf6 gxf6 Bg7 fxg7 f5 gxh8=Q+ Kf7 Rxh7+ Kg6 Qg7#";

fn square(name: &str) -> TableKey<Key> {
    Key::Square(name.parse().unwrap()).into()
}

fn typed(moves: &str) -> Harness<Tabletop<Wood>> {
    let mut table = harness(Launch { scale_factor: 0.25, ..launch() }, game());
    table.press("m");
    for text in moves.split(',') {
        table.type_text(text);
        table.press("Enter");
    }
    table
}

fn written(table: &Tabletop<Wood>) -> String {
    let moves = table.current_match().played().iter().filter_map(|played| played.written.as_ref());
    moves.map(|written| table.say(written)).collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_game_with_a_promotion_is_played_to_mate_in_every_way() {
    for way in Way::ALL {
        let mut table = harness(way.suit(Launch { scale_factor: 0.5, ..launch() }), game());
        for (at, text) in MATE.split(' ').enumerate() {
            table.play_across(way, text, [&["vello"][..], &["egui"], &["vello-cpu"], &[]][at.min(3)]);
        }
        assert_eq!(written(table.game()), MATE, "{way:?}");
        let transcript = table.transcript();
        assert!(
            transcript.contains("White pawn from g7 takes rook on h8 and becomes a queen. Check."),
            "{way:?}"
        );
        assert!(transcript.contains("White queen h8 to g7. Checkmate. White wins."), "{way:?}");
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn it_passes_the_conformance_kit_and_the_audit() {
    let moves =
        |squares: &str| squares.split(' ').map(|square| format!("activate {square}\n")).collect::<String>();
    let subject = palpable::subject(launch(), game)
        // These bring castling, a capture en passant and a promotion on offer before the bots take over.
        .moves("e4 a6 e5 d5 exd6 a5 dxc7 a4 Nf3 a3 Be2 axb2 O-O".split(' '))
        .state("pawn held", moves("h2"))
        .state("promoting", moves("h4 g7 g5 h4 g5 g8 f6 g5 f6 f8 g7 f6 g7 f7 f5 g7 h8"))
        .state("in check, turned", moves("Queen") + "key f");
    demo_check::must_pass(subject);
}

#[test]
fn moves_are_read_as_people_type_them() {
    let mut table = typed("E4,a7 a6,e4-e5,D5,exd6,b8c6,nf3,b7 to b6,Bc4,bb7,0-0");
    assert_eq!(written(table.game()), "e4 a6 e5 d5 exd6 Nc6 Nf3 b6 Bc4 Bb7 O-O");
    assert!(
        table.transcript().contains("takes en passant on d6")
            && table.transcript().contains("White castles kingside")
    );
    assert_eq!([table.label(&square("g1")), table.label(&square("d5"))], ["g1, white king", "d5, empty"]);
    table.type_text("Ke2");
    table.press("Enter");
    assert_eq!(table.said().last().unwrap(), "Ke2 is not a legal move here");
}

#[test]
fn text_never_plays_a_move_that_it_does_not_name() {
    for (moves, text, meanings) in [
        ("b3,d5,g3,d4,h3,c5,Bg2,c4", "Bxc4", ""),
        ("b3,d5,g3,d4,h3,c5,Bg2,c4", "bxc4", "bxc4"),
        ("e3,c5,h3,c4", "bxc4", ""),
        ("e3,c5,b3,c4", "Bxc4", "Bxc4"),
        ("e3,c5,b3,c4", "BXC4", "bxc4 Bxc4"),
        ("e4,d5", "d5", ""),
        ("e4,d5", "Nxf3", ""),
        ("e4,d5", "♘f3", "Nf3"),
        ("e4,d5", "★f3", ""),
        ("d4,d5,Nf3,a6", "Nd2", "Nbd2 Nfd2"),
        ("d4,d5,Nf3,a6", "nfd2", "Nfd2"),
        ("h4,g5,hxg5,Nf6,gxf6,Bg7,fxg7,f5", "g7h8n", "gxh8=N"),
        ("h4,g5,hxg5,Nf6,gxf6,Bg7,fxg7,f5", "gxh8", "gxh8=Q+ gxh8=R+ gxh8=B gxh8=N"),
    ] {
        let found: Vec<String> =
            typed(moves).game().read(text).into_iter().map(|meaning| meaning.text).collect();
        assert_eq!(found.join(" "), meanings, "{text}");
    }
}

#[test]
fn spanish_has_its_own_letters() {
    let mut launch = launch();
    launch.settings.language = "es".into();
    let mut table = harness(launch, game());
    table.script("play e4\nplay d5\nplay c4\nplay a6\nplay cc3\nplay a5\nplay Cxd5\nplay a4\nplay Re2");
    assert_eq!(written(table.game()), "e4 d5 c4 a6 Cc3 a5 Cxd5 a4 Re2");
    assert_eq!(table.label(&square("e2")), "e2, rey blanco");
}

#[test]
fn text_goes_on_from_a_piece_in_hand_and_is_asked_about_if_it_is_also_another_move() {
    let mut table = typed("g1,f3");
    assert!(table.game().current_match().played().is_empty() && table.tree().contains("Nf3"));
    table.press("Enter");
    assert_eq!(written(table.game()), "Nf3");
    assert_eq!(written(typed("e2,e4,b8,Nc6").game()), "e4 Nc6");
}

#[test]
fn an_unclear_move_is_asked_about_and_a_king_dropped_on_its_rook_castles() {
    let mut table = typed("d4,d5,Nf3,a6,Nd2");
    assert!(table.said().contains(&"Which move do you mean?".into()));
    table.press("Down Enter");
    assert_eq!(written(table.game()), "d4 d5 Nf3 a6 Nfd2");
    let mut table = typed("e4,e5,Nf3,a6,Bc4,a5");
    table.drag(&square("e1"), &square("h1"));
    assert!(written(table.game()).ends_with("O-O"));
}

#[test]
fn a_repeated_position_is_a_draw_and_undo_brings_back_an_abandoned_game() {
    let mut table = typed("Nf3,Nf6,Ng1,Ng8,Nf3,Nf6,Ng1,Ng8");
    assert_eq!(table.status()[0].as_str(), "A draw by repetition");
    for action in ["new", "undo", "undo"] {
        table.run_action(Way::Click, action);
    }
    assert_eq!(
        (table.game().current_match().played().len(), table.status()[0].as_str()),
        (7, "Black to move")
    );
}

#[test]
fn the_arrows_follow_a_turned_board() {
    let mut table = harness(launch(), game());
    table.click(&square("e2"));
    table.press("f Down");
    assert_eq!(table.focus(), Some(&square("e3")));
}

#[test]
fn the_computer_mates_in_one_and_the_run_replays() {
    let mut table = typed("f3,e5,g4");
    table.script(
        "do players\nactivate Table.Setup(Player(Seat(1), Bot(Normal)))\nactivate Go on with this game",
    );
    table.wait_until(Tabletop::is_over);
    assert_eq!(written(table.game()), "f3 e5 g4 Qh4#");
    let (mut replayed, _) = Session::replay(launch(), game(), table.recording()).unwrap();
    assert_eq!(replayed.host().game().state(), table.game().state());
}

#[test]
fn a_finger_alone_plays_to_mate_on_a_phone_sees_that_and_starts_again() {
    for launch in Way::phones(&launch()) {
        let mut table = harness(launch, game());
        for text in MATE.split(' ') {
            table.play(Way::Touch, text);
        }
        table.script("where Checkmate. White wins");
        table.run_action(Way::Touch, "players");
        table.choose_labelled(Way::Touch, "Start a new game");
        table.run_action(Way::Touch, "settings");
        table.choose_labelled(Way::Touch, "Allow for an unsteady hand");
        assert!(table.game().current_match().played().is_empty() && table.host().settings().tremor);
    }
}
