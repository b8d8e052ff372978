//! Faults that users of other toolkits report in hit tests, on the reference and every presenter.

use palpable::kurbo::ParamCurve;
use palpable::{Affine, Camera, Cap, Fill, Object, Point, Rect, Scene, Shape, Size, Stroke, Vec2, Viewport};

use crate::support::pickers::{Picker, camera, on_pickers};
use crate::support::{INK, path, scene_of, square};

type Thing = Object<&'static str>;
type At = (f64, f64);

const CRESCENT: &str = "M70 140C20.1 140 15.3 155.7 15.3 165C15.3 174.3 20.1 190 70 190C50 185 40.7 175 40.7 165C40.7 155 50 145 70 140Z";
const NESTED: &str = "M10 10H90V90H10Z M30 30H70V70H30Z";

fn outline(data: &str) -> Thing {
    Object::new("a", "a", path(data))
}

#[track_caller]
fn expect(picker: &mut Picker, scene: &Scene<&'static str>, camera: Camera, answers: &[(At, &str)]) {
    let points: Vec<Point> = answers.iter().map(|(at, _)| (*at).into()).collect();
    let picked = picker.pick(scene, camera, &points).into_iter().map(|key| key.unwrap_or("-"));
    assert_eq!(
        picked.collect::<Vec<_>>(),
        answers.iter().map(|(_, key)| *key).collect::<Vec<_>>(),
        "at {points:?}"
    );
}

#[track_caller]
fn hits(picker: &mut Picker, object: Thing, inside: &[At], outside: &[At]) {
    let answers: Vec<_> =
        inside.iter().map(|&at| (at, "a")).chain(outside.iter().map(|&at| (at, "-"))).collect();
    expect(picker, &scene_of([object]), camera(200.0, 200.0), &answers);
}

fn rays_through_vertices_edges_and_joints_count_once(name: &str) {
    let picker = &mut Picker::new(name);
    hits(
        picker,
        outline("M40 10L70 40L40 70L10 40Z").fill(INK),
        &[(40.0, 40.0)],
        &[(5.0, 40.0), (90.0, 40.0), (20.0, 10.0)],
    );
    hits(picker, outline("M0 40H30V10H60V40H100V70H0Z").fill(INK), &[(45.0, 40.0)], &[(110.0, 40.0)]);
    hits(picker, outline(CRESCENT).fill(INK), &[(27.0, 165.0)], &[(5.0, 165.0), (50.0, 165.0)]);
    hits(
        picker,
        outline("M50 10C110 10 110 90 50 90Z").fill(INK),
        &[(70.0, 50.0)],
        &[(20.0, 50.0), (120.0, 50.0)],
    );
}
on_pickers!(rays_through_vertices_edges_and_joints_count_once: reference, presenters);

#[test]
fn a_ray_level_with_any_vertex_answers_as_one_just_beside_it() {
    for data in [
        "M40 10L70 40L40 70L10 40Z",
        "M0 40H30V10H60V40H100V70H0Z",
        CRESCENT,
        "M50 10C110 10 110 90 50 90Z",
        NESTED,
    ] {
        let copies =
            (0..6).map(|at| Object::new(at, "Copy", path(data)).fill(INK).at((f64::from(at) * 200.0, 0.0)));
        // The later copies share a finer test than the first ones.
        let scene = scene_of(copies);
        for y in path(data).segments().map(|segment| segment.start().y) {
            for x in (0..2400).map(|step| f64::from(step) * 0.5 + 0.123) {
                let beside = [-1e-4, 1e-4].into_iter().any(|by| scene.hit((x, y + by)).is_some());
                assert_eq!(scene.hit((x, y)).is_some(), beside, "{data} at ({x}, {y})");
            }
        }
    }
}

#[test]
fn the_later_object_owns_a_shared_edge_and_far_edges_are_inside() {
    let scene = scene_of([square("a", 10.0, 10.0, 20.0), square("b", 30.0, 10.0, 20.0)]);
    expect(
        &mut Picker::new("reference"),
        &scene,
        camera(99.0, 99.0),
        &[((30.0, 20.0), "b"), ((50.0, 20.0), "b"), ((29.9, 20.0), "a")],
    );
}

fn a_seam_is_always_one_of_its_two_sides(name: &str) {
    let picker = &mut Picker::new(name);
    let squares = scene_of([square("a", 10.0, 10.0, 20.0), square("b", 30.0, 10.0, 20.0)]);
    expect(
        picker,
        &squares,
        camera(99.0, 99.0),
        &[((30.0, 20.0), "b"), ((50.0, 20.0), "b"), ((29.9, 20.0), "a")],
    );
    let halves = [outline("M10 10h80v90z").fill(INK), Object::new("b", "b", path("M10 10v90h80z")).fill(INK)];
    let scene = scene_of([square("table", 0.0, 0.0, 200.0)].into_iter().chain(halves));
    let diagonal: Vec<Point> = (1..300)
        .map(|step| Point::new(10.0, 10.0).lerp(Point::new(90.0, 100.0), f64::from(step) / 300.0))
        .collect();
    assert!(
        picker.pick(&scene, camera(200.0, 200.0), &diagonal).iter().all(|key| matches!(key, Some("a" | "b")))
    );
}
on_pickers!(a_seam_is_always_one_of_its_two_sides: reference, presenters);

fn holes_islands_and_fill_rules_are_obeyed(name: &str) {
    let picker = &mut Picker::new(name);
    let land = outline("M10 10H190V190H10Z M40 40V160H160V40Z M75 75H125V125H75Z").fill(INK);
    let answers = [((20.0, 100.0), "a"), ((100.0, 100.0), "a"), ((50.0, 100.0), "table")];
    expect(picker, &scene_of([square("table", 0.0, 0.0, 200.0), land]), camera(200.0, 200.0), &answers);
    hits(picker, outline(NESTED).fill(INK), &[(50.0, 50.0)], &[]);
    hits(picker, outline(NESTED).fill(INK).fill_rule(Fill::EvenOdd), &[(20.0, 50.0)], &[(50.0, 50.0)]);
}
on_pickers!(holes_islands_and_fill_rules_are_obeyed: reference, presenters);

fn strokes_have_their_caps_corners_and_scale(name: &str) {
    let picker = &mut Picker::new(name);
    hits(picker, outline("M10 10H90V90").stroke(4.0, INK), &[(50.0, 11.0)], &[(70.0, 30.0), (50.0, 50.0)]);
    hits(picker, outline("M10 10H90V90").stroke(4.0, INK).fill(INK), &[(70.0, 30.0)], &[]);
    let capped = |cap| outline("M40 50H160").stroke(Stroke::new(20.0).cap(cap), INK);
    hits(picker, capped(Cap::Butt), &[(41.0, 50.0)], &[(35.0, 50.0), (31.0, 41.0)]);
    hits(picker, capped(Cap::Round), &[(35.0, 50.0)], &[(31.0, 41.0)]);
    hits(picker, capped(Cap::Square), &[(35.0, 50.0), (31.0, 41.0)], &[]);
    let frame =
        Object::new("a", "a", Shape::rounded_rect(100.0, 60.0, 20.0)).at((20.0, 20.0)).stroke(10.0, INK);
    hits(picker, frame, &[(26.0, 26.0), (70.0, 17.0)], &[(17.0, 17.0), (70.0, 50.0)]);
    hits(picker, outline("M0 1H20").stroke(4.0, INK).scale(10.0), &[(100.0, 15.0)], &[(100.0, 31.0)]);
    hits(
        picker,
        outline("M0 50H200").stroke(Stroke::new(8.0).dashes([20.0, 10.0], 0.0), INK),
        &[(10.0, 50.0)],
        &[(25.0, 50.0)],
    );

    let mut far_out = camera(200.0, 200.0);
    far_out.zoom_about(Point::ZERO, 0.25);
    expect(
        picker,
        &scene_of([outline("M0 101H400").stroke(1.0, INK)]),
        far_out,
        &[((50.0, 25.25), "a"), ((50.0, 26.0), "-")],
    );
}
on_pickers!(strokes_have_their_caps_corners_and_scale: reference, presenters);

fn turns_and_clips_are_followed(name: &str) {
    let picker = &mut Picker::new(name);
    let bar = Object::new("a", "a", Rect::new(-40.0, -5.0, 40.0, 5.0))
        .fill(INK)
        .at((100.0, 100.0))
        .rotate(45_f64.to_radians());
    hits(picker, bar, &[(120.0, 120.0)], &[(130.0, 100.0), (120.0, 80.0)]);
    for window in [Shape::rect(50.0, 50.0), Shape::circle(50.0)] {
        let scene = scene_of([
            square("table", 0.0, 0.0, 200.0),
            Object::group().clip(window).child(square("card", 0.0, 0.0, 100.0)),
        ]);
        expect(picker, &scene, camera(200.0, 200.0), &[((25.0, 25.0), "card"), ((75.0, 75.0), "table")]);
    }
}
on_pickers!(turns_and_clips_are_followed: reference, presenters);

fn picks_follow_the_viewport_and_the_latest_state(name: &str) {
    let picker = &mut Picker::new(name);
    let mut scene = scene_of([square("a", 10.0, 10.0, 20.0)]);
    let mut left_half = camera(100.0, 200.0);
    left_half.pan(Vec2::new(80.0, 0.0));
    expect(picker, &scene, left_half, &[((95.0, 20.0), "a"), ((105.0, 20.0), "-")]);

    let mut dense = Camera::new(Viewport { size: Size::new(200.0, 200.0), scale_factor: 1.5 });
    dense.pan(Vec2::new(100.0, 0.0));
    let dot = scene_of([Object::new("a", "a", Shape::circle(1.0)).fill(INK).at((20.0, 20.0))]);
    expect(picker, &dot, dense, &[((180.0 / 1.5, 30.0 / 1.5), "a"), ((180.0, 30.0), "-")]);
    if name != "reference" {
        assert_ne!(picker.draw(&dot, dense).pixel(180, 30), [255; 4]);
        picker.draw(&scene, left_half);
    }

    scene.translate(&"a", (0.0, 50.0)).unwrap();
    expect(picker, &scene, left_half, &[((95.0, 20.0), "-"), ((95.0, 70.0), "a")]);
    let rows = |shift: f64| {
        vec![
            Object::group()
                .at((0.0, shift))
                .children([square("a8", 0.0, 0.0, 20.0), square("a7", 0.0, 20.0, 20.0)]),
        ]
    };
    for (shift, key) in [(0.0, "a7"), (20.0, "a8")] {
        scene.reconcile(rows(shift), Vec::new()).unwrap();
        expect(picker, &scene, camera(200.0, 200.0), &[((10.0, 30.0), key)]);
    }
}
on_pickers!(picks_follow_the_viewport_and_the_latest_state: reference, presenters);

fn what_is_hit_follows_the_contract_not_the_paint(name: &str) {
    let picker = &mut Picker::new(name);
    let a = || square("a", 0.0, 0.0, 50.0);
    let middle = [(25.0, 25.0)];
    hits(picker, a().opacity(0.0).disabled(true), &middle, &[(f64::NAN, 5.0), (5.0, f64::INFINITY)]);
    hits(picker, a().visible(false), &[], &middle);
    hits(picker, a().transform(Affine::scale_non_uniform(1.0, 0.0)), &[], &[(25.0, 0.0)]);
    hits(picker, Object::new("a", "a", Shape::rect(50.0, 50.0)), &[], &middle);
    hits(picker, a().child(Object::part(Shape::circle(9.0)).fill(INK).at((90.0, 9.0))), &[(90.0, 9.0)], &[]);
    hits(
        picker,
        a().child(Object::part(Shape::circle(9.0)).fill(INK)).hit_area(Rect::new(60.0, 0.0, 70.0, 10.0)),
        &[(65.0, 5.0)],
        &[(3.0, 3.0)],
    );

    let veil = |x| Object::decoration(Shape::rect(10.0, 50.0)).fill(INK).at((x, 0.0));
    let mut scene = scene_of([square("raised", 40.0, 0.0, 10.0).z(1), a(), veil(0.0), veil(10.0).blocking()]);
    scene.add_to_screen(square("menu", 0.0, 40.0, 10.0)).unwrap();
    let mut panned = camera(200.0, 200.0);
    panned.pan(Vec2::new(0.0, 3.0));
    expect(
        picker,
        &scene,
        panned,
        &[((5.0, 5.0), "a"), ((15.0, 5.0), "-"), ((45.0, 5.0), "raised"), ((5.0, 41.0), "menu")],
    );
}
on_pickers!(what_is_hit_follows_the_contract_not_the_paint: reference, presenters);
