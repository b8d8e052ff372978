//! Opens the app in a window.

// On Windows, a double-clicked game opens no console beside its window.
#![windows_subsystem = "windows"]

use palpable::headless::FileStorage;

fn main() -> eframe::Result {
    let viewport = eframe::egui::ViewportBuilder::default().with_inner_size([720.0, 560.0]);
    let options = eframe::NativeOptions { viewport, multisampling: 4, ..Default::default() };
    eframe::run_native(
        "Palpable in egui",
        options,
        Box::new(|creation| {
            let saves = FileStorage::for_game("Palpable in egui");
            Ok(Box::new(egui_panel::App::new(&creation.egui_ctx, saves, FileStorage::for_settings())?))
        }),
    )
}
