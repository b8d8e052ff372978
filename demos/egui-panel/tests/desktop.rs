//! The app in a real window.

#![cfg(test)]

#[test]
#[ignore = "needs Xvfb, Orca and a GPU adapter"]
fn the_game_is_played_through_the_apps_own_accessibility_tree() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/desktop");
    let mut session = std::process::Command::new(format!("{folder}/session"));
    session.args([
        "/usr/bin/python3",
        "-B",
        &format!("{folder}/egui_panel.py"),
        env!("CARGO_BIN_EXE_egui-panel"),
    ]);
    assert!(session.status().unwrap().success());
}
