//! What every turn-based game gets: questions, looking back, seats, clocks, languages and script lines.

use std::time::Duration;

use palpable::conformance::Way;
use palpable::headless::Session;
use palpable::turns::{Control, Player, Seat, TableKey};
use palpable::{Game, Launch, Start, harness};
use tictactoe::{game, launch};

use super::stall;

#[test]
fn a_game_opens_by_saying_who_you_are_and_how_to_win_and_the_same_keys_answer_in_each() {
    let mut table = harness(conquest::launch(), conquest::game());
    let opening = table.said().join(" ");
    assert!(opening.starts_with("Your turn. Round 1 of 4.") && opening.contains("To win"), "{opening}");
    assert!(table.tree().contains("To win"));
    table.press("o y v");
    let said = table.said();
    assert!(said[0].starts_with("You: ") && said[0].contains("Computer: "), "{said:?}");
    assert_eq!(said[1..], ["No move has been made", "You hold nothing"]);

    let mut table = harness(launch(), game().players([Player::Human, Player::BOT]));
    table.script("play b2\nwait 1");
    let reply = table.said().pop().unwrap();
    table.press("i y Shift+y");
    assert_eq!(table.said(), ["Your turn, as X", &reply, &reply]);
}

#[test]
fn a_line_of_the_log_shows_its_position_and_its_place_and_nothing_can_be_played_there() {
    let mut table = harness(launch(), game());
    table.script("play b2\nplay a1\nplay c3");
    table.choose(Way::Keyboard, &TableKey::Control(Control::Line(0)));
    assert_eq!((table.focus(), table.label(&0.into())), (Some(&4.into()), "a1, empty"));
    table.said();
    table.press("Up Enter Ctrl+Right");
    assert_eq!(
        table.said()[1..],
        ["Looking back at move 1 of 3", "O plays a1. Looking back at move 2 of 3."]
    );
    table.press("Escape Enter");
    assert_eq!(table.label(&1.into()), "b1, O");
}

#[test]
fn the_list_of_moves_takes_typing_and_plays_one() {
    let mut table = harness(launch(), game());
    table.press("Shift+m c 2 Enter");
    assert_eq!(table.label(&5.into()), "c2, X");
}

#[test]
fn the_dialog_seats_a_bot_in_the_middle_of_a_game_and_starts_one_with_names_and_options() {
    let mut table = harness(launch(), game());
    table.script("play b2\ndo players\nactivate Table.Setup(Player(Seat(1), Bot(Hard)))\nactivate Go on with this game\nwait 2");
    assert_eq!(table.game().current_match().played().len(), 2);

    let mut table = harness(stall::launch(), stall::market(&[Player::Human; 2]));
    table.script("do players\nincrement Number of players\nfocus Name for Player 2\ntype { $x } Zoë\ndecrement Turns\nactivate Full");
    assert!(!table.tree().contains("Go on with"));
    table.choose_labelled(Way::Click, "Start a new game");
    let setup = table.game().current_match().setup();
    assert_eq!(
        (setup.seats.len(), setup.option("turns"), &table.game().state().coins),
        (3, Some(11), &vec![5; 3])
    );
    stall::stash(&mut table, Way::Click);
    assert!(table.said().contains(&"I am { $x } Zoë".into()));
}

#[test]
fn a_clock_waits_under_a_panel_warns_can_be_lengthened_or_stopped_and_then_moves_for_the_player() {
    let mut table = harness(launch(), game().seconds_for_a_move(60));
    table.said();
    table.script("wait 30\ndo help\nwait 500\ndo cancel\ndo rules\nwait 500\ndo cancel");
    table.said();
    table.wait(Duration::from_secs(10));
    table.press("z");
    assert_eq!(table.said(), ["20 seconds left", "80 seconds left"]);
    table.wait(Duration::from_secs(79));
    assert!(table.game().current_match().played().is_empty());
    table.wait(Duration::from_secs(2));
    assert!(table.transcript().contains("Time is up") && table.game().mover() == Some(Seat(1)));
    table.script("do stop-clock\nwait 500");
    assert_eq!(table.game().current_match().played().len(), 1);
}

#[test]
fn a_new_language_changes_the_board_the_panel_the_actions_and_the_history_at_once() {
    let mut table = harness(launch(), game());
    table.script("play b2\ndo settings\nactivate Language\ndo cancel");
    table.said();
    table.press(".");
    assert_eq!(table.said(), ["X juega en b2."]);
    let tree = table.tree();
    for words in ["a1, vacía", "Turno de O", "Deshacer", "Nueva partida", "X juega en b2."] {
        assert!(tree.contains(words), "{words}: {tree}");
    }
}

#[test]
fn scripts_list_and_play_moves_and_a_seeded_bot_replays() {
    let launch = Launch { seed: Some(3), ..launch() };
    let against_bot = || game().players([Player::Human, Player::BOT]);
    let mut session = Session::sandboxed(launch.clone(), against_bot(), Default::default()).unwrap();
    assert_eq!(session.answer("moves").moves.unwrap().len(), 9);
    assert_eq!(session.answer("play z9").error.unwrap(), "z9 is not a legal move here");
    let over = loop {
        let answer = session.answer("moves");
        let Some(first) = answer.moves.unwrap().into_iter().next() else { break answer.over };
        assert_eq!(session.answer(&format!("play {first}")).error, None);
        assert_eq!(session.answer("moves").moves, Some(Vec::new()), "it waits for the bot");
        assert!(session.answer("play b2").error.is_some());
        session.answer("wait 1");
    };
    assert_eq!(over.unwrap(), "O wins");
    let (mut replayed, answers) = Session::replay(launch, against_bot(), session.script()).unwrap();
    assert!(answers.iter().all(|answer| answer.error.is_none()));
    assert_eq!(replayed.host().game().state(), session.host().game().state());
}

#[test]
fn a_late_loop_gives_a_bot_one_slice_and_undo_cancels_it() {
    let mut table = harness(launch(), game().players([Player::Human, Player::BOT]));
    table.script("play b2\ntick 60");
    assert!(table.game().is_thinking());
    table.script("do undo\nwait 60");
    assert!(table.game().current_match().played().is_empty());
}

#[test]
fn seats_and_options_come_from_arguments_and_wrong_ones_are_named() {
    let launched = |line: &str| {
        let mut game = stall::market(&[Player::Human; 2]);
        let arguments: Vec<String> = line.split(' ').map(Into::into).collect();
        match game.launch(&arguments, &mut stall::launch()) {
            Start::Refuse(reason) => Err(reason),
            _ => Ok(harness(stall::launch(), game).game().current_match().setup().clone()),
        }
    };
    let setup = launched("--seats Human,bot,easy --purse full --turns 3").unwrap();
    assert_eq!(
        (setup.seats[1].player, setup.option("purse"), setup.option("turns")),
        (Player::BOT, Some(1), Some(3))
    );
    for (line, cause) in [
        ("--seats human", "for 2 to 4, not 1"),
        ("--seats human,cat", "\"cat\" is not one of"),
        ("--purse 1", "--purse cannot be"),
        ("--turns 0", "from 1 to"),
        ("--colour", "unknown argument"),
    ] {
        assert!(launched(line).unwrap_err().contains(cause), "{line}");
    }
}
