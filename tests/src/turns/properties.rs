//! What holds at every position of random games of every demo.

use std::fmt::Debug;

use palpable::turns::{
    Choice, Knowledge, Level, Match, Notation, Picture, Player, Seat, Setup, Tabletop, TurnBased,
};
use palpable::{Audience, Launch, Phrases};

use super::market::Market;

/// Random solitaire and chess can go on and on.
const LONGEST_GAME: usize = 150;
/// How many of a position's moves are each played and typed.
const MOVES_TRIED: usize = 12;

fn check_rules<T: TurnBased + PartialEq + Debug>(rules: &T, seats: usize, languages: &[Phrases], games: u64) {
    let cases = std::env::var("PALPABLE_CASES").map_or(1, |cases| cases.parse().unwrap());
    for seed in 0..games * cases {
        let phrases = &languages[usize::from(seed % 2 == 1) % languages.len()];
        let mut game = Match::new(rules.clone(), Setup::new(seed, vec![Player::Human; seats])).unwrap();
        let mut seen_before = Vec::new();
        while let Some(&seat) =
            game.state().turn().seats().last().filter(|_| game.played().len() < LONGEST_GAME)
        {
            check_moves(&game, seat, phrases, &mut seen_before);
            game.play(seat, game.bot(seat, Level::Random).decide().unwrap()).unwrap();
            check_history(&game, rules, seat);
        }
        assert_eq!(phrases.mistakes(), [""; 0]);
    }
}

fn check_moves<T: TurnBased>(
    game: &Match<T>,
    seat: Seat,
    phrases: &Phrases,
    seen_before: &mut Vec<Choice<T::Move>>,
) {
    let audience = Audience::default();
    let notation = Notation::new(game.state(), seat, phrases, &audience);
    let listed = notation.list();
    let is_listed = |choice: &Choice<T::Move>| {
        listed.iter().any(|one| one.choice.as_ref().unwrap().chosen == choice.chosen)
    };
    if listed.len() < 1000 {
        for earlier in seen_before.iter().rev().take(40) {
            assert_eq!(game.allows(seat, earlier), is_listed(earlier), "{earlier:?} in {game:?}");
        }
    }
    for meaning in listed.iter().rev().step_by(listed.len().div_ceil(MOVES_TRIED)) {
        let choice = meaning.choice.clone().unwrap();
        let read = |text: &str| {
            notation.read(text).into_iter().map(|one| Some(one.choice?.chosen)).collect::<Vec<_>>()
        };
        assert_eq!(read(&meaning.text), [Some(choice.chosen.clone())], "{}", meaning.text);
        let shouted = meaning.text.to_uppercase().replace(", ", "  ");
        let has_own_notation = game.state().write(&choice.chosen).is_some();
        assert!(has_own_notation || read(&shouted).contains(&Some(choice.chosen.clone())), "{shouted}");
        for other in (0..game.setup().seats.len()).map(Seat) {
            assert!(game.state().turn().seats().contains(&other) || !game.allows(other, &choice));
        }
        assert!(game.allows(seat, &choice));
        seen_before.push(choice);
    }
}

fn check_history<T: TurnBased + PartialEq + Debug>(game: &Match<T>, rules: &T, seat: Seat) {
    let mut again = game.clone();
    let mut undone = 0;
    while undone < 3 && again.undo(Some(seat)).is_ok() {
        undone += 1;
        assert_eq!(*again.state(), game.state_after(game.played().len() - undone));
    }
    let saved = serde_json::to_string(&again.record()).unwrap();
    let mut again = Match::resume(rules.clone(), serde_json::from_str(&saved).unwrap()).unwrap();
    for _ in 0..undone {
        again.redo();
    }
    assert_eq!((again.state(), again.played(), again.can_redo()), (game.state(), game.played(), false));
    let seen = T::Seen::of(game.state(), Some(seat));
    assert!(serde_json::from_str::<T::Seen>(&serde_json::to_string(&seen).unwrap()).unwrap() == seen);
}

/// Plays a game as a script would, in each language, so that any message that is missing is a mistake.
fn check_table<P: Picture>(launch: &Launch, game: impl Fn() -> Tabletop<P>) {
    for language in ["en", "es"] {
        let mut launch = Launch { scale_factor: 0.25, ..launch.clone() };
        launch.settings.language = language.into();
        let mut table = palpable::harness(launch, game());
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..30 {
            let Some(text) = random.choice(table.moves()) else { break };
            table.script(&format!("play {text}"));
        }
        table.script("do status\ndo score\ndo last-move\ndo since\ndo hand\ndo rules\ndo cancel\ndo players\ndo cancel");
        table.script("do earlier-position\ndo cancel\ndo new\ndo earlier-games\ndo cancel\ndo undo");
        assert!(!table.game().current_match().played().is_empty());
    }
}

#[test]
fn tic_tac_toe() {
    check_rules(&tictactoe::TicTacToe::default(), 2, &tictactoe::launch().languages, 40);
    check_table(&tictactoe::launch(), tictactoe::game);
}

#[test]
fn hexapawn() {
    check_rules(hexapawn::game().state(), 2, &hexapawn::launch().languages, 40);
    check_table(&hexapawn::launch(), hexapawn::game);
}

#[test]
fn chess() {
    check_rules(&chess::Chess::default(), 2, &chess::launch().languages, 6);
    check_table(&chess::launch(), chess::game);
}

#[test]
fn solitaire() {
    check_rules(&solitaire::Klondike::default(), 1, &solitaire::launch().languages, 6);
    check_table(&solitaire::launch(), solitaire::game);
}

#[test]
fn conquest() {
    check_rules(&conquest::War::on(conquest::game().picture().map()), 2, &conquest::launch().languages, 6);
    check_table(&conquest::launch(), conquest::game);
}

#[test]
fn hearts() {
    check_rules(&hearts::Hearts::default(), 4, &hearts::launch().languages, 2);
    check_table(&hearts::launch(), hearts::game);
}

#[test]
fn harbours() {
    check_rules(&harbours::Harbours::default(), 3, &harbours::launch().languages, 2);
    check_table(&harbours::launch(), harbours::game);
}

#[test]
fn a_game_of_secrets_sets_and_trades() {
    check_rules(&Market::default(), 3, &[Phrases::english(), Phrases::spanish()], 2);
}
