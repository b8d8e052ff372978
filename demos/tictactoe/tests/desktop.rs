//! Tic-tac-toe in a real window.

#![cfg(test)]

#[test]
#[ignore = "needs Xvfb, Orca and a GPU adapter"]
fn orca_speaks_a_whole_game() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/desktop");
    let mut session = std::process::Command::new(format!("{folder}/session"));
    session.args([
        "/usr/bin/python3",
        "-B",
        &format!("{folder}/tictactoe.py"),
        env!("CARGO_BIN_EXE_tictactoe"),
    ]);
    assert!(session.status().unwrap().success());
}
