//! usvg's tree as scene objects, under the board's hit rules.

use palpable_scene::{Affine, BlendMode, Object, Rect, Region, Shape, Stroke};
use rustc_hash::FxHashMap;
use usvg::{Group, Node, PaintOrder};

use crate::geometry::{self, Shapes, affine, rect};
use crate::hit_style::{HitStyle, Takes};
use crate::limits::{Limit, MAX_DASHES};
use crate::paint::{Painter, blend, transformed};
use crate::plain::VIEWPORT_TAG;
use crate::source::Source;
use crate::survey::lettering;
use crate::{BoardObject, ImportError, css};

/// What on a board takes the pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hits {
    /// Only objects do, inside their closed outlines even when unfilled, and even from a hidden layer.
    #[default]
    Play,
    /// Whatever SVG's `pointer-events` says, with artwork that is no object blocking.
    Browser,
}

type Converted = Result<Option<Object<String>>, ImportError>;

pub(crate) struct Converter<'a> {
    source: &'a Source<'a>,
    hits: Hits,
    /// By element.
    objects: FxHashMap<usize, &'a BoardObject>,
    /// By element: each object's own subtree on the page, if those are wanted apart.
    pub(crate) captured: Option<FxHashMap<usize, Object<String>>>,
    dashes: f64,
    painter: Painter,
    shapes: Shapes<'a>,
    /// The styles of the shapes still to come in a `use`'s copy, last first.
    copied: Vec<HitStyle>,
}

#[derive(Clone, Copy)]
struct Scope {
    to_page: Affine,
    /// The nearest element that this is, or is in.
    element: usize,
    in_object: bool,
    /// Whether it is only to be hit, because it is hidden or its picture has been rasterised.
    unpainted: bool,
}

impl<'a> Converter<'a> {
    pub(crate) fn new(
        source: &'a Source<'a>,
        hits: Hits,
        objects: FxHashMap<usize, &'a BoardObject>,
        page: Rect,
    ) -> Self {
        Self {
            source,
            hits,
            objects,
            captured: None,
            dashes: 0.0,
            painter: Painter::new(page),
            shapes: Default::default(),
            copied: Default::default(),
        }
    }

    pub(crate) fn convert(&mut self, root: &'a Group) -> Result<Vec<Object<String>>, ImportError> {
        self.children(
            root,
            Scope { to_page: Affine::IDENTITY, element: 0, in_object: false, unpainted: false },
        )
    }

    fn children(&mut self, group: &'a Group, scope: Scope) -> Result<Vec<Object<String>>, ImportError> {
        let mut children = Vec::with_capacity(group.children().len());
        for node in group.children() {
            children.extend(self.node(node, scope)?);
        }
        Ok(children)
    }

    /// The element that a node stands for. A transformed or clipped shape comes wrapped in a group with no id.
    fn element_of(&self, node: &Node) -> Option<usize> {
        let own = self.source.find(node.id()).filter(|&index| self.source.elements[index].tag != "svg");
        let Node::Group(group) = node else { return own };
        let viewport = || group.children().last()?.id().strip_prefix(VIEWPORT_TAG)?.parse().ok();
        let wrapped = || {
            let mut identified = group.children().iter().filter(|child| !child.id().is_empty());
            let shape = identified
                .next()
                .filter(|shape| !matches!(shape, Node::Group(_)) && identified.next().is_none())?;
            self.source.find(shape.id()).filter(|_| group.id().is_empty())
        };
        own.or_else(viewport).or_else(wrapped)
    }

    fn node(&mut self, node: &'a Node, outer: Scope) -> Converted {
        let source = self.source;
        let mut scope = outer;
        let entered = self.element_of(node).filter(|&index| index != outer.element);
        let object = entered.and_then(|index| self.objects.get(&index).copied());
        if let Some(index) = entered {
            scope.element = index;
            scope.in_object = object.is_some()
                || (outer.in_object && !source.elements[index].node.has_attribute("data-palpable-blocks"));
            scope.unpainted |= !source.elements[index].displayed || source.has_void_mask(index);
            if source.elements[index].tag == "use" {
                self.copied = source.copied_styles(index);
                // The styles go with the shapes by order, which is sure only if usvg kept them all.
                self.copied.truncate(if self.copied.len() == count_leaves(node) { usize::MAX } else { 0 });
                self.copied.reverse();
            }
        }
        let mut converted = match node {
            Node::Group(group) => self.group(node, group, scope)?,
            _ => self.leaf(node, scope)?,
        };
        if let Some(index) = entered {
            converted = converted.map(|whole| self.clip_to_css_shape(whole, node, index));
        }
        let Some(object) = object else { return Ok(converted) };
        let converted = converted.unwrap_or_else(Object::group);
        if let Some(captured) = &mut self.captured {
            captured.insert(scope.element, Object::group().transform(outer.to_page).child(converted.clone()));
        }
        Ok(Some(object.describe(converted)))
    }

    fn clip_to_css_shape(&mut self, whole: Object<String>, node: &Node, element: usize) -> Object<String> {
        let clip = self.source.elements[element].style.get("clip-path");
        let Some(shape) = clip.filter(|clip| css::shape::is_shape(clip)) else { return whole };
        let Some((outline, rule)) = css::shape::clip(shape, node) else {
            self.source.notes.unsupported(css::shape::UNSUPPORTED);
            return whole;
        };
        Object::group().clip_by_rule(outline, rule).child(whole)
    }

    fn group(&mut self, node: &'a Node, group: &'a Group, outer: Scope) -> Converted {
        let transform = affine(group.transform());
        let opacity = group.opacity().get();
        let rasterised =
            (group.mask().is_some() || !group.filters().is_empty()) && !outer.unpainted && opacity > 0.0;
        let scope =
            Scope { to_page: outer.to_page * transform, unpainted: outer.unpainted || rasterised, ..outer };
        let mut children = self.children(group, scope)?;
        let is_wrapper =
            matches!(group.children(), [Node::Path(_) | Node::Image(_)]) && group.id().is_empty();
        let lone = children.pop_if(|_| is_wrapper);
        if lone.is_none() && children.is_empty() && !rasterised {
            return Ok(None);
        }
        let mut converted = lone.unwrap_or_else(|| Object::group().children(children)).transform(transform);
        if let Some(clip) = group.clip_path() {
            let (outline, rule) = self.shapes.clip(clip);
            converted = converted.clip_by_rule(outline, rule);
        }
        if rasterised {
            let picture = self.painter.effects(node, outer.to_page)?;
            let picture = picture
                .map(|(area, paint)| Object::decoration(area).fill(paint).transform(outer.to_page.inverse()));
            converted = Object::group()
                .children(picture.filter(|_| outer.to_page.inverse().is_finite()))
                .child(converted);
        } else if opacity < 1.0 {
            converted = converted.opacity(opacity);
        }
        let isolated = (group.isolate() && has_blending(group)).then(BlendMode::default);
        Ok(Some(blend(group.blend_mode()).or(isolated).into_iter().fold(converted, Object::blend)))
    }

    fn leaf(&mut self, node: &'a Node, scope: Scope) -> Converted {
        let element = &self.source.elements[scope.element];
        let style = if element.tag == "use" {
            self.copied.pop().unwrap_or(element.hit_style)
        } else {
            element.hit_style
        };
        // What has no id and is no copy is a marker, or the page's background.
        let is_hittable = (!node.id().is_empty() || matches!(element.tag, "use" | "image"))
            && (scope.in_object || self.hits == Hits::Browser);
        let takes_box =
            is_hittable && (self.hits == Hits::Play || style.pointer_takes(true, true) != (false, false));
        let (converted, is_hit) = match node {
            Node::Path(path) => self.path(path, style, is_hittable, scope)?,
            Node::Text(text) => {
                let glyphs = self.children(text.flattened(), Scope { element: 0, ..scope })?;
                let group =
                    Object::group().semantics(|semantics| semantics.lettering = Some(lettering(text)));
                (group.children(glyphs).hit_area(rect(text.bounding_box())), takes_box)
            }
            Node::Image(image) if image.is_visible() && !scope.unpainted => {
                let (area, paint) = self.painter.image(node, image, scope.to_page)?;
                (Object::decoration(area).fill(paint), false)
            }
            _ => (Object::group(), false),
        };
        let (converted, is_hit) = match node {
            Node::Image(image) if takes_box => {
                (Object::group().hit_area(rect(image.bounding_box())).child(converted), true)
            }
            _ => (converted, is_hit),
        };
        Ok(Some(match (is_hit, scope.in_object) {
            (true, true) => converted,
            (true, false) => converted.blocking(),
            // An object that is not hit must still not hand its paint to the pointer.
            (false, _) if self.objects.contains_key(&scope.element) => {
                Object::group().child(converted.passing())
            }
            (false, _) => converted.passing(),
        }))
    }

    /// A shape, and whether any of it is hit.
    fn path(
        &mut self,
        path: &'a usvg::Path,
        style: HitStyle,
        is_hittable: bool,
        scope: Scope,
    ) -> Result<(Object<String>, bool), ImportError> {
        // A dash pattern starts where the path does.
        let is_solid = path.stroke().is_none_or(|stroke| stroke.dasharray().is_none());
        let tag = self.source.elements[scope.element].tag;
        let exact =
            (is_solid && !path.id().is_empty()).then(|| geometry::round_shape(tag, path.data())).flatten();
        let shape = exact.unwrap_or_else(|| self.shapes.get(path.data()));
        let (hits_fill, hits_stroke, closed_only) =
            if is_hittable { self.hit_parts(path, style) } else { (false, false, None) };
        let is_hit = hits_fill || hits_stroke || closed_only.is_some();
        let fill = path.fill();
        let is_unscaled = style.has_unscaled_stroke && scope.to_page.inverse().is_finite();
        let stroke = path.stroke().filter(|_| !is_unscaled);
        let hits_own_stroke = hits_stroke && !is_unscaled;
        if let Some(stroke) = stroke {
            self.count_dashes(&geometry::stroke(stroke), &shape)?;
        }
        let rule = fill.map_or(style.fill_rule, |fill| geometry::rule(fill.rule()));
        let painted = path.is_visible() && !scope.unpainted;
        let mut converted = Object::part(&shape).fill_rule(rule);
        if let Some(stroke) = stroke.filter(|_| painted) {
            converted = converted.stroke(
                geometry::stroke(stroke),
                self.painter.paint(stroke.paint(), stroke.opacity().get(), scope.to_page)?,
            );
        }
        let mut fill_over = None;
        if let Some(fill) = fill.filter(|_| painted) {
            let paint = self.painter.paint(fill.paint(), fill.opacity().get(), scope.to_page)?;
            if path.paint_order() == PaintOrder::StrokeAndFill && stroke.is_some() {
                fill_over = Some(Object::part(&shape).fill_rule(rule).fill(paint));
            } else {
                converted = converted.fill(paint);
            }
        }
        converted = converted.children(fill_over);
        let is_hit_as_painted = painted && hits_fill == fill.is_some() && hits_own_stroke == stroke.is_some();
        if is_hittable && !is_hit_as_painted {
            let stroke = stroke.filter(|_| hits_own_stroke).map(geometry::stroke);
            converted =
                converted.hit_area(Region { shape: shape.clone(), fill: hits_fill.then_some(rule), stroke });
        }
        if let Some(stroke) = path.stroke().filter(|_| is_unscaled) {
            let outline = self.unscaled_stroke(&shape, stroke, scope.to_page, painted, hits_stroke)?;
            converted = Object::group().child(converted).child(outline);
        }
        if let Some(inside) = closed_only {
            let region = Region { shape: inside.clone(), fill: Some(rule), stroke: None };
            converted = Object::group().child(Object::part(&inside).hit_area(region)).child(converted);
        }
        Ok((converted, is_hit))
    }

    /// A stroke whose width is in pixels of the page, however its shape is transformed.
    fn unscaled_stroke(
        &mut self,
        shape: &Shape,
        stroke: &usvg::Stroke,
        to_page: Affine,
        is_painted: bool,
        is_hit: bool,
    ) -> Result<Object<String>, ImportError> {
        let shape = Shape::from(to_page * shape.to_path());
        let line = geometry::stroke(stroke);
        self.count_dashes(&line, &shape)?;
        let mut part = Object::part(&shape).transform(to_page.inverse());
        if is_painted {
            let paint = self.painter.paint(stroke.paint(), stroke.opacity().get(), to_page)?;
            part = part.stroke(line.clone(), transformed(paint, to_page));
        }
        Ok(part.hit_area(Region { shape, fill: None, stroke: is_hit.then_some(line) }))
    }

    fn count_dashes(&mut self, stroke: &Stroke, shape: &Shape) -> Result<(), Limit> {
        if stroke.dash_pattern().is_some() {
            self.dashes += stroke.dash_count(shape);
        }
        Limit::Dashes.unless(self.dashes <= MAX_DASHES.into())
    }

    /// Whether the fill and the stroke are hit, and the closed subpaths if only their inside is.
    fn hit_parts(&mut self, path: &usvg::Path, style: HitStyle) -> (bool, bool, Option<Shape>) {
        let filled = path.fill().is_some();
        let stroked = path.stroke().is_some();
        if self.hits == Hits::Browser {
            let (fill, stroke) = style.pointer_takes(filled, stroked);
            if style.pointer_events.takes == Takes::BoundingBox {
                self.source.notes.unsupported("pointer-events=\"bounding-box\"");
            } else if stroke && !stroked && style.has_stroke_width {
                self.source.notes.unsupported("the width of a stroke that is none");
            }
            return (fill, stroke && stroked, None);
        }
        if filled {
            return (true, stroked, None);
        }
        let (closed, is_all) = geometry::closed_subpaths(path.data());
        (is_all, stroked, (!is_all && !closed.elements().is_empty()).then(|| closed.into()))
    }
}

fn count_leaves(node: &Node) -> usize {
    if let Node::Group(group) = node { group.children().iter().map(count_leaves).sum() } else { 1 }
}

fn has_blending(group: &Group) -> bool {
    group.children().iter().any(|node| matches!(node, Node::Group(inner) if inner.blend_mode() != usvg::BlendMode::Normal || has_blending(inner)))
}
