//! usvg's geometry as the scene's.

use std::hash::{BuildHasher, Hash, Hasher};

use palpable_scene::kurbo::{BezPath, PathEl};
use palpable_scene::{Affine, Cap, Fill, Join, Point, Polygons, Rect, Shape, Stroke};
use rustc_hash::{FxBuildHasher, FxHashMap};
use usvg::tiny_skia_path::{self, PathSegment};
use usvg::{ClipPath, Group, LineCap, LineJoin, Node};

pub(crate) fn affine(t: usvg::Transform) -> Affine {
    Affine::new([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(f64::from))
}

pub(crate) fn rect(rect: usvg::Rect) -> Rect {
    Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}

pub(crate) fn rule(rule: usvg::FillRule) -> Fill {
    if rule == usvg::FillRule::NonZero { Fill::NonZero } else { Fill::EvenOdd }
}

pub(crate) fn path(path: &tiny_skia_path::Path) -> BezPath {
    let point = |p: tiny_skia_path::Point| Point::new(p.x.into(), p.y.into());
    let element = |segment| match segment {
        PathSegment::MoveTo(a) => PathEl::MoveTo(point(a)),
        PathSegment::LineTo(a) => PathEl::LineTo(point(a)),
        PathSegment::QuadTo(a, b) => PathEl::QuadTo(point(a), point(b)),
        PathSegment::CubicTo(a, b, c) => PathEl::CurveTo(point(a), point(b), point(c)),
        PathSegment::Close => PathEl::ClosePath,
    };
    let mut converted = BezPath::with_capacity(path.len());
    converted.extend(path.segments().map(element));
    converted
}

/// The subpaths that are closed or end where they began, and whether that is all of them.
pub(crate) fn closed_subpaths(data: &tiny_skia_path::Path) -> (BezPath, bool) {
    let whole = path(data);
    let is_closed = |subpath: &&[PathEl]| match subpath {
        [.., PathEl::ClosePath] => true,
        [first, _, .., last] => first.end_point() == last.end_point(),
        _ => false,
    };
    let closed: BezPath = whole.subpaths().filter(is_closed).flatten().copied().collect();
    let is_all = closed.elements().len() == whole.elements().len();
    (closed, is_all)
}

pub(crate) fn stroke(stroke: &usvg::Stroke) -> Stroke {
    let cap = match stroke.linecap() {
        LineCap::Butt => Cap::Butt,
        LineCap::Round => Cap::Round,
        LineCap::Square => Cap::Square,
    };
    let join = match stroke.linejoin() {
        LineJoin::Miter | LineJoin::MiterClip => Join::Miter,
        LineJoin::Round => Join::Round,
        LineJoin::Bevel => Join::Bevel,
    };
    let solid = Stroke::new(stroke.width().get().into())
        .cap(cap)
        .join(join)
        .miter_limit(stroke.miterlimit().get().into());
    solid.dashes(
        stroke.dasharray().unwrap_or_default().iter().copied().map(f64::from),
        stroke.dashoffset().into(),
    )
}

/// A `circle`, or a `rect` with circular corners, with the true arcs that usvg has made into cubics.
pub(crate) fn round_shape(tag: &str, data: &tiny_skia_path::Path) -> Option<Shape> {
    let bounds = rect(data.bounds());
    let points = data.points();
    let is_near = |a: f64, b: f64| (a - b).abs() <= 1e-5 * a;
    match (tag, points) {
        ("circle", _) if is_near(bounds.width(), bounds.height()) => {
            Some(bounds.to_rounded_rect(bounds.width() / 2.0).into())
        }
        ("rect", [start, _, _, _, turned, ..]) if points.len() == 17 => {
            let across = f64::from(start.x) - bounds.x0;
            let down = f64::from(turned.y) - bounds.y0;
            (across > 0.0 && is_near(across, down)).then(|| bounds.to_rounded_rect(across).into())
        }
        _ => None,
    }
}

/// Gives equal paths one shape, as a map of hexes needs.
#[derive(Default)]
pub(crate) struct Shapes<'a> {
    paths: FxHashMap<u64, (&'a tiny_skia_path::Path, Shape)>,
    /// By address, since usvg shares a clip among all that use it.
    clips: FxHashMap<*const ClipPath, (Shape, Fill)>,
}

impl<'a> Shapes<'a> {
    pub(crate) fn get(&mut self, data: &'a tiny_skia_path::Path) -> Shape {
        let mut hasher = FxBuildHasher.build_hasher();
        for p in data.points().iter().take(16) {
            (p.x.to_bits(), p.y.to_bits()).hash(&mut hasher);
        }
        match self.paths.entry(hasher.finish()).or_insert_with(|| (data, path(data).into())) {
            (known, shape) if *known == data => shape.clone(),
            _ => path(data).into(),
        }
    }

    pub(crate) fn clip(&mut self, shared: &'a ClipPath) -> (Shape, Fill) {
        let convert = || {
            let (outline, rule) = clip(shared);
            (outline.into(), rule)
        };
        self.clips.entry(shared).or_insert_with(convert).clone()
    }
}

/// A clip as one outline, in the coordinates of what it clips.
fn clip(clip: &ClipPath) -> (BezPath, Fill) {
    clipped(union(clip.root(), affine(clip.transform())), clip.clip_path(), Affine::IDENTITY)
}

fn union(group: &Group, transform: Affine) -> (BezPath, Fill) {
    let part = |node: &Node| match node {
        Node::Path(shape) => Some((
            transform * path(shape.data()),
            shape.fill().map_or(Fill::NonZero, |fill| rule(fill.rule())),
        )),
        Node::Text(text) => Some(union(text.flattened(), transform)),
        Node::Group(inner) => {
            let transform = transform * affine(inner.transform());
            Some(clipped(union(inner, transform), inner.clip_path(), transform))
        }
        Node::Image(_) => None,
    };
    let mut parts: Vec<_> = group.children().iter().filter_map(part).collect();
    if parts.len() == 1 {
        parts.remove(0)
    } else {
        (Polygons::union(parts.iter().map(polygons)).to_path(), Fill::NonZero)
    }
}

fn clipped(outline: (BezPath, Fill), by: Option<&ClipPath>, transform: Affine) -> (BezPath, Fill) {
    let Some((path, rule)) = by.map(clip) else { return outline };
    (polygons(&outline).intersect(&polygons(&(transform * path, rule))).to_path(), Fill::NonZero)
}

fn polygons((path, rule): &(BezPath, Fill)) -> Polygons {
    Polygons::new(path, *rule, (path.control_box().size().max_side() * 1e-5).max(1e-9))
}
