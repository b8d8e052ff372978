//! A page that plays whatever SVG board a visitor drops on it. The file never leaves the browser.

#[cfg(target_family = "wasm")]
mod chooser;
#[cfg(target_family = "wasm")]
mod page;

fn main() {
    #[cfg(target_family = "wasm")]
    page::open();
    #[cfg(not(target_family = "wasm"))]
    eprintln!("This runs in a browser: demos/build-web makes its page.");
}
