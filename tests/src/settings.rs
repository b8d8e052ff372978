//! The settings panel, its file, and the phrases.

use std::path::Path;
use std::task::Waker;
use std::time::Duration;

use palpable::controls::read_settings;
use palpable::headless::{FileStorage, Session};
use palpable::runtime::{Platform, Storage};
use palpable::{Host, Phrases, Settings};

use crate::support::puppet::{Play, Puppet, launch, puppet};
use crate::support::square;

struct Home(FileStorage);

impl Platform for Home {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn waker(&self) -> Waker {
        Waker::noop().clone()
    }

    fn seed(&self) -> u64 {
        0
    }

    fn storage(&self) -> Box<dyn Storage> {
        Box::new(self.0.clone())
    }

    fn settings(&self) -> Box<dyn Storage> {
        self.storage()
    }
}

fn game() -> Puppet {
    puppet(|view| view.add(square("a", 0.0, 0.0, 9.0)))
}

fn start(folder: &Path) -> Host<Puppet> {
    Host::new(launch(), game(), Home(FileStorage::new(folder))).unwrap()
}

#[test]
fn the_panel_sets_options_and_keys_and_the_file_keeps_its_comments() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = FileStorage::new(folder.path());
    file.save("settings", "\u{feff}version = 1\r\ntext_scale = 1 # for the sofa\r\n").unwrap();
    let mut host = start(folder.path());
    host.press("F3 Right Shift+Tab Shift+Tab Shift+Tab Down Down Down Down Enter J Escape");
    let text = file.load("settings").unwrap().unwrap();
    assert!(
        text.contains("text_scale = 1.25 # for the sofa") && text.contains("activate = [\"J\"]"),
        "{text}"
    );

    let mut next = start(folder.path());
    assert_eq!(next.settings(), host.settings());
    next.press("Tab Enter J");
    assert_eq!(next.game().events, ["activate a by Keyboard"]);
}

#[test]
fn a_bad_file_is_reported_by_line_and_never_written() {
    for bad in [
        "text_scale = 9",
        "text_scale = ",
        "colour = true",
        "switches = -1",
        "keys = { help = 'F99+' }",
        "version = 2",
    ] {
        let (folder, text) = (tempfile::tempdir().unwrap(), format!("captions = true\n{bad}\n"));
        let mut file = FileStorage::new(folder.path());
        file.save("settings", &text).unwrap();
        let mut host = start(folder.path());
        assert!(host.take_speech().concat().contains("line 2: "), "{bad}");
        assert_eq!(*host.settings(), Settings::default());
        host.press("F3 Right");
        assert!(host.take_speech().concat().contains("not saved"));
        assert_eq!(file.load("settings").unwrap(), Some(text));
    }
}

#[test]
fn version_one_of_the_file_opens() {
    let read = read_settings(
        "version = 1\nswitches = 2\nscan_seconds = 3\n[keys]\nhelp = \"H\"\n",
        &Settings::default(),
    )
    .unwrap();
    assert_eq!((read.switches, read.scan_seconds), (2, 3.0));
    assert_eq!(read.keymap.command('h'.into()), Some(palpable::interact::Command::Help));
}

#[test]
fn a_replay_uses_the_settings_that_were_recorded() {
    let header = r#"replay {"version":1,"seed":0,"size":[200,200],"scale_factor":1,"saves":{},"settings":"language = 'LANGUAGE'"}"#;
    let script = format!("{}\nkey W", header.replace("LANGUAGE", &Phrases::spanish().language()));
    let (_, answers) = Session::replay(launch(), game(), &script).unwrap();
    assert_eq!(answers[0].said, [Phrases::spanish().say("nowhere", &[])]);
    assert_ne!(answers[0].said, ["Nothing has focus"]);
}

#[test]
fn spanish_has_every_phrase_with_the_same_blanks() {
    let shape = |phrases: Phrases| {
        assert!(phrases.language_tag().is_some());
        let translated = phrases.entries().filter(|(id, _)| !id.starts_with("tag."));
        let mut blanks: Vec<_> =
            translated.map(|(id, text)| (id.to_owned(), text.matches('{').count())).collect();
        blanks.sort();
        blanks
    };
    assert_eq!(shape(Phrases::spanish()), shape(Phrases::english()));
}
