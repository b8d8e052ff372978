//! Controls, modal zones and the panels.

use palpable_interact::accesskit::Role;
use palpable_interact::{Assist, Input, ReaderProfile, Settings};
use palpable_runtime::{Context, Event, Game, Host, Launch, View};
use palpable_scene::{Layout, Object, Point};
use palpable_shell::Manual;

use crate::support::puppet::{Name, Play, host, show};
use crate::support::random::Random;
use crate::support::reader::Reader;
use crate::support::{seeds, square};

#[derive(Default)]
struct Setup {
    name: String,
    players: i32,
    hints: bool,
    activated: Vec<String>,
}

impl Game for Setup {
    type Key = String;
    type Message = ();

    fn update(&mut self, event: Event<Self>, _: &mut Context<Self>) {
        match event {
            Event::Edit { text, .. } => self.name = text,
            Event::Adjust { by, .. } => self.players += by,
            Event::Activate { key, .. } if key == "hints" => self.hints ^= true,
            Event::Activate { key, .. } => self.activated.push(key),
            Event::Message(()) => self.activated.push("command".into()),
            _ => {}
        }
    }

    fn view(&self, view: &mut View<String>) {
        let ui = view.ui();
        let maps = (0..40).map(|map| ui.button(format!("map {map}"), &format!("Map {map}")));
        let options = [
            ui.stepper("players".into(), "Players", &self.players.to_string()),
            ui.toggle("hints".into(), "Hints", self.hints),
            ui.readout("score".into(), "Score 0"),
        ];
        let page = ui.column([
            ui.field("name".into(), "Name", &self.name),
            ui.row(options),
            ui.list("Maps", 120.0, maps),
        ]);
        view.screen(|view| view.add(page.at((0.0, 0.0))));
    }

    fn commands(&self) -> Vec<palpable_runtime::KeyCommand<()>> {
        vec![palpable_runtime::KeyCommand::new('n', "New game", ())]
    }
}

fn setup(text_scale: f64) -> Host<Setup> {
    let launch = Launch {
        settings: Settings { text_scale, ..Settings::default() },
        ..Launch::new("Setup").size(480.0, 600.0)
    };
    Host::new(launch, Setup::default(), Manual::default()).unwrap()
}

fn type_in<G: Game>(host: &mut Host<G>, text: &str) {
    for letter in text.chars() {
        for input in [
            Input::key(letter),
            Input::Text(letter.into()),
            Input::KeyUp(palpable_interact::Chord::from(letter).key()),
        ] {
            host.input(input);
        }
    }
}

fn middle(host: &Host<Setup>, key: &str) -> Point {
    host.scene().tree().node(host.scene().id(key).unwrap()).unwrap().center()
}

#[test]
fn each_control_has_its_role_and_takes_its_keys() {
    let mut host = setup(1.0);
    let reader = Reader::of(host.mirror_snapshot());
    let roles = ["Name", "Players", "Map 0"].map(|label| reader.node(label).role());
    assert_eq!(roles, [Role::TextInput, Role::SpinButton, Role::Button]);
    host.press("Tab Tab Right Right Left");
    assert_eq!(host.take_speech(), ["Players, 1"]);
    host.input(Input::Assist(Assist::Increment, host.scene().id("players").unwrap()));
    host.press("Tab Space");
    assert_eq!(host.take_speech(), ["Hints, on"]);
    host.press("Tab Enter Tab Enter");
    assert_eq!((host.game().players, &host.game().activated[..]), (2, &["map 0".to_owned()][..]));
}

#[test]
fn a_field_takes_keys_before_the_game_and_edits_at_its_caret() {
    let mut host = setup(1.0);
    host.press("Tab");
    type_in(&mut host, "nowt");
    host.press("Left Backspace");
    host.input(Input::Compose("e".into()));
    assert_eq!(host.game().activated, [""; 0]);
    for input in [Input::Compose(String::new()), Input::Text("é".into())] {
        host.input(input);
    }
    assert_eq!(host.game().name, "noét");
    host.press("Tab N");
    assert_eq!((&host.game().activated[..], host.caret()), (&["command".to_owned()][..], None));
}

#[test]
fn a_list_scrolls_to_its_focus_and_hits_follow() {
    let mut host = setup(1.0);
    let top = middle(&host, "map 0").y;
    host.press("Shift+Tab Shift+Tab End");
    let last = middle(&host, "map 39");
    assert!((top..top + 120.0).contains(&last.y), "{top} {last}");
    host.click(last.into());
    assert_eq!(host.game().activated, ["map 39"]);
}

#[test]
fn a_row_breaks_when_its_text_grows() {
    let apart = |scale| middle(&setup(scale), "score").y - middle(&setup(scale), "players").y;
    assert!(apart(1.0).abs() < 1.0 && apart(2.0) > 40.0);
}

#[test]
fn a_modal_zone_keeps_focus_and_the_pointer_then_gives_focus_back() {
    let board = || [square("e7", 0.0, 0.0, 20.0), square("e8", 30.0, 0.0, 20.0)];
    let choices: [Name; 4] = ["queen", "rook", "bishop", "knight"];
    let mut host = host(board());
    host.press("Tab Tab");
    let dialog = Object::zone("Promote", Layout::Form)
        .modal()
        .children(choices.map(|key| square(key, 0.0, 90.0, 20.0)));
    show(&mut host, [&board()[..], &[dialog]].concat());
    for expected in ["rook", "bishop", "knight", "queen", "rook"] {
        host.press("Tab");
        assert_eq!(host.focus(), Some(&expected));
    }
    host.click((5.0, 5.0));
    assert_eq!(host.game().events, [""; 0]);
    show(&mut host, board());
    assert_eq!(host.focus(), Some(&"e8"));
}

#[test]
fn find_goes_to_what_is_typed_and_the_game_hears_nothing_of_the_panel() {
    let mut host = host(["Norway", "Chile", "China"].map(|key| square(key, 0.0, 0.0, 9.0)));
    host.press("Tab");
    type_in(&mut host, "/chin");
    assert_eq!(host.take_speech(), ["Chile", "China", "Find", "Name or coordinate, chin"]);
    host.press("Enter");
    assert_eq!((host.take_speech(), host.focus()), (vec!["China".to_owned()], Some(&"China")));
    host.press("F1 Down Enter F3 Escape");
    assert_eq!((host.focus(), host.game().events.len()), (Some(&"China"), 0));
}

#[test]
fn after_random_input_to_controls_and_panels_the_tree_equals_one_built_from_nothing() {
    let keys =
        "Tab Tab Tab Shift+Tab Left Right Down End Enter Backspace Escape F1 F3 Ctrl+F Ctrl+A".split(' ');
    let keys: Vec<&str> = keys.collect();
    for seed in seeds(8) {
        let mut random = Random::new(seed);
        let mut host = setup(1.0);
        host.set_mirror(Some(ReaderProfile::default()));
        let mut reader = Reader::new(&mut host);
        for step in 0..80 {
            match random.rng.u8(..6) {
                0 => type_in(&mut host, "ma"),
                1 => host.click((random.rng.f64() * 480.0, random.rng.f64() * 600.0)),
                _ => host.press(random.among(&keys)),
            }
            host.take_speech();
            reader.follow(&mut host);
            let fresh = Reader::of(host.mirror_snapshot());
            assert_eq!(
                (reader.facts(), reader.focus()),
                (fresh.facts(), fresh.focus()),
                "seed {seed}, step {step}"
            );
        }
    }
}
