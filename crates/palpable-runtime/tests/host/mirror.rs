//! The screen reader's tree, as AccessKit's consumer sees it.

use palpable_interact::ReaderProfile;
use palpable_interact::accesskit::{Action, ActionRequest, Rect, Toggled};
use palpable_scene::{Color, Layout, Object, Size, Viewport};

use crate::support::puppet::{Name, Play, host, show};
use crate::support::random::Random;
use crate::support::reader::{Reader, Told};
use crate::support::{seeds, square};

fn card(key: Name) -> Object<Name> {
    square(key, 10.0, 10.0, 20.0)
}

fn hand(label: &str, cards: impl IntoIterator<Item = Object<Name>>) -> Object<Name> {
    Object::zone(label, Layout::List).children(cards)
}

fn many(count: usize) -> Vec<Name> {
    (0..count).map(|key| &*key.to_string().leak()).collect()
}

#[test]
fn removing_the_focused_object_or_its_zone_moves_focus_in_the_same_update() {
    let mut host = host([hand("Hand", [card("a"), card("b")]), card("c")]);
    host.press("Tab");
    let mut reader = Reader::new(&mut host);
    for (objects, focus) in
        [(vec![hand("Hand", [card("b")]), card("c")], "b"), (vec![card("c")], "c"), (vec![], "Test")]
    {
        show(&mut host, objects);
        reader.follow(&mut host);
        assert_eq!(reader.focus(), focus);
    }
}

#[test]
fn a_card_keeps_its_node_when_it_moves_and_its_old_parent_goes() {
    let mut host = host([hand("Hand", [card("ace")]), hand("Table", [card("two")])]);
    let mut reader = Reader::new(&mut host);
    let id = reader.node("ace").id();
    show(&mut host, [hand("Table", [card("two"), card("ace")])]);
    reader.follow(&mut host);
    assert_eq!(
        (reader.node("ace").id(), reader.node("ace").parent().unwrap().label()),
        (id, Some("Table".into()))
    );
}

#[test]
fn order_is_reading_order_and_a_new_name_is_in_the_next_update() {
    let mut host = host([card("a1"), card("b1"), card("c1")]);
    let mut reader = Reader::new(&mut host);
    show(&mut host, [card("a1").z(5), card("b1").label("b1, king"), card("c1")]);
    assert_eq!(reader.follow(&mut host).nodes_sent, 1);
    assert_eq!(reader.labels(), ["Test", "a1", "b1, king", "c1", "Nothing selected"]);
}

#[test]
fn changing_a_colour_sends_nothing() {
    let mut host = host([card("a")]);
    host.press("Tab");
    Reader::new(&mut host);
    for level in 0..100 {
        show(&mut host, [card("a").fill(Color::from_rgb8(level, 0, 0))]);
        assert_eq!(host.mirror_update(), None);
    }
}

#[test]
fn a_change_of_selection_is_spoken_once() {
    let mut host = host([card("a"), card("b")]);
    host.press("Tab");
    let mut reader = Reader::new(&mut host);
    host.press("Enter");
    assert!(reader.follow(&mut host).spoken.is_empty(), "the focused button says that it is pressed");
    assert_eq!(
        (reader.node("a").toggled(), reader.labels().pop().unwrap()),
        (Some(Toggled::True), "a, selected".into())
    );
    host.press("Tab Escape");
    assert_eq!(reader.follow(&mut host).spoken, ["Nothing selected"]);
    assert_eq!(reader.follow(&mut host), Told::default());
}

#[test]
fn bounds_are_in_physical_pixels_and_a_pan_sends_one_node() {
    let mut host = host([card("a")]);
    host.resize(Viewport { size: Size::new(200.0, 200.0), scale_factor: 2.0 });
    let mut reader = Reader::new(&mut host);
    assert_eq!(reader.node("a").bounding_box(), Some(Rect::new(20.0, 20.0, 60.0, 60.0)));
    host.drag((100.0, 100.0), (105.0, 100.0));
    assert_eq!(reader.follow(&mut host).nodes_sent, 1);
    assert_eq!(reader.node("a").bounding_box(), Some(Rect::new(30.0, 20.0, 70.0, 60.0)));
}

#[test]
fn a_readers_action_activates_the_object() {
    let mut host = host([card("a")]);
    let (target_node, target_tree) = Reader::new(&mut host).node("a").locate();
    let request = ActionRequest { action: Action::Click, target_tree, target_node, data: None };
    host.input(palpable_interact::Input::from_request(&request, host.scene().tree()).remove(0));
    assert_eq!(host.game().events, ["activate a by ScreenReader"]);
}

#[test]
fn no_node_has_over_a_hundred_children_and_small_changes_send_few() {
    let keys = many(20_000);
    let mut host = host([hand("Deck", keys[1..].iter().copied().map(card))]);
    let mut reader = Reader::new(&mut host);
    assert!(reader.nodes().iter().all(|node| node.children().count() <= 100));
    host.press("Tab Enter");
    reader.follow(&mut host);
    host.press("Right Enter");
    assert!(reader.follow(&mut host).nodes_sent <= 4);
    show(&mut host, [hand("Deck", keys.iter().copied().map(card))]);
    assert!(reader.follow(&mut host).nodes_sent <= 6);
    assert_eq!(reader.labels()[2..=20_001], keys);
}

#[test]
fn after_random_edits_and_input_the_tree_equals_one_built_from_nothing() {
    let keys = many(260);
    for seed in seeds(25) {
        let mut random = Random::new(seed);
        let mut host = host([]);
        host.set_mirror(Some(ReaderProfile::default()));
        let mut reader = Reader::new(&mut host);
        let mut keys = keys[..random.among(&[4, 12, 260])].to_vec();
        for _ in 0..30 {
            let swap = [(); 2].map(|()| random.rng.usize(..keys.len()));
            keys.swap(swap[0], swap[1]);
            show(&mut host, tangle(&keys, &mut random, 3));
            host.press(random.among(&["Tab", "Right", "Enter", "Escape", "Shift+Tab", "+", "Down Enter"]));
            if !random.one_in(4) {
                reader.follow(&mut host);
                assert_eq!(reader.facts(), Reader::of(host.mirror_snapshot()).facts(), "seed {seed}");
            }
        }
    }
}

/// Most of these keys as objects, in and out of zones and groups.
fn tangle(keys: &[Name], random: &mut Random, depth: u32) -> Vec<Object<Name>> {
    if depth == 0 || keys.len() < 2 {
        let object = |key: &Name| {
            let object = card(key)
                .visible(!random.one_in(20))
                .disabled(random.one_in(20))
                .at((random.among(&[0.0, 0.0, 40.0]), 0.0));
            (!random.one_in(20)).then(|| if random.one_in(20) { object.passing() } else { object })
        };
        return keys.iter().filter_map(object).collect();
    }
    let (inner, outer) = keys[1..].split_at(random.among(&[1, keys.len() / 2, keys.len() - 1]));
    let zone = Object::zone(
        random.among(&["Hand", "Table"]),
        random.among(&[Layout::List, Layout::Form, Layout::Free]),
    );
    let parent = random
        .among(&[
            zone.clone(),
            zone.clone().modal(),
            zone.key(keys[0]),
            Object::group().key(keys[0]),
            card(keys[0]),
        ])
        .visible(!random.one_in(8));
    [vec![parent.children(tangle(inner, random, depth - 1))], tangle(outer, random, depth - 1)].concat()
}
