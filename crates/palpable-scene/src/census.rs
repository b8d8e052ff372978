//! Counts what a description holds, and cuts it down to a limit.

use std::ops::Add;

use rustc_hash::FxHashSet;

use crate::node::Kind;
use crate::{Figure, Object};

/// How many labelled objects and how many different bitmaps there are, or may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// Labelled objects.
    pub objects: usize,
    /// Different sprite frames and image fills.
    pub images: usize,
}

impl Census {
    /// Counts `objects` and their descendants. [Kept](Object::kept) groups count as empty.
    pub fn of<K>(objects: &[Object<K>]) -> Self {
        fn count<K>(objects: &[Object<K>], images: &mut FxHashSet<u64>) -> usize {
            let one = |object: &Object<K>| {
                images.extend(object.node.image_id());
                usize::from(object.node.kind == Kind::Object) + count(&object.children, images)
            };
            objects.iter().map(one).sum()
        }
        let mut images = FxHashSet::default();
        Self { objects: count(objects, &mut images), images: images.len() }
    }

    /// Leaves out, in tree order, the objects past this count and the figures with images past it.
    ///
    /// Returns how many of each were left out.
    pub fn enforce<K>(self, layers: [&mut Vec<Object<K>>; 2]) -> Self {
        let mut trim =
            Trim { limit: self, left_out: Self::default(), objects: 0, images: FxHashSet::default() };
        for objects in layers {
            trim.apply(objects);
        }
        trim.left_out
    }
}

impl Add for Census {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { objects: self.objects + other.objects, images: self.images + other.images }
    }
}

struct Trim {
    limit: Census,
    left_out: Census,
    objects: usize,
    images: FxHashSet<u64>,
}

impl Trim {
    fn apply<K>(&mut self, objects: &mut Vec<Object<K>>) {
        objects.retain_mut(|object| {
            if object.node.kind == Kind::Object {
                if self.objects == self.limit.objects {
                    self.left_out.objects += 1;
                    return false;
                }
                self.objects += 1;
            }
            if let Some(image) = object.node.image_id() {
                if self.images.len() < self.limit.images {
                    self.images.insert(image);
                } else if !self.images.contains(&image) {
                    object.node.figure = Figure::None;
                    object.node.fill = None;
                    self.left_out.images += 1;
                }
            }
            self.apply(&mut object.children);
            true
        });
    }
}
