//! Random scenes, with every awkward case that the contracts name.

use std::f64::consts::TAU;

use fastrand::Rng;
use palpable_scene::kurbo::{BezPath, Circle};
use palpable_scene::{
    Affine, Cap, Color, Fill, Join, Object, Point, Rect, Region, Scene, Shape, Stroke, Vec2,
};

use super::sketch::{Edit, Kind, Sketch};

/// Shapes lie about this far from their origin.
const REACH: f64 = 30.0;

pub(crate) struct Random {
    pub(crate) rng: Rng,
    /// Where the scene lies, which may be very far off.
    pub(crate) origin: Point,
    pub(crate) keys: u32,
}

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        let far = [0.0, 0.0, 1e4, -3e6][usize::try_from(seed % 4).unwrap()];
        Self { rng: Rng::with_seed(seed), origin: Point::new(far, far / 2.0), keys: 0 }
    }

    pub(crate) fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.rng.f64()
    }

    pub(crate) fn one_in(&mut self, n: u32) -> bool {
        self.rng.u32(..n) == 0
    }

    pub(crate) fn among<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    pub(crate) fn offset(&mut self, reach: f64) -> Vec2 {
        Vec2::new(self.between(-reach, reach), self.between(-reach, reach))
    }

    /// A point among the scene's objects.
    pub(crate) fn place(&mut self) -> Point {
        self.origin + self.offset(100.0)
    }

    /// Often on a coarse lattice, so that points coincide and line up.
    fn vertex(&mut self) -> Point {
        let point = self.offset(REACH).to_point();
        if self.rng.bool() { ((point.to_vec2() / 15.0).round() * 15.0).to_point() } else { point }
    }

    fn path(&mut self) -> BezPath {
        let mut path = BezPath::new();
        for _ in 0..self.rng.usize(1..3) {
            let mut at = self.vertex();
            path.move_to(at);
            for _ in 0..self.among(&[1, 2, 3, 5, 24]) {
                let [a, b, end] = [(); 3].map(|()| self.vertex());
                match self.rng.u32(..9) {
                    0..=2 => path.line_to(end),
                    3 => path.quad_to(a, end),
                    4 => path.curve_to(at, b, end),
                    // Handles that cross in the middle make a cusp.
                    5 => path.curve_to(end + (a - at), a, end),
                    6 => path.curve_to(at.lerp(end, 1.5), at.lerp(end, -0.5), end),
                    _ => path.curve_to(a, b, end),
                }
                at = end;
            }
            if self.rng.bool() {
                path.close_path();
            }
        }
        path
    }

    pub(crate) fn shape(&mut self) -> Shape {
        let rect = Rect::from_points(self.vertex(), self.vertex());
        match self.rng.u32(..8) {
            0 => rect.into(),
            1 => rect.to_rounded_rect(self.between(0.0, 20.0)).into(),
            2 => Circle::new(self.vertex(), self.between(0.0, REACH)).into(),
            3 => Shape::ellipse(self.between(0.5, REACH), self.between(0.5, REACH)),
            4 => Shape::polygon((0..self.rng.usize(2..30)).map(|_| self.vertex()).collect::<Vec<_>>()),
            _ => self.path().into(),
        }
    }

    pub(crate) fn stroke(&mut self) -> Stroke {
        let stroke = Stroke::new(self.among(&[0.3, 2.0, 7.0, 25.0]))
            .cap(self.among(&[Cap::Butt, Cap::Round, Cap::Square]))
            .join(self.among(&[Join::Miter, Join::Round, Join::Bevel]))
            .miter_limit(self.among(&[1.0, 4.0, 10.0]));
        if self.one_in(6) {
            stroke.dashes([self.among(&[0.0, 9.0, 30.0]), 17.0], self.between(-20.0, 20.0))
        } else {
            stroke
        }
    }

    pub(crate) fn transform(&mut self) -> Affine {
        let linear = match self.rng.u32(..12) {
            0..=3 => Affine::IDENTITY,
            4 => Affine::FLIP_X,
            5 => Affine::scale_non_uniform(self.between(-2.0, 2.0), self.between(0.1, 2.0)),
            6 => Affine::skew(self.between(-1.0, 1.0), 0.0),
            7 => Affine::scale(self.among(&[0.01, 20.0])),
            8 if self.one_in(3) => Affine::scale_non_uniform(0.0, 1.0).then_rotate(self.between(0.0, TAU)),
            _ => Affine::rotate(self.between(0.0, TAU)),
        };
        linear.then_translate(self.offset(60.0))
    }

    /// An object for the top of a scene.
    pub(crate) fn object(&mut self) -> Object<u32> {
        self.sketch().to_object()
    }

    /// The same, as data.
    pub(crate) fn sketch(&mut self) -> Sketch {
        let transform = self.transform().then_translate(self.origin.to_vec2());
        Sketch { transform, ..self.nested(2) }
    }

    /// An object to put inside another.
    fn nested(&mut self, depth: u32) -> Sketch {
        let color = Color::from_rgba8(
            self.rng.u8(..),
            self.rng.u8(..),
            self.rng.u8(..),
            self.among(&[255, 255, 128, 0]),
        );
        let style = self.rng.u32(..8);
        let rule = self.among(&[Fill::NonZero, Fill::EvenOdd]);
        self.keys += 1;
        let mut sketch = Sketch { color, rule, is_filled: style < 5, ..Sketch::new(self.keys, self.shape()) };
        sketch.transform = self.transform();
        sketch.z = self.among(&[0, 0, 0, -1, 1]);
        if (3..7).contains(&style) {
            sketch.stroke = Some(self.stroke());
        }
        sketch.kind = match self.rng.u32(..10) {
            0 => Kind::Passing,
            1 => Kind::Blocking,
            2 => Kind::Part,
            _ => Kind::Object,
        };
        if self.one_in(8) {
            sketch.clip = Some((self.shape(), rule));
        }
        if self.one_in(12) {
            sketch.hit_area = Some(self.region());
        }
        let children = if depth > 0 && self.one_in(3) { self.rng.usize(1..4) } else { 0 };
        sketch.is_visible = !self.one_in(15);
        sketch.opacity = self.among(&[1.0, 1.0, 1.0, 1.0, 0.5, 0.0]);
        sketch.children = (0..children).map(|_| self.nested(depth - 1)).collect();
        sketch
    }

    fn region(&mut self) -> Region {
        if self.rng.bool() { Region::from(self.shape()) } else { Region::stroke(self.shape(), self.stroke()) }
    }

    /// An edit that a scene of this generator's objects will take.
    pub(crate) fn edit(&mut self, scene: &Scene<u32>) -> Edit {
        let key = self.rng.u32(1..=self.keys);
        if scene.id(&key).is_none() {
            return Edit::Add(self.sketch());
        }
        match self.rng.u32(..10) {
            0 => Edit::Add(self.sketch()),
            1 => Edit::AddTo(key, self.nested(1)),
            2 => Edit::Remove(key),
            3 => Edit::Raise(key, self.among(&[-2, 0, 2])),
            4 => Edit::Show(key, self.rng.bool()),
            5 => Edit::ClipAndTurn(key, self.shape(), 0.3),
            6 => Edit::StrokeAndFill(key, self.stroke()),
            7 => Edit::Amend(key, self.offset(30.0)),
            _ => Edit::Translate(key, self.offset(40.0)),
        }
    }
}

/// The seeds of a property test. `PALPABLE_CASES` multiplies their number, for a longer hunt.
pub(crate) fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("PALPABLE_CASES").map_or(1, |factor| factor.parse().unwrap())
}
