//! What a recording of a board replays on, and whose settings a script has.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::{BOARD, answers, command, finish, folder};

fn record(folder: &Path, options: &str) -> String {
    let arguments = format!("play {options} --headless --record run");
    assert_eq!(finish(&mut command(folder, &arguments), "click 90 30\n").status, Some(0));
    fs::read_to_string(folder.join("run")).unwrap()
}

#[test]
fn a_released_recording_replays() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released/d26c07f");
    let recording = fs::read_to_string(released.join("three.recording")).unwrap();
    let folder = folder();
    fs::copy(released.join("three.svg"), folder.path().join("three.svg")).unwrap();
    let outcome = finish(&mut command(folder.path(), "play three.svg --json"), &recording);
    let last = answers(&outcome).pop().unwrap();
    assert_eq!((&last["focus"], &last["selected"]), (&json!("mid"), &json!(["south"])));
    assert!(last["presenter"] == "egui" || outcome.out.contains("egui failed: no GPU adapter"), "{last}");
    assert!(outcome.err.contains("version 1") && !outcome.err.contains("layout"), "{}", outcome.err);
    assert_eq!(outcome.status, Some(0));
}

#[test]
fn a_replay_on_another_board_is_refused_with_what_differs() {
    let folder = folder();
    fs::write(folder.path().join("names.csv"), "TX,Tejas").unwrap();
    fs::write(folder.path().join("others.csv"), "TX,Tex").unwrap();
    fs::write(folder.path().join("moved.svg"), BOARD.replace("H70", "H100")).unwrap();
    let recording = record(folder.path(), "map.svg --labels names.csv --objects path");
    let cases = [
        ("", "it is of \"Two states\", and this is \"The Isle of Tarn\""),
        ("moved.svg --labels names.csv --objects path", "the board, moved.svg, differs from the map.svg"),
        ("map.svg --objects path", "it needs the labels table, names.csv"),
        ("map.svg --labels others.csv --objects path", "the labels table, others.csv, differs"),
        ("map.svg --labels names.csv", "made with `--objects path`, and this run has no arguments"),
        ("map.svg --labels names.csv --objects path --hits browser", "has `--objects path --hits browser`"),
    ];
    for (options, cause) in cases {
        let outcome = finish(&mut command(folder.path(), &format!("play {options} --json")), &recording);
        assert_eq!((outcome.status, &*outcome.out), (Some(2), ""), "{options}");
        assert!(outcome.err.contains(cause), "{options}: {}", outcome.err);
    }
}

#[test]
fn a_recording_replays_after_it_and_its_board_have_been_through_windows() {
    let folder = folder();
    let recording = format!("\u{FEFF}# A bug\n\n{}", record(folder.path(), "map.svg")).replace('\n', "\r\n");
    fs::write(folder.path().join("Copy.svg"), BOARD.replace('\n', "\r\n")).unwrap();
    let outcome = finish(&mut command(folder.path(), "play Copy.svg --json"), &recording);
    let answers = answers(&outcome);
    assert_eq!((outcome.status, answers.len()), (Some(0), recording.lines().count()), "{}", outcome.err);
    assert!(answers.iter().all(|answer| answer["error"].is_null()));
    assert_eq!(answers.last().unwrap()["selected"], json!(["LA"]));
}

#[test]
fn a_recording_that_comes_after_play_has_begun_is_refused() {
    let folder = folder();
    let script = format!("key Tab\n{}", record(folder.path(), "map.svg"));
    let outcome = finish(&mut command(folder.path(), "play map.svg --json"), &script);
    assert_eq!((outcome.status, answers(&outcome).len()), (Some(2), 1), "{}", outcome.err);
}

#[test]
fn a_recording_of_a_window_replays_with_the_windows_status_bar() {
    let folder = folder();
    let headless = record(folder.path(), "map.svg").replace("90 30", "70 50");
    let selected = |recording: &str| {
        let outcome = finish(&mut command(folder.path(), "play map.svg --json"), recording);
        answers(&outcome).pop().unwrap()["selected"].clone()
    };
    assert_eq!(selected(&headless), json!(["LA"]));
    assert_eq!(selected(&headless.replace("\"window\":false", "\"window\":true")), json!([]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_script_has_the_players_settings_only_if_it_asks() {
    let folder = folder();
    fs::create_dir(folder.path().join("palpable")).unwrap();
    let spanish = palpable::Phrases::spanish();
    let settings = format!("language = {:?}", spanish.language());
    fs::write(folder.path().join("palpable/settings.toml"), settings).unwrap();
    let is_spanish = |options: &str| {
        let mut command = command(folder.path(), &format!("play map.svg --headless {options}"));
        finish(command.env("XDG_CONFIG_HOME", folder.path()), "key W\n")
            .out
            .contains(&spanish.text("nowhere"))
    };
    assert!(!is_spanish(""));
    assert!(is_spanish("--real-saves"));
}
