//! How well the search plays.

use palpable::turns::{Level, Match, Outcome, Player, Seat, Setup, TurnBased};

/// How the search's seat fares against another level, over games in which they take turns to start.
fn results<T: TurnBased>(rules: &T, games: usize, rival: Level) -> Vec<(Seat, Outcome)> {
    let mut results = Vec::new();
    for number in 0..games {
        let own = Seat(number % 2);
        let mut game = Match::new(rules.clone(), Setup::new(number as u64, [Player::BOT; 2])).unwrap();
        while let Some(&seat) = game.state().turn().seats().first() {
            let choice = game.bot(seat, if seat == own { Level::Normal } else { rival }).decide().unwrap();
            game.play(seat, choice).unwrap();
        }
        results.push((own, game.state().turn().outcome().unwrap().clone()));
    }
    results
}

#[test]
fn it_never_loses_at_tic_tac_toe() {
    for (rival, games) in [(Level::Random, 200), (Level::Easy, 20), (Level::Normal, 6)] {
        let results = results(&tictactoe::TicTacToe::default(), games, rival);
        assert!(results.iter().all(|(own, outcome)| !outcome.winners().contains(&own.next(2))), "{rival:?}");
    }
}

#[test]
fn it_beats_random_play_at_conquest() {
    let results = results(&conquest::War::on(conquest::game().picture().map()), 10, Level::Random);
    assert!(results.iter().filter(|(own, outcome)| outcome.winners() == [*own]).count() >= 9);
}
