//! Imported boards as they are drawn, and as games use them.

use palpable::svg::{Board, Hits, Import};
use palpable::{Color, Host, Manual, Object, Shape};

use crate::support::INK;
use crate::support::pickers::{Picker, camera};
use crate::support::puppet::{launch, puppet};
use crate::support::scene_of;

pub(crate) fn svg(body: &str) -> String {
    let namespaces =
        r#"xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape""#;
    format!(r#"<svg {namespaces} viewBox="0 0 200 100">{body}</svg>"#)
}

/// Squares of side 10 in a row from `first`, each with these attributes.
fn squares(first: usize, attributes: &[&str]) -> String {
    (first..)
        .zip(attributes)
        .map(|(at, attributes)| format!(r#"<rect x="{}" width="10" height="10" {attributes}/>"#, at * 10))
        .collect()
}

fn ids(first: usize, ids: &str) -> String {
    let attributes: Vec<String> = ids.split(' ').map(|id| format!(r#"id="{id}""#)).collect();
    squares(first, &attributes.iter().map(String::as_str).collect::<Vec<_>>())
}

pub(crate) fn listing(board: &Board) -> String {
    board
        .objects()
        .iter()
        .map(|object| {
            if object.key == object.label {
                object.key.clone()
            } else {
                format!("{}={}", object.key, object.label)
            }
        })
        .collect::<Vec<_>>()
        .join(" ")
}

#[track_caller]
fn assert_lists(import: &Import, body: &str, expected: &str) {
    assert_eq!(listing(&import.read(svg(body).as_bytes()).unwrap()), expected);
}

/// The keys at points along the line y = 5.
fn hits(import: &Import, body: &str, xs: &[f64]) -> String {
    let scene = import.read(svg(body).as_bytes()).unwrap().into_scene().unwrap();
    xs.iter().map(|&x| scene.hit((x, 5.0)).map_or("-", String::as_str)).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_missing_or_repeated_id_gives_a_key_by_place_and_the_repeat_keeps_its_style() {
    let body = format!(
        "<style>#a {{ fill: red }}</style>{}",
        squares(0, &[r#"id="a""#, r#"id="a""#, r#"class="square dark f8""#, r#"class="square dark""#])
    );
    assert_lists(
        &Import::default().objects("svg > rect"),
        &body,
        "a=a, place 1 @3=a, place 2 @4=f8, square, dark @5=place 4",
    );
    let scene = Import::default().read(svg(&body).as_bytes()).unwrap().into_scene().unwrap();
    assert_eq!(Picker::new("vello-cpu").draw(&scene, camera(40.0, 10.0)).pixel(15, 5), [255, 0, 0, 255]);
}

#[test]
fn a_board_is_made_playable_unless_browser_rules_are_asked_for() {
    let body = format!(
        r#"{}<rect width="10" height="10"/><g style="display:none">{}</g><path id="half" d="M30 0h10v10h-10zM40 0h10v10h-10" fill="none"/>"#,
        squares(0, &[r#"id="covered""#, r#"id="hollow" fill="none""#]),
        ids(2, "hidden")
    );
    let import = Import::default().objects("[id]");
    let xs = [5.0, 15.0, 25.0, 35.0, 45.0];
    assert_eq!(hits(&import, &body, &xs), "covered hollow hidden half -");
    assert_eq!(hits(&Import { hits: Some(Hits::Browser), ..import.clone() }, &body, &xs), "- - - - -");
    let scene = import.read(svg(&body).as_bytes()).unwrap().into_scene().unwrap();
    assert_eq!(Picker::new("vello-cpu").draw(&scene, camera(40.0, 10.0)).pixel(25, 5), [255; 4]);
}

#[test]
fn a_game_amends_a_boards_objects_and_adds_its_own_pieces_on_top() {
    let board = Import::default()
        .read(
            svg(&format!(
                r#"<g id="isles" transform="scale(2)">{}</g>"#,
                squares(0, &["", r#"fill="none""#])
            ))
            .as_bytes(),
        )
        .unwrap();
    let game = puppet(move |view| {
        view.memo("map", (), |view| view.add(board.to_object(|key| &*key.leak())));
        view.amend("isles").label("Isles, red").fill(Color::from_rgb8(255, 0, 0)).translate((0.0, 30.0));
        view.add(Object::new("army", "Army", Shape::circle(3.0)).fill(INK).at((10.0, 40.0)));
    });
    let host = Host::new(launch(), game, Manual::default()).unwrap();
    assert_eq!(
        [(5.0, 5.0), (30.0, 40.0), (10.0, 40.0)].map(|at| host.scene().hit(at).copied()),
        [None, Some("isles"), Some("army")]
    );
    assert_eq!(host.scene().object("isles").unwrap().label(), "Isles, red");
    assert_eq!(
        Picker::new("vello-cpu").draw(host.scene(), camera(50.0, 50.0)).pixel(30, 40),
        [255, 0, 0, 255]
    );
}

#[test]
fn art_is_taken_by_id_from_a_sheet_whether_drawn_or_only_defined() {
    let file = svg(
        r#"<symbol id="disc" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol><g fill="red" transform="translate(90 9)"><rect id="bar" width="40" height="10"/></g>"#,
    );
    let sheet = Import::default().sheet(file.as_bytes(), ["disc", "bar"]).unwrap();
    let piece = |id: &'static str, x| {
        Object::compound(id, id).at((x, 10.0)).child(sheet.get(id).unwrap().part((20.0, 20.0)))
    };
    let scene = scene_of([piece("disc", 10.0), piece("bar", 40.0)]);
    assert_eq!(
        [(10.0, 19.0), (1.0, 1.0), (49.0, 12.0), (49.0, 13.0)].map(|at| scene.hit(at).copied()),
        [Some("disc"), None, Some("bar"), None]
    );
    assert_eq!(Picker::new("vello-cpu").draw(&scene, camera(50.0, 20.0)).pixel(40, 10), [255, 0, 0, 255]);
    assert!(
        Import::default().sheet(file.as_bytes(), ["absent"]).unwrap_err().to_string().contains("\"absent\"")
    );
}
