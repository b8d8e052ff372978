//! Holds a presenter's pick to the reference, at the points where picks go wrong.

mod edges;
mod outline;
mod sketch;

use fastrand::Rng;
use palpable_present::{Mount, Offer, Presenter};
use palpable_scene::{Camera, Frame, Id, Key, NodeRef, Point, Rect, Scene, Tree, Vec2};
use pollster::block_on;

pub(crate) use self::edges::drawn_edges;
pub(crate) use self::outline::{along, outline_points};
pub(crate) use self::sketch::shrink;
use crate::{Checked, ensure};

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

/// Points evenly over a box.
pub(crate) fn grid_over(area: Rect) -> impl Iterator<Item = Point> {
    const ACROSS: u32 = 12;
    let share = |step: u32| (f64::from(step) + 0.5) / f64::from(ACROSS);
    (0..ACROSS * ACROSS).map(move |at| {
        area.origin() + Vec2::new(share(at % ACROSS) * area.width(), share(at / ACROSS) * area.height())
    })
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
