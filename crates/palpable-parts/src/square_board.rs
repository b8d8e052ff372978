//! Boards of squares.

use std::collections::BTreeSet;

use palpable_interact::Heading;
use palpable_runtime::View;
use palpable_scene::{Key, Layout, Object, Point, Rect};
use serde::{Deserialize, Serialize};

use crate::OutlineError;
use crate::outline::{cells_of, in_words, letters};

/// A square of a [`SquareBoard`], counted from 0 at the top left. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// Rows down.
    pub row: usize,
    /// Columns across.
    pub column: usize,
}

/// A board of squares in any outline, with its top left at the origin. Squares are named as in chess.
///
/// A whole rectangle is a grid, which a screen reader is given as a table. On any other, an arrow passes over a gap to
/// the next square in line.
///
/// ```
/// # use palpable_parts::{Cell, SquareBoard};
/// # use palpable_runtime::View;
/// let cross = SquareBoard::from_outline(".#.\n###\n.#.", 60.0)?;
/// assert_eq!(cross.name(Cell { row: 0, column: 1 }), "b3");
/// # fn view(view: &mut View<Cell>, cross: &SquareBoard) {
/// cross.show(view, "Board", |cell| cell, |cell, square| square.label(format!("{}, empty", cross.name(cell))));
/// # }
/// # Ok::<(), palpable_parts::OutlineError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SquareBoard {
    cells: BTreeSet<Cell>,
    columns: usize,
    rows: usize,
    side: f64,
}

impl SquareBoard {
    /// A rectangle of squares that have this side. It has at least one.
    pub fn new(columns: usize, rows: usize, side: f64) -> Self {
        let row_of = |row| (0..columns.max(1)).map(move |column| Cell { row, column });
        Self::of((0..rows.max(1)).flat_map(row_of).collect(), side)
    }

    /// The squares that are drawn as `#` in some lines of text. A dot or a space is a gap.
    pub fn from_outline(outline: &str, side: f64) -> Result<Self, OutlineError> {
        Ok(Self::of(cells_of(outline)?.into_iter().map(|(column, row)| Cell { row, column }).collect(), side))
    }

    fn of(cells: BTreeSet<Cell>, side: f64) -> Self {
        let columns = cells.iter().map(|cell| cell.column + 1).max().unwrap_or_default();
        let rows = cells.last().map_or(0, |cell| cell.row + 1);
        Self { cells, columns, rows, side }
    }

    /// Its squares in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied()
    }

    /// The square next to one, if there is any that way.
    pub fn step(&self, from: Cell, heading: Heading) -> Option<Cell> {
        self.beside(from, heading).filter(|cell| self.cells.contains(cell))
    }

    /// The name of a square, with a1 at the bottom left.
    pub fn name(&self, cell: Cell) -> String {
        format!("{}{}", letters(cell.column).to_lowercase(), self.rows.saturating_sub(cell.row))
    }

    /// The middle of a square.
    pub fn center(&self, cell: Cell) -> Point {
        Point::new((cell.column as f64 + 0.5) * self.side, (cell.row as f64 + 0.5) * self.side)
    }

    /// The box around it.
    pub fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, self.columns as f64 * self.side, self.rows as f64 * self.side)
    }

    /// Adds it as a zone. `dress` is given each square about its middle, named and in the theme's colours.
    pub fn show<K: Key>(
        &self,
        view: &mut View<K>,
        label: impl Into<String>,
        key: impl Fn(Cell) -> K,
        mut dress: impl FnMut(Cell, Object<K>) -> Object<K>,
    ) {
        let theme = view.theme();
        let outline = Rect::from_center_size(Point::ZERO, (self.side, self.side));
        let mut squares = Vec::new();
        for cell in self.cells() {
            let ground = if (cell.row + cell.column) % 2 == 0 { theme.surface } else { theme.control };
            let square = Object::new(key(cell), self.name(cell), outline).at(self.center(cell));
            squares.push(dress(cell, square.fill(ground).stroke(1.5 * theme.line_width, theme.border)));
        }
        if self.cells.len() == self.columns * self.rows {
            return view.add(Object::zone(label, Layout::Grid { columns: self.columns }).children(squares));
        }
        let rows: Vec<usize> = self.cells().map(|cell| cell.row).collect();
        let shape = view.phrases().format(&in_words(&rows));
        view.add(Object::zone(label, Layout::Graph).semantics(|zone| zone.outline = shape).children(squares));
        let mut routes = Vec::new();
        let mut links = Vec::new();
        for cell in self.cells() {
            for heading in [Heading::East, Heading::Southeast, Heading::South, Heading::Southwest] {
                routes.extend(self.next_in_line(cell, heading).map(|next| (key(cell), heading, key(next))));
                links.extend(self.step(cell, heading).map(|next| (key(cell), key(next))));
            }
        }
        view.routes(routes);
        view.links(links);
    }

    fn next_in_line(&self, from: Cell, heading: Heading) -> Option<Cell> {
        let mut line = std::iter::successors(self.beside(from, heading), |&cell| self.beside(cell, heading));
        line.find(|cell| self.cells.contains(cell))
    }

    /// The place next to one within the board's box, which may be a gap.
    fn beside(&self, from: Cell, heading: Heading) -> Option<Cell> {
        let steps = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        let (across, down) = steps[heading as usize];
        let column = from.column.checked_add_signed(across).filter(|&column| column < self.columns)?;
        let row = from.row.checked_add_signed(down).filter(|&row| row < self.rows)?;
        Some(Cell { row, column })
    }
}
