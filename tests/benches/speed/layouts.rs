//! Seeded layouts to hit-test: usual ones, and ones that are awkward for an index.

use std::f64::consts::{FRAC_PI_4, TAU};

use fastrand::Rng;
use palpable::kurbo::BezPath;
use palpable::{Affine, Point, Rect, Vec2};

#[derive(Clone, PartialEq)]
pub(crate) enum Form {
    /// With the radius of its corners.
    Rect(Rect, f64),
    Filled(BezPath),
    /// With its width. Ends and corners are round.
    Stroked(BezPath, f64),
}

pub(crate) struct Layout {
    pub(crate) name: String,
    /// Bottom first.
    pub(crate) shapes: Vec<(Form, Affine)>,
    /// Where points are asked about.
    pub(crate) area: Rect,
}

fn between(random: &mut Rng, least: f64, most: f64) -> f64 {
    least + (most - least) * random.f64()
}

fn anywhere(random: &mut Rng, side: f64) -> Affine {
    Affine::rotate(random.f64() * TAU).then_translate(Vec2::new(random.f64(), random.f64()) * side)
}

fn polygon(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    for point in points {
        if path.elements().is_empty() { path.move_to(point) } else { path.line_to(point) }
    }
    path.close_path();
    path
}

fn layout(name: &str, count: usize, side: (f64, f64), shape: impl FnMut(usize) -> (Form, Affine)) -> Layout {
    Layout {
        name: format!("{name}, {count}"),
        shapes: (0..count).map(shape).collect(),
        area: Rect::new(0.0, 0.0, side.0, side.1),
    }
}

fn lattice(name: &str, count: usize, form: Form, [across, down, inset]: [f64; 3]) -> Layout {
    let columns = (count - 1).isqrt() + 1;
    let place = |at: usize| {
        ((at % columns) as f64 * across + (at / columns % 2) as f64 * inset, (at / columns) as f64 * down)
    };
    layout(name, count, (columns as f64 * across, count.div_ceil(columns) as f64 * down), |at| {
        (form.clone(), Affine::translate(place(at)))
    })
}

pub(crate) fn grid(count: usize) -> Layout {
    lattice("Squares", count, Form::Rect(Rect::new(0.0, 0.0, 40.0, 40.0), 0.0), [40.0, 40.0, 0.0])
}

pub(crate) fn hexes(count: usize) -> Layout {
    let corners = [(21.0, 0.0), (42.0, 12.0), (42.0, 36.0), (21.0, 48.0), (0.0, 36.0), (0.0, 12.0)];
    lattice("Hexes", count, Form::Filled(polygon(corners.map(Point::from))), [42.0, 36.0, 21.0])
}

/// Turned, and about ten deep.
pub(crate) fn cards(count: usize, random: &mut Rng) -> Layout {
    let side = (count as f64 * 64.0 * 8.8).sqrt();
    let card = Form::Rect(Rect::new(-32.0, -44.0, 32.0, 44.0), 6.0);
    layout("Cards", count, (side + 110.0, side + 110.0), |_| {
        (card.clone(), anywhere(random, side).then_translate(Vec2::splat(55.0)))
    })
}

/// Territories of 512 corners that share their borders.
pub(crate) fn regions(count: usize, random: &mut Rng) -> Layout {
    fn wiggle(from: Point, to: Point, depth: u32, random: &mut Rng) -> Vec<Point> {
        let middle = from.midpoint(to) + (to - from).turn_90() * between(random, -0.2, 0.2);
        if depth == 0 {
            vec![from]
        } else {
            [wiggle(from, middle, depth - 1, random), wiggle(middle, to, depth - 1, random)].concat()
        }
    }
    let columns = (count - 1).isqrt() + 1;
    let seed = random.u64(..);
    let chance =
        |(x, y): (usize, usize), salt: usize| Rng::with_seed(seed ^ (x << 40 | y << 8 | salt) as u64);
    let corner = |at: (usize, usize)| {
        Point::new(at.0 as f64, at.1 as f64).to_vec2() * 120.0
            + Vec2::new(between(&mut chance(at, 0), 35.0, 85.0), between(&mut chance(at, 1), 35.0, 85.0))
    };
    let border = |from: (usize, usize), to: (usize, usize)| {
        let start = from.min(to);
        let end = from.max(to);
        let mut points = wiggle(
            corner(start).to_point(),
            corner(end).to_point(),
            7,
            &mut chance(start, 2 + end.0 - start.0),
        );
        if from > to {
            points[0] = corner(end).to_point();
            points[1..].reverse();
        }
        points
    };
    layout("Regions", count, ((columns + 1) as f64 * 120.0, (columns + 1) as f64 * 120.0), |at| {
        let (x, y) = (at % columns, at / columns);
        let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)];
        (
            Form::Filled(polygon(corners.windows(2).flat_map(|pair| border(pair[0], pair[1])))),
            Affine::IDENTITY,
        )
    })
}

/// Closed splines with radii from 5 to 150, about three deep.
pub(crate) fn blobs(count: usize, random: &mut Rng) -> Layout {
    let side = (count as f64).sqrt() * 42.0;
    layout("Blobs", count, (side, side), |_| {
        let size = 5.0 * 30_f64.powf(random.f64());
        let knots = random.usize(5..=9);
        let knot = |at: usize| {
            (Vec2::from_angle(TAU * at as f64 / knots as f64) * size * between(random, 0.45, 1.0)).to_point()
        };
        let (points, mut path): (Vec<Point>, _) = ((0..knots).map(knot).collect(), BezPath::new());
        path.move_to(points[1]);
        for [a, b, c, d] in (0..knots).map(|at| [0, 1, 2, 3].map(|on| points[(at + on) % knots])) {
            path.curve_to(b + (c - a) / 6.0, c - (d - b) / 6.0, c);
        }
        path.close_path();
        (Form::Filled(path), anywhere(random, side))
    })
}

/// Thin, long and roughly diagonal strokes.
pub(crate) fn routes(count: usize, random: &mut Rng) -> Layout {
    layout("Routes", count, (4000.0, 4000.0), |_| {
        let step =
            Vec2::from_angle(FRAC_PI_4 * if random.bool() { 1.0 } else { 3.0 } + between(random, -0.4, 0.4))
                * between(random, 333.0, 1000.0);
        let middle = Point::new(
            between(random, 1.5 * step.x.abs(), 4000.0 - 1.5 * step.x.abs()),
            between(random, 1.5 * step.y, 4000.0 - 1.5 * step.y),
        );
        let knots = [-1.5, -0.5, 0.5, 1.5].map(|along| {
            (
                middle + step * along + step.turn_90() * between(random, -0.15, 0.15),
                (step + step.turn_90() * between(random, -0.5, 0.5)) / 3.0,
            )
        });
        let mut path = BezPath::new();
        path.move_to(knots[0].0);
        for pair in knots.windows(2) {
            path.curve_to(pair[0].0 + pair[0].1, pair[1].0 - pair[1].1, pair[1].0);
        }
        (Form::Stroked(path, random.u8(2..=6).into()), Affine::IDENTITY)
    })
}

pub(crate) fn awkward(random: &mut Rng) -> [Layout; 3] {
    let mut cornered = Layout { name: "A corner, and one far off, 10000".into(), ..hexes(10_000) };
    cornered.shapes[0].1 = Affine::translate((1e9, 1e9));
    let square = |side: f64| Form::Rect(Rect::from_center_size(Point::ZERO, (side, side)), 0.0);
    [
        cornered,
        layout("Sizes a million apart", 10_000, (3e6, 3e6), |_| {
            (square(1e6_f64.powf(random.f64())), anywhere(random, 3e6))
        }),
        layout("On one spot", 10_000, (100.0, 100.0), |_| {
            (Form::Rect(Rect::new(20.0, 20.0, 80.0, 80.0), 12.0), Affine::IDENTITY)
        }),
    ]
}
