//! The settings panel, its file, and the phrases.

use std::path::Path;
use std::task::Waker;
use std::time::Duration;

use palpable::headless::{FileStorage, Session};
use palpable::interact::Command;
use palpable::runtime::{Platform, Storage};
use palpable::{Host, KeyName, Manual, Phrases, Settings};
use palpable_runtime::{Overlay, read_settings, write_settings};

use crate::support::puppet::{Play, Puppet, launch, puppet};
use crate::support::square;

struct Home(FileStorage, Manual);

impl Platform for Home {
    fn now(&self) -> Duration {
        self.1.now()
    }

    fn waker(&self) -> Waker {
        Waker::noop().clone()
    }

    fn seed(&self) -> u64 {
        0
    }

    fn overlay(&self) -> Overlay {
        palpable_shell::panels()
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
    Host::new(launch(), game(), Home(FileStorage::new(folder), Manual::default())).unwrap()
}

#[test]
fn the_panel_sets_options_and_keys_and_the_file_keeps_its_comments() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = FileStorage::new(folder.path());
    file.save("settings", "\u{feff}version = 1\r\ntext_scale = 1 # for the sofa\r\n").unwrap();
    let mut host = start(folder.path());
    host.press("F3 Right Shift+Tab Right Enter Tab Down Down Down Down Down Enter J Escape");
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
fn a_bad_line_is_named_and_kept_while_the_rest_applies_and_is_saved() {
    for bad in [
        "text_scale = 9",
        "text_scale = ",
        "colour = true",
        "switches = -1",
        "cues = False",
        "language = Español",
        "captions = false",
        "speech = [",
        "keys = { help = 'F99+' }",
        "keys = { help = 'F3' }",
        "keys = { activate = [] }",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut file = FileStorage::new(folder.path());
        file.save("settings", &format!("captions = true\n{bad}\nscan_seconds = 4\n")).unwrap();
        let mut host = start(folder.path());
        assert!(host.take_speech().concat().contains("not used: line 2: "), "{bad}");
        let expected = Settings { captions: true, scan_seconds: 4.0, ..Settings::default() };
        assert_eq!(*host.settings(), expected, "{bad}");
        host.press("F3 Tab Enter");
        assert_eq!(file.load("settings").unwrap().unwrap().lines().nth(1), Some(bad));
        assert_eq!(*start(folder.path()).settings(), Settings { high_contrast: true, ..expected }, "{bad}");
    }
}

#[test]
fn a_file_as_people_type_it_reads_as_a_clean_one_and_is_changed_in_place() {
    let clean =
        read_settings("high_contrast = true\n[keys]\nnext-zone = 'J'\n", "Test", &Settings::default());
    for typed in [
        "High_Contrast = true\n[Keys]\nNext_Zone = 'j'",
        "version = 7\nhigh-contrast = true\nkeys.next-zone = [\n  'J',\n]\n",
        "[keys]\r\nnext-zone = 'J'\r\nhigh_contrast = true\r\n",
    ] {
        assert_eq!(read_settings(typed, "Test", &Settings::default()), clean, "{typed}");
        let after = Settings { high_contrast: false, ..clean.0.clone() };
        let written = write_settings(typed, "Test", &clean.0, &after).unwrap();
        assert_eq!(read_settings(&written, "Test", &Settings::default()), (after, Vec::new()), "{written}");
        assert_eq!(written.contains("version = 7"), typed.contains("version = 7"));
    }
}

#[test]
fn a_newer_games_tables_are_never_replaced_and_an_option_under_one_is_named() {
    let text = "[captions]\nsize = 3\nswitches = 1\n";
    let (before, problems) = read_settings(text, "Test", &Settings::default());
    assert_eq!(problems[0].to_string(), "line 1: this game has no [captions], so move switches above it");
    assert_eq!(
        write_settings(text, "Test", &before, &Settings { captions: true, ..before.clone() })
            .unwrap_err()
            .line,
        1
    );
    assert!(
        write_settings(text, "Test", &before, &Settings { cues: false, ..before.clone() })
            .unwrap()
            .ends_with(text)
    );
}

#[test]
fn a_language_is_known_however_it_is_written_and_an_unknown_one_is_named() {
    let said = |name: &str| {
        let folder = tempfile::tempdir().unwrap();
        FileStorage::new(folder.path()).save("settings", &format!("language = '{name}'")).unwrap();
        let mut host = start(folder.path());
        host.press("W");
        host.take_speech().concat()
    };
    for name in ["español", "es", "es_ES", "Espan\u{303}ol", "SPANISH"] {
        assert_eq!(said(name), "Nada tiene el foco");
    }
    assert!(said("Klingon").contains("no language called Klingon"));
}

#[test]
fn the_released_file_opens_whole_and_keeps_its_comment() {
    let text = include_str!("../released/d26c07f/settings.toml");
    let mut expected = Settings {
        text_scale: 2.0,
        captions: true,
        switches: 2,
        scan_seconds: 3.0,
        language: "Español".into(),
        ..Settings::default()
    };
    expected.keymap.bind(Command::Help, &[KeyName::F(1).into(), 'h'.into()]);
    assert_eq!(read_settings(text, "Test", &Settings::default()), (expected.clone(), Vec::new()));
    let written = write_settings(text, "Test", &expected, &Settings { text_scale: 3.0, ..expected.clone() });
    assert_eq!(written.unwrap(), text.replace("text_scale = 2.0", "text_scale = 3.0"));
}

#[test]
fn one_game_follows_a_change_that_another_has_made() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [start(folder.path()), start(folder.path())];
    first.press("F3 Right");
    second.press("F3 Tab Enter");
    first.press("Escape");
    assert_eq!((first.settings().text_scale, first.settings().high_contrast), (1.25, true));
    assert_eq!(first.settings(), second.settings());
}

/// A player with one switch, and the folder of their settings.
struct Switcher {
    host: Host<Puppet>,
    clock: Manual,
    folder: tempfile::TempDir,
}

impl Switcher {
    fn in_the_settings() -> Self {
        let folder = tempfile::tempdir().unwrap();
        FileStorage::new(folder.path()).save("settings", "switches = 1").unwrap();
        let clock = Manual::default();
        let host = Host::new(launch(), game(), Home(FileStorage::new(folder.path()), clock.clone())).unwrap();
        let mut switcher = Self { host, clock, folder };
        switcher.host.press("F3");
        switcher
    }

    /// Waits for the scan to come to a control, or to the run of them that holds it, and presses the switch.
    fn choose(&mut self, label: &str) {
        let tree = self.host.scene().tree();
        let wanted = tree.objects().find(|object| object.label() == label).unwrap().id();
        self.host.press("Space");
        while let Some(offered) = self.host.interaction().scanned().map(<[_]>::to_vec) {
            if !offered.contains(&wanted) {
                self.wait(self.host.settings().scan_seconds);
                continue;
            }
            self.host.press("Space");
            if offered == [wanted] {
                return;
            }
        }
    }

    fn wait(&mut self, seconds: f64) {
        self.clock.advance(Duration::from_secs_f64(seconds));
        self.host.tick();
    }

    fn stored(&self) -> Settings {
        start(self.folder.path()).settings().clone()
    }
}

#[test]
fn a_switch_cannot_take_itself_away() {
    let mut player = Switcher::in_the_settings();
    player.choose("Switches for scanning");
    player.host.press("Space");
    assert!(player.host.take_speech().concat().contains("press the other switch within 20 seconds"));
    player.host.press("Space");
    assert_eq!((player.host.settings().switches, player.stored().switches), (2, 1));
    player.wait(20.0);
    assert_eq!(player.host.settings().switches, 1);

    player.choose("Switches for scanning");
    player.host.press("Space");
    player.host.press("Enter");
    player.wait(20.0);
    assert_eq!((player.host.settings().switches, player.stored().switches), (2, 2));
}

#[test]
fn a_scan_that_is_too_fast_to_use_slows_down_again() {
    let mut player = Switcher::in_the_settings();
    player.choose("Seconds for each scanning step");
    player.wait(1.5);
    assert_eq!(
        player.host.take_speech().iter().rfind(|line| ["More", "Less"].contains(&&line[..])).unwrap(),
        "Less"
    );
    player.host.press("Space Space");
    assert_eq!((player.host.settings().scan_seconds, player.stored().scan_seconds), (1.0, 1.25));
    player.wait(60.0);
    assert_eq!(player.host.settings().scan_seconds, 1.25);
}

#[test]
fn each_games_own_keys_are_kept_apart_in_one_file() {
    let text = "captions = true # mine\n[games.chess]\nundo = 'Z'\n";
    let (go, problems) = read_settings(text, "Go 2.0", &Settings::default());
    assert!(go.game_keys.is_empty() && problems.is_empty());
    let after = Settings { game_keys: [("pass".into(), Vec::new())].into(), tremor: true, ..go.clone() };
    let written = write_settings(text, "Go 2.0", &go, &after).unwrap();
    assert_eq!(read_settings(&written, "Go 2.0", &Settings::default()), (after, Vec::new()), "{written}");
    let (chess, problems) = read_settings(&written, "Chess", &Settings::default());
    assert_eq!((&chess.game_keys["undo"][..], problems), (&['z'.into()][..], Vec::new()));
    assert!(written.contains("# mine"));
}

#[test]
fn a_replay_uses_the_settings_that_were_recorded() {
    let header = r#"replay {"version":1,"seed":0,"size":[200,200],"scale_factor":1,"saves":{},"settings":"language = 'LANGUAGE'"}"#;
    let script = format!("{}\nkey W", header.replace("LANGUAGE", &Phrases::spanish().language()));
    let (_, answers) = Session::replay(launch(), game(), &script).unwrap();
    assert_eq!(answers[0].said, [Phrases::spanish().text("nowhere")]);
    assert_ne!(answers[0].said, ["Nothing has focus"]);
}
