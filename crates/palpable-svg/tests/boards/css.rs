//! What the pictures and edge cases that are held to Chromium's cannot show.

use palpable_scene::{Camera, Viewport};
use palpable_svg::{Board, Import, export};

use crate::svg;

fn read(body: &str) -> Board {
    Import::default().objects("[id]").read(svg(body).as_bytes()).unwrap()
}

/// All that a board draws, as text.
fn drawing(board: Board) -> String {
    export(&board.into_scene().unwrap(), &Camera::new(Viewport::new(200.0, 200.0)), "")
}

#[test]
fn surveyed_coordinates_keep_their_digits() {
    let shapes = r#"<path id="west" d="M2500001.1 5600001.1H2500005.2V5600008.9H2500001.1Z"/>
        <rect id="east" x="2500005.2" y="5600001.1" width="4.1" height="7.8"/>"#;
    let size = r#"xmlns="http://www.w3.org/2000/svg" width="400" height="400""#;
    let files = [
        format!(r#"<svg {size} viewBox="2500000 5600000 10 10">{shapes}</svg>"#),
        format!(
            r#"<svg {size} viewBox="2500000 -5600010 10 10"><g transform="scale(1 -1)">{shapes}</g></svg>"#
        ),
        format!(r#"<svg {size}><g transform="scale(40) translate(-2500000 -5600000)">{shapes}</g></svg>"#),
    ];
    for file in files {
        let scene = Import::default().read(file.as_bytes()).unwrap().into_scene().unwrap();
        let key = |point| scene.hit(point).map_or("-", String::as_str);
        let across = [43.9, 44.1, 207.9, 208.1, 371.9, 372.1].map(|x| key((x, 200.0)));
        let down = [43.9, 44.1, 355.9, 356.1].map(|y| key((99.0, y)));
        assert_eq!(across, ["-", "west", "west", "east", "east", "-"], "{file}");
        assert_eq!(down, ["-", "west", "west", "-"], "{file}");
    }
}

#[test]
fn unstyled_text_is_as_large_as_in_a_browser() {
    let text = |size: &str| drawing(read(&format!(r#"<text id="a" y="50" {size}>Word</text>"#)));
    assert_eq!(text(""), text(r#"font-size="16""#));
    assert_ne!(text(""), text(r#"font-size="12""#));
}

#[test]
fn flowed_text_wraps_in_its_region() {
    let board = read(
        r#"<flowRoot id="a" style="font-size:20px;font-family:DejaVu Sans"><flowRegion><rect x="50" y="50" width="70" height="99"/></flowRegion>
        <flowPara>Start <flowSpan>here</flowSpan></flowPara></flowRoot>"#,
    );
    assert_eq!(board.objects()[0].label, "Start here");
    let scene = board.into_scene().unwrap();
    let points = [(60.0, 60.0), (60.0, 85.0), (45.0, 60.0), (125.0, 60.0), (60.0, 105.0)];
    assert_eq!(points.map(|point| scene.hit(point).is_some()), [true, true, false, false, false]);
}

#[test]
fn arabic_beside_hebrew_is_joined() {
    // Joined letters are narrower than those that stand alone.
    let width = |words: &str| {
        let scene = read(&format!(r#"<text id="a" y="50" font-family="DejaVu Sans">{words}</text>"#))
            .into_scene()
            .unwrap();
        (0..2000).filter(|x| scene.hit((f64::from(*x) / 10.0, 45.0)).is_some()).count()
    };
    let apart = width("שלום x") - width("x") + width("سسسسس");
    assert!(width("שלום سسسسس").abs_diff(apart) <= 20, "{} and {apart}", width("שלום سسسسس"));
}

#[test]
fn whatever_is_dropped_is_named() {
    let cases = [
        ("<style>@import url(other.css);</style>", "@import"),
        ("<style>@font-face { font-family: x }</style>", "@font-face"),
        ("<style>rect { animation: spin 1s }</style>", "CSS's animation"),
        ("<style>rect:lang(fr) { fill: red }</style>", "rect:lang(fr)"),
        ("<style>rect { fill: paint(stripes) }</style>", "fill: paint(stripes)"),
        (r#"<image href="absent.png" width="9" height="9"/>"#, "absent.png"),
        (r#"<foreignObject><img xmlns="http://www.w3.org/1999/xhtml"/></foreignObject>"#, "<img>"),
        ("<text y=\"50\">\u{16FE4}\u{18B00}\u{18B01}</text>", "Khitan Small Script"),
    ];
    for (extra, name) in cases {
        let board = read(&format!(r#"<rect id="a" width="9" height="9"/>{extra}"#));
        assert!(board.notes().iter().any(|note| note.contains(name)), "{name}: {:?}", board.notes());
    }
    let harmless = "<style>.unused { animation: spin 1s } rect { display: yes; cursor: pointer } @keyframes spin {}</style>";
    assert_eq!(read(&format!(r#"<rect id="a" width="9" height="9"/>{harmless}"#)).notes(), [""; 0]);
}

/// A file that needs nothing resolved goes to usvg as it is. An empty style sheet makes it go the long way.
#[test]
fn a_plain_file_gives_the_same_board_as_when_it_is_rewritten() {
    let attributes = [
        r##"fill="#a52""##,
        r#"fill="none" stroke="teal" stroke-width="3""#,
        r#"opacity="0.5" transform="rotate(9)""#,
        r#"fill-rule="evenodd" visibility="hidden""#,
        r##"fill="url(#ramp)" clip-path="url(#half)""##,
        r#"stroke="red" stroke-linejoin="round" paint-order="stroke" pointer-events="none""#,
        r#"display="none""#,
        "",
    ];
    let definitions = r#"<linearGradient id="ramp"><stop stop-color="red"/><stop offset="1"/></linearGradient>
        <clipPath id="half"><rect width="40" height="200"/></clipPath>"#;
    for outer in attributes {
        for inner in attributes {
            let body = format!(
                r##"{definitions}<g id="all" {outer}><path id="a" d="M9 9H90V90ZM20 15H70V60Z" {inner}/>
                <text id="b" y="120" {inner}>A &amp; <tspan dy="5">B</tspan></text></g><use id="c" href="#a" y="99"/>"##
            );
            assert_eq!(
                drawing(read(&body)),
                drawing(read(&(body.clone() + "<style/>"))),
                "{outer} and {inner}"
            );
        }
    }
}
