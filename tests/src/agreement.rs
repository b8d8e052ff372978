//! Each presenter's pick, held to the reference.

use palpable::egui::Egui;
use palpable::runtime::Offer;
use palpable::scene::Frame;
use palpable::vello::{Vello, VelloCpu};
use palpable::{Camera, Point, Rect, Scene, Size, Vec2, Viewport};

use crate::support::pickers::{Picker, camera, difference, on_pickers};
use crate::support::random::Random;
use crate::support::{scene_of, seeds, square};

/// A point on a boundary between two answers, if a few tries find one.
fn boundary(scene: &Scene<u32>, random: &mut Random) -> Option<Point> {
    let (mut a, mut b) =
        (0..50).map(|_| (random.place(), random.place())).find(|(a, b)| scene.hit(*a) != scene.hit(*b))?;
    for _ in 0..40 {
        *(if scene.hit(a.midpoint(b)) == scene.hit(a) { &mut a } else { &mut b }) = a.midpoint(b);
    }
    Some(a)
}

/// Whether the reference gives `key` anywhere within a quarter of a pixel.
fn is_given_nearby(scene: &Scene<u32>, camera: &Camera, point: Point, key: Option<u32>) -> bool {
    let spiral = (0..40_000)
        .map(|i| point + Vec2::from_angle(f64::from(i) * 2.4) * 0.25 * (f64::from(i) / 40_000.0).powi(2));
    spiral.into_iter().any(|near| scene.tree().hit(camera, near).and_then(|id| scene.key(id)).copied() == key)
}

fn picks_agree_with_the_reference_at_any_zoom(name: &str) {
    let mut picker = Picker::new(name);
    let mut reference = Picker::new("reference");
    let mut hits = 0;
    for seed in seeds(if name == "vello" { 25 } else { 100 }) {
        let mut random = Random::new(seed);
        let mut scene = scene_of((0..8).map(|_| random.object()).collect::<Vec<_>>());
        for zoom in [0.01, 1.0, 30.0, 1000.0] {
            random.edit(&scene).apply(&mut scene);
            let mut camera = Camera::new(Viewport {
                size: Size::new(200.0, 200.0),
                scale_factor: random.among(&[1.0, 1.5, 2.0]),
            });
            camera.fit(Rect::from_center_size(
                boundary(&scene, &mut random).unwrap_or(random.origin),
                (200.0 / zoom, 200.0 / zoom),
            ));
            let mut points: Vec<Point> =
                (0..24).map(|i| Point::new(100.0, 100.0) + random.offset([0.3, 1.0, 100.0][i % 3])).collect();
            for edge in (0..12).filter_map(|_| Some((boundary(&scene, &mut random)?, random.offset(0.4)))) {
                points.push(camera.scene_to_window() * edge.0 + edge.1);
            }
            let answers =
                picker.pick(&scene, camera, &points).into_iter().zip(reference.pick(&scene, camera, &points));
            for (&point, (picked, expected)) in points.iter().zip(answers) {
                hits += usize::from(expected.is_some());
                let agrees = picked == expected || is_given_nearby(&scene, &camera, point, picked);
                assert!(
                    agrees,
                    "seed {seed}, zoom {zoom}: {name} picked {picked:?} at {point:?}, not {expected:?}"
                );
            }
        }
    }
    assert!(hits > 500, "only {hits} points were on anything");
}
on_pickers!(picks_agree_with_the_reference_at_any_zoom);

fn shifting_what_is_drawn_shifts_the_pick(name: &str) {
    const SHIFT: Vec2 = Vec2::new(10.0, 0.0);
    let offer = match name {
        "vello-cpu" => Offer::new(name, |mount| Ok(VelloCpu::mount(&mount)?.shifted(SHIFT))),
        "vello" => Offer::pending(name, async |mount| Ok(Vello::mount(&mount).await?.shifted(SHIFT))),
        _ => Offer::pending(name, async |mount| Ok(Egui::mount(&mount).await?.shifted(SHIFT))),
    };
    let scene = scene_of([square("a", 10.0, 10.0, 20.0)]);
    let camera = camera(64.0, 48.0);
    let points = [(15.0, 20.0).into(), (35.0, 20.0).into()];
    for (mut picker, expected) in
        [(Picker::new(name), [Some("a"), None]), (Picker::mount(&offer), [None, Some("a")])]
    {
        let picture = picker.draw(&scene, camera);
        assert_eq!([15, 35].map(|x| picture.pixel(x, 20) != [255; 4]), expected.map(|key| key.is_some()));
        assert_eq!(picker.pick(&scene, camera, &points), expected);
    }
    assert_eq!(Picker::new("reference").pick(&scene, camera, &points), [Some("a"), None]);
}
on_pickers!(shifting_what_is_drawn_shifts_the_pick);

fn redrawing_only_the_damage_gives_the_pixels_of_a_whole_frame(name: &str) {
    let mut patched = Picker::new(name);
    let mut whole = Picker::new(name);
    for seed in seeds(if name == "vello-cpu" { 40 } else { 6 }) {
        let mut random = Random::new(seed);
        let mut scene = scene_of((0..12).map(|_| random.object()).collect::<Vec<_>>());
        let mut camera = camera(300.0, 300.0);
        camera.fit(Rect::from_center_size(random.origin, (500.0, 500.0)));
        patched.draw(&scene, camera);
        scene.take_changes();
        for step in 0..20 {
            random.edit(&scene).apply(&mut scene);
            let damage = scene.take_changes().damage[0]
                .map_or(Rect::ZERO, |area| camera.scene_to_window().transform_rect_bbox(area));
            patched
                .presenter()
                .present(&Frame { damage: Some(damage), ..Frame::new(scene.tree(), camera) })
                .unwrap();
            let picture = pollster::block_on(patched.presenter().pixels()).unwrap();
            let (mean, far) = difference(&picture, &whole.draw(&scene, camera));
            // vello adds in no fixed order, so two of its whole frames can differ by a level in a pixel or two.
            let noise = if name == "vello" { 1e-4 } else { 0.0 };
            assert!(mean <= noise && far == 0.0, "seed {seed}, step {step}: {mean} and {far}");
        }
    }
}
on_pickers!(redrawing_only_the_damage_gives_the_pixels_of_a_whole_frame);

#[test]
fn culling_drops_nothing_that_would_show() {
    for seed in seeds(40) {
        let mut random = Random::new(seed);
        let shadowed =
            |random: &mut Random| random.object().shadow(palpable::Shadow::new(random.offset(30.0), 6.0));
        let scene = scene_of((0..10).map(|_| shadowed(&mut random)).collect::<Vec<_>>());
        let mut wide = camera(400.0, 400.0);
        let mut narrow = camera(40.0, 40.0);
        let mut picker = Picker::new("vello-cpu");
        let [x, y] = [(); 2].map(|()| random.rng.u32(80..280));
        wide.pan(Point::new(200.0, 200.0) - random.origin);
        narrow.pan(Point::new(200.0 - f64::from(x), 200.0 - f64::from(y)) - random.origin);
        let all = picker.draw(&scene, wide);
        let part = picker.draw(&scene, narrow);
        let crop = palpable::Image::from_rgba(
            40,
            40,
            (0..1600).flat_map(|i| all.pixel(x + i % 40, y + i / 40)).collect(),
        )
        .unwrap();
        let (mean, far) = difference(&crop, &part);
        assert!(mean < 0.2 && far == 0.0, "seed {seed}: {mean} and {far}");
    }
}
