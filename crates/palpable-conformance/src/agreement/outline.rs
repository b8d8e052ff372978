//! Finds points on the edges of hit areas.
//!
//! They come from the author's shapes by way of kurbo, and never from the routine that presenters draw with. So a
//! part that it loses is still probed.

use palpable_scene::kurbo::{self, BezPath, Line, PathEl, PathSeg, StrokeOpts, segments};
use palpable_scene::{Affine, Camera, NodeRef, Point, Rect, Region, Tree, Vec2};

use super::window_bounds;
use crate::spread;

/// How far a flattened outline may be from the true one, in logical pixels.
const TOLERANCE: f64 = 0.02;
/// The most rings of one object that are probed.
const MOST_RINGS: usize = 16;

/// Points on the edges of up to `most` objects in view, holes and clips included, with their normals.
pub(crate) fn outline_points(tree: &Tree, camera: &Camera, most: usize) -> Vec<(Point, Vec2)> {
    let view = camera.viewport().size.to_rect().inflate(-1.0, -1.0);
    let is_in_view =
        |object: &NodeRef<'_>| window_bounds(*object, camera).is_some_and(|bounds| bounds.overlaps(view));
    let objects = spread(tree.objects().filter(is_in_view), most);
    let each = (400 / objects.len().max(1)).clamp(3, 24);
    let mut points = Vec::new();
    for object in objects {
        let is_on_it = |point| tree.hit_all(camera, point).contains(&object.id());
        // Much of a ring may lie inside the object, as where a stroke covers the fill's edge.
        let is_edge = |&(point, normal): &(Point, Vec2)| {
            is_on_it(point + normal * 0.1) != is_on_it(point - normal * 0.1)
        };
        let outlines = outlines(object, camera);
        for ring in spread(outlines.iter().flat_map(BezPath::subpaths), MOST_RINGS) {
            points.extend(along_lines(&lines_in(ring, view), each).into_iter().filter(is_edge));
        }
    }
    points
}

/// In the window, the outline of each fill, stroke and clip that bears on where an object is hit.
fn outlines(object: NodeRef<'_>, camera: &Camera) -> Vec<BezPath> {
    let to_window = |node: NodeRef<'_>| camera.layer_to_window(node.layer()) * node.to_layer();
    let parts = || object.subtree().filter(|node| node.target() == Some(object.id()));
    let mut outlines = Vec::new();
    for part in parts() {
        if let Some(area) = part.hit_area() {
            outlines.extend(region_outlines(&area, to_window(part)));
        }
    }
    for node in parts().chain(object.lineage().skip(1)) {
        if let Some((shape, _)) = node.clip() {
            outlines.extend(region_outlines(&Region::from(shape), to_window(node)));
        }
    }
    outlines
}

fn region_outlines(region: &Region, to_window: Affine) -> Vec<BezPath> {
    let mut outlines = Vec::new();
    let path = region.shape.to_path();
    if let Some(stroke) = &region.stroke {
        let (dashes, offset) = stroke.dash_pattern().unwrap_or_default();
        let style = kurbo::Stroke::new(stroke.width)
            .with_caps(stroke.cap)
            .with_join(stroke.join)
            .with_miter_limit(stroke.miter_limit)
            .with_dashes(offset, dashes);
        let tolerance = TOLERANCE / to_window.spectral_norm();
        outlines.push(to_window * kurbo::stroke(&path, &style, &StrokeOpts::default(), tolerance));
    }
    if region.fill.is_some() {
        outlines.push(to_window * path);
    }
    outlines
}

/// A ring as straight lines, cut to `view`.
fn lines_in(ring: &[PathEl], view: Rect) -> Vec<Line> {
    let mut flat = BezPath::new();
    kurbo::flatten(ring.iter().copied(), TOLERANCE, |element| flat.push(element));
    flat.close_path();
    straight_lines(flat.elements()).into_iter().filter_map(|line| cut(line, view)).collect()
}

fn cut(line: Line, view: Rect) -> Option<Line> {
    let step = line.p1 - line.p0;
    let mut enters: f64 = 0.0;
    let mut leaves: f64 = 1.0;
    for (start, step, low, high) in
        [(line.p0.x, step.x, view.x0, view.x1), (line.p0.y, step.y, view.y0, view.y1)]
    {
        let [at_low, at_high] = [low, high].map(|side| (side - start) / step);
        enters = enters.max(at_low.min(at_high));
        leaves = leaves.min(at_low.max(at_high));
    }
    (enters < leaves).then(|| Line::new(line.p0 + step * enters, line.p0 + step * leaves))
}

fn straight_lines(ring: &[PathEl]) -> Vec<Line> {
    let mut lines = Vec::new();
    for segment in segments(ring.iter().copied()) {
        if let PathSeg::Line(line) = segment
            && line.length() > 0.0
        {
            lines.push(line);
        }
    }
    lines
}

/// Points along a closed polygon, each with its unit normal: `count` of them, evenly by length.
pub(crate) fn along(ring: &[PathEl], count: usize) -> Vec<(Point, Vec2)> {
    along_lines(&straight_lines(ring), count)
}

fn along_lines(lines: &[Line], count: usize) -> Vec<(Point, Vec2)> {
    let step = lines.iter().map(|line| line.length()).sum::<f64>() / count as f64;
    let mut points = Vec::new();
    // Not a simple fraction, which would put points on the corners of a regular shape.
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

#[cfg(test)]
mod tests {
    use palpable_scene::{Color, Object, Scene, Shape, Viewport};

    use super::*;

    #[test]
    fn both_edges_of_a_ring_and_the_cut_of_its_clip_are_found_and_nothing_else() {
        let ring = Object::new((), "Ring", Shape::circle(30.0)).stroke(20.0, Color::BLACK);
        let mut scene = Scene::new();
        scene.add(ring.clip(Rect::new(-50.0, -50.0, 50.0, 0.0)).at((50.0, 50.0))).expect("it is sound");
        let mut counts = [0; 3];
        for (point, _) in outline_points(scene.tree(), &Camera::new(Viewport::new(100.0, 100.0)), 1) {
            let radius = point.distance(Point::new(50.0, 50.0));
            let distances = [radius - 20.0, radius - 40.0, point.y - 50.0];
            let edge = distances.iter().position(|distance| distance.abs() < 0.05).expect("it is on an edge");
            counts[edge] += 1;
        }
        assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
    }
}
