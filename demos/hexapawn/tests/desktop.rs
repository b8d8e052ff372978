//! Hexapawn in a real window.

#![cfg(test)]

fn play(script: &str) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/desktop");
    let mut session = std::process::Command::new(format!("{folder}/session"));
    session.args(["/usr/bin/python3", "-B", &format!("{folder}/{script}"), env!("CARGO_BIN_EXE_hexapawn")]);
    assert!(session.status().unwrap().success());
}

#[test]
#[ignore = "needs Xvfb, Orca and a GPU adapter"]
fn orca_speaks_moves_refusals_and_panels() {
    play("hexapawn.py");
}

#[test]
#[cfg(feature = "voice")]
#[ignore = "needs Xvfb and a GPU adapter"]
fn it_speaks_by_itself_with_no_screen_reader() {
    play("voice.py");
}
