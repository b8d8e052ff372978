//! The eight rules of switching, on scripted presenters and on real ones.

use std::cell::RefCell;
use std::rc::Rc;

use palpable::egui::Egui;
use palpable::interact::ReaderProfile;
use palpable::runtime::{Offer, Status, Target};
use palpable::vello::Vello;
use palpable::{
    Color, Host, Image, Input, Launch, Manual, Object, Picking, Point, Shape, Text, View, Viewport,
};

use crate::support::fake::Fakes;
use crate::support::pickers::{difference, offer, on_pickers};
use crate::support::puppet::{Name, Play, Puppet, direct, launch, puppet};
use crate::support::reader::Reader;
use crate::support::square;

fn board(view: &mut View<Name>) {
    view.list("Row", |list| list.extend([square("a", 10.0, 10.0, 30.0), square("b", 50.0, 10.0, 30.0)]));
    view.add(Object::decoration(Text::new("Labels on show", 14.0)).at((4.0, 60.0)));
}

/// A game in mid-play: `a` is selected, `b` has focus, and the camera has moved.
fn in_play(launch: Launch) -> Host<Puppet> {
    let mut host = Host::new(launch.size(128.0, 96.0), puppet(board), Manual::default()).unwrap();
    host.resume(Target::Offscreen);
    host.press("Tab Enter Right");
    host.drag((100.0, 90.0), (104.0, 93.0));
    host.take_speech();
    host.present();
    host
}

fn scripted(launch: Launch) -> (Host<Puppet>, Fakes) {
    let fakes = Fakes::default();
    let launch = launch
        .offer(fakes.offer("fast"))
        .offer(fakes.offer("safe"))
        .offer(fakes.offer("rigid").fixed_viewport());
    let host = in_play(Launch { presenter: Some("fast".into()), fallback: Some("safe".into()), ..launch });
    fakes.take_log();
    (host, fakes)
}

fn picture(host: &mut Host<Puppet>) -> Image {
    pollster::block_on(host.screenshot()).unwrap()
}

/// Checks that the fallback shows the game as it was, and that the player has been told `cause`.
#[track_caller]
fn assert_fell_back(host: &mut Host<Puppet>, fallback: &str, cause: &str) {
    host.tick();
    assert_eq!(
        difference(&picture(host), &picture(&mut in_play(launch().offer(offer("vello-cpu"))))),
        (0.0, 0.0)
    );
    assert_eq!(
        (host.status(), host.focus(), host.selected()),
        (&Status::Showing(fallback.into()), Some(&"b"), vec![&"a"])
    );
    let said = host.take_speech();
    assert!(
        matches!(&said[..], [line] if line.contains(cause) && line.ends_with(&format!("Drawing with {fallback}."))),
        "{said:?}"
    );
    assert!(host.failures().iter().any(|failure| failure.contains(cause)));
}

#[test]
fn the_old_presenter_is_disposed_before_the_new_is_mounted_and_an_unknown_one_is_refused() {
    let (mut host, fakes) = scripted(launch());
    assert!(host.request_presenter("absent").is_err());
    host.press("F2");
    host.present();
    host.close();
    assert_eq!(fakes.take_log(), "dispose fast, mount safe, present safe, dispose safe");
}

#[test]
fn an_error_or_panic_at_mount_or_while_presenting_hands_over_to_the_fallback() {
    for (fault, cause) in [
        (("mount rigid", "fail"), "cannot mount"),
        (("mount rigid", "panic"), "panicked: boom"),
        (("present rigid", "fail"), "cannot present"),
        (("present rigid", "panic"), "panicked: boom"),
    ] {
        let (mut host, fakes) = scripted(launch());
        fakes.set_faults(&[fault]);
        host.request_presenter("rigid").unwrap();
        assert_fell_back(&mut host, "safe", cause);
    }
}

#[test]
fn a_late_failure_falls_back_unless_its_mount_is_gone() {
    let (mut host, fakes) = scripted(launch());
    fakes.raise(0, "lost");
    assert_fell_back(&mut host, "safe", "lost");
    fakes.take_log();
    fakes.raise(0, "lost again");
    host.tick();
    assert_eq!((fakes.take_log(), host.take_speech().len()), (String::new(), 0));
    fakes.raise(1, "hiccup");
    assert_fell_back(&mut host, "safe", "hiccup");
    assert_eq!(fakes.take_log(), "dispose safe, mount safe, present safe");
}

#[test]
fn when_the_fallback_cannot_mount_or_draw_the_status_says_why_and_the_next_state_retries() {
    for fault in ["mount safe", "present safe"] {
        let (mut host, fakes) = scripted(launch());
        fakes.set_faults(&[("present fast", "fail"), (fault, "fail")]);
        host.present();
        let status = host.status().clone();
        std::assert_matches!(&status, Status::Failed(reasons) if reasons.len() == 2);
        assert!(
            host.take_speech()
                .last()
                .unwrap()
                .starts_with("Nothing can be drawn. fast failed: cannot present. safe failed")
        );
        assert!(host.request_presenter("absent").is_err());
        assert_eq!(host.status(), &status);
        fakes.set_faults(&[]);
        direct(&mut host, |_, _| {});
        assert_eq!(host.status(), &Status::Showing("safe".into()));
    }
}

#[test]
fn going_round_the_presenters_passes_one_that_cannot_mount() {
    let (mut host, fakes) = scripted(Launch::new("Test"));
    fakes.set_faults(&[("mount rigid", "fail")]);
    host.press("F2 F2 F2");
    assert_eq!(host.status(), &Status::Showing("fast".into()));
}

#[test]
fn a_failed_dispose_is_recorded_and_the_next_mount_goes_ahead() {
    for how in ["fail", "panic"] {
        let (mut host, fakes) = scripted(launch());
        fakes.set_faults(&[("dispose fast", how)]);
        host.request_presenter("safe").unwrap();
        assert_eq!((host.status(), host.failures().len()), (&Status::Showing("safe".into()), 1));
    }
}

#[test]
fn only_a_presenter_fixed_to_its_viewport_is_remounted_and_only_when_that_changes() {
    let (mut host, fakes) = scripted(launch());
    host.resize(Viewport::new(90.0, 90.0));
    assert_eq!(fakes.take_log(), "");
    host.request_presenter("rigid").unwrap();
    for side in [90.0, 80.0, 80.0] {
        host.resize(Viewport::new(side, side));
    }
    assert_eq!(fakes.take_log(), "dispose fast, mount rigid, dispose rigid, mount rigid");
}

#[test]
fn play_goes_on_behind_a_pending_mount_and_presses_queue_behind_a_pending_pick() {
    let (mut host, fakes) = scripted(Launch { picking: Picking::Presenter, ..launch() });
    fakes.set_faults(&[("mount safe", "wait")]);
    host.request_presenter("safe").unwrap();
    host.press("Enter");
    assert_eq!(
        (host.needs_frame(), host.status(), host.selected()),
        (false, &Status::Mounting("safe".into()), vec![&"b"])
    );

    fakes.set_faults(&[("pick safe", "wait")]);
    host.click((20.0, 20.0));
    host.press("Right");
    assert_eq!((host.is_waiting(), host.selected()), (true, vec![&"b"]));
    fakes.set_faults(&[]);
    host.tick();
    assert_eq!((host.selected(), host.focus()), (vec![&"a"], Some(&"b")));
}

#[test]
fn a_press_in_progress_survives_a_switch_and_a_game_can_list_and_follow_presenters() {
    let (mut host, _) = scripted(launch());
    host.input(Input::PointerDown(palpable::Pointer::Primary, Point::new(60.0, 20.0), Default::default()));
    direct(&mut host, |puppet, context| {
        assert_eq!(context.presenters(), ["fast", "safe", "rigid"]);
        puppet.view = Rc::new(|view| {
            board(view);
            let label = format!("On {}", view.presenter());
            view.amend("b").label(label);
        });
        context.switch_presenter("safe");
    });
    host.input(Input::PointerUp(palpable::Pointer::Primary, Point::new(60.0, 20.0), Default::default()));
    assert_eq!(host.take_speech(), ["On safe, selected"]);
}

fn an_empty_viewport_or_a_suspension_skips_frames_and_drawing_resumes(name: &str) {
    let mut host = in_play(launch().offer(offer(name)));
    let before = picture(&mut host);
    let camera = host.camera();
    for (width, height) in [(0.0, 0.0), (800.0, 0.0)] {
        host.resize(Viewport::new(width, height));
        host.present();
        assert_eq!((host.needs_frame(), host.camera()), (false, camera));
    }
    host.resize(camera.viewport());
    host.suspend();
    host.present();
    assert_eq!((host.needs_frame(), host.status()), (false, &Status::Unmounted));
    host.resume(Target::Offscreen);
    assert_eq!(difference(&picture(&mut host), &before), (0.0, 0.0));
    host.resize(Viewport::new(80.0, 60.0));
    assert_eq!((picture(&mut host).width(), host.failures().len()), (80, 0));
}
on_pickers!(an_empty_viewport_or_a_suspension_skips_frames_and_drawing_resumes);

fn rebuilding_a_presenter_three_times_changes_nothing(name: &str) {
    let mut host = in_play(launch().offer(offer(name)).offer(Fakes::default().offer("other")));
    host.set_mirror(Some(ReaderProfile::default()));
    let mut reader = Reader::new(&mut host);
    let before = picture(&mut host);
    for _ in 0..3 {
        for name in ["other", name] {
            host.request_presenter(name).unwrap();
        }
        assert_eq!(difference(&picture(&mut host), &before), (0.0, 0.0));
        assert_eq!(
            (reader.follow(&mut host), host.focus(), host.selected()),
            (Default::default(), Some(&"b"), vec![&"a"])
        );
    }
}
on_pickers!(rebuilding_a_presenter_three_times_changes_nothing);

#[test]
#[ignore = "needs a GPU adapter"]
fn a_destroyed_device_hands_over_to_the_fallback() {
    for name in ["vello", "egui"] {
        let device = Rc::new(RefCell::new(None));
        let kept = device.clone();
        let offer = if name == "vello" {
            Offer::new(name, move |mount| {
                pollster::block_on(Vello::mount(&mount))
                    .inspect(|it| _ = kept.replace(Some(it.gpu().device().clone())))
            })
        } else {
            Offer::new(name, move |mount| {
                pollster::block_on(Egui::mount(&mount))
                    .inspect(|it| _ = kept.replace(Some(it.gpu().device().clone())))
            })
        };
        let mut host = in_play(Launch {
            presenter: Some(name.into()),
            ..launch().offer(self::offer("vello-cpu")).offer(offer)
        });
        assert_eq!(host.status(), &Status::Showing(name.into()));
        device.take().unwrap().destroy();
        host.present();
        assert_fell_back(&mut host, "vello-cpu", "device was lost");
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn a_picture_that_overflows_vellos_buffers_is_drawn_by_the_fallback() {
    let launch = Launch { presenter: Some("vello".into()), presenters: palpable::presenters(), ..launch() };
    let mut host = in_play(launch);
    host.resize(Viewport::new(1024.0, 768.0));
    direct(&mut host, |puppet, _| {
        puppet.view = Rc::new(|view| {
            board(view);
            view.screen(|screen| {
                screen.extend((0..2000).map(|_| {
                    Object::decoration(Shape::rect(1024.0, 768.0)).fill(Color::from_rgba8(255, 0, 0, 30))
                }))
            });
        });
    });
    let [red, green, ..] = picture(&mut host).pixel(500, 500);
    assert!(red > 240 && green < 15);
    assert_eq!(
        (host.status(), host.focus(), host.selected()),
        (&Status::Showing("vello-cpu".into()), Some(&"b"), vec![&"a"])
    );
    assert!(host.take_speech().concat().contains("overflowed"));
}
