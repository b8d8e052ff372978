//! Moving by a zone's structure, asking about the board, and hearing things again.

use palpable_runtime::Host;
use palpable_scene::{Layout, Object};
use palpable_shell::Manual;

use crate::support::puppet::{Name, Play, Puppet, direct, host, launch, puppet};
use crate::support::square;

fn cells(layout: Layout) -> Object<Name> {
    let keys = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"];
    Object::zone("Board", layout).children(
        (0..).zip(keys).map(|(at, key)| square(key, f64::from(at % 3 * 20), f64::from(at / 3 * 20), 20.0)),
    )
}

/// What is said for each key.
fn heard(host: &mut Host<Puppet>, keys: &str) -> Vec<String> {
    host.take_speech();
    let step = |key| {
        host.press(key);
        host.take_speech().join(" / ")
    };
    keys.split(' ').map(step).collect()
}

#[test]
fn a_grid_is_read_by_row_column_diagonal_and_neighbours_without_moving() {
    let mut host = host([cells(Layout::Grid { columns: 3 })]);
    host.press("Tab 3");
    assert_eq!(
        heard(&mut host, "W R C X B"),
        [
            "b2. Board. row 2 of 3, column 2 of 3",
            "a2; b2; c2",
            "b1; b2; b3",
            "a1; b2; c3. a3; b2; c1",
            "b1; c1; c2; c3; b3; a3; a2; a1"
        ]
    );
    assert_eq!(heard(&mut host, "PageDown PageUp G G"), ["b3", "b1", "c1", "c2"]);
}

#[test]
fn a_turned_grid_goes_the_other_way_and_a_hex_has_six_ways() {
    let mut turned = host([cells(Layout::Grid { columns: 3 }).turned(true)]);
    turned.press("Tab");
    assert_eq!(heard(&mut turned, "Left Up Ctrl+Home"), ["b1", "b2", "c3"]);
    for (key, to) in [("7", "b1"), ("9", "c1"), ("Left", "a2"), ("Right", "c2"), ("1", "b3"), ("3", "c3")] {
        let mut hex = host([cells(Layout::Hex { columns: 3 })]);
        hex.press("Tab Right Down");
        assert_eq!(heard(&mut hex, key), [to]);
    }
}

#[test]
fn a_graph_follows_its_links_and_a_map_finds_its_borders() {
    let roads = puppet(|view| {
        view.add(cells(Layout::Graph));
        view.links([("a1", "c1"), ("b3", "a1")]);
    });
    let mut graph = Host::new(launch(), roads, Manual::default()).unwrap();
    graph.press("Tab");
    assert_eq!(heard(&mut graph, "B Right Right Left Down"), ["c1; b3", "c1", "", "a1", "b3"]);

    let lands =
        [square("west", 0.0, 0.0, 20.0), square("east", 20.0, 0.0, 20.0), square("isle", 0.0, 25.0, 20.0)];
    let mut map = host([Object::zone("Map", Layout::Free).children(lands)]);
    map.press("Tab");
    assert_eq!(heard(&mut map, "B End B"), ["east", "isle", "No neighbours"]);
}

#[test]
fn hotkeys_kinds_and_details() {
    let pawn = |key| square(key, 0.0, 90.0, 9.0).kind("pawn");
    let hand = [pawn("p").description("One.\nTwo."), square("x", 0.0, 90.0, 9.0), pawn("q")];
    let mut host = host([cells(Layout::List), Object::zone("Hand", Layout::List).hotkey('h').children(hand)]);
    assert_eq!(heard(&mut host, "H D D D K K"), ["Hand / p", "One.", "Two.", "No more", "q", "p"]);
}

#[test]
fn announcements_can_be_stepped_through_until_they_are_cleared() {
    let mut host = host([cells(Layout::List)]);
    direct(&mut host, |_, context| {
        context.announce("One");
        context.announce("Two");
    });
    assert_eq!(heard(&mut host, ". [ [ ] ]"), ["Two", "One", "No more", "Two", "No more"]);
    direct(&mut host, |_, context| context.clear_history());
    assert_eq!(heard(&mut host, "."), ["No more"]);
}

#[test]
fn an_urgent_announcement_is_assertive_and_keeps_its_place() {
    let mut host = host([cells(Layout::List)]);
    let mut reader = crate::support::reader::Reader::new(&mut host);
    direct(&mut host, |_, context| {
        context.announce("Your move");
        context.announce_urgently("Check");
    });
    assert_eq!(reader.follow(&mut host).spoken, ["Your move. Check"]);
    let nodes = reader.nodes();
    let spoken = nodes.iter().find(|node| node.value().is_some()).unwrap();
    assert_eq!(spoken.live(), palpable_interact::accesskit::Live::Assertive);
}

#[test]
fn a_multiple_selection_toggles_and_clears() {
    let mut chosen = palpable_runtime::MultiSelection::default();
    let cause = palpable_interact::Source::Keyboard.into();
    for key in ["a", "b", "c", "a"] {
        chosen.apply(&palpable_runtime::Event::<Puppet>::Activate { key, again: false, cause });
    }
    assert_eq!(chosen.0, ["b", "c"]);
    chosen.apply(&palpable_runtime::Event::<Puppet>::Cancel { cause });
    assert!(chosen.0.is_empty());
}

#[test]
fn among_linked_hexes_each_arrow_is_undone_by_its_opposite_and_rows_and_diagonals_work() {
    const NAMES: [Name; 16] =
        ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p"];
    let place = |at: usize| {
        palpable_scene::Point::new((at % 4 * 20 + at / 4 % 2 * 10) as f64, (at / 4) as f64 * 17.32)
    };
    let game = puppet(move |view| {
        view.graph("Hexes", |graph| {
            graph.extend((0..16).map(|at| square(NAMES[at], place(at).x, place(at).y, 16.0)))
        });
        let pairs = (0..256)
            .map(|pair| (pair / 16, pair % 16))
            .filter(|&(a, b)| a < b && place(a).distance(place(b)) < 21.0);
        view.links(pairs.map(|(a, b)| (NAMES[a], NAMES[b])));
    });
    let mut host = Host::new(launch(), game, Manual::default()).unwrap();
    let mut moves = 0;
    for from in NAMES {
        for (there, back) in
            [("Left", "Right"), ("Right", "Left"), ("Up", "Down"), ("Down", "Up"), ("9", "1"), ("7", "3")]
        {
            direct(&mut host, move |_, context| context.focus(from));
            host.press(there);
            if host.focus() != Some(&from) {
                host.press(back);
                assert_eq!(host.focus(), Some(&from), "{there}");
                moves += 1;
            }
        }
    }
    assert!(moves >= 66, "{moves}");
    direct(&mut host, |_, context| context.focus("f"));
    assert_eq!(heard(&mut host, "R"), ["e; f; g; h"]);
}
