//! Every feature of the scene, drawn by each presenter and compared with `vello-cpu`.

use palpable::runtime::Approximation;
use palpable::scene::Layer;
use palpable::{Camera, Point, Scene, Text};

use crate::support::pickers::{Picker, camera, difference};
use crate::support::puppet::{Play, launch, puppet};
use crate::support::{scene_of, square};

#[path = "../../crates/palpable/examples/gallery/exhibits.rs"]
pub(crate) mod exhibits;

use exhibits::{CELL, COLUMNS, exhibits};

/// For each exhibit: the greatest mean difference of a channel, and share of pixels that are over 64 apart.
fn tolerance(name: &str) -> (f64, f64) {
    if name == "vello" { (0.5, 0.0002) } else { (1.5, 0.005) }
}

pub(crate) fn gallery() -> (Scene<String>, Camera) {
    let exhibits = exhibits();
    let rows = exhibits.len().div_ceil(COLUMNS);
    (scene_of(exhibits), camera(CELL * COLUMNS as f64, CELL * rows as f64))
}

fn looks_like_vello_cpu(name: &str) {
    let mut picker = Picker::new(name);
    let mut standard = Picker::new("vello-cpu");
    let mut approximated = Vec::new();
    for exhibit in exhibits() {
        let scene = scene_of([exhibit.at(Point::ZERO)]);
        let camera = camera(CELL, CELL);
        let title = scene.tree().objects().next().unwrap().label().to_owned();
        let (mean, far) = difference(&picker.draw(&scene, camera), &standard.draw(&scene, camera));
        println!("{name}, {title}: mean {mean:.2}, far {far:.4}");
        let alike = mean <= tolerance(name).0 && far <= tolerance(name).1;
        let reported = picker.presenter().approximations();
        assert_eq!(alike, reported.is_empty(), "{title}: {mean} and {far}, with {reported:?}");
        approximated.extend(reported);
    }
    let expected: &[_] =
        if name == "egui" { &[Approximation::GroupOpacity, Approximation::BlendMode] } else { &[] };
    assert_eq!(approximated, expected);
}

#[test]
#[ignore = "needs a GPU adapter"]
fn vello_looks_like_vello_cpu() {
    looks_like_vello_cpu("vello");
}

#[test]
#[ignore = "needs a GPU adapter"]
fn egui_looks_like_vello_cpu_or_reports_what_it_approximates() {
    looks_like_vello_cpu("egui");
}

#[test]
fn every_exhibit_draws_something_and_can_be_hit() {
    let (scene, camera) = gallery();
    let mut picker = Picker::new("vello-cpu");
    for exhibit in scene.tree().root(Layer::Board).children() {
        let point = scene.tree().point_on(exhibit.id()).unwrap();
        assert_eq!(picker.pick(&scene, camera, &[point])[0].as_deref(), Some(exhibit.label()));
    }
    for exhibit in exhibits() {
        let picture = picker.draw(&scene_of([exhibit.at(Point::ZERO)]), self::camera(CELL, CELL - 30.0));
        assert!(picture.rgba().chunks(4).filter(|pixel| *pixel != [255; 4]).count() > 500);
    }
}

fn text_stays_sharp_under_a_high_zoom(name: &str) {
    let scene = scene_of([palpable::Object::<()>::decoration(Text::new("O", 1.0).centered())]);
    let mut camera = camera(200.0, 200.0);
    camera.fit(palpable::Rect::new(-0.5, -0.5, 0.5, 0.5));
    let picture = Picker::new(name).draw(&scene, camera);
    let row: Vec<u8> = (0..200).map(|x| picture.pixel(x, 100)[0]).collect();
    assert!(row.iter().filter(|&&level| level == 0).count() > 30);
    assert!(
        row.iter().filter(|level| (1..255).contains(*level)).count() <= 4,
        "one soft pixel for each of four edges"
    );
}
crate::support::pickers::on_pickers!(text_stays_sharp_under_a_high_zoom);

#[test]
fn the_focus_ring_is_two_pixels_each_of_black_and_white_at_any_zoom() {
    for zoom in ["0", "+ + + +", "- - - - - -"] {
        let game = puppet(|view| {
            view.background(palpable::css::GRAY);
            view.add(square("a", 80.0, 80.0, 40.0).fill(palpable::css::GRAY));
        });
        let launch = palpable::Launch {
            scale_factor: 8.0,
            presenters: palpable::presenters(),
            presenter: Some("vello-cpu".into()),
            ..launch()
        };
        let mut session = palpable::headless::Session::new(launch, game).unwrap();
        session.host().press(&format!("Tab {zoom}"));
        session.report();
        let picture = pollster::block_on(session.host().screenshot()).unwrap();
        let left_half = picture.rgba().chunks(4).skip(800 * 1600).take(800);
        let [black, white] = [0, 255].map(|tone| left_half.clone().filter(|pixel| pixel[0] == tone).count());
        assert!(black >= 30 && white >= 15, "{zoom}: {black} and {white} eighths of a pixel");
    }
}
