//! Controls made of scene objects, so that every presenter draws them.
//!
//! A [`Ui`] makes each control as a [`Block`] in its [`Theme`]. Rows, columns and grids of blocks are laid out by
//! taffy, so a view that is made again for a new viewport or text size reflows.

mod block;
mod buttons;
mod choices;
mod containers;
mod dialog;
mod icon;
mod layout;
mod panel;
mod text;
mod theme;
mod ui;
mod values;

pub use self::block::{Alignment, Block};
pub use self::icon::Icon;
pub use self::theme::{Theme, Themes};
pub use self::ui::Ui;
