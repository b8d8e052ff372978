//! Labels are what a sighted person reads.

use palpable_svg::{Import, Labels};

use crate::objects::{squares, svg};

fn labels_by(import: &Import, body: &str) -> Vec<String> {
    import.read(svg(body).as_bytes()).unwrap().objects().iter().map(|object| object.label.clone()).collect()
}

fn labels(body: &str) -> Vec<String> {
    labels_by(&Import::default(), body)
}

/// Two rooms with these attributes, and with "Hall" and "Study" drawn on them.
fn rooms(first: &str, second: &str) -> String {
    format!(
        r#"<rect width="90" height="60" {first}/><rect x="100" width="90" height="60" {second}/>
        <text x="20" y="30">Hall</text><text x="120" y="30">Study</text>"#
    )
}

#[test]
fn drawn_words_beat_a_machines_name_but_not_a_persons() {
    assert_eq!(labels(&rooms("id='room-101'", "id='room-102'")), ["Hall", "Study"]);
    assert_eq!(labels(&rooms("name='r1'", "name='r2'")), ["Hall", "Study"]);
    assert_eq!(labels(&rooms("name='West wing'", "name='East wing'")), ["West wing", "East wing"]);
    let signs = r#"<g id="s-910gabc_label"><text y="30">Mill Lane</text></g><g id="s-940gxyz_label"><text y="70">West Quay</text></g>"#;
    assert_eq!(labels(signs), ["Mill Lane", "West Quay"]);
}

#[test]
fn lines_of_a_caption_are_words_apart_and_kerned_letters_are_not() {
    let body = r#"<g><rect width="90" height="60"/><text y="20"><tspan x="5">North</tspan><tspan x="5" dy="1.2em">America</tspan></text></g>
        <g><rect x="100" width="90" height="60"/><text><tspan x="105" y="20">A</tspan><tspan x="116" y="20">frica</tspan></text></g>"#;
    assert_eq!(labels(body), ["North America", "Africa"]);
    assert_eq!(labels(&body.replace("North", "北").replace("America", "米"))[0], "北米");
}

#[test]
fn the_source_of_labels_can_be_named() {
    let body = rooms("name='West wing' data-use='Dining'", "name='East wing' data-use='Reading'");
    let from = |source: &str| Import { label_from: Some(source.into()), ..Import::default() };
    assert_eq!(labels_by(&from("text"), &body), ["Hall", "Study"]);
    assert_eq!(labels_by(&from("data-use"), &body), ["Dining", "Reading"]);
    let error = from("data-usage").read(svg(&body).as_bytes()).unwrap_err().to_string();
    assert!(error.contains("no object with \"data-usage\""), "{error}");
}

#[test]
fn markup_data_and_automatic_names_are_never_read_out() {
    let names = [
        r#"name='{"name": "Vault", "locked": true}'"#,
        r#"name='Gallery {"floor": 2}'"#,
        "name='&lt;b>Map&lt;/b>&lt;br/>room'",
        "name='x &lt; y'",
        "id='Guinea-Bissau'",
        "id='Union'",
        r#"name='{"floor": 2}'"#,
        "id='Star 1'",
        "id='Tracé_7'",
        "id='fPfulMlJUl1dtLb1NGyk-3'",
    ];
    let made_up = ["place 7", "place 8", "place 9", "place 10"];
    let expected =
        [&["Vault", "Gallery", "Map room", "x < y", "Guinea-Bissau", "Union"][..], &made_up].concat();
    assert_eq!(labels(&squares(0, &names)), expected);
}

#[test]
fn places_with_no_name_are_called_by_row_and_by_what_the_others_are() {
    let seat = |id: &str, x: u32, y: u32| format!(r#"<circle id="{id}" cx="{x}" cy="{y}" r="5"/>"#);
    let body =
        [seat("seat-a1", 20, 20), seat("seat-a2", 40, 20), seat("circle4", 40, 41), seat("circle5", 20, 39)];
    assert_eq!(labels(&body.concat()), ["seat a1", "seat a2", "row 2, seat 2", "row 2, seat 1"]);
}

#[test]
fn a_written_table_reads_back_the_same_and_holds_no_formula() {
    let body = r#"<rect id="a, b" aria-label="=1+1" width="20" height="20"><desc>Says "hi", twice</desc></rect>
        <rect x="60" width="20" height="20"/><rect id="007" aria-label="'-Côte" x="120" width="20" height="20"/>
        <path d="M20 10H60" stroke="red"/><path d="M80 10H120" stroke="red"/>"#;
    let import = Import::default().objects("rect");
    let board = import.read(svg(body).as_bytes()).unwrap();
    assert_eq!(board.objects()[1].neighbours, ["a, b", "007"]);
    let table = board.to_labels_table();
    assert!(table.contains(",'=1+1,") && table.contains("\n'@3,"), "{table}");
    let with = |table: &str| {
        let labels = Some(Labels::read(table.as_bytes()).unwrap());
        Import { labels, ..import.clone() }.read(svg(body).as_bytes()).unwrap()
    };
    assert_eq!(with(&table).objects(), board.objects());
    let edited = with(&table.replace("place 2", "Bridge"));
    assert_eq!((edited.objects()[1].label.as_str(), edited.notes().len()), ("Bridge", 0));
    assert_eq!(
        with("'@3,Bridge").objects()[1].neighbours.len(),
        2,
        "a table with no neighbours takes none away"
    );
}
