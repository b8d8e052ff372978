//! What an object or a group is to the keyboard and the screen reader.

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

/// What kind of control an object is. Any other object is a piece or a place of the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Role {
    /// Does something, and has no state.
    Button,
    /// Is on or off.
    Toggle(bool),
    /// Has this value, which the arrows adjust.
    Stepper(String),
    /// Can be reached and heard, but never activated.
    Readout,
    /// Holds one line of text, which starts at the object's origin and is centred on it from top to bottom.
    Field {
        /// The text.
        text: String,
        /// Its size, in the default font.
        size: f64,
    },
}

/// Where a stepper's value lies among those that it can have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ValueRange {
    /// The value, or its position if the values are words.
    pub value: f64,
    /// The least that it can be.
    pub least: f64,
    /// The most that it can be.
    pub most: f64,
}

/// What only interaction looks at.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Semantics {
    /// What kind of control it is, if it is one.
    pub role: Option<Role>,
    /// The limits of a stepper, if they are known.
    pub range: Option<ValueRange>,
    /// What kind of thing it is, for going to the next of that kind.
    pub kind: String,
    /// Whether only its label may be told.
    pub concealed: bool,
    /// Whether dragging carries it.
    pub movable: bool,
    /// Whether its children scroll within its clip.
    pub scrolling: bool,
    /// Whether it is a zone that holds focus and the pointer while it shows.
    pub modal: bool,
    /// Whether it is a zone with rows that is seen from the other side.
    pub turned: bool,
    /// The key that goes to this zone, written as `H` or `Ctrl+1`.
    pub hotkey: String,
}

impl Semantics {
    pub(crate) const PLAIN: Self = Self {
        role: None,
        range: None,
        kind: String::new(),
        concealed: false,
        movable: false,
        scrolling: false,
        modal: false,
        turned: false,
        hotkey: String::new(),
    };
}
