//! Places are a family of like things, and what is left out is told of.

use palpable_svg::{Board, Import};

use crate::objects::{assert_lists, ids, squares, svg};

fn read(body: &str) -> Board {
    Import::default().read(svg(body).as_bytes()).unwrap()
}

fn keys(board: &Board) -> String {
    board.objects().iter().map(|object| object.key.as_str()).collect::<Vec<_>>().join(" ")
}

fn seats(count: usize, y: u32) -> String {
    (0..count).map(|at| format!(r#"<circle cx="{}" cy="{y}" r="4"/>"#, 10 + 10 * at)).collect()
}

#[test]
fn what_is_like_the_named_places_is_one_of_them() {
    let named =
        squares(0, &[r#"id="tx" name="Texas""#, r#"id="ut" name="Utah""#, r#"id="Ohio""#, r#"id="rect9""#]);
    let unlike = r#"<rect x="50" width="10" height="10" fill="blue"/><rect y="50" width="90" height="30"/>"#;
    assert_lists(&Import::default(), &(named + unlike), "tx=Texas ut=Utah Ohio rect9=place 4");
}

#[test]
fn seats_are_found_in_whichever_group_they_lie() {
    let stage = r#"<rect x="120" width="30" height="20"/>"#;
    let body = format!(
        r#"<g id="stalls">{}</g><g id="balcony" fill="red">{}</g>{stage}"#,
        seats(9, 40),
        seats(5, 60)
    );
    let board = read(&body);
    assert_eq!(board.objects().len(), 14);
    assert_eq!(board.objects()[11].label, "row 2, place 3");
}

#[test]
fn captions_lines_backdrops_and_shadows_are_not_places() {
    let body = format!(
        r##"<rect id="sea" width="200" height="100" fill="blue"/><use href="#a" x="1" y="1"/>{}
        <path id="coast" d="M0 50H90L99 70" fill="none" stroke="red"/><text id="heading" y="90">Map</text>
        <rect id="spare" x="300" width="10" height="10"/>"##,
        ids(0, "a b c")
    );
    assert_eq!(keys(&read(&body)), "a b c");
}

#[test]
fn a_line_that_runs_over_places_makes_no_neighbours_and_is_played_if_it_is_named() {
    let river = r#"<path id="r" d="M2 5H15H28" fill="none" stroke="blue"><title>The Danube</title></path>"#;
    let board = read(&(ids(0, "at hu ro") + river));
    assert_eq!(keys(&board), "at hu ro r");
    assert!(board.objects().iter().all(|object| object.neighbours.is_empty()));
}

#[test]
fn a_shape_whose_paint_cannot_be_drawn_is_still_a_place() {
    let board =
        read(r##"<meshgradient id="m"/><rect id="Forest" width="200" height="100" fill="url(#m)"/>"##);
    assert_eq!(keys(&board), "Forest");
    assert!(board.notes()[0].contains("mesh gradient"));
    assert!(board.into_scene().unwrap().hit((9.0, 9.0)).is_some());
}

#[test]
fn a_close_reading_is_named_with_a_selector_that_gives_it() {
    let rows: String = (1..6).map(|row| seats(18, 30 + 10 * row)).collect();
    let body = format!(r#"<rect name="Stage" width="200" height="20"/><g class="stalls">{rows}</g>"#);
    let board = read(&body);
    assert_eq!(board.objects().len(), 1);
    let (_, selector) =
        board.notes()[0].split_once("90 others may be meant; for those, use the selector ").unwrap();
    assert_eq!(Import::default().objects(selector).read(svg(&body).as_bytes()).unwrap().objects().len(), 90);
}

#[test]
fn each_shape_leads_to_a_selector_for_just_its_like() {
    let body = format!(
        r#"<g id="1 odd.id">{}<circle cx="150" cy="50" r="30"/></g><g>{}</g><text y="90">Hi</text><text id="x" x="50" y="90">Ho</text>"#,
        seats(5, 40),
        squares(0, &[r#"id="x""#, r#"id="x""#, ""]),
    );
    let file = svg(&body);
    let import = Import::default();
    let mut counts = Vec::new();
    for shape in import.every_shape(file.as_bytes()).unwrap().objects() {
        let like = import.like(file.as_bytes(), &shape.key).unwrap();
        let board = Import::default().objects(&like.selector).read(file.as_bytes()).unwrap();
        assert!(board.object(&shape.key).is_some(), "{}", like.selector);
        assert_eq!(board.objects().len(), like.count, "{}", like.selector);
        counts.push(like.count);
    }
    assert_eq!(counts[..9], [5, 5, 5, 5, 5, 1, 3, 3, 3]);
}

#[test]
fn words_that_run_over_their_boxes_hide_no_line() {
    let node = |id: &str, x: u32| {
        format!(
            r#"<g id="{id}"><rect x="{x}" y="9" width="30" height="20"/><text x="{x}" y="24">{id} of the kings</text></g>"#
        )
    };
    let board =
        read(&format!(r#"{}{}<path d="M30 19H90" stroke="red"/>"#, node("Hall", 0), node("Tomb", 90)));
    assert_eq!(board.objects()[0].neighbours, ["Tomb"]);
}
