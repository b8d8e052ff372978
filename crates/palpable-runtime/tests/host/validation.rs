//! What a scene and a launch refuse, and how they say so.

use std::time::Duration;

use palpable_runtime::{Capacities, Launch, Step};
use palpable_scene::{Object, Point, Rect, Shape, Stroke, Text};

use crate::support::logged::logged;
use crate::support::puppet::{host, show};
use crate::support::{INK, scene_of, square};

#[test]
fn each_fault_names_the_key_and_the_remedy_and_changes_nothing() {
    let bad = |shape: Shape| Object::new("bad", "Bad", shape);
    let faults = [
        (square("a", 0.0, 0.0, 1.0), "object \"a\": its key is used twice; give each"),
        (Object::new("bad", " ", Shape::circle(1.0)), "object \"bad\": its label is blank; say what"),
        (bad(Shape::circle(f64::NAN)), "object \"bad\": its shape has a number that is not finite; look for"),
        (
            bad(Shape::circle(1.0)).at((f64::INFINITY, 0.0)),
            "its position or transform has a number that is not finite",
        ),
        (bad(Shape::rect(-1.0, 1.0)), "its shape has a negative size; use zero or more"),
        (bad(Shape::circle(1.0)).stroke(-2.0, INK), "its stroke has a negative size"),
        (bad(Shape::polygon([(1.0, 1.0)])), "its polygon has under two points; give it"),
        (bad(Shape::polyline([Point::ZERO; 0])), "its polygon has under two points"),
        (
            bad(Shape::polyline([(0.0, 0.0), (5.0, 0.0), (5.0, 5.0)])).fill(INK),
            "an open polygon cannot be filled; close it",
        ),
        (
            bad(Shape::circle(1e3)).stroke(Stroke::new(1.0).dashes([1e-6], 0.0), INK),
            "dashes; use longer ones",
        ),
        (
            bad(Shape::circle(1.0)).child(Object::part(Text::new("x", -1.0))),
            "object \"bad\": its text has a negative size",
        ),
        (bad(Shape::circle(1.0)).clip(Rect::new(0.0, 0.0, f64::NAN, 1.0)), "not finite"),
    ];
    for (object, message) in faults {
        let mut scene = scene_of([square("a", 0.0, 0.0, 10.0)]);
        let error = scene.extend([square("good", 0.0, 0.0, 10.0), object]).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!((scene.hit((5.0, 5.0)), scene.id("good"), scene.id("bad")), (Some(&"a"), None, None));
    }
}

#[test]
fn the_last_good_scene_stays_up_under_a_bad_view_which_is_logged_once() {
    let mut host = host([square("a", 0.0, 0.0, 10.0)]);
    let lines = logged(|| {
        (0..2).for_each(|_| show(&mut host, [square("b", 0.0, 0.0, 10.0), square("b", 0.0, 0.0, 10.0)]))
    });
    assert_eq!((lines.len(), host.scene().hit((5.0, 5.0))), (1, Some(&"a")));
    assert_eq!(host.view_error().unwrap().key, Some("b"));
    show(&mut host, [square("b", 0.0, 0.0, 10.0)]);
    assert_eq!((host.view_error(), host.scene().hit((5.0, 5.0))), (None, Some(&"b")));
}

#[test]
fn a_launch_names_the_field_that_breaks_its_rule() {
    let zero = Duration::ZERO;
    let second = Duration::from_secs(1);
    let launches = [
        (Launch::default().size(0.0, 9.0), "size.width is 0.0, but must be from 1 to 16384"),
        (Launch::default().size(9.0, f64::NAN), "size.height"),
        (Launch::new(" "), "title"),
        (Launch { step: Step::fixed(0.0), ..Launch::default() }, "step.rate"),
        (Launch { step: Step::Fixed { rate: 60.0, catch_up: 0 }, ..Launch::default() }, "step.catch_up"),
        (
            Launch { step: Step::Variable { least: zero, greatest: second }, ..Launch::default() },
            "step.least",
        ),
        (
            Launch { step: Step::Variable { least: second, greatest: zero }, ..Launch::default() },
            "step.greatest",
        ),
        (
            Launch { capacities: Capacities { objects: 0, ..Capacities::default() }, ..Launch::default() },
            "capacities.objects is 0, but must be at least 1",
        ),
        (Launch { fallback: Some("ink".into()), ..Launch::default() }, "fallback is \"ink\""),
    ];
    assert_eq!(Launch::default().check(), Ok(()));
    for (launch, message) in launches {
        assert!(launch.check().unwrap_err().to_string().contains(message), "{message}");
    }
}
