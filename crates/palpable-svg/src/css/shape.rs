//! CSS's basic shapes as clips, such as `clip-path: circle(40%)`, which usvg passes over.

use palpable_scene::kurbo::{BezPath, Ellipse, RoundedRectRadii};
use palpable_scene::{Affine, Fill, Point, Rect, Shape, Vec2};
use svgtypes::{Length, LengthUnit};
use usvg::Node;

use crate::geometry::{affine, rect};

/// What a note calls a shape that is not applied.
pub(crate) const UNSUPPORTED: &str = "a CSS shape of a rare form as a clip-path";

/// Whether a `clip-path` is a shape, and not a link or `none`.
pub(crate) fn is_shape(value: &str) -> bool {
    value != "none" && !value.starts_with("url")
}

/// The outline that `value` cuts a node to, in the coordinates of its parent, unless it is not understood.
pub(crate) fn clip(value: &str, node: &Node) -> Option<(BezPath, Fill)> {
    let (before, rest) = value.split_once('(').unwrap_or((value, ")"));
    let (arguments, after) = rest.split_once(')')?;
    let mut words: Vec<&str> = before.split_whitespace().collect();
    let function = if value.contains('(') { words.pop()? } else { "inset" };
    words.extend(after.split_whitespace());
    let area = match words[..] {
        [] | ["stroke-box" | "border-box" | "margin-box"] => rect(node.stroke_bounding_box()?),
        ["fill-box" | "content-box" | "padding-box"] => rect(node.bounding_box()?),
        _ => return None,
    };
    let (rule, arguments) = match arguments.split_once(',') {
        Some((rule, rest)) if rule.trim() == "evenodd" => (Fill::EvenOdd, rest),
        Some((rule, rest)) if rule.trim() == "nonzero" => (Fill::NonZero, rest),
        _ => (Fill::NonZero, arguments),
    };
    let words: Vec<&str> = arguments.split([' ', ',', '\t', '\n']).filter(|word| !word.is_empty()).collect();
    let size = area.size().to_vec2();
    let outline = match function {
        "inset" => inset(&words, size)?,
        "circle" | "ellipse" => round(function, &words, size)?,
        "polygon" => polygon(&words, size)?,
        "path" => BezPath::from_svg(arguments.trim().trim_matches(['"', '\''])).ok()?,
        _ => return None,
    };
    let to_parent = if let Node::Group(group) = node { affine(group.transform()) } else { Affine::IDENTITY };
    let outline = to_parent * Affine::translate(area.origin().to_vec2()) * outline;
    outline.is_finite().then_some((outline, rule))
}

/// A length in pixels, or a share of `whole`.
fn length(word: &str, whole: f64) -> Option<f64> {
    let Length { number, unit } = word.parse().ok()?;
    match unit {
        LengthUnit::None | LengthUnit::Px => Some(number),
        LengthUnit::Percent => Some(number / 100.0 * whole),
        _ => None,
    }
}

/// The words before a keyword, and those after it.
fn split_at<'a>(words: &'a [&'a str], keyword: &str) -> (&'a [&'a str], &'a [&'a str]) {
    match words.iter().position(|word| *word == keyword) {
        Some(at) => (&words[..at], &words[at + 1..]),
        None => (words, &[]),
    }
}

/// Four values from CSS's shorthand for them.
fn four<'a>(words: &[&'a str]) -> Option<[&'a str; 4]> {
    match *words {
        [] => Some(["0"; 4]),
        [all] => Some([all; 4]),
        [first, second] => Some([first, second, first, second]),
        [first, second, third] => Some([first, second, third, second]),
        [first, second, third, fourth] => Some([first, second, third, fourth]),
        _ => None,
    }
}

fn inset(words: &[&str], size: Vec2) -> Option<BezPath> {
    let (sides, corners) = split_at(words, "round");
    let [top, right, bottom, left] = four(sides)?;
    let area = Rect::new(
        length(left, size.x)?,
        length(top, size.y)?,
        size.x - length(right, size.x)?,
        size.y - length(bottom, size.y)?,
    );
    if area.width() <= 0.0 || area.height() <= 0.0 {
        return Some(BezPath::new());
    }
    // A share of an oblong would make an elliptical corner.
    let radius = |word| length(word, size.x).filter(|across| Some(*across) == length(word, size.y));
    let [top_left, top_right, bottom_right, bottom_left] = four(corners)?.map(radius);
    let radii = RoundedRectRadii::new(top_left?, top_right?, bottom_right?, bottom_left?);
    Some(Shape::from(area.to_rounded_rect(radii)).to_path())
}

fn round(function: &str, words: &[&str], size: Vec2) -> Option<BezPath> {
    let (radii, position) = split_at(words, "at");
    let center = center(position, size)?;
    let across = [center.x, size.x - center.x].map(f64::abs);
    let down = [center.y, size.y - center.y].map(f64::abs);
    let radius = |word: Option<&&str>, sides: &[f64], whole: f64| match word.copied() {
        None | Some("closest-side") => sides.iter().copied().reduce(f64::min),
        Some("farthest-side") => sides.iter().copied().reduce(f64::max),
        Some(word) => length(word, whole).filter(|radius| *radius >= 0.0),
    };
    let radii = match (function, radii.len()) {
        ("circle", 0 | 1) => {
            let diagonal = size.length() / std::f64::consts::SQRT_2;
            Vec2::splat(radius(radii.first(), &[across, down].concat(), diagonal)?)
        }
        ("ellipse", 0 | 2) => {
            Vec2::new(radius(radii.first(), &across, size.x)?, radius(radii.get(1), &down, size.y)?)
        }
        _ => return None,
    };
    Some(Shape::from(Ellipse::new(center, radii, 0.0)).to_path())
}

fn center(position: &[&str], size: Vec2) -> Option<Point> {
    let [x, y] = match *position {
        [] => ["center", "center"],
        [y @ ("top" | "bottom")] => ["center", y],
        [x] => [x, "center"],
        [y @ ("top" | "bottom"), x] | [y, x @ ("left" | "right")] | [x, y] => [x, y],
        _ => return None,
    };
    let along = |word, whole| match word {
        "left" | "top" => Some(0.0),
        "center" => Some(whole / 2.0),
        "right" | "bottom" => Some(whole),
        _ => length(word, whole),
    };
    Some(Point::new(along(x, size.x)?, along(y, size.y)?))
}

fn polygon(words: &[&str], size: Vec2) -> Option<BezPath> {
    let (pairs, []) = words.as_chunks() else { return None };
    let mut points = Vec::new();
    for [x, y] in pairs {
        points.push(Point::new(length(x, size.x)?, length(y, size.y)?));
    }
    Some(Shape::polygon(points).to_path())
}
