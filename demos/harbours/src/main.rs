//! Plays harbours in a window, or headless.

// On Windows, a double-clicked game opens no console beside its window.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    palpable::run(harbours::launch(), harbours::game())
}
