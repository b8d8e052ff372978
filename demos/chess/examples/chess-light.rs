//! Chess for a page, with only the `svg` presenter, which makes the download small.

#[cfg(target_family = "wasm")]
fn main() {
    // The page has been told why, if it cannot start.
    _ = palpable::start(chess::launch().offer(palpable::web::Svg::offer()), chess::game(), &[]);
}

#[cfg(not(target_family = "wasm"))]
fn main() {
    eprintln!("This runs in a browser: demos/build-web makes its page.");
}
