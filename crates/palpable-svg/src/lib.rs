//! SVG boards in, and SVG out.
//!
//! ```
//! use palpable_svg::Import;
//!
//! let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">
//!     <path id="west" d="M0 0H120L80 100H0Z"><title>The West</title></path>
//!     <path id="east" d="M120 0H200V100H80Z"><title>The East</title></path>
//! </svg>"#;
//! let board = Import::default().read(svg.as_bytes())?;
//! assert_eq!(board.objects()[1].label, "The East");
//!
//! let scene = board.into_scene()?;
//! assert_eq!(scene.hit((105.0, 10.0)).unwrap(), "west");
//! # Ok::<(), palpable_svg::ImportError>(())
//! ```

mod admit;
mod board;
mod captions;
mod convert;
mod css;
mod decode;
mod diagram;
mod error;
mod export;
mod fonts;
mod geometry;
mod hit_style;
mod images;
mod import;
mod labels;
mod limits;
mod names;
mod nearby;
mod notes;
mod paint;
mod places;
mod plain;
mod resolve;
mod screen;
mod sheet;
mod source;
mod suggest;
mod survey;
mod table;
mod weigh;

pub use self::board::{Board, BoardObject};
pub use self::convert::Hits;
pub use self::decode::read_file;
pub use self::error::ImportError;
pub use self::export::export;
pub use self::import::Import;
pub use self::limits::{Limit, MAX_BYTES};
pub use self::sheet::{Art, Sheet};
pub use self::suggest::Suggestion;
pub use self::table::Labels;
