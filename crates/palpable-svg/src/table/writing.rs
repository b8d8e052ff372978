//! A board's labels as a table that a spreadsheet opens rightly.

use crate::BoardObject;

/// A spreadsheet takes a cell that starts with one of these for a formula, unless an apostrophe guards it.
const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

pub(crate) fn write(objects: &[BoardObject]) -> String {
    // Without a byte order mark, Excel does not take the file for UTF-8.
    let mut table = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
    let mut row =
        |cells: [&str; 4]| table.write_record(cells.map(guarded)).expect("memory can be written to");
    row(["key", "label", "description", "neighbours"]);
    for object in objects {
        row([&object.key, &object.label, &object.description, &object.neighbours.join(" | ")]);
    }
    let bytes = table.into_inner().expect("memory can be written to");
    String::from_utf8(bytes).expect("each cell is text")
}

fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(FORMULA_SIGNS)
}

fn guarded(cell: &str) -> String {
    if needs_guard(cell) { format!("'{cell}") } else { cell.into() }
}

pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}
