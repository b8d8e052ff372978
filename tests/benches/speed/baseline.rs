//! The peer to beat: what a skilled Rust user would write on rstar and kurbo, with a tuned polygon loop, a box
//! for each curve, and strokes indexed in pieces.

use std::ops::ControlFlow;
use std::rc::Rc;

use palpable::kurbo::{ParamCurve, ParamCurveNearest, PathEl, PathSeg, RoundedRect, Shape as _};
use palpable::{Affine, Point, Rect, Vec2};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use crate::layouts::Form;

const STROKE_PIECES: u32 = 16;

enum Geometry {
    Rect(Rect),
    Rounded(RoundedRect),
    /// Its last point repeats the first.
    Polygon(Vec<Point>),
    Curves(Vec<(Rect, [PathEl; 2])>),
    Piece(PathSeg, f64),
}

struct Part {
    object: usize,
    bounds: Rect,
    to_local: Affine,
    geometry: Rc<Geometry>,
}

pub(crate) struct Baseline {
    parts: Vec<Part>,
    index: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
    candidates: Vec<usize>,
}

impl Part {
    fn entry(&self, at: usize) -> GeomWithData<Rectangle<[f64; 2]>, usize> {
        GeomWithData::new(
            Rectangle::from_corners([self.bounds.x0, self.bounds.y0], [self.bounds.x1, self.bounds.y1]),
            at,
        )
    }

    fn contains(&self, point: Point) -> bool {
        let point = self.to_local * point;
        match &*self.geometry {
            Geometry::Rect(rect) => rect.contains(point),
            Geometry::Rounded(rect) => rect.contains(point),
            Geometry::Piece(piece, radius) => piece.nearest(point, 1e-9).distance_sq <= radius * radius,
            Geometry::Polygon(ring) => {
                let crosses = |&&[a, b]: &&[Point; 2]| {
                    (a.y <= point.y) != (b.y <= point.y) && ((b - a).cross(point - a) > 0.0) == (b.y > a.y)
                };
                ring.array_windows().filter(crosses).map(|[a, b]| if b.y > a.y { 1 } else { -1 }).sum::<i32>()
                    != 0
            }
            Geometry::Curves(curves) => {
                let near = curves.iter().filter(|(bounds, _)| {
                    bounds.y0 <= point.y && point.y <= bounds.y1 && bounds.x0 <= point.x
                });
                near.map(|(_, curve)| curve.winding(point)).sum::<i32>() != 0
            }
        }
    }
}

fn filled(form: &Form) -> (Rect, Rc<Geometry>) {
    let (bounds, geometry) = match form {
        Form::Rect(rect, 0.0) => (*rect, Geometry::Rect(*rect)),
        Form::Rect(rect, radius) => (*rect, Geometry::Rounded(rect.to_rounded_rect(*radius))),
        Form::Filled(path) | Form::Stroked(path, _)
            if path.iter().any(|element| matches!(element, PathEl::CurveTo(..))) =>
        {
            let curve = |segment: PathSeg| {
                (segment.bounding_box(), [PathEl::MoveTo(segment.start()), segment.as_path_el()])
            };
            (path.bounding_box(), Geometry::Curves(path.segments().map(curve).collect()))
        }
        Form::Filled(path) | Form::Stroked(path, _) => (
            path.bounding_box(),
            Geometry::Polygon(
                path.iter()
                    .filter_map(|element| element.end_point().or(path.elements()[0].end_point()))
                    .collect(),
            ),
        ),
    };
    (bounds, geometry.into())
}

impl Baseline {
    pub(crate) fn new(shapes: &[(Form, Affine)]) -> Self {
        let mut parts = Vec::with_capacity(shapes.len());
        let mut last = None::<(&Form, (Rect, Rc<Geometry>))>;
        for (object, (form, transform)) in shapes.iter().enumerate() {
            let mut add = |bounds, geometry| {
                parts.push(Part { object, bounds, to_local: transform.inverse(), geometry })
            };
            if let Form::Stroked(path, width) = form {
                let part = |at| f64::from(at) / f64::from(STROKE_PIECES);
                for piece in path.segments().flat_map(|segment| {
                    (0..STROKE_PIECES).map(move |at| segment.subsegment(part(at)..part(at + 1)))
                }) {
                    add(
                        transform.transform_rect_bbox(piece.bounding_box().inflate(width / 2.0, width / 2.0)),
                        Geometry::Piece(piece, width / 2.0).into(),
                    );
                }
                continue;
            }
            last.take_if(|(known, _)| *known != form);
            let (_, (local, geometry)) = last.get_or_insert_with(|| (form, filled(form)));
            let bounds = match form {
                Form::Filled(path) if transform.as_coeffs()[1] != 0.0 => (*transform * path).bounding_box(),
                _ => transform.transform_rect_bbox(*local),
            };
            add(bounds, Rc::clone(geometry));
        }
        Self {
            index: RTree::bulk_load(parts.iter().zip(0..).map(|(part, at)| part.entry(at)).collect()),
            parts,
            candidates: Vec::new(),
        }
    }

    pub(crate) fn hit(&mut self, point: Point) -> Option<usize> {
        self.candidates.clear();
        _ = self.index.locate_all_at_point_int([point.x, point.y], |entry| {
            self.candidates.push(entry.data);
            ControlFlow::<()>::Continue(())
        });
        self.candidates.sort_unstable();
        self.candidates
            .iter()
            .rev()
            .map(|&at| &self.parts[at])
            .find(|part| part.contains(point))
            .map(|part| part.object)
    }

    pub(crate) fn translate(&mut self, object: usize, by: Vec2) {
        let is_plain = self.parts.last().is_some_and(|last| last.object + 1 == self.parts.len());
        let first = if is_plain { object } else { self.parts.partition_point(|part| part.object < object) };
        for (part, at) in
            self.parts[first..].iter_mut().zip(first..).take_while(|(part, _)| part.object == object)
        {
            self.index.remove(&part.entry(at)).unwrap();
            part.bounds = part.bounds + by;
            part.to_local *= Affine::translate(-by);
            self.index.insert(part.entry(at));
        }
    }
}
