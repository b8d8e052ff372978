//! What the user should know about an import.

use std::sync::Mutex;

/// A file with more than this many unsupported things has the rest counted as one.
const MOST_UNSUPPORTED: usize = 12;
/// How much of a file's own text a note repeats.
const LONGEST_QUOTATION: usize = 100;

/// Each step adds to it, among them usvg's callbacks, which must be fit to share between threads.
#[derive(Debug, Default)]
pub(crate) struct Notes(Mutex<Lines>);

#[derive(Debug, Default)]
struct Lines {
    said: Vec<String>,
    unsupported: usize,
}

impl Notes {
    /// Adds a line, unless it is there.
    pub(crate) fn add(&self, line: String) {
        let mut lines = self.0.lock().expect("nothing panics while it is held");
        if !lines.said.contains(&line) {
            lines.said.push(line);
        }
    }

    /// Names something that a browser would act on, and that is dropped.
    pub(crate) fn unsupported(&self, feature: impl AsRef<str>) {
        let feature: String = feature.as_ref().chars().take(LONGEST_QUOTATION).collect();
        let feature = feature.split_whitespace().collect::<Vec<_>>().join(" ");
        let line = format!("the board relies on {feature}, which is not supported");
        let mut lines = self.0.lock().expect("nothing panics while it is held");
        if lines.said.contains(&line) {
            return;
        }
        lines.unsupported += 1;
        if lines.unsupported <= MOST_UNSUPPORTED {
            lines.said.push(line);
        } else if lines.unsupported == MOST_UNSUPPORTED + 1 {
            lines.said.push("the board relies on still more that is not supported".into());
        }
    }

    pub(crate) fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().expect("nothing panics while it is held").said)
    }
}
