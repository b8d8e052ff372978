//! Hearts, played headless.

#![cfg(test)]

#[path = "../../../tests/demo_check.rs"]
mod demo_check;

use hearts::{Baize, Hearts, game, launch};
use palpable::conformance::{Effort, Harness, Requirement, Way};
use palpable::turns::{Level, Match, Player, Seat, Setup, TableKey, Tabletop, TurnBased};
use palpable::{Launch, harness};

/// One hand, against bots that need no time.
fn short_game() -> Tabletop<Baize> {
    let random = Player::Bot(Level::Random);
    game().players([Player::Human, random, random, random]).option("limit", 1)
}

fn play_out(launch: Launch, way: Way, mut presenters: &[&str]) -> Harness<Tabletop<Baize>> {
    let mut table = harness(way.suit(Launch { scale_factor: 0.4, ..launch }), short_game());
    while let Some(first) = table.moves().first() {
        table.play_across(way, first, std::mem::take(&mut presenters));
    }
    let totals: u32 = table.game().state().totals.iter().sum();
    assert!(table.game().is_over() && [26, 78].contains(&totals), "{way:?}: {totals}");
    table
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_hand_is_played_out_in_every_way() {
    for language in ["en", "es"] {
        let mut launch = launch();
        launch.settings.language = language.into();
        let tables = Way::ALL.map(|way| play_out(launch.clone(), way, &["vello", "egui", "vello-cpu"]));
        assert!(tables.iter().all(|table| table.game().state() == tables[0].game().state()));
    }
}

#[test]
fn a_finger_alone_plays_a_hand_in_spanish_on_a_phone() {
    for mut launch in Way::phones(&launch()) {
        launch.settings.language = "es".into();
        let mut table = play_out(launch, Way::Touch, &[]);
        assert!(table.transcript().contains("Puntuación: Tú "));
        table.script(&format!("where {}", table.status()[0]));
    }
}

#[test]
fn it_passes_the_conformance_kit_and_the_audit_on_a_phone() {
    let subject = palpable::subject(launch().size(390.0, 844.0), short_game)
        .effort_limit(Effort { keys: 35, switch_presses: 16, words: 150 })
        .state("choosing", "key h\nkey Enter\nkey Right\nkey Enter\nkey Right\nkey Enter")
        .state("the first trick", "do done\nwait 10");
    demo_check::must_pass(subject);
}

#[test]
fn a_card_that_breaks_a_rule_is_refused_by_that_rule() {
    let mut table = harness(launch(), short_game());
    let mut refusals = Vec::new();
    while let Some(first) = table.moves().first().cloned() {
        if !first.contains(',') {
            let objects = table.host().scene().tree().objects();
            let cards: Vec<String> = objects
                .filter(|card| card.zone().unwrap().label() == "Your hand")
                .map(|card| card.label().into())
                .collect();
            let legal = table.moves();
            for card in cards.iter().filter(|card| !legal.contains(card)) {
                table.said();
                table.choose_labelled(Way::ScreenReader, card);
                refusals.push(table.said().remove(0));
            }
        }
        table.play(Way::Keyboard, &first);
        let focus = table.host().interaction().focus().and_then(|id| table.host().scene().tree().object(id));
        let is_early_card = !first.contains(',') && table.game().current_match().played().len() < 40;
        assert!(!is_early_card || focus.unwrap().zone().unwrap().label() == "Your hand");
    }
    assert!(refusals.contains(&"Follow the suit that was led, if you can.".into()));
    assert!(!refusals.contains(&"That cannot be chosen now".into()));
}

#[test]
fn the_search_takes_far_fewer_points_than_random_play() {
    let mut own = 0;
    let mut others = 0;
    for seed in 0..24 {
        let setup = Setup { options: [("limit".into(), 30)].into(), ..Setup::new(seed, [Player::BOT; 4]) };
        let mut game = Match::new(Hearts::default(), setup).unwrap();
        while let Some(&seat) = game.state().turn().seats().first() {
            let level = if seat == Seat(0) { Level::Normal } else { Level::Random };
            game.play(seat, game.bot(seat, level).decide().unwrap()).unwrap();
        }
        own += game.state().totals[0];
        others += game.state().totals[1..].iter().sum::<u32>();
    }
    println!("{own} points, against {} for each random player", others / 3);
    assert!(2 * own < others / 3, "{own} against {others} for three");
}

#[test]
fn a_card_can_be_looked_at_closely_but_a_slow_finger_still_chooses_it() {
    let mut table = harness(Launch { scale_factor: 0.4, ..launch() }, short_game());
    table.press("h");
    let card = *match table.focus() {
        Some(TableKey::Game(card)) => card,
        other => panic!("{other:?}"),
    };
    for key in ["e", "Shift+F10"] {
        table.said();
        table.press(key);
        assert!(table.said()[1].starts_with("It is worth"));
        table.press("Escape");
    }
    let at = table.host().point_on(table.host().scene().id(&TableKey::Game(card)).unwrap()).unwrap();
    table.script(&format!("down {0} {1} touch\nwait 1.5\nup {0} {1} touch", at.x, at.y));
    assert_eq!(table.selected(), [TableKey::Game(card)]);
}

#[test]
fn two_people_at_one_screen_can_finish_and_resume_and_learn_no_secret() {
    let for_two = || {
        short_game().players([
            Player::Human,
            Player::Bot(Level::Random),
            Player::Human,
            Player::Bot(Level::Random),
        ])
    };
    for requirement in [
        Requirement::Finishable,
        Requirement::NothingUnsaid,
        Requirement::NothingLeaked,
        Requirement::Resumable,
    ] {
        palpable::subject(launch(), for_two).check_games(requirement).assert_passed();
    }
}
