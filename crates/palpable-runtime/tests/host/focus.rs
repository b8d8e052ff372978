//! Pointer and keyboard, as a player uses them.

use palpable_interact::{Assist, Input, Modifiers, Pointer};
use palpable_runtime::Host;
use palpable_scene::{Layout, Object, Point, Rect, Shape, Vec2};
use palpable_shell::Manual;

use crate::support::puppet::{Name, Play, Puppet, direct, host, launch, puppet, show};
use crate::support::random::Random;
use crate::support::{INK, seeds, square};

fn row() -> [Object<Name>; 3] {
    [square("a", 0.0, 0.0, 20.0), square("b", 30.0, 0.0, 20.0), square("c", 60.0, 0.0, 20.0)]
}

/// Where focus is after each key.
fn trail(host: &mut Host<Puppet>, keys: &str) -> String {
    let step = |key| {
        host.press(key);
        host.focus().copied().unwrap_or("-")
    };
    keys.split(' ').map(step).collect::<Vec<_>>().join(" ")
}

#[test]
fn focus_is_brought_out_from_under_a_panel() {
    let game = crate::support::puppet::puppet(|view| {
        view.list("Row", |row| row.extend([square("a", 0.0, 0.0, 40.0), square("b", 130.0, 0.0, 40.0)]));
        view.fit(
            palpable_scene::Rect::new(0.0, 0.0, 100.0, 200.0),
            palpable_scene::kurbo::Insets::new(0.0, 0.0, 100.0, 0.0),
        );
    });
    let mut host = palpable_runtime::Host::new(
        crate::support::puppet::launch(),
        game,
        palpable_shell::Manual::default(),
    )
    .unwrap();
    host.press("Tab Right");
    assert!((host.camera().scene_to_window() * palpable_scene::Point::new(170.0, 0.0)).x <= 100.0);
}

#[test]
fn the_first_tab_or_arrow_lands_on_the_selection_else_the_first_object() {
    let mut cold = host(row());
    cold.press("Tab");
    assert_eq!((cold.take_speech(), cold.focus()), (vec!["a".to_owned()], Some(&"a")));

    let mut resumed = host([Object::zone("Row", Layout::List).children(row())]);
    direct(&mut resumed, |puppet, _| puppet.selection.set(Some("c")));
    resumed.take_speech();
    resumed.press("Left");
    assert_eq!(resumed.take_speech(), ["Row", "c, selected"]);
}

#[test]
fn a_zone_is_one_tab_stop_that_remembers_its_place_and_loose_objects_are_one_each() {
    let form = Object::zone("Form", Layout::Form)
        .children([square("x", 0.0, 50.0, 9.0), square("y", 20.0, 50.0, 9.0)]);
    let mut host =
        host([Object::zone("Row", Layout::List).children(row()), form, square("z", 0.0, 90.0, 9.0)]);
    assert_eq!(trail(&mut host, "Tab Right Tab Tab Tab Tab Shift+Tab"), "a b x y z b z");
}

#[test]
fn a_list_wraps_and_a_grid_stops_at_its_edges() {
    assert_eq!(
        trail(&mut host([Object::zone("Row", Layout::List).children(row())]), "Tab Left Down End Home"),
        "a c a c a"
    );
    let cells = ["a1", "b1", "c1", "a2", "b2", "c2"].map(|key| square(key, 0.0, 0.0, 9.0));
    let mut grid = host([Object::zone("Grid", Layout::Grid { columns: 3 }).children(cells)]);
    assert_eq!(
        trail(&mut grid, "Tab Left Up Right Down Down End Right Home Ctrl+Home Ctrl+End"),
        "a1 a1 a1 b1 b2 b2 c2 c2 a2 a1 c2"
    );
}

#[test]
fn arrows_alone_reach_every_object_of_a_free_zone_from_every_other() {
    for seed in seeds(30) {
        let mut random = Random::new(seed);
        let count = random.rng.usize(2..60);
        let keys: Vec<Name> = (0..count).map(|key| &*key.to_string().leak()).collect();
        let disc = |key: &Name| {
            let cluster = random.among(&[0.0, 0.0, 900.0, -4000.0]);
            let spread = random.among(&[0.0, 5.0, 300.0]);
            Object::new(*key, *key, Shape::circle(3.0))
                .fill(INK)
                .at(Point::new(cluster, cluster / 3.0) + random.offset(spread))
        };
        let mut host =
            host([Object::zone("Map", Layout::Free).children(keys.iter().map(disc).collect::<Vec<_>>())]);
        let mut step = |from: usize, arrow| {
            host.input(Input::Assist(Assist::Focus, host.scene().id(&keys[from]).unwrap()));
            host.press(arrow);
            host.focus().unwrap().parse::<usize>().unwrap()
        };
        let links: Vec<[usize; 4]> =
            (0..count).map(|from| ["Left", "Right", "Up", "Down"].map(|arrow| step(from, arrow))).collect();
        for start in 0..count {
            let mut reached = std::collections::BTreeSet::from([start]);
            for _ in 0..count {
                reached.extend(reached.clone().into_iter().flat_map(|at| links[at]));
            }
            assert_eq!(reached.len(), count, "seed {seed}");
        }
    }
}

#[test]
fn hidden_objects_leave_the_tab_order_and_lose_focus_to_their_nearest_neighbour() {
    let objects = |c_shown| {
        let [a, b, c] = row();
        [a, Object::group().visible(false).child(b), c.visible(c_shown), square("far", 150.0, 150.0, 9.0)]
    };
    let mut host = host(objects(true));
    assert_eq!(trail(&mut host, "Tab Tab"), "a c");
    show(&mut host, objects(false));
    assert_eq!(host.focus(), Some(&"a"));
}

#[test]
fn enter_and_space_activate_and_escape_cancels_and_keeps_focus() {
    let mut host = host(row());
    host.press("Tab Enter Space");
    assert_eq!(host.selected(), [&"a"]);
    host.press("Escape");
    assert_eq!((host.focus(), host.selected().len()), (Some(&"a"), 0));
    assert_eq!(host.game().events, ["activate a by Keyboard", "activate a again by Keyboard", "cancel"]);
}

#[test]
fn a_press_activates_on_release_over_the_same_object_only() {
    let mut host = host(row());
    host.drag((5.0, 5.0), (15.0, 15.0));
    host.drag((35.0, 5.0), (65.0, 5.0));
    host.drag((35.0, 5.0), (35.0, 95.0));
    host.click((100.0, 100.0));
    assert_eq!(host.game().events, ["activate a by Mouse", "empty 100 100"]);
    assert_eq!((host.focus(), host.selected()), (Some(&"a"), vec![&"a"]));
}

#[test]
fn a_disabled_object_blocks_and_takes_focus_but_is_not_activated() {
    let mut host = host([square("under", 0.0, 0.0, 50.0), square("off", 0.0, 0.0, 20.0).disabled(true)]);
    host.click((5.0, 5.0));
    host.press("Enter");
    assert_eq!((host.take_speech(), host.game().events.len()), (vec!["off, unavailable".to_owned()], 0));
}

#[test]
fn a_finger_finds_an_object_that_it_just_misses_and_a_mouse_does_not() {
    let mut host = host(row());
    host.click((5.0, 27.0));
    for change in [Input::PointerDown, Input::PointerUp] {
        host.input(change(Pointer::Touch(1), Point::new(5.0, 27.0), Modifiers::default()));
    }
    assert_eq!(host.game().events, ["empty 5 27", "activate a by Touch"]);
}

#[test]
fn dragging_empty_space_pans_the_wheel_zooms_and_focus_is_brought_back_into_view() {
    let mut host = host(row());
    host.drag((100.0, 100.0), (150.0, 130.0));
    assert_eq!(host.camera().scene_to_window().translation(), Vec2::new(50.0, 30.0));
    host.input(Input::Zoom(Point::new(60.0, 40.0), 4.0));
    assert_eq!(host.camera().window_to_scene() * Point::new(60.0, 40.0), Point::new(10.0, 10.0));
    assert!(host.game().events.is_empty());
    host.press("Shift+Tab");
    assert!(host.camera().visible().contains_rect(Rect::new(60.0, 0.0, 80.0, 20.0)));
}

#[test]
fn two_fingers_pinch_and_activate_nothing() {
    let mut host = host(row());
    let held = Modifiers::default();
    host.input(Input::PointerDown(Pointer::Touch(1), Point::new(10.0, 10.0), held));
    host.input(Input::PointerDown(Pointer::Touch(2), Point::new(40.0, 10.0), held));
    host.input(Input::PointerMove(Pointer::Touch(2), Point::new(70.0, 10.0)));
    host.input(Input::PointerUp(Pointer::Touch(2), Point::new(70.0, 10.0), held));
    host.input(Input::PointerUp(Pointer::Touch(1), Point::new(10.0, 10.0), held));
    assert_eq!((host.camera().zoom(), host.game().events.len()), (2.0, 0));
}

#[test]
fn a_view_can_lock_or_bound_the_camera() {
    let page = Rect::new(0.0, 0.0, 100.0, 100.0);
    let game = |locked: bool| {
        puppet(move |view| {
            view.fit(page, 0.0);
            if locked { view.lock_camera() } else { view.bound_camera(page) }
        })
    };
    for (locked, middle) in [(true, (50.0, 50.0)), (false, (0.0, 50.0))] {
        let mut host = Host::new(launch(), game(locked), Manual::default()).unwrap();
        host.drag((0.0, 0.0), (900.0, 0.0));
        assert_eq!(host.camera().visible().center(), middle.into());
    }
}
