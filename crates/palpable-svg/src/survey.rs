//! How much geometry each element has, and where.

use palpable_scene::Rect;
use usvg::{Group, Node, Tree};

use crate::edits::VIEWPORT_TAG;
use crate::source::Source;

/// By element, counting its descendants and copies too.
pub(crate) struct Survey {
    pub(crate) extents: Vec<Extent>,
    pub(crate) page: Rect,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    /// On the page. `None` if it has no geometry.
    pub(crate) bounds: Option<Rect>,
    pub(crate) shapes: usize,
    /// Shapes with a fill, and images.
    pub(crate) filled: usize,
    /// Shapes and text that are displayed, visible and have some paint, however transparent.
    pub(crate) painted: usize,
    /// Whether a group with no opacity hides it.
    pub(crate) faded: bool,
}

impl Extent {
    pub(crate) fn area(&self) -> f64 {
        self.bounds.map_or(0.0, |bounds| bounds.area())
    }

    fn add(&mut self, other: Self) {
        self.bounds = self.bounds.into_iter().chain(other.bounds).reduce(|a, b| a.union(b));
        self.shapes += other.shapes;
        self.filled += other.filled;
        self.painted += other.painted;
        self.faded |= other.faded;
    }
}

impl Survey {
    pub(crate) fn new(source: &Source<'_>, tree: &Tree) -> Self {
        let page = Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into());
        let mut survey = Self { extents: vec![Extent::default(); source.elements.len()], page };
        survey.measure(source, tree.root(), 0, usvg::Transform::identity(), false);
        for index in (1..source.elements.len()).rev() {
            let extent = Extent { faded: false, ..survey.extents[index] };
            survey.extents[source.elements[index].parent].add(extent);
        }
        survey
    }

    fn measure(
        &mut self,
        source: &Source<'_>,
        group: &Group,
        within: usize,
        to_page: usvg::Transform,
        faded: bool,
    ) {
        for node in group.children().iter().filter(|node| !node.id().starts_with(VIEWPORT_TAG)) {
            let index = source.find(node.id()).unwrap_or(within);
            self.extents[index].faded |= faded;
            let (shapes, filled, painted) = match node {
                Node::Group(group) => {
                    self.measure(
                        source,
                        group,
                        index,
                        to_page.pre_concat(group.transform()),
                        faded || group.opacity().get() == 0.0,
                    );
                    continue;
                }
                Node::Path(path) => (1, path.fill().is_some(), path.is_visible()),
                Node::Image(image) => (1, true, image.is_visible()),
                Node::Text(_) => (0, false, true),
            };
            let bounds =
                node.bounding_box().and_then(|bounds| bounds.transform(to_page)).map(crate::geometry::rect);
            let painted = usize::from(painted && source.elements[index].displayed);
            self.extents[index].add(Extent { bounds, shapes, filled: filled.into(), painted, faded });
        }
    }
}
