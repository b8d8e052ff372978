//! Harbours, played headless.

#![cfg(test)]

#[path = "../../../tests/demo_check.rs"]
mod demo_check;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use harbours::{Chart, Good, Harbours, Move, game, launch};
use palpable::conformance::{Effort, Harness, Way};
use palpable::parts::Corner;
use palpable::turns::{Knowledge, Level, Match, Player, Seat, Setup, Tabletop, TurnBased};
use palpable::{Launch, harness};

type Table = Harness<Tabletop<Chart>>;

const RANDOM: Player = Player::Bot(Level::Random);

fn short_game() -> Tabletop<Chart> {
    game().players([Player::Human, RANDOM, RANDOM]).option("points", 4).pace(Duration::ZERO)
}

/// The move that the computer would make for the person at the screen, once it is their turn.
fn advice(table: &mut Table) -> Option<Move> {
    table.moves().first()?;
    let seat = table.game().mover().unwrap();
    Some(table.game().current_match().bot(seat, Level::Normal).decide().unwrap().chosen)
}

fn play_out(launch: Launch, way: Way, presenters: &[&str]) -> Table {
    let mut table = harness(way.suit(Launch { scale_factor: 0.25, ..launch }), short_game());
    let mut presenters = presenters.iter();
    while let Some(chosen) = advice(&mut table) {
        let text = table.game().write(chosen).unwrap();
        let next = presenters.next().filter(|_| !matches!(chosen, Move::End));
        table.play_across(way, &text, next.copied().as_slice());
    }
    assert!(table.game().is_over() && table.game().state().points(Seat(0)) >= 4, "{way:?}");
    table
}

#[test]
#[ignore = "needs a GPU adapter"]
fn it_is_won_in_every_way_across_every_presenter() {
    for language in ["en", "es"] {
        let mut launch = launch();
        launch.settings.language = language.into();
        let tables = Way::ALL.map(|way| play_out(launch.clone(), way, &["vello", "egui", "vello-cpu"]));
        assert!(tables.iter().all(|table| table.game().state() == tables[0].game().state()));
    }
}

#[test]
fn it_is_won_in_spanish_on_a_phone_by_a_finger_and_by_one_switch() {
    for way in [Way::Touch, Way::Switch] {
        let mut launch = launch().size(390.0, 844.0);
        launch.settings.language = "es".into();
        let table = play_out(launch, way, &[]);
        assert!(table.transcript().contains("Construyes tu casa"));
        assert_eq!(table.status()[0], "Has ganado");
    }
}

/// The script of a short game as far as the first position that is wanted, and the rest of it.
fn script_until(table: &mut Table, is_wanted: impl Fn(&Table, Move) -> bool) -> String {
    let mut script = String::new();
    while let Some(chosen) = advice(table).filter(|&chosen| !is_wanted(table, chosen)) {
        let line = format!("play {}", table.game().write(chosen).unwrap());
        table.script(&line);
        script += &format!("{line}\nwait 20\n");
    }
    script
}

#[test]
#[ignore = "needs a GPU adapter"]
fn it_passes_the_conformance_kit_and_the_audit_on_a_phone() {
    let launch = launch().size(390.0, 844.0);
    let mut table = harness(Launch { scale_factor: 0.25, ..launch.clone() }, short_game());
    let mut subject = palpable::subject(launch, short_game).effort_limit(Effort {
        keys: 40,
        switch_presses: 12,
        words: 400,
    });
    subject =
        subject.state("a first road", script_until(&mut table, |_, chosen| matches!(chosen, Move::Road(_))));
    subject = subject
        .state("the smuggler", script_until(&mut table, |_, chosen| matches!(chosen, Move::Smuggle(..))));
    let builds = |_: &Table, chosen| matches!(chosen, Move::House(_) | Move::Improve(_));
    subject = subject.state("building", script_until(&mut table, builds));
    assert!(!table.game().is_over());
    demo_check::must_pass(subject.state("an offer", "do Offer"));
}

/// A trade with the bank that would let the seat to move build a house, if it cannot without one.
fn trade_for_a_house(game: &Match<Harbours>, seat: Seat) -> Option<Move> {
    let can_build = |game: &Match<_>| (0..54).any(|at| game.allows(seat, &Move::House(Corner(at)).into()));
    let goods = [Good::Timber, Good::Stone, Good::Flax, Good::Barley];
    let mut trades = goods.into_iter().flat_map(|give| goods.map(|take| Move::Bank(give, take)));
    trades.find(|&trade| {
        let Some(mut traded) = game.allows(seat, &trade.into()).then(|| game.clone()) else { return false };
        traded.play(seat, trade.into()).unwrap();
        can_build(&traded) && !can_build(game)
    })
}

/// Each turn of a game among three people that could have such a trade: the saves from before its roll, and the trade.
fn turns_with_a_trade(seed: u64) -> Vec<(BTreeMap<String, String>, Move)> {
    let mut game = Match::new(Harbours::default(), Setup::new(seed, [Player::Human; 3])).unwrap();
    let mut turns = Vec::new();
    while let Some(&seat) = game.state().turn().seats().first().filter(|&&seat| game.state().points(seat) < 7)
    {
        let mut save = serde_json::to_value(game.record()).unwrap();
        let choice = game.bot(seat, Level::Normal).decide().unwrap();
        game.play(seat, choice.clone()).unwrap();
        if choice.chosen == Move::Roll
            && let Some(trade) = trade_for_a_house(&game, seat)
        {
            save["version"] = 1.into();
            save["format"] = 1.into();
            turns.push(([("game".into(), save.to_string())].into(), trade));
        }
    }
    turns
}

/// Presses keys, and counts them.
struct Keys(Table, usize);

impl Keys {
    fn press(&mut self, key: &str) {
        self.0.press(key);
        self.1 += 1;
    }

    fn choose(&mut self, label: &str) {
        while self.0.label(self.0.focus().unwrap()) != label {
            self.press("Down");
        }
        self.press("Enter");
    }
}

#[test]
fn a_turn_with_a_trade_and_a_house_takes_at_most_13_keys_and_80_words() {
    let mut costs = Vec::new();
    for (saves, trade) in (0..10).flat_map(turns_with_a_trade) {
        let launch = Launch { scale_factor: 0.25, ..launch() };
        let mut keys = Keys(Harness::with_saves(launch, game().players([Player::Human; 3]), saves), 0);
        keys.0.said();
        for key in ["Enter", "Enter", "v"] {
            keys.press(key);
        }
        for label in keys.0.game().write(trade).unwrap().split(", ") {
            keys.choose(label);
        }
        for key in ["t", "Enter", "j"] {
            keys.press(key);
        }
        let said = keys.0.said().join(" / ");
        let words = said.split_whitespace().filter(|word| *word != "/").count();
        println!("{} keys and {words} words: {said}", keys.1);
        assert!(said.contains("You build a house") && said.contains("Pass the game to"));
        costs.push((keys.1, words));
    }
    assert!(costs.len() >= 10 && costs.iter().all(|&(keys, words)| keys <= 13 && words <= 80), "{costs:?}");
}

#[test]
fn the_computer_beats_random_play_makes_every_kind_of_move_and_sees_no_other_hand() {
    let mut kinds = BTreeSet::new();
    let mut wins = 0;
    for seed in 0..10 {
        let mut game = Match::new(Harbours::default(), Setup::new(seed, [Player::BOT; 4])).unwrap();
        while let Some(&seat) = game.state().turn().seats().first() {
            let choice =
                game.bot(seat, if seat == Seat(0) { Level::Normal } else { Level::Random }).decide().unwrap();
            if seat == Seat(0) {
                kinds.insert(format!("{:?}", choice.chosen).split('(').next().unwrap().to_owned());
            }
            game.play(seat, choice).unwrap();
            let seen = <Harbours as TurnBased>::Seen::of(game.state(), Some(seat));
            let guess: Harbours = seen.guess(&mut palpable::turns::Chance::new(seed));
            assert_eq!(<Harbours as TurnBased>::Seen::of(&guess, Some(seat)), seen);
        }
        wins += usize::from(game.state().turn().outcome().unwrap().winners() == [Seat(0)]);
    }
    println!("{wins} wins of 10");
    assert!(wins >= 7 && kinds.len() == 9, "{wins} wins, with {kinds:?}");
}

#[test]
fn news_plays_in_order_and_can_be_hurried() {
    let mut table =
        harness(Launch { scale_factor: 0.25, ..launch() }, short_game().pace(Duration::from_secs(5)));
    script_until(&mut table, |_, chosen| chosen == Move::End);
    table.script("do end-turn");
    table.sounds();
    table.wait(Duration::from_secs(4));
    assert_eq!(table.sounds(), [""; 0]);
    table.wait(Duration::from_millis(1100));
    assert_eq!(table.sounds(), ["Dice"]);

    table.press("n");
    table.wait(Duration::from_millis(200));
    assert!(table.game().mover().is_some() && !table.host().scene().tree().is_moving());
    assert!(table.transcript().contains("Computer 3 rolls") || table.transcript().contains("offers you"));
}

#[test]
fn a_first_game_has_hints_that_are_said_once_and_a_later_one_has_none() {
    let mut table = harness(Launch { scale_factor: 0.25, ..launch() }, short_game());
    script_until(&mut table, |_, chosen| chosen == Move::Roll);
    table.script("do new");
    script_until(&mut table, |_, chosen| chosen == Move::Roll);
    assert_eq!(table.transcript().matches("A good corner").count(), 1);
    table.script("do new");
    assert!(!table.tree().contains("A good corner"));
}

#[test]
fn a_place_that_cannot_be_built_on_says_why() {
    let mut table = harness(Launch { scale_factor: 0.25, ..launch() }, short_game());
    let mut refusal = |place: &str| {
        table.said();
        table.choose_labelled(Way::ScreenReader, place);
        table.said().remove(0)
    };
    assert_eq!(refusal("C3"), "Houses go on corners, and roads on sides");
    assert_eq!(refusal("C3 east side"), "Place a house first, on a corner");
    assert_eq!(refusal("C3 north corner"), "You build a house. Place a road beside it.");
    assert_eq!(refusal("C3 east side"), "The road must touch the house that you have just placed");
}

#[test]
fn round_one_screen_each_is_told_what_to_do_and_focus_stays_off_the_tools() {
    let mut table = harness(Launch { scale_factor: 0.25, ..launch() }, game().players([Player::Human; 3]));
    while table.game().current_match().played().len() < 12 {
        if table.game().mover().is_none() {
            table.press("Enter");
        }
        let first = table.moves().remove(0);
        table.script(&format!("play {first}"));
    }
    assert_eq!(table.transcript().matches("Place a road beside it").count(), 6);
    assert!(
        table.transcript().ends_with("You build a road. Roll the dice.\nHarbours\nRoll"),
        "{}",
        table.transcript()
    );
    table.press("Ctrl+Left Escape");
    assert_eq!(table.label(table.focus().unwrap()), "Roll");
}
