//! `palpable new`, and the game that it writes.

#![cfg(test)]

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

fn new(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_palpable")).arg("new").arg(folder).args(arguments).output().unwrap()
}

#[test]
#[ignore = "builds every dependency again"]
fn its_unedited_output_builds_plays_and_passes_its_tests_outside_the_checkout() {
    let outside = tempfile::tempdir().unwrap();
    let folder = outside.path().join("Night lights");
    assert!(new(&folder, &[]).status.success());
    let cargo = |arguments: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(arguments.split(' '))
            .current_dir(&folder)
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join(".."));
        cargo.env("CARGO_PROFILE_DEV_DEBUG", "false");
        cargo
    };
    assert!(cargo("fmt --check").status().unwrap().success());
    let tested = cargo("test --quiet").stderr(Stdio::inherit()).output().unwrap();
    assert!(String::from_utf8_lossy(&tested.stdout).contains("ok. 3 passed"), "{tested:?}");
    let mut game =
        cargo("run --quiet -- --headless").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    game.stdin.take().unwrap().write_all(b"key Tab\nkey Enter\n").unwrap();
    let said = String::from_utf8(game.wait_with_output().unwrap().stdout).unwrap();
    assert!(said.ends_with("a1, stone\nYou take 3 stones from row 1.\na1, empty\n"), "{said}");

    // The manual's first page shows the audit at work.
    let source = std::fs::read_to_string(folder.join("src/lib.rs")).unwrap();
    std::fs::write(folder.join("src/lib.rs"), source.replace("css::GRAY", "css::BLACK")).unwrap();
    let tested = cargo("test --quiet").output().unwrap();
    assert!(String::from_utf8_lossy(&tested.stdout).contains("low-contrast"), "{tested:?}");
}

#[test]
fn any_folder_name_makes_a_package_name_and_a_title() {
    let outside = tempfile::tempdir().unwrap();
    for (name, package, title) in [
        ("sea_war", "sea-war", "Sea war"),
        ("2048", "my-2048", "2048"),
        ("game", "my-game", "Game"),
        ("碁 \"go\"", "go", "碁 \\\"go\\\""),
    ] {
        let folder = outside.path().join(name);
        assert!(new(&folder, &["--git", "file:///a \"b\""]).status.success());
        let manifest: toml_edit::DocumentMut =
            std::fs::read_to_string(folder.join("Cargo.toml")).unwrap().parse().unwrap();
        assert_eq!(
            [&manifest["package"]["name"], &manifest["dependencies"]["palpable"]["git"]]
                .map(|item| item.as_str().unwrap()),
            [package, "file:///a \"b\""]
        );
        assert!(
            std::fs::read_to_string(folder.join("src/lib.rs"))
                .unwrap()
                .contains(&format!("Launch::new(\"{title}\")"))
        );
    }
}

#[test]
fn a_folder_in_use_or_a_wrong_checkout_is_refused_and_nothing_is_written() {
    let outside = tempfile::tempdir().unwrap();
    std::fs::write(outside.path().join("Cargo.toml"), "mine").unwrap();
    assert_eq!(new(outside.path(), &[]).status.code(), Some(2));
    assert_eq!(new(&outside.path().join("fresh"), &["--path", "/no/such/checkout"]).status.code(), Some(2));
    assert_eq!(outside.path().read_dir().unwrap().count(), 1);
    assert_eq!(std::fs::read_to_string(outside.path().join("Cargo.toml")).unwrap(), "mine");
}
