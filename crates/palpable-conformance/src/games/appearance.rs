//! What each object looks like and what it says, kept so that two moments can be compared.

use std::hash::{Hash, Hasher};

use palpable_runtime::{Game, Host};
use palpable_scene::kurbo::PathEl;
use palpable_scene::{Affine, Id, Layer, NodeRef, Paint, Point};
use rustc_hash::{FxHashMap, FxHasher};

use crate::finding::words_of;

#[derive(Default)]
pub(super) struct Appearance {
    pub(super) objects: FxHashMap<Id, ObjectLook>,
    /// What is painted and is no part of any object, by its fingerprint.
    pub(super) artwork: FxHashMap<u64, Artwork>,
    pub(super) focus: Option<Id>,
}

pub(super) struct ObjectLook {
    /// A fingerprint of all that a screen reader is given of it.
    pub(super) words: u64,
    /// A fingerprint of each of its parts, wherever the whole may be.
    pub(super) parts: Vec<u64>,
    /// A fingerprint of where it is on the board. Controls flow with their panel, and so all have the same.
    pub(super) place: u64,
    pub(super) zone: Option<Id>,
}

pub(super) struct Artwork {
    pub(super) node: Id,
    /// The object under its middle.
    pub(super) over: Option<Id>,
    pub(super) text: Option<String>,
}

/// The object that a node is part of, and the transform from their layer to that object.
#[derive(Clone, Copy)]
struct Owner {
    id: Id,
    from_layer: Affine,
}

impl Appearance {
    pub(super) fn of<G: Game>(host: &Host<G>) -> Self {
        let mut appearance = Self { focus: host.interaction().focus(), ..Self::default() };
        for layer in Layer::ALL {
            appearance.add(host, host.scene().tree().root(layer), None, 1.0);
        }
        appearance
    }

    fn add<G: Game>(&mut self, host: &Host<G>, node: NodeRef<'_>, mut owner: Option<Owner>, opacity: f32) {
        let opacity = opacity * node.opacity();
        if node.is_object() {
            owner = Some(Owner { id: node.id(), from_layer: node.to_layer().inverse() });
            self.objects.insert(node.id(), ObjectLook::of(host, node));
        }
        if let Some(bounds) = node.own_paint_bounds().filter(|_| opacity > 0.0) {
            let from_layer = owner.map_or(Affine::IDENTITY, |owner| owner.from_layer);
            let print = fingerprint(node, from_layer * node.to_layer(), opacity);
            let text = words_of(node).map(String::from);
            if let Some(look) = owner.and_then(|owner| self.objects.get_mut(&owner.id)) {
                look.parts.push(print);
            } else if node.layer() == Layer::Board || text.is_some() {
                let over = host.scene().tree().hit_in(node.layer(), bounds.center());
                self.artwork.insert(print, Artwork { node: node.id(), over, text });
            }
        }
        for child in node.children().filter(|child| child.is_shown()) {
            self.add(host, child, owner, opacity);
        }
    }

    /// The artwork that `other` does not have.
    pub(super) fn artwork_not_in<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Artwork> {
        self.artwork
            .iter()
            .filter(|(print, _)| !other.artwork.contains_key(print))
            .map(|(_, artwork)| artwork)
    }
}

impl ObjectLook {
    fn of<G: Game>(host: &Host<G>, object: NodeRef<'_>) -> Self {
        let interaction = host.interaction();
        let id = object.id();
        let zone = object.zone();
        let mut words = FxHasher::default();
        (object.label(), object.description(), zone.map(NodeRef::label)).hash(&mut words);
        (object.is_disabled(), interaction.is_selected(id) == Some(true), interaction.is_target(id))
            .hash(&mut words);
        if let Some(role) = &object.semantics().role {
            format!("{role:?}").hash(&mut words);
        }
        for mark in interaction.own_marks(id).iter().filter(|mark| !mark.name.is_empty()) {
            mark.name.hash(&mut words);
        }
        let mut place = FxHasher::default();
        if object.layer() == Layer::Board {
            hash_numbers(&object.to_layer().as_coeffs(), &mut place);
        }
        Self { words: words.finish(), parts: Vec::new(), place: place.finish(), zone: zone.map(NodeRef::id) }
    }
}

/// What a node paints. The shapes of controls are left out, since those follow the room that they are given.
fn fingerprint(node: NodeRef<'_>, transform: Affine, opacity: f32) -> u64 {
    let mut hasher = FxHasher::default();
    let is_on_board = node.layer() == Layer::Board;
    (words_of(node), opacity.to_bits()).hash(&mut hasher);
    if is_on_board {
        hash_numbers(&transform.as_coeffs(), &mut hasher);
    }
    for (region, paint) in node.paints() {
        match paint {
            Paint::Solid(color) => color.to_rgba8().to_u8_array().hash(&mut hasher),
            Paint::Gradient(placed) => format!("{:?}", placed.0.stops).hash(&mut hasher),
            Paint::Image(placed) => placed.0.image.data.data().hash(&mut hasher),
        }
        if is_on_board && node.text().is_none() {
            hash_numbers(&[region.stroke.as_ref().map_or(0.0, |stroke| stroke.width)], &mut hasher);
            for Point { x, y } in region.shape.to_path().elements().iter().filter_map(PathEl::end_point) {
                hash_numbers(&[x, y], &mut hasher);
            }
        }
    }
    hasher.finish()
}

/// Rounding keeps the last digits of a sum from counting as a change.
#[expect(clippy::cast_possible_truncation, reason = "it is only hashed")]
fn hash_numbers(numbers: &[f64], hasher: &mut FxHasher) {
    for number in numbers {
        ((number * 1000.0 + 0.137).floor() as i64).hash(hasher);
    }
}
