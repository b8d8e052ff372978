//! The four arrows.

use palpable_scene::Vec2;

/// The way an arrow key points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names are the directions")]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// Columns across and rows down.
    pub(crate) fn step(self) -> (isize, isize) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }

    /// A step of one unit that way, with y going down.
    pub fn vector(self) -> Vec2 {
        Vec2::new(self.step().0 as f64, self.step().1 as f64)
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// Whether it goes on in reading order.
    pub(crate) fn is_forward(self) -> bool {
        matches!(self, Self::Right | Self::Down)
    }
}
