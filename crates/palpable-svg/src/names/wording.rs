//! Names as words to be heard, and how much each tells a listener.

use palpable_markup::{is_automatic_name, name_words};

use crate::source::fold_space;

/// What editors number their shapes as, in other languages and beyond what any game's label is checked for.
const NUMBERED_SHAPES: [&str; 41] = [
    "arrow",
    "caminho",
    "cerchio",
    "cercle",
    "círculo",
    "elipse",
    "ellisse",
    "flowpara",
    "forma",
    "forme",
    "gruppe",
    "groupe",
    "grupo",
    "gruppo",
    "kreis",
    "ligne",
    "linea",
    "linie",
    "línea",
    "pfad",
    "polígono",
    "polygone",
    "rechteck",
    "rectángulo",
    "rettangolo",
    "retângulo",
    "sheet",
    "star",
    "tracciato",
    "tracé",
    "trazado",
    "union",
    "vecteur",
    "vektor",
    "группа",
    "контур",
    "グループ",
    "パス",
    "長方形",
    "矩形",
    "路径",
];

const HTML_TAGS: [&str; 12] = ["a", "b", "br", "div", "em", "font", "i", "p", "span", "strong", "sub", "sup"];

/// How much a name tells a listener, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Quality {
    /// A hash, an address or a formula, which is never read out.
    Data,
    /// `TX`, `a1` or `12`.
    Code,
    /// `hex0101` or `seat-left-3`.
    Numbered,
    /// `kitchen`, `old_mill` or `OldMill`.
    Identifier,
    Words,
}

impl Quality {
    pub(crate) fn of(name: &str) -> Self {
        let has_space = name.contains(' ');
        let is_formula = || {
            name.contains("->") || (!has_space && ["--", "://", "="].iter().any(|mark| name.contains(mark)))
        };
        if name.is_empty() || (name.contains(['-', ':', '=']) && is_formula()) || is_scrambled(name) {
            return Self::Data;
        }
        // One or two characters of Chinese or Korean are a word.
        let is_word = |word: &str| word.len() >= 3;
        let is_initials = name.len() <= 4 && name.is_ascii() && !name.contains(char::is_lowercase);
        let has_hump = name
            .as_bytes()
            .windows(2)
            .any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
        let is_prose = !name.starts_with(char::is_lowercase) && !name.contains('_') && !has_hump;
        if !name_words(name).any(is_word) || is_initials {
            Self::Code
        } else if name.contains(|letter: char| letter.is_ascii_digit()) && !has_space {
            Self::Numbered
        } else if has_space || is_prose {
            Self::Words
        } else {
            Self::Identifier
        }
    }
}

/// Whether it has a long run in which capitals, small letters and digits take turns at random.
fn is_scrambled(name: &str) -> bool {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    name.split([' ', '.', ':', '/']).any(|run| {
        let letters: Vec<u8> =
            run.bytes().filter(|_| run.len() >= 12).filter(u8::is_ascii_alphanumeric).collect();
        let turns = letters.windows(2).filter(|pair| kind(&pair[0]) != kind(&pair[1])).count();
        letters.len() >= 12 && 5 * turns >= 2 * letters.len() && name_words(run).all(|word| word.len() <= 7)
    })
}

/// A name without the markup or data that its author keeps in it.
pub(crate) fn speakable(name: String) -> String {
    if !name.contains(['{', '<']) {
        return name;
    }
    let mut words = name.clone();
    if let Some((start, end)) = name.find('{').zip(name.rfind('}'))
        && let Some(data) =
            name.get(start..=end).filter(|data| data.contains(':') || data.len() == name.len())
    {
        let around = [&name[..start], &name[end + 1..]].join(" ");
        let has_words = around.contains(char::is_alphanumeric);
        words = if has_words { around } else { name_in_json(data).unwrap_or_default() };
    }
    // A tag that nothing closes is more likely meant as it stands.
    if !words.contains("</") && !words.contains("<br") {
        return fold_space(&words);
    }
    let mut pieces = words.split('<');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let tag = piece.trim_start_matches('/').split([' ', '/', '>']).next().unwrap_or_default();
        match piece.split_once('>').filter(|_| HTML_TAGS.contains(&tag)) {
            Some((_, after)) if matches!(tag, "br" | "div" | "p") => plain.extend([" ", after]),
            Some((_, after)) => plain += after,
            None => plain.extend(["<", piece]),
        }
    }
    fold_space(&plain)
}

fn name_in_json(data: &str) -> Option<String> {
    let data: serde_json::Value = serde_json::from_str(data).ok()?;
    ["label", "name", "title"].iter().find_map(|key| Some(data.get(key)?.as_str()?.to_owned()))
}

/// An id as words: its escapes undone, and spaces for whatever stands in for them.
pub(crate) fn tidy(id: &str) -> String {
    if id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return id.into();
    }
    // Figma writes each byte of a name's UTF-8 as a character.
    let bytes: Option<Vec<u8>> = id.chars().map(|c| u8::try_from(c).ok()).collect();
    let id = bytes.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_else(|| id.into());
    // Whoever typed a space or a capital meant any hyphen or full stop as well.
    let is_as_typed =
        id.contains(' ') || (id.starts_with(char::is_uppercase) && id.contains(char::is_lowercase));
    let mut words = String::new();
    let mut rest = without_copy_mark(&id);
    while let Some(next) = rest.chars().next() {
        if let Some((escaped, tail)) = illustrator_escape(rest) {
            words.push(if escaped == '_' { ' ' } else { escaped });
            rest = tail;
        } else {
            let is_separator = next == '_' || (!is_as_typed && matches!(next, '-' | '.'));
            words.push(if is_separator { ' ' } else { next });
            rest = &rest[next.len_utf8()..];
        }
    }
    speakable(fold_space(&words))
}

/// The character that a name starts with, if it is written as `_x27_`, and what follows it.
fn illustrator_escape(name: &str) -> Option<(char, &str)> {
    let (hex, tail) =
        name.strip_prefix("_x")?.split_once('_').filter(|(hex, _)| (2..=6).contains(&hex.len()))?;
    Some((char::from_u32(u32::from_str_radix(hex, 16).ok()?)?, tail))
}

/// Illustrator ends a repeated name with `_1_`, or with an underscore, a long number and another.
fn without_copy_mark(id: &str) -> &str {
    let marked = id.strip_suffix('_').and_then(|id| id.rsplit_once('_'));
    marked
        .filter(|(name, number)| !name.is_empty() && number.bytes().all(|b| b.is_ascii_digit()))
        .map_or(id, |(name, _)| name)
}

/// Whether an id or a name is one that a program made up, such as `path2924`, `Vector 12` or a hash.
pub(crate) fn is_automatic(name: &str) -> bool {
    let name = if name.is_ascii() && !name.contains("_x") { name } else { &tidy(name) };
    let stem = name
        .trim_end_matches(|letter: char| letter.is_ascii_digit() || matches!(letter, ' ' | '_' | '-' | '.'));
    let is_numbered_shape =
        || stem.len() < name.len() && NUMBERED_SHAPES.contains(&stem.to_lowercase().as_str());
    name.is_empty() || is_automatic_name(name) || is_numbered_shape()
}
