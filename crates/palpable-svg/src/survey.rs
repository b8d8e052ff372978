//! What each element draws, and where.

use std::ops::Range;

use palpable_scene::kurbo::{ParamCurveNearest, PathSeg, Shape as _};
use palpable_scene::{Affine, Lettering, Point, Rect};
use usvg::tiny_skia_path::PathVerb;
use usvg::{Group, Node, Tree};

use crate::fonts::is_unspaced;
use crate::geometry::{self, affine};
use crate::plain::VIEWPORT_TAG;
use crate::source::{Source, fold_space};

/// A shape of more segments than this is taken to hold whatever is in its bounds, since each test walks them all.
const LONGEST_OUTLINE: usize = 5000;

pub(crate) struct Survey<'a> {
    /// By element, counting its descendants and copies too.
    pub(crate) extents: Vec<Extent>,
    /// Each shape, image and text, in the order that they are painted.
    pub(crate) leaves: Vec<Leaf<'a>>,
    pub(crate) page: Rect,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Extent {
    /// On the page. `None` if it has no geometry.
    pub(crate) bounds: Option<Rect>,
    leaves: Range<usize>,
    /// Its leaves that are not text.
    pub(crate) shapes: usize,
    /// Its leaves that are displayed, visible and have some paint, however transparent.
    pub(crate) painted: usize,
    /// Its leaves that a group with no opacity hides.
    pub(crate) faded: usize,
}

pub(crate) struct Leaf<'a> {
    pub(crate) element: usize,
    pub(crate) node: &'a Node,
    /// On the page.
    pub(crate) bounds: Rect,
    to_page: usvg::Transform,
}

impl Extent {
    pub(crate) fn area(&self) -> f64 {
        self.bounds.map_or(0.0, |bounds| bounds.area())
    }

    pub(crate) fn texts(&self) -> usize {
        self.leaves.len() - self.shapes
    }

    /// Whether nobody can see it.
    pub(crate) fn is_unseen(&self) -> bool {
        self.painted == 0 || self.faded == self.leaves.len()
    }

    fn add(&mut self, other: &Self) {
        let Some(bounds) = other.bounds else { return };
        self.leaves = match self.bounds {
            Some(_) => self.leaves.start.min(other.leaves.start)..self.leaves.end.max(other.leaves.end),
            None => other.leaves.clone(),
        };
        self.bounds = Some(self.bounds.map_or(bounds, |own| own.union(bounds)));
        self.shapes += other.shapes;
        self.painted += other.painted;
        self.faded += other.faded;
    }
}

impl<'a> Survey<'a> {
    pub(crate) fn new(source: &Source<'_>, tree: &'a Tree) -> Self {
        let count = source.elements.len();
        let page = Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into());
        let mut survey =
            Self { extents: vec![Extent::default(); count], leaves: Vec::with_capacity(count), page };
        survey.measure(source, tree.root(), 0, usvg::Transform::identity(), false);
        for index in (1..count).rev() {
            let extent = survey.extents[index].clone();
            survey.extents[source.elements[index].parent].add(&extent);
        }
        survey
    }

    fn measure(
        &mut self,
        source: &Source<'_>,
        group: &'a Group,
        within: usize,
        to_page: usvg::Transform,
        is_faded: bool,
    ) {
        for node in group.children().iter().filter(|node| !node.id().starts_with(VIEWPORT_TAG)) {
            let index = source.find(node.id()).unwrap_or(within);
            let element = &source.elements[index];
            let is_painted = match node {
                Node::Group(inner) => {
                    let is_faded = is_faded || inner.opacity().get() == 0.0;
                    self.measure(source, inner, index, to_page.pre_concat(inner.transform()), is_faded);
                    continue;
                }
                // What has no element of its own is a marker or a background.
                _ if element.is_container() => continue,
                // A paint that cannot be drawn was still meant to be.
                Node::Path(path) => {
                    path.is_visible() || (element.hit_style.visible && element.style.link("fill").is_some())
                }
                Node::Image(image) => image.is_visible(),
                Node::Text(_) => element.hit_style.visible,
            };
            let Some(bounds) = node.bounding_box().and_then(|bounds| bounds.transform(to_page)) else {
                continue;
            };
            let bounds = geometry::rect(bounds);
            self.extents[index].add(&Extent {
                bounds: Some(bounds),
                leaves: self.leaves.len()..self.leaves.len() + 1,
                shapes: usize::from(!matches!(node, Node::Text(_))),
                painted: usize::from(is_painted && element.displayed),
                faded: usize::from(is_faded),
            });
            self.leaves.push(Leaf { element: index, node, bounds, to_page });
        }
    }

    pub(crate) fn leaves_of(&self, index: usize) -> &[Leaf<'a>] {
        &self.leaves[self.extents[index].leaves.clone()]
    }

    /// Those of an element that has geometry.
    pub(crate) fn bounds(&self, index: usize) -> Rect {
        self.extents[index].bounds.unwrap_or_default()
    }

    /// Those of its shapes, if it has any. Words may run far over them.
    pub(crate) fn bounds_without_words(&self, index: usize) -> Rect {
        let shapes = self.leaves_of(index).iter().filter(|leaf| leaf.text().is_none());
        shapes.map(|leaf| leaf.bounds).reduce(|all, own| all.union(own)).unwrap_or_else(|| self.bounds(index))
    }

    /// The area of the part of the page that is drawn on.
    pub(crate) fn drawn_area(&self) -> f64 {
        self.bounds(0).intersect(self.page).area().max(f64::MIN_POSITIVE)
    }

    /// The largest of an element's leaves that has an inside.
    pub(crate) fn main_shape(&self, index: usize) -> Option<&Leaf<'a>> {
        let shapes = self.leaves_of(index).iter().filter(|leaf| leaf.has_inside());
        shapes.max_by(|a, b| a.bounds.area().total_cmp(&b.bounds.area()))
    }
}

impl<'a> Leaf<'a> {
    pub(crate) fn path(&self) -> Option<&'a usvg::Path> {
        if let Node::Path(path) = self.node { Some(path) } else { None }
    }

    pub(crate) fn text(&self) -> Option<&'a usvg::Text> {
        if let Node::Text(text) = self.node { Some(text) } else { None }
    }

    fn to_page(&self) -> Affine {
        affine(self.to_page)
    }

    /// Pixels of the page to one of its own units.
    pub(crate) fn scale(&self) -> f64 {
        self.to_page().determinant().abs().sqrt()
    }

    /// Whether it is a shape or an image with some paint.
    pub(crate) fn is_painted_shape(&self) -> bool {
        let is_painted = |path: &usvg::Path| {
            let opacities = [path.fill().map(usvg::Fill::opacity), path.stroke().map(usvg::Stroke::opacity)];
            path.is_visible() && opacities.into_iter().flatten().any(|opacity| opacity.get() > 0.0)
        };
        self.text().is_none() && self.path().is_none_or(is_painted)
    }

    pub(crate) fn has_inside(&self) -> bool {
        self.text().is_none() && !self.is_stroke()
    }

    /// Whether it is only an open line, or several.
    pub(crate) fn is_stroke(&self) -> bool {
        let Some(path) = self.path().filter(|path| path.stroke().is_some()) else { return false };
        let data = path.data();
        let [first, .., last] = data.points() else { return false };
        // A clear fill on an outline that all but closes is there to be pointed at.
        let is_nearly_closed =
            first.distance(*last) < 0.25 * data.bounds().width().max(data.bounds().height());
        let is_filled = path.fill().is_some_and(|fill| fill.opacity().get() > 0.0 || is_nearly_closed);
        !(is_filled && data.points().len() > 2)
            && data.verbs().last() != Some(&PathVerb::Close)
            && first != last
    }

    /// The start, middle and end of a single open line, on the page.
    pub(crate) fn course(&self) -> Option<[Point; 3]> {
        let data = self.path().filter(|_| self.is_stroke())?.data();
        if data.verbs()[1..].contains(&PathVerb::Move) {
            return None;
        }
        let points = data.points();
        let at = |index: usize| self.to_page() * Point::new(points[index].x.into(), points[index].y.into());
        let last = points.len() - 1;
        Some([at(0), at(last / 2).midpoint(at(last.div_ceil(2))), at(last)])
    }

    /// Whether it is a path that crosses the middle of an area.
    pub(crate) fn runs_through(&self, area: Rect) -> bool {
        let is_near = |segment: PathSeg| {
            segment.nearest(area.center(), 0.5).distance_sq.sqrt() < area.size().min_side() / 4.0
        };
        self.bounds.overlaps(area)
            && self
                .path()
                .is_some_and(|path| (self.to_page() * geometry::path(path.data())).segments().any(is_near))
    }

    /// Whether it all but fills its bounds, as a rectangle does.
    pub(crate) fn is_box(&self) -> bool {
        self.fills(0.9)
    }

    /// Whether it has at least this share of the area of its bounds.
    pub(crate) fn fills(&self, share: f64) -> bool {
        let area = |path: &usvg::Path| (self.to_page() * geometry::path(path.data())).area().abs();
        self.path().is_none_or(|path| area(path) >= share * self.bounds.area())
    }

    /// Whether a point of the page is inside it.
    pub(crate) fn holds(&self, point: Point) -> bool {
        self.bounds.contains(point)
            && self.has_inside()
            && self.path().filter(|path| path.data().len() <= LONGEST_OUTLINE).is_none_or(|path| {
                let mut outline = geometry::path(path.data());
                outline.close_path();
                outline.contains(self.to_page().inverse() * point)
            })
    }
}

/// What a text spells, with a space wherever it goes to a new line.
pub(crate) fn lettering(text: &usvg::Text) -> Lettering {
    let mut words = String::new();
    let mut drops = text.dy().iter();
    let mut line: Option<f32> = None;
    for chunk in text.chunks() {
        let mut starts_line = chunk.y().is_some() && chunk.y() != line;
        line = chunk.y().or(line);
        let size = chunk.spans().first().map_or(0.0, |span| span.font_size().get());
        for letter in chunk.text().chars() {
            starts_line |= drops.next().is_some_and(|drop| drop.abs() > 0.6 * size);
            if starts_line && !(is_unspaced(letter) && words.ends_with(is_unspaced)) {
                words.push(' ');
            }
            starts_line = false;
            if !matches!(letter, '\u{202B}' | '\u{202C}') {
                words.push(letter);
            }
        }
    }
    let spans = || text.chunks().iter().flat_map(usvg::TextChunk::spans);
    Lettering {
        text: fold_space(&words),
        size: spans().map(|span| f64::from(span.font_size().get())).fold(f64::INFINITY, f64::min),
        is_bold: spans().all(|span| span.font().weight() >= 700),
    }
}
