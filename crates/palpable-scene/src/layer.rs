//! The board, and the screen over it.

/// One of a scene's two stacks of objects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layer {
    /// In scene units, under the camera.
    #[default]
    Board,
    /// In logical pixels, fixed to the window and over the board.
    Screen,
}

impl Layer {
    /// Both layers, bottom first.
    pub const ALL: [Self; 2] = [Self::Board, Self::Screen];
}
