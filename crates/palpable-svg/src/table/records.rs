//! A table's text as rows of cells. The csv crate reads anything, so what it has misread is looked for afterwards.

use crate::ImportError;
use crate::source::fold_space;

const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// Quotes as word processors and people type them, which do not hold a cell together.
const FALSE_QUOTES: [[char; 2]; 5] = [['“', '”'], ['„', '“'], ['‘', '’'], ['«', '»'], ['\'', '\'']];
/// A row with more cells is no table's, and searching it once for each would take long.
const MOST_CHECKED: usize = 256;

/// One row that is not blank.
pub(super) struct Record {
    pub(super) line: usize,
    /// With white space folded.
    pub(super) cells: Vec<String>,
    /// Whether it reads like `kr,Korea, South`, where only a later comma has a space after it.
    pub(super) has_prose_comma: bool,
    fault: Option<&'static str>,
}

/// Reads the rows by whichever separator fits them best.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Record>, ImportError> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    // With a last line that ends, a quote that is never closed always takes in a line's end.
    let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
    // Old exports pad their cells with NUL, and end with Ctrl+Z.
    let text = text.replace(['\0', '\u{1A}'], " ");
    if is_damaged {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line = 1 + before.matches('\n').count();
        let encoding = encoding.name();
        return Err(ImportError::Labels(format!(
            "line {line} is not valid {encoding} text; save it as UTF-8"
        )));
    }
    // The right separator splits most rows, and leaves no other one inside their keys.
    let fit = |records: &Vec<Record>| {
        records
            .iter()
            .filter(|record| record.cells.len() >= 2 && !record.cells[0].contains(SEPARATORS))
            .count()
    };
    let readings = SEPARATORS.map(|separator| split(&text, separator));
    let records = readings.into_iter().max_by_key(fit).unwrap_or_default();
    for record in &records {
        if let Some(fault) = record.fault {
            return Err(ImportError::Labels(format!("line {} {fault}", record.line)));
        }
    }
    Ok(records)
}

fn split(text: &str, separator: char) -> Vec<Record> {
    let text = quotes_first(text, separator);
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(u8::try_from(separator).expect("the separators are ASCII"))
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut records = Vec::new();
    let mut cells = csv::StringRecord::new();
    let mut start = 0;
    // The reader's own count of lines is where it began to look, which is before any empty ones.
    let mut line = 1;
    while reader.read_record(&mut cells).expect("any text can be read as rows of any width") {
        let end = usize::try_from(reader.position().byte()).expect("the text is in memory");
        let written = &text[start..end];
        let empty_lines = written.len() - written.trim_start_matches('\n').len();
        records.push(Record::new(line + empty_lines, &cells, written, separator));
        line += written.matches('\n').count();
        start = end;
    }
    records.retain(|record| record.fault.is_some() || record.cells.iter().any(|cell| !cell.is_empty()));
    records
}

/// Turns `a, "b"` into `a," b"`, since the reader sees a quote only at the very start of a cell.
///
/// Cells are trimmed later, so this changes nothing else, even where the quote was one that closes a cell.
fn quotes_first(text: &str, separator: char) -> String {
    let mut moved = String::with_capacity(text.len());
    for piece in text.split_inclusive([separator, '\n']) {
        let rest = piece.trim_start_matches([' ', '\u{A0}']);
        let spaces = &piece[..piece.len() - rest.len()];
        let quotes = rest.len() - rest.trim_start_matches('"').len();
        // A pair of quotes is one that is written inside a cell, and must stay a pair if the cell ends after it.
        let has_text_after = !rest[quotes..].starts_with([separator, '\n']);
        if quotes == 1 || (quotes % 2 == 1 && has_text_after) {
            moved.extend(["\"", spaces, &rest[1..]]);
        } else {
            moved.push_str(piece);
        }
    }
    moved
}

impl Record {
    fn new(line: usize, cells: &csv::StringRecord, written: &str, separator: char) -> Self {
        let is_spaced = |index| cells.get(index).is_some_and(|cell| cell.starts_with(' '));
        // An empty cell in quotes is read as text if a space comes before it.
        let tidy = |cell: &str| if cell.trim() == "\"\"" { String::new() } else { fold_space(cell) };
        Self {
            line,
            cells: cells.iter().map(tidy).collect(),
            has_prose_comma: separator == ',' && !is_spaced(1) && is_spaced(2),
            fault: fault_in(cells, written),
        }
    }
}

fn fault_in(cells: &csv::StringRecord, written: &str) -> Option<&'static str> {
    if written.contains('\u{1B}') {
        return Some("has a terminal's colour codes, which would be read aloud; save it without them");
    }
    for (index, cell) in cells.iter().enumerate().take(MOST_CHECKED) {
        let quoted = cell.trim_matches(' ').replace('"', "\"\"");
        if cell.contains('\n') {
            let is_closed = |(at, _)| written[at + quoted.len()..].trim_start_matches(' ').starts_with('"');
            if !written.match_indices(&quoted).any(is_closed) {
                return Some(
                    "has a quote that is not closed; close it, or write \"\" for a quote inside quotes",
                );
            }
        } else if !written.contains(cell.trim()) && !written.contains(&quoted) {
            return Some(
                "has text after a closing quote; quote the whole cell, and write \"\" for a quote in it",
            );
        }
        let is_quoted = written.contains(&format!("\"{cell}"));
        for [open, close] in FALSE_QUOTES {
            let opens = cell.trim().strip_prefix(open).is_some_and(|rest| !rest.contains(close));
            if opens && !is_quoted && cells.iter().skip(index + 1).any(|later| later.trim().ends_with(close))
            {
                return Some("has a separator between quotes of another kind; use straight double quotes");
            }
        }
    }
    None
}
