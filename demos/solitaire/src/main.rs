//! Plays solitaire in a window, or headless.

fn main() -> std::process::ExitCode {
    palpable::run(solitaire::launch(), solitaire::Solitaire::default())
}
