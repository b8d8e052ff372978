//! Shows the toolkit's warnings in a program that has set up no logger of its own.

use log::{Level, LevelFilter, Log, Metadata, Record};

struct Stderr;

/// Sends the toolkit's warnings and errors to standard error, or a browser's console, unless there is a logger already.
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
            let line = format!("palpable: {}", record.args());
            #[cfg(target_family = "wasm")]
            palpable_web::web_sys::console::warn_1(&line.into());
            #[cfg(not(target_family = "wasm"))]
            palpable_files::complain(&line);
        }
    }

    fn flush(&self) {}
}
