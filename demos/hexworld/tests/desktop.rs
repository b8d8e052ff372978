//! Hexworld in a real window.

#![cfg(test)]

#[test]
#[ignore = "needs Xvfb, Orca and a GPU adapter"]
fn a_unit_is_moved_under_orca() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/desktop");
    let mut session = std::process::Command::new(format!("{folder}/session"));
    session.args([
        "/usr/bin/python3",
        "-B",
        &format!("{folder}/hexworld.py"),
        env!("CARGO_BIN_EXE_hexworld"),
    ]);
    assert!(session.status().unwrap().success());
}
