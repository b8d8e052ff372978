//! Hands the file to usvg, with its styles resolved.

use std::path::{Path, PathBuf};

use usvg::{Group, Node, Options, Resolvers, Tree};

use crate::fonts::Fonts;
use crate::geometry::rect;
use crate::images::Images;
use crate::limits::{Limit, MAX_NESTING};
use crate::plain::{self, Boxes, needs_box};
use crate::source::Source;
use crate::{ImportError, decode};

/// How deeply boxes that depend on those inside them are followed.
const MOST_MEASURINGS: usize = 3;

pub(crate) struct Resolved {
    pub(crate) tree: Tree,
    pub(crate) linked_images: Vec<PathBuf>,
}

/// `shown` lists undisplayed elements to keep all the same.
pub(crate) fn resolve(
    source: &Source<'_>,
    shown: &[usize],
    folder: Option<&Path>,
) -> Result<Resolved, ImportError> {
    let mut boxes = Boxes::default();
    let mut resolved = parse(source, shown, &boxes, folder)?;
    // A transform about an element's own box is known only once usvg has measured the element.
    if source.elements.iter().any(needs_box) {
        for _ in 0..MOST_MEASURINGS {
            let mut measured = Boxes::default();
            measure(source, resolved.tree.root(), &mut measured);
            if measured == boxes {
                break;
            }
            boxes = measured;
            resolved = parse(source, shown, &boxes, folder)?;
        }
    }
    Ok(resolved)
}

fn parse(
    source: &Source<'_>,
    shown: &[usize],
    boxes: &Boxes,
    folder: Option<&Path>,
) -> Result<Resolved, ImportError> {
    let options = Options { max_depth: MAX_NESTING, font_size: 16.0, ..Options::default() };
    let fonts = Fonts::new(&source.notes);
    let images = Images::new(folder, &source.notes);
    let resolvers = Resolvers { image_href: images.resolver(), font: &fonts };
    let tree = match plain::write(source, shown, boxes, &fonts)? {
        None => Tree::from_xmltree(source.elements[0].node.document(), &options, &resolvers),
        Some(plain) => Tree::from_xmltree(&decode::xml(&plain)?, &options, &resolvers),
    };
    drop(resolvers);
    let linked_images = images.finish()?;
    let tree = tree.map_err(|error| match error {
        usvg::Error::InvalidSize => ImportError::NoSize,
        usvg::Error::ParsingFailed(usvg::roxmltree::Error::NoRootNode) => {
            ImportError::NotSvg("svg, in another namespace".into())
        }
        _ => Limit::Elements.into(),
    })?;
    Ok(Resolved { tree, linked_images })
}

fn measure(source: &Source<'_>, group: &Group, boxes: &mut Boxes) {
    for node in group.children() {
        if let Some(index) = source.find(node.id()).filter(|&index| needs_box(&source.elements[index])) {
            let bounds = match source.elements[index].style.get("transform-box") {
                Some("stroke-box" | "border-box") => node.stroke_bounding_box(),
                _ => node.bounding_box(),
            };
            boxes.extend(bounds.map(|bounds| (index, rect(bounds))));
        }
        if let Node::Group(inner) = node {
            measure(source, inner, boxes);
        }
    }
}
