//! A node's figure as geometry and paint.

use std::sync::Arc;

use kurbo::{Affine, Rect};
use peniko::{Color, Fill};

use super::{NONE, Tree};
use crate::hit::area::Area;
use crate::node::Node;
use crate::region::RegionRef;
use crate::shadow::Shadows;
use crate::shape::Form;
use crate::{Figure, Fonts, Paint, Shape, Stroke};

/// What is worked out once from a node's text, sprite, dashes, shadow and clip.
#[derive(Debug, Default)]
pub(super) struct Resolved {
    /// The outline of text or a sprite, its paint if it has none, and its hit outline.
    figure: Option<(Shape, Paint, Shape)>,
    dashes: Option<Shape>,
    shadow: Option<(Shape, Paint)>,
    pub(super) clip: Option<Clip>,
}

/// A box around what some clips let through, and whether they let all of it through.
pub(super) type Clips = (Option<Rect>, bool);

/// A node's clip, as it is placed.
#[derive(Debug)]
pub(super) struct Clip {
    pub(super) area: Arc<Area>,
    pub(super) to_local: Option<Affine>,
    /// It together with those around it.
    pub(super) with_outer: Clips,
}

/// What to paint for one node, bottom first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Look<'a> {
    pub(crate) shadow: Option<(&'a Shape, &'a Paint)>,
    pub(crate) fill: Option<(&'a Shape, Fill, &'a Paint)>,
    /// The outline with its dashes already cut.
    pub(crate) stroke: Option<(&'a Shape, &'a Stroke, &'a Paint)>,
}

impl Resolved {
    /// `None` for a plain shape, which needs nothing worked out.
    #[inline]
    pub(super) fn new(node: &Node, fonts: &Fonts, shadows: &mut Shadows) -> Option<Box<Self>> {
        let is_solid = node.stroke.as_deref().is_none_or(|(stroke, _)| stroke.dash_pattern().is_none());
        let is_plain = matches!(node.figure, Figure::None | Figure::Shape(_))
            && is_solid
            && node.extra().shadow.is_none()
            && node.extra().clip.is_none();
        (!is_plain).then(|| Self::work_out(node, fonts, shadows))
    }

    #[inline(never)]
    fn work_out(node: &Node, fonts: &Fonts, shadows: &mut Shadows) -> Box<Self> {
        let extra = node.extra();
        let stroke = node.stroke.as_deref().map(|(stroke, _)| stroke);
        let (figure, own_shape) = match &node.figure {
            Figure::None => (None, None),
            Figure::Shape(shape) => (None, Some(shape)),
            Figure::Sprite(sprite) => (sprite.resolve(), None),
            Figure::Text(text) => {
                let shaped = fonts.shape(text);
                (Some((shaped.glyphs, Color::BLACK.into(), shaped.line_boxes)), None)
            }
        };
        let outline = own_shape.or(figure.as_ref().map(|(outline, ..)| outline));
        let dashes = stroke.zip(outline).and_then(|(stroke, outline)| stroke.dashed(outline));
        let shadow = extra.shadow.zip(outline).map(|(shadow, outline)| {
            let radius = match outline.0 {
                Form::Rect(_, radius) => radius,
                Form::Ellipse(_) => f64::MAX,
                Form::Path(_) => 0.0,
            };
            shadow.resolve(outline.bounds(), radius, shadows)
        });
        Box::new(Self { figure, dashes, shadow, clip: None })
    }
}

impl super::Slot {
    /// The node's hit area, and whether all its paint lies on that.
    #[inline(always)]
    pub(super) fn hit_region(&self) -> (Option<RegionRef<'_>>, bool) {
        let node = &self.node;
        let shadowless = node.extra().shadow.is_none();
        let stroke = node.stroke.as_deref().map(|(stroke, _)| stroke);
        match (&node.extra().hit_area, &node.figure, self.resolved.as_ref().and_then(|r| r.figure.as_ref())) {
            _ if self.placed.target == NONE => (None, false),
            (Some(area), figure, _) => {
                let same = matches!(figure, Figure::Shape(shape) if *shape == area.shape);
                let covered =
                    same && area.fill.is_some() && (stroke.is_none() || stroke == area.stroke.as_ref());
                (Some(area.into()), covered && shadowless)
            }
            (None, Figure::Shape(shape), _) if node.fill.is_some() || stroke.is_some() => (
                Some(RegionRef { shape, fill: node.fill.is_some().then_some(node.rule), stroke }),
                shadowless,
            ),
            (None, _, Some((_, _, shape))) => {
                (Some(RegionRef { shape, fill: Some(Fill::NonZero), stroke: None }), false)
            }
            _ => (None, false),
        }
    }

    /// What the node paints, before any amendment.
    pub(super) fn look(&self) -> Look<'_> {
        let node = &self.node;
        let resolved = self.resolved.as_deref();
        let (shape, own_paint) = match (&node.figure, resolved.and_then(|resolved| resolved.figure.as_ref()))
        {
            (Figure::Shape(shape), _) => (shape, node.fill.as_ref()),
            (Figure::Sprite(_), Some((shape, image, _))) => (shape, Some(image)),
            (_, Some((shape, black, _))) => {
                (shape, node.fill.as_ref().or(node.stroke.is_none().then_some(black)))
            }
            _ => return Look::default(),
        };
        let dashes = resolved.and_then(|resolved| resolved.dashes.as_ref());
        Look {
            shadow: resolved
                .and_then(|resolved| resolved.shadow.as_ref())
                .map(|(shape, paint)| (shape, paint)),
            fill: own_paint.map(|paint| (shape, node.rule, paint)),
            stroke: node.stroke.as_deref().map(|(stroke, paint)| (dashes.unwrap_or(shape), stroke, paint)),
        }
    }
}

impl Look<'_> {
    /// A box around all of the paint, if there is any.
    pub(super) fn bounds(&self, transform: Affine) -> Option<Rect> {
        let bounds = |shape, stroke| RegionRef { shape, fill: None, stroke }.bounds(transform);
        let shadow = self.shadow.map(|(shape, _)| bounds(shape, None));
        let fill = self.fill.map(|(shape, ..)| bounds(shape, None));
        let stroke = self.stroke.map(|(shape, stroke, _)| bounds(shape, Some(stroke)));
        [shadow, fill, stroke].into_iter().flatten().reduce(|a, b| a.union(b))
    }
}

impl Tree {
    pub(crate) fn look(&self, index: u32) -> Look<'_> {
        let slot = self.slot(index);
        let mut look = slot.look();
        if let Some(paint) = self.amendment(slot.placed.target).and_then(|amendment| amendment.fill.as_ref())
            && let (Figure::Shape(shape), Some(region)) = (&slot.node.figure, slot.hit_region().0)
            && (look.fill.is_some() || (region.fill.is_some() && region.shape == shape))
        {
            look.fill =
                Some((shape, look.fill.map(|(_, rule, _)| rule).or(region.fill).unwrap_or_default(), paint));
        }
        look
    }

    pub(crate) fn hit_region(&self, index: u32) -> Option<RegionRef<'_>> {
        self.slot(index).hit_region().0
    }
}
