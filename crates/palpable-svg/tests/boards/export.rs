//! An export shares what its source shared.

use palpable_scene::{Camera, Image, Viewport};
use palpable_svg::{Board, Import, export};

use crate::svg;

/// A closed path of 300 points with four decimals, about this center.
fn blob(x: f64, y: f64, radius: f64) -> String {
    let point = |at: i32| {
        let (sin, cos) = (f64::from(at) / 300.0 * std::f64::consts::TAU).sin_cos();
        format!("{:.4} {:.4}", x + radius * cos, y + radius * sin)
    };
    format!("M{}Z", (0..300).map(point).collect::<Vec<_>>().join("L"))
}

/// A hundred things in a grid, each made from its name and its corner.
fn grid(thing: impl Fn(&str, f64, f64) -> String) -> String {
    let place =
        |at: i32| thing(&format!("name='Tile {at}'"), f64::from(at % 10 * 20), f64::from(at / 10 * 20));
    (0..100).map(place).collect()
}

fn written(board: &Board) -> String {
    export(&board.clone().into_scene().unwrap(), &Camera::new(Viewport::new(200.0, 200.0)), "Board")
}

#[test]
fn an_export_is_about_the_size_of_its_source_and_has_the_same_objects() {
    let clip = format!("<clipPath id='k'><path d='{}'/></clipPath>", blob(100.0, 100.0, 90.0));
    let small_clip = format!("<clipPath id='k'><path d='{}'/></clipPath>", blob(10.0, 10.0, 9.0));
    let shape = format!("<defs><path id='s' d='{}'/></defs>", blob(10.0, 10.0, 9.0));
    let stops: String = (0..50).map(|at| format!("<stop offset='{at}%' stop-color='#{at:03}'/>")).collect();
    let gradient = format!("<linearGradient id='g' gradientUnits='userSpaceOnUse'>{stops}</linearGradient>");
    let noise =
        (0..64 * 64 * 4_u32).map(|at| at.wrapping_mul(at).wrapping_mul(2_654_435_761).to_be_bytes()[0]);
    let image = palpable_markup::image("i", Image::from_rgba(64, 64, noise.collect()).unwrap().data());
    let square = "width='20' height='20'";
    let bodies = [
        clip + &grid(|name, x, y| format!("<rect {name} x='{x}' y='{y}' {square} clip-path='url(#k)'/>")),
        small_clip
            + &grid(|name, x, y| {
                format!("<rect {name} transform='translate({x} {y})' {square} clip-path='url(#k)'/>")
            }),
        shape + &grid(|name, x, y| format!("<use {name} href='#s' x='{x}' y='{y}' stroke='red'/>")),
        gradient + &grid(|name, x, y| format!("<rect {name} x='{x}' y='{y}' {square} fill='url(#g)'/>")),
        format!("<defs>{image}</defs>")
            + &grid(|name, x, y| format!("<use {name} href='#i' x='{x}' y='{y}'/>")),
        grid(|name, x, y| {
            format!("<path {name} d='{}' fill='tan' stroke='#333'/>", blob(x + 10.0, y + 10.0, 9.0))
        }),
        grid(|name, _, y| format!("<path {name} d='M0 {y}H200' stroke='red' stroke-dasharray='1'/>")),
    ];
    for (at, body) in bodies.iter().enumerate() {
        let source = svg(body);
        let board = Import::default().objects("[name]").read(source.as_bytes()).unwrap();
        let file = written(&board);
        // Each object also gets its role, label and paint written out.
        let allowed = source.len() * 5 / 4 + 200 * board.objects().len();
        assert!(file.len() < allowed, "{at}: {} bytes from {}", file.len(), source.len());

        let again = Import::default().read(file.as_bytes()).unwrap();
        assert_eq!(again.objects(), board.objects(), "{at}");
        let [before, after] = [board, again].map(|board| board.into_scene().unwrap());
        for step in 0..2000 {
            let point = (f64::from(step) * 7.31 % 200.0 + 0.003, f64::from(step) / 10.0 + 0.003);
            assert_eq!(after.hit(point), before.hit(point), "{at} at {point:?}");
        }
    }
}

#[test]
fn a_key_may_be_the_name_of_a_definition() {
    let source = svg("<rect id='palpable-c0' width='9' height='9'/>");
    let board = Import::default().objects("rect").read(source.as_bytes()).unwrap();
    let again = Import::default().read(written(&board).as_bytes()).unwrap();
    assert_eq!(again.into_scene().unwrap().hit((5.0, 5.0)).unwrap(), "palpable-c0");
}
