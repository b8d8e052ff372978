//! The description of an object and its children, as an author builds it.

use kurbo::{Affine, Point};
use peniko::{BlendMode, Fill};

use crate::node::{Kind, Node};
use crate::{Figure, Layout, Name, Paint, Region, Shadow, Shape, Stroke};

/// One thing in a scene, with whatever it contains.
///
/// What is drawn, what is hit and what is spoken all come from this one description, so they cannot disagree. An
/// object has a key, by which the game knows it, and a label, which the player hears. Its parts add to its shape,
/// and decorations add only to the picture.
///
/// ```
/// # use palpable_scene::{Object, Scene, Shape, color::palette::css::*};
/// let pawn = Object::new("pawn", "White pawn", Shape::rect(20.0, 30.0))
///     .fill(IVORY)
///     .child(Object::part(Shape::circle(8.0)).at((10.0, -6.0)).fill(IVORY))
///     .child(Object::decoration(Shape::ellipse(14.0, 3.0)).at((10.0, 34.0)).fill(GRAY));
///
/// let mut scene = Scene::new();
/// scene.add(pawn)?;
/// assert_eq!(scene.hit((10.0, -10.0)), Some(&"pawn"), "the head is part of it");
/// assert_eq!(scene.hit((10.0, 34.0)), None, "the shadow is not");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// | Constructor | Hit | Focus and screen reader |
/// |---|---|---|
/// | [`new`](Self::new), [`compound`](Self::compound) | yes | yes |
/// | [`part`](Self::part), [`group`](Self::group) | as what it is inside of | no |
/// | [`decoration`](Self::decoration) | lets the pointer through | no |
/// | [`zone`](Self::zone) | as a group | names and orders its objects |
///
/// An object is painted first, then its children in order.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Object<K> {
    pub(crate) key: Option<K>,
    pub(crate) node: Node,
    pub(crate) children: Vec<Self>,
    /// Whether this stands for a named group that stays as it is.
    pub(crate) kept: bool,
    /// The place in the tree that an edit has found for it.
    pub(crate) slot: Option<u32>,
}

impl<K> Object<K> {
    /// Something that a player can point at, focus and hear.
    pub fn new(key: K, label: impl Into<String>, figure: impl Into<Figure>) -> Self {
        Self::part(figure).labelled(key, label)
    }

    /// An object made only of its children, such as a card of several [parts](Self::part).
    pub fn compound(key: K, label: impl Into<String>) -> Self {
        Self::new(key, label, Figure::None)
    }

    /// An object that the game need not tell apart, such as a readout. It is reached and heard, but sends no events.
    pub fn keyless(label: impl Into<String>, figure: impl Into<Figure>) -> Self {
        Self::part(figure).label(label).set(|node| node.kind = Kind::Object)
    }

    /// A piece of the nearest object around it: a hit on the piece is a hit on that object.
    pub fn part(figure: impl Into<Figure>) -> Self {
        let node = Node { figure: figure.into(), ..Node::default() };
        Self { key: None, node, children: Vec::new(), kept: false, slot: None }
    }

    /// Artwork that is silent and lets the pointer through, as do its parts.
    pub fn decoration(figure: impl Into<Figure>) -> Self {
        Self::part(figure).passing()
    }

    /// Children that move, fade or are clipped together.
    pub fn group() -> Self {
        Self::part(Figure::None)
    }

    /// A group that the keyboard treats as one place, such as a board or a hand.
    pub fn zone(label: impl Into<String>, layout: Layout) -> Self {
        Self::group().label(label).layout(layout)
    }

    /// A group that a later [`Scene::reconcile`](crate::Scene::reconcile) can [keep](Self::kept) by name.
    pub fn named(name: impl Into<String>) -> Self {
        Self::group().set(|node| node.extra_mut().name = Some(Name::new(name.into())))
    }

    /// Stands for the [named](Self::named) group as it already is, at no cost for what it holds.
    pub fn kept(name: impl Into<String>) -> Self {
        Self { kept: true, ..Self::named(name) }
    }

    /// Makes this an object that a player can point at, focus and hear.
    pub fn labelled(self, key: K, label: impl Into<String>) -> Self {
        self.key(key).label(label).set(|node| node.kind = Kind::Object)
    }

    /// Gives a group or decoration a key, so that it can be edited or can glide.
    pub fn key(self, key: K) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Replaces what a player hears. A place's coordinate goes first: "e4, white pawn".
    pub fn label(self, label: impl Into<String>) -> Self {
        self.set(|node| node.label = label.into())
    }

    /// Adds detail that a screen reader gives after the label.
    pub fn description(self, description: impl Into<String>) -> Self {
        self.set(|node| node.extra_mut().description = description.into())
    }

    /// Replaces what it shows.
    pub fn figure(self, figure: impl Into<Figure>) -> Self {
        self.set(|node| node.figure = figure.into())
    }

    /// Fills the figure. The fill is hit whatever its opacity.
    pub fn fill(self, paint: impl Into<Paint>) -> Self {
        self.set(|node| node.fill = Some(paint.into()))
    }

    /// Chooses what is inside a path that crosses or encloses itself. The default is nonzero.
    pub fn fill_rule(self, rule: Fill) -> Self {
        self.set(|node| node.rule = rule)
    }

    /// Strokes the figure, over its fill. The stroke is hit whatever its opacity.
    pub fn stroke(self, stroke: impl Into<Stroke>, paint: impl Into<Paint>) -> Self {
        self.set(|node| node.stroke = Some(Box::new((stroke.into(), paint.into()))))
    }

    /// Casts a soft shadow of the figure's box, with a rounded rectangle's or a circle's corners.
    pub fn shadow(self, shadow: Shadow) -> Self {
        self.set(|node| node.extra_mut().shadow = Some(shadow))
    }

    /// Puts the object's origin at `position` in its parent.
    pub fn at(self, position: impl Into<Point>) -> Self {
        self.set(|node| node.transform = node.transform.with_translation(position.into().to_vec2()))
    }

    /// Turns the object clockwise about its origin, in radians.
    pub fn rotate(self, angle: f64) -> Self {
        self.about_origin(Affine::rotate(angle))
    }

    /// Scales the object about its origin.
    pub fn scale(self, factor: f64) -> Self {
        self.about_origin(Affine::scale(factor))
    }

    /// Replaces position, rotation and scale with any transform.
    pub fn transform(self, transform: Affine) -> Self {
        self.set(|node| node.transform = transform)
    }

    /// Fades the object and its children together, from 1 down to 0. Hits are not affected.
    pub fn opacity(self, opacity: f32) -> Self {
        self.set(|node| node.extra_mut().opacity = opacity)
    }

    /// Draws the object and its children apart, and blends the result with what is below.
    pub fn blend(self, mode: impl Into<BlendMode>) -> Self {
        self.set(|node| node.extra_mut().blend = Some(mode.into()))
    }

    /// Shows or hides the object and its children. What is hidden is not hit, focused or heard.
    pub fn visible(self, visible: bool) -> Self {
        self.set(|node| node.hidden = !visible)
    }

    /// A disabled object blocks the pointer and takes focus, but is not activated.
    pub fn disabled(self, disabled: bool) -> Self {
        self.set(|node| node.disabled = disabled)
    }

    /// Cuts the paint and hit area of the object and its children to `shape`, in its own coordinates.
    pub fn clip(self, shape: impl Into<Shape>) -> Self {
        self.clip_by_rule(shape, Fill::NonZero)
    }

    /// As [`Self::clip`], with a choice of fill rule.
    pub fn clip_by_rule(self, shape: impl Into<Shape>, rule: Fill) -> Self {
        self.set(|node| node.extra_mut().clip = Some((shape.into(), rule)))
    }

    /// Is hit in `area`, in its own coordinates, instead of on its figure and parts.
    pub fn hit_area(self, area: impl Into<Region>) -> Self {
        self.set(|node| node.extra_mut().hit_area = Some(area.into()))
    }

    /// Makes this artwork that stops the pointer, so that nothing under it is hit.
    pub fn blocking(self) -> Self {
        self.set(|node| node.kind = Kind::Blocker)
    }

    /// Makes this artwork that lets the pointer through.
    pub fn passing(self) -> Self {
        self.set(|node| node.kind = Kind::Decoration)
    }

    /// Paints over siblings with a lower `z`; ties go by order. The default is 0. Focus order is not affected.
    pub fn z(self, z: i32) -> Self {
        self.set(|node| node.z = z)
    }

    /// Changes what the arrows do in a zone, such as an imported board.
    pub fn layout(self, layout: Layout) -> Self {
        self.set(|node| node.extra_mut().zone = Some(layout))
    }

    /// The same objects known by [`Name`] instead of by key, so that they can share a scene with any game's.
    pub fn keys_to_names<L>(self, name: &impl Fn(K) -> Name) -> Object<L> {
        let children = self.children.into_iter().map(|child| child.keys_to_names(name)).collect();
        let mut node = self.node;
        if let Some(key) = self.key {
            node.extra_mut().name = Some(name(key));
        }
        Object { key: None, node, children, kept: self.kept, slot: None }
    }

    /// Whether it has been [disabled](Self::disabled).
    pub fn is_disabled(&self) -> bool {
        self.node.disabled
    }

    /// Adds a child, over the earlier ones.
    pub fn child(mut self, child: Self) -> Self {
        self.children.push(child);
        self
    }

    /// Adds children, in order.
    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        if self.children.is_empty() {
            self.children = children.into_iter().collect();
        } else {
            self.children.extend(children);
        }
        self
    }

    /// The same object under another kind of key.
    pub fn map_keys<L>(self, map: &mut impl FnMut(K) -> L) -> Object<L> {
        let key = self.key.map(&mut *map);
        let children = self.children.into_iter().map(|child| child.map_keys(map)).collect();
        Object { key, node: self.node, children, kept: self.kept, slot: None }
    }

    /// The same picture and hit area with no keys or labels: every object in it becomes a part.
    pub fn into_parts<L>(self) -> Object<L> {
        let children = self.children.into_iter().map(Self::into_parts).collect();
        let kind = if self.node.kind == Kind::Object { Kind::Part } else { self.node.kind };
        Object {
            key: None,
            node: Node { kind, label: String::new(), ..self.node },
            children,
            kept: false,
            slot: None,
        }
        .set(|node| {
            if let Some(extra) = &mut node.extra {
                extra.zone = None;
                extra.name = None;
            }
        })
    }

    fn about_origin(self, change: Affine) -> Self {
        self.set(|node| {
            node.transform = (change * node.transform).with_translation(node.transform.translation())
        })
    }

    #[inline]
    pub(crate) fn set(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.node);
        self
    }
}
