//! Every part on one table: `cargo run -p palpable --example parts`.

mod table;

fn main() -> std::process::ExitCode {
    palpable::run(table::launch(), table::Table::default())
}
