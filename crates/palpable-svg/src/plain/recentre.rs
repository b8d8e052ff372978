//! Moves the origin close to the page, since usvg keeps only seven digits and a surveyed map needs ten.

use std::fmt::Write;

use palpable_markup::spaced;
use palpable_scene::{Affine, Point, Vec2};
use svgtypes::{NumberListParser, PointsParser, SimplePathSegment, SimplifyingPathParser};

use super::amend::{Amendments, clipped_position};
use crate::source::{Element, Source, page_size, view_box};

/// An origin this many pixels off the page costs about a hundredth of one.
const FAR: f64 = 100_000.0;

/// An element's own coordinates.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// To pixels from the page's corner, unless it is inside something that cannot be moved.
    to_page: Option<Affine>,
    /// What is taken from each of its coordinates.
    shift: Vec2,
}

pub(super) fn recentre(
    source: &Source<'_>,
    transform: &dyn Fn(usize) -> Affine,
    amendments: &mut Amendments,
) {
    let root = source.elements[0].node;
    let page = page_size(root);
    let far = FAR.max(20.0 * page.max_side());
    let frame = |to_page: Affine| {
        let shift = (to_page.inverse() * Point::ZERO).to_vec2();
        let is_far = to_page.translation().length() > far && shift.is_finite();
        Frame { to_page: Some(to_page), shift: if is_far { shift } else { Vec2::ZERO } }
    };
    let area = view_box(root);
    let mut frames = vec![Frame::default(); source.elements.len()];
    frames[0] = frame(area.map_or(Affine::IDENTITY, |area| {
        Affine::translate((-area.x, -area.y)).then_scale(page.width / area.w)
    }));
    if let Some(area) = area.filter(|_| frames[0].shift != Vec2::ZERO) {
        amendments.set(0, "viewBox", spaced(&[0.0, 0.0, area.w, area.h]));
    }
    for (index, element) in source.elements.iter().enumerate().skip(1) {
        let outer = frames[element.parent];
        let is_span = element.tag == "tspan";
        let Some(to_page) = outer.to_page.filter(|_| element.in_picture || is_span) else { continue };
        let transform = if is_span { Affine::IDENTITY } else { transform(index) };
        let mut own = frame(to_page * transform);
        if own.shift != Vec2::ZERO && is_tied_to_its_coordinates(source, element) {
            source
                .notes
                .unsupported("more than seven digits in a clip, mask, filter, gradient or flowed text");
            own = Frame::default();
        }
        if !is_span && (own.shift != Vec2::ZERO || outer.shift != Vec2::ZERO) {
            let moved = Affine::translate(-outer.shift) * transform * Affine::translate(own.shift);
            amendments.set_transform(index, moved);
        }
        if element.tag == "svg" {
            own.to_page = None;
        }
        frames[index] = own;
    }
    for (index, element) in source.elements.iter().enumerate().skip(1) {
        // What a `use` copies has been moved already, as its own parent was.
        let copied = element.copied_id().and_then(|id| source.find(id));
        let moved = copied.map_or(Vec2::ZERO, |copied| frames[source.elements[copied].parent].shift);
        let shift = frames[index].shift - moved;
        if shift != Vec2::ZERO && clipped_position(element).is_none() {
            shift_geometry(element, shift, &mut |name, value| amendments.set(index, name, value));
        }
    }
}

fn is_tied_to_its_coordinates(source: &Source<'_>, element: &Element<'_>) -> bool {
    let is_placed = |paint| {
        let server = element.style.link(paint).and_then(|id| source.find(id));
        server.is_some_and(|at| source.elements[at].node.attribute("gradientUnits") == Some("userSpaceOnUse"))
    };
    matches!(element.tag, "foreignObject" | "flowRoot")
        || ["clip-path", "mask", "filter"].iter().any(|name| element.style.link(name).is_some())
        || ["fill", "stroke"].into_iter().any(is_placed)
}

fn shift_geometry(element: &Element<'_>, shift: Vec2, set: &mut dyn FnMut(&'static str, String)) {
    let written = |name| element.style.get(name).or(element.node.attribute(name));
    let pairs: &[[&str; 2]] = match element.tag {
        "path" => return set("d", shift_path(written("d").unwrap_or_default(), shift)),
        "polygon" | "polyline" => {
            let points = PointsParser::from(written("points").unwrap_or_default());
            let numbers: Vec<f64> = points.flat_map(|(x, y)| [x - shift.x, y - shift.y]).collect();
            return set("points", spaced(&numbers));
        }
        "circle" | "ellipse" => &[["cx", "cy"]],
        "line" => &[["x1", "y1"], ["x2", "y2"]],
        "rect" | "image" | "use" | "text" | "tspan" | "svg" => &[["x", "y"]],
        _ => &[],
    };
    for &[x, y] in pairs {
        for (name, by) in [(x, shift.x), (y, shift.y)] {
            let Some(list) = written(name).or((element.tag != "tspan").then_some("0")) else { continue };
            let numbers: Vec<f64> =
                NumberListParser::from(list).map_while(Result::ok).map(|at| at - by).collect();
            set(name, spaced(&numbers));
        }
    }
}

fn shift_path(data: &str, shift: Vec2) -> String {
    let mut shifted = String::with_capacity(data.len());
    for segment in SimplifyingPathParser::from(data).map_while(Result::ok) {
        let (command, points): (char, &[[f64; 2]]) = match segment {
            SimplePathSegment::MoveTo { x, y } => ('M', &[[x, y]]),
            SimplePathSegment::LineTo { x, y } => ('L', &[[x, y]]),
            SimplePathSegment::Quadratic { x1, y1, x, y } => ('Q', &[[x1, y1], [x, y]]),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => ('C', &[[x1, y1], [x2, y2], [x, y]]),
            SimplePathSegment::ClosePath => ('Z', &[]),
        };
        shifted.push(command);
        for [x, y] in points {
            _ = write!(shifted, "{} {} ", x - shift.x, y - shift.y);
        }
    }
    shifted
}
