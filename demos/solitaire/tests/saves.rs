//! Solitaire's save, in real processes and real files.

#![cfg(test)]
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const RELEASED: &str = include_str!("../../../tests/released/d26c07f/solitaire.save");

/// A user's data and config folder.
struct Home(TempDir);

/// A running game.
struct Player {
    game: Child,
    answers: BufReader<ChildStdout>,
}

impl Home {
    fn with_save(bytes: impl AsRef<[u8]>) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(home.folder()).unwrap();
        fs::write(home.folder().join("game.save"), bytes).unwrap();
        home
    }

    fn folder(&self) -> PathBuf {
        self.0.path().join("palpable/solitaire")
    }

    fn files(&self) -> Vec<String> {
        let entries = self.folder().read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn plays(&self) -> usize {
        let save: Value =
            serde_json::from_slice(&fs::read(self.folder().join("game.save")).unwrap()).unwrap();
        save["plays"].as_array().unwrap().len()
    }

    fn start(&self) -> Player {
        Player::start(self.0.path(), "")
    }
}

impl Player {
    /// Starts the game from a shell that has first run `prelude`.
    fn start(home: &Path, prelude: &str) -> Self {
        let mut game = Command::new("sh")
            .args(["-c", &format!("{prelude} exec \"$0\" --json --real-saves --presenter vello-cpu \"$@\"")])
            .arg(env!("CARGO_BIN_EXE_solitaire"))
            .env("XDG_DATA_HOME", home)
            .env("XDG_CONFIG_HOME", home)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(game.stdout.take().unwrap());
        Self { game, answers }
    }

    fn send(&mut self, lines: &str) {
        writeln!(self.game.stdin.as_ref().unwrap(), "{lines}").unwrap();
    }

    fn answer(&mut self) -> String {
        let mut answer = String::new();
        self.answers.read_line(&mut answer).unwrap();
        answer
    }

    fn ask(&mut self, line: &str) -> String {
        self.send(line);
        self.answer()
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.game.kill().unwrap();
        self.game.wait().unwrap();
    }
}

#[test]
fn the_released_save_opens_whole() {
    let home = Home::with_save(RELEASED);
    let mut player = home.start();
    let table = player.ask("tree");
    for words in ["Deal 7 is as you left it", "Stock, 21 cards", "2 of diamonds, waste"] {
        assert!(table.contains(words), "{table}");
    }
    for _ in 0..3 {
        assert!(player.ask("key u").contains("Taken back"));
    }
    assert!(player.ask("tree").contains("Stock, 24 cards"));
    assert_eq!((home.plays(), home.files()), (0, vec!["game.save".to_owned()]));
}

#[test]
fn the_stale_one_of_two_processes_follows_the_other() {
    let home = Home::with_save(RELEASED);
    let [mut first, mut second] = [home.start(), home.start()];
    second.ask("wait 0");
    for _ in 0..11 {
        first.ask("key s");
    }
    assert!(second.ask("key s").contains("played in another window"));
    assert!(second.ask("tree").contains("move 15"));
    second.ask("key s");
    assert_eq!((home.plays(), home.files()), (15, vec!["game.save".to_owned()]));
}

#[test]
fn a_chosen_deal_keeps_the_unfinished_game_that_it_replaces() {
    let home = Home::with_save(RELEASED);
    let mut player = Player::start(home.0.path(), "set -- --deal 9;");
    assert!(player.ask("key u").contains("The earlier game is back."));
    assert!(player.ask("tree").contains("Deal 7, move 4"));
}

#[test]
fn saves_that_are_not_text_or_not_files_are_each_kept() {
    let home = Home::with_save(b"\xFF\xFEfirst");
    assert!(home.start().ask("key s").contains("it is damaged. It is kept as game-kept-1."));
    fs::remove_file(home.folder().join("game.save")).unwrap();
    fs::create_dir(home.folder().join("game.save")).unwrap();
    assert!(home.start().ask("key s").contains("kept as game-kept-2."));
    assert_eq!(fs::read(home.folder().join("game-kept-1.save")).unwrap(), b"\xFF\xFEfirst");
    assert_eq!(home.plays(), 1);
}

#[test]
fn with_no_room_the_old_save_stays_and_the_player_is_told_at_each_move() {
    let home = Home::with_save(RELEASED);
    let mut player = Player::start(home.0.path(), "trap '' XFSZ; ulimit -f 0;");
    assert!(player.ask("key s").contains("The game is not being saved: there is no room left."));
    assert!(player.ask("key s").contains("Not saved"));
    assert_eq!((home.plays(), home.files()), (3, vec!["game.save".to_owned()]));
}

#[test]
fn a_killed_game_leaves_a_whole_save_and_its_litter_is_cleared() {
    let home = Home::with_save(RELEASED);
    for round in 0..8 {
        let before = home.plays();
        let mut player = home.start();
        player.send(&"key s\n".repeat(200));
        player.answer();
        std::thread::sleep(std::time::Duration::from_millis(3 * round));
        drop(player);
        assert!(home.plays() > before);
    }
    fs::write(home.folder().join(".palpable-unfinished-abc"), "half").unwrap();
    home.start().ask("key s");
    let has_text = |name: &String| fs::metadata(home.folder().join(name)).unwrap().len() > 0;
    assert_eq!(home.files().into_iter().filter(has_text).collect::<Vec<_>>(), ["game.save"]);
}

#[test]
fn settings_saved_as_utf_16_or_in_a_legacy_encoding_still_apply() {
    let utf16: Vec<u8> = "\u{FEFF}language = 'Español'".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&utf16[..], b"# Caf\xE9\nlanguage = 'es'"] {
        let home = Home::with_save(RELEASED);
        fs::write(home.0.path().join("palpable/settings.toml"), bytes).unwrap();
        assert!(home.start().ask("key w").contains("Nada tiene el foco"));
    }
}
