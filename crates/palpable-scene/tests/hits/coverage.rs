//! Whether a fill or a stroke covers a point, the slow and obvious way.
//!
//! Fills go by kurbo's winding count. Strokes are the sum of normals sampled densely along the path, with a wedge at each corner.

use palpable_scene::kurbo::{self, BezPath, ParamCurve, ParamCurveDeriv, PathEl, PathSeg, Shape as _};
use palpable_scene::{Cap, Fill, Join, Point, Region, Stroke, Vec2};

pub(crate) fn contains(region: &Region, point: Point) -> bool {
    let path = region.shape.to_path();
    // No mitre or square cap reaches this far.
    let reach = 1.0 + region.stroke.as_ref().map_or(0.0, |stroke| stroke.width * stroke.miter_limit.max(1.0));
    if !path.control_box().inflate(reach, reach).contains(point) {
        return false;
    }
    region.fill.is_some_and(|rule| fills(&path, rule, point))
        || region.stroke.as_ref().is_some_and(|stroke| strokes(&path, stroke, point))
}

fn subpaths(path: &BezPath) -> impl Iterator<Item = &[PathEl]> {
    path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
}

pub(crate) fn fills(path: &BezPath, rule: Fill, point: Point) -> bool {
    // kurbo's winding of a curve can lose a root, so curves near the point are flattened first.
    let mut polygon = BezPath::new();
    for subpath in subpaths(path) {
        polygon.push(subpath[0]);
        for segment in kurbo::segments(subpath.iter().copied()) {
            if segment.bounding_box().inflate(1e-3, 1e-3).contains(point) {
                kurbo::flatten(segment.path_elements(0.0), 2e-5, |element| {
                    polygon.line_to(element.end_point().unwrap())
                });
            }
            polygon.line_to(segment.end());
        }
        polygon.close_path();
    }
    let winding = polygon.winding(point);
    if rule == Fill::NonZero { winding != 0 } else { winding % 2 != 0 }
}

fn strokes(path: &BezPath, stroke: &Stroke, point: Point) -> bool {
    let path = stroke.dash_pattern().map_or_else(
        || path.clone(),
        |(lengths, offset)| {
            let lengths: Vec<f64> = lengths
                .iter()
                .map(|&length| if stroke.cap == Cap::Butt { length } else { length.max(1e-5) })
                .collect();
            kurbo::dash(path.iter(), offset.rem_euclid(lengths.iter().sum()), &lengths).collect()
        },
    );
    subpaths(&path).any(|subpath| {
        let segments: Vec<PathSeg> = kurbo::segments(subpath.iter().copied())
            .filter(|s| s.bounding_box().size().max_side() > 1e-9)
            .collect();
        let radius = stroke.width / 2.0;
        let cap = |at: Point, outward: Vec2| {
            let (along, across) = ((point - at).dot(outward), (point - at).cross(outward).abs());
            along >= 0.0
                && ((stroke.cap == Cap::Round && along.hypot(across) <= radius)
                    || (stroke.cap == Cap::Square && along.max(across) <= radius))
        };
        let (Some(first), Some(last)) = (segments.first(), segments.last()) else {
            return subpath.len() > 1
                && [1.0, -1.0].into_iter().any(|x| cap(subpath[0].end_point().unwrap(), Vec2::new(x, 0.0)));
        };
        let corner = |from: &PathSeg, to: &PathSeg| {
            joins(to.start(), heading(from, 1.0), heading(to, 0.0), stroke, point)
        };
        segments.iter().any(|segment| sweeps(segment, radius, point))
            || segments.windows(2).any(|pair| corner(&pair[0], &pair[1]))
            || if subpath.last() == Some(&PathEl::ClosePath) {
                corner(last, first)
            } else {
                cap(first.start(), -heading(first, 0.0)) || cap(last.end(), heading(last, 1.0))
            }
    })
}

fn heading(segment: &PathSeg, t: f64) -> Vec2 {
    match segment {
        PathSeg::Line(line) => line.p1 - line.p0,
        _ => segment.to_cubic().deriv().eval(t.clamp(1e-6, 1.0 - 1e-6)).to_vec2(),
    }
    .normalize()
}

/// Whether the point passes from ahead of the moving normal to behind it, or back, while within reach.
fn sweeps(segment: &PathSeg, radius: f64, point: Point) -> bool {
    const STEPS: u32 = 1001;
    let ahead = |t: f64| (point - segment.eval(t)).dot(heading(segment, t)) > 0.0;
    let crossing = |step: u32| {
        let (mut from, mut to) = (f64::from(step) / f64::from(STEPS), f64::from(step + 1) / f64::from(STEPS));
        ahead(from) != ahead(to) && {
            for _ in 0..30 {
                let middle = from.midpoint(to);
                *(if ahead(middle) == ahead(from) { &mut from } else { &mut to }) = middle;
            }
            segment.eval(from).distance(point) <= radius
        }
    };
    segment.bounding_box().inflate(radius, radius).contains(point) && (0..STEPS).any(crossing)
}

fn joins(at: Point, from: Vec2, to: Vec2, stroke: &Stroke, point: Point) -> bool {
    let radius = stroke.width / 2.0;
    if stroke.join == Join::Round {
        return point.distance(at) <= radius && (point - at).dot(from) >= 0.0 && (point - at).dot(to) <= 0.0;
    }
    let side = if from.cross(to) > 0.0 { -radius } else { radius };
    let half_turn = from.dot(to).clamp(-1.0, 1.0).acos() / 2.0;
    let is_mitred = stroke.join == Join::Miter && half_turn.cos().recip() <= stroke.miter_limit;
    let before = at + from.turn_90() * side;
    let mut wedge = BezPath::new();
    wedge.move_to(at);
    wedge.line_to(before);
    wedge.line_to(before + from * if is_mitred { radius * half_turn.tan() } else { 0.0 });
    wedge.line_to(at + to.turn_90() * side);
    wedge.close_path();
    wedge.contains(point)
}
