//! Reading one node.

use kurbo::{Affine, Point, Rect, Vec2};
use peniko::{BlendMode, Fill};

use super::{Id, Layer, Slot, Tree};
use crate::node::Kind;
use crate::{Figure, Layout, Name, Paint, Region, Semantics, Shape, Text};

/// A node of a [`Tree`], with amendments applied.
#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    tree: &'a Tree,
    index: u32,
}

impl Tree {
    /// The node with this id, unless it has been removed.
    pub fn node(&self, id: Id) -> Option<NodeRef<'_>> {
        let slot = self.slots.get(id.index as usize)?;
        (slot.alive && slot.generation == id.generation).then_some(NodeRef { tree: self, index: id.index })
    }

    /// The node that holds a layer's objects.
    pub fn root(&self, layer: Layer) -> NodeRef<'_> {
        NodeRef { tree: self, index: layer as u32 }
    }

    /// The object with this id, if it is one that a player can reach now.
    pub fn object(&self, id: Id) -> Option<NodeRef<'_>> {
        self.node(id).filter(|node| node.is_object() && node.is_shown())
    }

    /// The objects that a player can reach, in focus order.
    pub fn objects(&self) -> impl Iterator<Item = NodeRef<'_>> {
        Layer::ALL
            .into_iter()
            .flat_map(|layer| self.root(layer).subtree())
            .filter(|node| node.is_object() && node.is_shown())
    }
}

impl<'a> NodeRef<'a> {
    fn slot(self) -> &'a Slot {
        self.tree.slot(self.index)
    }

    fn at(self, index: u32) -> Self {
        Self { index, ..self }
    }

    /// Its id.
    pub fn id(self) -> Id {
        self.tree.id(self.index)
    }

    /// What a player hears, or nothing for artwork.
    pub fn label(self) -> &'a str {
        self.tree
            .amendment(self.index)
            .and_then(|amended| amended.label.as_deref())
            .unwrap_or(&self.slot().node.label)
    }

    /// Detail that follows the label, unless the object is concealed.
    pub fn description(self) -> &'a str {
        if self.semantics().concealed {
            return "";
        }
        let amended = self.tree.amendment(self.index).and_then(|amended| amended.description.as_deref());
        amended.unwrap_or(&self.slot().node.extra().description)
    }

    /// Whether it is labelled, hit and focusable.
    pub fn is_object(self) -> bool {
        self.slot().node.kind == Kind::Object
    }

    /// Whether neither it nor anything around it is hidden.
    pub fn is_shown(self) -> bool {
        self.slot().placed.shown
    }

    /// Whether it refuses to be activated.
    pub fn is_disabled(self) -> bool {
        self.slot().node.disabled
    }

    /// Its layout, if it is a zone.
    pub fn layout(self) -> Option<Layout> {
        self.slot().node.extra().zone
    }

    /// What it is to the keyboard and the screen reader.
    pub fn semantics(self) -> &'a Semantics {
        &self.slot().node.extra().semantics
    }

    /// The name that it has instead of a key, if it has one.
    pub fn name(self) -> Option<&'a Name> {
        self.slot().node.extra().name.as_ref()
    }

    /// From its children's coordinates to its layer's, which differs from its own once it has scrolled.
    pub fn content_to_layer(self) -> Affine {
        self.to_layer().pre_translate(-self.tree.scrolled(self.index))
    }

    /// How far its children have scrolled, in its own units.
    pub fn scrolled(self) -> Vec2 {
        self.tree.scrolled(self.index)
    }

    /// How far its children can scroll. It costs as much as they are many.
    pub fn scroll_limit(self) -> Vec2 {
        self.tree.scroll_limit(self)
    }

    /// How far it has yet to go in its layer's units, if it or something around it is [gliding](crate::Object::glide).
    pub fn way_to_rest(self) -> Option<Vec2> {
        let gliding = self.lineage().find(|node| self.tree.is_easing(node.index))?;
        let at_rest = gliding.parent()?.content_to_layer() * gliding.slot().node.transform;
        Some(at_rest.translation() - gliding.to_layer().translation())
    }

    /// Itself, then each node around it.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// A box around all that it and its children paint, clipped or not, in its layer's units.
    pub fn paint_bounds(self) -> Option<Rect> {
        self.subtree().filter_map(Self::own_paint_bounds).reduce(|a, b| a.union(b))
    }

    /// A box around what it paints itself, clipped or not, in its layer's units.
    pub fn own_paint_bounds(self) -> Option<Rect> {
        self.slot().look().bounds(self.to_layer())
    }

    /// The layer that it is on.
    pub fn layer(self) -> Layer {
        self.slot().placed.layer
    }

    /// The node that it is a child of, unless it is a root.
    pub fn parent(self) -> Option<Self> {
        self.tree.ancestors(self.index).next().map(|index| self.at(index))
    }

    /// The nearest zone around it, or its layer's root. A root has none.
    pub fn zone(self) -> Option<Self> {
        self.parent().map(|parent| self.at(parent.slot().placed.zone))
    }

    /// Its children, in focus order.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        self.slot().children.iter().map(move |&index| self.at(index))
    }

    /// Its children, bottom first.
    pub fn children_by_paint_order(self) -> Vec<Self> {
        let mut children: Vec<Self> = self.children().collect();
        children.sort_by_key(|child| child.slot().node.z);
        children
    }

    /// Itself and its descendants, in focus order.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        let mut first = Some(self);
        let mut stack = Vec::new();
        std::iter::from_fn(move || {
            let node = first.take().or_else(|| stack.pop())?;
            stack.extend(node.children().rev());
            Some(node)
        })
    }

    /// From its own coordinates to its layer's, as shown now.
    pub fn to_layer(self) -> Affine {
        self.slot().placed.to_layer
    }

    /// The text that it shows itself, if it is text.
    pub fn text(self) -> Option<&'a Text> {
        if let Figure::Text(text) = &self.slot().node.figure { Some(text) } else { None }
    }

    /// Its opacity, from 0 to 1.
    pub fn opacity(self) -> f32 {
        self.tree.opacity(self.index)
    }

    /// How it blends with what is below, if it is drawn apart.
    pub fn blend(self) -> Option<BlendMode> {
        self.slot().node.extra().blend
    }

    /// What it and its children are cut to.
    pub fn clip(self) -> Option<(&'a Shape, Fill)> {
        self.slot().node.extra().clip.as_ref().map(|(shape, rule)| (shape, *rule))
    }

    /// What it paints itself, bottom first: its shadow, fill and stroke, with text as outlines.
    pub fn paints(self) -> Vec<(Region, &'a Paint)> {
        let look = self.tree.look(self.index);
        let filled = |shape: &Shape, rule| Region { shape: shape.clone(), fill: Some(rule), stroke: None };
        let shadow = look.shadow.map(|(shape, paint)| (filled(shape, Fill::NonZero), paint));
        let fill = look.fill.map(|(shape, rule, paint)| (filled(shape, rule), paint));
        let stroke =
            look.stroke.map(|(dashes, stroke, paint)| (Region::stroke(dashes, stroke.solid()), paint));
        [shadow, fill, stroke].into_iter().flatten().collect()
    }

    /// Where it is hit itself, in its own coordinates, unless it lets the pointer through.
    pub fn hit_area(self) -> Option<Region> {
        self.slot().hit_region().0.map(|region| region.to_owned())
    }

    /// The object that a hit on it goes to. Artwork that blocks or passes the pointer has none.
    pub fn target(self) -> Option<Id> {
        self.tree.target_id(self.slot().placed.target)
    }

    /// The nodes that are hit on this object's behalf.
    pub(crate) fn hit_parts(self) -> impl Iterator<Item = u32> {
        let hit = move |node: &Self| node.slot().placed.target == self.index && !node.slot().items.is_empty();
        self.subtree().filter(hit).map(|node| node.index)
    }

    /// A box around where the object is hit, in its layer's units, or around its paint if it is hit nowhere.
    pub fn bounds(self) -> Option<Rect> {
        let layer = self.layer() as usize;
        let hit = self.hit_parts().filter_map(|part| {
            let slot = self.tree.slot(part);
            let hits = &self.tree.hits[layer];
            let indexed = slot.items.iter().map(|&item| hits.bounds(item)).reduce(|a, b| a.union(b))?;
            // The index allows for the longest mitre and for rounding.
            let region = slot.hit_region().0?;
            let reach = region.stroke.map_or(0.0, |stroke| stroke.width / 2.0);
            Some(indexed.intersect(
                slot.placed.to_layer.transform_rect_bbox(region.shape.bounds().inflate(reach, reach)),
            ))
        });
        hit.reduce(|a, b| a.union(b)).or_else(|| self.paint_bounds())
    }

    /// A box around the object's largest piece, such as a country's mainland, in its layer's units.
    pub fn main_bounds(self) -> Option<Rect> {
        let pieces = self.hit_parts().filter_map(|part| {
            let slot = self.tree.slot(part);
            let largest = slot.hit_region().0?.shape.largest_piece()?;
            let to_layer = slot.placed.to_layer;
            Some(((largest.0 * to_layer.determinant()).abs(), to_layer.transform_rect_bbox(largest.1)))
        });
        let whole = self.bounds()?;
        Some(pieces.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(whole, |(_, main)| main.intersect(whole)))
    }

    /// The middle of the object's largest piece, or its origin if it has no extent.
    pub fn center(self) -> Point {
        self.main_bounds().map_or(self.to_layer() * Point::ZERO, |bounds| bounds.center())
    }

    pub(crate) fn index(self) -> u32 {
        self.index
    }
}

impl std::fmt::Debug for NodeRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("NodeRef").field("id", &self.id()).field("label", &self.label()).finish()
    }
}
