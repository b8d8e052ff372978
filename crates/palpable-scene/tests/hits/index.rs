//! The indexed hit test, held to the model.

use std::f64::consts::TAU;

use palpable_scene::kurbo::{BezPath, Circle, ParamCurve, Shape as _};
use palpable_scene::{Affine, Color, Key, Object, Point, Rect, Scene, Shape, Stroke, TileMap, Vec2};

use crate::model::Model;
use crate::random::{Random, seeds};
use crate::sketch::{Edit, Kind, Sketch};

const INK: Color = Color::BLACK;

/// A scene and a model that have been told the same.
struct Pair {
    scene: Scene<u32>,
    model: Model,
    seed: u64,
}

impl Pair {
    fn new(sketches: Vec<Sketch>, seed: u64) -> Self {
        Self { scene: scene_of(sketches.iter().map(Sketch::to_object)), model: Model::new(sketches), seed }
    }

    fn apply(&mut self, edit: Edit) {
        edit.apply(&mut self.scene);
        self.model.apply(edit);
    }

    /// They may differ only within rounding of an outline, where the model itself wavers.
    #[track_caller]
    fn assert_agrees(&self, point: Point) {
        let indexed = self.scene.hit(point).copied();
        let expected = self.model.hit(point);
        let nearby = |turn: u32| point + Vec2::from_angle(f64::from(turn) * 0.8) * 1e-3;
        assert!(
            indexed == expected || (0..8).any(|turn| self.model.hit(nearby(turn)) == indexed),
            "seed {}: {point:?} gave {indexed:?}, not {expected:?}",
            self.seed
        );
    }
}

fn scene_of<K: Key>(objects: impl IntoIterator<Item = Object<K>>) -> Scene<K> {
    let mut scene = Scene::new();
    scene.extend(objects).unwrap();
    scene
}

fn path(data: &str) -> BezPath {
    BezPath::from_svg(data).unwrap()
}

fn filled(key: u32, shape: impl Into<Shape>) -> Sketch {
    Sketch { is_filled: true, ..Sketch::new(key, shape) }
}

#[test]
fn the_index_answers_as_the_model_does_through_random_edits() {
    let mut hits = 0;
    for seed in seeds(60) {
        let mut random = Random::new(seed);
        let count = random.among(&[1, 5, 30]);
        let mut pair = Pair::new((0..count).map(|_| random.sketch()).collect(), seed);
        for _ in 0..40 {
            pair.apply(random.edit(&pair.scene));
            for _ in 0..8 {
                let point = random.place();
                pair.assert_agrees(point);
                hits += usize::from(pair.scene.hit(point).is_some());
            }
        }
    }
    assert!(hits > 2000, "only {hits} points were on anything");
}

/// Random scenes seldom put a part inside a part, or under a hit area.
#[test]
fn a_press_goes_to_the_right_owner_in_every_nesting_of_kinds() {
    const KINDS: [Kind; 4] = [Kind::Object, Kind::Part, Kind::Passing, Kind::Blocking];
    for case in 0..512_u16 {
        let mut inner = Vec::new();
        for level in 0..3 {
            let choice = usize::from(case >> (3 * level));
            let mut sketch = filled(level, Rect::new(0.0, 0.0, 20.0, 10.0));
            sketch.transform = Affine::translate((10.0, 0.0));
            sketch.kind = KINDS[choice % 4];
            if choice & 4 != 0 {
                sketch.hit_area = Some(Rect::new(0.0, 5.0, 20.0, 15.0).into());
            }
            sketch.children = inner;
            inner = vec![sketch];
        }
        inner.insert(0, filled(9, Rect::new(0.0, 0.0, 60.0, 20.0)));
        let pair = Pair::new(inner, case.into());
        for x in [15.0, 25.0, 35.0, 45.0] {
            for y in [2.0, 7.0, 12.0] {
                pair.assert_agrees(Point::new(x, y));
            }
        }
    }
}

#[test]
fn each_kind_of_fill_and_stroke_covers_what_the_model_says() {
    for seed in seeds(600) {
        let mut random = Random::new(seed);
        let mut sketch = Sketch::new(1, random.shape());
        if seed % 3 == 0 {
            sketch.is_filled = true;
        } else {
            sketch.stroke = Some(random.stroke());
        }
        let pair = Pair::new(vec![sketch], seed);
        for _ in 0..60 {
            pair.assert_agrees(random.offset(45.0).to_point());
        }
    }
}

#[test]
fn crowds_outliers_and_sizes_far_apart_are_all_found_as_they_move() {
    for seed in seeds(6) {
        let mut random = Random::new(seed * 4);
        let disc = |key: u32| {
            let radius = 10_f64.powf(random.between(-3.0, 3.0));
            let spread = random.among(&[0.0, 50.0, 3000.0]);
            let place = if key == 7 { Vec2::new(1e12, -1e12) } else { random.offset(spread) };
            Sketch { transform: Affine::translate(place), ..filled(key, Shape::circle(radius)) }
        };
        let mut pair = Pair::new((0..400).map(disc).collect(), seed);
        for _ in 0..1500 {
            let key = random.rng.u32(..400);
            let reach = random.among(&[1.0, 1e3, 1e6]);
            pair.apply(Edit::Translate(key, random.offset(reach)));
            let center = pair.model.to_board(random.rng.u32(..400)) * Point::ZERO;
            assert!(pair.scene.hit(center).is_some());
            pair.assert_agrees(center);
        }
    }
}

/// Small convex polygons, rounded boxes and long lines each have a short cut, as have a plain move and a crowded cell.
#[test]
fn the_commonest_shapes_are_found_piled_up_and_on_the_move() {
    for seed in seeds(24) {
        let mut random = Random::new(seed);
        let count = random.among(&[3, 40, 150]);
        let spread = random.among(&[0.0, 40.0, 400.0]);
        let mut pair =
            Pair::new((0..count).map(|key| common_piece(key, spread, &mut random)).collect(), seed);
        for _ in 0..40 {
            let key = random.rng.u32(..count);
            let reach = random.among(&[0.5, 15.0, 200.0]);
            let before = pair.model.to_board(key);
            pair.apply(Edit::Translate(key, random.offset(reach)));
            for to_board in [before, pair.model.to_board(key)] {
                for _ in 0..3 {
                    pair.assert_agrees(to_board * random.offset(24.0).to_point());
                }
            }
        }
    }
}

/// A tile, a card or a route.
fn common_piece(key: u32, spread: f64, random: &mut Random) -> Sketch {
    let sides = random.rng.u32(3..10);
    let step = random.among(&[1.0, -1.0, 1.0, 2.0]) * TAU / f64::from(sides);
    let corner = |at: u32| (Vec2::from_angle(step * f64::from(at)) * 20.0).to_point();
    let mut route = BezPath::new();
    route.move_to(Point::ZERO);
    for _ in 0..3 {
        route.quad_to(random.offset(300.0).to_point(), random.offset(300.0).to_point());
    }
    let card = Rect::new(-10.0, -25.0, 10.0, 25.0).to_rounded_rect(random.among(&[0.0, 4.0, 10.0]));
    let mut piece = match random.rng.u32(..6) {
        0..=2 => filled(key, Shape::polygon((0..sides).map(corner))),
        3 => filled(key, card),
        4 => Sketch { stroke: Some(random.stroke()), ..filled(key, card) },
        _ => Sketch { stroke: Some(random.stroke()), ..Sketch::new(key, route) },
    };
    let turn = if random.rng.bool() { Affine::IDENTITY } else { random.transform() };
    piece.transform = turn.then_translate(random.origin.to_vec2() + random.offset(spread));
    piece
}

#[test]
fn a_scene_made_whole_is_hit_as_one_made_object_by_object() {
    for seed in seeds(20) {
        let mut random = Random::new(seed);
        let objects: Vec<_> = (0..20).map(|_| random.object()).collect();
        let whole = scene_of(objects.clone());
        let mut piecemeal = Scene::new();
        for object in objects {
            piecemeal.add(object).unwrap();
        }
        for _ in 0..200 {
            let point = random.place();
            assert_eq!(whole.hit(point), piecemeal.hit(point), "seed {seed}: {point:?}");
        }
    }
}

#[test]
fn curves_and_strokes_are_right_to_a_millionth_of_their_size() {
    let wave = path("M0 0C40 -90 80 90 100 0");
    let stroked = scene_of([Object::new(1, "Wave", wave.clone()).stroke(Stroke::round(4.0), INK)]);
    let curve = wave.segments().next().unwrap();
    for t in (1..200).map(|step| f64::from(step) / 200.0) {
        let normal = (curve.eval(t + 1e-7) - curve.eval(t - 1e-7)).normalize().turn_90();
        assert!(stroked.hit(curve.eval(t) + normal * (2.0 - 1e-4)).is_some());
        assert!(stroked.hit(curve.eval(t) + normal * (2.0 + 1e-4)).is_none());
    }
    let as_path = Circle::new((0.0, 0.0), 50.0).to_path(1e-8);
    let dot = Object::new(1, "Dot", path("M0 0h0")).stroke(Stroke::round(100.0), INK);
    for disc in [
        Object::new(1, "Disc", as_path).fill(INK),
        Object::new(1, "Disc", Shape::circle(50.0)).fill(INK),
        dot,
    ] {
        let scene = scene_of([disc]);
        for direction in (0..200).map(|step| Vec2::from_angle(f64::from(step) * 0.0317)) {
            assert!(scene.hit((direction * (50.0 - 1e-4)).to_point()).is_some());
            assert!(scene.hit((direction * (50.0 + 1e-4)).to_point()).is_none());
        }
    }
}

#[test]
fn a_cusp_sweeps_a_whole_disc_however_short_its_curve() {
    // It goes out to x = 3 and comes back.
    let scene = scene_of([Object::new(1, "Stub", path("M0 0C4 0 4 0 0 0")).stroke(20.0, INK)]);
    let hits = [-7.1, -6.9, 12.9, 13.1].map(|x| scene.hit((x, 0.0)).is_some());
    assert_eq!(hits, [false, true, true, false]);
}

#[test]
fn straight_edges_are_exact_to_rounding() {
    let scene = scene_of([
        Object::new(1, "Square", Rect::new(10.0, 10.0, 30.0, 30.0)).fill(INK),
        Object::new(2, "Wedge", path("M40 0L60 20H40Z")).fill(INK),
    ]);
    let hits = [(30.0, 30.0), (30.0 + 1e-11, 20.0), (50.0, 10.0), (50.0 + 1e-11, 10.0)]
        .map(|point| scene.hit(point).copied());
    assert_eq!(hits, [Some(1), None, Some(2), None]);
}

#[test]
fn turned_neighbours_leave_no_crack_along_straight_or_curved_seams() {
    let map = TileMap::hex(17.3);
    let turn = Affine::rotate(0.37).then_translate(Vec2::new(1e5, -3.3));
    let tiles = (0..100).map(|at| map.tile(at, "Hex", (at % 10, at / 10)).fill(INK));
    let hexes = scene_of([Object::group().transform(turn).children(tiles)]);
    for at in (11..89).filter(|at| (1..9).contains(&(at % 10))) {
        for side in map.shape().to_path().segments() {
            let on_side = |step: u32| {
                turn * (side.eval(f64::from(step) / 13.0) + map.center((at % 10, at / 10)).to_vec2())
            };
            assert!((0..=13).all(|step| hexes.hit(on_side(step)).is_some()));
        }
    }
    let west = path("M0 0H50C10 25 90 55 50 80H0Z");
    let east = path("M100 0V80H50C90 55 10 25 50 0Z");
    let river = west.segments().nth(1).unwrap();
    let banks = scene_of([Object::new(0, "West", west).fill(INK), Object::new(1, "East", east).fill(INK)]);
    assert!((0..=1000).all(|step| banks.hit(river.eval(f64::from(step) / 1000.0)) == Some(&1)));
}

#[test]
fn a_box_too_small_to_divide_by_is_indexed() {
    let speck = |key, side: f64| Object::new(key, "Speck", Rect::new(-side, -side, side, side)).fill(INK);
    let scene = scene_of([speck(0, 1e-150), speck(1, 1e-150), speck(2, 1e-315)]);
    assert_eq!(scene.hit((5e-151, 0.0)), Some(&1));
}

/// `hit` trusts the octagons in and around each area, and `hit_all` asks the exact test of every one.
#[test]
fn the_octagons_change_no_answer_at_any_size_angle_or_distance() {
    let mut edges = 0;
    for seed in seeds(1500) {
        let mut random = Random::new(seed);
        let shape = match seed % 4 {
            0 => TileMap::hex(random.between(5.0, 30.0)).shape().clone(),
            1 => Shape::rounded_rect(random.between(0.001, 40.0), 30.0, random.among(&[0.0, 3.0, 20.0])),
            2 => Shape::polygon([(); 4].map(|()| random.offset(30.0).to_point())),
            _ => random.shape(),
        };
        let object = match random.rng.u32(..4) {
            0 => Object::new(1, "Shape", shape).stroke(random.stroke(), INK),
            1 => Object::new(1, "Shape", shape).stroke(random.stroke(), INK).fill(INK),
            _ => Object::new(1, "Shape", shape).fill(INK),
        };
        let distance = 10_f64.powf(random.between(0.0, 8.0));
        let scale = random.among(&[1.0, 1.0, 1e-40, 1e40]);
        let to_layer = random.transform().then_translate(random.offset(distance)).then_scale(scale);
        let scene = scene_of([object.transform(to_layer)]);
        let is_hit = |local: Point| {
            let quick = scene.hit(to_layer * local);
            let exact = scene.hit_all(to_layer * local);
            assert_eq!(quick, exact.first().copied(), "seed {seed}: {local:?}");
            quick.is_some()
        };
        for _ in 0..12 {
            let mut ends = [(); 2].map(|()| random.offset(40.0).to_point());
            let first = is_hit(ends[0]);
            for _ in 0..24 * u32::from(first != is_hit(ends[1])) {
                let middle = ends[0].midpoint(ends[1]);
                ends[usize::from(is_hit(middle) != first)] = middle;
                edges += 1;
            }
        }
    }
    assert!(edges > 24 * 2000, "only {edges} points closed in on an edge");
}
