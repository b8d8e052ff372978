//! The caller's own labels, from a table as spreadsheets save it and people type it.

mod records;
mod writing;

use std::path::Path;

use rustc_hash::FxHashMap;

use self::records::Record;
use self::writing::unguarded;
pub(crate) use self::writing::write;
use crate::notes::Notes;
use crate::{BoardObject, ImportError};

/// What each column may be headed, the surest first.
const HEADINGS: [&[&str]; 4] = [
    &["key", "id", "code", "object"],
    &["label", "name", "title"],
    &["description", "desc", "details"],
    &["neighbours", "neighbors", "borders", "adjacent"],
];
const KEY: usize = 0;
const LABEL: usize = 1;
const NEIGHBOURS: usize = 3;
/// How many rows of titles and notes may come before the header.
const MOST_TITLES: usize = 8;
/// The most keys that a message lists.
const MOST_LISTED: usize = 20;

/// Labels for a board's objects: rows of key, label, and optionally description and neighbours.
///
/// Commas, semicolons or tabs separate the columns. With a header row they can be in any order. A table that could
/// be read in two ways is refused, with its line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    rows: Vec<Row>,
    /// With no header that is known, the columns are taken in order, though the first row may yet be a header.
    has_header: bool,
    /// Whether a column is headed so, in which case an empty cell says that an object has none.
    lists_neighbours: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Row {
    line: usize,
    /// Key, label, description and neighbours.
    cells: [String; 4],
}

impl Labels {
    /// Reads a table from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ImportError> {
        Self::read(&crate::read_file(path.as_ref())?)
    }

    /// Reads a table from its bytes.
    pub fn read(bytes: &[u8]) -> Result<Self, ImportError> {
        let records = records::read(bytes)?;
        let header = records.iter().take(MOST_TITLES).position(is_header);
        let (columns, width, body) = match header {
            Some(at) => (columns_of(&records[at])?, records[at].cells.len(), &records[at + 1..]),
            None => ([0, 1, 2, 3].map(Some), HEADINGS.len(), &records[..]),
        };
        let mut rows = Vec::new();
        for Record { line, cells, has_prose_comma, .. } in body {
            if cells.iter().skip(width).any(|cell| !cell.is_empty()) {
                let heading = if header.is_some() { "" } else { ", or head the columns key and label" };
                return Err(ImportError::Labels(format!(
                    "line {line} has over {width} columns; put quotes around text that holds the separator{heading}"
                )));
            }
            if header.is_none() && *has_prose_comma {
                return Err(ImportError::Labels(format!(
                    "line {line} may have a comma in its label; put quotes around the label, or add the header \
                     key,label,description"
                )));
            }
            let cell = |column: Option<usize>| {
                column.and_then(|at| cells.get(at)).map_or("", |cell| unguarded(cell)).to_owned()
            };
            rows.push(Row { line: *line, cells: columns.map(cell) });
        }
        if !rows.iter().any(Row::says_something) {
            return Err(ImportError::Labels("has no row with both a key and a label".into()));
        }
        Ok(Self {
            rows,
            has_header: header.is_some(),
            lists_neighbours: header.is_some() && columns[NEIGHBOURS].is_some(),
        })
    }

    /// Relabels the objects, and notes each key that is not among them.
    pub(crate) fn apply(&self, objects: &mut [BoardObject], notes: &Notes) -> Result<(), ImportError> {
        let keys = Keys::new(objects);
        self.check_first_row(&keys)?;
        let mut used: FxHashMap<usize, &Row> = FxHashMap::default();
        let mut strangers = Vec::new();
        for row @ Row { line, cells: [key, label, description, neighbours] } in &self.rows {
            let Some(at) = keys.find(key) else {
                // A line with the wrong separator is all key, so even one with no label is named.
                let is_comment = key.starts_with('#') || key.starts_with("sep=") || key.is_empty();
                if row.says_something() || !is_comment {
                    strangers.push(format!("{key:?} (line {line})"));
                }
                continue;
            };
            if !row.says_something() {
                continue;
            }
            if let Some(earlier) = used.insert(at, row).filter(|earlier| earlier.cells[1..] != row.cells[1..])
            {
                return Err(ImportError::Labels(format!(
                    "the labels table gives {key:?} twice, on lines {} and {line}; keep one",
                    earlier.line
                )));
            }
            let mut found = Vec::new();
            for name in keys.split(neighbours) {
                match keys.find(name) {
                    Some(neighbour) => found.push(objects[neighbour].key.clone()),
                    None => strangers.push(format!("{name:?} (a neighbour on line {line})")),
                }
            }
            let object = &mut objects[at];
            if self.lists_neighbours || !found.is_empty() {
                object.neighbours = found;
            }
            object.is_label_made_up &= label.is_empty() || *label == object.label;
            for (field, cell) in [(&mut object.label, label), (&mut object.description, description)] {
                if !cell.is_empty() {
                    field.clone_from(cell);
                }
            }
        }
        let complaint =
            format!("the labels table has keys that are not on the board: {}", listed(&strangers));
        if used.is_empty() {
            return Err(ImportError::Labels(complaint));
        }
        if !strangers.is_empty() {
            notes.add(complaint);
        }
        Ok(())
    }

    /// Refuses a table whose first row seems to be a header of other words, if the labels may be another column.
    fn check_first_row(&self, keys: &Keys) -> Result<(), ImportError> {
        let rows: Vec<&Row> = self.rows.iter().filter(|row| row.says_something()).collect();
        let [first, others @ ..] = &rows[..] else { return Ok(()) };
        if self.has_header || others.is_empty() {
            return Ok(());
        }
        let key = &first.cells[KEY];
        let has_more_columns = first.cells[LABEL + 1..].iter().any(|cell| !cell.is_empty());
        let heads_numbers =
            !is_number(&first.cells[LABEL]) && others.iter().all(|row| is_number(&row.cells[LABEL]));
        // `id` heads a column of keys, but `ID` is also Idaho and Indonesia.
        let is_header = if HEADINGS[KEY].contains(&key.to_lowercase().as_str()) {
            heads_numbers || (has_more_columns && !keys.exact.contains_key(key))
        } else {
            keys.find(key).is_none() && (heads_numbers || has_more_columns)
        };
        if !is_header {
            return Ok(());
        }
        Err(ImportError::Labels(format!(
            "line {} of the labels table seems to be a header, with the columns {}; head the columns that you mean \
             key and label",
            first.line,
            quoted(&first.cells)
        )))
    }
}

impl Row {
    fn says_something(&self) -> bool {
        self.cells[LABEL..].iter().any(|cell| !cell.is_empty())
    }
}

fn is_header(record: &Record) -> bool {
    let has =
        |headings: &&[&str]| record.cells.iter().any(|cell| headings.contains(&cell.to_lowercase().as_str()));
    has(&HEADINGS[KEY]) && HEADINGS[LABEL..].iter().any(has)
}

/// Where a header has the key, label, description and neighbours.
fn columns_of(header: &Record) -> Result<[Option<usize>; 4], ImportError> {
    let names: Vec<String> = header.cells.iter().map(|cell| cell.to_lowercase()).collect();
    let position = |heading: &&str| names.iter().position(|name| name == heading);
    let columns = HEADINGS.map(|headings| headings.iter().find_map(position));
    let line = header.line;
    for at in columns.into_iter().flatten() {
        if names[at + 1..].contains(&names[at]) {
            return Err(ImportError::Labels(format!(
                "line {line} has two columns {:?}; keep one",
                names[at]
            )));
        }
    }
    let is_unknown = |name: &String| !name.is_empty() && !HEADINGS.concat().contains(&name.as_str());
    if columns[LABEL].is_none() && names.iter().any(is_unknown) {
        return Err(ImportError::Labels(format!(
            "line {line} has the columns {}, and none is headed label; head one so, or keep only key, description \
             and neighbours",
            quoted(&header.cells)
        )));
    }
    Ok(columns)
}

/// Whether a cell is a figure, such as `1,200.5` or `12%`, or is empty.
fn is_number(cell: &str) -> bool {
    !cell.contains(char::is_alphabetic)
}

fn quoted(cells: &[String]) -> String {
    let cells: Vec<String> =
        cells.iter().filter(|cell| !cell.is_empty()).map(|cell| format!("{cell:?}")).collect();
    listed(&cells)
}

fn listed(items: &[String]) -> String {
    if items.len() <= MOST_LISTED {
        return items.join(", ");
    }
    format!("{} and {} more", items[..MOST_LISTED].join(", "), items.len() - MOST_LISTED)
}

/// Finds keys as written, or else as a spreadsheet has changed them if that leaves no doubt.
struct Keys {
    exact: FxHashMap<String, usize>,
    loose: FxHashMap<String, Option<usize>>,
}

impl Keys {
    fn new(objects: &[BoardObject]) -> Self {
        let mut loose = FxHashMap::default();
        for (at, object) in objects.iter().enumerate() {
            loose.entry(Self::loosen(&object.key)).and_modify(|known| *known = None).or_insert(Some(at));
        }
        Self { exact: objects.iter().map(|object| object.key.clone()).zip(0..).collect(), loose }
    }

    fn find(&self, key: &str) -> Option<usize> {
        self.exact.get(key).copied().or_else(|| *self.loose.get(&Self::loosen(key))?)
    }

    /// The keys in a list. They may hold spaces, so those separate only a list with nothing else between its keys.
    fn split<'a>(&self, list: &'a str) -> Vec<&'a str> {
        let marks = [',', ';', '|'];
        let separators: &[char] = if list.split('|').all(|key| self.find(key.trim()).is_some()) {
            &['|']
        } else if list.contains(marks) {
            &marks
        } else {
            &[' ']
        };
        list.split(separators).map(str::trim).filter(|key| !key.is_empty()).collect()
    }

    fn loosen(key: &str) -> String {
        key.parse::<u64>().map_or_else(|_| key.to_lowercase(), |number| number.to_string())
    }
}
