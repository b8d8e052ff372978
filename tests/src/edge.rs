//! The boards in `tests/edge`, held to Chromium's answers.

use std::path::Path;

use palpable::Point;
use palpable::svg::{Hits, Import};

use crate::support::pickers::{Picker, camera, on_pickers};

fn every_edge_case_is_answered_as_chromium_answers_it(name: &str) {
    let import = Import { hits: Some(Hits::Browser), ..Import::default().objects("[id]") };
    let mut picker = Picker::new(name);
    let mut answered = 0;
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("edge").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "svg") {
            continue;
        }
        let board = import.open(&path).unwrap();
        let camera = camera(board.bounds().width(), board.bounds().height());
        let scene = board.into_scene().unwrap();
        let answers = std::fs::read_to_string(path.with_extension("expected")).unwrap();
        let (points, expected): (Vec<Point>, Vec<&str>) = answers.lines().map(point_and_key).unzip();
        let picked = picker.pick(&scene, camera, &points);
        for ((point, picked), expected) in points.iter().zip(picked).zip(expected) {
            assert_eq!(picked.as_deref().unwrap_or("-"), expected, "{} at {point:?}", path.display());
            answered += 1;
        }
    }
    assert_eq!(answered, 22 * 300);
}
on_pickers!(every_edge_case_is_answered_as_chromium_answers_it: reference, presenters);

fn point_and_key(line: &str) -> (Point, &str) {
    let [x, y, key] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line:?} is not an answer") };
    (Point::new(x.parse().unwrap(), y.parse().unwrap()), key)
}
