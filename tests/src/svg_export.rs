//! Scenes written as SVG and read again.

use palpable::svg::{Import, export};
use palpable::{Point, Rect, Vec2};

use crate::gallery::gallery;
use crate::support::pickers::{Picker, camera, difference};
use crate::support::random::Random;
use crate::support::{scene_of, seeds, square};
use crate::svg_files::resvg_picture;

#[test]
fn any_scene_imports_again_with_the_same_keys_labels_and_hits() {
    for seed in seeds(150) {
        let mut random = Random::new(seed);
        let scene = scene_of((0..8).map(|_| random.object()).collect::<Vec<_>>());
        let mut camera = camera(300.0, 300.0);
        camera.fit(Rect::from_center_size(random.origin, (240.0, 240.0)));
        let board = Import::default().read(export(&scene, &camera, "Random").as_bytes()).unwrap();
        assert!(board.objects().iter().all(|object| object.label == format!("Object {}", object.key)));

        let again = board.into_scene().unwrap();
        let original =
            |point: Point| scene.tree().hit(&camera, point).and_then(|id| scene.key(id)).map(u32::to_string);
        for point in (0..300).map(|_| Point::new(150.0, 150.0) + random.offset(149.0)) {
            // An import's numbers are f32.
            let nearby = (0..9).map(|turn| {
                point + Vec2::from_angle(f64::from(turn) * 0.8) * if turn == 0 { 0.0 } else { 0.02 }
            });
            assert!(
                nearby.into_iter().any(|near| original(near).as_ref() == again.hit(point)),
                "seed {seed} at {point:?}"
            );
        }
    }
}

#[test]
fn keys_labels_and_descriptions_stay_text() {
    let text = "<script>alert(\"&amp;\")</script>";
    let scene = scene_of([square("a\"b<c", 0.0, 0.0, 9.0).label(text).description(text)]);
    let file = export(&scene, &camera(20.0, 20.0), text);
    let board = Import::default().read(file.as_bytes()).unwrap();
    let object = &board.objects()[0];
    assert!(!file.contains("<script"));
    assert_eq!(
        [board.title(), &object.label, &object.description, &object.key],
        [text, text, text, "a\"b<c"]
    );
}

#[test]
fn an_exported_gallery_looks_the_same_to_resvg() {
    let (scene, camera) = gallery();
    let (mean, far) = difference(
        &resvg_picture(export(&scene, &camera, "Gallery").as_bytes()),
        &Picker::new("vello-cpu").draw(&scene, camera),
    );
    assert!(mean < 0.5 && far < 0.001, "{mean} and {far}");
}
