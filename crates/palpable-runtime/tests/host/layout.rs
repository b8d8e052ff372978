//! Panels, dialogs and the newer controls, at sizes from a small phone's up.

use palpable_controls::{Block, Theme, Ui};
use palpable_interact::accesskit::Role;
use palpable_interact::{Input, Modifiers, Pointer, Settings};
use palpable_runtime::{Host, Launch, View};
use palpable_scene::{Color, Object, Paint, Rect, Shape};
use palpable_shell::Manual;

use crate::support::puppet::{Name, Play, Puppet, launch, puppet};
use crate::support::reader::Reader;
use crate::support::square;

fn start(size: (f64, f64), text_scale: f64, view: impl Fn(&mut View<Name>) + 'static) -> Host<Puppet> {
    let settings = Settings { text_scale, ..Settings::default() };
    Host::new(Launch { settings, ..launch().size(size.0, size.1) }, puppet(view), Manual::default()).unwrap()
}

fn in_dialog(content: impl Fn(&Ui) -> Block<Name> + 'static) -> Host<Puppet> {
    start((500.0, 600.0), 1.0, move |view| view.dialog("Test", &content))
}

fn busy(view: &mut View<Name>) {
    view.add(square("board", 0.0, 0.0, 100.0));
    view.board_with_panel(Rect::new(0.0, 0.0, 100.0, 100.0), "Checkmate. White wins", |ui| {
        let lines = (0..30).map(|line| ui.text(&format!("Line {line}")));
        let buttons = ["a", "b", "c", "d", "e", "f"].map(|key| ui.button(key, key));
        ui.column([ui.list("Lines", 500.0, lines), ui.column(buttons)])
    });
}

fn swipe(host: &mut Host<Puppet>, from: (f64, f64), down: f64) {
    let to = (from.0, from.1 + down).into();
    host.input(Input::PointerDown(Pointer::Touch(0), from.into(), Modifiers::default()));
    host.input(Input::PointerMove(Pointer::Touch(0), to));
    host.input(Input::PointerUp(Pointer::Touch(0), to, Modifiers::default()));
}

#[test]
fn the_board_gets_the_room_and_the_status_stays_in_view_at_any_size() {
    let least_boards =
        [((320.0, 320.0), 190.0), ((390.0, 720.0), 380.0), ((640.0, 320.0), 310.0), ((640.0, 450.0), 430.0)];
    for (size, least) in least_boards {
        for text_scale in [1.0, 2.0] {
            let mut host = start(size, text_scale, busy);
            let board = host.box_of("board");
            assert!(board.width() >= least / text_scale, "{size:?} at {text_scale}: {board:?}");
            host.press("Shift+Tab");
            host.press("Shift+Tab");
            let window = host.camera().viewport().size.to_rect();
            for label in ["Checkmate. White wins", "Menu", "f"] {
                let place = host.box_of(label);
                assert!(
                    window.contains_rect(place) && place.intersect(board).is_zero_area(),
                    "{label} in {size:?}"
                );
                assert!(host.scene().tree().hit(&host.camera(), place.center()).is_some());
            }
        }
    }
}

#[test]
fn a_swipe_that_a_list_cannot_take_scrolls_the_panel_and_each_shows_a_bar() {
    let mut host = start((640.0, 320.0), 1.0, busy);
    assert_eq!(host.with_frame(|frame| frame.marks.len()), 4, "two tracks and two thumbs");
    let from = host.box_of("Line 1").center().into();
    let button = host.box_of("a");
    swipe(&mut host, from, -100.0);
    assert_eq!(host.box_of("a"), button);
    swipe(&mut host, from, -2000.0);
    assert!(host.box_of("a").y0 < button.y0 && host.box_of("f").y1 <= 320.0);
}

#[test]
fn a_mouse_with_no_wheel_drags_the_scroll_bar() {
    let mut host = start((640.0, 320.0), 1.0, busy);
    let bar = host.with_frame(|frame| frame.marks[1].region.bounds());
    host.drag(bar.center().into(), (bar.center().x, 600.0));
    assert!(host.box_of("f").y1 <= 320.0);
    assert_eq!(host.game().events, [""; 0]);
}

#[test]
fn enter_presses_the_default_button_and_digits_set_a_stepper() {
    let mut host = in_dialog(|ui| {
        let troops = ui.stepper("troops", "Troops", "5").map(|stepper| stepper.range(5.0, 1.0..=20.0));
        ui.column([troops, ui.button("other", "Other"), ui.default_button("go", "Go")])
    });
    host.press("1 2 9 Enter Space Tab Enter");
    let events = [
        "adjust troops -4",
        "adjust troops 7",
        "adjust troops 4",
        "activate go by Keyboard",
        "adjust troops 1",
        "activate other by Keyboard",
    ];
    assert_eq!(host.game().events, events);
}

#[test]
fn a_slider_follows_the_pointer_in_whole_steps() {
    let mut host = in_dialog(|ui| ui.slider("volume", "Volume", 0.5, 0.0..=1.0, 0.1));
    let track = host.box_of("Volume");
    host.drag(track.center().into(), (track.x1 + 50.0, track.center().y));
    host.click((track.x0 + 2.0, track.center().y));
    host.press("Right");
    assert_eq!(host.game().events, ["adjust volume 5", "adjust volume -5", "adjust volume 1"]);
}

#[test]
fn tabs_radios_and_choices_have_their_roles_and_typing_finds_a_choice() {
    let mut host = in_dialog(|ui| {
        let lands = ["Chad", "Chile", "China", "Côte d'Ivoire", "Cuba", "Peru"].map(|land| (land, land));
        ui.column([
            ui.tabs("Pages", [("rules", "Rules"), ("seats", "Seats")], &"seats"),
            ui.heading("Who"),
            ui.radios("Level", [("easy", "Easy"), ("hard", "Hard")], &"hard"),
            ui.choices("Land", 100.0, lands, None),
        ])
    });
    let reader = Reader::of(host.mirror_snapshot());
    let roles = ["Pages", "Rules", "Who", "Level", "Easy", "Peru"].map(|label| reader.node(label).role());
    assert_eq!(
        roles,
        [Role::TabList, Role::Tab, Role::Heading, Role::RadioGroup, Role::RadioButton, Role::RadioButton]
    );
    assert_eq!(host.take_speech(), ["Test", "Pages", "Seats, selected"]);
    host.press("Tab Tab");
    assert_eq!(host.take_speech(), ["Level", "Hard, selected"]);
    host.press("Tab c o t");
    assert_eq!(host.focus(), Some(&"Côte d'Ivoire"));
}

#[test]
fn a_field_copies_and_cuts() {
    let mut host = in_dialog(|ui| ui.field("name", "Name", "Ann Bo"));
    host.press("Ctrl+C");
    assert_eq!(host.take_copied(), None, "nothing is selected");
    host.press("Shift+Left Shift+Left Ctrl+C");
    assert_eq!(host.take_copied().as_deref(), Some("Bo"));
    host.press("Ctrl+X");
    assert_eq!(host.take_copied().as_deref(), Some("Bo"));
    assert_eq!(host.game().events, ["edit name Ann "]);
}

#[test]
fn what_is_mapped_onto_a_games_own_block_applies() {
    let host = in_dialog(|ui| {
        let die = Object::new("die", "Die", Shape::rect(30.0, 30.0)).fill(Color::BLACK).at((2.0, 2.0));
        ui.row(
            [Block::new(die, (34.0, 34.0)).map(|die| die.label("Six").description("Lucky").disabled(true))],
        )
    });
    let die = host.scene().object("die").unwrap();
    assert_eq!((die.label(), die.description(), die.is_disabled()), ("Six", "Lucky", true));
}

#[test]
fn a_keyless_control_keeps_focus_when_another_comes_before_it() {
    let mut host = in_dialog(|ui| ui.column([ui.text("One"), ui.text("Two")]));
    host.press("Tab");
    host.take_speech();
    crate::support::puppet::direct(&mut host, |puppet, _| {
        puppet.view = std::rc::Rc::new(|view| {
            view.dialog("Test", |ui| ui.column([ui.row([ui.text("New"), ui.text("One")]), ui.text("Two")]));
        });
    });
    host.press("W");
    assert!(host.take_speech()[0].starts_with("Two."));
}

#[test]
fn a_theme_colours_the_toolkits_own_panels_and_captions_too() {
    let surface = Color::from_rgb8(60, 20, 20);
    let launch = Launch::new("Test").theme(Theme { surface, ..Theme::dark() });
    let mut host = Host::new(launch, puppet(|_| {}), Manual::default()).unwrap();
    host.press("F1");
    let nodes = host.scene().tree().root(palpable_scene::Layer::Screen).subtree();
    let paints: Vec<Paint> = nodes.flat_map(|node| node.paints()).map(|(_, paint)| paint.clone()).collect();
    assert!(paints.contains(&surface.into()) && !paints.contains(&Theme::dark().surface.into()));
    assert_eq!(host.interaction().plate_style.ground, surface);
}
