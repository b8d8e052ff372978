//! Simple objects and scenes.

use palpable_scene::{Color, Key, Object, Rect, Scene};

pub(crate) const INK: Color = Color::from_rgb8(30, 60, 120);

/// A filled square, labelled with its key.
pub(crate) fn square(key: &'static str, x: f64, y: f64, side: f64) -> Object<&'static str> {
    Object::new(key, key, Rect::new(x, y, x + side, y + side)).fill(INK)
}

pub(crate) fn scene_of<K: Key>(objects: impl IntoIterator<Item = Object<K>>) -> Scene<K> {
    let mut scene = Scene::new();
    scene.extend(objects).unwrap();
    scene
}
