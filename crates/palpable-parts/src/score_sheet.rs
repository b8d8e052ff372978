//! Scores in rows and columns.

use palpable_controls::{Block, Ui};
use palpable_scene::{Layout, Object};

/// A table of scores for a panel or a dialog. Arrows go by rows and columns, and each cell says both of its headings.
///
/// ```
/// # use palpable_controls::{Block, Ui};
/// # use palpable_parts::ScoreSheet;
/// # fn panel(ui: &Ui) -> Block<u8> {
/// ScoreSheet::new("Scores", ["1", "2"]).row("North", [4, 0]).row("South", [22, 26]).block(ui)
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct ScoreSheet {
    title: String,
    columns: Vec<String>,
    rows: Vec<(String, Vec<String>)>,
}

impl ScoreSheet {
    /// A sheet with these headings over its columns.
    pub fn new(title: impl Into<String>, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { title: title.into(), columns: columns.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Adds a row. A cell that it lacks is shown as a dash.
    pub fn row(mut self, heading: impl Into<String>, cells: impl IntoIterator<Item = impl ToString>) -> Self {
        self.rows.push((heading.into(), cells.into_iter().map(|cell| cell.to_string()).collect()));
        self
    }

    /// The sheet as one Tab stop.
    pub fn block<K>(self, ui: &Ui) -> Block<K> {
        let heading = |text: &str| ui.note::<K>(text).map(Object::into_parts).map(Object::passing);
        let mut blocks = vec![heading(&self.title)];
        blocks.extend(self.columns.iter().map(|column| heading(column)));
        for (row, cells) in &self.rows {
            blocks.push(heading(row));
            for (at, column) in self.columns.iter().enumerate() {
                let value = cells.get(at).filter(|cell| !cell.trim().is_empty()).map_or("–", String::as_str);
                blocks.push(ui.text(value).map(|cell| cell.label(format!("{row}, {column}, {value}"))));
            }
        }
        let layout = Layout::Grid { columns: self.columns.len().max(1) };
        let across = u16::try_from(self.columns.len() + 1).unwrap_or(u16::MAX);
        ui.grid(across, blocks).gap(2.0).map(|_| Object::zone(self.title, layout))
    }
}
