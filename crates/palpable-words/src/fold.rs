//! Comparing text with what is typed.

use icu_normalizer::DecomposingNormalizerBorrowed;

/// Text as someone might type it: in lower case, without accents.
///
/// ```
/// # use palpable_words::fold;
/// assert_eq!(fold("Türkiye, Łódź, Tromsø, Côte d’Ivoire"), "turkiye, lodz, tromso, cote d'ivoire");
/// ```
pub fn fold(text: &str) -> String {
    let decomposed = DecomposingNormalizerBorrowed::new_nfd().normalize(text.trim());
    let mut folded = String::with_capacity(decomposed.len());
    for character in decomposed.chars().flat_map(char::to_lowercase) {
        // These have no accent to take off, but are typed as if they had.
        match character {
            '\u{300}'..='\u{36F}' => {}
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' | 'ð' => folded.push('d'),
            'ı' => folded.push('i'),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ß' => folded.push_str("ss"),
            '’' => folded.push('\''),
            other => folded.push(other),
        }
    }
    folded
}
