//! The fonts that a board's text is drawn in.

use std::sync::{Arc, LazyLock, Mutex};

use palpable_scene::{FALLBACK_FONT, fallback_font_files};
use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use svgtypes::FontFamily;
use unicode_script::{Script, UnicodeScript};
use usvg::fontdb::{Database, FaceInfo, Family, Query, Style, Weight};
use usvg::{Font, FontData, FontKey, FontResolver, FontdbResolver};

use crate::notes::Notes;

/// Families that drawing programs take for granted, and what stands in for them where they are missing.
const SANS_SERIFS: [&str; 8] =
    ["arial", "calibri", "helvetica", "inter", "roboto", "sans", "system-ui", "verdana"];
const SANS_SERIF: [Family<'_>; 3] =
    [Family::Name("Arial"), Family::Name("Liberation Sans"), Family::SansSerif];
const MONOSPACE: [Family<'_>; 3] =
    [Family::Monospace, Family::Name("Liberation Mono"), Family::Name("DejaVu Sans Mono")];

/// Loaded only when a board has text.
static DATABASE: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    for file in fallback_font_files() {
        fonts.load_font_data(file.to_vec());
    }
    let lacks =
        |fonts: &Database, family| fonts.query(&Query { families: &[family], ..Query::default() }).is_none();
    if lacks(&fonts, Family::SansSerif) {
        fonts.set_sans_serif_family(FALLBACK_FONT);
    }
    if lacks(&fonts, Family::Serif) {
        fonts.set_serif_family(FALLBACK_FONT);
    }
    fonts.into()
});

/// Its keys are the faces' places in the database.
static FILES: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(|| DATABASE.clone()));

pub(crate) struct Fonts<'a> {
    notes: &'a Notes,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    /// The faces that have each character.
    faces: FxHashMap<char, Vec<FontKey>>,
    /// For each script, how many of its letters have been sought and never one found.
    misses: FxHashMap<Script, Option<u32>>,
}

impl<'a> Fonts<'a> {
    pub(crate) fn new(notes: &'a Notes) -> Self {
        Self { notes, known: Mutex::default() }
    }

    /// How far some text runs at a size of 1, without kerning. What the font lacks counts as a square.
    pub(crate) fn width(&self, text: &str, families: &str, weight: u16) -> f64 {
        let families = svgtypes::parse_font_families(families).unwrap_or_default();
        let file = select(&families, Query { weight: Weight(weight), ..Query::default() })
            .and_then(|key| self.load(key));
        let Some(font) = file.as_ref().and_then(|file| FontRef::from_index(file.as_bytes(), file.index).ok())
        else {
            return 0.0;
        };
        let glyphs = font.charmap();
        let metrics = font.glyph_metrics(Size::new(1000.0), LocationRef::default());
        let advance = |letter: char| metrics.advance_width(glyphs.map(letter)?);
        text.chars().map(|letter| advance(letter).map_or(1.0, |width| f64::from(width) / 1000.0)).sum()
    }

    fn note_missing(&self, letter: char) {
        let what = match letter.script() {
            Script::Common | Script::Inherited | Script::Unknown => "some of the board's symbols".into(),
            script => format!("the board's {} script", script.full_name().replace('_', " ")),
        };
        self.notes.add(format!("no font here can draw {what}, so boxes show in its place; labels are whole"));
    }
}

impl Known {
    fn faces_with(&mut self, letter: char) -> &[FontKey] {
        /// Each search opens every font, so a script is given up after this many.
        const MOST_MISSES: u32 = 8;
        self.faces.entry(letter).or_insert_with(|| {
            let script = letter.script();
            let misses = self.misses.entry(script).or_insert(Some(0));
            if *misses >= Some(MOST_MISSES) && !matches!(script, Script::Common | Script::Unknown) {
                return Vec::new();
            }
            let faces = DATABASE.faces().zip(0..).filter(|(face, _)| has_letter(face, letter));
            let faces: Vec<FontKey> = faces.map(|(_, key)| FontKey(key)).collect();
            *misses = misses.filter(|_| faces.is_empty()).map(|count| count + 1);
            faces
        })
    }
}

impl FontResolver for Fonts<'_> {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let query = Query {
            weight: Weight(font.weight()),
            stretch: font.stretch().into(),
            style: font.style().into(),
            families: &[],
        };
        select(font.families(), query)
    }

    fn select_fallback(&self, letter: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let mut known = self.known.lock().expect("nothing panics while it is held");
        let faces = known.faces_with(letter);
        if faces.is_empty() {
            self.note_missing(letter);
        }
        let unlikeness = |key: &FontKey| {
            let face = DATABASE.faces().nth(usize::try_from(key.0).ok()?)?;
            Some((
                face.style != Style::from(font.style()),
                face.weight.0.abs_diff(font.weight()),
                face.monospaced,
            ))
        };
        faces.iter().copied().filter(|key| !used.contains(key)).min_by_key(unlikeness)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        /// Each face is read once, however many boards use it.
        static LOADED: LazyLock<Mutex<FxHashMap<FontKey, Option<FontData>>>> = LazyLock::new(Mutex::default);
        let mut loaded = LOADED.lock().expect("nothing panics while it is held");
        loaded.entry(key).or_insert_with(|| FILES.load(key)).clone()
    }
}

fn select(wanted: &[FontFamily], query: Query<'_>) -> Option<FontKey> {
    let mut families = Vec::new();
    let mut stand_ins = Vec::new();
    for family in wanted {
        match family {
            FontFamily::Serif => families.push(Family::Serif),
            FontFamily::SansSerif => families.push(Family::SansSerif),
            FontFamily::Cursive => families.push(Family::Cursive),
            FontFamily::Fantasy => families.push(Family::Fantasy),
            FontFamily::Monospace => families.extend(MONOSPACE),
            FontFamily::Named(name) => {
                families.push(Family::Name(name));
                let name = name.to_ascii_lowercase();
                if SANS_SERIFS.iter().any(|known| name.contains(known)) {
                    stand_ins.extend(SANS_SERIF);
                } else if name.contains("courier") {
                    stand_ins.extend(MONOSPACE);
                }
            }
        }
    }
    families.extend(stand_ins);
    families.push(Family::Serif);
    let id = DATABASE.query(&Query { families: &families, ..query })?;
    DATABASE.faces().zip(0..).find(|(face, _)| face.id == id).map(|(_, key)| FontKey(key))
}

fn has_letter(face: &FaceInfo, letter: char) -> bool {
    let find = |file: &[u8], index| FontRef::from_index(file, index).ok()?.charmap().map(letter);
    DATABASE.with_face_data(face.id, find).flatten().is_some()
}

/// Whether a letter is of a script that has no spaces, so that a line may break at any letter.
pub(crate) fn is_unspaced(letter: char) -> bool {
    matches!(letter.script(), Script::Han | Script::Hiragana | Script::Katakana)
}
