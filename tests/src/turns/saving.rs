//! A match outlasts a reload, a new game and a change of the rules.

use std::collections::BTreeMap;
use std::time::Duration;

use palpable::conformance::{Harness, Way};
use palpable::turns::{Player, Tabletop};
use palpable::{Game, harness};
use tictactoe::{Slate, game, launch};

type Table = Harness<Tabletop<Slate>>;

fn reloaded(table: &Table) -> Table {
    Harness::with_saves(launch(), game(), table.saves())
}

fn marks(table: &Table) -> String {
    table.game().state().0.iter().map(|mark| mark.unwrap_or('.')).collect()
}

#[test]
fn a_reload_goes_on_with_the_moves_the_undone_ones_and_the_history() {
    let mut table = harness(launch(), game());
    table.script("play b2\nplay a1\nplay c3\ndo undo");
    let mut table = reloaded(&table);
    assert_eq!(table.said(), ["The game is as you left it. X to move."]);
    table.press("[ [ Shift+u");
    assert_eq!(
        (table.said().split_off(1), marks(&table)),
        (vec!["O plays a1.".into(), "X plays c3.".into()], "O...X...X".into())
    );
}

#[test]
fn undo_brings_back_the_old_game_after_new_games_a_reload_and_the_computers_first_move() {
    let mut table = harness(launch(), game().players([Player::BOT, Player::Human]));
    let first = table.moves().remove(0);
    table.script(&format!("play {first}"));
    table.moves();
    let old = marks(&table);
    table.script("do new\nwait 2\ndo new");
    let mut table = reloaded(&table);
    table.wait(Duration::from_secs(2));
    assert_eq!(table.game().current_match().played().len(), 1);
    table.press("u");
    assert_eq!(marks(&table), old);
}

#[test]
fn undo_stops_at_the_start_of_a_game_that_has_been_played() {
    let mut table = harness(launch(), game());
    table.script("play b2\ndo new\nplay a1\ndo undo\ndo undo\ndo redo");
    assert_eq!(marks(&table), "X........");
}

#[test]
fn other_seats_start_another_game_but_a_reload_does_not_and_a_game_of_bots_is_not_kept() {
    let relaunched = |table: &Table, seats: &str| {
        let mut game = game();
        game.launch(&["--seats".into(), seats.into()], &mut launch());
        Harness::with_saves(launch(), game, table.saves())
    };
    let mut table = harness(launch(), game());
    table.script("play b2");
    let mut table = relaunched(&table, "random,random");
    assert!(table.transcript().contains("is under Earlier games"));
    table.script(&"wait 10\ndo new\n".repeat(7));
    table.script("do undo\nwait 10");
    assert_eq!(marks(&table), "....X....");
    assert_eq!(marks(&relaunched(&table, "random,random")), "....X....");
}

#[test]
fn the_last_five_games_are_kept_and_going_back_to_one_loses_none_of_the_rest() {
    let mut table = harness(launch(), game());
    for square in ["a1", "b1", "c1", "a2", "b2", "c2"] {
        table.script(&format!("play {square}\ndo new"));
    }
    table.script("play a3");
    let mut firsts = Vec::new();
    for _ in 0..6 {
        table.script("do earlier-games\nkey Shift+Tab\nkey Shift+Tab\nkey Shift+Tab\nkey Enter");
        firsts.push(marks(&table).find('X').unwrap());
        table = reloaded(&table);
    }
    // The oldest that is listed is chosen each time. The slot of the game in hand is spared, so one gives way.
    assert_eq!(firsts, [1, 3, 4, 5, 6, 1]);
}

#[test]
fn a_save_that_the_rules_now_refuse_is_kept_and_says_so() {
    let mut table = harness(launch(), game());
    table.script("play b2\nplay a1");
    let sound = table.saves()["game"].clone();
    for (from, to, cause) in [
        ("\"move\":0", "\"move\":4", "move 2 is not legal"),
        ("\"seat\":1", "\"seat\":7", "move 2 is not legal"),
        ("{\"player\":\"human\"},", "", "its players or options do not fit this game"),
        ("\"format\":1", "\"format\":2", "it is from a newer version of the game"),
        ("\"move\":0", "\"move\":\"a1\"", "it is damaged"),
    ] {
        let text = sound.replace(from, to);
        let mut table =
            Harness::with_saves(launch(), game(), BTreeMap::from([("game".into(), text.clone())]));
        let notice = format!("The saved game could not be opened: {cause}. It is kept as game-kept-1.");
        assert!(table.said().contains(&notice), "{}", table.transcript());
        table.play(Way::Click, "c3");
        assert_eq!(table.saves()["game-kept-1"], text);
    }
}
