//! What the tests share.

pub(crate) mod broken;
pub(crate) mod fake;
pub(crate) mod logged;
pub(crate) mod pickers;
pub(crate) mod puppet;
#[path = "../../crates/palpable-scene/tests/hits/random.rs"]
pub(crate) mod random;
pub(crate) mod reader;
#[path = "../../crates/palpable-scene/tests/hits/sketch.rs"]
mod sketch;

use palpable::kurbo::BezPath;
use palpable::{Color, Key, Object, Rect, Scene};

pub(crate) use self::random::seeds;

pub(crate) const INK: Color = Color::from_rgb8(30, 60, 120);

pub(crate) fn path(data: &str) -> BezPath {
    BezPath::from_svg(data).unwrap()
}

/// A filled square, labelled with its key.
pub(crate) fn square(key: &'static str, x: f64, y: f64, side: f64) -> Object<&'static str> {
    Object::new(key, key, Rect::new(x, y, x + side, y + side)).fill(INK)
}

pub(crate) fn scene_of<K: Key>(objects: impl IntoIterator<Item = Object<K>>) -> Scene<K> {
    let mut scene = Scene::new();
    scene.extend(objects).unwrap();
    scene
}
