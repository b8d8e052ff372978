//! The shape of a board, as text and in words.

use palpable_words::Words;

/// Why some text is not the outline of a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OutlineError {
    /// It has no cells.
    #[error("the outline has no cells; draw each as #")]
    Empty,
    /// A character is neither a cell nor a gap.
    #[error("row {row} of the outline has {found:?}; draw a cell as #, and a gap as a dot or a space")]
    Character {
        /// The row, counted from 1.
        row: usize,
        /// The character.
        found: char,
    },
    /// A hex is not where hexes can lie.
    #[error(
        "row {0} of the outline does not fit: hexes are two characters apart, and each row is set one in or out"
    )]
    Misfit(usize),
}

/// The column and row of each `#` in reading order, counted from the first column and row that have any.
pub(crate) fn cells_of(outline: &str) -> Result<Vec<(usize, usize)>, OutlineError> {
    let mut cells = Vec::new();
    for (row, line) in outline.lines().skip_while(|line| line.trim().is_empty()).enumerate() {
        for (column, found) in line.trim_end().chars().enumerate() {
            match found {
                '#' => cells.push((column, row)),
                '.' | ' ' => {}
                _ => return Err(OutlineError::Character { row: row + 1, found }),
            }
        }
    }
    let left = cells.iter().map(|&(column, _)| column).min().ok_or(OutlineError::Empty)?;
    let top = cells[0].1;
    Ok(cells.into_iter().map(|(column, row)| (column - left, row - top)).collect())
}

/// Says how many cells each row has, given the row of each cell in order.
pub(crate) fn in_words(rows: &[usize]) -> Words {
    let lengths: Vec<usize> = rows.chunk_by(|a, b| a == b).map(<[usize]>::len).collect();
    let words = Words::built_in("board.outline").with("count", lengths.len());
    if lengths.iter().all(|&length| length == lengths[0]) {
        words.with("lengths", lengths[0])
    } else {
        words.with("lengths", lengths)
    }
}

/// The letters of a row or a column, counted from 0: A to Z, and then AA.
pub(crate) fn letters(index: usize) -> String {
    let last = ('A'..='Z').nth(index % 26).unwrap_or('A');
    if index < 26 { last.into() } else { format!("{}{last}", letters(index / 26 - 1)) }
}
