fn main() -> std::process::ExitCode {
    palpable::run(game::launch(), game::Lamps::default())
}
