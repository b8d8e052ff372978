//! The `palpable-page` command's refusals. The browser tests play the pages that it writes.

#![cfg(test)]

use std::process::Command;

#[test]
fn a_file_that_is_no_game_is_named_and_nothing_is_written() {
    let folder = format!("{}/no-page", env!("CARGO_TARGET_TMPDIR"));
    let output =
        Command::new(env!("CARGO_BIN_EXE_palpable-page")).args(["Cargo.toml", &folder]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("palpable-page: Cargo.toml is not a game"));
    assert!(!std::path::Path::new(&folder).exists());
}

#[test]
fn a_file_of_another_kind_and_the_game_itself_are_not_replaced() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("taken-page");
    let cases = [
        (
            "game.js",
            "import { __wbg_set_wasm } from './mine.js';",
            "Cargo.toml".into(),
            "game.js: is not a game's loader",
        ),
        ("game_bg.wasm", "notes", "Cargo.toml".into(), "game_bg.wasm: is not a WebAssembly module"),
        ("game_bg.wasm", "\0asm\u{1}\0\0\0", folder.join("game_bg.wasm"), "game_bg.wasm: is the game itself"),
    ];
    for (name, text, game, cause) in cases {
        _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join(name), text).unwrap();
        let output =
            Command::new(env!("CARGO_BIN_EXE_palpable-page")).arg(game).arg(&folder).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
        assert_eq!(std::fs::read_to_string(folder.join(name)).unwrap(), text);
    }
}
