//! An ordinary egui app with a game in its central panel.

use eframe::egui;
use palpable::egui::GameWidget;
use palpable::runtime::{LaunchError, Storage};
use palpable::turns::Tabletop;
use tictactoe::Slate;

/// The app's state.
#[derive(Debug)]
pub struct App {
    /// The game.
    pub game: GameWidget<Tabletop<Slate>>,
    /// Whether a line of advice shows above the board, and so moves it down.
    pub advice: bool,
}

impl App {
    /// Starts the game inside the app, with these places for its saves and for the player's settings.
    pub fn new<S: Storage + Clone + 'static>(
        context: &egui::Context,
        saves: S,
        settings: S,
    ) -> Result<Self, LaunchError> {
        let game = GameWidget::new(context, tictactoe::launch(), tictactoe::game(), saves, settings)?;
        Ok(Self { game, advice: false })
    }

    /// Shows egui's own widgets beside the game.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        egui::Panel::left("controls").resizable(false).show(ui, |ui| {
            ui.heading("An egui app");
            if ui.button("Clear the board").clicked() {
                self.game.run_action("new");
            }
            ui.checkbox(&mut self.advice, "Advice");
        });
        egui::CentralPanel::default().show(ui, |ui| {
            if self.advice {
                ui.add_sized([ui.available_width(), 120.0], egui::Label::new("Take the centre."));
            }
            self.game.show(ui);
        });
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
