//! Tic-tac-toe in a real window.

#![cfg(test)]

#[path = "../../../tests/desktop/play.rs"]
mod desktop;

#[test]
#[ignore = "needs Xvfb, Orca and a GPU adapter"]
fn orca_speaks_a_whole_game() {
    desktop::play("heard.py window tictactoe", env!("CARGO_BIN_EXE_tictactoe"));
}

#[test]
#[ignore = "needs Xvfb"]
fn it_follows_the_systems_high_contrast_and_reduced_motion() {
    desktop::play("preferences.py", env!("CARGO_BIN_EXE_tictactoe"));
}

#[test]
#[ignore = "needs Xvfb and the sound feature"]
fn its_cues_reach_the_sound_device_panned_pitched_and_at_the_players_volume() {
    desktop::play("sound.py", env!("CARGO_BIN_EXE_tictactoe"));
}
