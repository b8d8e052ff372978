//! A game's own marks.

use std::rc::Rc;

use palpable_interact::Settings;
use palpable_runtime::{Host, Launch, Marker, View};
use palpable_scene::{Color, Object, Shape};
use palpable_shell::Manual;

use crate::support::puppet::{Name, Play, Puppet, direct, launch, puppet};
use crate::support::square;

fn board(view: &mut View<Name>) {
    view.memo("board", 0, |view| {
        let piece = Object::part(Shape::circle(5.0)).fill(Color::WHITE);
        view.list("Board", |board| {
            board.extend([square("a", 0.0, 0.0, 40.0).child(piece), square("b", 50.0, 0.0, 40.0)])
        });
    });
}

fn marked(view: &mut View<Name>) {
    board(view);
    view.targets_with(Marker::ring(Color::WHITE).named("capture").under(), ["a"]);
    view.targets_with(Marker::picture(square("vast", -500.0, -500.0, 1000.0)), ["b"]);
    view.mark(Marker::default().named("last move"), ["b"]);
}

fn start(launch: Launch) -> Host<Puppet> {
    Host::new(launch, puppet(marked), Manual::default()).unwrap()
}

#[test]
fn a_mark_is_heard_by_its_name_is_never_hit_and_lies_under_the_piece_if_it_asks() {
    let mut host = start(launch());
    assert_eq!(host.scene().hit((45.0, 20.0)), None);
    let [mark, _piece] = host.scene().object("a").unwrap().children_by_paint_order()[..] else { panic!() };
    assert_eq!(host.interaction().own_marks(host.scene().id("a").unwrap())[0].picture, Some(mark.id()));
    assert_eq!(host.with_frame(|frame| frame.marks.len()), 0);

    host.take_speech();
    host.press("Tab");
    assert_eq!(host.take_speech(), ["Board", "a, capture"]);
    host.press("Right");
    assert_eq!(host.take_speech(), ["b, last move, possible move"]);
}

#[test]
fn a_mark_stays_untouched_while_it_is_the_same_and_goes_even_from_a_memo() {
    let mut host = start(launch());
    let nodes = |host: &Host<Puppet>| {
        host.scene().object("a").unwrap().subtree().map(|node| node.id()).collect::<Vec<_>>()
    };
    let before = nodes(&host);
    direct(&mut host, |_, _| {});
    assert_eq!(nodes(&host), before);
    direct(&mut host, |puppet, _| puppet.view = Rc::new(board));
    assert_eq!(nodes(&host), before[..2]);
}

#[test]
fn in_high_contrast_the_toolkits_marks_are_drawn_too() {
    let mut host =
        start(Launch { settings: Settings { high_contrast: true, ..Settings::default() }, ..launch() });
    assert_eq!(host.with_frame(|frame| frame.marks.len()), 4);
}
