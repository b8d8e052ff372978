//! An ordinary egui app with a game in its central panel.

use eframe::egui;
use palpable::Launch;
use palpable::egui::GameWidget;
use palpable::headless::FileStorage;
use palpable::runtime::LaunchError;
use tictactoe::{Restart, TicTacToe};

/// The app's state.
#[derive(Debug)]
pub struct App {
    /// The game.
    pub game: GameWidget<TicTacToe>,
    /// Whether a line of advice shows above the board, and so moves it down.
    pub advice: bool,
}

impl App {
    /// Starts the game inside the app.
    pub fn new(context: &egui::Context) -> Result<Self, LaunchError> {
        let storage = FileStorage::for_game("Tic-tac-toe");
        Ok(Self {
            game: GameWidget::new(
                context,
                Launch::new("Tic-tac-toe"),
                TicTacToe::default(),
                storage,
                FileStorage::for_settings(),
            )?,
            advice: false,
        })
    }

    /// Shows egui's own widgets beside the game.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        egui::Panel::left("controls").resizable(false).show(ui, |ui| {
            ui.heading("An egui app");
            if ui.button("Clear the board").clicked() {
                _ = self.game.host().sender().send(Restart);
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
