//! The scene, addressed by an author's keys.

mod reconcile;
mod transitions;

use std::borrow::Borrow;
use std::hash::Hash;
use std::time::Duration;

use kurbo::{Point, Rect, Vec2};
use peniko::Color;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::keys::Keys;
use crate::region::invert;
use crate::{
    Amendment, Changes, Fault, Fonts, Id, Key, Layer, Name, NodeRef, Object, Pace, SceneError, Tree,
};

/// A retained tree of labelled objects, with an exact hit test.
///
/// It answers "what is under this point?" by the true outlines, holes and clips included, in a time that barely
/// grows with the board. A game never edits one: its view does. On its own, a scene suits an editor or another engine.
///
/// ```
/// # use palpable_scene::{Color, Object, Scene, Shape};
/// let mut scene = Scene::new();
/// scene.add(Object::new("ring", "Ring", Shape::circle(20.0)).stroke(4.0, Color::BLACK))?;
/// assert_eq!(scene.hit((20.0, 0.0)), Some(&"ring"));
/// assert_eq!(scene.hit((0.0, 0.0)), None);
///
/// scene.translate(&"ring", (20.0, 0.0))?;
/// assert_eq!(scene.hit((0.0, 0.0)), Some(&"ring"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Every edit is whole or not at all, costs about what it changes, and shows in the very next query.
/// Queries here are in scene units on the board layer; [`Tree::hit`] takes a window point through both layers.
#[derive(Debug)]
pub struct Scene<K> {
    tree: Tree,
    keys: Keys<K>,
    names: FxHashMap<Name, u32>,
    claims: reconcile::Claims,
    /// The nodes that no description names, and that stay as long as their parents do.
    attached: FxHashSet<u32>,
    passing: transitions::Passing,
}

impl<K: Key> Default for Scene<K> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Key> Scene<K> {
    /// An empty scene on white.
    pub fn new() -> Self {
        Self {
            tree: Tree::new(),
            keys: Keys::default(),
            names: FxHashMap::default(),
            claims: Default::default(),
            attached: FxHashSet::default(),
            passing: Default::default(),
        }
    }

    /// An empty scene that shapes its text with `fonts`.
    pub fn with_fonts(fonts: Fonts) -> Self {
        let mut scene = Self::new();
        scene.tree.fonts = fonts;
        scene
    }

    /// The scene without its keys.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The key of the node with this id, if it has one and is still there.
    pub fn key(&self, id: Id) -> Option<&K> {
        self.keys.key(self.tree.node(id)?.index())
    }

    /// What a script calls a node: its key as text, or its label if it has none, as the toolkit's own controls do.
    pub fn name_of(&self, id: Id) -> Option<String> {
        self.key(id).map(crate::key_text).or_else(|| Some(self.tree.node(id)?.label().into()))
    }

    /// The id of the node with this key.
    pub fn id<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<Id>
    where
        K: Borrow<Q>,
    {
        self.keys.slot(key).map(|slot| self.tree.id(slot))
    }

    /// The node with this key.
    pub fn object<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<NodeRef<'_>>
    where
        K: Borrow<Q>,
    {
        self.tree.node(self.id(key)?)
    }

    /// Whether there is a [named](Object::named) group to [keep](Object::kept).
    pub fn has_group(&self, name: &str) -> bool {
        self.names.contains_key(&Name::new(name.to_owned()))
    }

    /// The id of the node that has this name instead of a key.
    pub fn named(&self, name: &Name) -> Option<Id> {
        self.names.get(name).map(|&slot| self.tree.id(slot))
    }

    /// Adds an object to the board, over the others.
    ///
    /// # Errors
    ///
    /// If an object has a [`Fault`], such as a key that is in use or a blank label.
    pub fn add(&mut self, object: Object<K>) -> Result<(), SceneError<K>> {
        self.extend([object])
    }

    /// Adds objects to the board, in order. This is quicker than adding them one by one.
    ///
    /// # Errors
    ///
    /// If an object has a [`Fault`], such as a key that is in use or a blank label. None is added then.
    pub fn extend(&mut self, objects: impl IntoIterator<Item = Object<K>>) -> Result<(), SceneError<K>> {
        self.append(Layer::Board.root().index, objects.into_iter().collect())
    }

    /// Adds an object to the screen layer, where its units are logical pixels and the camera does not move it.
    ///
    /// # Errors
    ///
    /// If an object has a [`Fault`], such as a key that is in use or a blank label.
    pub fn add_to_screen(&mut self, object: Object<K>) -> Result<(), SceneError<K>> {
        self.append(Layer::Screen.root().index, vec![object])
    }

    /// Adds an object as the last child of another.
    ///
    /// # Errors
    ///
    /// If `parent` is not there, or an object has a [`Fault`], such as a key that is in use or a blank label.
    pub fn add_to(&mut self, parent: &K, object: Object<K>) -> Result<(), SceneError<K>> {
        self.append(self.known(parent)?, vec![object])
    }

    /// Removes an object and its children, and says whether it was there.
    pub fn remove(&mut self, key: &K) -> bool {
        let Some(slot) = self.keys.slot(key) else { return false };
        self.note_exits(slot, &|_| false);
        self.discard(slot);
        self.start_transitions();
        true
    }

    /// Adds a picture to a node, as a decoration that [`Self::reconcile`] leaves there for as long as that node stays.
    ///
    /// # Errors
    ///
    /// If the node is not there, or the picture has a [`Fault`].
    pub fn attach<L>(&mut self, parent: Id, picture: Object<L>) -> Result<Id, SceneError<K>> {
        if self.tree.node(parent).is_none() {
            return Err(SceneError { key: None, fault: Fault::UnknownKey });
        }
        self.append(parent.index, vec![picture.into_parts().passing()])?;
        let slot = *self.tree.slot(parent.index).children.last().expect("it has just been added");
        self.attached.insert(slot);
        Ok(self.tree.id(slot))
    }

    /// Removes a picture that was [attached](Self::attach), unless it has gone already.
    pub fn detach(&mut self, picture: Id) {
        if self.tree.node(picture).is_some() && self.attached.contains(&picture.index) {
            self.discard(picture.index);
        }
    }

    fn discard(&mut self, slot: u32) {
        self.tree.detach(slot);
        self.release(slot, &|_| false);
        self.tree.settle();
    }

    /// Changes an object's own properties through its builder, and adds any children given to it there.
    ///
    /// ```
    /// # use palpable_scene::{Object, Scene, Shape, color::palette::css::*};
    /// let mut scene = Scene::new();
    /// scene.add(Object::new(7, "Disc", Shape::circle(10.0)).fill(RED))?;
    /// scene.edit(&7, |disc| disc.at((50.0, 0.0)).fill(BLUE))?;
    /// assert_eq!(scene.hit((50.0, 0.0)), Some(&7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the key is not there, or the change leaves a [`Fault`].
    pub fn edit(
        &mut self,
        key: &K,
        change: impl FnOnce(Object<K>) -> Object<K>,
    ) -> Result<(), SceneError<K>> {
        let slot = self.known(key)?;
        let old = &self.tree.slot(slot).node;
        let Object { mut node, children, .. } = change(Object::group().set(|node| *node = old.clone()));
        if node.extra().name != old.extra().name {
            node.extra_mut().name.clone_from(&old.extra().name);
        }
        refuse(key, node.fault())?;
        self.append(slot, children)?;
        self.note_arrival(slot, &node);
        self.tree.set_node(slot, node);
        self.tree.settle();
        self.start_transitions();
        Ok(())
    }

    /// Moves an object and its children by a distance in its layer's units.
    ///
    /// # Errors
    ///
    /// If the key is not there, or the new position is not finite.
    pub fn translate(&mut self, key: &K, by: impl Into<Vec2>) -> Result<(), SceneError<K>> {
        let slot = self.known(key)?;
        let by = match self.tree.slot(self.tree.parent(slot)).placed.to_layer {
            parent if let [1.0, 0.0, 0.0, 1.0, ..] = parent.as_coeffs() => by.into(),
            parent if let Some(to_parent) = invert(parent.with_translation(Vec2::ZERO)) => {
                (to_parent * by.into().to_point()).to_vec2()
            }
            _ => return Ok(()),
        };
        let transform = self.tree.slot(slot).node.transform.then_translate(by);
        refuse(
            key,
            (!transform.translation().is_finite()).then_some(Fault::NonFinite("position or transform")),
        )?;
        self.tree.set_transform(slot, transform);
        Ok(())
    }

    /// Lays changes over an object in place of any earlier amendment. The default one takes them off.
    ///
    /// # Errors
    ///
    /// If the key is not there, or the amendment has a [`Fault`].
    pub fn amend(&mut self, key: &K, amendment: Amendment) -> Result<(), SceneError<K>> {
        let slot = self.known(key)?;
        refuse(key, amendment.fault())?;
        self.tree.set_amendment(slot, amendment);
        self.tree.settle();
        Ok(())
    }

    /// Scrolls the children of a [scrolling](Object::scrolling) node, in its own units, as far as they go.
    pub fn scroll(&mut self, id: Id, by: Vec2) {
        self.tree.scroll(id, by);
    }

    /// Sets the colour behind everything.
    pub fn set_background(&mut self, color: Color) {
        self.tree.set_background(color);
    }

    /// Sets how objects that glide or interpolate move.
    pub fn set_pace(&mut self, pace: Pace) {
        self.tree.set_pace(pace);
        self.drop_arrived();
    }

    /// Tells the scene the time, which moves whatever glides.
    pub fn advance(&mut self, now: Duration) {
        self.tree.advance(now);
        self.drop_arrived();
    }

    /// Puts everything where it is going, at once.
    pub fn finish_motion(&mut self) {
        self.tree.finish_glides();
        self.drop_arrived();
    }

    /// Takes the log of what has changed since the last call.
    pub fn take_changes(&mut self) -> Changes {
        self.tree.take_changes()
    }

    /// The topmost object whose hit area contains `point`, unless artwork that blocks is over it.
    ///
    /// Edges are inside. Holes and clipped parts miss. The cost does not grow with the scene.
    #[inline]
    pub fn hit(&self, point: impl Into<Point>) -> Option<&K> {
        self.keys.key(self.tree.topmost(Layer::Board, point.into())?)
    }

    /// Every object whose hit area contains `point`, topmost first, whatever covers it.
    pub fn hit_all(&self, point: impl Into<Point>) -> Vec<&K> {
        self.keys_of(self.tree.all_at(Layer::Board, point.into()))
    }

    /// Every object with some hit area in `rect`, topmost first, right to a ten-thousandth of its size.
    pub fn hit_rect(&self, rect: Rect) -> Vec<&K> {
        self.keys_of(self.tree.in_rect(Layer::Board, rect))
    }

    /// The object at `point`, or else the nearest whose uncovered hit area is within `margin` of it.
    pub fn hit_near(&self, point: impl Into<Point>, margin: f64) -> Option<&K> {
        let point = point.into();
        self.hit(point).or_else(|| self.key(self.tree.nearest_on_board(point, margin)?))
    }

    /// A point in its layer's units at which the object is on top, unless it is wholly covered.
    pub fn point_on(&self, key: &K) -> Option<Point> {
        self.tree.point_on(self.id(key)?)
    }

    /// The objects whose hit areas come within `gap` of this one's outline, such as a country's neighbours.
    pub fn bordering(&self, key: &K, gap: f64) -> Vec<&K> {
        self.keys_of(self.id(key).map(|id| self.tree.bordering(id, gap)).unwrap_or_default())
    }

    fn keys_of(&self, ids: Vec<Id>) -> Vec<&K> {
        ids.into_iter().filter_map(|id| self.key(id)).collect()
    }

    fn known(&self, key: &K) -> Result<u32, SceneError<K>> {
        self.keys.slot(key).ok_or_else(|| SceneError { key: Some(key.clone()), fault: Fault::UnknownKey })
    }
}

fn refuse<K: Clone>(key: &K, fault: Option<Fault>) -> Result<(), SceneError<K>> {
    fault.map_or(Ok(()), |fault| Err(SceneError { key: Some(key.clone()), fault }))
}
