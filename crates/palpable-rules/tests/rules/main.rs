//! Matches, secrets and typed moves, with no picture.

#![cfg(test)]

mod market;

use std::collections::BTreeSet;
use std::mem::discriminant;

use palpable_rules::{
    Chance, Deck, Level, Match, MatchError, Next, Notation, Player, Seat, Setup, Step, Tag, TurnBased,
};
use palpable_words::{Audience, Phrases};

use self::market::{Deed, GEMS, Market};

fn started(seed: u64) -> Match<Market> {
    Match::new(Market::default(), Setup::new(seed, [Player::Human; 2])).unwrap()
}

/// A match in which both have set their first gem aside.
fn under_way(seed: u64) -> Match<Market> {
    let mut game = started(seed);
    for seat in [Seat(1), Seat(0)] {
        game.play(seat, Deed::Stash(vec![game.state().hands[seat.0][0]]).into()).unwrap();
    }
    game
}

/// What text could mean to the first seat when it holds these gems and has yet to set any aside.
fn meanings(hand: &[usize], text: &str) -> Vec<String> {
    let mut market = started(0).state().clone();
    market.deck = Deck::in_order(0..GEMS.len(), &Vec::from_iter(0..GEMS.len())).unwrap();
    market.hands[0] = hand.iter().copied().map(Tag).collect();
    let read = Notation::new(&market, Seat(0), &Phrases::english(), &Audience::default()).read(text);
    read.into_iter().map(|meaning| meaning.text).collect()
}

#[test]
fn a_seed_gives_the_shuffle_that_released_saves_hold() {
    let mut deck = Vec::from_iter(0..52);
    Chance::new(7).shuffle(&mut deck);
    assert_eq!(deck[..12], [14, 51, 16, 4, 8, 28, 37, 32, 33, 15, 13, 3]);
}

#[test]
fn a_die_is_fair_and_the_widest_range_can_be_rolled() {
    let mut chance = Chance::new(1);
    let mut counts = [0; 6];
    for _ in 0..60_000 {
        counts[chance.roll(1..=6) as usize - 1] += 1;
    }
    assert!(counts.iter().all(|count| (9700..10_300).contains(count)), "{counts:?}");
    assert!((0..20).any(|_| chance.roll(0..=u32::MAX) > u32::MAX / 2));
}

#[test]
fn what_a_seat_sees_is_the_same_however_the_rest_is_dealt() {
    let deck = &started(3).state().deck.clone();
    let seen = deck.seen_by(Some(Seat(0)));
    let guesses: BTreeSet<_> =
        (0..20).map(|seed| serde_json::to_string(&seen.guess(&mut Chance::new(seed))).unwrap()).collect();
    assert_eq!(guesses.len(), 20);
    for guess in guesses {
        assert_eq!(serde_json::from_str::<Deck<usize>>(&guess).unwrap().seen_by(Some(Seat(0))), seen);
    }
    let mut shuffled = deck.clone();
    shuffled.shuffle(&deck.tags(), &mut Chance::new(0));
    assert!(deck.tags().into_iter().all(|tag| shuffled.seen_by(Some(Seat(0))).face(tag).is_none()));
}

#[test]
fn a_guess_keeps_to_what_is_known_of_each_hand() {
    let unseen = Deck::shuffled(0..39, &mut Chance::new(0)).seen_by(None);
    // Each of three hands lacks a different suit.
    let may_be = |tag: Tag, face: &usize| tag.0 / 13 != face / 13;
    for seed in 0..200 {
        let guess = unseen.guess_where(&mut Chance::new(seed), may_be);
        assert!(guess.tags().into_iter().all(|tag| may_be(tag, guess.face(tag).unwrap())));
        assert_eq!(guess.tags().into_iter().map(|tag| guess.face(tag)).collect::<BTreeSet<_>>().len(), 39);
    }
}

#[test]
fn a_trade_among_millions_unfolds_step_by_step_and_is_checked_by_its_amounts() {
    let mut game = under_way(0);
    let first = Next::after(game.state(), Seat(0), &[Step::Option("Trade".into())]);
    assert_eq!(first.number.unwrap().range, 0..=19);
    let phrases = Phrases::english();
    let audience = Audience::default();
    let notation = Notation::new(game.state(), Seat(0), &phrases, &audience);
    let listed = notation.list();
    let kinds: Vec<_> =
        listed.iter().map(|meaning| discriminant(&meaning.choice.as_ref().unwrap().chosen)).collect();
    assert_eq!(listed.len(), 1000);
    for deed in [Deed::Sell(Tag(0)), Deed::Draw, Deed::Trade(Vec::new()), Deed::Roll, Deed::Rest] {
        assert!(kinds.contains(&discriminant(&deed)), "{deed:?}");
    }
    assert_eq!(notation.read("trade 19 19 19 19 19 18"), []);
    let last = notation.read("trade 19,19 19 19 19  19").pop().unwrap().choice.unwrap();
    game.play(Seat(0), last).unwrap();
    let record = serde_json::to_string(&game.record()).unwrap();
    let resumed = Match::resume(Market::default(), serde_json::from_str(&record).unwrap()).unwrap();
    assert_eq!(resumed.played()[2].play.choice.chosen, Deed::Trade(vec![19; 6]));
    let forged = serde_json::from_str(&record.replace("[19,19,19,19,19,19]", "[19,19,19,19,19,21]")).unwrap();
    assert_eq!(Match::resume(Market::default(), forged).unwrap_err(), MatchError::Illegal(3));
}

#[test]
fn typed_text_is_forgiven_but_never_taken_for_something_else() {
    let hand = [0, 1, 5, 6, 7, 8, 9, 10];
    for (text, expected) in [
        ("  ONIX", &["Ónix"][..]),
        ("onix and opal2", &["Opal 2, Ónix"]),
        ("opal 11", &["Opal 11"]),
        ("opal 1 1", &[]),
        ("opal -2", &[]),
        ("opal .2", &[]),
        ("opal-2", &["Opal 2"]),
        ("ruby", &["Ruby #1", "Ruby #2"]),
        ("ruby 2", &["Ruby #2"]),
        ("ruby ruby", &["Ruby #1, Ruby #2"]),
        ("topaz2", &["Topaz 2"]),
        ("topaz topaz", &[]),
        ("topaz onix ruby 1", &[]),
        ("top", &[]),
        ("", &[]),
    ] {
        assert_eq!(meanings(&hand, text), expected, "{text:?}");
    }
    assert_eq!(meanings(&hand, &"ruby ".repeat(100_000)), [""; 0]);
}

#[test]
fn undo_stops_at_a_secret_a_roll_and_another_players_move() {
    for (deed, reason) in
        [(Deed::Rest, None), (Deed::Draw, Some("undo.revealed")), (Deed::Roll, Some("undo.revealed"))]
    {
        let mut game = under_way(0);
        game.play(Seat(0), deed.into()).unwrap();
        assert_eq!(game.why_not_undo(Some(Seat(1))).unwrap().id(), "undo.not-yours");
        assert_eq!(game.undo(Some(Seat(0))).err().as_ref().map(|words| words.id()), reason);
        assert_eq!(game.played().len(), if reason.is_some() { 3 } else { 2 });
    }
}

#[test]
fn a_move_with_no_news_of_its_own_tells_others_nothing_of_what_was_chosen() {
    let game = under_way(0);
    let heard_by = |seat| {
        let news = game.played()[0].news.iter().filter(|news| news.is_for(seat));
        news.map(|news| Phrases::english().format(news.words())).collect::<Vec<_>>()
    };
    let gem = game.state().name(&started(0).state().hands[1][0]);
    assert_eq!(heard_by(Some(Seat(1))), [format!("Player 2: {}", gem.id())]);
    assert_eq!([heard_by(Some(Seat(0))), heard_by(None)], [["Player 2 has moved"]; 2]);
}

#[test]
fn a_setup_that_does_not_fit_is_refused_with_its_cause() {
    let refusal = |setup| Match::new(Market::default(), setup).unwrap_err().to_string();
    assert_eq!(refusal(Setup::new(0, [Player::Human; 5])), "the game is for 2 to 4, not 5");
    let options = [("turns".into(), 0)].into();
    assert_eq!(
        refusal(Setup { options, ..Setup::new(0, [Player::Human; 2]) }),
        "turns must be from 1 to 20000, not 0"
    );
}

#[test]
fn the_search_beats_random_play_in_a_game_of_secrets_and_chooses_alike_each_time() {
    let mut wins = 0;
    for seed in 0..10 {
        let mut game = started(seed);
        while let Some(&seat) = game.state().turn().seats().first() {
            let level = if seat == Seat(1) { Level::Normal } else { Level::Random };
            let choice = game.bot(seat, level).decide().unwrap();
            assert!(seed > 0 || game.bot(seat, level).decide().unwrap() == choice);
            game.play(seat, choice).unwrap();
        }
        wins += usize::from(game.state().turn().outcome().unwrap().winners() == [Seat(1)]);
    }
    assert!(wins >= 8, "{wins}");
}
