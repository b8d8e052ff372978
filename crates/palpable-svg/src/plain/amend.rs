//! The attributes that usvg must be given in place of the file's own, for it to do as a browser does.

use palpable_markup::spaced;
use palpable_scene::{Affine, Point, Rect};
use rustc_hash::FxHashMap;

use super::recentre::recentre;
use crate::css::{shape, transform};
use crate::source::{Element, Source};

/// By element: the box that its `transform-box` names, in its own coordinates.
pub(crate) type Boxes = FxHashMap<usize, Rect>;

/// The properties that transform an element besides `transform`, the outermost first.
const SINGLE_TRANSFORMS: [&str; 3] = ["translate", "rotate", "scale"];

pub(super) struct Amendment {
    element: usize,
    pub(super) name: &'static str,
    pub(super) value: String,
}

/// In the order of their elements, once they are all made.
#[derive(Default)]
pub(super) struct Amendments(Vec<Amendment>);

impl Amendments {
    pub(super) fn new(source: &Source<'_>, shown: &[usize], boxes: &Boxes) -> Self {
        let mut amendments = Self::default();
        let mut transforms = FxHashMap::default();
        for (index, element) in source.elements.iter().enumerate() {
            // usvg removes an element with a broken filter or an empty mask.
            if element.style.link("filter").is_some_and(|id| source.find(id).is_none()) {
                amendments.set(index, "filter", "none");
            }
            if source.has_void_mask(index) {
                amendments.set(index, "mask", "none");
            }
            if element.tag == "svg" {
                amendments.size_viewport(element, index);
            }
            let mut changed = css_transform(source, index, boxes);
            // usvg leaves the clip of a symbol behind at the origin.
            if let Some(position) = clipped_position(element) {
                let own = changed.unwrap_or_else(|| written_transform(element));
                changed = Some(own * Affine::translate(position.to_vec2()));
                amendments.set(index, "x", "0");
                amendments.set(index, "y", "0");
            }
            if let Some(transform) = changed {
                amendments.set_transform(index, transform);
                transforms.insert(index, transform);
            }
            note_dropped(source, index);
        }
        for &index in shown {
            amendments.set(index, "display", "inline");
        }
        let transform = |index: usize| {
            transforms.get(&index).copied().unwrap_or_else(|| written_transform(&source.elements[index]))
        };
        recentre(source, &transform, &mut amendments);
        // Of two for one attribute, the later stands.
        amendments.0.reverse();
        amendments.0.sort_by_key(|amendment| (amendment.element, amendment.name));
        amendments.0.dedup_by_key(|amendment| (amendment.element, amendment.name));
        amendments
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn of(&self, element: usize) -> &[Amendment] {
        let start = self.0.partition_point(|amendment| amendment.element < element);
        let count = self.0[start..].iter().take_while(|amendment| amendment.element == element).count();
        &self.0[start..start + count]
    }

    pub(super) fn set(&mut self, element: usize, name: &'static str, value: impl Into<String>) {
        self.0.push(Amendment { element, name, value: value.into() });
    }

    pub(super) fn set_transform(&mut self, element: usize, transform: Affine) {
        self.set(element, "transform", format!("matrix({})", spaced(&transform.as_coeffs())));
    }

    fn size_viewport(&mut self, element: &Element<'_>, index: usize) {
        for side in ["width", "height"] {
            match element.node.attribute(side).map(str::trim) {
                // usvg clips a nested viewport only if both of its sizes are written out.
                None if index > 0 => self.set(index, side, "100%"),
                Some("0") if index > 0 => self.set(index, "display", "none"),
                // A share of no container is the whole view box.
                Some(size) if index == 0 && size != "100%" && (size.ends_with('%') || size == "auto") => {
                    self.set(index, side, "100%");
                }
                _ => {}
            }
        }
    }
}

/// Whether CSS may set this attribute of such an element.
pub(super) fn is_geometry_of(tag: &str, name: &str) -> bool {
    match name {
        "cx" | "cy" => matches!(tag, "circle" | "ellipse"),
        "r" => tag == "circle",
        "rx" | "ry" => matches!(tag, "rect" | "ellipse"),
        "x" | "y" | "width" | "height" => matches!(tag, "rect" | "image" | "foreignObject"),
        "d" => tag == "path",
        _ => false,
    }
}

/// Whether an element's transform depends on its own size.
pub(crate) fn needs_box(element: &Element<'_>) -> bool {
    element.style.get("transform-box").is_some_and(|name| name != "view-box") && has_transform(element)
}

fn has_transform(element: &Element<'_>) -> bool {
    element.node.has_attribute("transform") || has_css_transform(element)
}

fn has_css_transform(element: &Element<'_>) -> bool {
    element
        .style
        .values()
        .any(|(property, _)| property.name == "transform" || SINGLE_TRANSFORMS.contains(&property.name))
}

fn written_transform(element: &Element<'_>) -> Affine {
    element.node.attribute("transform").and_then(transform::attribute).unwrap_or_default()
}

/// An element's whole transform, if CSS has a say in it.
fn css_transform(source: &Source<'_>, index: usize, boxes: &Boxes) -> Option<Affine> {
    let element = &source.elements[index];
    let style = &element.style;
    let origin = style.get("transform-origin");
    if !(has_css_transform(element) || needs_box(element) || (origin.is_some() && has_transform(element))) {
        return None;
    }
    let area = boxes.get(&index).copied().unwrap_or_else(|| source.viewport(index).to_rect());
    let mut whole = Affine::IDENTITY;
    for name in SINGLE_TRANSFORMS {
        whole *=
            style.get(name).and_then(|text| transform::single(name, text, area.size())).unwrap_or_default();
    }
    let list = style.get("transform").and_then(|text| transform::list(text, area.size()));
    whole *= list.unwrap_or_else(|| written_transform(element));
    let origin = origin.and_then(|text| transform::origin(text, area)).unwrap_or(area.origin()).to_vec2();
    Some(Affine::translate(origin) * whole * Affine::translate(-origin))
}

/// The `x` and `y` of a `use` that has a clip.
pub(super) fn clipped_position(element: &Element<'_>) -> Option<Point> {
    if element.tag != "use" || element.style.link("clip-path").is_none() {
        return None;
    }
    let along = |axis| element.node.attribute(axis).unwrap_or("0").parse().ok();
    Some(Point::new(along("x")?, along("y")?))
}

/// Names what a browser would show of this element, and usvg passes over.
fn note_dropped(source: &Source<'_>, index: usize) {
    let element = &source.elements[index];
    let unsupported = |feature: &str| source.notes.unsupported(feature);
    match element.tag {
        "animate" | "animateMotion" | "animateTransform" | "set" => unsupported("animation"),
        "meshgradient" | "meshGradient" => unsupported("a mesh gradient"),
        "hatch" => unsupported("a hatch"),
        _ => {}
    }
    if !element.in_picture && needs_box(element) {
        unsupported("transform-box inside a definition");
    }
    // usvg knows nothing of these, so its copies and pictures lack them.
    let is_rasterised = |around: usize| {
        let style = &source.elements[around].style;
        style.link("mask").is_some() || style.link("filter").is_some()
    };
    if element.style.get("clip-path").is_some_and(shape::is_shape)
        && (!element.in_picture || source.ancestors(index).any(is_rasterised))
    {
        unsupported("a CSS shape as a clip-path inside a definition, mask or filter");
    }
    if element.hit_style.has_unscaled_stroke && source.ancestors(index).chain([index]).any(is_rasterised) {
        unsupported("vector-effect inside a mask or filter");
    }
}
