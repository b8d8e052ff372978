//! Scripts, and recordings that replay.

use std::time::Duration;

use palpable::headless::{Answer, Session};
use palpable::runtime::Platform;
use palpable::{
    Clock, Codec, Context, Event, Game, Headless, Input, Launch, Manual, Object, Settings, Shape, Step, View,
};
use palpable_native::Recorder;

use crate::support::logged::logged;
use crate::support::pickers::{offer, on_pickers};
use crate::support::puppet::{launch, puppet};
use crate::support::{INK, square};

/// A game that keeps all that could differ between a run and its replay.
#[derive(Debug, Default, PartialEq)]
struct Log {
    lines: Vec<String>,
    drift: f64,
}

impl Game for Log {
    type Key = (u8, char);
    type Message = String;

    fn ready(&mut self, context: &mut Context<Self>) {
        self.lines.push(format!("seed {}", context.seed()));
        context.after(Duration::from_millis(30), "timer".into());
    }

    fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
        self.lines.push(format!("{event:?} at {:?} under {:?}", context.now(), context.camera()));
        if let Event::Activate { .. } = event {
            let sender = context.sender();
            std::thread::spawn(move || {
                sender.send(format!("a reply\nfrom {:?}", std::thread::current().id()))
            });
        }
    }

    fn input(&mut self, input: &Input, _: &mut Context<Self>) {
        self.lines.push(format!("{input:?}"));
    }

    fn step(&mut self, clock: Clock, _: &mut Context<Self>) {
        self.drift += clock.delta.as_secs_f64();
    }

    fn view(&self, view: &mut View<Self::Key>) {
        view.add(
            Object::new((1, 'a'), "Boat, adrift", Shape::rect(50.0, 50.0)).fill(INK).at((self.drift, 0.0)),
        );
    }

    fn codec() -> Option<Codec<String>> {
        Some(Codec::json())
    }
}

fn a_recording_replays_to_the_same_state(presenter: &str) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let step = Step::Variable { least: Duration::from_millis(3), greatest: Duration::from_millis(50) };
    let real_time = Some(Headless { json: false, real_time: true });
    let mut live = Session::new(
        Launch { step, headless: real_time, record: Some(file.path().into()), ..launch() },
        Log::default(),
    )
    .unwrap();
    let script = "key Shift+Tab|type Hé +|click 20 20|wait 0.06|click 20.25 20 Ctrl+right|resize 90 80 1.5|zoom 5 5 1.1|activate Boat|\
        down 70 70 touch3|move 60 65 touch3|leave|interrupt|pan 1 2|wait 0.06";
    for line in script.split('|') {
        assert_eq!(live.answer(line).error, None, "{line}");
    }
    live.close();
    assert!(live.host().game().lines.iter().any(|line| line.contains("a reply")));

    let recording = std::fs::read_to_string(file.path()).unwrap();
    let (mut replayed, answers) = Session::replay(
        Launch { step, menu_button: false, ..Launch::new("Test").offer(offer(presenter)) },
        Log::default(),
        &recording,
    )
    .unwrap();
    assert!(
        answers.iter().all(|answer| answer.error.is_none() && answer.presenter.as_deref() == Some(presenter))
    );
    assert_eq!(replayed.host().game(), live.host().game());
}
on_pickers!(a_recording_replays_to_the_same_state);

#[test]
fn a_run_that_cannot_be_replayed_says_so_when_recorded_and_when_replayed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let warnings = logged(|| {
        let mut live =
            Session::new(Launch { record: Some(file.path().into()), ..launch() }, puppet(|_| {})).unwrap();
        live.host().sender().send(Box::new(|_, _| {})).unwrap();
        live.report();
    });
    let (_, answers) =
        Session::replay(launch(), puppet(|_| {}), &std::fs::read_to_string(file.path()).unwrap()).unwrap();
    assert!(warnings[0].starts_with("this run cannot be replayed: another thread sent a message"));
    assert_eq!(answers[0].error.as_ref(), Some(&warnings[0]));
}

#[test]
fn a_version_1_recording_replays_and_a_later_one_is_refused() {
    let script = r#"replay {"version":1,"seed":7,"size":[100.0,80.0],"scale_factor":2.0,"saves":{}}
tick 0.040000000
keydown Tab
keyup Tab"#;
    let (mut session, answers) = Session::replay(launch(), Log::default(), script).unwrap();
    assert_eq!((session.host().seed(), session.host().camera().viewport().pixels()), (7, [200, 160]));
    assert_eq!(answers[2].focus.as_deref(), Some("(1, 'a')"));
    let error = Session::replay(launch(), Log::default(), r#"replay {"version":4}"#).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the recording cannot be read: it is version 4, and this game reads up to 3"
    );
}

/// A recording of no input, as a desktop would start it.
fn header_of(mut launch: Launch, platform: &impl Platform) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    launch.record = Some(file.path().into());
    Recorder::start(&mut launch, platform).unwrap();
    std::fs::read_to_string(file.path()).unwrap()
}

#[test]
fn a_replay_has_the_defaults_that_the_system_gave_the_recorded_run() {
    let stark = Settings { high_contrast: true, reduced_motion: true, ..Settings::default() };
    for [recorded, here] in [[&stark, &Settings::default()], [&Settings::default(), &stark]] {
        let header = header_of(Launch { settings: recorded.clone(), ..launch() }, &Manual::default());
        let script = format!("\u{FEFF}# A bug\r\n\r\n{header}");
        let here = Launch { settings: here.clone(), ..launch() };
        let (session, _) = Session::replay(here, Log::default(), &script).unwrap();
        assert_eq!(session.peek().settings(), recorded);
    }
}

#[test]
fn a_replay_has_the_rows_that_the_recorded_runs_settings_panel_had() {
    let rows = |ability: &str| {
        let header = header_of(launch(), &Manual::default());
        let header = header.replace(&format!("\"{ability}\":false"), &format!("\"{ability}\":true"));
        let (_, answers) = Session::replay(launch(), Log::default(), &(header + "key F3\ntree")).unwrap();
        answers[1].tree.len()
    };
    assert!(rows("sound") > rows("neither"));
    assert!(rows("voice") > rows("neither"));
}

#[test]
fn a_game_whose_layout_has_changed_refuses_a_recording_or_warns_of_one_of_version_1() {
    let changed = || Launch { layout: 1, ..launch() };
    let header = header_of(launch(), &Manual::default());
    assert_eq!(
        Session::replay(changed(), Log::default(), &header).unwrap_err().to_string(),
        "the recording is not replayed: it is of layout 0, and the game now has layout 1"
    );
    let old = r#"replay {"version":1,"seed":7,"size":[100.0,80.0],"scale_factor":2.0,"saves":{}}"#;
    let warns_of_layout = |launch| {
        let warnings = logged(|| drop(Session::replay(launch, Log::default(), old).unwrap()));
        warnings.iter().any(|warning| warning.contains("layout of Test has changed"))
    };
    assert!(warns_of_layout(changed()));
    assert!(!warns_of_layout(launch()));
}

fn session() -> Session<crate::support::puppet::Puppet> {
    let squares = [
        square("e2", 0.0, 0.0, 20.0).label("e2, white pawn"),
        square("e4", 0.0, 30.0, 20.0).label("King's pawn, empty").description("A fine square"),
    ];
    Session::new(
        launch().offer(offer("vello-cpu")),
        puppet(move |view| view.list("Board", |list| list.extend(squares.clone()))),
    )
    .unwrap()
}

#[test]
fn a_name_is_a_key_a_label_or_a_label_up_to_its_comma() {
    let mut session = session();
    for name in ["e4", "King's pawn, empty", "King's pawn", "king's PAWN"] {
        session.answer("focus e2");
        assert_eq!(session.answer(&format!("focus {name}")).focus.as_deref(), Some("e4"));
    }
    let answer = serde_json::to_string(&session.answer("activate e2")).unwrap();
    assert_eq!(
        answer,
        r#"{"presenter":"vello-cpu","focus":"e2","selected":["e2"],"said":["e2, white pawn, selected"]}"#
    );
    let tree = [
        "Test [window]",
        "  Board [group]",
        "    e2, white pawn [toggle button, selected, focused]",
        "    King's pawn, empty [button]: A fine square",
    ];
    assert_eq!(session.answer("tree").tree[..4], tree);
}

#[test]
fn a_bad_line_is_answered_with_its_cause_and_changes_nothing() {
    let mut session = session();
    session.answer("activate e2");
    let before = session.answer("");
    let lines = [
        ("dance", "\"dance\" is not a command"),
        ("key Hyper", "\"Hyper\" is not a key"),
        ("click 5", "click needs X Y"),
        ("click 5 NaN", "\"NaN\" is not a number"),
        ("click 5 5 elbow", "not a button"),
        ("focus h9", "no object \"h9\""),
        ("presenter ink", "no presenter called \"ink\"; choose from vello-cpu"),
        ("wait -1", "wait needs a number of seconds"),
        ("resize 1e9 5", "at most 16384"),
        ("screenshot /no/such/folder/a.png", "cannot be written"),
    ];
    for (line, cause) in lines {
        let mut answer: Answer = session.answer(line);
        assert!(answer.error.take().is_some_and(|error| error.contains(cause)), "{line}");
        assert_eq!(answer, before);
    }
}

#[test]
fn a_recording_from_before_the_menu_button_finds_the_board_and_the_tab_order_as_they_were() {
    let game = || {
        puppet(|view| {
            view.add(crate::support::square("a", 0.0, 0.0, 10.0));
            view.fit(palpable::Rect::new(0.0, 0.0, 10.0, 10.0), 0.0);
        })
    };
    let script = r#"replay {"version":1,"seed":7,"size":[400.0,400.0],"scale_factor":1.0,"saves":{}}
click 390 10
key Tab"#;
    let (_, answers) = Session::replay(Launch::new("Test"), game(), script).unwrap();
    assert_eq!((&answers[0].selected[..], answers[1].focus.as_deref()), (&["a".to_owned()][..], Some("a")));
}
