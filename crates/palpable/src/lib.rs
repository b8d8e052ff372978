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
//! What a game needs is here at the top. The modules are for boards, tests, presenters and platforms.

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

pub use palpable_controls::{Alignment, Block, Icon, Theme, Themes, Ui};
pub use palpable_interact::{
    Cause, Chord, Heading, Input, KeyName, Modifiers, Phrases, Pointer, Settings, Source,
};
#[cfg(feature = "sound-files")]
pub use palpable_runtime::SoundError;
pub use palpable_runtime::{
    Action, Capacities, Clock, Codec, Context, Embedding, Event, Game, Headless, Host, KeyCommand, Launch,
    Marker, MultiSelection, Patch, Picking, Placing, Routine, Rules, Selection, Sender, Slot, Sound, Start,
    Step, Timer, View, Voice,
};
pub use palpable_scene::color::palette::css;
pub use palpable_scene::kurbo::Insets;
pub use palpable_scene::{
    Affine, Align, Anchor, Atlas, Baseline, Camera, Cap, Color, Easing, Fill, Fonts, Gradient, Image, Join,
    Key, Layout, Mix, Motion, Object, Paint, Point, Rect, Region, Role, Scene, Shadow, Shape, Size,
    SizeException, Stroke, Text, TileMap, Transition, Vec2, Viewport, kurbo,
};
pub use palpable_shell::Manual;
pub use palpable_words::{Audience, Value, Words};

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

/// The test harness, the conformance kit and the audit.
#[cfg(feature = "conformance")]
pub mod conformance {
    pub use palpable_conformance::{
        Budget, Driver, Effort, Finding, Group, Harness, MoveEffort, Outcome, Progress, Report, Requirement,
        Rule, Subject, Verdict, Waived, Way, assert_agrees,
    };
    pub use palpable_runtime::{Gesture, Inspector, Redeal, Retelling, Route, Standing};
}

/// The `egui` presenter, and a game as a widget in an egui app.
#[cfg(feature = "egui")]
pub mod egui {
    pub use palpable_egui::{Egui, GameWidget, egui};
}

/// Playing by script lines, with no window or through a driver of your own, and saves as files.
pub mod headless {
    #[cfg(not(target_family = "wasm"))]
    pub use palpable_headless::{Answer, Session, run};
    #[cfg(not(target_family = "wasm"))]
    pub use palpable_native::FileStorage;
    pub use palpable_script::{Line, Sabotage, Saboteur, find};
}

/// A player's keys and options, and what a screen reader is given.
pub mod interact {
    pub use palpable_interact::{
        ActionInfo, Assist, Bindings, Channel, ChordError, ColorScheme, Command, Contents, Direction,
        Gamepad, GamepadState, InputState, Keymap, Place, ReaderProfile, Summary, Survey, Verbosity,
        ZoneSummary, accesskit,
    };
}

/// Things that many games have on the table, which draw, place and name themselves.
pub mod parts {
    pub use palpable_parts::{
        Card, Cell, Corner, Counter, Dice, Edge, Face, Hand, HexBoard, Livery, OutlineError, Pile, Place,
        PlayerPanel, Runner, ScoreSheet, SquareBoard, Suit, Track,
    };
}

/// For those who write a presenter, or a loop of their own around a [`Host`].
pub mod runtime {
    pub use palpable_present::{
        Alarm, Approximation, Failure, Mount, Offer, Pending, PixelSink, Presenter, Status, Target, Window,
        raw_window_handle, ready,
    };
    pub use palpable_runtime::{
        Abilities, GameOption, LaunchError, Migration, Overlay, Platform, RunError, SendError, Speaker,
        Storage, StorageError, StorageErrorKind, TypedMoves, UnknownPresenter,
    };
    pub use palpable_shell::panels;
}

/// The scene as a presenter reads it, and what can be wrong with one.
pub mod scene {
    pub use palpable_scene::{
        Amendment, BlendMode, Canvas, Coat, Fault, FontError, Frame, FrameError, Id, ImageError, Layer,
        Lettering, Mark, NodeRef, Polygons, Probe, SceneError, Sprite, Tree, color, peniko,
    };
}

/// Boards from SVG, and scenes to SVG.
#[cfg(feature = "svg")]
pub mod svg {
    pub use palpable_svg::{
        Art, Board, BoardObject, Hits, Import, ImportError, Labels, Limit, MAX_BYTES, Sheet, Suggestion,
        export, read_file,
    };
}

/// Turn-based games: write rules and a picture, and a [`Tabletop`](turns::Tabletop) supplies the rest.
pub mod turns {
    pub use palpable_rules::{
        Bot, Chance, Choice, Deck, Effects, Flight, Knowledge, Level, Match, MatchError, Meaning, Moves,
        News, Next, Notation, NumberQuestion, Occupant, Outcome, Play, Played, Player, Playout, Record,
        Search, Seat, SetQuestion, Setup, Step, Tag, Turn, TurnBased, Twin, Variant,
    };
    pub use palpable_turns::{
        CloseUp, Control, Intent, Opening, Picture, Response, Setting, TableKey, TableMessage, Tabletop,
        Viewpoint,
    };
}

/// The `vello-cpu` and `vello` presenters.
pub mod vello {
    #[cfg(feature = "vello")]
    pub use palpable_vello::Vello;
    pub use palpable_vello::VelloCpu;
}

/// A game in a browser, and the `svg` presenter.
#[cfg(target_family = "wasm")]
pub mod web {
    pub use palpable_web::{Mounted, Svg, has_webgpu, web_sys};
}
