//! The game as a document.

use palpable_interact::{Contents, Summary};
use palpable_runtime::Host;
use palpable_scene::{Layout, Object, Role};

use crate::support::puppet::{Name, Play, Puppet, host};
use crate::support::square;

fn summary(host: &Host<Puppet>) -> Summary {
    Summary::new(host.scene().tree(), host.interaction())
}

fn grid(labels: [Name; 4]) -> Object<Name> {
    Object::zone("Board", Layout::Grid { columns: 2 })
        .children(labels.map(|label| square(label, 0.0, 0.0, 9.0)))
}

/// The headers of the columns and of the rows, and the first cell.
fn table(zone: Object<Name>) -> (String, String, String) {
    let Contents::Table { columns, rows } = summary(&host([zone])).zones.remove(0).contents else {
        panic!("a grid is a table");
    };
    let headers: Vec<&str> = rows.iter().map(|(header, _)| header.as_str()).collect();
    (columns.join(" "), headers.join(" "), rows[0].1[0].clone())
}

#[test]
fn a_grids_headers_come_from_its_coordinates_as_the_player_sees_it() {
    let chess = ["a10, rook", "b10, empty", "a9, empty", "b9, king"];
    assert_eq!(table(grid(chess)), ("a b".into(), "10 9".into(), "a10, rook".into()));
    assert_eq!(table(grid(chess).turned(true)), ("b a".into(), "9 10".into(), "b9, king".into()));
    let seats = ["Row 7 seat 1", "Row 7 seat 2", "Row 8 seat 1", "Row 8 seat 2"];
    assert_eq!(table(grid(seats)), ("1 2".into(), "7 8".into(), "Row 7 seat 1".into()));
    assert_eq!(table(grid(["Oak", "Ash", "Elm", "Yew"])), ("1 2".into(), "1 2".into(), "Oak".into()));
}

#[test]
fn it_has_the_status_and_each_kind_but_no_concealed_kind() {
    let hidden = square("card", 0.0, 0.0, 9.0).kind("ace").concealed(true);
    let score = square("3 points", 0.0, 0.0, 9.0).role(Role::Readout);
    let mut host = host([grid(["a2, pawn", "b2, empty", "a1, pawn", "b1, king"]), hidden, score]);
    host.press("Tab Enter");
    let summary = summary(&host);
    assert_eq!(summary.status, ["3 points", "a2, pawn, selected"]);
    assert_eq!(summary.kinds, ["pawn: a2, a1", "empty: b2", "king: b1"]);
}

#[test]
fn it_leaves_out_what_a_dialog_shuts_out_and_counts_what_is_too_much() {
    let keys = (0..2500).map(|key| &*key.to_string().leak());
    let mut host =
        host([Object::zone("Deck", Layout::List).children(keys.map(|key| square(key, 0.0, 0.0, 9.0)))]);
    assert_eq!(summary(&host).zones[0].rest.as_deref(), Some("and 500 more"));
    host.press("/");
    assert_eq!(summary(&host).zones.iter().map(|zone| &zone.label).collect::<Vec<_>>(), ["Find", "Matches"]);
}
