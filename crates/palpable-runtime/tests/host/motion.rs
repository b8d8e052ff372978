//! Gliding and interpolating.

use std::time::Duration;

use palpable_interact::ReaderProfile;
use palpable_runtime::{Clock, Context, Event, Game, Host, Launch, Step, View};
use palpable_scene::{Object, Point, Shape};
use palpable_shell::Manual;

use crate::support::puppet::{Puppet, direct, launch, puppet, show};
use crate::support::reader::Reader;
use crate::support::{INK, square};

const SECOND: Duration = Duration::from_secs(1);

fn piece(x: f64) -> Object<&'static str> {
    square("piece", 0.0, 0.0, 10.0).at((x, 0.0)).glide(SECOND)
}

fn start(launch: Launch) -> (Host<Puppet>, Manual) {
    let clock = Manual::default();
    let mut host = Host::new(launch, puppet(|view| view.add(piece(0.0))), clock.clone()).unwrap();
    host.set_mirror(Some(ReaderProfile::default()));
    (host, clock)
}

fn x<G: Game>(host: &Host<G>, key: &G::Key) -> f64 {
    (host.scene().object(key).unwrap().to_layer() * Point::ZERO).x
}

#[test]
fn a_glide_needs_no_frame_while_time_stands_still() {
    let disc = |x| {
        Object::new(0, "Disc", palpable_scene::Shape::circle(9.0))
            .fill(crate::support::INK)
            .at((x, 0.0))
            .glide(Duration::from_secs(1))
    };
    let mut scene = crate::support::scene_of([disc(0.0)]);
    scene.edit(&0, |_| disc(50.0)).unwrap();
    scene.advance(Duration::from_millis(100));
    scene.take_changes();
    scene.advance(Duration::from_millis(100));
    assert!(scene.tree().is_moving() && scene.take_changes() == Default::default());
}

#[test]
fn hits_follow_a_glide_and_the_mirror_hears_only_where_it_ends() {
    let (mut host, clock) = start(launch());
    let mut reader = Reader::new(&mut host);
    show(&mut host, [piece(100.0)]);
    for frame in 1..=50 {
        assert_eq!(reader.follow(&mut host).nodes_sent, 0);
        assert!(host.next_wake().is_some());
        clock.advance(SECOND / 50);
        host.tick();
        if frame == 25 {
            assert_eq!(
                [5.0, 55.0, 105.0].map(|x| host.scene().hit((x, 5.0)).is_some()),
                [false, true, false]
            );
        }
    }
    assert_eq!((reader.follow(&mut host).nodes_sent, host.next_wake()), (1, None));
    assert_eq!(reader.node("piece").bounding_box().unwrap().x0, 100.0);
}

#[test]
fn a_glide_starts_from_where_the_object_is_shown_even_under_a_new_parent() {
    let (mut host, clock) = start(launch());
    show(&mut host, [Object::group().at((100.0, 0.0)).child(piece(0.0))]);
    clock.advance(SECOND / 2);
    show(&mut host, [piece(0.0)]);
    assert_eq!(x(&host, &"piece"), 50.0);
    clock.advance(SECOND / 2);
    host.tick();
    assert_eq!(x(&host, &"piece"), 25.0);
}

#[test]
fn a_gliding_group_carries_its_children() {
    let (mut host, clock) = start(launch());
    let tray =
        |x| [Object::group().key("tray").at((x, 0.0)).glide(SECOND).child(square("cup", 0.0, 0.0, 10.0))];
    show(&mut host, tray(0.0));
    show(&mut host, tray(100.0));
    clock.advance(SECOND / 2);
    host.tick();
    assert_eq!(host.scene().hit((55.0, 5.0)), Some(&"cup"));
}

#[test]
fn reduced_motion_makes_a_move_instant() {
    let (mut host, _) = start(Launch {
        settings: palpable_interact::Settings { reduced_motion: true, ..Default::default() },
        ..launch()
    });
    show(&mut host, [piece(100.0)]);
    assert_eq!((x(&host, &"piece"), host.scene().tree().is_moving()), (100.0, false));
}

#[test]
fn a_game_is_told_when_its_flights_and_glides_have_ended_and_can_end_them_at_once() {
    let (mut host, clock) = start(launch());
    show(&mut host, [piece(100.0), square("home", 0.0, 50.0, 10.0)]);
    direct(&mut host, |_, context| {
        context.fly(square("coin", 0.0, 0.0, 4.0), "home", "piece", 2 * SECOND);
        context.when_still(Box::new(|puppet, _| puppet.events.push("still".into())));
    });
    for ended in [0, 1] {
        clock.advance(SECOND);
        host.tick();
        assert_eq!((host.game().events.len(), host.scene().tree().is_moving()), (ended, ended == 0));
    }
    show(&mut host, [piece(0.0)]);
    direct(&mut host, |_, context| context.finish_motion());
    assert_eq!((x(&host, &"piece"), host.next_wake()), (0.0, None));
}

struct Ball(f64);

impl Game for Ball {
    type Key = ();
    type Message = ();

    fn update(&mut self, _: Event<Self>, _: &mut Context<Self>) {}

    fn step(&mut self, _: Clock, _: &mut Context<Self>) {
        self.0 += 10.0;
    }

    fn view(&self, view: &mut View<()>) {
        view.add(Object::new((), "Ball", Shape::circle(5.0)).fill(INK).at((self.0, 0.0)).interpolate());
    }
}

#[test]
fn frames_between_fixed_steps_move_evenly_and_the_mirror_is_updated_seldom() {
    let clock = Manual::default();
    let mut host =
        Host::new(Launch { step: Step::fixed(10.0), ..launch() }, Ball(0.0), clock.clone()).unwrap();
    host.set_mirror(Some(ReaderProfile::default()));
    let mut reader = Reader::new(&mut host);
    let mut updates = 0;
    for frame in 1..=100 {
        // Frames that do not line up with the steps.
        clock.advance(Duration::from_millis(30));
        host.tick();
        let expected = (f64::from(frame) * 3.0 - 10.0).max(0.0);
        assert!((x(&host, &()) - expected).abs() < 1e-6, "frame {frame} is at {}", x(&host, &()));
        updates += reader.follow(&mut host).nodes_sent;
    }
    assert!((1..=3).contains(&updates), "{updates} in three seconds");
}
