//! Refuses text that the XML parser would take too long, too much memory or too deep a stack to refuse.

use rustc_hash::FxHashMap;

use crate::limits::{Limit, MAX_ATTRIBUTES, MAX_BYTES, MAX_ELEMENTS, MAX_NESTING, MAX_SEGMENTS};

/// The parser follows entities within entities only this far.
const ENTITY_DEPTH: usize = 10;

/// The length of some text, and how many elements it has.
type Bulk = [u64; 2];

/// What is not well formed is left for the parser to explain.
pub(crate) fn screen(text: &str) -> Result<(), Limit> {
    let mut entities = Vec::new();
    let whole = scan(text, &mut entities)?;
    let own = entities.into_iter().map(|(name, value)| Ok((name, value, scan(value, &mut Vec::new())?)));
    let own: Vec<_> = own.collect::<Result<_, Limit>>()?;
    let mut expanded = FxHashMap::default();
    for _ in 0..ENTITY_DEPTH {
        // The first declaration of a name is the one that counts.
        expanded =
            own.iter().rev().map(|&(name, value, bulk)| (name, expand(value, bulk, &expanded))).collect();
    }
    let [bytes, elements] = if own.is_empty() { whole } else { expand(text, whole, &expanded) };
    Limit::Bytes.unless(bytes <= MAX_BYTES).and(Limit::Elements.unless(elements <= MAX_ELEMENTS.into()))
}

fn expand(text: &str, own: Bulk, entities: &FxHashMap<&str, Bulk>) -> Bulk {
    let used = text.split('&').skip(1).filter_map(|rest| entities.get(rest.split_once(';')?.0));
    used.fold(own, |sum, bulk| [0, 1].map(|at| sum[at].saturating_add(bulk[at])))
}

/// Goes through the tags, and lists the name and value of each entity that is declared.
fn scan<'a>(text: &'a str, entities: &mut Vec<(&'a str, &'a str)>) -> Result<Bulk, Limit> {
    let mut rest = text;
    let mut depth = 0_u32;
    let mut elements = 0;
    let mut segments = 0;
    while let Some((_, tag)) = rest.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")]
            .into_iter()
            .find(|(start, _)| tag.starts_with(start));
        if let Some((_, end)) = skipped {
            rest = tag.split_once(end).unwrap_or_default().1;
            continue;
        }
        let mut values = 0;
        let mut first = "";
        rest = tag;
        while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'"' | b'\'' | b'<' | b'>')) {
            let quote = char::from(rest.as_bytes()[at]);
            if matches!(quote, '<' | '>') {
                let opens = !tag.starts_with(['/', '!']) && !rest[..at].ends_with('/');
                depth = (depth + u32::from(opens)).saturating_sub(tag.starts_with('/').into());
                break;
            }
            let (value, is_path);
            is_path = rest[..at].ends_with(" d=");
            (value, rest) = rest[at + 1..].split_once(quote).unwrap_or_default();
            // There is a segment for each command, at the least.
            let commands = value.bytes().filter(|byte| byte.is_ascii_alphabetic() && byte | 0x20 != b'e');
            segments += if is_path && text.len() as u64 > MAX_SEGMENTS { commands.count() as u64 } else { 0 };

            first = if values == 0 { value } else { first };
            values += 1;
        }
        let name =
            tag.strip_prefix("!ENTITY").and_then(|tag| tag.split_whitespace().find(|word| *word != "%"));
        entities.extend(name.map(|name| (name, first)));
        elements += u64::from(!tag.starts_with('/'));
        Limit::Attributes.unless(values <= MAX_ATTRIBUTES)?;
        Limit::Segments.unless(segments <= MAX_SEGMENTS)?;
        Limit::Nesting.unless(depth <= MAX_NESTING)?;
        Limit::Elements.unless(elements <= MAX_ELEMENTS.into())?;
    }
    Ok([text.len() as u64, elements])
}
