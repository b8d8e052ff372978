//! A presenter mounted with no host, and so with no fallback.

use palpable::Viewport;
use palpable::kurbo::Size;
use palpable::runtime::{Mount, Offer, Presenter, UnknownPresenter};

use crate::failure::Failure;

/// The presenter with this name. `others` are more names to list if there is none.
pub(crate) fn offer(name: &str, others: &[&str]) -> Result<Offer, Failure> {
    let offers = palpable::presenters();
    let offered = others.iter().copied().chain(offers.iter().map(Offer::name)).map(String::from).collect();
    offers
        .into_iter()
        .find(|offer| offer.name() == name)
        .ok_or_else(|| Failure::input(UnknownPresenter { name: name.into(), offered }))
}

pub(crate) fn mount(offer: &Offer, viewport: Viewport) -> Result<Box<dyn Presenter>, Failure> {
    pollster::block_on(offer.mount(Mount::offscreen(viewport)))
        .map_err(|cause| Failure::cannot(format_args!("{} cannot start: {cause}", offer.name())))
}

/// A viewport in which points are the board's own coordinates.
pub(crate) fn natural_viewport(size: Size, scale_factor: f64) -> Viewport {
    Viewport {
        size,
        scale_factor: scale_factor.min(f64::from(palpable_scene::MAX_IMAGE_SIDE) / size.max_side()),
    }
}
