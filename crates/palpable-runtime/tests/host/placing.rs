//! One pick-and-place flow, by every input.

use std::time::Duration;

use palpable_interact::{Assist, Input, Modifiers, Pointer, Settings};
use palpable_runtime::{Context, Event, Game, Host, Launch, Placing, Rules, View};
use palpable_scene::{Object, Rect};
use palpable_shell::Manual;

use crate::support::INK;
use crate::support::puppet::{Play, launch};

/// Where the one rook is, on three rows of three.
#[derive(Default)]
struct Rook(u8);

#[derive(Default)]
struct Table {
    rook: Rook,
    placing: Placing<u8>,
    secondaries: usize,
}

impl Rules<u8> for Rook {
    fn targets(&self, from: &u8) -> Result<Vec<u8>, String> {
        let moves = (0..9).filter(|to| to != from && (to / 3 == from / 3 || to % 3 == from % 3));
        if *from == self.0 { Ok(moves.collect()) } else { Err("Nothing is there".into()) }
    }

    fn why_not(&self, _: &u8, _: &u8) -> Option<String> {
        Some("A rook goes straight".into())
    }
}

impl Game for Table {
    type Key = u8;
    type Message = ();

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        if matches!(event, Event::Secondary { .. }) {
            self.secondaries += 1;
            context.announce("Noted");
        }
        if let Some((_, to)) = self.placing.apply(&event, &self.rook, context) {
            self.rook.0 = to;
        }
    }

    fn view(&self, view: &mut View<u8>) {
        view.grid("Board", 3, |grid| {
            for at in 0..9 {
                let label = format!("{at}{}", if at == self.rook.0 { ", rook" } else { "" });
                let cell = Object::new(at, label, Rect::new(0.0, 0.0, 40.0, 40.0))
                    .fill(INK)
                    .at((f64::from(at % 3 * 40), f64::from(at / 3 * 40)));
                grid.add(if at == self.rook.0 { cell.movable() } else { cell });
            }
        });
        view.placing(&self.placing);
    }
}

fn table(settings: Settings) -> (Host<Table>, Manual) {
    let clock = Manual::default();
    (Host::new(Launch { settings, ..launch() }, Table::default(), clock.clone()).unwrap(), clock)
}

fn read(host: &mut Host<Table>, cells: [u8; 2]) {
    for cell in cells {
        host.input(Input::Assist(Assist::Activate, host.scene().id(&cell).unwrap()));
    }
}

#[test]
fn every_input_can_move_and_cancel() {
    type Way = fn(&mut Host<Table>);
    let ways: [(u8, Way, Way); 5] = [
        (0, |host| host.drag((20.0, 20.0), (100.0, 20.0)), |host| host.drag((20.0, 20.0), (180.0, 180.0))),
        (
            0,
            |host| {
                host.click((20.0, 20.0));
                host.click((100.0, 20.0));
            },
            |host| {
                host.click((20.0, 20.0));
                host.click((180.0, 20.0));
            },
        ),
        (0, |host| host.press("Tab Enter T T Enter"), |host| host.press("Tab Enter Escape")),
        (0, |host| read(host, [0, 2]), |host| read(host, [0, 0])),
        (
            2,
            |host| host.press("Space Space Space Space Space Space Enter Space"),
            |host| host.press("Space Space Space Space Space Enter Enter Space"),
        ),
    ];
    for (way, (switches, play, cancel)) in ways.into_iter().enumerate() {
        for (act, end) in [(play, 2), (cancel, 0)] {
            let (mut host, _) = table(Settings { switches, ..Settings::default() });
            act(&mut host);
            assert_eq!(
                (host.game().rook.0, host.game().placing.held(), host.focus().is_some()),
                (end, None, true),
                "way {way}"
            );
        }
    }
}

#[test]
fn moves_are_counted_and_listed_and_a_refusal_says_why() {
    let (mut host, _) = table(Settings::default());
    let mut hear = |keys| {
        host.press(keys);
        host.take_speech()
    };
    assert_eq!(hear("Tab Right Enter"), ["Nothing is there", "Board", "1"]);
    assert_eq!(hear("Left Enter"), ["0, rook, selected", "4 possible moves"]);
    assert_eq!(hear("L"), ["1; 2; 3; 6"]);
    assert_eq!(hear("3 Enter"), ["A rook goes straight", "4"]);
    assert_eq!(hear("Up"), ["1, possible move"]);
    assert_eq!(hear("Enter"), ["1, rook"]);
}

#[test]
fn arrows_can_be_narrowed_to_the_targets() {
    let (mut host, _) = table(Settings { only_targets: true, ..Settings::default() });
    host.press("Tab Enter Right Right Right Right");
    assert_eq!(host.focus(), Some(&6));
}

#[test]
fn one_switch_goes_on_at_the_players_pace_and_rests_when_left() {
    let (mut host, clock) = table(Settings { switches: 1, scan_seconds: 2.0, ..Settings::default() });
    host.press("Space Space");
    assert_eq!(host.take_speech(), ["Board", "0 to 2"]);
    clock.advance(Duration::from_secs(1));
    host.tick();
    assert_eq!(host.next_wake(), Some(Duration::from_secs(2)));
    clock.advance(Duration::from_secs(1));
    host.press("Space");
    assert_eq!(host.focus(), Some(&3));
    for _ in 0..12 {
        clock.advance(Duration::from_secs(2));
        host.tick();
    }
    assert_eq!(host.next_wake(), None);
}

#[test]
fn a_long_press_that_the_game_answers_is_no_tap() {
    let (mut host, clock) = table(Settings::default());
    host.input(Input::PointerDown(Pointer::Touch(1), (20.0, 20.0).into(), Modifiers::default()));
    clock.advance(Duration::from_secs(1));
    host.input(Input::PointerUp(Pointer::Touch(1), (20.0, 20.0).into(), Modifiers::default()));
    assert_eq!((host.game().secondaries, host.game().placing.held()), (1, None));
}
