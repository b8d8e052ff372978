//! Piped scripts and recordings, on a game with arguments and saves. The first test is run again, as the game.

#![cfg(test)]
#![cfg(target_os = "linux")]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use palpable::{Context, Event, Game, Headless, Launch, Object, Shape, Start, View, css};
use tempfile::TempDir;

/// Counts in steps of its argument, which is a number or a file that holds one.
struct Tally {
    step: u32,
    count: u32,
}

impl Game for Tally {
    type Key = ();
    type Message = ();

    fn launch(&mut self, arguments: &[String], _: &mut Launch) -> Start {
        let Some(argument) = arguments.first() else { return Start::Play };
        let text = fs::read_to_string(argument).unwrap_or_else(|_| argument.clone());
        let Ok(step) = text.parse() else { return Start::Refuse(format!("{argument} is no step")) };
        self.step = step;
        Start::Play
    }

    fn ready(&mut self, context: &mut Context<Self>) {
        if let Ok(Some(saved)) = context.load("tally") {
            self.count = saved.parse().unwrap();
        }
    }

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        if let Event::Activate { .. } = event {
            self.count += self.step;
            _ = context.save("tally", &self.count.to_string());
        }
    }

    fn view(&self, view: &mut View<()>) {
        view.add(Object::new((), format!("Tally, {}", self.count), Shape::circle(9.0)).fill(css::NAVY));
    }
}

fn be_the_game(line: &str) {
    let mut launch = Launch { headless: Some(Headless::default()), ..Launch::new("Tally") };
    let mut arguments = Vec::new();
    for word in line.split_whitespace() {
        match word.strip_prefix("--record=") {
            Some(file) => launch.record = Some(file.into()),
            None if word == "--real-saves" => launch.real_saves = true,
            None => arguments.push(word.to_owned()),
        }
    }
    let outcome = palpable::start(launch, Tally { step: 1, count: 0 }, &arguments);
    if let Err(error) = outcome {
        println!("Status {}: {error}", error.status());
    }
}

/// A player who has counted to 100.
fn home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir_all(saves(home.path())).unwrap();
    fs::write(saves(home.path()).join("tally.save"), "100").unwrap();
    home
}

fn saves(home: &Path) -> PathBuf {
    home.join("palpable/tally")
}

fn saved(home: &Path) -> String {
    fs::read_to_string(saves(home).join("tally.save")).unwrap()
}

/// What the game prints.
fn play(home: &Path, arguments: &str, script: &str) -> String {
    let mut game = Command::new(std::env::current_exe().unwrap());
    game.args(["a_script_has_the_players_saves_only_if_it_asks", "--exact", "--nocapture"]).current_dir(home);
    game.env("TALLY", arguments).env("XDG_DATA_HOME", home).env("XDG_CONFIG_HOME", home);
    let mut game = game.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    game.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    String::from_utf8(game.wait_with_output().unwrap().stdout).unwrap()
}

fn record(home: &Path, arguments: &str) -> String {
    play(home, &format!("{arguments} --record=run"), "activate Tally\n");
    fs::read_to_string(home.join("run")).unwrap()
}

#[track_caller]
fn assert_says(printed: &str, words: &str) {
    assert!(printed.contains(words), "{printed}");
}

#[test]
fn a_script_has_the_players_saves_only_if_it_asks() {
    if let Ok(arguments) = std::env::var("TALLY") {
        return be_the_game(&arguments);
    }
    let home = home();
    assert_says(&play(home.path(), "7", "activate Tally\n"), "Tally, 7\n");
    assert_eq!(saved(home.path()), "100");
    assert_says(&play(home.path(), "7 --real-saves", "activate Tally\n"), "Tally, 107\n");
    assert_eq!(saved(home.path()), "107");
}

#[test]
fn a_replay_has_the_recorded_arguments_and_saves_and_leaves_the_real_ones() {
    let home = home();
    let recording = format!("# A bug\n\n{}", record(home.path(), "7 --real-saves"));
    fs::write(saves(home.path()).join("tally.save"), "500").unwrap();
    for arguments in ["", "7", "--real-saves"] {
        assert_says(&play(home.path(), arguments, &recording), "Tally, 107\n");
    }
    assert_says(
        &play(home.path(), "9", &recording),
        "Status 2: the recording is not replayed: it was made with `7`, and this run has `9`",
    );
    assert_eq!(saved(home.path()), "500");
}

#[test]
fn a_file_that_an_argument_names_is_known_by_what_it_holds() {
    let home = home();
    fs::write(home.path().join("step"), "7").unwrap();
    let recording = record(home.path(), "step");
    fs::rename(home.path().join("step"), home.path().join("moved")).unwrap();
    assert_says(&play(home.path(), "moved", &recording), "Tally, 7\n");
    assert_says(
        &play(home.path(), "", &recording),
        "Status 2: the recording was made with `step`: step is no",
    );
    fs::write(home.path().join("step"), "8").unwrap();
    assert_says(&play(home.path(), "", &recording), "the file in argument 1, step, differs");
    assert_says(
        &play(home.path(), "step --record=step", ""),
        "Status 2: step: is the file in argument 1 itself",
    );
}

#[test]
fn a_save_that_cannot_be_read_does_not_stop_a_recording() {
    let home = home();
    fs::write(saves(home.path()).join("other.save"), b"\xFF\xFE\xFD").unwrap();
    assert_says(&record(home.path(), "--real-saves"), "\nactivate ");
}

#[test]
fn saving_clears_the_temporary_files_of_an_earlier_version() {
    let home = home();
    let left = saves(home.path()).join(".tmpAbC123");
    fs::File::create(&left).unwrap().set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    play(home.path(), "--real-saves", "activate Tally\n");
    assert!(!left.exists());
}
