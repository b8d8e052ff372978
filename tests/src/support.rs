//! What the tests share.

pub(crate) mod broken;
pub(crate) mod fake;
pub(crate) mod lamps;
#[path = "../../crates/palpable-runtime/tests/host/support/logged.rs"]
pub(crate) mod logged;
pub(crate) mod pickers;
#[expect(dead_code, reason = "the runtime's own tests use the rest")]
#[path = "../../crates/palpable-runtime/tests/host/support/puppet.rs"]
pub(crate) mod puppet;
#[path = "../../crates/palpable-scene/tests/hits/random.rs"]
pub(crate) mod random;
#[expect(dead_code, reason = "the runtime's own tests use the rest")]
#[path = "../../crates/palpable-runtime/tests/host/support/reader.rs"]
pub(crate) mod reader;
#[path = "../../crates/palpable-scene/tests/hits/shapes.rs"]
mod shapes;
#[path = "../../crates/palpable-scene/tests/hits/sketch.rs"]
mod sketch;

use palpable::kurbo::BezPath;

pub(crate) use self::random::seeds;
pub(crate) use self::shapes::{INK, scene_of, square};

pub(crate) fn path(data: &str) -> BezPath {
    BezPath::from_svg(data).unwrap()
}
