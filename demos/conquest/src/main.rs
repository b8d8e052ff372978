//! Plays conquest in a window, or headless.

fn main() -> std::process::ExitCode {
    palpable::run(conquest::launch(), conquest::Conquest::default())
}
