//! What the tests share.

pub(crate) mod logged;
pub(crate) mod puppet;
#[expect(dead_code, reason = "these tests make no random objects")]
#[path = "../../../palpable-scene/tests/hits/random.rs"]
pub(crate) mod random;
pub(crate) mod reader;
#[path = "../../../palpable-scene/tests/hits/shapes.rs"]
mod shapes;
#[expect(dead_code, reason = "these tests make no random objects")]
#[path = "../../../palpable-scene/tests/hits/sketch.rs"]
mod sketch;

pub(crate) use self::random::seeds;
pub(crate) use self::shapes::{INK, scene_of, square};
