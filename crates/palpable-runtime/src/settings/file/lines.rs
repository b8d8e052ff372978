//! A TOML text with its broken lines set apart, so that the rest can be read and written.

use toml_edit::{Document, DocumentMut};

/// Stands in for a broken line.
const PLACEHOLDER: &str = "#broken line of the player's: ";
/// The most lines that one value, such as a list of keys, is looked for over.
const LONGEST_VALUE: usize = 20;

pub(super) struct Sifted<'a> {
    /// Sound TOML, with as many lines as the original.
    pub(super) text: String,
    /// Each broken line's number, its text, and what is wrong with it.
    pub(super) broken: Vec<(usize, &'a str, String)>,
}

impl<'a> Sifted<'a> {
    pub(super) fn new(original: &'a str) -> Self {
        let mut sifted = Self { text: String::new(), broken: Vec::new() };
        if Document::parse(original).is_ok() {
            sifted.text = original.into();
            return sifted;
        }
        let lines: Vec<&str> = original.lines().collect();
        let mut at = 0;
        while at < lines.len() {
            at += sifted.take(&lines[at..], at + 1);
        }
        sifted
    }

    pub(super) fn document(&self) -> Document<&str> {
        Document::parse(self.text.as_str()).expect("only lines that parse are taken")
    }

    /// The text of an edited document, with the broken lines back as they were.
    pub(super) fn restore(&self, edited: &DocumentMut) -> String {
        let mut text = String::new();
        for line in edited.to_string().lines() {
            let number = line.strip_prefix(PLACEHOLDER).and_then(|number| number.parse().ok());
            let broken = self.broken.iter().find(|(known, ..)| Some(*known) == number);
            text += broken.map_or(line, |(_, original, _)| original);
            text.push('\n');
        }
        text
    }

    /// Adds the fewest of `lines` that parse, or else sets the first apart, and says how many it used.
    fn take(&mut self, lines: &[&'a str], number: usize) -> usize {
        let may_go_on =
            lines[0].split_once('=').is_some_and(|(_, value)| value.trim_start().starts_with('['));
        let most = if may_go_on { lines.len().min(LONGEST_VALUE) } else { 1 };
        let mut candidate = self.text.clone();
        let mut problem = None;
        for (used, line) in lines[..most].iter().enumerate() {
            candidate += line;
            candidate.push('\n');
            match Document::parse(candidate.as_str()) {
                Ok(_) => {
                    self.text = candidate;
                    return used + 1;
                }
                Err(error) => _ = problem.get_or_insert_with(|| error.message().replace('\n', "; ")),
            }
        }
        self.text += &format!("{PLACEHOLDER}{number}\n");
        self.broken.push((number, lines[0], problem.unwrap_or_default()));
        1
    }
}
