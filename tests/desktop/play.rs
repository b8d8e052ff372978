//! What each package's desktop tests share.

/// Runs a script of this folder, with any arguments written after its name, against a program on a private desktop.
pub(crate) fn play(script: &str, program: &str) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/desktop");
    let mut words = script.split(' ');
    let file = format!("{folder}/{}", words.next().unwrap());
    let mut session = std::process::Command::new(format!("{folder}/session"));
    session.args(["/usr/bin/python3", "-B", &file]).args(words).arg(program);
    assert!(session.status().unwrap().success());
}
