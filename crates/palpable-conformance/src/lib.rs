//! Proves that a game or a presenter is playable. It needs no test framework.
//!
//! A [`Harness`] plays one game as a player would. A [`Subject`] is a game with some of its states;
//! [checking](Subject::check) it holds each presenter and whole games to every [`Requirement`], audits the game
//! by each [`Rule`], and gives a [`Report`].
//!
//! ```
//! # use palpable_runtime::*;
//! # use palpable_scene::{Color, Object, Shape};
//! use palpable_conformance::{Harness, Subject};
//!
//! #[derive(Default)]
//! struct Bell(Selection<()>);
//!
//! impl Game for Bell {
//!     type Key = ();
//!     type Message = ();
//!
//!     fn update(&mut self, event: Event<Self>, _: &mut Context<Self>) {
//!         self.0.apply(&event);
//!     }
//!
//!     fn view(&self, view: &mut View<()>) {
//!         view.add(Object::new((), "Bell", Shape::circle(20.0)).at((50.0, 50.0)).fill(Color::BLACK));
//!         view.select(&self.0);
//!     }
//! }
//!
//! let launch = Launch::new("Bell").size(100.0, 100.0).offer(palpable_vello::VelloCpu::offer());
//! let mut game = Harness::new(launch.clone(), Bell::default());
//! game.click(&());
//! assert_eq!(game.said(), ["Bell, selected"]);
//!
//! Subject::new(launch, Bell::default).check().assert_passed();
//! ```

mod agreement;
mod audit;
mod cause;
mod checked;
mod driver;
mod evidence;
mod finding;
mod games;
mod harness;
mod kit;
mod picture;
mod player;
mod position;
mod reader;
mod rehearsal;
mod report;
mod requirement;
mod requirements;
mod screen;
mod spy;
mod subject;
mod tour;
mod way;

pub use self::agreement::assert_agrees;
use self::checked::{Checked, ensure, spread};
pub use self::driver::Driver;
pub use self::finding::{Finding, Rule};
pub use self::games::{Effort, MoveEffort};
pub use self::harness::Harness;
pub use self::report::{Group, Outcome, Report, Verdict, Waived};
pub use self::requirement::Requirement;
pub use self::subject::{Budget, Progress, Subject};
pub use self::way::Way;
