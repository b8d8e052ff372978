//! The harness does what a player could, and no more.

use palpable::conformance::{Harness, Way};
use palpable::headless::Session;
use palpable::interact::accesskit::Action;
use palpable::vello::VelloCpu;
use palpable::{Launch, Object};

use crate::support::broken::{Flaw, Shapes, Vice, flawed};
use crate::support::puppet::{Name, Puppet, launch, puppet};
use crate::support::square;

fn game(way: Way, objects: impl Into<Vec<Object<Name>>>) -> Harness<Puppet> {
    let objects = objects.into();
    Harness::new(
        way.suit(launch().offer(VelloCpu::offer())),
        puppet(move |view| view.free("Board", |zone| zone.extend(objects.clone()))),
    )
}

#[test]
fn every_way_finds_an_object_that_is_out_of_view_and_mostly_covered() {
    for (way, source) in Way::ALL.into_iter().zip(["Mouse", "Mouse", "Keyboard", "ScreenReader", "Switch"]) {
        let mut game = game(
            way,
            [
                square("near", 10.0, 10.0, 50.0),
                square("far", 900.0, 10.0, 50.0),
                square("lid", 905.0, 10.0, 50.0),
            ],
        );
        game.choose(way, &"far");
        assert_eq!((game.selected(), game.focus()), (vec!["far"], Some(&"far")));
        assert_eq!(game.game().events, [format!("activate far by {source}")]);
        assert_eq!(game.said().last().unwrap(), "far, selected");
    }
}

#[test]
#[should_panic(expected = "under cannot be clicked: it is covered by over")]
fn a_click_on_something_covered_fails() {
    game(Way::Click, [square("under", 20.0, 20.0, 20.0), square("over", 10.0, 10.0, 50.0)]).click(&"under");
}

#[test]
#[should_panic(expected = "offers no Click")]
fn a_screen_reader_cannot_activate_what_the_tree_does_not_offer() {
    game(Way::ScreenReader, [square("a", 10.0, 10.0, 50.0).disabled(true)]).assist(Action::Click, "a");
}

#[test]
#[should_panic(expected = "a presenter failed: flawed: resized")]
fn a_presenter_that_fails_is_not_hidden_by_its_fallback() {
    let launch = Launch { presenter: Some("flawed".into()), ..Shapes::launch(flawed(Flaw::DiesOnResize)) };
    Harness::new(launch, Shapes::new(Vice::None)).script("resize 100 100");
}

#[test]
fn it_gives_back_the_tree_the_picture_and_a_recording_that_replays() {
    let launch = || Shapes::launch(flawed(Flaw::None));
    let mut game = Harness::new(launch(), Shapes::new(Vice::None));
    game.assist(Action::Click, "Disc");
    game.switch_presenter("flawed");
    game.press("Up");
    assert!(game.tree().contains("Disc [toggle button, selected]"), "{}", game.tree());
    assert_eq!(game.screenshot().pixel(180, 40), [0, 100, 0, 255]);
    game.script("fail late");
    assert_eq!(
        game.transcript(),
        "Shapes\nDisc, selected\nSlab 0\nflawed failed: a test made it fail. Drawing with vello-cpu."
    );
    let (mut replayed, answers) =
        Session::replay(launch(), Shapes::new(Vice::None), game.recording()).unwrap();
    assert_eq!(
        answers.iter().flat_map(|answer| answer.said.clone()).collect::<Vec<_>>().join("\n"),
        game.transcript()
    );
    assert_eq!(replayed.host().focus(), Some(&"slab"));
}
