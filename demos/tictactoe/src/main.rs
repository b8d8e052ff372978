//! Plays tic-tac-toe in a window, or headless.

fn main() -> std::process::ExitCode {
    palpable::run(palpable::Launch::new("Tic-tac-toe").size(480.0, 560.0), tictactoe::TicTacToe::default())
}
