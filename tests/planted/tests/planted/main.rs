//! The kit finds a leak and a silence of each sort in real games, and gives a short script that leads to it.

#![cfg(test)]

#[allow(
    unused,
    unreachable_pub,
    unfulfilled_lint_expectations,
    reason = "the demos are libraries, and only some of each is used here"
)]
mod demos {
    include!(concat!(env!("OUT_DIR"), "/demos.rs"));
}
mod fault;

use palpable::conformance::{Harness, Outcome, Requirement, Subject};
use palpable::turns::{Level, Player, Tabletop};
use palpable::{Game, Launch};

use self::demos::{harbours, hearts};
use self::fault::{Fault, PLANTED};

const PLAYERS: [Player; 4] = [Player::Human, RANDOM, RANDOM, RANDOM];
const RANDOM: Player = Player::Bot(Level::Random);
const LONGEST_SCRIPT: usize = 12;

const LEAKS: [(Fault, &str); 9] = [
    (Fault::LeakAtHandOver, "an onlooker after move"),
    (Fault::LeakInPixels, "gets other pixels"),
    (Fault::LeakInTree, "gets other lines in the tree"),
    (Fault::LeakInNews, "other speech"),
    (Fault::LeakInRefusals, "gets other speech: \"Not with"),
    (Fault::LeakInSounds, "gets other sounds"),
    (Fault::LeakInKeys, "gets other keys"),
    (Fault::LeakInMoves, "gets other moves"),
    (Fault::LeakToBots, "gets other knowledge"),
];

const SILENCES: [(Fault, &str); 3] = [
    (Fault::SilentBadge, "its picture changed"),
    (Fault::SilentToken, "its picture changed"),
    (Fault::SilentCounter, "this text appeared"),
];

fn hearts() -> Tabletop<hearts::Baize> {
    hearts::game().players(PLAYERS).option("limit", 1)
}

fn harbours() -> Tabletop<harbours::Chart> {
    harbours::game().players([Player::Human, RANDOM, RANDOM]).option("points", 4)
}

fn finds<G: Game>(launch: Launch, game: fn() -> G, requirement: Requirement, faults: &[(Fault, &str)]) {
    let check = || {
        Subject::new(launch.clone(), game)
            .budget(palpable::conformance::Budget::QUICK)
            .check_games(requirement)
    };
    let sound = check();
    assert_eq!(sound.whole_games[0].outcome, Outcome::Passed, "{sound}");
    for &(fault, sign) in faults {
        PLANTED.set(fault);
        let report = check();
        let observed = &report.whole_games[0].observed;
        println!("{fault:?}: {observed}");
        assert!(!report.passed && observed.contains(sign), "{fault:?}: {report}");
        let script: Vec<&str> = observed.lines().skip(2).collect();
        assert!(script.iter().filter(|line| line.starts_with("play")).count() <= LONGEST_SCRIPT, "{fault:?}");
        let small = Launch { scale_factor: 0.1, ..launch.clone() }.offer(palpable::vello::VelloCpu::offer());
        Harness::new(small, game()).script(&script.join("\n"));
    }
}

#[test]
fn each_leak_in_hearts_is_found() {
    finds(hearts::launch(), hearts, Requirement::NothingLeaked, &LEAKS);
}

#[test]
fn each_leak_in_harbours_is_found() {
    finds(harbours::launch(), harbours, Requirement::NothingLeaked, &LEAKS);
}

#[test]
fn each_silence_in_hearts_is_found() {
    finds(hearts::launch(), hearts, Requirement::NothingUnsaid, &SILENCES);
}

#[test]
fn each_silence_in_harbours_is_found() {
    finds(harbours::launch(), harbours, Requirement::NothingUnsaid, &SILENCES);
}
