//! The browser platform: a game in a page's element, the presenter `svg`, and a mirror in HTML for screen readers.
//!
//! `Mounted::new` starts a game, and dropping that takes it out of the page again. The crate is empty on any
//! target but WebAssembly.

#![cfg(target_family = "wasm")]

mod browser;
mod dom;
mod event_loop;
mod mirror;
mod order;
mod reading;
mod sound;
mod stop;
mod storage;
mod surface;
mod svg;

pub use web_sys;

pub use self::event_loop::Mounted;
pub use self::stop::show_failure;
pub use self::svg::Svg;

/// Whether the browser has WebGPU. It may yet turn out to have no adapter.
pub fn has_webgpu() -> bool {
    dom::property(&dom::property(&dom::window(), "navigator"), "gpu").is_truthy()
}
