//! The lines of a diagram, which join its places.

use palpable_scene::{Point, Rect};

use crate::nearby::{Nearby, gap};
use crate::source::Source;
use crate::survey::{Leaf, Survey};

/// How far short of its place a line may stop, to leave room for an arrowhead, in its own units.
const ARROWHEAD: f64 = 14.0;

pub(crate) struct Link<'a> {
    pub(crate) line: &'a Leaf<'a>,
    /// By their positions in the list of places.
    pub(crate) ends: [usize; 2],
}

/// The lines that join two of these places. There are none unless they make a diagram.
pub(crate) fn links<'a>(source: &Source<'_>, survey: &'a Survey<'a>, places: &[usize]) -> Vec<Link<'a>> {
    let lines = survey.leaves.iter().filter_map(|leaf| Some((leaf, leaf.course()?)));
    let mut lines: Vec<_> = lines.filter(|(leaf, _)| !survey.extents[leaf.element].is_unseen()).collect();
    // The strokes that a place is drawn with join nothing.
    lines.retain(|(leaf, _)| {
        let before = places.partition_point(|&place| place <= leaf.element).checked_sub(1);
        before.is_none_or(|at| source.elements[places[at]].end <= leaf.element)
    });
    if lines.is_empty() {
        return Vec::new();
    }
    let bounds: Vec<Rect> = places.iter().map(|&place| survey.bounds_without_words(place)).collect();
    let nearby = Nearby::new(bounds.iter().copied());
    let mut links = Vec::new();
    let mut in_the_open = 0;
    for (leaf, [start, middle, end]) in lines {
        let reach = ARROWHEAD * leaf.scale();
        let ends = place_at(start, reach, &bounds, &nearby).zip(place_at(end, reach, &bounds, &nearby));
        let Some((from, to)) = ends.filter(|(from, to)| from != to) else { continue };
        links.push(Link { line: leaf, ends: [from, to] });
        // A box that is drawn around either end does not hide the line.
        let is_around =
            |at: usize| [from, to].iter().any(|&end| at != end && bounds[at].contains_rect(bounds[end]));
        in_the_open += usize::from(nearby.around(middle, 0.0).all(is_around));
    }
    // Borders, roads and rivers also run from place to place, but they run over places.
    if 2 * in_the_open <= links.len() {
        links.clear();
    }
    links
}

/// The nearest place, and not a box that is drawn around it.
fn place_at(point: Point, reach: f64, bounds: &[Rect], nearby: &Nearby) -> Option<usize> {
    let near: Vec<usize> = nearby.around(point, reach).collect();
    let is_innermost = |at: &usize| {
        !near.iter().any(|&other| bounds[*at].contains_rect(bounds[other]) && bounds[*at] != bounds[other])
    };
    let distance = |at: usize| gap(bounds[at], Rect::from_points(point, point));
    near.iter()
        .copied()
        .filter(is_innermost)
        .min_by(|&a, &b| distance(a).total_cmp(&distance(b)).then(a.cmp(&b)))
}
