//! Plays tic-tac-toe in a window, or headless.

// On Windows, a double-clicked game opens no console beside its window.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    palpable::run(palpable::Launch::new("Tic-tac-toe").size(480.0, 560.0), tictactoe::TicTacToe::default())
}
