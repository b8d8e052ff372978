//! A retained 2D scene of labelled objects, with an exact, indexed hit test.
//!
//! It knows no window, GPU, file or clock, and is usable alone:
//!
//! ```
//! use palpable_scene::color::palette::css::{GOLD, TEAL};
//! use palpable_scene::{Object, Scene, Shape};
//!
//! let mut scene = Scene::new();
//! scene.add(Object::new("tile", "Tile", Shape::rect(100.0, 100.0)).fill(TEAL))?;
//! scene.add(Object::new("ring", "Ring", Shape::circle(30.0)).stroke(10.0, GOLD).at((50.0, 50.0)))?;
//!
//! assert_eq!(scene.hit((50.0, 20.0)), Some(&"ring"));
//! assert_eq!(scene.hit((50.0, 50.0)), Some(&"tile")); // through the hole
//!
//! scene.translate(&"ring", (0.0, 30.0))?;
//! assert_eq!(scene.hit((50.0, 50.0)), Some(&"ring")); // at once, with no frame between
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Describe things with [`Object`], keep and query them in a [`Scene`], and show them through a [`Camera`].
//! A presenter draws a [`Frame`] on its own [`Canvas`].

mod amendment;
mod camera;
mod census;
mod draw;
mod error;
mod fonts;
mod geometry;
mod gradient;
mod hit;
mod image;
mod keys;
mod layer;
mod limits;
mod motion;
mod name;
mod node;
mod object;
mod paint;
mod recent;
mod region;
mod scene;
mod semantics;
mod shadow;
mod shape;
mod sprite;
mod stroke;
mod text;
mod tiles;
mod tree;
mod zone;

pub use kurbo::{self, Affine, Cap, Join, Point, Rect, Size, Vec2};
pub use peniko::{self, BlendMode, Color, Fill, Gradient, Mix, color};

pub use self::amendment::Amendment;
pub use self::camera::{Camera, Viewport};
pub use self::census::Census;
pub use self::draw::{Canvas, Coat, Frame, Mark, Polygons, Probe};
pub use self::error::{Fault, SceneError};
pub use self::fonts::{DEFAULT_FONTS, FALLBACK_FONT, FontError, Fonts, LINE_HEIGHT, fallback_font_files};
pub use self::image::{Image, ImageError, MAX_IMAGE_SIDE};
pub use self::keys::{Key, key_text};
pub use self::layer::Layer;
pub use self::limits::{MAX_DASHES, MAX_DEPTH};
pub use self::motion::{Easing, Motion, Transition};
pub use self::name::Name;
pub use self::node::Figure;
pub use self::object::Object;
pub use self::paint::Paint;
pub use self::region::Region;
pub use self::scene::Scene;
pub use self::semantics::{Lettering, Role, Semantics, SizeException, ValueRange};
pub use self::shadow::Shadow;
pub use self::shape::{Anchor, Shape};
pub use self::sprite::{Atlas, FrameError, Sprite};
pub use self::stroke::Stroke;
pub use self::text::{Align, Baseline, Text};
pub use self::tiles::TileMap;
pub use self::tree::{Changes, Id, NodeRef, Pace, Tree};
pub use self::zone::Layout;
