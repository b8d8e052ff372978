//! A toolkit for 2D boards that everyone can play.
//!
//! A game describes its state as a scene of labelled objects. From that one scene come the picture, the hit
//! test, keyboard focus and the screen-reader tree, so they cannot drift apart.
//!
//! ```no_run
//! use palpable::css::{GOLD, GRAY};
//! use palpable::{Context, Event, Game, Launch, Object, Selection, Shape, View};
//!
//! #[derive(Default)]
//! struct Lamps {
//!     lit: [bool; 9],
//!     selection: Selection<usize>,
//! }
//!
//! impl Game for Lamps {
//!     type Key = usize;
//!     type Message = ();
//!
//!     fn update(&mut self, event: Event<Self>, context: &mut Context<Self>) {
//!         self.selection.apply(&event);
//!         if let Event::Activate { key, .. } = event {
//!             self.lit[key] ^= true;
//!             if self.lit == [true; 9] {
//!                 context.announce("All lit. You win.");
//!             }
//!         }
//!     }
//!
//!     fn view(&self, view: &mut View<usize>) {
//!         view.grid("Lamps", 3, |grid| {
//!             for (key, &lit) in self.lit.iter().enumerate() {
//!                 let label = format!("Lamp {}, {}", key + 1, if lit { "on" } else { "off" });
//!                 let place = (60.0 + 100.0 * (key % 3) as f64, 60.0 + 100.0 * (key / 3) as f64);
//!                 grid.add(Object::new(key, label, Shape::circle(40.0)).at(place).fill(if lit { GOLD } else { GRAY }));
//!             }
//!         });
//!         view.select(&self.selection);
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     palpable::run(Launch::new("Lamps").size(320.0, 320.0), Lamps::default())
//! }
//! ```
//!
//! What a game needs is here at the top. The modules are the layers beneath, for presenters, platforms and tests.

mod arguments;
mod console;
mod logger;
mod offers;
#[cfg_attr(target_family = "wasm", path = "run/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "run/native.rs")]
mod run;
#[cfg(feature = "svg")]
mod table;
#[cfg(feature = "conformance")]
mod testing;

#[cfg(feature = "conformance")]
pub use palpable_conformance as conformance;
pub use palpable_controls as controls;
pub use palpable_controls::{Block, Ui};
#[cfg(feature = "egui")]
pub use palpable_egui as egui;
pub use palpable_headless as headless;
pub use palpable_interact as interact;
pub use palpable_interact::{Cause, Chord, Input, KeyName, Modifiers, Phrases, Pointer, Settings, Source};
pub use palpable_runtime as runtime;
pub use palpable_runtime::{
    Capacities, Clock, Codec, Context, Event, Game, Headless, Host, KeyCommand, Launch, Manual,
    MultiSelection, Patch, Picking, Placing, Routine, Rules, Selection, Sender, Slot, Sound, Start, Step,
    Timer, View, Voice,
};
pub use palpable_scene as scene;
pub use palpable_scene::color::palette::css;
pub use palpable_scene::kurbo::Insets;
pub use palpable_scene::{
    Affine, Align, Anchor, Atlas, Baseline, Camera, Cap, Color, Fill, Fonts, Gradient, Image, Join, Key,
    Layout, Mix, Object, Paint, Point, Rect, Region, Role, Scene, Shadow, Shape, Size, Stroke, Text, TileMap,
    Vec2, Viewport, kurbo,
};
#[cfg(feature = "svg")]
pub use palpable_svg as svg;
pub use palpable_vello as vello;
#[cfg(target_family = "wasm")]
pub use palpable_web as web;

pub use self::console::attach_console;
pub use self::logger::log_to_stderr;
pub use self::offers::presenters;
#[cfg(target_family = "wasm")]
pub use self::run::mount;
pub use self::run::{run, start};
#[cfg(feature = "svg")]
pub use self::table::Table;
#[cfg(feature = "conformance")]
pub use self::testing::{harness, subject};
