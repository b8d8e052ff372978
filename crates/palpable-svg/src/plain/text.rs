//! The words inside a `text`, as usvg must have them.

use palpable_markup::escape;
use unicode_script::{Script, UnicodeScript};
use usvg::roxmltree::Node;

use crate::source::Source;

/// usvg shapes all that runs one way as one script, so Arabic beside Hebrew would not join. Two right-to-left
/// embeddings put it at a level of its own, in the same order.
const EMBED: &str = "\u{202B}\u{202B}";
const END_EMBEDDING: &str = "\u{202C}\u{202C}";

/// Whether usvg draws a `text` rightly from the file's own words.
pub(super) fn is_plain(text: Node<'_, '_>) -> bool {
    !text.descendants().filter(Node::is_text).filter_map(|words| words.text()).any(has_hebrew)
}

fn has_hebrew(words: &str) -> bool {
    !words.is_ascii() && words.chars().any(|letter| letter.script() == Script::Hebrew)
}

/// Writes words that lie directly in this element.
pub(super) fn write(source: &Source<'_>, index: usize, words: &str, text: &mut String) {
    let words = match source.inherited(index, "text-transform") {
        Some("uppercase") => &words.to_uppercase(),
        Some("lowercase") => &words.to_lowercase(),
        _ => words,
    };
    let around = source.elements[index].node.ancestors().find(|node| node.has_tag_name("text"));
    if words.is_ascii() || (!has_hebrew(words) && around.is_none_or(is_plain)) {
        *text += &escape(words);
        return;
    }
    let mut embedded = String::new();
    let mut is_arabic = false;
    for letter in words.chars() {
        let script = letter.script();
        if script != Script::Inherited && is_arabic != (script == Script::Arabic) {
            is_arabic = !is_arabic;
            embedded += if is_arabic { EMBED } else { END_EMBEDDING };
        }
        embedded.push(letter);
    }
    if is_arabic {
        embedded += END_EMBEDDING;
    }
    *text += &escape(&embedded);
}
