//! Hooks, steps, routines, timers, threads and saves.

use std::cell::Cell;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use palpable::headless::{FileStorage, Session};
use palpable::runtime::{SendError, Storage, Target};
use palpable::{
    Clock, Context, Event, Game, Headless, Host, Input, KeyCommand, KeyName, Launch, Manual, Patch, Routine,
    Step, View, Viewport,
};

use crate::support::fake::Fakes;
use crate::support::puppet::{Play, direct, host, launch, puppet};
use crate::support::square;

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

#[derive(Default)]
struct Diary(Vec<String>);

impl Game for Diary {
    type Key = ();
    type Message = &'static str;

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        if let Event::Message(message) = event {
            self.0.push(format!("{message} at {:?}", context.now()));
            match message {
                "quit" => context.quit(),
                "pause" | "resume" => context.set_stepping(message == "resume"),
                _ => {}
            }
        }
    }

    fn view(&self, _: &mut View<()>) {}

    fn ready(&mut self, context: &mut Context<Self>) {
        self.0.push("ready".into());
        let cancelled = context.after(ms(120), "cancelled");
        context.after(ms(150), "timer");
        context.cancel(cancelled);
    }

    fn step(&mut self, clock: Clock, context: &mut Context<Self>) {
        let held = if context.input().is_key_down(KeyName::Left) { " held" } else { "" };
        self.0.push(format!("step {:?}{held}", clock.delta));
    }

    fn rendered(&mut self, _: Duration) {
        self.0.push("rendered".into());
    }

    fn resized(&mut self, viewport: Viewport, _: &mut Context<Self>) {
        self.0.push(format!("resized {}", viewport.size.width));
    }

    fn closing(&mut self, _: &mut Context<Self>) {
        self.0.push("closing".into());
    }

    fn commands(&self) -> Vec<KeyCommand<&'static str>> {
        vec![
            KeyCommand::new('q', "leave the game", "quit"),
            KeyCommand::new('p', "pause", "pause"),
            KeyCommand::new(KeyName::F(2), "go on", "resume"),
        ]
    }
}

fn diary(step: Step) -> (Host<Diary>, impl Fn(&mut Host<Diary>, u64)) {
    let clock = Manual::default();
    let launch = Launch { step, ..launch().offer(Fakes::default().offer("plain")) };
    (Host::new(launch, Diary::default(), clock.clone()).unwrap(), move |host, time| {
        clock.advance(ms(time));
        host.tick();
    })
}

#[test]
fn hooks_steps_and_timers_run_in_order_with_no_wiring() {
    let (mut host, pass) = diary(Step::fixed(10.0));
    host.resume(Target::Offscreen);
    host.present();
    host.resize(Viewport::new(50.0, 50.0));
    host.input(Input::key(KeyName::Left));
    pass(&mut host, 250);
    host.input(Input::KeyUp(KeyName::Left));
    pass(&mut host, 50);
    host.press("q q");
    pass(&mut host, 500);
    host.close();
    let expected = "ready, rendered, resized 50, step 100ms held, timer at 150ms, step 100ms held, step 100ms, quit at 300ms, closing";
    assert_eq!((host.game().0.join(", "), host.is_closed()), (expected.into(), true));
}

#[test]
fn a_fixed_step_catches_up_only_so_far_and_not_at_all_after_a_pause() {
    let (mut host, pass) = diary(Step::Fixed { rate: 10.0, catch_up: 3 });
    let steps = |host: &Host<Diary>| host.game().0.iter().filter(|line| line.starts_with("step")).count();
    pass(&mut host, 10_050);
    assert_eq!((steps(&host), host.next_wake()), (3, Some(ms(10_100))));
    host.press("p");
    assert_eq!(host.next_wake(), None);
    pass(&mut host, 1000);
    host.press("F2");
    pass(&mut host, 150);
    assert_eq!(steps(&host), 4);
}

#[test]
fn a_variable_step_waits_for_its_least_and_is_cut_to_its_greatest() {
    let (mut host, pass) = diary(Step::Variable { least: ms(10), greatest: ms(40) });
    for time in [4, 4, 4, 25, 100] {
        pass(&mut host, time);
    }
    assert_eq!(host.game().0[1..], ["step 12ms", "step 25ms", "step 40ms"]);
}

#[test]
fn help_lists_the_games_own_keys_first() {
    let (mut host, _) = diary(Step::fixed(1.0));
    host.press("F1 Down");
    assert_eq!(host.take_speech().last().unwrap(), "leave the game: Q");
    host.press("Down Down Down Down Down Down Down Down");
    assert_eq!(host.take_speech(), ["Activate: Enter or Space"]);
}

#[test]
fn an_idle_game_draws_no_frames_and_asks_for_no_wake_ups() {
    let clock = Manual::default();
    let fakes = Fakes::default();
    let mut host = Host::new(
        launch().offer(fakes.offer("plain")),
        puppet(|view| view.add(square("a", 0.0, 0.0, 9.0))),
        clock.clone(),
    )
    .unwrap();
    host.resume(Target::Offscreen);
    host.present();
    clock.advance(ms(100));
    host.press("Escape");
    assert_eq!((host.needs_frame(), host.next_wake(), clock.take_woken()), (false, None, false));
    host.press("Tab");
    assert!(host.needs_frame(), "focus is drawn");
}

#[test]
fn another_thread_wakes_the_loop_with_a_message_or_a_closure() {
    let clock = Manual::default();
    let mut host = Host::new(launch(), Diary::default(), clock.clone()).unwrap();
    let sender = host.sender();
    assert_eq!(sender.call(|_| ()), Err(SendError::SameThread));
    let other = std::thread::spawn(move || {
        sender.send("move").unwrap();
        (sender.call(|diary| (diary.0.last().cloned(), std::thread::current().id())), sender)
    });
    while !other.is_finished() {
        if clock.take_woken() {
            host.tick();
        }
        std::thread::yield_now();
    }
    let (result, sender) = other.join().unwrap();
    assert_eq!(result, Ok((Some("move at 0ns".into()), std::thread::current().id())));
    host.close();
    assert_eq!(sender.send("late"), Err(SendError::Closed));
}

#[test]
fn headless_time_is_simulated_unless_a_real_timer_is_asked_for() {
    for (real_time, seconds) in [(false, 1000.0), (true, 0.2)] {
        let launch = Launch {
            headless: Some(Headless { json: false, real_time }),
            step: Step::fixed(0.001),
            ..launch()
        };
        let mut session = Session::new(launch, Diary::default()).unwrap();
        let start = std::time::Instant::now();
        session.answer(&format!("wait {seconds}"));
        assert_eq!(session.host().game().0[1], "timer at 150ms");
        assert!(!real_time || start.elapsed() >= ms(200));
    }
}

#[derive(Clone, Default, PartialEq)]
struct Race {
    car: Car,
    laps: u64,
    report: String,
    gate_open: Rc<Cell<bool>>,
    views: Rc<Cell<u32>>,
}

#[derive(Clone, Default, PartialEq)]
struct Car {
    distance: u64,
}

impl Game for Race {
    type Key = ();
    type Message = ();

    fn update(&mut self, _: Event<Self>, _: &mut Context<Self>) {}

    fn view(&self, _: &mut View<()>) {
        self.views.update(|views| views + 1);
    }

    fn routines() -> Vec<Routine<Self>> {
        vec![
            Routine::patch(|race: &mut Self| &mut race.car.distance, |_, clock| clock.steps.min(3) * 10),
            Routine::state(|race: &Self, _| Self { laps: race.car.distance / 10, ..race.clone() }),
            Routine::task(|race: Self, _| async move {
                std::future::poll_fn(|_| if race.gate_open.take() { Poll::Ready(()) } else { Poll::Pending })
                    .await;
                Patch::new(|race: &mut Self| &mut race.report, format!("seen at lap {}", race.laps))
            }),
        ]
    }
}

#[test]
fn routines_run_in_order_equal_values_cause_no_view_and_a_late_patch_meets_the_state_as_it_then_is() {
    let clock = Manual::default();
    let mut host =
        Host::new(Launch { step: Step::fixed(10.0), ..launch() }, Race::default(), clock.clone()).unwrap();
    for _ in 0..10 {
        clock.advance(ms(100));
        host.tick();
    }
    assert_eq!((host.game().laps, host.game().views.get()), (3, 4));
    host.game().gate_open.set(true);
    host.tick();
    assert_eq!(
        (host.game().report.as_str(), host.game().car.distance, host.game().views.get()),
        ("seen at lap 1", 30, 5)
    );
}

#[test]
fn a_game_saves_and_loads_by_plain_names_only() {
    direct(&mut host([]), |_, context| {
        assert_eq!(context.load("slot-1"), Ok(None));
        context.save("slot-1", "e4 e5").unwrap();
        assert_eq!(context.load("slot-1"), Ok(Some("e4 e5".into())));
        assert!(context.save("../escape", "x").unwrap_err().to_string().contains("letters, digits"));
    });
}

#[test]
fn a_save_that_is_being_replaced_is_always_whole() {
    let folder = tempfile::tempdir().unwrap();
    let reader = FileStorage::new(folder.path().join("saves"));
    let texts = ["a".repeat(1 << 20), "b".repeat(1 << 19)];
    let mut writer = reader.clone();
    writer.save("game", &texts[0]).unwrap();
    std::thread::scope(|scope| {
        let writing = scope.spawn(|| (0..30).for_each(|turn| writer.save("game", &texts[turn % 2]).unwrap()));
        while !writing.is_finished() {
            assert!(texts.contains(&reader.load("game").unwrap().unwrap()));
        }
    });
    assert_eq!(std::fs::read_dir(folder.path().join("saves")).unwrap().count(), 1);
}
