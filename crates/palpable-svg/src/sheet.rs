//! Vector art taken by id from a sprite sheet.

use std::collections::HashMap;

use palpable_scene::{Affine, Object, Rect, Size};

/// Pieces of an SVG file to use as parts of objects. [`Import::sheet`](crate::Import::sheet) makes one.
#[derive(Clone, Debug)]
pub struct Sheet(pub(crate) HashMap<String, Art>);

/// One piece of a [`Sheet`]. It is hit on its own shapes.
#[derive(Clone, Debug)]
pub struct Art {
    pub(crate) parts: Object<()>,
    pub(crate) bounds: Rect,
}

impl Sheet {
    /// The art with this id, if it was one of those asked for.
    pub fn get(&self, id: &str) -> Option<&Art> {
        self.0.get(id)
    }
}

impl Art {
    /// Its size in the sheet.
    pub fn size(&self) -> Size {
        self.bounds.size()
    }

    /// The art as a part of an object, centred on the origin and as large as fits `size`.
    pub fn part<K>(&self, size: impl Into<Size>) -> Object<K> {
        let size = size.into();
        let scale = (size.width / self.bounds.width()).min(size.height / self.bounds.height());
        let centred = Affine::translate(-self.bounds.center().to_vec2()).then_scale(scale);
        Object::group().child(Object::group().transform(centred).child(self.parts.clone().into_parts()))
    }
}
