//! How the objects of a zone are arranged for the keyboard.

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
    /// Rows as in a grid, with odd rows set half a place in, as [`TileMap::hex`](crate::TileMap::hex) lays them.
    Hex {
        /// Objects in a row.
        columns: usize,
    },
    /// Along the game's own links, such as borders and roads.
    Graph,
    /// By where the objects lie. Arrows alone reach each from every other.
    Free,
    /// Each object is a Tab stop of its own.
    Form,
}

impl Layout {
    /// The objects in a row, if it has rows.
    pub fn columns(self) -> Option<usize> {
        if let Self::Grid { columns } | Self::Hex { columns } = self { Some(columns) } else { None }
    }
}
