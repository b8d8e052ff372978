//! CSS's basic shapes as clips.

use palpable_svg::{Board, Import};

use crate::svg;

/// An oblong from 20, 40 to 120, 100 once it is moved, with a stroke that reaches 10 farther.
fn clipped(shape: &str) -> Board {
    let body = format!(
        r#"<rect id="a" x="10" y="40" width="100" height="60" transform="translate(10)" stroke="red" stroke-width="20" style="clip-path: {shape}"/>"#
    );
    Import::default().objects("rect").read(svg(&body).as_bytes()).unwrap()
}

#[test]
fn a_shape_cuts_what_is_hit() {
    let cases = [
        ("circle()", (109.0, 70.0), (111.0, 70.0)),
        ("circle() fill-box", (99.0, 70.0), (101.0, 70.0)),
        ("circle(20px at top left)", (23.0, 43.0), (26.0, 46.0)),
        ("circle(10%)", (80.0, 70.0), (80.5, 70.0)),
        ("ellipse(25% 50% at 50% 50%)", (99.0, 70.0), (101.0, 70.0)),
        ("inset(10px 25%)", (41.0, 41.0), (39.0, 41.0)),
        ("inset(0 round 20px)", (17.0, 37.0), (15.0, 35.0)),
        ("polygon(0 0, 100% 0, 0 100%)", (68.0, 68.0), (72.0, 72.0)),
        ("path(evenodd, 'M0 0H50V50H0ZM10 10H40V40H10Z')", (15.0, 35.0), (35.0, 55.0)),
        ("fill-box", (21.0, 41.0), (19.0, 41.0)),
    ];
    for (shape, inside, outside) in cases {
        let board = clipped(shape);
        assert_eq!(board.notes(), [""; 0], "{shape}");
        let scene = board.into_scene().unwrap();
        assert_eq!([inside, outside].map(|point| scene.hit(point).is_some()), [true, false], "{shape}");
    }
}

#[test]
fn a_shape_that_is_not_understood_is_named() {
    assert!(clipped("circle(calc(50% - 1em))").notes()[0].contains("CSS shape"));
}
