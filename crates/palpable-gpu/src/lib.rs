//! What both GPU presenters need: a device, a picture to draw in, the window's surface, and readback.
//!
//! wgpu reports most trouble out of band. Here each error and any loss of the device becomes a
//! [`Failure`](palpable_runtime::Failure), so that the fallback can take over.

mod device;
mod readback;
mod screen;

pub use wgpu;

pub use self::device::{FORMAT, Gpu, has_hardware};
