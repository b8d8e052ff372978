//! Shows the toolkit's warnings in a program that has set up no logger of its own.

use std::io::Write;

use log::{Level, LevelFilter, Log, Metadata, Record};
use palpable_headless::printable;

struct Stderr;

/// Sends the toolkit's warnings and errors to standard error, unless there is a logger already.
pub fn log_to_stderr() {
    if log::set_logger(&Stderr).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
}

impl Log for Stderr {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= Level::Warn && metadata.target().starts_with("palpable")
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            _ = writeln!(std::io::stderr(), "palpable: {}", printable(&record.args().to_string()));
        }
    }

    fn flush(&self) {}
}
