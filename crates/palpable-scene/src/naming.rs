//! Tells a name that a person chose from one that a program made up.

/// What drawing programs call things that nobody has named, before a number.
const AUTOMATIC: &str = "a artboard circle clip compound content cls defs ellipse exclude flowroot frame g graphics group image img \
    intersect line mask oval page path polygon polyline rect rectangle shape st subtract svg svgid switch symbol text triangle \
    tspan union use vector xmlid combined copy fill stroke";

/// The runs of letters in a name, in lower case, with camel case cut apart.
pub fn name_words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let runs = letters
        .chunk_by(|a, b| a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase()));
    runs.filter(|run| run[0].is_alphabetic())
        .map(|run| run.iter().collect::<String>().to_lowercase())
        .collect()
}

/// Whether a name is one that a program made up.
///
/// ```
/// # use palpable_scene::is_automatic_name;
/// assert!(["path2924", "Vector 12", "a3f9c2b1 77e0"].into_iter().all(is_automatic_name));
/// assert!(!["g7", "Texas", "Row 12 col 345 sea"].into_iter().any(is_automatic_name));
/// ```
pub fn is_automatic_name(name: &str) -> bool {
    let (words, digits) = (name_words(name), name.bytes().filter(u8::is_ascii_digit).count());
    let is_mixed = |pair: &&[u8]| {
        pair.iter().all(u8::is_ascii_alphanumeric) && pair[0].is_ascii_digit() != pair[1].is_ascii_digit()
    };
    let is_hash = name.len() >= 10
        && digits >= 3
        && name.as_bytes().windows(2).filter(is_mixed).count() >= 4
        && words.iter().all(|word| word.len() <= 4);
    let is_stock = |word: &String| AUTOMATIC.split_whitespace().any(|stock| stock == word);
    // `a1`, `g7` and `st` can be places, while `g1234` is a group.
    let is_short = words.iter().all(|word| word.len() <= 2) && digits <= 2;
    is_hash || (!words.is_empty() && words.iter().all(is_stock) && !is_short)
}
