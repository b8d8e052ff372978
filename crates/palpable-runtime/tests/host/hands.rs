//! Presses that are slow, unsteady or a little off, and a board that cannot be lost.

use std::time::Duration;

use palpable_interact::{Input, KeyName, Modifiers, Pointer, Settings};
use palpable_runtime::{Context, Event, Game, Host, Launch, View};
use palpable_scene::kurbo::Insets;
use palpable_scene::{Color, Object, Point, Rect, Shape};
use palpable_shell::Manual;

use crate::support::puppet::{Name, Play, launch};
use crate::support::random::Random;
use crate::support::{seeds, square};

const FINGER: Pointer = Pointer::Touch(0);

/// A game that notes what it is told, and changes only to open a dialog or to have a secondary action.
struct Notes {
    describe: fn(&Self, &mut View<Name>),
    events: Vec<String>,
}

impl Game for Notes {
    type Key = Name;
    type Message = ();

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        match event {
            Event::Activate { key, .. } => self.events.push(key.into()),
            Event::Secondary { key: "flag", .. } => context.announce("Flagged"),
            Event::Drop { onto, .. } => self.events.push(format!("drop on {}", onto.unwrap_or("nothing"))),
            Event::Cancel { .. } => self.events.push("cancel".into()),
            _ => {}
        }
    }

    fn view(&self, view: &mut View<Name>) {
        (self.describe)(self, view);
    }
}

struct Hand {
    host: Host<Notes>,
    clock: Manual,
}

impl Hand {
    fn new(describe: fn(&Notes, &mut View<Name>)) -> Self {
        Self::with(Settings::default(), describe)
    }

    fn with(settings: Settings, describe: fn(&Notes, &mut View<Name>)) -> Self {
        let clock = Manual::default();
        let launch = Launch { settings, ..launch().size(400.0, 400.0) };
        Self {
            host: Host::new(launch, Notes { describe, events: Vec::new() }, clock.clone()).unwrap(),
            clock,
        }
    }

    fn wait(&mut self, seconds: f64) {
        self.clock.advance(Duration::from_secs_f64(seconds));
        self.host.tick();
    }

    /// Comes down, rests, moves and lifts, and gives what the game was told.
    fn stroke(&mut self, pointer: Pointer, from: (f64, f64), rest: f64, to: (f64, f64)) -> String {
        self.host.input(Input::PointerDown(pointer, from.into(), Modifiers::default()));
        self.wait(rest);
        self.host.input(Input::PointerMove(pointer, to.into()));
        let before = self.host.game().events.len();
        self.host.input(Input::PointerUp(pointer, to.into(), Modifiers::default()));
        self.host.game().events[before..].join(", ")
    }

    fn tap(&mut self, at: (f64, f64)) -> String {
        self.stroke(FINGER, at, 0.0, at)
    }
}

fn row(_: &Notes, view: &mut View<Name>) {
    view.add(square("piece", 0.0, 0.0, 100.0).movable());
    view.extend([
        square("near", 100.0, 0.0, 100.0),
        square("far", 200.0, 0.0, 100.0),
        square("flag", 0.0, 200.0, 100.0),
    ]);
    view.targets(["far"]);
    view.lock_camera();
}

#[test]
fn a_slow_tap_taps_a_slow_drag_drags_and_a_long_press_is_secondary_only_where_there_is_one() {
    let mut hand = Hand::new(row);
    for rest in [0.8, 5.0] {
        assert_eq!(hand.stroke(FINGER, (50.0, 50.0), rest, (50.0, 50.0)), "piece");
        assert_eq!(hand.stroke(FINGER, (50.0, 50.0), rest, (250.0, 50.0)), "drop on far");
    }
    assert_eq!(hand.stroke(FINGER, (50.0, 250.0), 0.8, (50.0, 250.0)), "flag");
    assert_eq!(hand.stroke(FINGER, (50.0, 250.0), 1.2, (50.0, 250.0)), "");
    assert_eq!(hand.host.take_speech()[0], "Flagged");
}

#[test]
fn a_tap_may_slip_and_with_a_tremor_it_may_slip_farther_and_bounce() {
    assert_eq!(Hand::new(row).stroke(FINGER, (97.0, 50.0), 0.1, (104.0, 50.0)), "piece");
    assert_eq!(Hand::new(row).stroke(FINGER, (105.0, 50.0), 0.1, (80.0, 50.0)), "");
    let mut shaky = Hand::with(Settings { tremor: true, ..Settings::default() }, row);
    assert_eq!(shaky.stroke(FINGER, (105.0, 50.0), 0.1, (80.0, 50.0)), "near");
    shaky.wait(0.3);
    assert_eq!(shaky.tap((120.0, 60.0)), "");
    shaky.wait(0.5);
    assert_eq!(shaky.tap((120.0, 60.0)), "near");
}

#[test]
fn a_drop_goes_to_the_target_that_the_piece_covers_but_not_to_one_that_it_grazes() {
    let mut hand = Hand::new(row);
    assert_eq!(hand.stroke(Pointer::Primary, (5.0, 50.0), 0.0, (180.0, 50.0)), "drop on far");
    assert_eq!(hand.stroke(Pointer::Primary, (50.0, 50.0), 0.0, (165.0, 50.0)), "drop on near");
    assert_eq!(hand.stroke(Pointer::Primary, (50.0, 50.0), 0.0, (70.0, 50.0)), "drop on piece");
}

#[test]
fn the_right_button_cancels_a_drag() {
    let mut hand = Hand::new(row);
    let at = Point::new(250.0, 50.0);
    let held = Modifiers::default();
    hand.host.input(Input::PointerDown(Pointer::Primary, (50.0, 50.0).into(), held));
    hand.host.input(Input::PointerMove(Pointer::Primary, at));
    hand.host.input(Input::PointerDown(Pointer::Secondary, at, held));
    hand.host.input(Input::PointerUp(Pointer::Secondary, at, held));
    hand.host.input(Input::PointerUp(Pointer::Primary, at, held));
    assert_eq!(hand.host.game().events, ["cancel"]);
}

#[test]
fn a_near_miss_prefers_a_small_target_to_what_it_lies_on_but_never_to_an_equal_neighbour() {
    let mut hand = Hand::new(|_, view| {
        view.extend([
            square("land", 0.0, 0.0, 300.0),
            square("town", 100.0, 100.0, 10.0),
            square("mill", 200.0, 100.0, 10.0),
        ]);
        view.targets(["town"]);
    });
    assert_eq!(
        [hand.tap((112.0, 105.0)), hand.tap((130.0, 105.0)), hand.tap((212.0, 105.0))],
        ["town", "land", "land"]
    );
    assert_eq!(hand.stroke(Pointer::Primary, (112.0, 105.0), 0.0, (112.0, 105.0)), "land");
    assert_eq!(hand.host.scene().hit((112.0, 105.0)), Some(&"land"));
    assert_eq!(Hand::new(row).tap((198.0, 50.0)), "near");
}

#[test]
fn a_card_in_flight_does_not_take_the_next_tap_on_the_pack() {
    let mut hand = Hand::new(|notes, view| {
        view.add(square("pack", 0.0, 0.0, 100.0));
        let place = if notes.events.is_empty() { 0.0 } else { 200.0 };
        let card = Object::new("card", "card", Shape::rect(50.0, 100.0)).fill(Color::BLACK);
        view.add(card.at((50.0 + place, 0.0)).glide(Duration::from_secs(1)));
    });
    assert_eq!(hand.tap((20.0, 50.0)), "pack");
    hand.wait(0.05);
    assert_eq!(hand.host.scene().hit((80.0, 50.0)), Some(&"card"));
    assert_eq!(hand.tap((80.0, 50.0)), "pack");
}

fn asking(notes: &Notes, view: &mut View<Name>) {
    view.add(square("ask", 0.0, 0.0, 400.0));
    if notes.events.last().is_some_and(|event| event == "ask") {
        view.dialog("Sure?", |ui| ui.button("yes", "Yes"));
    }
}

#[test]
fn neither_a_double_tap_nor_a_held_key_answers_a_dialog_unseen_or_falls_through_one() {
    let mut hand = Hand::new(asking);
    hand.tap((5.0, 5.0));
    let yes = hand.host.box_of("Yes").center().into();
    let mut hand = Hand::new(asking);
    assert_eq!(hand.tap(yes), "ask");
    hand.wait(0.3);
    assert_eq!(hand.tap(yes), "");
    hand.wait(0.3);
    assert_eq!([hand.tap(yes), hand.tap(yes)], ["yes", ""]);

    let mut hand = Hand::new(asking);
    hand.host.press("Tab");
    for repeat in [false, true, true] {
        hand.host.input(Input::KeyDown { chord: KeyName::Enter.into(), repeat });
    }
    assert_eq!(hand.host.game().events, ["ask"]);
}

fn fitted(_: &Notes, view: &mut View<Name>) {
    view.add(square("board", 0.0, 0.0, 100.0));
    view.fit(Rect::new(0.0, 0.0, 100.0, 100.0), Insets::new(0.0, 0.0, 150.0, 0.0));
}

#[test]
fn a_drag_on_a_zoomed_board_pans_and_selects_nothing() {
    let mut hand = Hand::new(fitted);
    hand.host.input(Input::Zoom((100.0, 200.0).into(), 4.0));
    let before = hand.host.box_of("board");
    assert_eq!(hand.stroke(FINGER, (200.0, 300.0), 0.0, (100.0, 200.0)), "");
    assert_eq!(hand.host.box_of("board").origin() - before.origin(), (-100.0, -100.0).into());
}

#[test]
fn no_swipe_cuts_off_a_board_that_fits_and_nothing_loses_one() {
    let window = Rect::new(0.0, 0.0, 250.0, 400.0);
    for seed in seeds(8) {
        let mut random = Random::new(seed);
        let mut point = || (random.rng.f64() * 400.0, random.rng.f64() * 400.0);
        let mut hand = Hand::new(fitted);
        for _ in 0..10 {
            hand.stroke(FINGER, point(), 0.0, point());
            assert!(window.inflate(1e-6, 1e-6).contains_rect(hand.host.box_of("board")), "seed {seed}");
        }
        for _ in 0..40 {
            let (across, down) = point();
            hand.host.input(Input::Zoom(point().into(), 0.3 + across / 150.0));
            hand.host.input(Input::Pan((across * 9.0 - 1800.0, down * 9.0 - 1800.0).into()));
            assert!(hand.host.box_of("board").intersect(window).area() > 0.0, "seed {seed}");
        }
    }
}

#[test]
fn bounds_leave_a_fitted_board_inside_its_margins() {
    let hand = Hand::new(|_, view| {
        view.add(square("board", 0.0, 0.0, 100.0));
        view.fit(Rect::new(0.0, 0.0, 100.0, 100.0), Insets::new(0.0, 0.0, 300.0, 0.0));
        view.bound_camera(Rect::new(0.0, 0.0, 100.0, 100.0));
    });
    assert_eq!(hand.host.box_of("board").round(), Rect::new(0.0, 150.0, 100.0, 250.0));
}
