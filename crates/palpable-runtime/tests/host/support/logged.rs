//! What the toolkit has logged on this thread.

use std::cell::RefCell;

struct Collector;

thread_local!(static LINES: RefCell<Vec<String>> = RefCell::default());

impl log::Log for Collector {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("palpable")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            LINES.with_borrow_mut(|lines| lines.push(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

/// The warnings logged while `work` runs.
pub(crate) fn logged(work: impl FnOnce()) -> Vec<String> {
    if log::set_logger(&Collector).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    LINES.take();
    work();
    LINES.take()
}
