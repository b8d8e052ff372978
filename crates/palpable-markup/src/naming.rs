//! The parts of a name, and whether a person chose it or a program made it up.

/// What drawing programs call things that nobody has named, before a number.
const AUTOMATIC: &[&str] = &[
    "a",
    "artboard",
    "circle",
    "clip",
    "compound",
    "content",
    "cls",
    "defs",
    "ellipse",
    "exclude",
    "flowroot",
    "frame",
    "g",
    "graphics",
    "group",
    "image",
    "img",
    "intersect",
    "line",
    "mask",
    "oval",
    "page",
    "path",
    "polygon",
    "polyline",
    "rect",
    "rectangle",
    "shape",
    "st",
    "subtract",
    "svg",
    "svgid",
    "switch",
    "symbol",
    "text",
    "triangle",
    "tspan",
    "use",
    "vector",
    "xmlid",
    "combined",
    "copy",
    "fill",
    "stroke",
];

/// The runs of letters in a name, with camel case cut apart.
pub fn name_words(mut name: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        name = name.trim_start_matches(|c: char| !c.is_alphabetic());
        let mut was_lower = false;
        let end = name.find(|c: char| {
            !c.is_alphabetic() || (std::mem::replace(&mut was_lower, c.is_lowercase()) && c.is_uppercase())
        });
        let word;
        (word, name) = name.split_at(end.unwrap_or(name.len()));
        (!word.is_empty()).then_some(word)
    })
}

/// Whether a name is one that a program made up.
///
/// ```
/// # use palpable_markup::is_automatic_name;
/// assert!(["path2924", "Vector 12", "a3f9c2b1 77e0"].into_iter().all(is_automatic_name));
/// assert!(!["g7", "Texas", "Row 12 col 345 sea"].into_iter().any(is_automatic_name));
/// ```
pub fn is_automatic_name(name: &str) -> bool {
    let words = name_words(name);
    let digits = name.bytes().filter(u8::is_ascii_digit).count();
    let is_mixed = |pair: &&[u8]| {
        pair.iter().all(u8::is_ascii_alphanumeric) && pair[0].is_ascii_digit() != pair[1].is_ascii_digit()
    };
    let is_hash = name.len() >= 10
        && digits >= 3
        && name.as_bytes().windows(2).filter(is_mixed).count() >= 4
        && words.clone().all(|word| word.len() <= 4);
    let is_stock = |word: &str| AUTOMATIC.iter().any(|stock| stock.eq_ignore_ascii_case(word));
    // `a1`, `g7` and `st` can be places, while `g1234` is a group.
    let is_short = || words.clone().all(|word| word.len() <= 2) && digits <= 2;
    is_hash || (words.clone().all(is_stock) && words.clone().next().is_some() && !is_short())
}
