//! The presenters that every game is offered.

use palpable_present::Offer;
use palpable_runtime::Launch;

/// The presenters that this build has, the fallback first: `vello-cpu`, `vello` and `egui`, as its features allow.
///
/// In a browser `svg` comes before them, and `vello` is there only with WebGPU.
pub fn presenters() -> Vec<Offer> {
    let offers = [
        #[cfg(target_family = "wasm")]
        Some(palpable_web::Svg::offer()),
        Some(palpable_vello::VelloCpu::offer()),
        #[cfg(all(feature = "vello", target_family = "wasm"))]
        palpable_web::has_webgpu().then(palpable_vello::Vello::offer),
        #[cfg(all(feature = "vello", not(target_family = "wasm")))]
        Some(palpable_vello::Vello::offer()),
        #[cfg(feature = "egui")]
        Some(palpable_egui::Egui::offer()),
    ];
    offers.into_iter().flatten().collect()
}

pub(crate) fn with_standard_presenters(mut launch: Launch) -> Launch {
    let own = std::mem::replace(&mut launch.presenters, presenters());
    own.into_iter().fold(launch, Launch::offer)
}
