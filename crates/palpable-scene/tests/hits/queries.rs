//! Queries beyond the topmost object, and the figures that are not plain shapes.

use palpable_scene::{
    Align, Anchor, Baseline, Camera, Fonts, Layer, Object, Point, Rect, Shape, Text, Vec2, Viewport,
    fallback_font_files,
};

use crate::random::Random;
use crate::random::seeds;
use crate::shapes::{INK, scene_of, square};

#[test]
fn all_under_a_point_come_topmost_first() {
    let scene = scene_of([
        square("low", 0.0, 0.0, 30.0),
        square("high", 5.0, 5.0, 9.0).z(1),
        square("middle", 5.0, 5.0, 20.0),
    ]);
    assert_eq!(scene.hit_all((10.0, 10.0)), [&"high", &"middle", &"low"]);
    assert_eq!(scene.hit_all((2.0, 2.0)), [&"low"]);
}

#[test]
fn a_rectangle_finds_what_it_touches_and_not_what_only_its_box_does() {
    let scene = scene_of([
        Object::new("ring", "Ring", Shape::circle(50.0)).stroke(4.0, INK),
        square("dot", -2.0, -2.0, 4.0),
    ]);
    assert_eq!(scene.hit_rect(Rect::new(-20.0, -20.0, 20.0, 20.0)), [&"dot"]);
    assert_eq!(scene.hit_rect(Rect::new(2.0, 0.0, 49.0, 1.0)), [&"dot", &"ring"]);
    assert!(scene.hit_rect(Rect::new(45.0, 45.0, 60.0, 60.0)).is_empty());
}

#[test]
fn a_near_miss_finds_the_nearest_uncovered_object_only_when_nothing_is_hit() {
    let mut scene = scene_of([square("a", 0.0, 0.0, 10.0), square("b", 20.0, 0.0, 10.0)]);
    assert_eq!(
        [9.0, 14.0, 16.0, 37.0].map(|x| scene.hit_near((x, 5.0), 6.0).copied()),
        [Some("a"), Some("a"), Some("b"), None]
    );
    scene.add(Object::decoration(Rect::new(-1.0, -1.0, 11.0, 11.0)).fill(INK).blocking()).unwrap();
    assert_eq!(scene.hit_near((14.0, 5.0), 8.0), Some(&"b"));
}

#[test]
fn area_queries_agree_with_points_sampled_in_the_area() {
    for seed in seeds(40) {
        let mut random = Random::new(seed);
        let scene = scene_of((0..10).map(|_| random.object()).collect::<Vec<_>>());
        let center = random.origin;
        let rect = Rect::from_center_size(random.origin, (60.0, 60.0));
        let in_rect = scene.hit_rect(rect);
        for point in (0..200).map(|_| center + random.offset(30.0)) {
            assert!(scene.hit_all(point).iter().all(|key| in_rect.contains(key)), "seed {seed}");
            if scene.hit(point).is_none() {
                continue;
            }
            assert!(scene.hit_near(center, center.distance(point) + 0.1).is_some(), "seed {seed}");
        }
        let mut seen: Vec<u32> = (0..400).filter_map(|_| scene.hit(random.place()).copied()).collect();
        seen.sort_unstable();
        for run in seen.chunk_by(PartialEq::eq).filter(|run| run.len() > 2) {
            assert_eq!(
                scene.point_on(&run[0]).and_then(|point| scene.hit(point)),
                Some(&run[0]),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_point_on_an_object_avoids_its_hole_and_what_covers_it() {
    let ring = Object::new("ring", "Ring", Shape::circle(50.0)).stroke(4.0, INK);
    let scene = scene_of([square("buried", 0.0, 0.0, 5.0), ring, square("lid", -60.0, -60.0, 108.0)]);
    assert_eq!(scene.hit(scene.point_on(&"ring").unwrap()), Some(&"ring"));
    assert_eq!(scene.point_on(&"buried"), None);
}

#[test]
fn rectangles_anchor_at_the_top_left_and_circles_at_the_centre_unless_told() {
    let shapes = [
        Shape::rect(8.0, 4.0),
        Shape::rect(8.0, 4.0).anchor(Anchor::Center),
        Shape::circle(3.0),
        Shape::circle(3.0).anchor(Anchor::TopLeft),
    ];
    assert_eq!(
        shapes.map(|shape| shape.bounds().origin()),
        [(0.0, 0.0), (-4.0, -2.0), (-3.0, -3.0), (0.0, 0.0)].map(Point::from)
    );
}

#[test]
fn a_pinch_keeps_the_scene_under_both_fingers() {
    let mut camera = Camera::new(Viewport::new(200.0, 200.0));
    let (from, to) =
        ([(50.0, 50.0), (70.0, 50.0)].map(Point::from), [(20.0, 90.0), (80.0, 90.0)].map(Point::from));
    camera.pinch(from, to);
    assert_eq!(from.map(|point| camera.scene_to_window() * point), to);
    let before = camera;
    camera.zoom_about(Point::ZERO, f64::NAN);
    camera.pan(Vec2::new(f64::INFINITY, 0.0));
    camera.fit(Rect::ZERO);
    assert_eq!(camera, before);
}

#[test]
fn text_is_aligned_wrapped_and_hit_by_its_line_boxes() {
    let fonts = Fonts::default();
    let text = || Text::new("Wide words here\ni", 20.0);
    let left = fonts.measure(&text());
    assert_eq!((left.x0, left.y0), (0.0, 0.0));
    assert!(fonts.measure(&text().centered()).center().distance(Point::ZERO) < 1e-3);
    assert!(
        fonts
            .measure(&text().align(Align::Right).baseline(Baseline::Bottom))
            .origin()
            .distance(Point::new(-left.x1, -left.y1))
            < 1e-3
    );
    assert!((-22.0..-15.0).contains(&fonts.measure(&text().baseline(Baseline::Alphabetic)).y0));
    let wrapped = fonts.measure(&text().wrap(70.0));
    assert!(wrapped.width() <= 70.0 && wrapped.height() > 1.9 * left.height());

    let scene = scene_of([Object::new(1, "Words", text())]);
    assert_eq!(
        [(52.0, 3.0), (2.0, 35.0), (52.0, 35.0)].map(|at| scene.hit(at).is_some()),
        [true, true, false]
    );
}

#[test]
fn a_games_own_font_is_used_by_its_family_name() {
    let fonts = Fonts::default();
    assert!(fonts.add(b"not a font").is_err());
    assert_eq!(fonts.add(fallback_font_files()[0]).unwrap(), "DejaVu Sans");
    let family = fonts.add(dejavu::sans_mono::regular()).unwrap();
    let [narrow, wide] =
        ["iii", "WWW"].map(|letters| fonts.measure(&Text::new(letters, 20.0).font(&family)).width());
    assert_eq!(narrow, wide);

    let stem =
        |text: Text| palpable_scene::kurbo::Shape::bounding_box(&fonts.outline(&text.font(&family))).width();
    let gain = stem(Text::new("|", 48.0).bold()) - stem(Text::new("|", 48.0));
    assert!((gain - 2.0).abs() < 0.01, "with no bold of its own, it is thickened by {gain}");
}

#[test]
fn raising_an_object_does_not_change_focus_order() {
    let mut scene = scene_of([square("a", 0.0, 0.0, 9.0), square("b", 0.0, 0.0, 9.0)]);
    scene.edit(&"a", |a| a.z(1)).unwrap();
    assert_eq!(scene.hit((1.0, 1.0)), Some(&"a"));
    assert_eq!(
        scene.tree().root(Layer::Board).children().map(|node| node.label()).collect::<Vec<_>>(),
        ["a", "b"]
    );
}

#[test]
fn a_stroke_vastly_wider_than_the_view_is_traced() {
    let scene = scene_of([Object::new(
        1,
        "Flood",
        palpable_scene::kurbo::BezPath::from_svg("M0 0C40 -90 80 90 100 0").unwrap(),
    )
    .stroke(1e15, INK)]);
    assert_eq!(scene.hit_rect(Rect::new(40.0, 0.0, 50.0, 9.0)), [&1]);
}

#[test]
fn text_with_too_many_dashes_is_stroked_solid() {
    let stroked = |stroke: palpable_scene::Stroke| {
        let scene = scene_of([Object::new(1, "Word", Text::new("Ag", 40.0)).stroke(stroke, INK)]);
        scene.object(&1).unwrap().paints().pop().unwrap().0
    };
    assert_eq!(
        stroked(palpable_scene::Stroke::new(2.0).dashes([1e-9, 1e-9], 0.0)),
        stroked(palpable_scene::Stroke::new(2.0))
    );
}

#[test]
fn a_scribble_with_millions_of_crossings_has_an_outline_near_its_own() {
    let mut random = Random::new(0);
    let scribble =
        Shape::polyline((0..20_000).map(|_| (Vec2::from_angle(random.between(0.0, 7.0)) * 50.0).to_point()));
    let scene = scene_of([Object::new(1, "Scribble", scribble)
        .stroke(palpable_scene::Stroke::round(2.0), INK)
        .at((80.0, 80.0))]);
    let outline = scene
        .tree()
        .silhouette(scene.id(&1).unwrap(), &Camera::new(Viewport::new(160.0, 160.0)), 0.0)
        .to_path();
    let radius = (palpable_scene::kurbo::Shape::area(&outline).abs() / std::f64::consts::PI).sqrt();
    assert!((radius - 51.0).abs() < 0.2, "{radius}");
    assert_eq!(scene.hit_rect(Rect::new(0.0, 0.0, 40.0, 40.0)), [&0; 0]);
    assert_eq!(scene.hit_rect(Rect::new(0.0, 0.0, 50.0, 50.0)), [&1]);
}
