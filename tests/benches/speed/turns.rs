//! What the turns layer costs: playouts beside the bare rules, long matches, and a bot's hold on the loop.

use std::collections::BTreeMap;
use std::hint::black_box;

use chess::{Chess, Text};
use conquest::{Order, War};
use palpable::headless::Session;
use palpable::turns::{Chance, Effects, Level, Match, Player, Playout, Seat, Setup, TurnBased};
use solitaire::{Klondike, Play};
use tictactoe::TicTacToe;

use crate::timing::{each, once, written};

const LONG_MATCH: usize = 10_000;

pub(crate) fn everything() {
    let war = started(War::on(conquest::game().picture().map()), 0).state().clone();
    println!("\n| Random playouts a second | Through the layer | Bare rules | Cost |\n|---|--:|--:|--:|");
    playouts("Tic-tac-toe", &TicTacToe::default(), 200_000, bare_squares);
    playouts("Chess", &Chess::default(), 500, bare_chess_moves);
    playouts("Conquest", &war, 5000, bare_orders);

    println!("\n| Work | Time |\n|---|--:|");
    long_match();
    thinking("tic-tac-toe", TicTacToe::default(), Level::Normal);
    thinking("conquest", War::on(conquest::game().picture().map()), Level::Normal);
    thinking("chess", Chess::default(), Level::Normal);
    thinking("chess", Chess::default(), Level::Hard);
}

fn started<T: TurnBased>(rules: T, seed: u64) -> Match<T> {
    Match::new(rules, Setup::new(seed, vec![Player::Human; *T::SEATS.start()])).unwrap()
}

/// The bare side lists its moves straight into a list that it reuses, and shares only `turn` and `play`.
fn playouts<T: TurnBased>(
    name: &str,
    start: &T,
    games: usize,
    list: impl Fn(&T, Seat, &mut Chance, &mut Vec<T::Move>),
) {
    let mut playout = Playout::new(Chance::new(1));
    let layered = each(games, |_| _ = black_box(playout.finish(&mut black_box(start).clone())));
    let mut chance = Chance::new(1);
    let mut moves = Vec::new();
    let bare = each(games, |_| {
        let mut state = black_box(start).clone();
        while let Some(&seat) = state.turn().seats().first() {
            moves.clear();
            list(&state, seat, &mut chance, &mut moves);
            let chosen = &moves[chance.index(moves.len())];
            state.play(seat, chosen, &mut Effects::silent(&mut chance));
        }
        black_box(state);
    });
    println!("| {name} | {:.0} | {:.0} | {:.2}x |", 1.0 / layered, 1.0 / bare, layered / bare);
}

fn bare_squares(game: &TicTacToe, _: Seat, _: &mut Chance, moves: &mut Vec<usize>) {
    moves.extend((0..9).filter(|&square| game.0[square].is_none()));
}

fn bare_chess_moves(game: &Chess, _: Seat, _: &mut Chance, moves: &mut Vec<Text<cozy_chess::Move>>) {
    game.board().generate_moves(|more| {
        moves.extend(more.into_iter().map(Text));
        false
    });
}

fn bare_orders(war: &War, seat: Seat, chance: &mut Chance, moves: &mut Vec<Order>) {
    for (from, army) in war.armies.iter().enumerate().filter(|(_, army)| army.owner == seat) {
        if war.to_place > 0 {
            moves.push(Order::Reinforce { land: from, troops: chance.roll(1..=war.to_place) });
        } else if war.attacks_left > 0 && army.troops > 1 {
            moves.extend(war.enemies(from).map(|to| Order::Attack {
                from,
                to,
                troops: chance.roll(1..=army.troops - 1),
            }));
        }
    }
    if war.to_place == 0 {
        moves.push(Order::EndTurn);
    }
}

fn long_match() {
    let mut game = started(Klondike::default(), 1);
    for _ in 0..LONG_MATCH {
        game.play(Seat(0), Play::Draw.into()).unwrap();
    }
    let text = serde_json::to_string(&game.record()).unwrap();
    let resume = each(3, |_| {
        _ = black_box(Match::resume(Klondike::default(), serde_json::from_str(&text).unwrap()).unwrap())
    });
    println!("| Resume a match of 10,000 moves from JSON | {} |", written(resume));

    let saves = BTreeMap::from([("game".to_owned(), text.replacen('{', r#"{"version":2,"format":1,"#, 1))]);
    for (name, saves) in [("a new deal", BTreeMap::new()), ("that match", saves)] {
        let open = || Session::sandboxed(solitaire::launch(), solitaire::game(), saves.clone()).unwrap();
        let opening = each(3, |_| _ = black_box(open()));
        let mut session = open();
        assert_eq!(session.peek().game().current_match().played().len(), saves.len() * LONG_MATCH);
        let moving = each(10, |_| session.perform("key s").unwrap());
        println!("| Open solitaire on {name} | {} |", written(opening));
        println!("| A move there, with its save and its view | {} |", written(moving));
    }
}

/// Over the first moves of a few games: the whole of a decision, and the slices that it is made in.
fn thinking<T: TurnBased>(name: &str, rules: T, level: Level) {
    let mut slices = Vec::new();
    let mut decisions = 0.0;
    for seed in 0..4 {
        let mut game = started(rules.clone(), seed);
        while let Some(&seat) = game.state().turn().seats().first().filter(|_| game.played().len() < 40) {
            let is_timed = game.played().len() > 1;
            let mut bot = game.bot(seat, if is_timed { level } else { Level::Random });
            let choice = loop {
                let (time, thought) = once(|| bot.think());
                slices.extend(is_timed.then_some(time));
                if let std::task::Poll::Ready(choice) = thought {
                    break choice.unwrap();
                }
            };
            decisions += f64::from(is_timed);
            game.play(seat, choice).unwrap();
        }
    }
    slices.sort_by(f64::total_cmp);
    let whole = written(slices.iter().sum::<f64>() / decisions);
    let [usual, longest] = [slices.len() / 2, slices.len() - 1].map(|at| written(slices[at]));
    println!(
        "| A {level:?} bot's move at {name}; its median and longest slice | {whole}; {usual}, {longest} |"
    );
}
