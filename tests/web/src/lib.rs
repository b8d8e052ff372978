//! What the browser tests call in the page. They supply `drive`, which works the real mouse and keyboard.

#![cfg(target_family = "wasm")]

mod driver;
mod sampler;

use palpable::runtime::{Mount, Presenter};
use palpable::scene::Frame;
use palpable::svg::{Hits, Import};
use palpable::web::Svg;
use palpable::{Camera, Launch, Point, Viewport};
use wasm_bindgen::prelude::*;
use web_sys::Element;

use self::driver::PageDriver;
use self::sampler::{Sampler, launch};

/// Runs the conformance kit on these presenters, and gives its report as JSON.
#[wasm_bindgen]
pub async fn check(presenters: Vec<String>) -> String {
    let mut subject = palpable::subject(launch(), Sampler::default).random(0, 100);
    for presenter in presenters {
        subject = subject.presenter(presenter);
    }
    let subject = subject.state("ring", "activate Ring").state("road", "activate Road");
    subject
        .on_progress(|progress| web_sys::console::log_1(&progress.doing.into()))
        .check_with::<PageDriver<Sampler>>()
        .await
        .to_json()
}

/// Starts the sampler, which the page ends with the element's `disposeGame()`.
#[wasm_bindgen]
pub fn sampler(parent: &Element, title: String) -> Result<(), String> {
    let mounted = palpable::mount(parent, Launch { title, ..launch() }, Sampler::with_controls());
    mounted.map(palpable::web::Mounted::detach).map_err(|error| error.to_string())
}

/// The key that the `svg` presenter picks on a board at each pair of `coordinates`, or `-`.
#[wasm_bindgen]
pub async fn pick(parent: Element, board: String, coordinates: Vec<f64>) -> Result<Vec<String>, JsError> {
    let import = Import { hits: Some(Hits::Browser), ..Import::default().objects("[id]") };
    let board = import.read(board.as_bytes())?;
    let viewport = Viewport::new(board.bounds().width(), board.bounds().height());
    let scene = board.into_scene()?;
    // Only a game can lend a place in the page.
    let game = palpable::mount(&parent, launch(), Sampler::default())?;
    let mut presenter = Svg::mount(&Mount { target: game.target(), ..Mount::offscreen(viewport) })?;
    let points: Vec<Point> = coordinates.chunks(2).map(|pair| Point::new(pair[0], pair[1])).collect();
    let picks = presenter.pick(&Frame::new(scene.tree(), Camera::new(viewport)), &points).await?;
    let key_of = |id| scene.key(id).cloned();
    Ok(picks.into_iter().map(|id| id.and_then(key_of).unwrap_or_else(|| "-".into())).collect())
}
