//! Holds a presenter's pick to the reference, at the points where picks go wrong.

mod edges;
mod sketch;

use fastrand::Rng;
use palpable_present::{Mount, Offer, Presenter};
use palpable_scene::kurbo::{Line, PathEl, PathSeg, segments};
use palpable_scene::{Camera, Frame, Id, Key, NodeRef, Point, Rect, Scene, Tree, Vec2};
use pollster::block_on;

pub(crate) use self::edges::drawn_edges;
pub(crate) use self::sketch::shrink;
use crate::{Checked, ensure, spread};

/// Within this many logical pixels of an outline, either side's answer is right.
const LEEWAY: f64 = 0.25;
const UNIFORM_POINTS: usize = 400;
/// The most objects in view whose outlines are probed.
const MOST_OUTLINED: usize = 1000;
/// Looking stops at this many disagreements, since each costs a search of its surroundings.
const MOST_DISAGREEMENTS: usize = 300;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Disagreement {
    pub(crate) point: Point,
    pub(crate) picked: Option<Id>,
    pub(crate) expected: Option<Id>,
}

/// Panics unless the presenter called `name` picks as the reference does at a window point.
///
/// A disagreement that the kit finds is printed as a test that ends in this call.
#[track_caller]
pub fn assert_agrees<K: Key>(
    presenters: &[Offer],
    name: &str,
    scene: &Scene<K>,
    camera: Camera,
    point: impl Into<Point>,
) {
    let Some(offer) = presenters.iter().find(|offer| offer.name() == name) else {
        panic!("{name} is not among {presenters:?}")
    };
    let wrong = block_on(async {
        let mut presenter =
            offer.mount(Mount::offscreen(camera.viewport())).await.map_err(|failure| failure.to_string())?;
        disagreements(&mut *presenter, &Frame::new(scene.tree(), camera), &[point.into()]).await
    });
    let key = |id: Option<Id>| id.and_then(|id| scene.key(id));
    match wrong.as_deref() {
        Ok([]) => {}
        Ok([wrong, ..]) => {
            panic!("{name} picks {:?} where the reference finds {:?}", key(wrong.picked), key(wrong.expected))
        }
        Err(problem) => panic!("{name} failed: {problem}"),
    }
}

/// An object's box in logical pixels.
pub(crate) fn window_bounds(object: NodeRef<'_>, camera: &Camera) -> Option<Rect> {
    Some(camera.layer_to_window(object.layer()).transform_rect_bbox(object.bounds()?))
}

/// Points along a closed outline, each with its unit normal: `count` of them, evenly by length.
pub(crate) fn along(ring: &[PathEl], count: usize) -> Vec<(Point, Vec2)> {
    let line = |segment| {
        if let PathSeg::Line(line) = segment {
            Some(line).filter(|line: &Line| line.length() > 0.0)
        } else {
            None
        }
    };
    let lines: Vec<Line> = segments(ring.iter().copied()).filter_map(line).collect();
    let step = lines.iter().map(|line| line.length()).sum::<f64>() / count as f64;
    // Not a simple fraction, which would put points on the corners of a regular shape.
    let mut points = Vec::new();
    let mut ahead = step * 0.382;
    for line in lines {
        let direction = (line.p1 - line.p0) / line.length();
        while ahead < line.length() && points.len() < count {
            points.push((line.p0 + direction * ahead, direction.turn_90()));
            ahead += step;
        }
        ahead -= line.length();
    }
    points
}

/// Points on every ring of the outlines of up to `most` objects in view, holes included, with their normals.
pub(crate) fn outline_points(tree: &Tree, camera: &Camera, most: usize) -> Vec<(Point, Vec2)> {
    let view = camera.viewport().size.to_rect();
    let in_view = tree
        .objects()
        .filter(|object| window_bounds(*object, camera).is_some_and(|bounds| bounds.overlaps(view)));
    let objects = spread(in_view, most);
    let each = (400 / objects.len().max(1)).clamp(3, 24);
    let mut points = Vec::new();
    for object in objects {
        let outline = tree.silhouette(object.id(), camera, 2.0).to_path();
        let rings = outline.subpaths();
        points.extend(spread(rings, 8).into_iter().flat_map(|ring| along(ring, each)));
    }
    points.retain(|(point, _)| view.inflate(-1.0, -1.0).contains(*point));
    points
}

/// Uniform points, then points on outlines, where the seams are, and just either side of them.
pub(crate) fn probe_points(tree: &Tree, camera: &Camera, random: &mut Rng) -> Vec<Point> {
    let size = camera.viewport().size;
    let uniform =
        (0..UNIFORM_POINTS).map(|_| Point::new(random.f64() * size.width, random.f64() * size.height));
    let across = |(point, normal): (Point, Vec2)| [0.0, 0.34, -0.34].map(|by| point + normal * by);
    uniform.chain(outline_points(tree, camera, MOST_OUTLINED).into_iter().flat_map(across)).collect()
}

pub(crate) async fn disagreements(
    presenter: &mut dyn Presenter,
    frame: &Frame<'_>,
    points: &[Point],
) -> Checked<Vec<Disagreement>> {
    let picks =
        presenter.pick(frame, points).await.map_err(|failure| format!("picking failed: {failure}"))?;
    ensure(picks.len() == points.len(), || format!("{} points got {} answers", points.len(), picks.len()))?;
    let wrong = points.iter().zip(picks).filter(|(point, picked)| !is_given_nearby(frame, **point, *picked));
    let describe =
        |(&point, picked)| Disagreement { point, picked, expected: frame.tree.hit(&frame.camera, point) };
    Ok(wrong.take(MOST_DISAGREEMENTS).map(describe).collect())
}

/// Whether the reference gives this answer at a point, or anywhere within the leeway of it.
fn is_given_nearby(frame: &Frame<'_>, point: Point, answer: Option<Id>) -> bool {
    let gives = |near| frame.tree.hit(&frame.camera, near) == answer;
    let spiral = |count: u32| {
        (0..count).map(move |i| {
            point
                + Vec2::from_angle(f64::from(i) * 2.4)
                    * LEEWAY
                    * (f64::from(i) / f64::from(count - 1)).powi(2)
        })
    };
    spiral(16).chain(spiral(20_000)).any(gives)
}
