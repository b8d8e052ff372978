//! Objects that a pointer cannot find, or finds only with a steady hand.

use palpable_runtime::{Game, Host};
use palpable_scene::{Id, Layer, NodeRef, Point, Rect, Role, SizeException, Vec2};
use rstar::RTree;
use rustc_hash::FxHashSet;

use crate::Finding;
use crate::agreement::{grid_over, window_bounds};
use crate::cause::{NEVER_HIT, SMALL_CONTROL, SMALL_PLACE};
use crate::player::{name_of, reachable};

/// The side of the square that a target must hold, and the diameter of the room that a smaller one needs.
const SIDE: f64 = 24.0;
/// Keeps an edge that only touches from counting as crossed.
const HAIR: f64 = 0.01;

/// The object at a window point as seen from a layer. The board goes on outside the window and under panels.
pub(super) fn hit<G: Game>(host: &Host<G>, layer: Layer, point: Point) -> Option<Id> {
    match layer {
        Layer::Board => host.scene().tree().hit_in(layer, host.camera().window_to_scene() * point),
        Layer::Screen => host.scene().tree().hit(&host.camera(), point),
    }
}

/// Whether some of an object is out of sight only until it is scrolled to.
pub(super) fn is_scrolled_away(object: NodeRef<'_>) -> bool {
    object.lineage().skip(1).filter(|node| node.semantics().scrolling).any(|node| {
        let window = node.clip().map(|(shape, _)| node.to_layer().transform_rect_bbox(shape.bounds()));
        window
            .zip(object.paint_bounds())
            .is_some_and(|(window, paint)| !window.inflate(4.0, 4.0).contains_rect(paint))
    })
}

/// Whether some point hits an object, on its own layer. A few are tried before that is worked out exactly.
fn is_hit_anywhere<G: Game>(host: &Host<G>, object: NodeRef<'_>) -> bool {
    let tree = host.scene().tree();
    let main = object.main_bounds().unwrap_or_default();
    let mut points = [main.center()].into_iter().chain(grid_over(main));
    points.any(|point| tree.hit_in(object.layer(), point) == Some(object.id()))
        || tree.point_on(object.id()).is_some()
}

/// Finds what no point hits, and adds its name to `never_hit`. What is there already is not tried again.
pub(super) fn covered<G: Game>(host: &Host<G>, never_hit: &mut FxHashSet<String>) -> Vec<Finding> {
    let tree = host.scene().tree();
    let check = |object: NodeRef<'_>| {
        let over = object.bounds().and_then(|bounds| tree.hit_in(object.layer(), bounds.center()));
        let name = name_of(host, object.id());
        if never_hit.contains(&name) || is_scrolled_away(object) || is_hit_anywhere(host, object) {
            return None;
        }
        never_hit.insert(name);
        let cause =
            over.and_then(|id| tree.node(id)).map(|over| format!("; {:?} is over its middle", over.label()));
        Some(Finding::on(host, object, &NEVER_HIT, format!("no point hits it{}", cause.unwrap_or_default())))
    };
    reachable(host)
        .filter(|object| object.semantics().role != Some(Role::Readout))
        .filter_map(check)
        .collect()
}

/// Whether an object has said why it may be small, and that holds.
fn is_excepted<G: Game>(host: &Host<G>, object: NodeRef<'_>) -> bool {
    match object.lineage().find_map(|node| node.semantics().size_exception.as_ref()) {
        Some(SizeException::Essential) => {
            object.layer() == Layer::Board && host.interaction().can_move_camera()
        }
        Some(SizeException::Equivalent(action)) => host.action(action).is_some(),
        None => false,
    }
}

pub(super) fn small<G: Game>(host: &Host<G>, never_hit: &FxHashSet<String>) -> Vec<Finding> {
    let tree = host.scene().tree();
    let is_target =
        |object: &NodeRef<'_>| !object.is_disabled() && object.semantics().role != Some(Role::Readout);
    let targets = reachable(host).filter(|object| is_target(object) && !is_scrolled_away(*object));
    let undersized: Vec<(NodeRef<'_>, Rect)> = targets
        .filter(|object| !is_excepted(host, *object))
        .filter_map(|object| Some((object, window_bounds(object, &host.camera())?)))
        .filter(|&(object, bounds)| {
            !holds_square(bounds, |point| hit(host, object.layer(), point) == Some(object.id()))
        })
        .collect();
    let middles = RTree::bulk_load(
        undersized.iter().map(|(_, bounds)| <[f64; 2]>::from(<(f64, f64)>::from(bounds.center()))).collect(),
    );
    let check = |&(object, bounds): &(NodeRef<'_>, Rect)| {
        let middle = bounds.center();
        let others = circle(middle).filter_map(|point| tree.node(hit(host, object.layer(), point)?));
        let near = others
            .filter(|other| other.id() != object.id())
            .find(is_target)
            .map(|other| format!("{:?}", other.label()));
        let is_crowded =
            || middles.locate_within_distance([middle.x, middle.y], (SIDE - HAIR).powi(2)).nth(1).is_some();
        let near = near.or_else(|| is_crowded().then(|| "another small target".into()))?;
        let is_hit = !never_hit.contains(&name_of(host, object.id()));
        let size = format!("{:.0} x {:.0} px", bounds.width(), bounds.height());
        let cause = if object.layer() == Layer::Board { &SMALL_PLACE } else { &SMALL_CONTROL };
        let message = format!("at {size} it holds no square of 24 px, and {near} is too near");
        is_hit.then(|| Finding::on(host, object, cause, message).scoring(bounds.size().min_side() / SIDE))
    };
    undersized.iter().filter_map(check).collect()
}

/// Points round the room that an undersized target needs, a pixel apart, and then some inside it.
fn circle(middle: Point) -> impl Iterator<Item = Point> {
    let rim = (0..76).map(|step| Vec2::from_angle(f64::from(step) * std::f64::consts::TAU / 76.0));
    let inner = (0..80).map(|step| Vec2::from_angle(f64::from(step) * 2.4) * (f64::from(step) / 80.0).sqrt());
    rim.chain(inner).map(move |offset| middle + offset * (SIDE / 2.0 - HAIR))
}

/// Whether an upright square of [`SIDE`] fits where `is_on` holds, tried every two pixels.
fn holds_square(bounds: Rect, is_on: impl Fn(Point) -> bool) -> bool {
    let side = SIDE - 2.0 * HAIR;
    let fits = |corner: Point| {
        let grid = |steps: u32| {
            (0..(steps + 1).pow(2)).map(move |at| {
                Vec2::new(f64::from(at % (steps + 1)), f64::from(at / (steps + 1))) * side / f64::from(steps)
            })
        };
        grid(1).chain(grid(6)).all(|offset| is_on(corner + offset))
    };
    let steps = |from: f64, to: f64, step: f64| {
        (0..).map(move |at| from + f64::from(at) * step).take_while(move |at| *at <= to)
    };
    let grid = |area: Rect, step| {
        steps(area.y0, area.y1, step)
            .flat_map(move |y| steps(area.x0, area.x1, step).map(move |x| Point::new(x, y)))
    };
    let corners = Rect::new(bounds.x0 + HAIR, bounds.y0 + HAIR, bounds.x1 - side, bounds.y1 - side);
    // A square that fits covers the far corner of the coarse cell that its own corner is in.
    let coarse = (bounds.size().max_side() / 400.0).max(SIDE / 2.0);
    let mut cells = grid(corners, coarse).filter(|cell| is_on(*cell + Vec2::splat(SIDE / 2.0)));
    fits(bounds.center() - Vec2::splat(side / 2.0))
        || cells.any(|cell| grid(Rect::from_origin_size(cell, (10.0, 10.0)), 2.0).any(fits))
}
