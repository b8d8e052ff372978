//! How a group of objects is laid out for the keyboard.

/// What arrow keys do among a zone's objects. Each layout but [`Self::Form`] is one Tab stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Next and previous, wrapping at the ends.
    List,
    /// Rows of this many objects, in the order they were added.
    Grid {
        /// Objects in a row.
        columns: usize,
    },
    /// By where the objects lie. Arrows alone reach each from every other.
    Free,
    /// Each object is a Tab stop of its own.
    Form,
}
