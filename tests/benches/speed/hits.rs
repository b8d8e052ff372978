//! The reference hit test beside the baseline, and its slowest answers on real boards.

use std::hint::black_box;

use fastrand::Rng;
use palpable::svg::Import;
use palpable::{Color, Object, Point, Rect, Scene, Shape, Stroke, Vec2};

use crate::baseline::Baseline;
use crate::layouts::{self, Form, Layout};
use crate::timing::{boards, each, once, written};

const POINTS: usize = 100_000;

/// A layout's name, and the baseline's time over ours for a query, a move and a build.
pub(crate) type Ratios = (String, [f64; 3]);

fn points(area: Rect, random: &mut Rng) -> Vec<Point> {
    (0..POINTS)
        .map(|_| area.origin() + Vec2::new(random.f64() * area.width(), random.f64() * area.height()))
        .collect()
}

/// Fresh shapes, so that nothing worked out in one run helps the next. Equal neighbours share one, as in a game.
pub(crate) fn objects(layout: &Layout) -> Vec<Object<usize>> {
    let mut last: Option<(&Form, Object<usize>)> = None;
    let object = |(key, (form, transform)): (usize, &'_ (Form, _))| {
        last.take_if(|(known, _)| *known != form);
        let drawn = || match form {
            Form::Rect(rect, radius) => {
                Object::part(Shape::from(rect.to_rounded_rect(*radius))).fill(Color::BLACK)
            }
            Form::Filled(path) => Object::part(path.clone()).fill(Color::BLACK),
            Form::Stroked(path, width) => {
                Object::part(path.clone()).stroke(Stroke::round(*width), Color::BLACK)
            }
        };
        last.get_or_insert_with(|| (&layout.shapes[key].0, drawn()))
            .1
            .clone()
            .labelled(key, "Shape")
            .transform(*transform)
    };
    layout.shapes.iter().enumerate().map(object).collect()
}

fn nudge(step: usize) -> Vec2 {
    Vec2::new(13.5, 7.25) * if step.is_multiple_of(2) { 1.0 } else { -1.0 }
}

fn compare(layout: &Layout, random: &mut Rng, share: usize) -> Ratios {
    let points = points(layout.area, random);
    let count = layout.shapes.len();
    let build = || {
        let objects = objects(layout);
        let mut scene = Scene::new();
        (once(|| scene.extend(objects).unwrap()).0, scene)
    };
    let mut scene = build().1;
    let mut baseline = Baseline::new(&layout.shapes);
    let builds = [
        (0..5).map(|_| build().0).fold(f64::MAX, f64::min),
        (0..5).map(|_| once(|| Baseline::new(&layout.shapes)).0).fold(f64::MAX, f64::min),
    ];
    let differing = points[..POINTS / share]
        .iter()
        .filter(|&&point| scene.hit(point).copied() != baseline.hit(point))
        .count();
    assert!(differing <= 10, "{}: {differing} answers differ", layout.name);
    let queries = [
        each(POINTS / share, |step| _ = black_box(scene.hit(points[step % POINTS]))),
        each(POINTS / share, |step| _ = black_box(baseline.hit(points[step % POINTS]))),
    ];
    let moves = [
        each(20_000 / share, |step| {
            scene.translate(&(step / 2 * 7919 % count), nudge(step)).unwrap();
            black_box(scene.hit(points[step % POINTS]));
        }),
        each(20_000 / share, |step| {
            baseline.translate(step / 2 * 7919 % count, nudge(step));
            black_box(baseline.hit(points[step % POINTS]));
        }),
    ];
    let cells =
        [queries, moves, builds].map(|[ours, theirs]| format!("{} ({:.1})", written(ours), theirs / ours));
    println!("| {} | {} | {:.1} |", layout.name, cells.join(" | "), scene.tree().index_bytes() as f64 / 1e6);
    (layout.name.clone(), [queries, moves, builds].map(|[ours, theirs]| theirs / ours))
}

pub(crate) fn beside_the_baseline() -> Vec<Ratios> {
    let random = &mut Rng::with_seed(std::env::var("PALPABLE_SEED").map_or(7, |seed| seed.parse().unwrap()));
    println!(
        "| Layout and object count | Query | Move and query | Build | Index, MB |\n|---|--:|--:|--:|--:|"
    );
    let usual = [
        layouts::grid(64),
        layouts::grid(100_000),
        layouts::hexes(1000),
        layouts::hexes(100_000),
        layouts::cards(52, random),
        layouts::cards(10_000, random),
        layouts::regions(250, random),
        layouts::blobs(10_000, random),
        layouts::routes(1000, random),
    ];
    let ratios: Vec<Ratios> = usual.iter().map(|layout| compare(layout, random, 1)).collect();
    let mean = |at: usize| {
        (ratios.iter().map(|(_, ratios)| ratios[at].ln()).sum::<f64>() / ratios.len() as f64).exp()
    };
    println!("| Geometric mean of those | ({:.1}) | ({:.1}) | ({:.2}) | |", mean(0), mean(1), mean(2));
    for (layout, share) in layouts::awkward(random).iter().zip([1, 1, 50]) {
        compare(layout, random, share);
    }
    moving_group();
    ratios
}

/// A tenth of 100,000 hexes move as one.
fn moving_group() {
    let layout = layouts::hexes(100_000);
    let mut still = objects(&layout);
    let mut scene = Scene::new();
    let mut baseline = Baseline::new(&layout.shapes);
    let group = Object::group().key(usize::MAX).children(still.split_off(90_000));
    scene.extend(still.into_iter().chain([group])).unwrap();
    let ours = each(2, |step| scene.translate(&usize::MAX, nudge(step)).unwrap());
    let theirs = each(2, |step| (90_000..100_000).for_each(|object| baseline.translate(object, nudge(step))));
    println!("| A moving group, 10000 | | {} ({:.1}) | | |", written(ours), theirs / ours);
}

pub(crate) fn on_real_boards() {
    println!("\n| Board | Mean query | 99th percentile |\n|---|--:|--:|");
    for (name, bytes) in boards() {
        let mut import = Import::default();
        if import.read(&bytes).unwrap().objects().is_empty() {
            let selector = import.suggest(&bytes).unwrap().swap_remove(0).selector;
            import = import.objects(&selector);
        }
        let board = import.read(&bytes).unwrap();
        let points = points(board.bounds(), &mut Rng::with_seed(0));
        let scene = board.into_scene().unwrap();
        let mean = each(POINTS, |step| _ = black_box(scene.hit(points[step % POINTS])));
        let pass =
            || points.iter().map(|&point| once(|| black_box(scene.hit(point))).0).collect::<Vec<f64>>();
        let mut times: Vec<f64> =
            pass().into_iter().zip(pass()).map(|(first, second)| first.min(second)).collect();
        times.sort_by(f64::total_cmp);
        println!("| {name} | {} | {} |", written(mean), written(times[POINTS * 99 / 100]));
    }
}
