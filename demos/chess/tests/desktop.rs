//! Chess in a real window.

#![cfg(test)]

#[path = "../../../tests/desktop/play.rs"]
mod desktop;

#[test]
#[ignore = "needs Xvfb, Orca and a GPU adapter"]
fn it_is_played_to_mate_under_orca() {
    desktop::play("chess.py", env!("CARGO_BIN_EXE_chess"));
}

#[test]
#[ignore = "needs Xvfb and Orca"]
fn orca_says_every_move_against_the_computer_once_and_in_order() {
    desktop::play("heard.py window chess", env!("CARGO_BIN_EXE_chess"));
}
