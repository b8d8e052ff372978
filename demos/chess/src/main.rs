//! Plays chess in a window, or headless.

fn main() -> std::process::ExitCode {
    palpable::run(chess::launch(), chess::Chess::default())
}
