//! Outlines, in an object's own coordinates.

use std::hash::Hasher;
use std::sync::{Arc, OnceLock};

use kurbo::{
    Affine, BezPath, Circle, CubicBez, Ellipse, Line, ParamCurveExtrema, PathEl, Point, QuadBez, Rect,
    RoundedRect, Shape as _, Vec2,
};
use rustc_hash::FxHasher;

use crate::Fault;
use crate::geometry::detail::Subpath;
use crate::geometry::{hull_box, line_box, union};

/// An outline that can be filled, stroked, hit or used as a clip.
///
/// A shape is in its object's own coordinates, and the object says where it lies. So one shape serves every square
/// of a board: clones share their geometry, and the work of hitting it. Any kurbo rectangle, circle, ellipse, line or
/// path converts into one.
///
/// ```
/// # use palpable_scene::{Anchor, Rect, Shape};
/// let card = Shape::rounded_rect(60.0, 80.0, 6.0).anchor(Anchor::Center);
/// assert_eq!(card.bounds(), Rect::new(-30.0, -40.0, 30.0, 40.0));
///
/// let arrow = Shape::from_svg("M0 0H10L5 8Z")?;
/// assert_eq!(arrow.bounds().height(), 8.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A size that is negative or not finite is refused when the object joins a scene, where the error can name its key.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape(pub(crate) Form);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    Rect(Rect, f64),
    Ellipse(Rect),
    Path(SharedPath),
}

#[derive(Clone, Debug)]
pub(crate) struct SharedPath(Arc<PathData>);

#[derive(Debug)]
struct PathData {
    path: BezPath,
    origin: Origin,
    facts: OnceLock<Facts>,
    subpaths: OnceLock<Vec<Subpath>>,
    largest_piece: OnceLock<Option<(f64, Rect)>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Origin {
    Path,
    Polygon,
    Polyline,
}

#[derive(Debug)]
struct Facts {
    hash: u64,
    finite: bool,
    bounds: Rect,
}

/// The point of a shape's box that lies at the object's position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// The default for rectangles.
    TopLeft,
    /// The default for circles, ellipses and sprites.
    Center,
}

impl Shape {
    /// A rectangle with its top left corner at the origin.
    pub fn rect(width: f64, height: f64) -> Self {
        Self::rounded_rect(width, height, 0.0)
    }

    /// A rounded rectangle with its top left corner at the origin. The radius is cut to fit.
    pub fn rounded_rect(width: f64, height: f64, radius: f64) -> Self {
        Self(Form::Rect(Rect::new(0.0, 0.0, width, height), radius))
    }

    /// A circle about the origin.
    pub fn circle(radius: f64) -> Self {
        Self::ellipse(radius, radius)
    }

    /// An ellipse about the origin.
    pub fn ellipse(radius_x: f64, radius_y: f64) -> Self {
        Self(Form::Ellipse(Rect::new(-radius_x, -radius_y, radius_x, radius_y)))
    }

    /// A closed polygon of at least two points.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        let mut path = through(points);
        if !path.elements().is_empty() {
            path.close_path();
        }
        Self::shared(path, Origin::Polygon)
    }

    /// An open polygon of at least two points. It can be stroked but not filled.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::shared(through(points), Origin::Polyline)
    }

    /// An outline from SVG path data, such as `M0 0H10L5 8Z`.
    ///
    /// # Errors
    ///
    /// If the text is not path data.
    pub fn from_svg(data: &str) -> Result<Self, kurbo::SvgParseError> {
        BezPath::from_svg(data).map(Self::from)
    }

    /// Moves the shape so that this point of its box is at the origin.
    #[must_use]
    pub fn anchor(self, anchor: Anchor) -> Self {
        let bounds = self.bounds();
        let by = match anchor {
            Anchor::TopLeft => Point::ZERO - bounds.origin(),
            Anchor::Center => Point::ZERO - bounds.center(),
        };
        let shift = |r: Rect| Rect::new(r.x0 + by.x, r.y0 + by.y, r.x1 + by.x, r.y1 + by.y);
        match self.0 {
            Form::Rect(rect, radius) => Self(Form::Rect(shift(rect), radius)),
            Form::Ellipse(rect) => Self(Form::Ellipse(shift(rect))),
            Form::Path(path) => Self::shared(Affine::translate(by) * path.get(), path.0.origin),
        }
    }

    /// The smallest box around the outline. It is measured once for each path.
    pub fn bounds(&self) -> Rect {
        match &self.0 {
            Form::Rect(rect, _) | Form::Ellipse(rect) => *rect,
            Form::Path(path) => path.facts().bounds,
        }
    }

    /// The outline as a path, with arcs right to a hundred-millionth of its size.
    pub fn to_path(&self) -> BezPath {
        self.with_path(0.0, |elements| BezPath::from_vec(elements.to_vec()))
    }

    /// Lends the outline, with arcs within `tolerance` but never finer than [`Self::to_path`].
    pub(crate) fn with_path<R>(&self, tolerance: f64, read: impl FnOnce(&[PathEl]) -> R) -> R {
        let tolerance = |rect: &Rect| tolerance.max(rect.size().max_side() * 1e-8);
        match &self.0 {
            Form::Path(path) => read(path.get().elements()),
            Form::Rect(rect, _) | Form::Ellipse(rect) if rect.is_zero_area() => read(&[]),
            Form::Rect(r, 0.0) => read(&[
                PathEl::MoveTo(Point::new(r.x0, r.y0)),
                PathEl::LineTo(Point::new(r.x1, r.y0)),
                PathEl::LineTo(Point::new(r.x1, r.y1)),
                PathEl::LineTo(Point::new(r.x0, r.y1)),
                PathEl::ClosePath,
            ]),
            Form::Rect(rect, radius) => {
                read(closed(rect.to_rounded_rect(*radius).to_path(tolerance(rect))).elements())
            }
            Form::Ellipse(rect) => {
                let radii = rect.size().to_vec2() / 2.0;
                let arc = kurbo::Arc::new(rect.center(), radii, 0.0, std::f64::consts::TAU, 0.0);
                read(closed(arc.to_path(tolerance(rect))).elements())
            }
        }
    }

    /// The radius of the corners, if it is a circle or a rectangle with round ones.
    pub fn rounding(&self) -> Option<f64> {
        match self.0 {
            Form::Rect(rect, radius) if radius > 0.0 => Some(radius.min(rect.size().min_side() / 2.0)),
            Form::Ellipse(rect) if rect.width() == rect.height() => Some(rect.width() / 2.0),
            _ => None,
        }
    }

    /// The shape itself, if it is an upright rectangle with square corners.
    pub(crate) fn as_rect(&self) -> Option<Rect> {
        use PathEl::{ClosePath, LineTo, MoveTo};
        match &self.0 {
            Form::Rect(rect, 0.0) => Some(*rect),
            Form::Path(path) => match *path.get().elements() {
                [MoveTo(a), LineTo(b), LineTo(c), LineTo(d), ClosePath] => {
                    let across = Point::new(c.x, a.y);
                    let down = Point::new(a.x, c.y);
                    ([b, d] == [across, down] || [d, b] == [across, down]).then(|| Rect::from_points(a, c))
                }
                _ => None,
            },
            _ => None,
        }
    }

    pub(crate) fn fault(&self, filled: bool) -> Option<Fault> {
        let sized = |rect: &Rect, radius: f64| {
            if !(rect.is_finite() && radius.is_finite()) {
                Some(Fault::NonFinite("shape"))
            } else {
                (rect.width() < 0.0 || rect.height() < 0.0 || radius < 0.0)
                    .then_some(Fault::NegativeSize("shape"))
            }
        };
        match &self.0 {
            Form::Rect(rect, radius) => sized(rect, *radius),
            Form::Ellipse(rect) => sized(rect, 0.0),
            Form::Path(path) => match (path.0.origin, path.get().elements()) {
                _ if !path.facts().finite => Some(Fault::NonFinite("shape")),
                (Origin::Polygon, [] | [_, _]) | (Origin::Polyline, [] | [_]) => Some(Fault::TooFewPoints),
                (Origin::Polyline, _) if filled => Some(Fault::FilledOpenPolygon),
                _ => None,
            },
        }
    }

    /// The area and the box of its largest subpath.
    pub(crate) fn largest_piece(&self) -> Option<(f64, Rect)> {
        let find = |path: &[PathEl]| {
            let subpaths = path.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
            let measured = subpaths.map(|subpath| (subpath.area().abs(), subpath));
            measured.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(area, largest)| (area, largest.bounding_box()))
        };
        match &self.0 {
            Form::Path(path) => *path.0.largest_piece.get_or_init(|| find(path.get().elements())),
            Form::Rect(rect, _) | Form::Ellipse(rect) if rect.is_zero_area() => None,
            Form::Rect(rect, radius) => Some((rect.to_rounded_rect(*radius).area(), *rect)),
            Form::Ellipse(rect) => Some((rect.to_ellipse().area(), *rect)),
        }
    }

    fn shared(path: BezPath, origin: Origin) -> Self {
        Self(Form::Path(SharedPath(Arc::new(PathData {
            path,
            origin,
            facts: OnceLock::new(),
            subpaths: OnceLock::new(),
            largest_piece: OnceLock::new(),
        }))))
    }
}

fn through(points: impl IntoIterator<Item = impl Into<Point>>) -> BezPath {
    let element = |(i, point)| if i == 0 { PathEl::MoveTo(point) } else { PathEl::LineTo(point) };
    points.into_iter().map(Into::into).enumerate().map(element).collect()
}

/// Closes an outline made of arcs. Their ends miss by rounding, and a stroke would join the slivers.
fn closed(path: BezPath) -> BezPath {
    let sliver = path.control_box().size().max_side() * 1e-12;
    let mut elements = Vec::with_capacity(path.elements().len() + 1);
    let mut at = Point::ZERO;
    for element in path {
        let Some(end) = element.end_point() else { continue };
        if elements.is_empty() || at.distance(end) > sliver {
            elements.push(element);
            at = end;
        }
    }
    if let [PathEl::MoveTo(start), .., PathEl::CurveTo(_, _, end) | PathEl::LineTo(end)] = &mut elements[..]
        && start.distance(*end) <= sliver
    {
        *end = *start;
    }
    elements.push(PathEl::ClosePath);
    BezPath::from_vec(elements)
}

impl SharedPath {
    pub(crate) fn get(&self) -> &BezPath {
        &self.0.path
    }

    pub(crate) fn subpaths(&self) -> &[Subpath] {
        self.0.subpaths.get_or_init(|| Subpath::all_of(self.get().elements()))
    }

    pub(crate) fn content_hash(&self) -> u64 {
        self.facts().hash
    }

    fn facts(&self) -> &Facts {
        self.0.facts.get_or_init(|| {
            let elements = self.get().elements();
            let mut hasher = FxHasher::default();
            for end in elements.iter().step_by(elements.len() / 16 + 1).filter_map(PathEl::end_point) {
                hasher.write_u64(end.x.to_bits() ^ end.y.to_bits().rotate_left(32));
            }
            let start = elements.first().and_then(PathEl::end_point).unwrap_or_default();
            let mut bounds = line_box(start, start);
            let mut from = start;
            let mut first = start;
            let mut finite = true;
            for &element in elements {
                let to = element.end_point().unwrap_or(first);
                bounds = union(bounds, line_box(to, to));
                finite = finite && element.is_finite();
                let curve = match element {
                    PathEl::QuadTo(handle, _) => Some(QuadBez::new(from, handle, to).raise()),
                    PathEl::CurveTo(leaving, arriving, _) => Some(CubicBez::new(from, leaving, arriving, to)),
                    _ => None,
                };
                if let Some(curve) = curve.filter(|curve| finite && !bounds.contains_rect(hull_box(curve))) {
                    bounds = union(bounds, ParamCurveExtrema::bounding_box(&curve));
                }
                from = to;
                first = if matches!(element, PathEl::MoveTo(_)) { to } else { first };
            }
            Facts { hash: hasher.finish(), finite, bounds }
        })
    }
}

impl PartialEq for SharedPath {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.0.origin == other.0.origin && self.get() == other.get())
    }
}

impl From<&Self> for Shape {
    fn from(shape: &Self) -> Self {
        shape.clone()
    }
}

impl From<BezPath> for Shape {
    fn from(path: BezPath) -> Self {
        Self::shared(path, Origin::Path)
    }
}

impl From<Rect> for Shape {
    fn from(rect: Rect) -> Self {
        Self(Form::Rect(rect, 0.0))
    }
}

impl From<RoundedRect> for Shape {
    fn from(rounded: RoundedRect) -> Self {
        match rounded.radii().as_single_radius() {
            Some(radius) => Self(Form::Rect(rounded.rect(), radius)),
            None if rounded.is_finite() && !rounded.rect().is_zero_area() => {
                closed(rounded.to_path(rounded.rect().size().max_side() * 1e-8)).into()
            }
            None => Self(Form::Rect(rounded.rect(), rounded.radii().top_left)),
        }
    }
}

impl From<Circle> for Shape {
    fn from(Circle { center, radius }: Circle) -> Self {
        let (low, high) = (center - Vec2::splat(radius), center + Vec2::splat(radius));
        Self(Form::Ellipse(Rect::new(low.x, low.y, high.x, high.y)))
    }
}

impl From<Ellipse> for Shape {
    fn from(ellipse: Ellipse) -> Self {
        let (radii, rotation) = ellipse.radii_and_rotation();
        let upright = Self::ellipse(radii.x, radii.y);
        if !radii.is_finite() {
            return upright;
        }
        (Affine::rotate(rotation).then_translate(ellipse.center().to_vec2()) * upright.to_path()).into()
    }
}

impl From<Line> for Shape {
    fn from(line: Line) -> Self {
        Self::polyline([line.p0, line.p1])
    }
}
