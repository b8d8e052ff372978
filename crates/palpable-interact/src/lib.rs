//! Input in, requests out: pointer, focus, keymap and camera, and the scene's mirror for screen readers.
//!
//! ```
//! use palpable_interact::{Input, Interaction, KeyName, Request};
//! use palpable_scene::{Color, Object, Scene, Shape, Viewport};
//!
//! let mut scene = Scene::new();
//! scene.add(Object::new("pass", "Pass turn", Shape::rect(90.0, 30.0)).fill(Color::BLACK))?;
//! let mut interaction = Interaction::new(Viewport::new(200.0, 100.0));
//! let changes = scene.take_changes();
//! interaction.sync(scene.tree(), &changes, None);
//!
//! let requests = interaction.handle(scene.tree(), &Input::key(KeyName::Tab), None, Default::default());
//! assert_eq!(requests, [Request::Focus(scene.id("pass").unwrap())]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod bindings;
mod camera_controller;
mod chord;
mod direction;
mod editor;
mod explore;
mod field;
mod free;
mod gamepad;
mod gesture;
mod graph;
mod heading;
mod highlights;
mod input;
mod interaction;
mod keymap;
mod label;
mod marks;
mod mirror;
mod navigate;
mod plate;
mod request;
mod routes;
mod scan;
mod scrolling;
mod settings;
mod speech;
mod summary;
mod survey;
mod tolerance;
mod zones;

pub use accesskit;
pub use palpable_words::{Phrases, fold};

pub use self::action::ActionInfo;
pub use self::bindings::Bindings;
pub use self::camera_controller::CameraRule;
pub use self::chord::{Chord, ChordError, KeyName, Modifiers};
pub use self::direction::Direction;
pub use self::gamepad::{Gamepad, GamepadState};
pub use self::heading::Heading;
pub use self::highlights::{Highlights, OwnMark, Replaces};
pub use self::input::{Assist, Cause, Input, InputState, Pointer, Source};
pub use self::interaction::{Differences, Interaction};
pub use self::keymap::{Command, Keymap};
pub use self::label::short_label;
pub use self::mirror::{Channel, Mirror, ReaderProfile};
pub use self::plate::PlateStyle;
pub use self::request::{Cue, Request};
pub use self::routes::Routes;
pub use self::settings::{ColorScheme, Settings};
pub use self::speech::{Narrator, Speech, Utterance, Verbosity};
pub use self::summary::{Contents, Summary, ZoneSummary};
pub use self::survey::{Place, Survey};
