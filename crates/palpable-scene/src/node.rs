//! What an author says about one node, without its key or children.

use kurbo::Affine;
use peniko::{BlendMode, Fill};

use crate::motion::Transitions;
use crate::{
    Fault, Image, Layout, Motion, Name, Paint, Region, Semantics, Shadow, Shape, Sprite, Stroke, Text,
    Transition,
};

/// What an object shows: a shape, text, an image or a sprite. Each of those converts into one.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Figure {
    /// Nothing of its own, as for a group.
    #[default]
    None,
    /// An outline.
    Shape(Shape),
    /// Text.
    Text(Box<Text>),
    /// A frame of an atlas.
    Sprite(Box<Sprite>),
}

/// What a node is to the pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Labelled, hit and focusable.
    Object,
    /// Whatever its parent is: a piece of an object, of a decoration or of a blocker.
    #[default]
    Part,
    Decoration,
    Blocker,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Travel {
    Eased(Motion),
    OverOneStep,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Node {
    pub(crate) transform: Affine,
    pub(crate) figure: Figure,
    pub(crate) fill: Option<Paint>,
    pub(crate) stroke: Option<Box<(Stroke, Paint)>>,
    pub(crate) label: String,
    pub(crate) extra: Option<Box<Extra>>,
    pub(crate) z: i32,
    pub(crate) kind: Kind,
    pub(crate) rule: Fill,
    pub(crate) hidden: bool,
    pub(crate) disabled: bool,
    /// Whether it is a tile of a map: convex, and the same shape as its neighbours.
    pub(crate) tile: bool,
}

/// What most nodes do without, kept apart so that they do not pay for it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Extra {
    pub(crate) opacity: f32,
    pub(crate) blend: Option<BlendMode>,
    pub(crate) clip: Option<(Shape, Fill)>,
    pub(crate) shadow: Option<Shadow>,
    pub(crate) hit_area: Option<Region>,
    pub(crate) description: String,
    pub(crate) zone: Option<Layout>,
    pub(crate) name: Option<Name>,
    pub(crate) travel: Option<Travel>,
    pub(crate) transitions: Transitions,
    pub(crate) semantics: Semantics,
}

static NO_EXTRA: Extra = Extra {
    opacity: 1.0,
    blend: None,
    clip: None,
    shadow: None,
    hit_area: None,
    description: String::new(),
    zone: None,
    name: None,
    travel: None,
    transitions: Transitions::NONE,
    semantics: Semantics::PLAIN,
};

impl Node {
    #[inline]
    pub(crate) fn extra(&self) -> &Extra {
        self.extra.as_deref().unwrap_or(&NO_EXTRA)
    }

    pub(crate) fn extra_mut(&mut self) -> &mut Extra {
        self.extra.get_or_insert_with(|| Box::new(NO_EXTRA.clone()))
    }

    /// Whether drawing must open a clip or a layer around this node and its children.
    pub(crate) fn has_effect(&self) -> bool {
        self.extra
            .as_ref()
            .is_some_and(|extra| extra.opacity < 1.0 || extra.blend.is_some() || extra.clip.is_some())
    }

    /// The same paint, as a part that says nothing and never moves by itself.
    pub(crate) fn picture(&self) -> Self {
        let Extra { opacity, blend, clip, shadow, .. } = self.extra().clone();
        let extra = Extra { opacity, blend, clip, shadow, ..NO_EXTRA.clone() };
        Self { kind: Kind::Part, label: String::new(), extra: Some(Box::new(extra)), ..self.clone() }
    }

    /// A number that is equal for nodes that show the same bitmap, if this one shows any.
    pub(crate) fn image_id(&self) -> Option<u64> {
        match (&self.figure, &self.fill) {
            (Figure::Sprite(sprite), _) => sprite.image_id(),
            (_, Some(Paint::Image(image))) => Some(image.0.image.data.id()),
            _ => None,
        }
    }

    pub(crate) fn fault(&self) -> Option<Fault> {
        let labelled = self.kind == Kind::Object || self.extra().zone.is_some();
        if labelled && self.label.trim_start().is_empty() {
            return Some(Fault::BlankLabel);
        }
        if !self.transform.is_finite() {
            return Some(Fault::NonFinite("position or transform"));
        }
        if !self.fill.iter().chain(self.stroke.as_deref().map(|(_, paint)| paint)).all(Paint::is_finite) {
            return Some(Fault::NonFinite("paint"));
        }
        let (fault, shape) = match &self.figure {
            Figure::None => (None, None),
            Figure::Shape(shape) => (shape.fault(self.fill.is_some()), Some(shape)),
            Figure::Text(text) => (size_fault("text", [text.size, text.wrap.unwrap_or_default()]), None),
            Figure::Sprite(sprite) => (size_fault("sprite", [sprite.size.width, sprite.size.height]), None),
        };
        fault.or_else(|| self.stroke.as_ref()?.0.fault(shape)).or_else(|| self.extra.as_ref()?.fault())
    }
}

impl Extra {
    fn fault(&self) -> Option<Fault> {
        if !self.opacity.is_finite() {
            return Some(Fault::NonFinite("opacity"));
        }
        let ways = [self.transitions.enter, self.transitions.leave];
        if ways.iter().any(|way| matches!(way, Some((Transition::Slide(offset), _)) if !offset.is_finite())) {
            return Some(Fault::NonFinite("slide"));
        }
        if self.zone.and_then(Layout::columns) == Some(0) {
            return Some(Fault::NoColumns);
        }
        self.shadow
            .and_then(|shadow| size_fault("shadow", [shadow.blur, shadow.offset.length()]))
            .or_else(|| self.clip.as_ref()?.0.fault(true))
            .or_else(|| self.hit_area.as_ref()?.fault())
    }
}

fn size_fault(property: &'static str, sizes: [f64; 2]) -> Option<Fault> {
    if !sizes.iter().all(|size| size.is_finite()) {
        return Some(Fault::NonFinite(property));
    }
    sizes.iter().any(|&size| size < 0.0).then_some(Fault::NegativeSize(property))
}

impl<S: Into<Shape>> From<S> for Figure {
    fn from(shape: S) -> Self {
        Self::Shape(shape.into())
    }
}

impl From<Text> for Figure {
    fn from(text: Text) -> Self {
        Self::Text(Box::new(text))
    }
}

impl From<Sprite> for Figure {
    fn from(sprite: Sprite) -> Self {
        Self::Sprite(Box::new(sprite))
    }
}

impl From<&Image> for Figure {
    fn from(image: &Image) -> Self {
        image.sprite().into()
    }
}
