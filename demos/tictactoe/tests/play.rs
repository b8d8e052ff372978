//! Tic-tac-toe, played headless.

#![cfg(test)]

#[path = "../../../tests/demo_check.rs"]
mod demo_check;

use std::process::{Command, Stdio};

use palpable::Launch;
use palpable::conformance::Way;
use palpable::headless::Session;
use tictactoe::{TicTacToe, game, launch};

#[test]
fn keyboard_pointer_and_screen_reader_all_win_the_same_game() {
    let scripts = [
        "key Tab|key Enter|key Down|key Enter|key Right|key Enter|key Right|key Enter|key Down|key Enter",
        "click 100 90|click 100 220|click 240 220|click 380 220|click 380 360",
        "activate a1|activate a2|activate b2|activate c2|activate c3",
    ];
    for script in scripts {
        let launch = Launch { presenters: palpable::presenters(), ..launch().size(480.0, 560.0) };
        let (mut session, answers) = Session::replay(launch, game(), &script.replace('|', "\n")).unwrap();
        assert_eq!(answers.last().unwrap().said, ["X plays c3. X wins.", "c3, X"]);
        assert_eq!(
            session.host().game().state().0.map(|mark| mark.unwrap_or('.')).iter().collect::<String>(),
            "X..OXO..X"
        );
    }
}

#[test]
fn arguments_are_checked_before_anything_shows() {
    let cases = [
        ("--help", 0, ""),
        ("--colour", 2, "unknown argument \"--colour\""),
        ("--presenter=ink", 2, "no presenter called"),
        ("--record=/no/such/folder/run", 1, "cannot record"),
    ];
    for (argument, status, message) in cases {
        let output = Command::new(env!("CARGO_BIN_EXE_tictactoe"))
            .args(["--headless", argument])
            .stdin(Stdio::null())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(status), "{argument}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{argument}");
    }
}

#[test]
fn a_finger_alone_wins_on_a_phone_and_starts_again() {
    for launch in Way::phones(&launch()) {
        let mut game = palpable::harness(launch, game());
        for square in [0, 3, 4, 5, 8] {
            game.choose(Way::Touch, &square.into());
        }
        game.script("where X wins");
        game.run_action(Way::Touch, "new");
        assert_eq!(game.game().state(), &TicTacToe::default());
    }
}

#[test]
fn it_passes_the_conformance_kit_and_the_audit() {
    let subject = palpable::subject(launch(), game);
    demo_check::must_pass(subject);
}
