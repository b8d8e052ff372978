//! Ctrl-C closes a game before it ends the program. The test runs itself again, as the game.

#![cfg(test)]
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use palpable::{Context, Event, Game, Headless, Launch, Object, Shape, View, css};

struct Tally(u32);

impl Game for Tally {
    type Key = ();
    type Message = ();

    fn update(&mut self, event: Event<Self>, _: &mut Context<Self>) {
        self.0 += u32::from(matches!(event, Event::Activate { .. }));
    }

    fn view(&self, view: &mut View<()>) {
        view.add(Object::new((), format!("Tally, {}", self.0), Shape::circle(9.0)).fill(css::NAVY));
    }

    fn closing(&mut self, context: &mut Context<Self>) {
        context.save("tally", &self.0.to_string()).unwrap();
    }
}

#[test]
fn a_game_that_saves_as_it_closes_loses_nothing() {
    if std::env::var_os("IS_THE_GAME").is_some() {
        return palpable::start(
            Launch { headless: Some(Headless::default()), real_saves: true, ..Launch::new("Tally") },
            Tally(0),
            &[],
        )
        .unwrap();
    }
    let home = tempfile::tempdir().unwrap();
    let mut game = Command::new(std::env::current_exe().unwrap());
    game.env("IS_THE_GAME", "1").env("HOME", home.path()).env("XDG_DATA_HOME", home.path());
    let mut game = game.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = game.stdin.take().unwrap();
    let mut said = BufReader::new(game.stdout.take().unwrap()).lines();
    input.write_all(b"activate Tally\nkey Enter\n").unwrap();
    said.find(|line| line.as_ref().unwrap() == "Tally, 2").unwrap().unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", game.id())]).status().unwrap().success());
    assert_eq!(game.wait().unwrap().signal(), Some(2));
    let data = if cfg!(target_os = "macos") { "Library/Application Support" } else { "" };
    assert_eq!(
        std::fs::read_to_string(home.path().join(data).join("palpable/tally/tally.save")).unwrap(),
        "2"
    );
}
