//! The presenter `egui`, which draws egui meshes and picks by testing their triangles, and a
//! [`GameWidget`] that shows a game inside an existing egui app.

mod mesher;
mod presenter;
mod textures;
mod triangles;
mod widget;

pub use egui;

pub use self::presenter::Egui;
pub use self::widget::GameWidget;
