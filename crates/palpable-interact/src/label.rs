//! The parts of a label.

/// A label up to its first comma, which for a place is its coordinate.
pub fn short_label(label: &str) -> &str {
    label.split(',').next().unwrap_or(label).trim()
}
