//! Objects and edits as plain data, so that a scene and a model can each be given the same.

use palpable_scene::{Affine, Amendment, Color, Fill, Object, Region, Scene, Shape, Stroke, Vec2};

const INK: Color = Color::from_rgb8(30, 60, 120);

/// What a hit on a sketch's own shape comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Object,
    Part,
    Passing,
    Blocking,
}

#[derive(Clone, Debug)]
pub(crate) struct Sketch {
    pub(crate) key: u32,
    pub(crate) kind: Kind,
    pub(crate) shape: Shape,
    pub(crate) color: Color,
    pub(crate) is_filled: bool,
    pub(crate) rule: Fill,
    pub(crate) stroke: Option<Stroke>,
    pub(crate) transform: Affine,
    pub(crate) z: i32,
    pub(crate) clip: Option<(Shape, Fill)>,
    pub(crate) hit_area: Option<Region>,
    pub(crate) is_visible: bool,
    pub(crate) opacity: f32,
    pub(crate) children: Vec<Self>,
}

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Add(Sketch),
    AddTo(u32, Sketch),
    Remove(u32),
    Raise(u32, i32),
    Show(u32, bool),
    /// Clips to a shape, and turns by an angle.
    ClipAndTurn(u32, Shape, f64),
    StrokeAndFill(u32, Stroke),
    /// Lays a move and a fill over the object.
    Amend(u32, Vec2),
    Translate(u32, Vec2),
}

impl Sketch {
    /// A labelled object, neither filled nor stroked.
    pub(crate) fn new(key: u32, shape: impl Into<Shape>) -> Self {
        Self {
            key,
            kind: Kind::Object,
            shape: shape.into(),
            color: INK,
            is_filled: false,
            rule: Fill::NonZero,
            stroke: None,
            transform: Affine::IDENTITY,
            z: 0,
            clip: None,
            hit_area: None,
            is_visible: true,
            opacity: 1.0,
            children: Vec::new(),
        }
    }

    pub(crate) fn to_object(&self) -> Object<u32> {
        let part = Object::part(self.shape.clone());
        let mut object = match self.kind {
            Kind::Object => part.labelled(self.key, format!("Object {}", self.key)),
            Kind::Part => part.key(self.key),
            Kind::Passing => part.key(self.key).passing(),
            Kind::Blocking => part.key(self.key).blocking(),
        };
        if self.is_filled {
            object = object.fill(self.color);
        }
        if let Some(stroke) = &self.stroke {
            object = object.stroke(stroke.clone(), self.color);
        }
        if let Some((shape, rule)) = &self.clip {
            object = object.clip_by_rule(shape.clone(), *rule);
        }
        if let Some(area) = &self.hit_area {
            object = object.hit_area(area.clone());
        }
        object
            .fill_rule(self.rule)
            .transform(self.transform)
            .z(self.z)
            .visible(self.is_visible)
            .opacity(self.opacity)
            .children(self.children.iter().map(Self::to_object))
    }
}

impl Edit {
    #[track_caller]
    pub(crate) fn apply(&self, scene: &mut Scene<u32>) {
        let outcome = match self.clone() {
            Self::Add(sketch) => scene.add(sketch.to_object()),
            Self::AddTo(key, sketch) => scene.add_to(&key, sketch.to_object()),
            Self::Remove(key) => {
                assert!(scene.remove(&key), "{key} was not there");
                Ok(())
            }
            Self::Raise(key, z) => scene.edit(&key, |object| object.z(z)),
            Self::Show(key, is_visible) => scene.edit(&key, |object| object.visible(is_visible)),
            Self::ClipAndTurn(key, shape, angle) => {
                scene.edit(&key, |object| object.clip(shape).rotate(angle))
            }
            Self::StrokeAndFill(key, stroke) => {
                scene.edit(&key, |object| object.stroke(stroke, INK).fill(INK))
            }
            Self::Amend(key, by) => scene.amend(&key, Amendment::default().translate(by).fill(INK).clone()),
            Self::Translate(key, by) => scene.translate(&key, by),
        };
        assert!(outcome.is_ok(), "{self:?}: {outcome:?}");
    }
}
