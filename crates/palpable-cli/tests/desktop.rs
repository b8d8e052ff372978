//! The island in a real window.

#![cfg(test)]

#[test]
#[ignore = "needs Xvfb, Orca and a GPU adapter"]
fn orca_speaks_focus_and_selection_before_and_after_each_switch() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/desktop");
    let mut session = std::process::Command::new(format!("{folder}/session"));
    session.args(["/usr/bin/python3", "-B", &format!("{folder}/island.py"), env!("CARGO_BIN_EXE_palpable")]);
    assert!(session.status().unwrap().success());
}
