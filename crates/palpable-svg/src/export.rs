//! A scene as an SVG file that imports again with the same keys, labels and hits.

mod document;

use std::fmt::Write;

use palpable_markup::{blend_style, escape, hex, paint_server};
use palpable_scene::{
    Affine, Camera, Cap, Fill, Join, Key, Layer, NodeRef, Paint, Rect, Region, Scene, Shape, Stroke, key_text,
};

use self::document::{Document, ID_PREFIX, OWN_ID};
use crate::source::is_place;

/// Writes what `camera` shows of a scene, in logical pixels. Text is written as outlines.
///
/// An outline, clip, gradient or image that is used many times is written once. Numbers have the single precision
/// that an import reads. A scene can hold more than the [limits](crate::Limit) of an import, and is written all the same.
pub fn export<K: Key>(scene: &Scene<K>, camera: &Camera, title: &str) -> String {
    let mut writer = Writer { scene, camera, document: Document::default() };
    for layer in Layer::ALL {
        writer.node(scene.tree().root(layer));
    }
    let size = camera.viewport().size;
    let background = hex(scene.tree().background());
    let mut out = String::new();
    _ = writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" style="background-color:{background}" data-palpable="1">"#,
        size.width, size.height
    );
    _ = writeln!(out, "<title>{}</title>", escape(title));
    writer.document.write(&mut out);
    out + "</svg>\n"
}

struct Writer<'a, K> {
    scene: &'a Scene<K>,
    camera: &'a Camera,
    document: Document,
}

/// What becomes one SVG element: a shape with a fill, a stroke or both.
struct Element<'a> {
    region: Region,
    /// A part of the region with no paint is there only to be hit.
    fill: Option<&'a Paint>,
    stroke: Option<&'a Paint>,
    is_hit: bool,
}

impl<K: Key> Writer<'_, K> {
    /// Every shape carries its whole transform, so groups add no rounding of their own.
    fn node(&mut self, node: NodeRef<'_>) {
        let to_window = self.camera.layer_to_window(node.layer()) * node.to_layer();
        if !node.is_shown() || !to_window.inverse().is_finite() {
            return;
        }
        let identity = self.identity(node);
        let effects = self.effects(node, to_window);
        let description = if node.is_object() { node.description() } else { "" };
        let elements = elements_of(node);
        let children = node.children_by_paint_order();
        if let [only] = &elements[..]
            && children.is_empty()
            && effects.is_empty()
            && description.is_empty()
        {
            return self.element(only, identity, node, to_window);
        }

        let is_group = !identity.is_empty() || !effects.is_empty();
        if is_group {
            self.document.line(format!("<g{identity}{effects}>"));
        }
        if !description.is_empty() {
            self.document.line(format!("<desc>{}</desc>", escape(description)));
        }
        for element in &elements {
            self.element(element, String::new(), node, to_window);
        }
        for child in children {
            self.node(child);
        }
        if is_group {
            self.document.line("</g>".into());
        }
    }

    /// The attributes that make an object of an element.
    fn identity(&self, node: NodeRef<'_>) -> String {
        if !node.is_object() {
            return String::new();
        }
        let key = self.scene.key(node.id()).filter(|_| !node.semantics().concealed).map(key_text);
        let named = format!(r#" role="img" aria-label="{}""#, escape(node.label()));
        match key {
            None => format!(r#"{named} data-palpable-object="""#),
            // As an id, it would be taken for the element's place or for a definition.
            Some(key) if is_place(&key) || key.starts_with(ID_PREFIX) => {
                format!(r#"{named} data-palpable-object="{}""#, escape(&key))
            }
            Some(key) => format!(r#" id="{}"{named} data-palpable-object="""#, escape(&key)),
        }
    }

    /// The attributes that bear on a node and its children together.
    fn effects(&mut self, node: NodeRef<'_>, to_window: Affine) -> String {
        let mut attributes = String::new();
        if let Some((shape, rule)) = node.clip() {
            let rule = if rule == Fill::EvenOdd { r#" clip-rule="evenodd""# } else { "" };
            let id = self.document.clip(shape, transform(to_window) + rule);
            _ = write!(attributes, r#" clip-path="url(#{id})""#);
        }
        if node.opacity() < 1.0 {
            _ = write!(attributes, r#" opacity="{}""#, node.opacity());
        }
        if let Some(blend) = node.blend() {
            _ = write!(attributes, r#" style="{}""#, blend_style(blend));
        }
        attributes
    }

    fn element(
        &mut self,
        element: &Element<'_>,
        mut attributes: String,
        node: NodeRef<'_>,
        to_window: Affine,
    ) {
        let region = &element.region;
        match region.fill {
            None => attributes += r#" fill="none""#,
            Some(rule) => {
                attributes += &self.paint("fill", element.fill, region.shape.bounds());
                if rule == Fill::EvenOdd {
                    attributes += r#" fill-rule="evenodd""#;
                }
            }
        }
        if let Some(stroke) = &region.stroke {
            attributes += &self.paint("stroke", element.stroke, region.bounds());
            attributes += &stroke_attributes(stroke);
        }
        attributes += &transform(to_window);
        if !element.is_hit {
            attributes += r#" pointer-events="none""#;
        } else if node.target().is_none() {
            attributes += r#" data-palpable-blocks="""#;
        }
        // Dashes start where a path does, so they keep theirs.
        let is_dashed = region.stroke.as_ref().is_some_and(|stroke| stroke.dash_pattern().is_some());
        match region.shape.rounding() {
            Some(radius) if !is_dashed => self.document.line(round_shape(&region.shape, radius, &attributes)),
            _ => self.document.path(&region.shape, attributes),
        }
    }

    /// The attributes for `fill` or `stroke`. With no paint it is invisible, but still hit.
    fn paint(&mut self, property: &str, paint: Option<&Paint>, bounds: Rect) -> String {
        match paint {
            None => format!(r##" {property}="#000" {property}-opacity="0""##),
            Some(Paint::Solid(color)) => {
                let mut attributes = format!(r#" {property}="{}""#, hex(color.with_alpha(1.0)));
                let opacity = color.components[3];
                if opacity < 1.0 {
                    _ = write!(attributes, r#" {property}-opacity="{opacity}""#);
                }
                attributes
            }
            Some(paint) => {
                let markup = paint_server(OWN_ID, paint, Affine::IDENTITY, bounds, |pixels| {
                    self.document.image(pixels)
                });
                format!(r#" {property}="url(#{})""#, self.document.paint(markup))
            }
        }
    }
}

/// The node's paints, and then without paint whatever of its hit area they do not match.
fn elements_of(node: NodeRef<'_>) -> Vec<Element<'_>> {
    let mut unmatched = node.hit_area();
    let mut elements: Vec<Element<'_>> = Vec::new();
    for (mut region, paint) in node.paints() {
        let mut is_hit = false;
        if let Some(area) = &mut unmatched {
            restore_dashes(&mut region, area);
            is_hit = take_match(area, &region);
        }
        if region.stroke.is_none() {
            elements.push(Element { region, fill: Some(paint), stroke: None, is_hit });
        } else if let Some(filled) = elements.last_mut()
            && filled.region.shape == region.shape
            && filled.is_hit == is_hit
        {
            filled.region.stroke = region.stroke;
            filled.stroke = Some(paint);
        } else {
            elements.push(Element { region, fill: None, stroke: Some(paint), is_hit });
        }
    }
    if let Some(region) = unmatched.filter(|area| area.fill.is_some() || area.stroke.is_some()) {
        elements.push(Element { region, fill: None, stroke: None, is_hit: true });
    }
    elements
}

/// A scene paints dashes as many short strokes, and only its hit area still has their path and pattern.
fn restore_dashes(painted: &mut Region, area: &Region) {
    if let Some(dashed) = &area.stroke
        && dashed.dash_pattern().is_some()
        && painted.stroke == Some(dashed.clone().dashes([], 0.0))
        && painted.shape != area.shape
    {
        *painted = Region::stroke(&area.shape, dashed.clone());
    }
}

/// Takes from a hit area the fill or stroke that is painted, and says whether it had that.
fn take_match(area: &mut Region, painted: &Region) -> bool {
    if area.shape != painted.shape {
        return false;
    }
    if painted.fill.is_some() && area.fill == painted.fill {
        area.fill = None;
        return true;
    }
    if painted.stroke.is_some() && area.stroke == painted.stroke {
        area.stroke = None;
        return true;
    }
    false
}

/// A `circle`, or a `rect` with round corners.
fn round_shape(shape: &Shape, radius: f64, attributes: &str) -> String {
    let bounds = shape.bounds();
    if bounds.width() == 2.0 * radius && bounds.height() == 2.0 * radius {
        let [x, y, radius] = [bounds.center().x, bounds.center().y, radius].map(number);
        return format!(r#"<circle{attributes} cx="{x}" cy="{y}" r="{radius}"/>"#);
    }
    let [x, y, width, height, radius] =
        [bounds.x0, bounds.y0, bounds.width(), bounds.height(), radius].map(number);
    format!(r#"<rect{attributes} x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/>"#)
}

/// Only what differs from SVG's defaults.
fn stroke_attributes(stroke: &Stroke) -> String {
    let mut attributes = format!(r#" stroke-width="{}""#, number(stroke.width));
    attributes += match stroke.cap {
        Cap::Butt => "",
        Cap::Round => r#" stroke-linecap="round""#,
        Cap::Square => r#" stroke-linecap="square""#,
    };
    attributes += match stroke.join {
        Join::Miter => "",
        Join::Round => r#" stroke-linejoin="round""#,
        Join::Bevel => r#" stroke-linejoin="bevel""#,
    };
    if stroke.join == Join::Miter && stroke.miter_limit != 4.0 {
        _ = write!(attributes, r#" stroke-miterlimit="{}""#, number(stroke.miter_limit.max(1.0)));
    }
    if let Some((lengths, offset)) = stroke.dash_pattern() {
        _ = write!(
            attributes,
            r#" stroke-dasharray="{}" stroke-dashoffset="{}""#,
            numbers(lengths),
            number(offset)
        );
    }
    attributes
}

fn transform(transform: Affine) -> String {
    match transform.as_coeffs() {
        [1.0, 0.0, 0.0, 1.0, 0.0, 0.0] => String::new(),
        [1.0, 0.0, 0.0, 1.0, x, y] => format!(r#" transform="translate({})""#, numbers(&[x, y])),
        all => format!(r#" transform="matrix({})""#, numbers(&all)),
    }
}

fn numbers(values: &[f64]) -> String {
    values.iter().map(|&value| number(value).to_string()).collect::<Vec<_>>().join(" ")
}

/// An imported `0.1` is the nearest `f32`, which takes 17 digits to write as an `f64`.
#[expect(clippy::cast_possible_truncation, reason = "an import reads no more than this")]
fn number(value: f64) -> f32 {
    (value as f32).clamp(f32::MIN, f32::MAX)
}
