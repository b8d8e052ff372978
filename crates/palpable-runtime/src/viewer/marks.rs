//! Keeps a game's own marks in the scene, and touches only those that change.

use palpable_interact::{OwnMark, Replaces};
use palpable_scene::{Id, Key, NodeRef, Object, Rect, Scene, SceneError};
use rustc_hash::FxHashMap;

use crate::Marker;

/// A group of objects with one mark.
pub(super) type Group<K> = (Marker, Replaces, Vec<K>);

/// Each picture that is in the scene with its node, by the object that it is on.
#[derive(Default)]
pub(super) struct Marks(FxHashMap<Id, Vec<(Object<()>, Id)>>);

impl Marks {
    /// Makes the scene's marks these, and gives them by object. A mark with a fault is left out, and passed to `report`.
    pub(super) fn show<K: Key>(
        &mut self,
        scene: &mut Scene<K>,
        groups: Vec<Group<K>>,
        mut report: impl FnMut(SceneError<K>),
    ) -> FxHashMap<Id, Vec<OwnMark>> {
        let mut old = std::mem::take(&mut self.0);
        let mut marks = FxHashMap::<Id, Vec<OwnMark>>::default();
        for (marker, replaces, keys) in groups {
            for key in keys {
                let Some(object) = scene.object(&key) else { continue };
                let id = object.id();
                let mut node = None;
                if let Some(picture) = marker.picture_for(own_bounds(object)) {
                    let known = old.entry(id).or_default();
                    node = match known.iter().position(|(same, _)| *same == picture) {
                        Some(at) => Some(known.swap_remove(at).1),
                        None => scene.attach(id, picture.clone()).map_err(&mut report).ok(),
                    };
                    self.0.entry(id).or_default().extend(node.map(|node| (picture, node)));
                }
                marks.entry(id).or_default().push(OwnMark {
                    name: marker.name.clone(),
                    replaces,
                    picture: node,
                });
            }
        }
        let mut gone: Vec<Id> = old.into_values().flatten().map(|(_, node)| node).collect();
        gone.sort_unstable();
        for node in gone {
            scene.detach(node);
        }
        marks
    }
}

/// The box of an object's hit area, in its own coordinates.
fn own_bounds(object: NodeRef<'_>) -> Rect {
    match object.hit_area() {
        Some(area) => area.bounds(),
        None => object.to_layer().inverse().transform_rect_bbox(object.main_bounds().unwrap_or_default()),
    }
}
