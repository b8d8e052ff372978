//! A scene as an SVG file that imports again with the same keys, labels and hits.

use std::fmt::Write;

use base64::Engine;
use palpable_scene::color::Srgb;
use palpable_scene::peniko::{Extend, GradientKind, ImageData};
use palpable_scene::{
    Affine, Camera, Cap, Color, Fill, Gradient, Image, Join, Key, Layer, NodeRef, Paint, Region, Scene,
    Stroke, key_text,
};
use rustc_hash::FxHashMap;

use crate::paint::MIXES;

/// Writes what `camera` shows of a scene, in logical pixels. Text is written as outlines.
pub fn export<K: Key>(scene: &Scene<K>, camera: &Camera, title: &str) -> String {
    let mut writer =
        Writer { scene, camera, out: String::new(), definitions: 0, images: FxHashMap::default() };
    let (size, background) = (camera.viewport().size, hex(scene.tree().background()));
    _ = writeln!(
        writer.out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" style="background-color:{background}" data-palpable="1">"#,
        size.width, size.height
    );
    _ = writeln!(writer.out, "<title>{}</title>", escape(title));
    Layer::ALL.into_iter().for_each(|layer| writer.node(scene.tree().root(layer)));
    writer.out + "</svg>\n"
}

/// Text as XML character data. What XML cannot hold becomes U+FFFD.
pub(crate) fn escape(text: &str) -> String {
    text.chars().fold(String::new(), |mut out, c| {
        match c {
            '<' | '>' | '&' | '"' | '\t' | '\n' | '\r' => _ = write!(out, "&#{};", u32::from(c)),
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => out.push(char::REPLACEMENT_CHARACTER),
            _ => out.push(c),
        }
        out
    })
}

struct Writer<'a, K> {
    scene: &'a Scene<K>,
    camera: &'a Camera,
    out: String,
    definitions: usize,
    /// The element that holds each image's pixels, by their id.
    images: FxHashMap<u64, String>,
}

impl<K: Key> Writer<'_, K> {
    /// Every shape carries its whole transform, so groups add no rounding of their own.
    fn node(&mut self, node: NodeRef<'_>) {
        let to_window = self.camera.layer_to_window(node.layer()) * node.to_layer();
        if !node.is_shown() || !to_window.inverse().is_finite() {
            return;
        }
        let attributes = self.group_attributes(node, to_window);
        if !attributes.is_empty() {
            _ = writeln!(self.out, "<g{attributes}>");
        }
        if node.is_object() && !node.description().is_empty() {
            _ = writeln!(self.out, "<desc>{}</desc>", escape(node.description()));
        }
        self.shapes(node, to_window);
        node.children_by_paint_order().into_iter().for_each(|child| self.node(child));
        if !attributes.is_empty() {
            self.out.push_str("</g>\n");
        }
    }

    fn group_attributes(&mut self, node: NodeRef<'_>, to_window: Affine) -> String {
        let mut attributes = String::new();
        if node.is_object() {
            let key = self.scene.key(node.id()).filter(|_| !node.manner().concealed);
            attributes.extend(key.map(|key| format!(r#" id="{}""#, escape(&key_text(key)))));
            _ = write!(
                attributes,
                r#" role="img" aria-label="{}" data-palpable-object="""#,
                escape(node.label())
            );
        }
        if let Some((shape, rule)) = node.clip() {
            let (id, outline) = (self.define(), (to_window * shape.to_path()).to_svg());
            _ = writeln!(
                self.out,
                r#"<clipPath id="{id}"><path d="{outline}" clip-rule="{}"/></clipPath>"#,
                rule_name(rule)
            );
            _ = write!(attributes, r#" clip-path="url(#{id})""#);
        }
        if node.opacity() < 1.0 {
            _ = write!(attributes, r#" opacity="{}""#, node.opacity());
        }
        if let Some(blend) = node.blend() {
            let mode = MIXES
                .iter()
                .find(|(_, mix)| *mix == blend.mix)
                .map_or(usvg::BlendMode::Normal, |(mode, _)| *mode);
            _ = write!(attributes, r#" style="isolation:isolate;mix-blend-mode:{mode}""#);
        }
        attributes
    }

    /// Writes the node's paints, and then without paint whatever of its hit area they do not match.
    fn shapes(&mut self, node: NodeRef<'_>, to_window: Affine) {
        let mut unmatched = node.hit_area();
        let hit = if node.target().is_some() { "" } else { r#" data-palpable-blocks="""# };
        for (region, paint) in node.paints() {
            let matched = unmatched.as_mut().filter(|area| area.shape == region.shape).is_some_and(|area| {
                area.fill.take_if(|rule| Some(*rule) == region.fill).is_some()
                    || area.stroke.take_if(|stroke| Some(&*stroke) == region.stroke.as_ref()).is_some()
            });
            let paint = self.paint(paint, &region);
            self.path(&region, &paint, to_window, if matched { hit } else { r#" pointer-events="none""# });
        }
        if let Some(area) = unmatched.filter(|area| area.fill.is_some() || area.stroke.is_some()) {
            self.path(&area, &("#000".into(), 0.0), to_window, hit);
        }
    }

    fn path(&mut self, region: &Region, (paint, opacity): &(String, f32), to_window: Affine, more: &str) {
        let mut attributes = String::new();
        for (property, _) in [("fill", region.fill.is_some()), ("stroke", region.stroke.is_some())]
            .iter()
            .filter(|(_, used)| *used)
        {
            _ = write!(attributes, r#" {property}="{paint}""#);
            if *opacity < 1.0 {
                _ = write!(attributes, r#" {property}-opacity="{opacity}""#);
            }
        }
        match region.fill {
            None => attributes.push_str(r#" fill="none""#),
            Some(Fill::EvenOdd) => attributes.push_str(r#" fill-rule="evenodd""#),
            Some(Fill::NonZero) => {}
        }
        attributes.extend(region.stroke.as_ref().map(stroke_attributes));
        _ = writeln!(
            self.out,
            r#"<path d="{}"{attributes}{}{more}/>"#,
            region.shape.to_path().to_svg(),
            matrix("transform", to_window)
        );
    }

    /// A value for `fill` or `stroke`, and its opacity.
    fn paint(&mut self, paint: &Paint, region: &Region) -> (String, f32) {
        let id = match paint {
            Paint::Solid(color) => return (hex(color.with_alpha(1.0)), color.components[3]),
            Paint::Gradient(placed) => self.gradient(&placed.0, placed.1, region),
            Paint::Image(placed) => self.pattern(&placed.0.image, placed.1),
        };
        (format!("url(#{id})"), 1.0)
    }

    fn gradient(&mut self, gradient: &Gradient, transform: Affine, region: &Region) -> String {
        let (tag, position) = match gradient.kind {
            GradientKind::Linear(at) => (
                "linearGradient",
                format!(r#"x1="{}" y1="{}" x2="{}" y2="{}""#, at.start.x, at.start.y, at.end.x, at.end.y),
            ),
            GradientKind::Radial(at) => {
                let (from, to) = (at.start_center, at.end_center);
                (
                    "radialGradient",
                    format!(
                        r#"fx="{}" fy="{}" fr="{}" cx="{}" cy="{}" r="{}""#,
                        from.x, from.y, at.start_radius, to.x, to.y, at.end_radius
                    ),
                )
            }
            // SVG has no sweep gradient.
            GradientKind::Sweep(_) => {
                let bounds = region.bounds();
                let from_pixels = Affine::scale_non_uniform(bounds.width() / 256.0, bounds.height() / 256.0)
                    .then_translate(bounds.origin().to_vec2());
                let image = Image::of_gradient(gradient, transform.inverse() * from_pixels, [256, 256])
                    .expect("the size is fixed");
                return self.pattern(image.data(), from_pixels);
            }
        };
        let spread = match gradient.extend {
            Extend::Pad => "pad",
            Extend::Repeat => "repeat",
            Extend::Reflect => "reflect",
        };
        let (id, transform) = (self.define(), matrix("gradientTransform", transform));
        _ = write!(
            self.out,
            r#"<{tag} id="{id}" gradientUnits="userSpaceOnUse" {position} spreadMethod="{spread}"{transform}>"#
        );
        for stop in gradient.stops.iter() {
            let color = stop.color.to_alpha_color::<Srgb>();
            _ = write!(
                self.out,
                r#"<stop offset="{}" stop-color="{}" stop-opacity="{}"/>"#,
                stop.offset,
                hex(color.with_alpha(1.0)),
                color.components[3]
            );
        }
        _ = writeln!(self.out, "</{tag}>");
        id
    }

    fn pattern(&mut self, image: &ImageData, transform: Affine) -> String {
        let size = format!(r#"width="{}" height="{}""#, image.width, image.height);
        if !self.images.contains_key(&image.data.id()) {
            let png = Image::from_rgba(image.width, image.height, image.data.data().to_vec())
                .map(|image| image.to_png())
                .unwrap_or_default();
            let (id, data) = (self.define(), base64::engine::general_purpose::STANDARD.encode(png));
            _ = writeln!(
                self.out,
                r#"<defs><image id="{id}" {size} href="data:image/png;base64,{data}"/></defs>"#
            );
            self.images.insert(image.data.id(), id);
        }
        let (id, transform) = (self.define(), matrix("patternTransform", transform));
        let picture = &self.images[&image.data.id()];
        _ = writeln!(
            self.out,
            r##"<pattern id="{id}" patternUnits="userSpaceOnUse" {size}{transform}><use href="#{picture}"/></pattern>"##
        );
        id
    }

    fn define(&mut self) -> String {
        self.definitions += 1;
        format!("palpable-definition-{}", self.definitions)
    }
}

fn stroke_attributes(stroke: &Stroke) -> String {
    let cap = match stroke.cap {
        Cap::Butt => "butt",
        Cap::Round => "round",
        Cap::Square => "square",
    };
    let join = match stroke.join {
        Join::Miter => "miter",
        Join::Round => "round",
        Join::Bevel => "bevel",
    };
    let (width, limit) = (stroke.width, stroke.miter_limit.max(1.0));
    let dashes = stroke.dash_pattern().map(|(lengths, offset)| {
        format!(r#" stroke-dasharray="{}" stroke-dashoffset="{offset}""#, spaced(lengths))
    });
    format!(
        r#" stroke-width="{width}" stroke-linecap="{cap}" stroke-linejoin="{join}" stroke-miterlimit="{limit}"{}"#,
        dashes.unwrap_or_default()
    )
}

fn matrix(attribute: &str, transform: Affine) -> String {
    if transform == Affine::IDENTITY {
        String::new()
    } else {
        format!(r#" {attribute}="matrix({})""#, spaced(&transform.as_coeffs()))
    }
}

fn spaced(numbers: &[f64]) -> String {
    numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" ")
}

fn rule_name(rule: Fill) -> &'static str {
    if rule == Fill::NonZero { "nonzero" } else { "evenodd" }
}

fn hex(color: Color) -> String {
    format!("{:x}", color.to_rgba8())
}
