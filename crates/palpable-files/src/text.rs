//! Lines of text from a pipe or a file, and text for a terminal.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use encoding_rs_io::DecodeReaderBytes;
use serde::Serialize;

/// The longest line of a script or a list of points, in bytes.
const MAX_LINE: u64 = 16 << 20;

/// Reads one line without its ending. It is `None` at the end of the input.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    match input.take(MAX_LINE).read_until(b'\n', &mut bytes)? as u64 {
        0 => Ok(None),
        MAX_LINE => Err(io::Error::other(format!("a line is over the limit of {} MB", MAX_LINE >> 20))),
        _ => Ok(Some(String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']).into())),
    }
}

/// Text from UTF-8 or, if it starts with their mark, from UTF-16, as Windows saves and pipes it.
pub fn decoded<R: Read>(input: R) -> io::BufReader<DecodeReaderBytes<R, Vec<u8>>> {
    io::BufReader::with_capacity(1 << 16, DecodeReaderBytes::new(input))
}

/// Text with its control characters escaped, so that it stays one line of text on a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    text.chars()
        .map(|c| if c.is_control() { c.escape_default().collect() } else { String::from(c) })
        .collect::<String>()
        .into()
}

/// One line of JSON with no control character left in it. JSON itself lets some through that a terminal obeys.
pub fn printable_json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("answers and reports have only text, numbers and lists");
    json.chars().fold(String::with_capacity(json.len()), |mut line, c| {
        if c.is_control() {
            line += &format!("\\u{:04x}", u32::from(c))
        } else {
            line.push(c)
        }
        line
    })
}

/// Writes one line to standard error, which may be closed.
pub fn complain(line: &str) {
    _ = io::Write::write_all(&mut io::stderr(), format!("{}\n", printable(line)).as_bytes());
}
