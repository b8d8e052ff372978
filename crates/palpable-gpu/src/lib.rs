//! What both GPU presenters need: a device, a picture to draw in, the window's surface, and readback.
//!
//! wgpu reports most trouble out of band. Here each error and any loss of the device becomes a
//! [`Failure`](palpable_present::Failure), so that the fallback can take over.

mod device;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
mod platform;
mod readback;
mod screen;
mod watch;

pub use wgpu;

pub use self::device::{FORMAT, Gpu};
pub use self::platform::has_hardware;

/// What a presenter asks of a GPU. In a browser, that decides between WebGL2 and WebGPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    /// Only render passes.
    Triangles,
    /// Compute shaders.
    Compute,
}
