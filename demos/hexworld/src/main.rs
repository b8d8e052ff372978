//! Plays hexworld in a window, or headless.

fn main() -> std::process::ExitCode {
    palpable::run(hexworld::launch(), hexworld::Hexworld::default())
}
